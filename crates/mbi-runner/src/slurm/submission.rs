//! Builds what `sbatch` is given: the job name, the options and the batch script.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::{Array, SlurmError, options::UserOptions};

/// The most tasks in an array. No site can allow more: `MaxArraySize` is at most 4,000,001.
const MAX_TASKS: u32 = 4_000_000;
const MAX_NAME_BYTES: usize = 64;

/// An [`Array`] whose settings have been checked.
#[derive(Debug)]
pub(super) struct Submission {
    pub(super) tasks: u32,
    pub(super) state_dir: PathBuf,
    /// The job name, without the number of tasks that ends it, as in
    /// `mbi-index-0123456789abcdef-of`. It is unique to the folder and the kind of work.
    pub(super) job_prefix: String,
    name: String,
    /// The options that are the same whichever shards are submitted.
    options: Vec<String>,
    /// The script's commands.
    body: String,
}

impl Submission {
    pub(super) fn new(array: &Array) -> Result<Self, SlurmError> {
        check_settings(array)?;
        let Array { name, state_dir, tasks, .. } = array;
        let job_prefix = format!("mbi-{name}-{:016x}-of", folder_id(state_dir));
        let Logging { output, redirect } = Logging::new(array)?;
        Ok(Self {
            tasks: *tasks,
            state_dir: state_dir.clone(),
            options: sbatch_options(array, &job_prefix, &output)?,
            job_prefix,
            name: name.clone(),
            body: redirect + &launch_commands(array)?,
        })
    }

    /// Returns the arguments of `sbatch` for these shards, which must be in ascending order.
    pub(super) fn args(&self, shards: &[u32]) -> Vec<String> {
        let mut args = self.options.clone();
        args.push(format!("--array={}", format_ranges(shards)));
        args
    }

    /// Returns the batch script for these shards.
    ///
    /// The options appear only in a comment. They are passed on the command line, because `#SBATCH`
    /// lines have quoting rules of their own and yield to `SBATCH_*` variables.
    pub(super) fn script(&self, shards: &[u32]) -> Result<String, SlurmError> {
        let command = format!("sbatch {}", shell_join(self.args(shards))?).replace('\n', "\n# ");
        Ok(format!("#!/bin/sh\n# Submitted with:\n# {command}\n{}", self.body))
    }

    pub(super) fn script_path(&self) -> PathBuf {
        self.state_dir.join(format!("{}.sh", self.name))
    }

    pub(super) fn log_path(&self, job: u64, shard: u32) -> PathBuf {
        self.state_dir.join(format!("{}-{job}_{shard}.log", self.name))
    }
}

/// How a task's output gets to [`Submission::log_path`].
struct Logging {
    /// The file name pattern for `--output`.
    output: String,
    /// A line of the script that redirects the output where the pattern cannot. It is usually
    /// empty.
    redirect: String,
}

impl Logging {
    fn new(array: &Array) -> Result<Self, SlurmError> {
        let stem_path = array.state_dir.join(&array.name);
        let stem = to_utf8(stem_path.as_os_str())?;
        if !stem.contains('\\') {
            let output = format!("{}-%A_%a.log", stem.replace('%', "%%"));
            return Ok(Self { output, redirect: String::new() });
        }

        // A backslash turns off every % of a pattern. So Slurm's own notes, such as that of a
        // time limit, go to one file for all tasks, and the script opens the task's log.
        Ok(Self {
            output: format!("{}.log", stem.replace('\\', r"\\")),
            redirect: format!(
                "exec >>{}\"-${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID.log\" 2>&1\n",
                shell_join([stem])?
            ),
        })
    }
}

fn check_settings(array: &Array) -> Result<(), SlurmError> {
    let Array { name, state_dir, tasks, command, .. } = array;
    let is_name_character = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(is_name_character) {
        let fix = "name the work with 1 to 64 letters, digits, - or _";
        return Err(SlurmError::unusable(name, fix));
    }
    if !state_dir.is_absolute() {
        let fix = "give the folder as an absolute path";
        return Err(SlurmError::unusable(&state_dir.display().to_string(), fix));
    }
    if !(1..=MAX_TASKS).contains(tasks) {
        let fix = "ask for 1 to 4,000,000 tasks; most sites allow 1,000";
        return Err(SlurmError::unusable(&tasks.to_string(), fix));
    }
    if command.is_empty() {
        return Err(SlurmError::unusable("", "give a command for the tasks to run"));
    }
    Ok(())
}

/// Returns the user's options, followed by ours. The user's requests for CPUs and memory win.
fn sbatch_options(
    array: &Array,
    job_prefix: &str,
    output: &str,
) -> Result<Vec<String>, SlurmError> {
    let user_options = UserOptions::new(&array.sbatch_args)?;
    let cpus = if user_options.sets_cpus() { None } else { array.cpus };
    let memory_mb = if user_options.sets_memory() { None } else { array.memory_mb };

    let mut options = user_options.into_words();
    options.extend([
        // Without `--ignore-pbs`, sbatch would obey a line that begins with #PBS inside a quoted
        // argument. It is the first of our options because it matters least: if the user's last
        // option lacks its value, sbatch takes this word for that value.
        "--ignore-pbs".to_owned(),
        "--parsable".to_owned(),
        format!("--job-name={job_prefix}{}", array.tasks),
        format!("--output={output}"),
        // A task that Slurm requeues keeps its id, and so its log.
        "--open-mode=append".to_owned(),
    ]);
    if let Some(cpus) = cpus {
        options.push(format!("--cpus-per-task={cpus}"));
    }
    if let Some(memory_mb) = memory_mb {
        options.push(format!("--mem={memory_mb}M"));
    }
    Ok(options)
}

/// Returns the lines of the script that start the task's command.
///
/// Slurm would carry on in `/tmp` on a node that lacks the working directory; `cd` fails instead.
/// `exec` leaves no shell between the command and the SIGTERM of a time limit or preemption.
fn launch_commands(array: &Array) -> Result<String, SlurmError> {
    let working_dir = env::current_dir().map_err(SlurmError::file(Path::new(".")))?;
    Ok(format!(
        "cd {} || exit\nexec {} --shard \"$SLURM_ARRAY_TASK_ID/{}\"\n",
        shell_join([working_dir])?,
        shell_join(&array.command)?,
        array.tasks
    ))
}

/// Quotes each word for the shell, and joins the words with spaces.
fn shell_join(words: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String, SlurmError> {
    let mut quoted_words = Vec::new();
    for word in words {
        let text = to_utf8(word.as_ref())?;
        let quoted = shlex::try_quote(text)
            .map_err(|_| SlurmError::unusable(text, "a batch script cannot hold a NUL byte"))?;
        quoted_words.push(quoted.into_owned());
    }
    Ok(quoted_words.join(" "))
}

fn to_utf8(word: &OsStr) -> Result<&str, SlurmError> {
    word.to_str().ok_or_else(|| {
        SlurmError::unusable(&word.to_string_lossy(), "paths and arguments must be UTF-8")
    })
}

/// Returns a hash of the folder's path. It is the same for every spelling of the path, and both
/// before and after the folder is created.
fn folder_id(dir: &Path) -> u64 {
    let resolved = canonicalize_existing_part(dir).unwrap_or_else(|| dir.to_owned());
    // Collecting the components drops any trailing separator.
    let normalised: PathBuf = resolved.components().collect();
    let hash = Sha256::digest(normalised.as_os_str().as_encoded_bytes());
    u64::from_be_bytes(*hash.first_chunk().expect("a SHA-256 has 32 bytes"))
}

/// Canonicalises the deepest ancestor of `path` that exists, and appends the rest of the path.
fn canonicalize_existing_part(path: &Path) -> Option<PathBuf> {
    path.ancestors().find_map(|ancestor| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.join(rest))
    })
}

/// Formats `[1, 2, 3, 7]` as `1-3,7`.
fn format_ranges(shards: &[u32]) -> String {
    let ranges: Vec<String> = shards
        .chunk_by(|left, right| left + 1 == *right)
        .map(|consecutive| match consecutive {
            [first, .., last] => format!("{first}-{last}"),
            _ => consecutive[0].to_string(),
        })
        .collect();
    ranges.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn array(name: &str, dir: &Path, tasks: u32) -> Array {
        Array::new(name, dir, tasks, vec!["work".into()])
    }

    #[test]
    fn shards_are_written_as_ranges() {
        assert_eq!(format_ranges(&[1, 2, 3, 7, 9, 10]), "1-3,7,9-10");
    }

    #[test]
    fn a_folder_keeps_its_id_when_created_or_spelled_differently() {
        let root = tempfile::tempdir().unwrap();
        let dir = root.path().join("run/slurm");
        let id = folder_id(&dir);
        std::fs::create_dir_all(&dir).unwrap();
        assert_eq!(folder_id(&dir), id);
        assert_eq!(folder_id(&root.path().join("run/../run/slurm/")), id);
        assert_ne!(folder_id(&root.path().join("other/slurm")), id);
    }

    #[test]
    fn a_dry_run_shows_the_options_and_writes_nothing() {
        let root = tempfile::tempdir().unwrap();
        let dir = root.path().join("slurm");
        let array = array("index", &dir, 3).cpus(2).memory_mb(600);
        let script = array.script().unwrap();
        assert!(script.contains("--cpus-per-task=2") && script.contains("--mem=600M"), "{script}");

        let args = vec!["-c4".into(), "--mem-per-cpu=1G".into()];
        let script = array.sbatch_args(args).script().unwrap();
        assert!(!script.contains("--cpus-per-task") && !script.contains("--mem="), "{script}");
        assert!(!dir.exists());
    }

    #[test]
    fn a_line_break_stays_inside_the_comment() {
        let args = vec!["--comment=a\necho b".into()];
        let script = array("index", &env::temp_dir(), 1).sbatch_args(args).script().unwrap();
        assert_eq!(script.lines().filter(|line| !line.starts_with('#')).count(), 2, "{script}");
    }

    #[test]
    fn unusable_settings_are_refused() {
        let dir = env::temp_dir();
        for (array, fix) in [
            (array("a b", &dir, 1), "letters"),
            (array("index", Path::new("relative"), 1), "absolute"),
            (array("index", &dir, 0), "tasks"),
            (array("index", &dir, u32::MAX), "tasks"),
            (Array::new("index", &dir, 1, Vec::new()), "command"),
            (Array::new("index", &dir, 1, vec!["a\0b".into()]), "NUL"),
        ] {
            let error = array.script().unwrap_err().to_string();
            assert!(error.contains(fix), "{error}");
        }
    }
}
