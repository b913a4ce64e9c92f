//! Shards, `merge`, and what Slurm needs before any job runs.

use crate::support::{Scratch, assert_has, expect_exit};

#[test]
fn shards_merged_in_any_order_equal_a_single_run() {
    let scratch = Scratch::real();
    for (program, run) in [
        ("mbi-eval", "run --nodes 2k --sp 0-10"),
        ("mbi-asym", "run --stages 1k:90,2k:90 --sample 20 --keep 2 --doublings 1"),
    ] {
        let at = |folder: &str| format!("{program}-{folder}");
        scratch.ok(&format!("{program} {run} --dir {}", at("single")));
        for shard in 1..=3 {
            scratch
                .ok(&format!("{program} {run} --shard {shard}/3 --dir {}", at(&shard.to_string())));
        }
        let merge = |target: &str, sources: &[&str]| {
            let sources: Vec<String> = sources.iter().map(|source| at(source)).collect();
            scratch.ok(&format!("{program} merge {} --dir {}", sources.join(" "), at(target)))
        };
        assert_has(&merge("a", &["3", "1"]), "Still missing");
        assert_has(&merge("a", &["2", "1", "a"]), "Nothing is missing");
        merge("b", &["1", "2", "3"]);
        for merged in ["a", "b"] {
            scratch.ok(&format!("{program} run --dir {}", at(merged)));
            assert!(
                scratch.exports(program, &at(merged)) == scratch.exports(program, &at("single"))
            );
        }
    }
}

#[test]
fn shards_of_a_validation_merge_too() {
    let (scratch, validate) = (Scratch::fake(), "mbi-eval validate --games 2 --move-nodes 1k");
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    for shard in 1..=2 {
        scratch.ok(&format!("mbi-eval merge mbi-run --dir {shard}"));
        scratch.ok(&format!("{validate} --shard {shard}/2 --dir {shard}"));
    }
    assert_has(&scratch.ok("mbi-eval merge 2 --dir merged"), "3 games");
    assert_has(&scratch.ok("mbi-eval merge 1 --dir merged"), "Nothing is missing");
    scratch.ok(validate);
    assert!(scratch.exports("mbi-eval", "merged") == scratch.exports("mbi-eval", "mbi-run"));
}

#[test]
fn indexes_of_the_same_starts_join_their_budgets_with_no_search() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --dir deepened");
    scratch.ok("mbi-eval deepen --nodes 9k --dir deepened");
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3 --dir shallow");
    scratch.ok("mbi-eval run --nodes 9k --sp 0-3 --dir deep");
    assert_has(&scratch.ok("mbi-eval merge deep --dir shallow"), "Nothing is missing");
    assert_eq!(scratch.manifest("shallow"), scratch.manifest("deepened"));
    assert!(scratch.exports("mbi-eval", "shallow") == scratch.exports("mbi-eval", "deepened"));
}

#[test]
fn runs_that_do_not_belong_together_leave_the_target_unchanged() {
    let (scratch, run) = (Scratch::fake(), "mbi-eval run --sp 0-5");
    scratch.ok("mbi-eval run --sp 0-2 --nodes 7k");
    let manifest = scratch.read("mbi-run/manifest.json");
    for (folder, flags, reason) in [
        ("budget", "--nodes 8k", "its budget"),
        ("engine", "--nodes 7k --engine-arg salt=1", "its engine"),
        ("faulty", "--nodes 7k --engine-arg fault=miscounts --engine-arg nodes=7000", "disagree"),
    ] {
        scratch.ok(&format!("{run} --dir {folder} {flags}"));
        scratch.refuses(&format!("mbi-eval merge {folder}"), reason);
        scratch.refuses(&format!("mbi-eval merge mbi-run {folder} --dir new"), reason);
    }
    assert_eq!(
        (scratch.read("mbi-run/manifest.json"), scratch.record_count("mbi-run")),
        (manifest, 3)
    );
    assert!(!scratch.path("new").exists());
}

#[test]
fn binaries_that_search_alike_may_mix_and_are_all_recorded() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 0 --dir a --engine-arg name=Native");
    scratch.ok("mbi-eval run --nodes 7k --sp 1 --dir b --engine-arg name=Portable");
    scratch.ok("mbi-eval merge a b --dir ab");
    scratch.ok("mbi-eval merge b a --dir ba");
    assert_eq!(scratch.read("ab/manifest.json"), scratch.read("ba/manifest.json"));
    assert_has(&scratch.read("ab/manifest.json"), "Native");
    assert_has(&scratch.read("ab/manifest.json"), "Portable");
}

#[test]
fn a_dry_run_touches_nothing_and_a_missing_sbatch_loses_nothing() {
    let scratch = Scratch::fake();
    let script = scratch
        .ok("mbi-eval run --slurm 8 --workers 2 --hash 512 --sbatch-arg --time=1:00:00 --dry-run");
    for words in
        ["--array=1-8", "--cpus-per-task=2", "--mem=2816", "--time=1:00:00", " task index "]
    {
        assert_has(&script, words);
    }
    assert!(!scratch.path("mbi-run").exists());

    scratch.ok("mbi-eval run --nodes 7k --sp 0-3 --shard 1/2");
    let output =
        scratch.command("mbi-eval run --slurm 2").env("PATH", scratch.path("")).output().unwrap();
    assert_has(&expect_exit(2, "--slurm", &output).1, "sbatch");
    assert_eq!(scratch.record_count("mbi-run"), 2);
}
