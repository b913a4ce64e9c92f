//! The method's settings, and what must be said wherever its numbers are shown.

use mbi_records::{Budget, EngineIdentity, EngineOptions};

/// The budget of each search of the index.
pub const INDEX_NODES: Budget = Budget::of(400_000_000);

/// The seed base of the validation, and of all else that is seeded unless told otherwise.
pub const SEED: u64 = 20_260_825;

/// How many bootstrap resamples give an interval.
pub const RESAMPLES: u32 = 10_000;

/// The most centipawns that a good move may lose against the best. This rule is ours.
pub const GOOD_MOVE_CP: u32 = 15;

/// The rise in White's score, in points for 100 centipawns, that forecasts of a verdict assume. It is
/// our guess for players well below an engine at full strength, which Stockfish puts at 25.
pub const ASSUMED_SLOPE: f64 = 10.0;

/// Whose method this is.
pub const CREDIT: &str = "The Morozov Balance Index and the staged search of pairs are Roman \
    Morozov's method (ch960.com/balance and ch960.com/asym, 2026, CC BY 4.0). These numbers are a \
    computation by chess960-balance, not his published ones.";

/// What the numbers cannot say, in two lines.
pub const LIMITS: &str = "Single values move with a deeper search, and their order moves less.\n\
    This is one engine's view of the start alone: not human practice, and not opening theory.";

/// What self-play cannot say.
pub const SELF_PLAY_LIMITS: &str = "Fast self-play tests the order, not any one position, and a \
    play-out is one line, not the position's true value.";

/// What rated moves cannot say.
pub const MOVES_LIMITS: &str = "This is one engine's view, and moves that are close may change \
    places in a deeper search.";

/// What a draw rate is, and how little it says of any games.
pub const DRAW_RATE_LIMITS: &str = "A draw rate is Stockfish's model of its own games at 60+0.6 \
    seconds. Quicker or weaker players draw far less often, and a deeper search moves the figure.";

/// What the consensus and its range are.
pub const CONSENSUS_LIMITS: &str = "The consensus joins several searches, and is not the MBI. A \
    deeper search's index should fall in its range four times in five.";

/// Whether an engine searches as the method's Stockfish 17.1, whatever its build.
pub fn is_method_engine(engine: &EngineIdentity) -> bool {
    engine.fingerprint == mbi_uci::STOCKFISH_17_1_FINGERPRINT
}

/// How rough an index at a small budget is, in one line. From the full budget up there is nothing
/// to say.
pub(crate) fn preview_note(
    nodes: Budget,
    engine: &EngineIdentity,
    options: &EngineOptions,
) -> Option<String> {
    /// The budgets whose distance from a deeper search has been measured: see `docs/builtin.md`.
    const MEASURED: [(Budget, &str); 2] = [
        (Budget::of(1_000_000), "26 times deeper moved the index by a median of 15"),
        (Budget::of(8_000_000), "3 times deeper moved the index by a median of 11.5"),
    ];
    let is_as_measured = is_method_engine(engine) && *options == EngineOptions::default();
    let roughness = match MEASURED.iter().find(|(budget, _)| is_as_measured && *budget == nodes) {
        Some((_, finding)) => format!("a search {finding} points"),
        None => {
            format!(
                "the method takes {INDEX_NODES}, and deeper searches will move values and places"
            )
        }
    };
    (nodes < INDEX_NODES).then(|| format!("A preview at {nodes} nodes: {roughness}."))
}
