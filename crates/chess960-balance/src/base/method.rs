//! The method's settings, and what must be said wherever its numbers are shown.

use mbi_records::{Budget, EngineIdentity, EngineOptions};

/// The budget of each search of the index.
pub const INDEX_NODES: Budget = Budget::of(400_000_000);

/// The budget at which the method calls a pair verified.
pub(crate) const VERIFIED_NODES: Budget = Budget::of(128_000_000);

/// The seed base of the validation, and of all else that is seeded unless told otherwise.
pub const SEED: u64 = 20_260_825;

/// How many bootstrap resamples give an interval.
pub const RESAMPLES: u32 = 10_000;

/// The most centipawns that a good move may lose against the best. This rule is ours.
pub const GOOD_MOVE_CP: u32 = 15;

/// How many moves each search of an opening tree rates. This rule and the next are ours.
pub const TREE_LINES: usize = 4;

/// The most centipawns that a move may lose in its own search, and stay in an opening tree.
pub const TREE_MOVE_CP: u32 = 20;

/// What an opening tree cannot say.
pub const TREE_LIMITS: &str = "These are short searches of the lines that an engine would choose \
    from. A human opponent may leave them at once.";

/// The rise in White's score, in points for 100 centipawns, that forecasts of a verdict assume. It is
/// our guess for players well below an engine at full strength, which Stockfish puts at 25.
pub const ASSUMED_SLOPE: f64 = 10.0;

/// Whose method this is.
pub const CREDIT: &str = "The Morozov Balance Index and the staged search of pairs are Roman \
    Morozov's method (ch960.com/balance and ch960.com/asym, 2026, CC BY 4.0). These numbers are a \
    computation by chess960-balance, not his published ones.";

/// The same beside values that are not ours.
pub(crate) const AUTHOR: &str = "The Morozov Balance Index and the staged search of pairs are Roman \
    Morozov's method (ch960.com/balance and ch960.com/asym, 2026, CC BY 4.0).";

/// What the numbers cannot say, in full. A [`Provenance`](crate::runs::Provenance) has it in one line.
pub const LIMITS: &str = "A deeper search changes single values, and it changes their order less.\n\
    The values are an engine's view of the start alone, and not human practice or opening theory.";

/// The same in one line, for a value that is no preview.
pub(crate) const SEARCH_LIMITS: &str = "This is an engine's view, not human practice. A deeper search changes values, and their order less.";

/// What self-play cannot say.
pub const SELF_PLAY_LIMITS: &str = "Fast self-play tests the order, not any one position, and a \
    play-out is one line, not the position's true value.";

/// What rated moves cannot say.
pub const MOVES_LIMITS: &str = "This is an engine's view, and moves that are close may change \
    places in a deeper search.";

/// What a draw rate is, and how little it says of any games.
pub const DRAW_RATE_LIMITS: &str = "A draw rate is Stockfish's model of its own games at 60+0.6 \
    seconds. Quicker or weaker players draw far less often, and a deeper search moves the figure.";

/// What the consensus and its range are.
pub const CONSENSUS_LIMITS: &str = "The consensus joins several searches, and is not the MBI. Its \
    range should hold the MBI from a search a few times deeper, four times in five. A far deeper \
    search can move a start much further.";

/// What a pair's estimate and its range are.
pub const ESTIMATE_LIMITS: &str = "An estimate comes from a very short search, and is no value of \
    the method. Its range should hold the value at 1M nodes four times in five.";

/// Whether an engine searches as the method's Stockfish 17.1, whatever its build.
pub fn is_method_engine(engine: &EngineIdentity) -> bool {
    engine.fingerprint == mbi_uci::STOCKFISH_17_1_FINGERPRINT
}

/// What a deeper search does to an index below the method's budget, in one sentence.
pub(crate) fn roughness(
    nodes: Budget,
    engine: &EngineIdentity,
    options: &EngineOptions,
) -> Option<String> {
    /// The median change of the MBI, for the budgets where it is measured: see `docs/figures.md`.
    const MEASURED: [(Budget, u8); 2] = [(Budget::of(1_000_000), 15), (Budget::of(8_000_000), 12)];
    let is_as_measured = is_method_engine(engine) && *options == EngineOptions::default();
    let sentence = match MEASURED.iter().find(|(budget, _)| is_as_measured && *budget == nodes) {
        Some((_, points)) => {
            format!("A deeper search typically changes an MBI by about {points} points.")
        }
        None => format!("The method's {INDEX_NODES} nodes will change values and places."),
    };
    (nodes < INDEX_NODES).then_some(sentence)
}
