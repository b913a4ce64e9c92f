//! Why a draw or a change to an event is refused.

/// The most starts that one draw takes. A larger draw would take gigabytes to print.
pub(crate) const MAX_DRAWN: usize = 100_000;

/// A kind of text that the organiser gives, and that is printed on the players' sheets (the
/// handouts that show a round's start).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    /// The seed of a draw.
    Seed,
    /// The event's name.
    Name,
    /// The reason for a void draw.
    Reason,
}

impl TextField {
    fn name(self) -> &'static str {
        match self {
            Self::Seed => "seed",
            Self::Name => "name",
            Self::Reason => "reason",
        }
    }

    /// Returns how many characters a sheet has room for.
    fn max_chars(self) -> usize {
        match self {
            Self::Seed => 1000,
            Self::Name | Self::Reason => 200,
        }
    }

    /// Refuses a text that is too long for a sheet.
    pub(crate) fn check_length(self, text: &str) -> Result<(), EventError> {
        if text.chars().count() > self.max_chars() {
            return Err(EventError::TooLong { text: self });
        }
        Ok(())
    }
}

/// Why a draw or a change to an event is refused. The event is then unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EventError {
    /// A text does not fit on a sheet.
    #[error(
        "this text is too long for a sheet: give a {} of at most {} characters",
        text.name(),
        text.max_chars()
    )]
    TooLong {
        /// Which kind of text is too long.
        text: TextField,
    },
    /// The seed has no visible character.
    #[error("give a seed with text that nobody could know in advance")]
    BlankSeed,
    /// The seed has characters that a player could not see or retype from a printed sheet.
    #[error(
        "this seed has a stray space, an invisible character or a detached accent, so the same \
         words typed again would draw another start: type it again, or force it if you mean it"
    )]
    SeedNotPlain,
    /// The reason for voiding a draw is empty.
    #[error("give a reason that tells the players why this draw is void")]
    BlankReason,
    /// The number of starts to draw is zero, or too large.
    #[error("a draw takes from 1 to {MAX_DRAWN} starts. For a larger book, export the list")]
    CountOutOfRange,
    /// More starts were to be drawn than the list has.
    #[error("cannot draw {count} from a list of {candidates}: draw fewer, or loosen the filters")]
    TooFewCandidates {
        /// The number of starts that were to be drawn.
        count: usize,
        /// The number of starts in the list.
        candidates: usize,
    },
    /// An event was to have no round, or more rounds than candidates.
    #[error(
        "an event cannot have {rounds} rounds from a list of {candidates}: change the number of \
         rounds, or loosen the filters"
    )]
    RoundsOutOfRange {
        /// The number of rounds that the event was to have.
        rounds: usize,
        /// The number of starts in the list.
        candidates: usize,
    },
    /// An event was to be extended by zero rounds.
    #[error("give the number of rounds to add, which is at least 1")]
    NoRoundsAdded,
    /// Voiding a draw or adding rounds needs more candidates than the event has to spare. The
    /// number is how many are spare.
    #[error(
        "no start can come twice, and this event has candidates for {0} more draws than are \
         planned: start another event that leaves out the starts of this one"
    )]
    NoSpareCandidates(usize),
    /// The text cannot be read as an event, for this reason.
    #[error("{0}. Name a file that was made as an event")]
    Unreadable(String),
    /// A later release wrote the event, in this format.
    #[error("it has format {0}, so it needs a later release of this program")]
    NewerFormat(u32),
    /// The event fails its check. The text is the first of its faults.
    #[error("this event fails its check: {0}. Go back to a sound copy")]
    Unsound(String),
    /// Every planned round is already drawn. The number is how many there are.
    #[error("every round is drawn, {0} in all: for tie-breaks, add rounds to the event")]
    AllDrawn(usize),
    /// The request names a round that is not the next to be drawn.
    #[error("round {due} is due, and not round {named}")]
    NotDue {
        /// The round that is due.
        due: usize,
        /// The round that was named.
        named: usize,
    },
    /// This round has no draw that could be voided.
    #[error("round {0} is not drawn, or is void already")]
    NotDrawn(usize),
    /// The seed was already used, for the round of this number.
    #[error("this seed was used for round {0} already: take a new one")]
    SeedUsed(usize),
    /// The seed could be mistaken for the seed of the round of this number.
    #[error(
        "this seed differs from that of round {0} only in spaces or case, or in what cannot be \
         seen, and would draw another start: take a new one, or force it if you mean it"
    )]
    SeedLooksUsed(usize),
}
