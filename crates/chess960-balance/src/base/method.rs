//! The settings of Roman Morozov's published method, and the credit and caveats to show wherever
//! its numbers appear.

use mbi_records::{Budget, EngineIdentity, EngineOptions};

/// The budget with which the method searches each of the 960 starts. It is also called the full
/// budget.
pub const INDEX_NODES: Budget = Budget::of(400_000_000);

/// The budget at which the method calls a pair verified.
pub(crate) const VERIFIED_NODES: Budget = Budget::of(128_000_000);

/// The seed base of the validation, and the default seed of everything else that is seeded.
pub const SEED: u64 = 20_260_825;

/// The number of bootstrap resamples behind a confidence interval.
pub const RESAMPLES: u32 = 10_000;

/// The most centipawns that a good move may lose against the best move. This rule is not part of
/// the published method.
pub const GOOD_MOVE_CP: u32 = 15;

/// The number of moves that each search of an opening tree rates. Opening trees are not part of the
/// published method.
pub const TREE_LINES: usize = 4;

/// The most centipawns that a move may lose, in the search that rates it, and still stay in an
/// opening tree.
pub const TREE_MOVE_CP: u32 = 20;

/// The caveat to show with an opening tree.
pub const TREE_LIMITS: &str = "These are short searches of the lines that an engine would choose \
    from. A human opponent may leave them at once.";

/// The slope that forecasts of a verdict assume: the rise in White's score, in percentage points,
/// for 100 centipawns.
///
/// Stockfish puts the slope at 25 for an engine at full strength. This figure is our guess for much
/// weaker players.
pub const ASSUMED_SLOPE: f64 = 10.0;

/// The credit to the method's author, to show with numbers that this project computed.
pub const CREDIT: &str = "The Morozov Balance Index and the staged search of pairs are Roman \
    Morozov's method (ch960.com/balance and ch960.com/asym, 2026, CC BY 4.0). These numbers are a \
    computation by chess960-balance, not his published ones.";

/// The credit to the method's author, to show with values from a user's table.
pub(crate) const METHOD_CREDIT: &str = "The Morozov Balance Index and the staged search of pairs are \
    Roman Morozov's method (ch960.com/balance and ch960.com/asym, 2026, CC BY 4.0).";

/// The full caveat to show with values. [`Provenance::limits`](crate::runs::Provenance::limits) has
/// a one-line form.
pub const LIMITS: &str = "A deeper search changes single values, and it changes their order less.\n\
    The values are an engine's view of the start alone, and not human practice or opening theory.";

/// The one-line form of [`LIMITS`], for values that are not a preview.
pub(crate) const SEARCH_LIMITS: &str = "This is an engine's view, not human practice. A deeper \
    search changes values, and their order less.";

/// The caveat to show with self-play results and play-outs.
pub const SELF_PLAY_LIMITS: &str = "Fast self-play tests the order, not any one position, and a \
    play-out is one line, not the position's true value.";

/// The caveat to show with rated moves.
pub const MOVES_LIMITS: &str = "This is an engine's view, and moves that are close may change \
    places in a deeper search.";

/// The caveat to show with a draw rate, which says little about real games.
pub const DRAW_RATE_LIMITS: &str = "A draw rate is Stockfish's model of its own games at 60+0.6 \
    seconds. Quicker or weaker players draw far less often, and a deeper search moves the figure.";

/// The caveat to show with the consensus and its range.
pub const CONSENSUS_LIMITS: &str = "The consensus joins several searches, and is not the MBI. Its \
    range should hold the MBI from a search a few times deeper, four times in five. A far deeper \
    search can move a start much further.";

/// The caveat to show with a pair's estimate and its range.
pub const ESTIMATE_LIMITS: &str = "An estimate comes from a very short search, and is no value of \
    the method. Its range should hold the value at 1M nodes four times in five.";

/// Returns whether an engine searches exactly as the method's Stockfish 17.1, whatever its build.
pub fn is_method_engine(engine: &EngineIdentity) -> bool {
    engine.fingerprint == mbi_uci::STOCKFISH_17_1_FINGERPRINT
}

/// Returns a sentence on how much a deeper search would change an index of this budget, or `None`
/// if the budget is at least the method's.
pub(crate) fn preview_warning(
    nodes: Budget,
    engine: &EngineIdentity,
    options: &EngineOptions,
) -> Option<String> {
    /// The median change of the MBI at each budget where it was measured. See `docs/figures.md`.
    const MEASURED: [(Budget, u8); 2] = [(Budget::of(1_000_000), 15), (Budget::of(8_000_000), 12)];

    if nodes >= INDEX_NODES {
        return None;
    }
    if is_method_engine(engine)
        && *options == EngineOptions::default()
        && let Some((_, points)) = MEASURED.iter().find(|(budget, _)| *budget == nodes)
    {
        return Some(format!("A deeper search typically changes an MBI by about {points} points."));
    }
    Some(format!("The method's {INDEX_NODES} nodes will change values and places."))
}
