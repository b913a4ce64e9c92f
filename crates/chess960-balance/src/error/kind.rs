//! The kinds of error, with each refusal apart.
//!
//! `Error::Refused` holds only its message, and must stay so for the programs that match it. So each
//! kind of refusal owns the words that its messages open with, and is told by those. They come
//! first, where no text of a user's can stand.

use std::fmt::Display;

use crate::Error;

macro_rules! kinds {
    ($($(#[$doc:meta])+ $kind:ident => $opening:literal,)+) => {
        /// What went wrong. See [`Error::kind`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            /// A stop was requested.
            Interrupted,
            /// The folder holds no run.
            NoRun,
            /// The run has another engine, other options or another plan.
            Mismatch,
            /// The engine is missing, is not fit, or kept failing.
            Engine,
            /// Slurm is missing, refused the jobs, or ran tasks that kept failing.
            Slurm,
            /// A run folder or a file could not be read or written.
            Dataset,
            /// A user's file could not be read.
            Import,
            /// The text is not a valid position, node count, reading, shard or list of stages.
            InvalidText,
            /// Writing the output failed.
            Output,
            /// A refusal that was not made by this crate.
            Other,
            $($(#[$doc])+ $kind,)+
        }

        const OPENINGS: &[(ErrorKind, &str)] = &[$((ErrorKind::$kind, $opening)),+];
    };
}

kinds! {
    /// The number of workers is zero.
    NoWorkers => "give at least 1 worker",
    /// A move cannot be played.
    IllegalMove => "cannot play these moves",
    /// A typed move fits several legal ones.
    AmbiguousMove => "cannot tell which move is meant",
    /// The moves played end the game.
    GameOver => "these moves end the game",
    /// The number of moves to rate is not valid.
    NoLines => "give --lines with a count from 1, or all",
    /// Moves are to be searched, and there is no budget.
    NoMovesBudget => "give the budget of each search for moves",
    /// The engine cannot give as many variations as were asked for.
    NoMultiPv => "this engine cannot rate",
    /// The budget ended before the engine had rated each move once.
    TooFewNodes => "the budget is too small to rate",
    /// The run has no first moves to export.
    NoMoves => "this run has no first moves",
    /// Pairs cannot be read by another rule than the one that steered their search.
    FixedReading => "the reading cannot change",
    /// The folder holds another kind of run than this needs.
    WrongKindOfRun => "this needs",
    /// The run has no ranking at the budget asked for.
    BudgetNotInRun => "there is no ranking at",
    /// The budget to deepen an index to is missing, or not above its first.
    NotDeeper => "give --nodes with a deeper budget",
    /// A draw has no seed, or a count of zero.
    EmptyDraw => "a draw needs a --count of at least 1 and a --seed with text",
    /// Fewer starts pass the filter than are to be drawn.
    TooFewCandidates => "cannot draw",
    /// A round was to be drawn with no seed.
    EmptySeed => "give a --seed with text that nobody could know in advance",
    /// An event's name or seed is longer than a sheet has room for.
    TextTooLong => "this text is too long for a sheet",
    /// An event has no rounds, or more than it has candidates.
    RoundsOutOfRange => "an event cannot have",
    /// A new event, or another output, would replace a file that must stay.
    EventExists => "an event neither replaces a file nor is replaced, and there is already",
    /// The file is not an event of this release or an earlier one.
    NotAnEvent => "cannot read an event from",
    /// An event's list, a seed or a start does not fit.
    EventFaulty => "this event fails its check",
    /// Every round of the event has been drawn.
    EventOver => "every round is drawn",
    /// A sheet was asked for a round that is not drawn.
    RoundNotDrawn => "only a round that is drawn has a sheet",
    /// A file's name does not tell sheets from PGN.
    UnknownHandout => "name a file that ends in .html for sheets or .pgn for games",
    /// The text is not a name of Chess960 in PGN.
    UnknownVariant => "give chess960 or fischerandom",
    /// A filter asks for more differing squares than a rank has.
    TooManySquares => "a back rank has only 8 squares",
    /// The text is not a way to spread a validation's sample.
    UnknownSpread => "give ranks or ends",
    /// A PGN file holds no game that counts.
    NoUsableGame => "there is no finished game of Chess960 in",
    /// The text names no format of export.
    UnknownFormat => "give one of the formats",
    /// The format needs the `polars` feature.
    NeedsPolars => "the `polars` feature is needed",
    /// No start passes the filter of a book.
    EmptyBook => "the book would be empty",
    /// The run has no games to export.
    NoGames => "this run has no games to export",
    /// The run does not keep the engine's own lines.
    NoRawLines => "only an index run of your own keeps the engine's raw lines",
    /// A filter on the index was applied to pairs.
    PairsHaveNoIndex => "pairs have no index",
    /// A filter asks for an index above 100.
    IndexOutOfRange => "the index runs from 0 to 100",
    /// A filter's least distance is above its greatest.
    BackwardEdges => "--min-edge is above --max-edge",
    /// A hunt was given a shard or Slurm.
    HuntCannotSplit => "a hunt learns as it goes, so it cannot be split",
    /// A hunt wants no pairs, or too many.
    WantOutOfRange => "give --want with a count",
    /// A hunt was given both a draw rate and a value.
    TwoGoals => "give either --draw-rate, or --target and --within",
    /// A hunt's target is further from zero than starts are.
    TargetOutOfRange => "give --target with centipawns",
    /// The engine gives no draw rate as high as a hunt is to find.
    DrawRateOutOfReach => "even in a level start, this engine's draw rate is only",
    /// A draw rate is needed, and the engine gives none.
    NoDrawRates => "the engine gives no win, draw and loss, so there is no draw rate",
    /// A pair search was given limits on a side, and a list or a space.
    SidesAndList => "--white and --black take their pairs from the full space",
    /// An index was given an empty list of starts.
    NoPositions => "there is no start to search",
    /// A pair search was given no pairs.
    NoPairs => "there is no pair to search",
    /// A merge was given no folder.
    NothingToMerge => "name at least one folder to merge",
    /// Doublings were given a shard.
    DoublingsCannotShard => "doublings need the whole rating",
    /// A doubling is to keep no pairs.
    KeepIsZero => "--keep must be at least 1",
    /// A pair search was given both a list and a space.
    ListAndSpace => "give either --pairs, or --space and --sample",
    /// The folder for a report cannot be made.
    CannotCreateFolder => "cannot create",
    /// Two tables have no start in common.
    NoSharedStarts => "no start has a value in both",
    /// A run's table was checked as if it came from a file.
    NotAFile => "a run is checked with Run::verify",
    /// The number of resamples gives no interval.
    ResamplesOutOfRange => "the number of resamples must be",
    /// The limit of time or nodes came before the end of a play-out.
    PlayoutCutOff => "the limit came before the line's end",
    /// A play-out was given a length of zero.
    NoPlies => "a play-out needs at least 1 ply",
    /// The run has no games to replay.
    NoValidation => "this run has no games to replay",
    /// The game to replay is not among the stored ones.
    GameNotStored => "there is no stored game",
    /// A validation would have no games, or too many.
    ValidationSize => "a validation needs starts with a value",
    /// A validation needs the whole ranking, and searches are missing.
    IndexUnfinished => "the index still lacks",
    /// A start to verify has no result.
    NoResultToCheck => "there is no result of",
    /// No start was picked to verify.
    NothingToCheck => "there is nothing to check",
    /// The limit of time or nodes ended work that stores nothing.
    LimitReached => "the limit of time or nodes came first",
    /// Slurm was given a shard, or a limit of time or nodes.
    SlurmWithLimits => "--slurm makes its own shards",
    /// This work cannot run on Slurm.
    NotOnSlurm => "this work cannot be split",
    /// The run has planned no task of this name.
    UnplannedTask => "the run has not planned the work",
    /// An output would replace a run's manifest or journal.
    PartOfARun => "this would write over a part of the run in",
    /// A report would replace a file that no report wrote.
    NotOurFile => "the report would write over",
    /// Searching again does not tell which of two records is right.
    CannotRepair => "cannot tell which record is right",
    /// A consensus was given too few different sources, or too many.
    SourceCount => "a consensus takes at least two different sources",
    /// A source shares too few starts with the first.
    NoSharedScale => "cannot put",
    /// A source rises where the others fall.
    ReversedSource => "one source runs against the others",
    /// A consensus was asked of pairs of different ranks.
    PairsHaveNoConsensus => "only the 960 starts have a consensus",
    /// A filter on the consensus was applied to a run that has none.
    NoConsensus => "this run has no consensus",
    /// The file is not the table of a consensus.
    NotAConsensus => "cannot read a consensus from",
    /// No build of the engine is known for this system and processor.
    NoOfficialBuild => "no pinned build of the engine runs on this system and processor",
    /// The engine's archive could not be downloaded or read.
    CannotFetch => "cannot fetch",
    /// The archive is not that of a pinned build for this machine.
    WrongDigest => "this is not the engine's archive for this machine",
    /// The archive is damaged, lacks the program, or has a path that leaves it.
    BadArchive => "cannot unpack the archive",
    /// The program in the archive does not start, or is not fit.
    BuildDoesNotRun => "this build of the engine does not run here",
    /// The program in the archive searches otherwise than it must.
    WrongFingerprint => "this build searches otherwise than it must",
    /// The folder for engines cannot be written to.
    CannotInstall => "cannot install the engine",
}

impl ErrorKind {
    /// The refusal of this kind, whose message is its opening words and then `rest`.
    pub(crate) fn refusal(self, rest: impl Display) -> Error {
        let opening = OPENINGS.iter().find(|(kind, _)| *kind == self).map_or("", |known| known.1);
        Error::Refused(format!("{opening}{rest}"))
    }

    pub(super) fn of_refusal(message: &str) -> Self {
        let known = OPENINGS.iter().find(|(_, opening)| message.starts_with(opening));
        known.map_or(Self::Other, |(kind, _)| *kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_makes_a_refusal_pass_for_another() {
        for (kind, opening) in OPENINGS {
            for (other, rest) in OPENINGS {
                assert!(kind == other || !opening.starts_with(rest), "{kind:?} and {other:?}");
                assert_eq!(kind.refusal(rest).kind(), *kind);
            }
        }
        assert_eq!(Error::Refused("not ours".into()).kind(), ErrorKind::Other);
    }
}
