//! Job arrays on a real Slurm: `scripts/with-slurm.sh cargo test -p mbi-runner --test slurm`.

use std::{
    env,
    ffi::OsStr,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use mbi_runner::slurm::{Array, Backlog, Event, Jobs, Outcome, SlurmError, Work};
use tempfile::TempDir;

/// The time after which a test that would otherwise hang fails.
const TEST_TIMEOUT: Duration = Duration::from_secs(180);

/// The start of every task's script. It sets `dir` and `shard`, and logs the task's id.
const PROLOGUE: &str = r#"dir=$1; for last; do :; done; shard=${last%/*}
echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >>"$dir/started-$shard""#;
/// A step of a task that does the shard's work.
const FINISH: &str = r#"touch "$dir/done-$shard""#;
/// A step of a task that waits until the file `go` exists.
const AWAIT_GO: &str = r#"until [ -e "$dir/go" ]; do sleep 0.1; done"#;

/// A run folder whose shards have one unit of work each: to create the file `done-I`.
struct Folder {
    path: PathBuf,
    shards: u32,
    _root: TempDir,
}

impl Folder {
    fn new(name: &str, shards: u32) -> Self {
        assert!(
            env::var_os("SLURM_CONF").is_some(),
            "run this under scripts/with-slurm.sh, after \
             `apt-get install --no-install-recommends slurmctld slurmd slurm-client munge`"
        );
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join(name);
        fs::create_dir(&path).unwrap();
        Self { path, shards, _root: root }
    }

    /// Returns an array whose tasks run these shell `steps`, and get `args` as further arguments.
    fn array(&self, steps: &[&str], args: &[&str]) -> Array {
        let script = format!("{PROLOGUE}\n{}", steps.join("\n"));
        let command = ["sh", "-c", &script, "task", self.path.to_str().unwrap()];
        let command = command.iter().chain(args).map(Into::into).collect();
        Array::new("index", &self.path.join("slurm"), self.shards, command)
            .file_system_delay(Duration::from_secs(1))
    }

    /// Runs `array`. Before each backlog is read, `watch` gets the events so far, and stops the run
    /// by returning true.
    fn run(&self, array: &Array, watch: impl FnMut(&[Event]) -> bool) -> Run {
        let mut caller =
            Caller { folder: self, watch, events: Vec::new(), stop: false, start: Instant::now() };
        Run { result: array.run(&mut caller), events: caller.events }
    }

    /// Runs `array` to its successful end, and returns the events.
    fn finish(&self, array: &Array) -> Vec<Event> {
        self.run(array, |_| false).finished()
    }

    /// Runs `array` until it fails, and returns the error.
    fn error(&self, array: &Array) -> SlurmError {
        self.run(array, |_| false).result.unwrap_err()
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    fn create(&self, name: &str) {
        fs::write(self.path.join(name), "").unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path.join(name)).unwrap_or_default()
    }

    /// Returns how many tasks each shard has had.
    fn starts(&self) -> Vec<usize> {
        (1..=self.shards).map(|i| self.read(&format!("started-{i}")).lines().count()).collect()
    }
}

/// The [`Work`] behind [`Folder::run`].
struct Caller<'a, F> {
    folder: &'a Folder,
    watch: F,
    events: Vec<Event>,
    stop: bool,
    start: Instant,
}

impl<F: FnMut(&[Event]) -> bool> Work for Caller<'_, F> {
    fn backlog(&mut self) -> Option<Vec<Backlog>> {
        self.stop |= (self.watch)(&self.events);
        let done = (1..=self.folder.shards).map(|i| self.folder.has(&format!("done-{i}")));
        Some(done.map(|done| Backlog { done: done.into(), left: (!done).into() }).collect())
    }

    fn stop_requested(&self) -> bool {
        assert!(self.start.elapsed() < TEST_TIMEOUT, "no end after {:?}", self.events);
        self.stop
    }

    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}

#[derive(Debug)]
struct Run {
    result: Result<Outcome, SlurmError>,
    events: Vec<Event>,
}

impl Run {
    /// The events of a run that must have finished, without the queue's counts.
    fn finished(mut self) -> Vec<Event> {
        assert!(matches!(self.result, Ok(Outcome::Finished)), "{self:?}");
        self.events.retain(|event| !matches!(event, Event::Queue { .. } | Event::Waiting { .. }));
        self.events
    }

    fn detached(self) -> Jobs {
        let Ok(Outcome::Detached { jobs }) = self.result else { panic!("{self:?}") };
        jobs
    }
}

fn shell(command: &str) -> String {
    let output = Command::new("sh").args(["-c", command]).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the calling test again in a child process with these environment variables, and returns
/// true once it has passed there. In the child process it returns false at once, so that the test
/// goes on.
fn rerun_with(variables: &[(&str, &OsStr)]) -> bool {
    if env::var_os("RERUN").is_some() {
        return false;
    }
    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", thread::current().name().unwrap()]);
    let output = test.env("RERUN", "1").envs(variables.iter().copied()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    true
}

#[test]
fn shards_with_work_left_run_once_and_a_name_can_be_used_again() {
    let folder = Folder::new("run", 4);
    let array = folder.array(&[FINISH], &[]);
    folder.create("done-2");
    assert!(matches!(folder.finish(&array)[..], [Event::Submitted { tasks: 3, .. }]));
    assert_eq!(folder.finish(&array), []);

    fs::remove_file(folder.path.join("done-2")).unwrap();
    assert!(matches!(folder.finish(&array)[..], [Event::Submitted { tasks: 1, .. }]));
    assert_eq!(folder.starts(), [1, 1, 1, 1]);
}

#[test]
fn awkward_paths_and_arguments_arrive_unchanged() {
    for name in ["a b 'c' \"d\" 100% %j %% $HOME `e`", "back\\slash %A\n#SBATCH --hold\né"] {
        let folder = Folder::new(name, 1);
        let args = ["", "*", "$(false)", "a\\", "it's", "\n#PBS -h\n"];
        let array = folder.array(&[r#"printf '[%s]' "$PWD" "$@""#, FINISH], &args);
        let [Event::Submitted { job, .. }] = folder.finish(&array)[..] else { panic!() };

        let working_dir = env::current_dir().unwrap().display().to_string();
        let dir = folder.path.display();
        let args = args.join("][");
        let log = folder.read(&format!("slurm/index-{job}_1.log"));
        assert_eq!(log, format!("[{working_dir}][{dir}][{args}][--shard][1/1]"));
    }
}

#[test]
fn user_requests_for_cpus_and_memory_override_ours() {
    let report =
        r#"echo "$SLURM_CPUS_PER_TASK $SLURM_MEM_PER_NODE/$SLURM_MEM_PER_CPU" >"$dir/got""#;
    for (args, got) in [(&[][..], "2 300/\n"), (&["-c", "3", "--mem-per-cpu=50"], "3 /50\n")] {
        let folder = Folder::new("run", 1);
        let array = folder.array(&[report, FINISH], &[]).cpus(2).memory_mb(300);
        folder.finish(&array.sbatch_args(args.iter().map(|&arg| arg.into()).collect()));
        assert_eq!(folder.read("got"), got);
    }
}

#[test]
fn a_cancelled_task_gets_sigterm_and_is_submitted_again() {
    let folder = Folder::new("run", 3);
    let trap = r#"trap 'touch "$dir/go"; exit 1' TERM; touch "$dir/ready-$shard""#;
    let mut cancelled = false;
    let run = folder.run(&folder.array(&[trap, AWAIT_GO, FINISH], &[]), |_| {
        if !cancelled && folder.has("ready-2") {
            shell(&format!("scancel {}", folder.read("started-2")));
            cancelled = true;
        }
        false
    });
    let events = run.finished();
    assert!(matches!(&events[1..], [Event::Resubmitted { shards, .. }] if shards == &[2]));
    assert_eq!(folder.starts(), [1, 2, 1]);
}

#[test]
fn the_queue_alone_is_enough_to_attach() {
    let folder = Folder::new("run", 3);
    // Held tasks write no logs, so the state can be removed as if it had never been saved.
    let array = folder.array(&[FINISH], &[]).sbatch_args(vec!["--hold".into()]);
    let jobs = folder.run(&array, |events| !events.is_empty()).detached();
    let state_dir = folder.path.join("slurm");
    fs::remove_dir_all(&state_dir).unwrap();

    let error = folder.error(&Array::new("index", &state_dir, 5, vec!["true".into()]));
    assert!(matches!(error, SlurmError::OtherTaskCount { asked: 5, queued: 3, .. }), "{error}");

    let run = folder.run(&array, |events| {
        if events.len() == 1 {
            shell(&format!("scontrol release {}", jobs.ids()[0]));
        }
        false
    });
    assert!(run.events.contains(&Event::Queue { running: 0, pending: 3 }), "{run:?}");
    assert_eq!(run.finished(), [Event::Attached { jobs: jobs.ids().to_vec() }]);
    assert_eq!(folder.starts(), [1, 1, 1]);
}

#[test]
fn an_sbatch_that_outlives_its_submitter_is_waited_for() {
    let folder = Folder::new("run", 2);
    let array = folder.array(&[AWAIT_GO, FINISH], &[]);
    let script = folder.path.join("slurm/index.sh");
    fs::create_dir(folder.path.join("slurm")).unwrap();
    fs::write(&script, array.script().unwrap()).unwrap();

    // What a killed submitter leaves: a slow sbatch whose input is the locked script.
    let input = File::open(&script).unwrap();
    input.lock().unwrap();
    let text = folder.read("slurm/index.sh");
    let sbatch = text.lines().find(|line| line.starts_with("# sbatch")).unwrap();
    let slow_sbatch = format!("sleep 2; exec {} >/dev/null", &sbatch[2..]);
    let mut orphan = Command::new("sh").args(["-c", &slow_sbatch]).stdin(input).spawn().unwrap();

    let run = folder.run(&array, |_| {
        folder.create("go");
        false
    });
    assert!(orphan.wait().unwrap().success());
    assert!(matches!(run.finished()[..], [Event::Attached { .. }]));
    assert_eq!(folder.starts(), [1, 1]);
}

#[test]
fn a_task_that_keeps_failing_ends_the_run_with_its_log() {
    let folder = Folder::new("run", 2);
    let fail = r#"if [ "$shard" = 2 ]; then seq 9999; echo "no such engine" >&2; exit 2; fi"#;
    let error = folder.error(&folder.array(&[fail, AWAIT_GO], &[]));
    let SlurmError::KeepsFailing { shard: 2, tail, jobs, .. } = &error else { panic!("{error}") };
    assert!(tail.starts_with("9981\n") && tail.ends_with("9999\nno such engine"), "{tail}");
    assert!(error.to_string().contains(&jobs.cancel_command()), "{error}");
    assert_eq!(folder.starts(), [1, 3]);

    let running = format!("squeue --noheader --states=RUNNING --jobs={}", jobs.ids()[0]);
    assert_eq!(shell(&running).lines().count(), 1);
    shell(&jobs.cancel_command());
    assert_eq!(shell(&running), "");
}

#[test]
fn a_refusal_quotes_slurm() {
    let folder = Folder::new("run", 1);
    let array = folder.array(&[FINISH], &[]).sbatch_args(vec!["--partition=none-such".into()]);
    let error = folder.error(&array).to_string();
    assert!(error.contains("refused") && error.contains("invalid partition"), "{error}");
}

#[test]
fn an_array_may_reach_the_site_limit_but_not_exceed_it() {
    let held = |folder: &Folder| folder.array(&[FINISH], &[]).sbatch_args(vec!["--hold".into()]);
    let folder = Folder::new("run", 1000);
    let full = Event::Queue { running: 0, pending: 1000 };
    let jobs = folder.run(&held(&folder), |events| events.contains(&full)).detached();
    shell(&jobs.cancel_command());

    let folder = Folder::new("run", 1001);
    let error = folder.error(&held(&folder));
    assert!(matches!(error, SlurmError::TooManyTasks { tasks: 1001, .. }), "{error}");
}

#[test]
fn without_slurm_the_error_names_sbatch() {
    if rerun_with(&[("PATH", "/nonexistent".as_ref())]) {
        return;
    }
    let folder = Folder::new("run", 1);
    let error = folder.error(&folder.array(&[FINISH], &[]));
    assert!(matches!(error, SlurmError::NotInstalled { .. }), "{error}");
    assert!(error.to_string().contains("sbatch"), "{error}");
}

#[test]
fn slurm_environment_variables_cannot_hide_tasks_or_logs() {
    let variables = [
        ("SBATCH_ARRAY_INX", "7"),
        ("SBATCH_ERROR", "/dev/null"),
        ("SBATCH_JOB_NAME", "other"),
        ("SBATCH_MEM_PER_CPU", "10"),
        ("SBATCH_OUTPUT", "/dev/null"),
        ("SBATCH_WAIT", "1"),
        ("SQUEUE_FORMAT2", "jobid"),
        ("SQUEUE_NAMES", "other"),
        ("SQUEUE_PARTITION", "other"),
    ];
    if rerun_with(&variables.map(|(name, value)| (name, value.as_ref()))) {
        return;
    }
    let folder = Folder::new("run", 1);
    let array = folder.array(&["echo note >&2", AWAIT_GO, FINISH], &[]).memory_mb(100);
    let run = folder.run(&array, |events| {
        if events.contains(&Event::Queue { running: 1, pending: 0 }) {
            folder.create("go");
        }
        false
    });
    let [Event::Submitted { job, .. }] = run.finished()[..] else { panic!() };
    assert_eq!(folder.read(&format!("slurm/index-{job}_1.log")), "note\n");
}

#[test]
fn a_failing_squeue_is_not_an_empty_queue() {
    let folder = Folder::new("run", 1);
    let conf = PathBuf::from(env::var_os("SLURM_CONF").unwrap());
    let conf_copy = folder.path.join("slurm.conf");
    fs::copy(&conf, &conf_copy).unwrap();
    if rerun_with(&[("SLURM_CONF", conf_copy.as_ref())]) {
        return;
    }

    /// Breaks the clients' configuration once the job is submitted, and restores it once the run
    /// has noticed.
    struct Outage<'a> {
        folder: &'a Folder,
        conf: &'a Path,
        events: Vec<Event>,
    }
    impl Work for Outage<'_> {
        fn backlog(&mut self) -> Option<Vec<Backlog>> {
            Some(vec![Backlog { done: 0, left: (!self.folder.has("done-1")).into() }])
        }
        fn stop_requested(&self) -> bool {
            self.events.iter().any(|event| matches!(event, Event::Resubmitted { .. }))
        }
        fn event(&mut self, event: Event) {
            match event {
                Event::Submitted { .. } => fs::write(self.conf, "NoSuchSetting=1").unwrap(),
                Event::QueueUnreadable { .. } => {
                    fs::write(self.conf, self.folder.read("slurm.conf")).unwrap();
                    self.folder.create("go");
                }
                _ => {}
            }
            self.events.push(event);
        }
    }
    let mut outage = Outage { folder: &folder, conf: &conf, events: Vec::new() };
    let array = folder.array(&[AWAIT_GO, FINISH], &[]).file_system_delay(Duration::ZERO);
    let events = Run { result: array.run(&mut outage), events: outage.events }.finished();
    assert!(matches!(events[..], [Event::Submitted { .. }, Event::QueueUnreadable { .. }]));
}

#[test]
fn tasks_over_the_partition_time_limit_end_the_run_with_the_reason() {
    let folder = Folder::new("run", 2);
    let too_long = vec!["--partition=brief".into(), "--time=10".into()];
    let error = folder.error(&folder.array(&[FINISH], &[]).sbatch_args(too_long));
    let SlurmError::NeverStarts { reason, jobs, .. } = &error else { panic!("{error}") };
    shell(&jobs.cancel_command());
    assert_eq!(reason, "PartitionTimeLimit");
}

#[test]
fn tasks_wait_for_one_partition_while_another_is_too_brief_for_them() {
    let folder = Folder::new("run", 1);
    let two_partitions = vec!["--partition=shut,brief".into(), "--time=10".into()];
    let mut polls_while_waiting = 0;
    let run = folder.run(&folder.array(&[FINISH], &[]).sbatch_args(two_partitions), |events| {
        let is_waiting = events.iter().any(|event| matches!(event, Event::Waiting { .. }));
        if is_waiting {
            polls_while_waiting += 1;
        }
        if polls_while_waiting == 5 {
            shell("scontrol update PartitionName=shut State=UP");
        }
        false
    });
    run.finished();
    assert!(polls_while_waiting >= 5 && folder.has("done-1"));
}

#[cfg(unix)]
#[test]
fn a_transient_failure_of_sbatch_on_resubmitting_is_retried() {
    use std::os::unix::fs::PermissionsExt;

    let wrapper = tempfile::tempdir().unwrap();
    // A wrapper of sbatch whose second call fails.
    let script = format!(
        "#!/bin/sh\necho >>\"$0.calls\"\n[ $(wc -l <\"$0.calls\") = 2 ] && exit 1\nexec {} \"$@\"\n",
        shell("command -v sbatch").trim()
    );
    fs::write(wrapper.path().join("sbatch"), script).unwrap();
    fs::set_permissions(wrapper.path().join("sbatch"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", wrapper.path().display(), env::var("PATH").unwrap());
    if rerun_with(&[("PATH", path.as_ref())]) {
        return;
    }

    let folder = Folder::new("run", 1);
    let fail_once = r#"[ -e "$dir/failed" ] || { touch "$dir/failed"; exit 1; }"#;
    let events = folder.finish(&folder.array(&[fail_once, FINISH], &[]));
    assert!(
        matches!(
            events[..],
            [Event::Submitted { .. }, Event::SubmissionFailed { .. }, Event::Resubmitted { .. }]
        ),
        "{events:?}"
    );
}
