//! Black's replies, and the one voice of all advice.

use chess960_balance::{Lines, Opening, Run, Sp};
use serde_json::Value;

use crate::support::{Scratch, Signal, assert_has, fixture};

/// Checks each rule of advice on one start that has all its replies.
fn assert_one_voice(run: &Run, sp: Sp) {
    let look_up = |moves: &str, lines| {
        let found = run.moves(&Opening::after(sp.into(), moves).unwrap(), lines).unwrap();
        found.unwrap_or_else(|| panic!("SP {sp} has no answer after {moves:?}"))
    };
    let (best, all) = (look_up("", None), look_up("", Some(Lines::ALL)));
    assert_eq!(run.moves(&sp.into(), None).unwrap().as_ref(), Some(&best));
    let (searched, rough) = all.moves.split_at(best.moves.len());
    assert_eq!(searched, best.moves);
    assert!(searched.iter().all(|one| !one.rough) && rough.iter().all(|one| one.rough));
    assert!(all.moves.is_sorted_by(|one, next| one.eval_cp >= next.eval_cp), "SP {sp}");
    assert!(best.may_be_more || all.good_moves == best.good_moves, "SP {sp}");

    for one in &all.moves {
        let reply = &look_up(one.first.uci(), None).moves[0];
        assert_eq!(one.pv.uci(), format!("{} {}", one.first.uci(), reply.pv.uci()));
        if one.rough {
            assert_eq!(one.eval_cp, reply.eval_cp.min(searched[searched.len() - 1].eval_cp));
        }
    }
}

#[test]
fn every_first_move_of_all_960_has_replies_and_the_advice_has_one_voice() {
    let run = Run::builtin().unwrap();
    let (index, replies) = (run.index().unwrap(), run.replies().unwrap());
    assert_eq!(replies.len(), 18_882);
    assert!(replies.iter().all(|found| found.moves.len() == 3 && found.nodes.get() == 400_000));

    for (sp, of_start) in Sp::all().zip(replies.chunk_by(|one, next| one.pair == next.pair)) {
        let all = run.moves(&sp.into(), Some(Lines::ALL)).unwrap().unwrap();
        assert_eq!(all.moves.len(), of_start.len());
        assert_eq!(index.get(sp).unwrap().best_move.as_ref(), Some(&all.moves[0].first));
        assert_one_voice(&run, sp);
    }
}

#[test]
fn show_moves_and_the_export_advise_the_reply_that_moves_after_gives() {
    let scratch = Scratch::with_flags(&[]);
    let best = &scratch.json("mbi-eval moves 80")["moves"][0];
    let after = format!("mbi-eval moves 80 --after {}", best["uci"].as_str().unwrap());
    let reply = &scratch.json(&after)["moves"][0];
    let line =
        format!("1. {} {} 2.", best["san"].as_str().unwrap(), reply["san"].as_str().unwrap());
    assert_has(&scratch.ok("mbi-eval show 80"), &format!("Best line       {line}"));
    assert_has(&scratch.ok("mbi-eval moves 80"), &line);
    assert_eq!(&scratch.json("mbi-eval export --format moves")[80]["moves"][0], best);
    scratch.refuses("mbi-eval moves 80 --after e4 --lines 4", "rates more than 3 of these moves");
}

#[test]
fn a_stored_reply_is_what_a_search_of_that_position_gives() {
    let scratch = Scratch::real();
    let summary = scratch.json("mbi-eval moves --replies --nodes 5k --sp 80");
    assert_eq!((&summary["analysed"], &summary["missing"]), (&21.into(), &0.into()));
    let searched = scratch.json("mbi-eval moves 80 --after O-O --nodes 5k --lines 3");
    assert_eq!(scratch.json("mbi-eval moves 80 --after O-O"), searched);
    assert_has(&scratch.ok("mbi-eval verify --sp 80"), "All 21 match");

    // With no search for first moves, every one is rough.
    let rough = scratch.json("mbi-eval moves 80");
    assert_eq!(rough["moves"].as_array().unwrap().len(), 21);
    assert!(rough["moves"].as_array().unwrap().iter().all(|one| one["rough"] == true));
    scratch.ok("mbi-eval moves --nodes 20k");
    assert_one_voice(&Run::open(scratch.path("mbi-run")).unwrap(), "80".parse().unwrap());
}

#[test]
fn a_folder_s_replies_are_the_same_however_the_work_was_split() {
    let scratch = Scratch::fake();
    let export =
        |folder: &str| scratch.ok(&format!("mbi-eval export --format replies --dir {folder}"));
    let work = "mbi-eval moves --replies --nodes 5k --sp 0,80,518";
    scratch.ok(&format!("{work} --dir whole"));
    let count = scratch.record_count("whole");

    scratch.break_off(&format!("{work} --engine-arg search-ms=40"), "mbi-run", 3, Signal::Kill);
    assert_has(
        &scratch.exits(0, "mbi-eval export").1,
        &format!("of {count} first moves at 5k nodes"),
    );
    scratch.ok("mbi-eval moves --replies");
    assert_eq!((export("mbi-run"), scratch.record_count("mbi-run")), (export("whole"), count));

    for shard in 1..=2 {
        scratch.ok(&format!("{work} --shard {shard}/2 --dir {shard}"));
    }
    assert_has(&scratch.ok("mbi-eval merge 1 --dir joined"), "searches for moves");
    assert_has(&scratch.ok("mbi-eval merge 2 --dir joined"), "Nothing is missing");
    assert_eq!(export("joined"), export("whole"));

    assert_has(&scratch.ok("mbi-eval verify"), "All 3 match");
    let miscounts = "--engine-arg fault=miscounts --engine-arg nodes=5000";
    let (text, _) = scratch.exits(1, &format!("mbi-eval verify {miscounts}"));
    assert_has(&text, "3 of 3 differ");
    assert_has(&text, "replies to 1. ");
}

#[test]
fn replies_that_were_planned_by_mistake_can_be_withdrawn() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval moves --nodes 5k --sp 0");
    scratch.refuses("mbi-eval export --format replies", "this run has no replies");
    scratch.refuses("mbi-eval moves --replies", "such as --nodes 1M");
    scratch.refuses("mbi-eval moves 0 --replies --nodes 5k", "--replies");
    let before = scratch.manifest("mbi-run");
    scratch.ok("mbi-eval moves --replies --nodes 5k --shard 1/2");
    scratch.ok("mbi-eval withdraw --nodes 5k");
    assert_eq!(scratch.manifest("mbi-run"), before);
}

#[test]
fn built_in_replies_beside_one_s_own_first_moves_are_named_as_such() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval moves --nodes 5k --sp 80");
    assert_eq!(scratch.json("mbi-eval moves 80")["replies_engine"], Value::Null);
    let (text, note) = scratch.exits(0, "mbi-eval moves 80 --after e4");
    assert_has(&text, "Stockfish 17.1");
    assert_has(&note, "from the built-in data");
}

#[test]
fn the_fixture_with_replies_opens_whole() {
    let run = Run::open(fixture("format-2/replies")).unwrap();
    let replies = run.replies().unwrap();
    assert_eq!((replies.len(), run.missing().unwrap().analyses), (61, 0));
    run.index().unwrap().rows().iter().for_each(|row| assert_one_voice(&run, row.sp));
}
