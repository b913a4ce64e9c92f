//! How many engines fit into a machine's cores and memory.

use std::{num::NonZeroUsize, thread};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The memory that Stockfish 17.1 needs besides its hash table, with room for the WebAssembly
/// build.
const ENGINE_OVERHEAD_MB: u64 = 640;
/// The memory that this process needs with all 921,600 pairs stored.
const DRIVER_MB: u64 = 512;
const BYTES_PER_MB: u64 = 1024 * 1024;

/// Returns the memory to request from a scheduler for this many engines with this hash size.
pub fn memory_needed_mb(workers: usize, hash_mb: u32) -> u64 {
    DRIVER_MB + workers as u64 * (u64::from(hash_mb) + ENGINE_OVERHEAD_MB)
}

/// Returns as many workers as the cores and the free memory allow, and at least one.
pub(crate) fn default_workers(hash_mb: u32) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    workers_that_fit(cores, free_memory_mb().unwrap_or(u64::MAX), hash_mb)
}

/// Returns the available memory, capped by any cgroup limit.
fn free_memory_mb() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing(),
    );

    // Under `srun` or in a systemd slice, the limit is on our own cgroup and not on the root.
    let process_cgroup = system.process(pid).and_then(|process| process.cgroup_limits());
    let root_cgroup = system.cgroup_limits();
    let mut free_bytes = system.available_memory();
    for limits in [process_cgroup, root_cgroup].into_iter().flatten() {
        free_bytes = free_bytes.min(limits.total_memory);
    }
    Some(free_bytes / BYTES_PER_MB)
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
