//! `withdraw`, which takes an unfinished budget out of a run's plan.

use crate::support::{Scratch, Signal, wait_until};

#[test]
fn a_budget_can_be_withdrawn_and_its_results_stay() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-3");
    let before = scratch.ok("mbi-eval export");
    for mistake in ["deepen", "moves"] {
        scratch.ok(&format!("mbi-eval {mistake} --nodes 5G --shard 1/2"));
        let records = scratch.record_count("mbi-run");
        scratch.ok("mbi-eval withdraw --nodes 5G");
        scratch.ok("mbi-eval run");
        let export = scratch.exits(0, "mbi-eval export --quiet");
        assert_eq!(export.stdout, before);
        assert_eq!(export.stderr, "");
        assert_eq!(scratch.record_count("mbi-run"), records);
    }

    scratch.refuses("mbi-eval withdraw --nodes 2k", "must be unfinished");

    // A budget cannot be withdrawn while it is being searched.
    let freezes = "--engine-arg fault=freezes --engine-arg nodes=5000000000";
    let running = scratch.spawn(&format!("mbi-eval deepen --nodes 5G --workers 1 {freezes}"));
    wait_until("the search has begun", || scratch.spawned_log().contains("2 of 4 searches"));
    scratch.refuses("mbi-eval withdraw --nodes 5G", "another run is doing this work");

    running.end_with(Signal::Kill);
}

#[test]
fn replies_that_were_planned_by_mistake_can_be_withdrawn() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval moves --nodes 5k --sp 0");
    scratch.refuses("mbi-eval export --format replies", "this run has no replies");
    scratch.refuses("mbi-eval moves --replies", "give --nodes 1M");
    scratch.refuses("mbi-eval moves 0 --replies --nodes 5k", "--replies");

    let before = scratch.manifest("mbi-run");
    scratch.ok("mbi-eval moves --replies --nodes 5k --shard 1/2");
    scratch.ok("mbi-eval withdraw --nodes 5k");
    assert_eq!(scratch.manifest("mbi-run"), before);
}
