//! Rough estimates of how long work will take on this machine.

use std::thread;

use mbi_runner::Pool;

/// Returns roughly how many nodes a second the pool searches when all its engines are busy.
pub(crate) fn nodes_per_second(pool: &Pool) -> f64 {
    nodes_per_second_for_jobs(u64::MAX, pool)
}

/// Returns roughly how many nodes a second the pool searches when it has only `jobs` jobs to run.
pub(crate) fn nodes_per_second_for_jobs(jobs: u64, pool: &Pool) -> f64 {
    let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
    let busy_engines = jobs.clamp(1, pool.workers().min(cores) as u64);
    pool.capabilities().nodes_per_second.max(1) as f64 * busy_engines as f64
}

/// Describes a duration roughly, such as `a minute or two` or `about 3 days`.
pub(crate) fn describe_duration(seconds: f64) -> String {
    let minutes = seconds / 60.0;
    let hours = minutes / 60.0;
    if minutes < 2.0 {
        "a minute or two".into()
    } else if hours < 2.0 {
        format!("about {minutes:.0} minutes")
    } else if hours < 48.0 {
        format!("about {hours:.0} hours")
    } else {
        format!("about {:.0} days", hours / 24.0)
    }
}
