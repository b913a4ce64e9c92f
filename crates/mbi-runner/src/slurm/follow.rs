//! The loop of a run: poll the queue and each shard's backlog (its work done and left), do what the
//! [`Tracker`] decides, and sleep.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    time::{Duration, Instant},
};

use super::{
    Backlog, Event, Jobs, Outcome, SlurmError, Work,
    client::{Client, Halt, sleep},
    queue::{Obstacle, Queue, State, Task},
    submission::Submission,
    tracker::{MAX_ATTEMPTS, Step, Tracker, live_jobs},
};

// The interval between polls grows by a quarter each time, because every poll burdens a controller
// that the whole site shares.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(500);
const MAX_POLL_INTERVAL: Duration = Duration::from_secs(30);

/// How many times in a row `sbatch` is tried after transient failures. The delays between the
/// attempts add up to minutes.
const MAX_SUBMIT_ATTEMPTS: u32 = 10;
/// Parts of the messages that `sbatch` prints when the controller is busy or restarting.
const BUSY_MESSAGES: [&str; 3] = ["timed out", "Unable to contact", "temporarily"];

// How much of a failing task's log its error message quotes.
const TAIL_BYTES: u64 = 4096;
const TAIL_LINES: usize = 20;

/// Keeps a task in the queue for each shard with work left, as [`Array::run`](super::Array::run)
/// describes.
pub(super) fn run(
    submission: &Submission,
    file_system_delay: Duration,
    work: &mut impl Work,
) -> Result<Outcome, SlurmError> {
    let mut follower = Follower {
        submission,
        work,
        job_ids: Vec::new(),
        poll_interval: MIN_POLL_INTERVAL,
        last_queue_event: None,
        obstacle: None,
        failed_submissions: 0,
        was_accepted: false,
    };
    match follower.follow(Tracker::new(file_system_delay)) {
        Ok(()) => Ok(Outcome::Finished),
        Err(Halt::Stopped) => Ok(Outcome::Detached { jobs: follower.jobs() }),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The state of one submitter while it follows its jobs.
struct Follower<'a, W> {
    submission: &'a Submission,
    work: &'a mut W,
    /// The ids of the jobs that have a live task.
    job_ids: Vec<u64>,
    poll_interval: Duration,
    /// The last event about the queue that the caller was sent, so that it is not repeated.
    last_queue_event: Option<Event>,
    /// Why tasks were pending at the last poll, unless they only waited for their turn, and when
    /// that reason was first seen.
    obstacle: Option<(Obstacle, Instant)>,
    /// The number of times in a row that `sbatch` has failed.
    failed_submissions: u32,
    /// Whether Slurm has accepted this work before, so that its settings are known to be valid.
    was_accepted: bool,
}

impl<W: Work> Follower<'_, W> {
    fn follow(&mut self, mut tracker: Tracker) -> Result<(), Halt> {
        let start = Instant::now();
        let client = Client::open(self.submission, self.work)?;
        let mut queue = client.queue(self.work)?;
        self.update_jobs(&queue.tasks)?;
        if !self.job_ids.is_empty() {
            self.was_accepted = true;
            self.work.event(Event::Attached { jobs: self.job_ids.clone() });
        }

        loop {
            // The time is taken first, so that a slow read of the backlogs does not use up the
            // delay that a task's writes are allowed.
            let now = start.elapsed();
            let backlogs = self.read_backlogs()?;
            match tracker.step(now, &queue.tasks, &backlogs) {
                Step::Wait => {
                    self.report_counts(&queue.tasks);
                    self.check_obstacle(&queue)?;
                }
                Step::Submit(shards) => {
                    if let Some(job) = self.submit(&client, &shards)? {
                        tracker.record_submission(job, &shards, &backlogs);
                        self.work.event(Event::Submitted { job, tasks: shards.len() });
                    }
                }
                Step::Resubmit(shards) => {
                    if let Some(job) = self.submit(&client, &shards)? {
                        tracker.record_submission(job, &shards, &backlogs);
                        self.work.event(Event::Resubmitted { job, shards });
                    }
                }
                Step::GiveUp { shard, job } => {
                    return Err(self.keeps_failing_error(shard, job).into());
                }
                Step::Finish => return Ok(()),
            }

            queue = self.next_queue(&client)?;
            self.update_jobs(&queue.tasks)?;
        }
    }

    /// Sleeps, and then reads the queue. If `squeue` fails, this retries without limit, because the
    /// tasks keep running while the controller is down.
    fn next_queue(&mut self, client: &Client) -> Result<Queue, Halt> {
        loop {
            sleep(self.poll_interval, self.work)?;
            self.poll_interval = MAX_POLL_INTERVAL.min(self.poll_interval * 5 / 4);
            match client.queue(self.work) {
                Err(Halt::Failed(error)) => {
                    self.report_if_changed(Event::QueueUnreadable { reason: error.to_string() });
                }
                queue => return queue,
            }
        }
    }

    /// Records which jobs are live, and checks that they split the work as this run does.
    fn update_jobs(&mut self, queue: &[Task]) -> Result<(), SlurmError> {
        self.job_ids = live_jobs(queue);
        let asked = self.submission.tasks;
        for task in queue {
            if task.state.is_live() && task.shard_count != asked {
                let queued = task.shard_count;
                return Err(SlurmError::OtherTaskCount {
                    asked,
                    queued,
                    jobs: self.jobs_of(queued),
                });
            }
        }
        Ok(())
    }

    fn read_backlogs(&mut self) -> Result<Vec<Backlog>, Halt> {
        let backlogs = self.work.backlog().ok_or(Halt::Stopped)?;
        let tasks = self.submission.tasks;
        if backlogs.len() != tasks as usize {
            return Err(SlurmError::BacklogLength { shards: backlogs.len(), tasks }.into());
        }
        Ok(backlogs)
    }

    /// Submits tasks for `shards`, and returns the job id, or `None` if `sbatch` failed and is
    /// worth another try. The queue is read before that try, so a job that got in after all is not
    /// submitted twice.
    fn submit(&mut self, client: &Client, shards: &[u32]) -> Result<Option<u64>, Halt> {
        if self.work.stop_requested() {
            return Err(Halt::Stopped);
        }
        match client.submit(shards, self.jobs(), self.work) {
            Ok(job) => {
                self.job_ids.push(job);
                self.poll_interval = MIN_POLL_INTERVAL;
                self.failed_submissions = 0;
                self.was_accepted = true;
                Ok(Some(job))
            }
            Err(Halt::Failed(error)) if self.should_retry(&error) => {
                self.failed_submissions += 1;
                let backoff = MIN_POLL_INTERVAL * 2_u32.pow(self.failed_submissions);
                self.poll_interval = backoff.min(MAX_POLL_INTERVAL);
                self.work.event(Event::SubmissionFailed { reason: error.to_string() });
                Ok(None)
            }
            Err(halt) => Err(halt),
        }
    }

    /// Whether a failed submission is probably transient, and has attempts left.
    fn should_retry(&self, error: &SlurmError) -> bool {
        let message = match error {
            SlurmError::Refused { said, .. } => said,
            SlurmError::Client { reason, .. } => reason,
            _ => return false,
        };
        let is_busy = BUSY_MESSAGES.iter().any(|part| message.contains(part));
        let has_attempts_left = self.failed_submissions + 1 < MAX_SUBMIT_ATTEMPTS;
        has_attempts_left && (self.was_accepted || is_busy)
    }

    /// Tells the caller when tasks begin to wait for a new reason, and fails if they can never
    /// start.
    fn check_obstacle(&mut self, queue: &Queue) -> Result<(), SlurmError> {
        let Some(obstacle) = &queue.obstacle else {
            self.obstacle = None;
            return Ok(());
        };
        let waited = match &self.obstacle {
            Some((previous, since)) if previous == obstacle => since.elapsed(),
            _ => {
                self.obstacle = Some((obstacle.clone(), Instant::now()));
                self.work.event(Event::Waiting { reason: obstacle.reason.clone() });
                return Ok(());
            }
        };

        let is_permanent = obstacle.permanent_after().is_some_and(|delay| waited >= delay);
        let any_task_runs = queue.tasks.iter().any(|task| task.state == State::Running);
        if is_permanent && !any_task_runs {
            let reason = obstacle.reason.clone();
            return Err(SlurmError::NeverStarts { reason, jobs: self.jobs() });
        }
        Ok(())
    }

    fn report_counts(&mut self, queue: &[Task]) {
        let count = |state| queue.iter().filter(|task| task.state == state).count();
        self.report_if_changed(Event::Queue {
            running: count(State::Running),
            pending: count(State::Pending),
        });
    }

    fn report_if_changed(&mut self, event: Event) {
        if self.last_queue_event.as_ref() != Some(&event) {
            self.last_queue_event = Some(event.clone());
            self.work.event(event);
        }
    }

    fn keeps_failing_error(&self, shard: u32, job: u64) -> SlurmError {
        let log = self.submission.log_path(job, shard);
        let tail = match read_tail(&log) {
            Ok(tail) if tail.is_empty() => "(it is empty)".to_owned(),
            Ok(tail) => tail,
            Err(cause) => format!(
                "({cause}: the task was cancelled before it started, or its node cannot write \
                 to this folder)"
            ),
        };
        SlurmError::KeepsFailing { shard, attempts: MAX_ATTEMPTS, log, tail, jobs: self.jobs() }
    }

    fn jobs(&self) -> Jobs {
        self.jobs_of(self.submission.tasks)
    }

    /// Returns the live jobs, under the job name of an array of `tasks` tasks.
    fn jobs_of(&self, tasks: u32) -> Jobs {
        Jobs { name: format!("{}{tasks}", self.submission.job_prefix), ids: self.job_ids.clone() }
    }
}

/// Returns the last lines of a log, without reading all of it.
fn read_tail(log: &Path) -> io::Result<String> {
    let mut file = File::open(log)?;
    let offset = file.metadata()?.len().saturating_sub(TAIL_BYTES);
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;

    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    Ok(lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n"))
}
