//! Which starts are searched again.

use mbi_positions::Pair;
use mbi_stats::Seeded;

use crate::base::error::{Result, refuse};
use crate::engine::job::Job;

/// Which starts to recompute.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// These, each of which must have a result.
    Starts(Vec<Pair>),
    /// A random sample, or all if there are no more.
    Sample {
        /// How many.
        count: usize,
        /// Decides which.
        seed: u64,
    },
}

impl Pick {
    /// Picks among the starts that have a result, which must be in order.
    pub(super) fn among(&self, mut known: Vec<Pair>) -> Result<Vec<Pair>> {
        let picked = match self {
            Self::Starts(starts) => {
                if let Some(start) = starts.iter().find(|start| known.binary_search(start).is_err())
                {
                    refuse!(MissingData, "there is no result of {} to check", start.label());
                }
                starts.clone()
            }
            Self::Sample { count, seed } => {
                Seeded::new("sample to verify", &[*seed]).shuffle(&mut known);
                known.truncate(*count);
                known.sort_unstable();
                known
            }
        };
        if picked.is_empty() {
            refuse!(InvalidSetting, "there is nothing to check: pick at least one searched start");
        }
        Ok(picked)
    }

    /// Which of a picked start's replies are checked. All of them would cost 20 searches.
    pub(super) fn among_replies(&self, start: Pair, mut jobs: Vec<Job>) -> Vec<Job> {
        if let Self::Sample { seed, .. } = self {
            let number = start.white().number().into();
            Seeded::new("reply to verify", &[*seed, number]).shuffle(&mut jobs);
            jobs.truncate(1);
        }
        jobs
    }
}
