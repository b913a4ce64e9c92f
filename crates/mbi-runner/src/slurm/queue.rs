//! The arguments of `squeue`, and the parser of its output.
//!
//! A line of that output looks like this:
//!
//! ```text
//! main,brief mbi-index-0123456789abcdef-of40 7001 2 PENDING Priority
//! ```
//!
//! The columns are the partitions, the job name, the array's job id, the task's index, its state,
//! and the reason for that state. The job name is our *job prefix*, which ends in `-of`, followed
//! by the number of shards. The task's index is the number of its shard. So this is the task for
//! shard 2 of 40 in job 7001.

use std::time::Duration;

/// Lists every task of this user on a line of its own, including those in hidden partitions.
/// Without `--states=all`, the manual promises only pending, running and completing tasks.
pub(super) const SQUEUE_ARGS: [&str; 6] =
    ["--me", "--all", "--array", "--states=all", "--noheader", "--format=%P %j %F %K %T %r"];

/// The reasons that mean only that a task is waiting for its turn.
const ORDINARY_REASONS: [&str; 6] =
    ["", "None", "Priority", "Resources", "BeginTime", "JobArrayTaskLimit"];

/// Reasons that waiting will never clear. [`is_permanent`] adds further reasons by their prefixes.
/// `PartitionNodeLimit` is not listed, because Slurm also gives it while nodes are down or drained.
const PERMANENT_REASONS: [&str; 9] = [
    "AccountNotAllowed",
    "BadConstraints",
    "DependencyNeverSatisfied",
    "InvalidAccount",
    "InvalidQOS",
    "MaxMemPerLimit",
    "PartitionConfig",
    "PartitionTimeLimit",
    "QOSNotAllowed",
];

/// Without an accounting database, Slurm gives these reasons even for valid jobs, until its next
/// full scheduling pass. So they count as permanent only after [`ACCOUNTING_DELAY`].
const ACCOUNTING_REASONS: [&str; 2] = ["InvalidAccount", "InvalidQOS"];
const ACCOUNTING_DELAY: Duration = Duration::from_mins(5);

/// What one poll of the queue shows of our work.
#[derive(Debug)]
pub(super) struct Queue {
    pub(super) tasks: Vec<Task>,
    pub(super) obstacle: Option<Obstacle>,
}

/// A reason for a task to be pending, other than waiting for its turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Obstacle {
    /// Slurm's reason code.
    pub(super) reason: String,
    /// Whether the task may run in several partitions. Slurm gives the reason of only one, so
    /// another may still take the task.
    has_several_partitions: bool,
}

impl Obstacle {
    /// Returns how long this obstacle must last to prove that the task can never start, or `None`
    /// if it can clear at any time.
    pub(super) fn permanent_after(&self) -> Option<Duration> {
        if self.has_several_partitions || !is_permanent(&self.reason) {
            None
        } else if ACCOUNTING_REASONS.contains(&self.reason.as_str()) {
            Some(ACCOUNTING_DELAY)
        } else {
            Some(Duration::ZERO)
        }
    }
}

/// One task of one of our arrays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) job: u64,
    pub(super) shard: u32,
    /// The number of shards that the work was split into for this task.
    pub(super) shard_count: u32,
    pub(super) state: State,
}

/// The state of a task. Slurm lists a task for a while after its end (`MinJobAge`), and then
/// forgets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Pending,
    Running,
    Completed,
    /// The task ended in any way other than success.
    Aborted,
}

impl State {
    fn from_name(name: &str) -> Self {
        match name {
            "COMPLETED" => Self::Completed,
            "BOOT_FAIL" | "CANCELLED" | "DEADLINE" | "FAILED" | "NODE_FAIL" | "OUT_OF_MEMORY"
            | "PREEMPTED" | "REVOKED" | "TIMEOUT" => Self::Aborted,
            "RUNNING" | "COMPLETING" | "CONFIGURING" | "RESIZING" | "SIGNALING" | "STAGE_OUT" => {
                Self::Running
            }
            // Held, requeued, suspended, or new to us: such a task may yet run.
            _ => Self::Pending,
        }
    }

    /// Whether the task has not ended yet.
    pub(super) fn is_live(self) -> bool {
        matches!(self, Self::Pending | Self::Running)
    }
}

/// Parses the tasks whose job name is `job_prefix` followed by the number of shards. If a line has
/// that prefix but cannot be parsed, that line is returned as the error.
pub(super) fn parse<'a>(listing: &'a str, job_prefix: &str) -> Result<Vec<Task>, &'a str> {
    let mut tasks = Vec::new();
    for line in listing.lines() {
        let Some((_, after_prefix)) = line.split_once(job_prefix) else { continue };
        // The partitions and the prefix are cut off, so the first field is the rest of the job
        // name. The reason at the end is left to `find_obstacle`.
        let fields: Vec<&str> = after_prefix.split_whitespace().collect();
        let [shard_count, job, shard, state, ..] = fields[..] else {
            return Err(line);
        };

        let state = State::from_name(state);
        // Tasks that were cancelled before they started can share a line, as in `3-4 CANCELLED`,
        // whose index is not a number. Such a line is skipped if its tasks have ended. Skipping a
        // live task would get its shard submitted twice, so that is an error.
        if let Ok(job) = job.parse()
            && let Ok(shard) = shard.parse()
            && let Ok(shard_count) = shard_count.parse()
        {
            tasks.push(Task { job, shard, shard_count, state });
        } else if state.is_live() {
            return Err(line);
        }
    }
    Ok(tasks)
}

/// Returns the obstacle of the first pending task that has one, among the tasks whose job name
/// starts with `job_prefix`.
///
/// Later lines are not examined, so a temporary obstacle hides a permanent one below it until the
/// temporary one clears.
pub(super) fn find_obstacle(listing: &str, job_prefix: &str) -> Option<Obstacle> {
    for line in listing.lines() {
        let Some((partitions, after_prefix)) = line.split_once(job_prefix) else { continue };
        let Some((_, reason)) = after_prefix.split_once(" PENDING") else { continue };
        let reason = reason.trim();
        if !ORDINARY_REASONS.contains(&reason) {
            let has_several_partitions = partitions.contains(',');
            return Some(Obstacle { reason: reason.into(), has_several_partitions });
        }
    }
    None
}

/// Whether waiting will never clear this reason. That holds for the [`PERMANENT_REASONS`], and for
/// a request that is below a site's minimum or above its maximum for one job or node.
fn is_permanent(reason: &str) -> bool {
    let is_below_minimum = reason.starts_with("QOSMin");
    // A limit for each user or account, unlike one for each job, clears when other jobs end.
    let is_above_maximum = reason.starts_with("QOSMax") || reason.starts_with("AssocMax");
    let is_per_job = reason.contains("PerJob") || reason.contains("PerNode");
    PERMANENT_REASONS.contains(&reason) || is_below_minimum || (is_above_maximum && is_per_job)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PREFIX: &str = "mbi-index-0a-of";

    #[test]
    fn other_jobs_and_ranges_of_cancelled_tasks_are_skipped() {
        // These lines omit the partitions and the reason, which `parse` does not read.
        let listing = "another job 5 N/A RUNNING\n\
                       mbi-games-0a-of4 6 1 RUNNING\n\
                       mbi-index-0a-of4 7 2 COMPLETING\n\
                       mbi-index-0a-of4 7 3-4 CANCELLED\n";
        let task = Task { job: 7, shard: 2, shard_count: 4, state: State::Running };
        assert_eq!(parse(listing, PREFIX), Ok(vec![task]));
    }

    #[test]
    fn an_obstacle_is_permanent_only_if_waiting_cannot_clear_it() {
        let obstacle_of =
            |reason| find_obstacle(&format!("main {PREFIX}4 7 2 PENDING {reason}"), PREFIX);
        assert_eq!(obstacle_of("Priority"), None);
        for (reason, permanent) in [
            ("PartitionTimeLimit", true),
            ("QOSMaxWallDurationPerJobLimit", true),
            ("QOSMaxMemoryPerNode", true),
            ("MaxMemPerLimit", true),
            ("QOSMinCpuNotSatisfied", true),
            ("InvalidAccount", true),
            ("PartitionNodeLimit", false),
            ("QOSMaxMemoryPerUser", false),
            ("QOSMaxJobsPerUserLimit", false),
            ("ReqNodeNotAvail, Reserved for maintenance", false),
        ] {
            let obstacle = obstacle_of(reason).unwrap();
            assert_eq!(obstacle.reason, reason);
            assert_eq!(obstacle.permanent_after().is_some(), permanent, "{reason}");
        }
        assert!(
            obstacle_of("InvalidAccount").unwrap().permanent_after()
                > Some(Duration::from_secs(30))
        );
    }

    #[test]
    fn a_partition_limit_is_not_permanent_for_a_task_with_several_partitions() {
        let line = format!("main,brief {PREFIX}4 7 2 PENDING PartitionTimeLimit");
        assert_eq!(find_obstacle(&line, PREFIX).unwrap().permanent_after(), None);
    }

    #[test]
    fn a_task_is_live_unless_it_is_known_to_have_ended() {
        for name in ["PENDING", "SUSPENDED", "REQUEUE_HOLD", "COMPLETING", "SOMETHING_NEW"] {
            assert!(State::from_name(name).is_live(), "{name}");
        }
        for name in ["COMPLETED", "TIMEOUT", "PREEMPTED"] {
            assert!(!State::from_name(name).is_live(), "{name}");
        }
    }

    #[test]
    fn a_garbled_line_of_ours_is_not_taken_for_an_ended_task() {
        for line in ["mbi-index-0a-of4 7", "mbi-index-0a-of4 7 1-4 PENDING"] {
            assert_eq!(parse(line, PREFIX), Err(line));
        }
    }
}
