//! `moves --replies --stages`, which searches the replies to good moves again at deeper budgets.

use std::fs;

use chess960_balance::{MovesPlan, Opening, Run, Sp, moves::Lines};

use crate::support::{Scratch, Signal, assert_has, assert_json_extends, fixture};

const STAGED_REPLIES: &str = "mbi-eval moves --replies --stages 2k,5k,9k --sp 0,80,518";

/// A good move may stop at the second stage if its value is this close to that of its best reply.
const MAX_GAP_CP: u32 = 20;

/// Checks that no first move is due a deeper stage, and that each has the line of its deepest one.
///
/// `second_stage` and `last_stage` are the budgets of those stages, in nodes.
fn assert_settled(run: &Run, sp: Sp, second_stage: u64, last_stage: u64) {
    let all = run.moves(&sp.into(), Some(Lines::ALL)).unwrap().unwrap();
    for (index, rated) in all.moves.iter().enumerate() {
        let after = Opening::from(sp).then(rated.first.uci()).unwrap();
        let replies = run.moves(&after, None).unwrap().unwrap();
        let best_reply = &replies.moves[0];
        assert_eq!(rated.pv.after(1), best_reply.pv);

        let nodes = replies.nodes.get();
        let is_close = rated.eval_cp.unwrap().abs_diff(best_reply.eval_cp.unwrap()) <= MAX_GAP_CP;
        if index == 0 {
            assert_eq!(nodes, last_stage, "SP {sp}");
        }
        if rated.good {
            let is_settled = nodes == last_stage || (nodes == second_stage && is_close);
            assert!(is_settled, "SP {sp}, {}", rated.first);
        }
    }
}

#[test]
fn good_moves_are_searched_deeper_until_they_agree_with_their_replies() {
    let scratch = Scratch::with_stockfish();
    scratch.ok("mbi-eval moves --nodes 20k --sp 0,80,518");
    assert_eq!(scratch.json(STAGED_REPLIES)["missing"], 0);

    let run = Run::open(scratch.path("mbi-run")).unwrap();
    for sp in [0, 80, 518] {
        assert_settled(&run, Sp::new(sp).unwrap(), 5000, 9000);
    }

    let replies = MovesPlan::new().replies(true).results(&run).unwrap();
    assert!(replies.iter().filter(|analysis| analysis.nodes.get() == 2000).count() > 10);

    let searches = scratch.record_count("mbi-run");
    assert_has(&scratch.ok("mbi-eval verify --sp 0,80,518"), &format!("All {searches} match"));
    assert_has(
        &scratch.ok("mbi-eval combine builtin mbi-run"),
        "replies in stages of 2k,5k,9k nodes",
    );
}

#[test]
fn each_good_built_in_move_is_near_its_reply_or_has_had_the_last_stage() {
    let run = Run::builtin().unwrap();
    for sp in Sp::all() {
        assert_settled(&run, sp, 2_000_000, 8_000_000);
    }
}

#[test]
fn stages_are_the_same_however_the_work_was_split() {
    let scratch = Scratch::with_fake_engine();
    let exports = |folder: &str| {
        ["replies", "moves"]
            .map(|format| scratch.ok(&format!("mbi-eval export --format {format} --dir {folder}")))
    };
    scratch.ok(&format!("{STAGED_REPLIES} --dir whole --workers 1"));
    let count = scratch.record_count("whole");

    scratch.interrupt_after(
        &format!("{STAGED_REPLIES} --engine-arg search-ms=40"),
        "mbi-run",
        24,
        Signal::Kill,
    );
    assert_has(&scratch.exits(2, "mbi-eval export").stderr, "unfinished");

    scratch.ok("mbi-eval moves --replies");
    assert_eq!(exports("mbi-run"), exports("whole"));
    assert_eq!(scratch.record_count("mbi-run"), count);

    for shard in 1..=2 {
        scratch.ok(&format!("{STAGED_REPLIES} --shard {shard}/2 --dir {shard}"));
    }

    assert_has(&scratch.ok("mbi-eval merge 1 --dir joined"), "searches for moves");
    assert_has(&scratch.ok("mbi-eval merge 2 --dir joined"), "Nothing is missing");
    assert_eq!(exports("joined"), exports("whole"));

    // Searches that the stages did not ask for change nothing, nor do first moves that come later.
    scratch.ok("mbi-eval moves --replies --nodes 9k --dir joined");
    scratch.ok("mbi-eval moves --nodes 5k --dir joined");
    assert_eq!(exports("joined"), exports("whole"));
}

#[test]
fn stages_reuse_stored_replies_and_cover_starts_that_are_added_later() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval moves --replies --nodes 2k --sp 0");
    scratch.ok("mbi-eval moves --replies --stages 2k,5k,9k");
    scratch.ok("mbi-eval run --nodes 2k --sp 80,518");
    assert_has(&scratch.exits(0, "mbi-eval export").stderr, "wait for deeper replies: 2.");

    scratch.ok("mbi-eval moves --replies");
    scratch.ok(&format!("{STAGED_REPLIES} --dir whole"));
    assert_eq!(scratch.record_count("mbi-run"), 3 + scratch.record_count("whole"));
}

#[test]
fn stages_that_make_no_sense_are_refused_and_unfinished_ones_can_be_withdrawn() {
    let scratch = Scratch::with_fake_engine();
    for stages in ["2k", "5k,2k", "2k,2k,5k", "2k,3k,4k,5k"] {
        scratch
            .refuses(&format!("mbi-eval moves --replies --stages {stages}"), "two or three rising");
    }

    scratch.refuses("mbi-eval moves --stages 2k,5k", "--replies");

    scratch.ok("mbi-eval moves --replies --nodes 2k --sp 0,80,518");
    let before = scratch.manifest("mbi-run");
    scratch.ok(&format!("{STAGED_REPLIES} --shard 1/2"));
    scratch.refuses("mbi-eval moves --replies --stages 2k,7k", "replies is 2k,5k,9k");

    scratch.ok("mbi-eval withdraw --nodes 9k");
    assert_eq!(scratch.manifest("mbi-run"), before);
}

#[test]
fn the_fixture_with_stages_gives_the_moves_that_it_always_gave() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-3/stages"), "mbi-run");
    let expected = fs::read_to_string(fixture("format-3/stages.moves")).unwrap();
    assert_json_extends(
        &scratch.json("mbi-eval export --format moves"),
        &expected.parse().unwrap(),
        "stages",
    );
    assert_settled(&Run::open(scratch.path("mbi-run")).unwrap(), Sp::CLASSICAL, 20_000, 80_000);
}
