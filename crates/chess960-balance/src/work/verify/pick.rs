//! Choosing the starts that a verification searches again.

use mbi_positions::Pair;
use mbi_stats::SeededRng;

use crate::base::error::{Result, refuse};
use crate::engine::job::Job;

/// The starts that [`Values::verify`](crate::Values::verify) searches again.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// These starts, each of which must have a result.
    Starts(Vec<Pair>),
    /// A seeded random sample of the starts that have a result.
    Sample {
        /// The size of the sample. If there are fewer starts, all of them are picked.
        count: usize,
        /// The seed that decides which starts are picked.
        seed: u64,
    },
}

impl Pick {
    /// Returns the picked starts. `available` holds the starts that have a result, in sorted order.
    pub(super) fn choose_starts(&self, mut available: Vec<Pair>) -> Result<Vec<Pair>> {
        let picked = match self {
            Self::Starts(starts) => {
                if let Some(start) =
                    starts.iter().find(|start| available.binary_search(start).is_err())
                {
                    refuse!(MissingData, "there is no result of {} to check", start.label());
                }
                starts.clone()
            }
            Self::Sample { count, seed } => {
                SeededRng::new("sample to verify", &[*seed]).shuffle(&mut available);
                available.truncate(*count);
                available.sort_unstable();
                available
            }
        };
        if picked.is_empty() {
            refuse!(InvalidSetting, "there is nothing to check: pick at least one searched start");
        }
        Ok(picked)
    }

    /// Returns the searches for replies to repeat, out of the `jobs` of one picked start. A sample
    /// takes only one, because all of them would cost about 20 searches for each start.
    pub(super) fn choose_replies(&self, start: Pair, mut jobs: Vec<Job>) -> Vec<Job> {
        if let Self::Sample { seed, .. } = self {
            let number = start.white().number().into();
            SeededRng::new("reply to verify", &[*seed, number]).shuffle(&mut jobs);
            jobs.truncate(1);
        }
        jobs
    }
}
