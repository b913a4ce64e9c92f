//! The loop of a run: look at the queue and the backlog, act, and wait.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    time::{Duration, Instant},
};

use super::{
    Backlog, Event, Jobs, Outcome, SlurmError, Work,
    client::{Client, Halt, pause},
    queue::{Obstacle, Queue, State, Task},
    submission::Submission,
    tracker::{ATTEMPTS, Step, Tracker, live_jobs},
};

/// The pause between looks grows by a quarter each time, because every look burdens a controller
/// that the whole site shares.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// How often in a row `sbatch` may fail in a way that can pass. The pauses between add up to minutes.
const SUBMIT_TRIES: u32 = 10;
/// What `sbatch` says when the controller is busy or restarting.
const BUSY_WORDS: [&str; 3] = ["timed out", "Unable to contact", "temporarily"];

const TAIL_BYTES: u64 = 4096;
const TAIL_LINES: usize = 20;

pub(super) fn run(
    submission: &Submission,
    file_system_delay: Duration,
    work: &mut impl Work,
) -> Result<Outcome, SlurmError> {
    let mut follower = Follower {
        submission,
        work,
        job_ids: Vec::new(),
        pause: FIRST_PAUSE,
        queue_news: None,
        obstacle: None,
        failed_submissions: 0,
        was_taken: false,
    };
    match follower.follow(Tracker::new(file_system_delay)) {
        Ok(()) => Ok(Outcome::Finished),
        Err(Halt::Stopped) => Ok(Outcome::Detached { jobs: follower.jobs() }),
        Err(Halt::Failed(error)) => Err(error),
    }
}

struct Follower<'a, W> {
    submission: &'a Submission,
    work: &'a mut W,
    job_ids: Vec<u64>,
    pause: Duration,
    /// What the caller last heard of the queue.
    queue_news: Option<Event>,
    /// Why tasks waited at the last look, and since when they have waited for that.
    obstacle: Option<(Obstacle, Instant)>,
    failed_submissions: u32,
    /// Whether Slurm has taken this work before, so that its settings are known to be sound.
    was_taken: bool,
}

impl<W: Work> Follower<'_, W> {
    fn follow(&mut self, mut tracker: Tracker) -> Result<(), Halt> {
        let start = Instant::now();
        let client = Client::open(self.submission, self.work)?;
        let mut queue = client.queue(self.work)?;
        self.take_stock(&queue.tasks)?;
        if !self.job_ids.is_empty() {
            self.was_taken = true;
            self.work.event(Event::Attached { jobs: self.job_ids.clone() });
        }
        loop {
            // Taken first: a slow read of the backlog must not count as time allowed for it.
            let now = start.elapsed();
            let backlog = self.backlog()?;
            match tracker.step(now, &queue.tasks, &backlog) {
                Step::Wait => {
                    self.report_counts(&queue.tasks);
                    self.mind_obstacle(&queue)?;
                }
                Step::Submit(shards) => {
                    if let Some(job) = self.submit(&client, &shards)? {
                        tracker.submitted(job, &shards, &backlog);
                        self.work.event(Event::Submitted { job, tasks: shards.len() });
                    }
                }
                Step::Resubmit(shards) => {
                    if let Some(job) = self.submit(&client, &shards)? {
                        tracker.submitted(job, &shards, &backlog);
                        self.work.event(Event::Resubmitted { job, shards });
                    }
                }
                Step::GiveUp { shard, job } => return Err(self.keeps_failing(shard, job).into()),
                Step::Finish => return Ok(()),
            }
            queue = self.next_queue(&client)?;
            self.take_stock(&queue.tasks)?;
        }
    }

    /// Outlasts a controller that is down, as the tasks do.
    fn next_queue(&mut self, client: &Client) -> Result<Queue, Halt> {
        loop {
            pause(self.pause, self.work)?;
            self.pause = LONGEST_PAUSE.min(self.pause * 5 / 4);
            match client.queue(self.work) {
                Err(Halt::Failed(error)) => {
                    self.report(Event::QueueUnreadable { reason: error.to_string() });
                }
                queue => return queue,
            }
        }
    }

    fn take_stock(&mut self, queue: &[Task]) -> Result<(), SlurmError> {
        self.job_ids = live_jobs(queue);
        let asked = self.submission.tasks;
        match queue.iter().find(|task| task.state.is_live() && task.of != asked) {
            Some(&Task { of: queued, .. }) => {
                Err(SlurmError::OtherTaskCount { asked, queued, jobs: self.jobs_of(queued) })
            }
            None => Ok(()),
        }
    }

    fn backlog(&mut self) -> Result<Vec<Backlog>, Halt> {
        let backlog = self.work.backlog().ok_or(Halt::Stopped)?;
        let (shards, tasks) = (backlog.len(), self.submission.tasks);
        if shards != tasks as usize {
            return Err(SlurmError::BacklogLength { shards, tasks }.into());
        }
        Ok(backlog)
    }

    /// Gives no job if `sbatch` failed and is worth another try. The queue is read before that, so a
    /// job that got in after all is not submitted twice.
    fn submit(&mut self, client: &Client, shards: &[u32]) -> Result<Option<u64>, Halt> {
        if self.work.stop_requested() {
            return Err(Halt::Stopped);
        }
        match client.submit(shards, self.jobs(), self.work) {
            Ok(job) => {
                self.job_ids.push(job);
                (self.pause, self.failed_submissions, self.was_taken) = (FIRST_PAUSE, 0, true);
                Ok(Some(job))
            }
            Err(Halt::Failed(error)) if self.may_pass(&error) => {
                self.failed_submissions += 1;
                self.pause = LONGEST_PAUSE.min(FIRST_PAUSE * (1 << self.failed_submissions));
                self.work.event(Event::SubmissionFailed { reason: error.to_string() });
                Ok(None)
            }
            Err(halt) => Err(halt),
        }
    }

    fn may_pass(&self, error: &SlurmError) -> bool {
        let (SlurmError::Refused { said, .. } | SlurmError::Client { reason: said, .. }) = error
        else {
            return false;
        };
        self.failed_submissions + 1 < SUBMIT_TRIES
            && (self.was_taken || BUSY_WORDS.iter().any(|words| said.contains(words)))
    }

    /// Passes on why tasks wait, and gives up on those that can never start.
    fn mind_obstacle(&mut self, queue: &Queue) -> Result<(), SlurmError> {
        let Some(obstacle) = &queue.obstacle else {
            self.obstacle = None;
            return Ok(());
        };
        let Some((_, since)) = self.obstacle.as_ref().filter(|(known, _)| known == obstacle) else {
            self.obstacle = Some((obstacle.clone(), Instant::now()));
            self.work.event(Event::Waiting { reason: obstacle.reason.clone() });
            return Ok(());
        };
        let is_at_work = queue.tasks.iter().any(|task| task.state == State::Running);
        if !is_at_work && obstacle.patience().is_some_and(|patience| since.elapsed() >= patience) {
            let reason = obstacle.reason.clone();
            return Err(SlurmError::NeverStarts { reason, jobs: self.jobs() });
        }
        Ok(())
    }

    fn report_counts(&mut self, queue: &[Task]) {
        let count = |state| queue.iter().filter(|task| task.state == state).count();
        self.report(Event::Queue {
            running: count(State::Running),
            pending: count(State::Pending),
        });
    }

    fn report(&mut self, news: Event) {
        if self.queue_news.as_ref() != Some(&news) {
            self.queue_news = Some(news.clone());
            self.work.event(news);
        }
    }

    fn keeps_failing(&self, shard: u32, job: u64) -> SlurmError {
        let log = self.submission.log_path(job, shard);
        let tail = match tail(&log) {
            Ok(tail) if tail.is_empty() => "(it is empty)".to_owned(),
            Ok(tail) => tail,
            Err(cause) => format!(
                "({cause}: the task was cancelled before it started, or its node cannot write \
                 to this folder)"
            ),
        };
        SlurmError::KeepsFailing { shard, attempts: ATTEMPTS, log, tail, jobs: self.jobs() }
    }

    fn jobs(&self) -> Jobs {
        self.jobs_of(self.submission.tasks)
    }

    fn jobs_of(&self, tasks: u32) -> Jobs {
        Jobs { name: format!("{}{tasks}", self.submission.job_prefix), ids: self.job_ids.clone() }
    }
}

/// The last lines of a log of any size.
fn tail(log: &Path) -> io::Result<String> {
    let mut file = File::open(log)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = Vec::from_iter(text.trim_end().lines());
    Ok(lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n"))
}
