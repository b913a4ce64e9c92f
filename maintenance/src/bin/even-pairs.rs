//! Computes the built-in pairs in a run folder, with the engine that `MBI_ENGINE` names.
//!
//! It begins with the pairs that are built in today, and adds blocks of pairs whose estimate is
//! zero until enough of them are even at the last stage. Then it gives the best pairs one doubling.
//! It resumes when run again, and `mbi-asym status --dir FOLDER` shows how far it has come.

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    path::{Path, PathBuf},
};

use chess960_balance::{
    BuiltinPart, Compute, Estimates, Filter, Pair, PairPlan, Run, Sp,
    pairs::{Doublings, Pairs, Side},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// No more pairs are added once this many are even.
const EVEN_PAIRS_WANTED: usize = 64;
/// No more pairs are added once this many were tried, even if too few are even.
const MAX_PAIRS_TRIED: usize = 250;
const PAIRS_PER_BLOCK: usize = 25;
/// How many of the best pairs get the doubling.
const PAIRS_DOUBLED: usize = 16;
/// The seed of the draw that orders the candidates.
const SEED: &str = "Even pairs";

fn main() -> Result {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give the run's folder")?);

    // An existing run has its list of pairs already.
    let mut pair_list = None;
    if !folder.exists() {
        pair_list = Some(all_pairs(&BuiltinPart::Pairs.open()?.pairs()?)?);
    }

    loop {
        let stages_only = PairPlan::new().pairs(pair_list).doublings(Doublings::Total(0));
        let results = search(stages_only, &folder)?.pairs()?;
        let tried = all_pairs(&results)?;
        let even = count_even_at_last_stage(&results)?;
        println!("{even} of {} pairs are even at the last stage.", tried.len());
        if even >= EVEN_PAIRS_WANTED || tried.len() >= MAX_PAIRS_TRIED {
            break;
        }
        pair_list = Some([next_block(&tried)?, tried].concat());
    }

    search(PairPlan::new().keep(PAIRS_DOUBLED).doublings(Doublings::Total(1)), &folder)?;
    Ok(())
}

fn search(plan: PairPlan, folder: &Path) -> Result<Run> {
    let outcome = plan.run(folder, &Compute::new())?;
    Ok(outcome.into_run().ok_or("the run has no results")?)
}

fn all_pairs(results: &Pairs) -> Result<Vec<Pair>> {
    results.rows().map(|row| Ok(row?.pair())).collect()
}

/// Counts the pairs that are even at the last stage.
///
/// Doublings are ignored. Otherwise a run that resumes during the doubling could add more pairs.
fn count_even_at_last_stage(results: &Pairs) -> Result<usize> {
    let last_stage_nodes = Some(results.status().verified_nodes);
    let mut even = 0;
    for pair in all_pairs(results)? {
        let history = results.history(pair)?;
        if history.iter().any(|row| row.nodes == last_stage_nodes && row.side == Some(Side::Even)) {
            even += 1;
        }
    }
    Ok(even)
}

/// Draws a block of pairs whose estimate is zero. No back rank appears twice among these and
/// `tried`.
fn next_block(tried: &[Pair]) -> Result<Vec<Pair>> {
    let filter = Filter::new().max_edge(0).exclude_ranks(back_ranks_of(tried));
    let candidates = Estimates::builtin()?.draw_list(&filter)?;

    let mut block = Vec::new();
    let mut used_ranks = BTreeSet::new();
    for candidate in candidates.draw(candidates.len(), SEED)? {
        let white = candidate.pair.white();
        let black = candidate.pair.black();
        if white == black || used_ranks.contains(&white) || used_ranks.contains(&black) {
            continue;
        }
        used_ranks.extend([white, black]);
        block.push(candidate.pair);
        if block.len() == PAIRS_PER_BLOCK {
            return Ok(block);
        }
    }
    Err("too few pairs have an estimate of zero and two unused back ranks".into())
}

fn back_ranks_of(pairs: &[Pair]) -> impl Iterator<Item = Sp> {
    pairs.iter().flat_map(|pair| [pair.white(), pair.black()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_up_to_the_limit_has_zero_estimates_and_repeats_no_back_rank() -> Result {
        let mut tried = Vec::new();
        while tried.len() < MAX_PAIRS_TRIED {
            let block = next_block(&tried)?;
            for pair in &block {
                let estimate = Estimates::builtin()?.get(*pair);
                assert_eq!(estimate.searched_cp.unwrap_or(estimate.estimate_cp), 0, "{pair}");
            }

            tried.extend(block);
            let distinct_ranks: BTreeSet<Sp> = back_ranks_of(&tried).collect();
            assert_eq!(distinct_ranks.len(), 2 * tried.len());
        }
        Ok(())
    }
}
