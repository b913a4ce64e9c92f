//! How long work will take on this machine.

use std::thread;

use mbi_runner::Pool;

/// Roughly how many nodes all the engines of a pool search in a second.
pub(crate) fn nodes_per_second(pool: &Pool) -> f64 {
    nodes_per_second_on(u64::MAX, pool)
}

/// The same, when there are only this many jobs to share among the engines.
pub(crate) fn nodes_per_second_on(jobs: u64, pool: &Pool) -> f64 {
    let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
    let busy_engines = jobs.clamp(1, pool.workers().min(cores) as u64);
    pool.abilities().nodes_per_second.max(1) as f64 * busy_engines as f64
}

/// `a minute or two`, or `about 3 days`.
pub(crate) fn in_words(seconds: f64) -> String {
    let minutes = seconds / 60.0;
    match minutes / 60.0 {
        _ if minutes < 2.0 => "a minute or two".into(),
        ..2.0 => format!("about {minutes:.0} minutes"),
        hours @ ..48.0 => format!("about {hours:.0} hours"),
        hours => format!("about {:.0} days", hours / 24.0),
    }
}
