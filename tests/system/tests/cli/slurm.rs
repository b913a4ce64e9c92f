//! `--slurm`, as far as it works without a cluster. `tests/cluster.rs` tests the rest.

use crate::support::{Scratch, assert_has, expect_exit};

#[test]
fn a_dry_run_prints_the_batch_script_and_creates_no_folder() {
    let scratch = Scratch::with_fake_engine();
    let script = scratch
        .ok("mbi-eval run --slurm 8 --workers 2 --hash 512 --sbatch-arg --time=1:00:00 --dry-run");
    for expected in
        ["--array=1-8", "--cpus-per-task=2", "--mem=2816", "--time=1:00:00", " task index "]
    {
        assert_has(&script, expected);
    }

    assert!(!scratch.path("mbi-run").exists());
}

#[test]
fn a_missing_sbatch_is_reported_and_loses_nothing() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 0-3 --shard 1/2");
    let output =
        scratch.command("mbi-eval run --slurm 2").env("PATH", scratch.root()).output().unwrap();
    assert_has(&expect_exit(2, "--slurm", &output).stderr, "sbatch");
    assert_eq!(scratch.record_count("mbi-run"), 2);
}
