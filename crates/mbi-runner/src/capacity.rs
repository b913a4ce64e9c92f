//! How many engines a machine can hold.

use std::{num::NonZeroUsize, thread};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What Stockfish 17.1 needs beside its hash table, with room for the WebAssembly build.
const ENGINE_OVERHEAD_MB: u64 = 640;
/// What we need ourselves with all 921,600 pairs stored.
const OWN_MB: u64 = 512;

/// The memory to ask a scheduler for, to run this many engines with this hash size.
pub fn memory_needed_mb(workers: usize, hash_mb: u32) -> u64 {
    OWN_MB + workers as u64 * (u64::from(hash_mb) + ENGINE_OVERHEAD_MB)
}

/// As many engines as cores and free memory allow, and at least one.
pub(crate) fn default_workers(hash_mb: u32) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    workers_that_fit(cores, free_memory_mb().unwrap_or(u64::MAX), hash_mb)
}

fn free_memory_mb() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // Under `srun` or in a systemd slice, the limit is on our own cgroup and not on the root.
    let own = sysinfo::get_current_pid().ok()?;
    let only_us = ProcessesToUpdate::Some(&[own]);
    system.refresh_processes_specifics(only_us, false, ProcessRefreshKind::nothing());
    let limits = [system.process(own).and_then(|us| us.cgroup_limits()), system.cgroup_limits()];
    let limits = limits.into_iter().flatten().map(|limits| limits.total_memory);
    Some(limits.fold(system.available_memory(), u64::min) >> 20)
}

fn workers_that_fit(cores: usize, free_mb: u64, hash_mb: u32) -> usize {
    (1..=cores).rfind(|workers| memory_needed_mb(*workers, hash_mb) <= free_mb).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cores_or_memory_set_the_limit() {
        assert_eq!(workers_that_fit(8, 64_000, 256), 8);
        assert_eq!(workers_that_fit(8, 4_000, 256), 3);
        assert_eq!(workers_that_fit(8, 100, 256), 1);
    }
}
