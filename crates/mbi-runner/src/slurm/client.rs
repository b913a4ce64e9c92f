//! Runs `sbatch` and `squeue`, ready at any moment to stop.

use std::{
    env,
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use log::debug;

use super::{
    Jobs, SlurmError, Work,
    queue::{self, Queue, SQUEUE_ARGS},
    submission::Submission,
};

/// How often a wait looks up to see whether it is over.
const TICK: Duration = Duration::from_millis(25);

/// Slurm's clients give up on a silent controller by themselves, well within this.
const TIMEOUT: Duration = Duration::from_secs(300);

/// The variables of options that users may not give, and that our own options don't override.
const SBATCH_HAZARDS: [&str; 3] = ["SBATCH_CLUSTERS", "SBATCH_ERROR", "SBATCH_WAIT"];

/// Why a run goes no further.
#[derive(Debug)]
pub(super) enum Halt {
    Stopped,
    Failed(SlurmError),
}

impl From<SlurmError> for Halt {
    fn from(error: SlurmError) -> Self {
        Self::Failed(error)
    }
}

/// Slurm, as one submitter sees it.
#[derive(Debug)]
pub(super) struct Client<'a> {
    submission: &'a Submission,
    /// The script's file, locked. `sbatch` gets it as its input, and with it a share in the lock.
    script: File,
}

impl<'a> Client<'a> {
    /// Waits out any `sbatch` that has outlived a killed submitter: its job is not in the queue
    /// yet, and would be submitted twice.
    pub(super) fn open(submission: &'a Submission, work: &impl Work) -> Result<Self, Halt> {
        let (dir, path) = (&submission.state_dir, submission.script_path());
        fs::create_dir_all(dir).map_err(SlurmError::file(dir))?;
        let script =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let script = script.map_err(SlurmError::file(&path))?;
        let locked = wait_for(TIMEOUT, work, || match script.try_lock() {
            Ok(()) => Some(Ok(())),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(cause)) => Some(Err(cause)),
        })?;
        locked
            .unwrap_or_else(|| Err(io::Error::other("an earlier sbatch still holds it; end that")))
            .map_err(SlurmError::file(&path))?;
        Ok(Self { submission, script })
    }

    /// The tasks of this work that Slurm knows of, ended ones included.
    pub(super) fn queue(&self, work: &impl Work) -> Result<Queue, Halt> {
        let reply = call("squeue", work, |command| {
            // A filter such as SQUEUE_PARTITION would make a live task look gone.
            let names = env::vars_os().map(|(name, _)| name);
            for name in names.filter(|name| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
                command.env_remove(name);
            }
            command.args(SQUEUE_ARGS).stdin(Stdio::null());
        })?;
        let listing = reply.map_err(|said| failed("squeue", said))?;
        let job_prefix = &self.submission.job_prefix;
        let tasks = queue::parse(&listing, job_prefix)
            .map_err(|line| failed("squeue", format!("cannot read its line {line:?}")))?;
        Ok(Queue { tasks, obstacle: queue::obstacle(&listing, job_prefix) })
    }

    /// Submits one array and gives its id. `jobs` are those that a refusal would leave running.
    pub(super) fn submit(&self, shards: &[u32], jobs: Jobs, work: &impl Work) -> Result<u64, Halt> {
        let script = self.submission.script(shards)?;
        debug!("the batch script is:\n{script}");
        let script = self.write_script(&script);
        let script = script.map_err(SlurmError::file(&self.submission.script_path()))?;
        let reply = call("sbatch", work, |command| {
            for name in SBATCH_HAZARDS {
                command.env_remove(name);
            }
            command.args(self.submission.args(shards)).stdin(script);
        })?;
        let answer = reply.map_err(|said| {
            if said.contains("Invalid job array specification") {
                SlurmError::TooManyTasks { tasks: self.submission.tasks, said }
            } else {
                SlurmError::Refused { said, jobs }
            }
        })?;
        // The line is `ID` or `ID;CLUSTER`. A site's wrapper may print others around it.
        let job = answer.lines().rev().find_map(|line| line.split(';').next()?.parse().ok());
        job.ok_or_else(|| failed("sbatch", format!("its answer {answer:?} has no job id")))
    }

    fn write_script(&self, text: &str) -> io::Result<File> {
        let mut file = self.script.try_clone()?;
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        Ok(file)
    }
}

/// Sleeps, unless a stop is requested.
pub(super) fn pause(length: Duration, work: &impl Work) -> Result<(), Halt> {
    wait_for(length, work, || None::<()>).map(drop)
}

/// The first thing that `probe` finds, or `None` once `limit` has passed.
fn wait_for<T>(
    limit: Duration,
    work: &impl Work,
    mut probe: impl FnMut() -> Option<T>,
) -> Result<Option<T>, Halt> {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return Ok(Some(found));
        } else if work.stop_requested() {
            return Err(Halt::Stopped);
        } else if start.elapsed() >= limit {
            return Ok(None);
        }
        thread::sleep(TICK);
    }
}

/// Runs a command to its end, and gives its output or, if it failed, its complaint.
fn call(
    program: &'static str,
    work: &impl Work,
    prepare: impl FnOnce(&mut Command),
) -> Result<Result<String, String>, Halt> {
    let broke = |cause: io::Error| failed(program, cause.to_string());
    let mut command = Command::new(program);
    prepare(&mut command);
    debug!("running {command:?}");
    // Files, unlike pipes, never fill up while we wait.
    let (stdout, stderr) = (scratch_file()?, scratch_file()?);
    command.stdout(stdout.try_clone().map_err(broke)?).stderr(stderr.try_clone().map_err(broke)?);
    let mut child = command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => SlurmError::NotInstalled { program }.into(),
        _ => broke(cause),
    })?;

    let ended = wait_for(TIMEOUT, work, || child.try_wait().transpose());
    if !matches!(ended, Ok(Some(Ok(_)))) {
        child.kill().and_then(|()| child.wait()).map_err(broke)?;
    }
    let silent = || failed(program, format!("no answer in {} seconds", TIMEOUT.as_secs()));
    let status = ended?.ok_or_else(silent)?.map_err(broke)?;
    debug!("{program} has ended ({status})");
    if status.success() {
        return Ok(Ok(contents(stdout).map_err(broke)?));
    }
    // Ctrl-C reaches the child as well, and may end it before our own handler has run.
    pause(4 * TICK, work)?;
    Ok(Err(complaint(status, &contents(stderr).map_err(broke)?)))
}

fn scratch_file() -> Result<File, SlurmError> {
    tempfile::tempfile().map_err(SlurmError::file(&env::temp_dir()))
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn complaint(status: ExitStatus, stderr: &str) -> String {
    match stderr.trim() {
        "" => status.to_string(),
        said => said.to_owned(),
    }
}

fn failed(program: &'static str, reason: String) -> Halt {
    SlurmError::Client { program, reason }.into()
}
