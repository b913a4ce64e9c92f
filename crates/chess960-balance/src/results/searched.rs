//! The deepest built-in search of each pair.

use std::{collections::BTreeMap, sync::LazyLock};

use mbi_positions::{Pair, Sp};
use mbi_records::Budget;
use serde::Serialize;

use crate::base::method;
use crate::results::summary::{PairSummary, Summary, packed_pairs};
use crate::run::builtin::BuiltinPart;

/// The result of one search of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchedPair {
    /// Centipawns from White's side. A mate score, or a search without a reading, has none.
    pub eval_cp: Option<i32>,
    /// The budget, unless a table leaves it unsaid.
    pub nodes: Option<Budget>,
    /// The engine's name.
    pub engine: String,
    /// Whether it is from the built-in data.
    pub is_builtin: bool,
}

/// A built-in search by the method's engine.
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

/// The deepest built-in search of a pair, if it has any.
pub(crate) fn builtin_search(pair: Pair) -> Option<BuiltinSearch> {
    let among_pairs = of_pairs().get(&pair).copied();
    let among_starts = pair.symmetric().map(of_start);
    among_starts.into_iter().chain(among_pairs).max_by_key(|search| search.nodes)
}

/// Every pair that a built-in run has searched, in order, with the deepest of those searches.
pub(crate) fn builtin_searches() -> Vec<(Pair, BuiltinSearch)> {
    let mut pairs = Vec::from_iter(of_pairs().keys().copied().chain(Sp::all().map(Pair::from)));
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().filter_map(|pair| Some((pair, builtin_search(pair)?))).collect()
}

fn of_start(sp: Sp) -> BuiltinSearch {
    let start = Summary::packed().get(sp);
    let (part, nodes, cp) = match start.full_budget_cp {
        Some(cp) => (BuiltinPart::FullBudget, method::INDEX_NODES, cp),
        None => (BuiltinPart::Index, BuiltinPart::Index.run().full_budget(), start.eval_cp),
    };
    BuiltinSearch { part, nodes, eval_cp: Some(cp) }
}

fn of_pairs() -> &'static BTreeMap<Pair, BuiltinSearch> {
    static DEEPEST: LazyLock<BTreeMap<Pair, BuiltinSearch>> = LazyLock::new(|| {
        let mut deepest = BTreeMap::<Pair, BuiltinSearch>::new();
        for &PairSummary { pair, is_of_the_sample, nodes, eval_cp } in packed_pairs() {
            let part = if is_of_the_sample { BuiltinPart::Sample } else { BuiltinPart::Pairs };
            if deepest.get(&pair).is_none_or(|known| known.nodes < nodes) {
                deepest.insert(pair, BuiltinSearch { part, nodes, eval_cp });
            }
        }
        deepest
    });
    &DEEPEST
}
