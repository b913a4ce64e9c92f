//! The deepest built-in search of each pair.

use std::{collections::BTreeMap, sync::OnceLock};

use mbi_positions::Pair;
use mbi_records::Budget;
use serde::Serialize;

use crate::base::error::Result;
use crate::run::builtin::{BuiltinPart, get_or_try};

/// The built-in runs that have values by the method's engine.
const PARTS_OF_PAIRS: [BuiltinPart; 2] = [BuiltinPart::Pairs, BuiltinPart::Sample];
const PARTS_OF_STARTS: [BuiltinPart; 2] = [BuiltinPart::Index, BuiltinPart::FullBudget];

type Searches = BTreeMap<Pair, SearchedPair>;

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

pub(crate) fn builtin_search(pair: Pair) -> Result<Option<SearchedPair>> {
    static OF_PAIRS: OnceLock<Searches> = OnceLock::new();
    // The index is the largest part to unpack, and has only equal ranks.
    let searches = match pair.symmetric() {
        Some(_) => builtin_searches()?,
        None => get_or_try(&OF_PAIRS, || deepest_in(&PARTS_OF_PAIRS))?,
    };
    Ok(searches.get(&pair).cloned())
}

/// Every pair that a built-in run has searched, with the deepest of those searches.
pub(crate) fn builtin_searches() -> Result<&'static Searches> {
    static ALL: OnceLock<Searches> = OnceLock::new();
    get_or_try(&ALL, || deepest_in(&[PARTS_OF_PAIRS, PARTS_OF_STARTS].concat()))
}

fn deepest_in(parts: &[BuiltinPart]) -> Result<Searches> {
    let mut searches = Searches::new();
    for part in parts {
        let run = part.opened()?;
        for (pair, nodes, eval_cp) in run.journal.values(run.reading()) {
            let (nodes, engine) = (Some(nodes), run.engine().name.clone());
            if searches.get(&pair).is_none_or(|known| known.nodes < nodes) {
                searches.insert(pair, SearchedPair { eval_cp, nodes, engine, is_builtin: true });
            }
        }
    }
    Ok(searches)
}
