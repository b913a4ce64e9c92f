//! `mbi-eval deepen`, which adds a deeper budget to an index.

use crate::support::{Scratch, assert_has, column};

#[test]
fn a_deepened_index_equals_two_separate_runs_at_both_budgets() {
    let scratch = Scratch::with_stockfish();
    for (nodes, folder) in [("20k", "quick"), ("200k", "deep"), ("20k", "mbi-run")] {
        scratch.ok(&format!("mbi-eval run --sp 0-3,518 --nodes {nodes} --dir {folder}"));
    }

    assert_eq!(scratch.json("mbi-eval deepen --nodes 200k")["nodes"], 200_000);
    assert!(scratch.exports("mbi-eval", "mbi-run") == scratch.exports("mbi-eval", "deep"));
    assert!(
        scratch.exports("mbi-eval", "mbi-run --at 20k") == scratch.exports("mbi-eval", "quick")
    );
    assert_eq!(scratch.json("mbi-eval verify --at 20k --sp 0")["checks"][0]["nodes"], 20_000);
}

#[test]
fn exports_use_the_deepest_complete_budget_and_never_mix_two() {
    let scratch = Scratch::with_fake_engine();
    let budgets = |flags: &str| column(&scratch.ok(&format!("mbi-eval export {flags}")), "nodes");
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3");
    scratch.ok("mbi-eval deepen --nodes 9k --shard 1/2");
    assert_eq!(budgets(""), ["2000"; 4]);
    assert_eq!(budgets("--at 9k"), ["9000"; 2]);

    scratch.ok("mbi-eval deepen");
    assert_eq!(budgets(""), ["9000"; 4]);

    assert_eq!(scratch.json("mbi-eval run --nodes 2k --sp 4")["nodes"], 2000);
    assert_eq!(budgets(""), ["2000"; 5]);

    scratch.ok("mbi-eval run");
    assert_eq!(budgets(""), ["9000"; 5]);
    assert_eq!(scratch.record_count("mbi-run"), 10);

    scratch.refuses("mbi-eval show 0 --at 3k --dir mbi-run", "take one of 2k, 9k\nhint: see --at");
    scratch.refuses("mbi-eval deepen --nodes 2k", "a deeper budget than this index's 2k");
    scratch.refuses("mbi-eval run --nodes 20k", "see `mbi-eval deepen`");
    scratch.refuses("mbi-eval deepen --nodes 9k --dir nowhere", "holds no run");
    assert_has(&scratch.ok("mbi-eval deepen --nodes 1M --slurm 2 --dry-run"), "task deepen1000000");
}

#[test]
fn shards_of_a_deeper_budget_merge_and_so_does_a_run_at_that_budget() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 9k --sp 0-5 --dir deep");
    scratch.ok("mbi-eval run --nodes 2k --sp 0-5");
    for shard in 1..=2 {
        scratch.ok(&format!("mbi-eval merge mbi-run --dir {shard}"));
        scratch.ok(&format!("mbi-eval deepen --nodes 9k --shard {shard}/2 --dir {shard}"));
    }

    assert_has(&scratch.ok("mbi-eval merge 1"), "Still missing: 3 searches");

    scratch.ok("mbi-eval merge 2");
    scratch.ok("mbi-eval merge deep --dir 1");
    for folder in ["mbi-run", "1"] {
        assert!(scratch.exports("mbi-eval", folder) == scratch.exports("mbi-eval", "deep"));
    }
}

#[test]
fn a_validation_keeps_the_budget_that_it_sampled() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3");
    let before = scratch.json("mbi-eval validate --games 1 --move-nodes 1k");
    assert_eq!(before["nodes"], 2000);

    scratch.ok("mbi-eval deepen --nodes 9k");
    assert_eq!(scratch.json("mbi-eval validate"), before);
    scratch.refuses("mbi-eval validate --at 9k", "sampled budget is 2k, not 9k");
    assert_eq!(
        scratch.json("mbi-eval validate --replace --games 1 --move-nodes 1k")["nodes"],
        9000
    );
}
