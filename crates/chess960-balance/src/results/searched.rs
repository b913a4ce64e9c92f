//! Finds the deepest built-in search of a pair, whichever part of the built-in data holds it.

use std::{collections::BTreeMap, sync::LazyLock};

use mbi_positions::{Pair, Sp};
use mbi_records::Budget;
use serde::Serialize;

use crate::base::method;
use crate::results::summary::{PairSummary, Summary, builtin_pair_summaries};
use crate::run::builtin::BuiltinPart;

/// The result of one search of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchedPair {
    /// The value in centipawns from White's side. It is `None` for a mate score, and for a search
    /// that gave no line.
    pub eval_cp: Option<i32>,
    /// The budget of the search. A user's table may not state it.
    pub nodes: Option<Budget>,
    /// The engine's name.
    pub engine: String,
    /// Whether the search is from the built-in data.
    pub is_builtin: bool,
}

/// A built-in search by the published method's engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BuiltinSearch {
    pub(crate) part: BuiltinPart,
    pub(crate) nodes: Budget,
    pub(crate) eval_cp: Option<i32>,
}

impl From<BuiltinSearch> for SearchedPair {
    fn from(BuiltinSearch { part, nodes, eval_cp }: BuiltinSearch) -> Self {
        let engine = part.run().engine().name.clone();
        Self { eval_cp, nodes: Some(nodes), engine, is_builtin: true }
    }
}

/// Returns the deepest built-in search of a pair, if it has any.
pub(crate) fn builtin_search(pair: Pair) -> Option<BuiltinSearch> {
    let as_start = pair.symmetric().map(deepest_start_search);
    let as_pair = deepest_pair_searches().get(&pair).copied();
    as_start.into_iter().chain(as_pair).max_by_key(|search| search.nodes)
}

/// Returns every pair that a built-in run has searched, in order, each with its deepest search.
pub(crate) fn builtin_searches() -> Vec<(Pair, BuiltinSearch)> {
    let mut pairs: Vec<Pair> = deepest_pair_searches().keys().copied().collect();
    pairs.extend(Sp::all().map(Pair::from));
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().filter_map(|pair| Some((pair, builtin_search(pair)?))).collect()
}

/// Returns a start's search at the method's full budget if it has one, or else its search in the
/// index.
fn deepest_start_search(sp: Sp) -> BuiltinSearch {
    let start = Summary::builtin().get(sp);
    let (part, nodes, cp) = match start.full_budget_cp {
        Some(cp) => (BuiltinPart::FullBudget, method::INDEX_NODES, cp),
        None => (BuiltinPart::Index, BuiltinPart::Index.run().default_budget(), start.eval_cp),
    };
    BuiltinSearch { part, nodes, eval_cp: Some(cp) }
}

/// Returns the deepest search of each pair in [`BuiltinPart::Pairs`] or [`BuiltinPart::Sample`].
fn deepest_pair_searches() -> &'static BTreeMap<Pair, BuiltinSearch> {
    static DEEPEST: LazyLock<BTreeMap<Pair, BuiltinSearch>> = LazyLock::new(|| {
        let mut deepest = BTreeMap::<Pair, BuiltinSearch>::new();
        for &PairSummary { pair, is_of_the_sample, nodes, eval_cp } in builtin_pair_summaries() {
            let part = if is_of_the_sample { BuiltinPart::Sample } else { BuiltinPart::Pairs };
            if deepest.get(&pair).is_none_or(|known| known.nodes < nodes) {
                deepest.insert(pair, BuiltinSearch { part, nodes, eval_cp });
            }
        }
        deepest
    });
    &DEEPEST
}
