//! Both programs on a real Slurm with a real Stockfish. `make test-cluster` starts Slurm and runs this.

mod support;

use std::{env, fs, process::Command};

use support::{Scratch, Signal, assert_has, send_signal, wait_until};

/// A folder name that a careless script or file pattern would trip over. `~` stands for a space.
const AWKWARD_FOLDER: &str = "it's~100%~$HOME";

fn on_cluster() -> Scratch {
    assert!(env::var_os("SLURM_CONF").is_some(), "run this through `make test-cluster`");

    Scratch::with_stockfish()
}

/// Returns the running tasks that were submitted from this folder, such as `12_3`.
fn running_tasks(scratch: &Scratch) -> Vec<String> {
    let squeue = Command::new("squeue")
        .args(["--noheader", "--array", "--states=R", "--format=%i %Z"])
        .output()
        .unwrap();
    let folder = scratch.root().canonicalize().unwrap();
    String::from_utf8(squeue.stdout)
        .unwrap()
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|(_, directory)| folder == **directory)
        .map(|(task, _)| task.into())
        .collect()
}

#[test]
fn an_index_and_its_validation_equal_a_local_run() {
    let scratch = on_cluster();
    for work in [
        "run --nodes 5k --sp 0-11",
        "deepen --nodes 9k",
        "moves --nodes 5k",
        "moves --replies --stages 2k,3k,5k",
        "validate --sample 3 --games 2 --move-nodes 1k",
    ] {
        scratch.ok(&format!("mbi-eval {work} --dir local"));
        assert_has(
            &scratch.exits(0, &format!("mbi-eval {work} --dir {AWKWARD_FOLDER} --slurm 3")).stderr,
            "submitted 3 tasks",
        );
    }

    assert!(scratch.exports("mbi-eval", AWKWARD_FOLDER) == scratch.exports("mbi-eval", "local"));

    let replies = |folder| scratch.ok(&format!("mbi-eval export --format replies --dir {folder}"));
    assert_eq!(replies(AWKWARD_FOLDER), replies("local"));
}

#[test]
fn a_pair_search_with_two_doublings_survives_scancel_and_the_death_of_its_submitter() {
    let scratch = on_cluster();
    let run = "mbi-asym run --stages 4k:90,12k:70 --sample 360 --keep 4 --doublings 2";
    run_with_disruptions(&scratch, run, 0);
    scratch.ok(&format!("{run} --dir local"));
    assert!(scratch.exports("mbi-asym", "cluster") == scratch.exports("mbi-asym", "local"));
}

#[test]
fn an_index_and_its_validation_survive_scancel_and_the_death_of_their_submitter() {
    let scratch = on_cluster();
    for work in ["run --nodes 20k --sp 0-149", "validate --sample 4 --games 6 --move-nodes 1k"] {
        run_with_disruptions(
            &scratch,
            &format!("mbi-eval {work}"),
            scratch.record_count("cluster"),
        );
        scratch.ok(&format!("mbi-eval {work} --dir local"));
    }

    assert!(scratch.exports("mbi-eval", "cluster") == scratch.exports("mbi-eval", "local"));
}

/// Runs `work` to its end as two tasks. On the way, the first submitter is killed, the second is
/// interrupted, and one task is cancelled under the third.
fn run_with_disruptions(scratch: &Scratch, work: &str, records_before: usize) {
    let submit = format!("{work} --dir cluster --slurm 2");
    let first = scratch.spawn(&submit);
    let mut tasks = Vec::new();
    wait_until("both tasks are at work", || {
        tasks = running_tasks(scratch);
        tasks.len() == 2 && scratch.record_count("cluster") > records_before
    });

    // The tasks are paused, so that they cannot finish before all the disruptions are done.
    let signal = |name: &str, task: &str| {
        Command::new("scancel").args(["--batch", "--signal", name, task]).status()
    };
    for task in &tasks {
        assert!(signal("STOP", task).unwrap().success());
    }

    first.end_with(Signal::Kill);

    let second = scratch.spawn(&submit);
    wait_until("the submitter has attached", || scratch.spawned_log().contains("attached"));
    assert_eq!(second.end_with(Signal::Interrupt), Some(130));
    assert_has(&scratch.spawned_log(), "scancel --name=");
    assert!(!scratch.spawned_log().contains("submitted"));

    let mut third = scratch.spawn(&submit);
    wait_until("the submitter has attached", || scratch.spawned_log().contains("attached"));
    assert!(Command::new("scancel").arg(&tasks[0]).status().unwrap().success());
    assert!(signal("CONT", &tasks[1]).unwrap().success());
    assert!(third.wait().success(), "{}", scratch.spawned_log());
    assert_has(&scratch.spawned_log(), "submitted again");
}

#[test]
fn a_run_on_three_nodes_of_which_one_is_lost_equals_a_local_run() {
    let scratch = on_cluster();
    let work = "mbi-eval run --nodes 30k --sp 0-179";
    let mut submitter =
        scratch.spawn(&format!("{work} --dir cluster --slurm 3 --sbatch-arg --partition=trio"));
    wait_until("each node has stored a result", || scratch.journal_files("cluster").len() == 3);
    lose_node(&scratch, "small2");
    assert!(scratch.record_count("cluster") < 180, "the node was lost too late");
    assert!(submitter.wait().success(), "{}", scratch.spawned_log());
    assert_eq!(scratch.journal_files("cluster").len(), 4, "another node took the task over");

    scratch.ok(&format!("{work} --dir local"));
    assert!(scratch.exports("mbi-eval", "cluster") == scratch.exports("mbi-eval", "local"));
}

/// Kills a node's daemon, its task and that task's supervisor, so that none of them can tell Slurm.
fn lose_node(scratch: &Scratch, node: &str) {
    let pid_file = format!("{}.{node}.pid", env::var("SLURM_CONF").unwrap());
    let daemon = fs::read_to_string(pid_file).unwrap().trim().parse().unwrap();

    let is_on_the_node = |pid: u32| {
        let variables = fs::read_to_string(format!("/proc/{pid}/environ")).unwrap_or_default();
        variables.contains(&format!("SLURMD_NODENAME={node}\0"))
    };
    let task = scratch
        .processes()
        .into_iter()
        .find(|process| process.name == "mbi-eval" && is_on_the_node(process.pid))
        .expect("the node has a task")
        .pid;

    let status = fs::read_to_string(format!("/proc/{task}/status")).unwrap();
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:")).unwrap();
    for pid in [daemon, parent.trim().parse().unwrap(), task] {
        assert!(send_signal(pid, Signal::Kill));
    }
}

#[test]
fn a_refused_submission_quotes_slurm_and_loses_nothing() {
    let scratch = on_cluster();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --shard 1/2");
    scratch.refuses("mbi-eval run --slurm 2 --sbatch-arg --partition=nowhere", "nvalid partition");
    assert_eq!(scratch.record_count("mbi-run"), 2);
}
