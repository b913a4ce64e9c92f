use std::path::Path;

use mbi_records::{Budget, Reading};
use mbi_schedule::{Band, Ladder};

use super::{StoredHunt, attempts::Attempts};
use crate::{
    Compute, ErrorKind, Outcome, Result,
    differences::Differences,
    method,
    setters::setters,
    work::{Ended, Feed, Request, Session},
    workflow::Workflow,
};

const ROLE: &str = "hunt";
/// Past this, the staged search of a whole space serves better.
const MAX_WANT: usize = 10_000;

/// A hunt to start or resume. What is left unset is the folder's, or else the method's.
///
/// Each pair that it finds has the value that a plain search at the full budget gives. The same
/// seed gives the same pairs for any number of workers.
///
/// ```
/// use chess960_balance::{Budget, Compute, HuntPlan, Run};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// let plan = HuntPlan::new().want(2).nodes(Budget::new(2_000)?).within(30);
/// plan.run(folder, &Compute::new().hash_mb(16))?;
/// assert_eq!(Run::open(folder)?.finds()?.pairs.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct HuntPlan {
    want: Option<usize>,
    nodes: Option<Budget>,
    within: Option<u32>,
    seed: Option<u64>,
    reading: Option<Reading>,
}

impl HuntPlan {
    /// Pairs within 10 centipawns at 128M nodes, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// How many pairs to find, from 1 to 10,000. A new hunt needs it, and a later call may
        /// change it.
        want: usize,
        /// The budget at which a pair must be even.
        nodes: Budget,
        /// The greatest distance from zero, in centipawns.
        within: u32,
        /// Decides which pairs are tried.
        seed: u64,
        /// The rule that picks each value.
        reading: Reading,
    }

    /// Hunts until the folder holds the wanted number. See [`Run::finds`](crate::Run::finds).
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        if compute.shard.is_some() || compute.slurm.is_some() {
            return Err(ErrorKind::HuntCannotSplit.refusal(""));
        }
        Request::new(folder.as_ref(), compute)
            .in_charge_of(ROLE)
            .planning(|own, differences| self.revise(own, differences))
            .perform(ROLE, hunt)
    }

    /// The plan to store: the folder's, or else the method's, with what is set here on top.
    fn revise(
        &self,
        stored: Option<&StoredHunt>,
        differences: &mut Differences,
    ) -> Result<StoredHunt> {
        let own = stored.cloned().unwrap_or_else(|| StoredHunt {
            want: 0,
            nodes: Ladder::default().verified_nodes(),
            within: Band::LIMITS[0].1,
            seed: method::SEED,
            reading: Reading::default(),
        });
        // Wanting fewer hides the later finds until more are wanted again, and loses none.
        let want = self.want.unwrap_or(own.want);
        if !(1..=MAX_WANT).contains(&want) {
            return Err(ErrorKind::WantOutOfRange.refusal(format!(" from 1 to {MAX_WANT}")));
        }
        let wanted = StoredHunt {
            want,
            nodes: self.nodes.unwrap_or(own.nodes),
            within: self.within.unwrap_or(own.within),
            seed: self.seed.unwrap_or(own.seed),
            reading: self.reading.unwrap_or(own.reading),
        };
        if let Some(stored) = stored {
            stored.clone().join(&wanted, differences);
        }
        Ok(wanted)
    }
}

fn hunt(session: &mut Session<'_>) -> Result<Ended> {
    let plan: StoredHunt = session.plan();
    let mut attempts = Attempts::new(&plan);
    let ended = session.work_through(&mut attempts)?;
    let progress = attempts.progress();
    if ended == Ended::Finished && progress.done < progress.total {
        return Err(ErrorKind::PairsRanOut.refusal(format!(
            " after {} finds: lower --want, or start a hunt with a wider --within",
            progress.done
        )));
    }
    Ok(ended)
}
