//! The decisions of a run: which shards to submit, and when to give up. The caller passes in the
//! time, the queue and the backlogs, so this module never reads a clock or does I/O.
//!
//! A shard's *backlog* counts its work that is done and that is left. Shards are numbered from 1,
//! so in a list of backlogs, index 0 is shard 1. A task is *live* while it is pending or running.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    time::Duration,
};

use super::{
    Backlog,
    queue::{State, Task},
};

/// How many tasks of one shard in a row may end without progress.
pub(super) const MAX_ATTEMPTS: u32 = 3;

/// The shard of an aborted task is resubmitted after `file_system_delay` divided by this.
const ABORTED_DELAY_DIVISOR: u32 = 10;

/// What to do after one poll of the queue and the backlogs.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Step {
    Wait,
    /// Give these shards their first task.
    Submit(Vec<u32>),
    /// Give these shards a new task, since their last one ended with work left.
    Resubmit(Vec<u32>),
    /// End the run, since this shard's tasks make no progress. `job` is the id of the array that
    /// had the shard's last task.
    GiveUp {
        shard: u32,
        job: u64,
    },
    Finish,
}

/// A shard's latest task.
#[derive(Debug)]
struct Attempt {
    job: u64,
    /// The number of this attempt, from 1. It starts again after a task that made progress.
    number: u32,
    /// The shard's saved work when this task was submitted or first seen.
    done_before: u64,
    /// The time of the first poll at which the task was no longer live.
    ended_at: Option<Duration>,
}

impl Attempt {
    fn new(job: u64, number: u32, done_before: u64) -> Self {
        Self { job, number, done_before, ended_at: None }
    }

    /// Whether the shard's saved work, which is now `done`, has grown during this attempt.
    fn made_progress(&self, done: u64) -> bool {
        done > self.done_before
    }
}

/// Follows the shards from one poll to the next.
#[derive(Debug)]
pub(super) struct Tracker {
    /// How long a node's writes may take to become visible on this machine. A shard whose task has
    /// ended can show work left for this long, although that work is done.
    file_system_delay: Duration,
    /// The latest attempt of each shard that has had a task and is not finished.
    attempts: HashMap<u32, Attempt>,
}

impl Tracker {
    pub(super) fn new(file_system_delay: Duration) -> Self {
        Self { file_system_delay, attempts: HashMap::new() }
    }

    /// Decides what to do, given the time since the run began.
    ///
    /// `backlogs` must have been read after `queue`, or a task's last work could be missed.
    pub(super) fn step(&mut self, now: Duration, queue: &[Task], backlogs: &[Backlog]) -> Step {
        let live_job_by_shard: HashMap<u32, u64> = queue
            .iter()
            .filter(|task| task.state.is_live())
            .map(|task| (task.shard, task.job))
            .collect();
        let aborted_tasks: HashSet<(u32, u64)> = queue
            .iter()
            .filter(|task| task.state == State::Aborted)
            .map(|task| (task.shard, task.job))
            .collect();
        if live_job_by_shard.is_empty() && backlogs.iter().all(|backlog| backlog.left == 0) {
            return Step::Finish;
        }

        let mut to_submit = Vec::new();
        let mut to_resubmit = Vec::new();
        for (shard, &Backlog { done, left }) in (1..).zip(backlogs) {
            if let Some(&job) = live_job_by_shard.get(&shard) {
                // If the shard has no attempt on record, an earlier submitter queued this task, and
                // it is adopted as attempt 1. An attempt that is on record is kept.
                let attempt = self.attempts.entry(shard).or_insert(Attempt::new(job, 1, done));
                attempt.ended_at = None;
                continue;
            }
            if left == 0 {
                self.attempts.remove(&shard);
                continue;
            }
            let Some(attempt) = self.attempts.get_mut(&shard) else {
                to_submit.push(shard);
                continue;
            };

            // The task has ended with work left, but its last writes may not be visible yet. So
            // wait the full delay, since a needless task could sit in the queue for hours. An
            // aborted task probably did leave work, and gets a short delay. The exception is the
            // last attempt, because the run must not give up while progress may still appear.
            let is_last_attempt = attempt.number >= MAX_ATTEMPTS && !attempt.made_progress(done);
            let delay = if aborted_tasks.contains(&(shard, attempt.job)) && !is_last_attempt {
                self.file_system_delay / ABORTED_DELAY_DIVISOR
            } else {
                self.file_system_delay
            };
            let ended_at = *attempt.ended_at.get_or_insert(now);
            if now - ended_at < delay {
                continue;
            }
            if is_last_attempt {
                return Step::GiveUp { shard, job: attempt.job };
            }
            to_resubmit.push(shard);
        }

        if !to_submit.is_empty() {
            Step::Submit(to_submit)
        } else if !to_resubmit.is_empty() {
            Step::Resubmit(to_resubmit)
        } else {
            Step::Wait
        }
    }

    /// Records that `job` has a task for each of `shards`. `backlogs` must be the list that was
    /// passed to [`Tracker::step`].
    pub(super) fn record_submission(&mut self, job: u64, shards: &[u32], backlogs: &[Backlog]) {
        for &shard in shards {
            let done = backlogs[shard as usize - 1].done;
            let number = match self.attempts.get(&shard) {
                Some(previous) if !previous.made_progress(done) => previous.number + 1,
                _ => 1,
            };
            self.attempts.insert(shard, Attempt::new(job, number, done));
        }
    }
}

/// Returns the ids of the jobs that have a live task, in ascending order.
pub(super) fn live_jobs(queue: &[Task]) -> Vec<u64> {
    let jobs: BTreeSet<u64> =
        queue.iter().filter(|task| task.state.is_live()).map(|task| task.job).collect();
    jobs.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::{State::*, Step::*, *};

    const JOB: u64 = 7;

    fn tracker() -> Tracker {
        Tracker::new(Duration::from_secs(60))
    }

    /// Takes one step at `seconds`, and records any submission that it asks for. The queue is given
    /// as (shard, state), and each shard's backlog as (done, left).
    fn poll(
        tracker: &mut Tracker,
        seconds: u64,
        queue: &[(u32, State)],
        work: &[(u64, u64)],
    ) -> Step {
        let shard_count = work.len() as u32;
        let tasks: Vec<Task> = queue
            .iter()
            .map(|&(shard, state)| Task { job: JOB, shard, shard_count, state })
            .collect();
        let backlogs: Vec<Backlog> =
            work.iter().map(|&(done, left)| Backlog { done, left }).collect();

        let step = tracker.step(Duration::from_secs(seconds), &tasks, &backlogs);
        if let Submit(shards) | Resubmit(shards) = &step {
            tracker.record_submission(JOB, shards, &backlogs);
        }
        step
    }

    /// Returns a tracker of one shard whose first `count` tasks have failed, and whose next task
    /// has just been submitted. With a count of 0, that is the shard's first task.
    fn after_failures(count: u32) -> Tracker {
        let mut tracker = tracker();
        assert_eq!(poll(&mut tracker, 0, &[], &[(0, 9)]), Submit(vec![1]));
        for at in (0..u64::from(count)).map(|failure| failure * 10) {
            assert_eq!(poll(&mut tracker, at, &[(1, Aborted)], &[(0, 9)]), Wait);
            // An aborted task waits 6 seconds: the delay of 60 over `ABORTED_DELAY_DIVISOR`.
            assert_eq!(poll(&mut tracker, at + 6, &[(1, Aborted)], &[(0, 9)]), Resubmit(vec![1]));
        }
        tracker
    }

    #[test]
    fn only_shards_with_work_and_no_task_are_submitted() {
        let queue = [(1, Pending), (4, Completed)];
        let step = poll(&mut tracker(), 0, &queue, &[(0, 1), (0, 1), (1, 0), (1, 1)]);
        assert_eq!(step, Submit(vec![2, 4]));
    }

    #[test]
    fn the_run_finishes_when_both_backlog_and_queue_are_empty() {
        let mut tracker = tracker();
        assert_eq!(poll(&mut tracker, 0, &[(1, Running)], &[(9, 0)]), Wait);
        assert_eq!(poll(&mut tracker, 1, &[(1, Completed)], &[(9, 0)]), Finish);
    }

    #[test]
    fn work_that_shows_late_is_not_submitted_again() {
        let mut tracker = after_failures(0);
        assert_eq!(poll(&mut tracker, 100, &[(1, Completed)], &[(8, 1)]), Wait);
        assert_eq!(poll(&mut tracker, 159, &[], &[(8, 1)]), Wait);
        assert_eq!(poll(&mut tracker, 160, &[], &[(9, 0)]), Finish);
    }

    #[test]
    fn a_task_that_comes_back_starts_the_wait_anew() {
        let mut tracker = after_failures(0);
        assert_eq!(poll(&mut tracker, 0, &[], &[(0, 9)]), Wait);
        assert_eq!(poll(&mut tracker, 100, &[(1, Pending)], &[(0, 9)]), Wait);
        assert_eq!(poll(&mut tracker, 200, &[], &[(0, 9)]), Wait);
        assert_eq!(poll(&mut tracker, 260, &[], &[(0, 9)]), Resubmit(vec![1]));
    }

    #[test]
    fn an_adopted_task_is_followed_like_our_own() {
        let mut tracker = tracker();
        assert_eq!(poll(&mut tracker, 0, &[(1, Running)], &[(3, 6)]), Wait);
        assert_eq!(poll(&mut tracker, 1, &[(1, Aborted)], &[(4, 5)]), Wait);
        assert_eq!(poll(&mut tracker, 7, &[(1, Aborted)], &[(4, 5)]), Resubmit(vec![1]));
    }

    #[test]
    fn the_last_attempt_without_progress_ends_the_run_after_the_full_delay() {
        let mut tracker = after_failures(MAX_ATTEMPTS - 1);
        let mut at = |seconds| poll(&mut tracker, seconds, &[(1, Aborted)], &[(0, 9)]);
        assert_eq!(at(100), Wait);
        assert_eq!(at(159), Wait);
        assert_eq!(at(160), GiveUp { shard: 1, job: JOB });
    }

    #[test]
    fn progress_clears_the_failures_even_as_the_work_left_grows() {
        let mut tracker = after_failures(MAX_ATTEMPTS - 1);
        for at in (1..=u64::from(MAX_ATTEMPTS)).map(|task| task * 100) {
            assert_eq!(poll(&mut tracker, at, &[], &[(1, 12)]), Wait);
            assert_eq!(poll(&mut tracker, at + 60, &[], &[(1, 12)]), Resubmit(vec![1]));
        }
    }
}
