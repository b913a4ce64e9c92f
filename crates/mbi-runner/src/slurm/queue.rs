//! What `squeue` is asked, and how its answer reads.

use std::time::Duration;

/// Every task of this user, one a line, hidden partitions included. Without `--states=all`,
/// the manual promises only pending, running and completing tasks.
pub(super) const SQUEUE_ARGS: [&str; 6] =
    ["--me", "--all", "--array", "--states=all", "--noheader", "--format=%P %j %F %K %T %r"];

/// What one look at the queue shows of our work.
#[derive(Debug)]
pub(super) struct Queue {
    pub(super) tasks: Vec<Task>,
    pub(super) obstacle: Option<Obstacle>,
}

/// Why a pending task waits, other than for its turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Obstacle {
    /// In Slurm's words.
    pub(super) reason: String,
    /// Slurm gives only one partition's reason, and another partition may yet take the task.
    has_several_partitions: bool,
}

impl Obstacle {
    /// How long the obstacle must last to prove that the task can never start, if it can prove that.
    pub(super) fn patience(&self) -> Option<Duration> {
        if self.has_several_partitions || !is_for_ever(&self.reason) {
            return None;
        }
        // Without an accounting database, Slurm shows these for sound jobs until its next full pass.
        let may_pass = ["InvalidAccount", "InvalidQOS"].contains(&self.reason.as_str());
        Some(if may_pass { Duration::from_mins(5) } else { Duration::ZERO })
    }
}

/// One task of an array of ours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) job: u64,
    pub(super) shard: u32,
    /// How many shards its work is split in.
    pub(super) of: u32,
    pub(super) state: State,
}

/// Slurm lists a task for a while after its end (`MinJobAge`), and then forgets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Pending,
    Running,
    Completed,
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

    pub(super) fn is_live(self) -> bool {
        matches!(self, Self::Pending | Self::Running)
    }
}

/// The tasks whose job name is `job_prefix` and a count, or else the line that makes no sense.
pub(super) fn parse<'a>(listing: &'a str, job_prefix: &str) -> Result<Vec<Task>, &'a str> {
    let mut tasks = Vec::new();
    for line in listing.lines() {
        let Some((_, fields)) = line.split_once(job_prefix) else { continue };
        let [of, job, shard, state, ..] = Vec::from_iter(fields.split_whitespace())[..] else {
            return Err(line);
        };
        let state = State::from_name(state);
        match (job.parse(), shard.parse(), of.parse()) {
            (Ok(job), Ok(shard), Ok(of)) => tasks.push(Task { job, shard, of, state }),
            // Tasks that were cancelled before they started may share a line.
            _ if !state.is_live() => {}
            _ => return Err(line),
        }
    }
    Ok(tasks)
}

/// The obstacle of the first pending task with this job name that has one.
pub(super) fn obstacle(listing: &str, job_prefix: &str) -> Option<Obstacle> {
    const ONLY_ITS_TURN: [&str; 6] =
        ["", "None", "Priority", "Resources", "BeginTime", "JobArrayTaskLimit"];
    listing.lines().find_map(|line| {
        let (partitions, fields) = line.split_once(job_prefix)?;
        let reason = fields.split_once(" PENDING")?.1.trim();
        let obstacle =
            Obstacle { reason: reason.into(), has_several_partitions: partitions.contains(',') };
        (!ONLY_ITS_TURN.contains(&reason)).then_some(obstacle)
    })
}

/// Whether a task that waits for this reason asks for what no job may have. `PartitionNodeLimit` is
/// no such reason, since Slurm also gives it while nodes are down or drained.
fn is_for_ever(reason: &str) -> bool {
    const REASONS: [&str; 9] = [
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
    let is_site_limit = reason.starts_with("QOSMax") || reason.starts_with("AssocMax");
    let is_of_one_job = reason.contains("PerJob") || reason.contains("PerNode");
    REASONS.contains(&reason) || reason.starts_with("QOSMin") || is_site_limit && is_of_one_job
}

#[cfg(test)]
mod tests {
    use super::*;

    const PREFIX: &str = "mbi-index-0a-of";

    #[test]
    fn only_our_tasks_are_read() {
        let listing = "another job 5 N/A RUNNING\n\
                       mbi-games-0a-of4 6 1 RUNNING\n\
                       mbi-index-0a-of4 7 2 COMPLETING\n\
                       mbi-index-0a-of4 7 3-4 CANCELLED\n";
        let task = Task { job: 7, shard: 2, of: 4, state: State::Running };
        assert_eq!(parse(listing, PREFIX), Ok(vec![task]));
    }

    #[test]
    fn only_a_request_that_is_too_large_waits_for_ever() {
        let obstacle_of =
            |reason| obstacle(&format!("main {PREFIX}4 7 2 PENDING {reason}"), PREFIX);
        assert_eq!(obstacle_of("Priority"), None);
        for (reason, for_ever) in [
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
            assert_eq!(
                (obstacle.reason.as_str(), obstacle.patience().is_some()),
                (reason, for_ever)
            );
        }
        assert!(obstacle_of("InvalidAccount").unwrap().patience() > Some(Duration::from_secs(30)));
    }

    #[test]
    fn one_partition_s_limit_proves_nothing_of_a_task_with_several() {
        let line = format!("main,brief {PREFIX}4 7 2 PENDING PartitionTimeLimit");
        assert_eq!(obstacle(&line, PREFIX).unwrap().patience(), None);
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
