//! Runs `sbatch` and `squeue`. Every wait in this module ends early if the caller requests a stop.

use std::{
    env,
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use log::debug;

use super::{
    Jobs, SlurmError, Work,
    queue::{self, Queue, SQUEUE_ARGS},
    submission::Submission,
};

/// How often a wait checks whether it is over.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// How long our own signal handler may lag behind a Ctrl-C that has ended a child.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// How long to wait for `sbatch`, `squeue` or the script's lock. Slurm's commands give up on a
/// silent controller by themselves, well within this time.
const TIMEOUT: Duration = Duration::from_secs(300);

/// Environment variables that are removed for `sbatch`. They set options that a run cannot work
/// with, and our own options do not override them.
const UNSAFE_SBATCH_VARIABLES: [&str; 3] = ["SBATCH_CLUSTERS", "SBATCH_ERROR", "SBATCH_WAIT"];

/// Why a run ends before its work is finished.
#[derive(Debug)]
pub(super) enum Halt {
    /// The caller requested a stop.
    Stopped,
    Failed(SlurmError),
}

impl From<SlurmError> for Halt {
    fn from(error: SlurmError) -> Self {
        Self::Failed(error)
    }
}

/// One submitter's access to Slurm's commands.
#[derive(Debug)]
pub(super) struct Client<'a> {
    submission: &'a Submission,
    /// The locked script file. `sbatch` gets it as its standard input, and so holds the lock too.
    script: File,
}

impl<'a> Client<'a> {
    /// Opens and locks the script file.
    ///
    /// The lock makes this wait for any `sbatch` that has outlived a killed submitter. The job of
    /// that `sbatch` is not in the queue yet, and would otherwise be submitted twice.
    pub(super) fn open(submission: &'a Submission, work: &impl Work) -> Result<Self, Halt> {
        let state_dir = &submission.state_dir;
        fs::create_dir_all(state_dir).map_err(SlurmError::file(state_dir))?;

        let path = submission.script_path();
        let script = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(SlurmError::file(&path))?;
        wait_for_lock(&script, &path, work)?;
        Ok(Self { submission, script })
    }

    /// Lists the tasks of this work that Slurm knows of, including those that have ended.
    pub(super) fn queue(&self, work: &impl Work) -> Result<Queue, Halt> {
        let mut command = Command::new("squeue");
        command.args(SQUEUE_ARGS).stdin(Stdio::null());
        // A filter such as SQUEUE_PARTITION would make a live task look gone.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
                command.env_remove(name);
            }
        }

        let listing = match run_command("squeue", command, work)? {
            Exit::Success { stdout } => stdout,
            Exit::Failure { message } => return Err(client_error("squeue", message)),
        };
        let job_prefix = &self.submission.job_prefix;
        let tasks = queue::parse(&listing, job_prefix)
            .map_err(|line| client_error("squeue", format!("cannot read its line {line:?}")))?;
        Ok(Queue { tasks, obstacle: queue::find_obstacle(&listing, job_prefix) })
    }

    /// Submits an array with a task for each of `shards`, and returns its job id. `jobs` are those
    /// already in the queue, which the error names if Slurm refuses.
    pub(super) fn submit(&self, shards: &[u32], jobs: Jobs, work: &impl Work) -> Result<u64, Halt> {
        let script_text = self.submission.script(shards)?;
        debug!("the batch script is:\n{script_text}");
        let script_file = self
            .write_script(&script_text)
            .map_err(SlurmError::file(&self.submission.script_path()))?;

        let mut command = Command::new("sbatch");
        command.args(self.submission.args(shards)).stdin(script_file);
        for name in UNSAFE_SBATCH_VARIABLES {
            command.env_remove(name);
        }

        match run_command("sbatch", command, work)? {
            Exit::Success { stdout } => parse_job_id(&stdout).ok_or_else(|| {
                client_error("sbatch", format!("its answer {stdout:?} has no job id"))
            }),
            Exit::Failure { message } if message.contains("Invalid job array specification") => {
                Err(SlurmError::TooManyTasks { tasks: self.submission.tasks, said: message }.into())
            }
            Exit::Failure { message } => Err(SlurmError::Refused { said: message, jobs }.into()),
        }
    }

    /// Replaces the contents of the script file, and returns a handle to read it from the start.
    fn write_script(&self, text: &str) -> io::Result<File> {
        let mut file = self.script.try_clone()?;
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        Ok(file)
    }
}

fn wait_for_lock(file: &File, path: &Path, work: &impl Work) -> Result<(), Halt> {
    let result = poll_until(TIMEOUT, work, || match file.try_lock() {
        Ok(()) => Some(Ok(())),
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Error(cause)) => Some(Err(cause)),
    })?;
    let cause = match result {
        Some(Ok(())) => return Ok(()),
        Some(Err(cause)) => cause,
        None => io::Error::other("an earlier sbatch process still has it locked; end that process"),
    };
    Err(SlurmError::File { path: path.to_owned(), cause }.into())
}

/// Finds the line `ID` or `ID;CLUSTER` in the output of `sbatch`. A site's wrapper may print other
/// lines around it.
fn parse_job_id(stdout: &str) -> Option<u64> {
    stdout.lines().rev().find_map(|line| line.split(';').next()?.parse().ok())
}

/// Sleeps for `duration`, unless a stop is requested first.
pub(super) fn sleep(duration: Duration, work: &impl Work) -> Result<(), Halt> {
    poll_until(duration, work, || None::<()>)?;
    Ok(())
}

/// Calls `poll` until it returns a value. Returns `None` once `timeout` has passed.
fn poll_until<T>(
    timeout: Duration,
    work: &impl Work,
    mut poll: impl FnMut() -> Option<T>,
) -> Result<Option<T>, Halt> {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return Ok(Some(value));
        }
        if work.stop_requested() {
            return Err(Halt::Stopped);
        }
        if start.elapsed() >= timeout {
            return Ok(None);
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// How a command ended that ran to completion.
enum Exit {
    Success {
        stdout: String,
    },
    /// `message` is the command's standard error, or its exit status if that is empty.
    Failure {
        message: String,
    },
}

/// Runs `command` to its end. `program` is its name in messages.
fn run_command(
    program: &'static str,
    mut command: Command,
    work: &impl Work,
) -> Result<Exit, Halt> {
    let io_error = |cause: io::Error| client_error(program, cause.to_string());
    debug!("running {command:?}");

    // The output goes to files, because a pipe could fill up and block the command while we wait.
    let stdout = scratch_file()?;
    let stderr = scratch_file()?;
    command.stdout(stdout.try_clone().map_err(io_error)?);
    command.stderr(stderr.try_clone().map_err(io_error)?);
    let mut child = command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => SlurmError::NotInstalled { program }.into(),
        _ => io_error(cause),
    })?;

    let status = match wait_for_exit(program, &mut child, work) {
        Ok(status) => status,
        Err(halt) => {
            child.kill().map_err(io_error)?;
            child.wait().map_err(io_error)?;
            return Err(halt);
        }
    };
    debug!("{program} has ended ({status})");
    if status.success() {
        return Ok(Exit::Success { stdout: read_from_start(stdout).map_err(io_error)? });
    }

    // Ctrl-C reaches the child as well, and may end it before our own handler has run.
    sleep(SIGNAL_DELAY, work)?;
    let message = match read_from_start(stderr).map_err(io_error)?.trim() {
        "" => status.to_string(),
        text => text.to_owned(),
    };
    Ok(Exit::Failure { message })
}

fn wait_for_exit(
    program: &'static str,
    child: &mut Child,
    work: &impl Work,
) -> Result<ExitStatus, Halt> {
    match poll_until(TIMEOUT, work, || child.try_wait().transpose())? {
        Some(Ok(status)) => Ok(status),
        Some(Err(cause)) => Err(client_error(program, cause.to_string())),
        None => Err(client_error(program, format!("no answer in {} seconds", TIMEOUT.as_secs()))),
    }
}

fn scratch_file() -> Result<File, SlurmError> {
    tempfile::tempfile().map_err(SlurmError::file(&env::temp_dir()))
}

fn read_from_start(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn client_error(program: &'static str, reason: String) -> Halt {
    SlurmError::Client { program, reason }.into()
}
