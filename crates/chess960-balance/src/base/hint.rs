//! The ways to fix an error, as data.
//!
//! An error's text names no flag and no program, because each program that uses this library has
//! its own names for the settings. `mbi-eval` and `mbi-asym` turn each hint into a flag or a
//! command.

/// One way to fix an error. See [`Error::hints`](crate::Error::hints).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// Supply this setting, or change its value.
    Change(Setting),
    /// Set this setting to this value.
    Set(Setting, String),
    /// Leave this setting out.
    Omit(Setting),
    /// Take this action first, or instead.
    Do(Action),
}

/// A setting that a caller can supply. Most settings have a builder method of the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is documented where it is set")]
pub enum Setting {
    // The source of the values, and how to read it.
    Folder,
    BuiltIn,
    Estimates,
    Table,
    Credit,
    Consensus,
    Reading,
    At,
    Column,
    Key,
    Unit,
    Numbering,

    // Filters.
    MinMbi,
    MinConsensus,
    MaxConsensus,
    MinEdge,
    MaxEdge,
    MinNodes,
    Favours,
    DrawRate,
    UnlikeClassical,
    White,
    Black,
    Exclude,
    ExcludeFile,
    MinElo,
    BookMoves,

    // Draws, events and outputs.
    Count,
    Seed,
    Name,
    Rounds,
    Reason,
    Format,
    Output,
    Link,
    Force,

    // Plans.
    Nodes,
    Lines,
    /// The number of searches in an opening tree.
    Tree,
    Stages,
    Replies,
    Pairs,
    Space,
    Sample,
    Keep,
    Doublings,
    Want,
    Target,
    Within,
    Games,
    Replace,
    UpTo,

    // The engine and the machines.
    Engine,
    EngineArg,
    EngineTimeout,
    Archive,
    Hash,
    Workers,
    MaxNodes,
    MaxTime,
    Shard,
    Slurm,
    SbatchArg,
}

/// An action that would fix an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// Work on the 960 starts, and not on pairs.
    UseStarts,
    /// Work on pairs, and not on the 960 starts.
    UsePairs,
    /// Install the published method's engine.
    InstallEngine,
    /// Search an index, or finish it.
    SearchIndex,
    /// Add a deeper budget to an index.
    DeepenIndex,
    /// Rate the first moves of an index's starts.
    RateMoves,
    /// Rate Black's replies to the first moves.
    RateReplies,
    /// Play the self-play games of a validation.
    Validate,
    /// Play the engine's line from one start.
    PlayOut,
    /// Write a consensus of several sources.
    Combine,
    /// Add the built-in data to the sources of a consensus.
    CombineWithBuiltIn,
    /// Write the values as a table or a book.
    Export,
    /// Search stored results again.
    Verify,
    /// Set aside the files that keep a run folder from opening.
    Repair,
    /// Make an event file.
    CreateEvent,
    /// Draw an event's next round.
    DrawRound,
    /// List and check an event's rounds.
    CheckEvent,
    /// Add rounds to an event.
    ExtendEvent,
}

impl Setting {
    /// Returns the hint to set this setting to `value`.
    pub(crate) fn to(self, value: impl ToString) -> Hint {
        Hint::Set(self, value.to_string())
    }

    /// Returns the hint to leave this setting out.
    pub(crate) fn omitted(self) -> Hint {
        Hint::Omit(self)
    }
}

impl From<Setting> for Hint {
    fn from(setting: Setting) -> Self {
        Self::Change(setting)
    }
}

impl From<Action> for Hint {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}
