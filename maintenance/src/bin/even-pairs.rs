//! Computes the built-in pairs in a folder, with the engine that `MBI_ENGINE` names. It resumes, and
//! `mbi-asym status --dir FOLDER` shows how far it has come.

use std::{collections::BTreeSet, env, error::Error, path::PathBuf};

use chess960_balance::{
    BuiltinPart, Compute, Estimates, Filter, Pair, PairPlan, Run,
    pairs::{Doublings, Pairs, Side},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const EVEN_WANTED: usize = 64;
const MOST_TRIED: usize = 250;
const BLOCK: usize = 25;
const DOUBLED: usize = 16;

fn main() -> Result {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give the run's folder")?);
    let run = |plan: PairPlan| -> Result<Run> {
        Ok(plan.run(&folder, &Compute::new())?.into_run().ok_or("the run has no results")?)
    };
    let mut list =
        (!folder.exists()).then(|| listed(&BuiltinPart::Pairs.open()?.pairs()?)).transpose()?;
    loop {
        let pairs = run(PairPlan::new().pairs(list).doublings(Doublings::Total(0)))?.pairs()?;
        let (tried, even) = (listed(&pairs)?, even_at_the_last_stage(&pairs)?);
        println!("{even} of {} pairs are even at the last stage.", tried.len());
        if even >= EVEN_WANTED || tried.len() >= MOST_TRIED {
            return run(PairPlan::new().keep(DOUBLED).doublings(Doublings::Total(1))).map(drop);
        }
        list = Some([next_block(&tried)?, tried].concat());
    }
}

fn listed(pairs: &Pairs) -> Result<Vec<Pair>> {
    pairs.rows().map(|row| Ok(row?.pair())).collect()
}

/// Doublings do not count, or a run that resumes during one would add more pairs.
fn even_at_the_last_stage(pairs: &Pairs) -> Result<usize> {
    let (last_stage, mut even) = (Some(pairs.status().verified_nodes), 0);
    for pair in listed(pairs)? {
        let mut history = pairs.history(pair)?.into_iter();
        even +=
            usize::from(history.any(|row| row.nodes == last_stage && row.side == Some(Side::Even)));
    }
    Ok(even)
}

/// Pairs whose estimate is zero, in the order of a draw, of which none repeats a rank.
fn next_block(tried: &[Pair]) -> Result<Vec<Pair>> {
    let used = tried.iter().flat_map(|pair| [pair.white(), pair.black()]);
    let level = Estimates::builtin()?.draw_list(&Filter::new().max_edge(0).exclude_ranks(used))?;
    let (mut block, mut ranks) = (Vec::new(), BTreeSet::new());
    for candidate in level.draw(level.len(), "Even pairs")? {
        let own = BTreeSet::from([candidate.pair.white(), candidate.pair.black()]);
        if block.len() < BLOCK && own.len() == 2 && own.is_disjoint(&ranks) {
            block.push(candidate.pair);
            ranks.extend(own);
        }
    }
    if block.len() < BLOCK {
        Err("too few level pairs have unused ranks".into())
    } else {
        Ok(block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_up_to_the_limit_has_level_pairs_of_unused_ranks() -> Result {
        let ranks = |pairs: &[Pair]| {
            BTreeSet::from_iter(pairs.iter().flat_map(|pair| [pair.white(), pair.black()])).len()
        };
        let mut tried = Vec::new();
        while tried.len() < MOST_TRIED {
            let block = next_block(&tried)?;
            for pair in &block {
                let estimate = Estimates::builtin()?.get(*pair);
                assert_eq!(estimate.searched_cp.unwrap_or(estimate.estimate_cp), 0, "{pair}");
            }
            tried.extend(block);
            assert_eq!(ranks(&tried), 2 * tried.len());
        }
        Ok(())
    }
}
