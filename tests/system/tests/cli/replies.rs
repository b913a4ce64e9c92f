//! `moves --replies`, which searches Black's replies to every first move.
//!
//! A first move's value then joins two searches: that of the start, and that of the replies.

use chess960_balance::{
    BuiltinPart, MovesPlan, Opening, Run, Sp,
    moves::{Lines, RatedMove},
};

use crate::support::{Scratch, Signal, assert_has, fixture};

/// Checks that all the look-ups of a start's first moves and of their replies agree with each other.
///
/// `run` has every reply at `first_stage` nodes or more. `without_replies` has only the search of
/// the start itself.
fn assert_consistent_advice(run: &Run, sp: Sp, without_replies: &Run, first_stage: u64) {
    let look_up = |run: &Run, moves: &str, lines| {
        let analysis = run.moves(&Opening::after(sp.into(), moves).unwrap(), lines).unwrap();
        analysis.unwrap_or_else(|| panic!("SP {sp} has no answer after {moves:?}"))
    };

    // The usual answer is the beginning of the full one, and has all the good moves.
    let best = look_up(run, "", None);
    let all = look_up(run, "", Some(Lines::ALL));
    assert_eq!(all.moves[..best.moves.len()], best.moves);
    assert_eq!(all.good_moves, best.good_moves);
    assert!(all.moves.is_sorted_by(|better, worse| better.eval_cp >= worse.eval_cp), "SP {sp}");
    assert_eq!(best.moves.iter().filter(|rated| rated.good).count(), all.good_moves);

    let start_search = look_up(without_replies, "", None);
    for rated in &all.moves {
        let replies = look_up(run, rated.first.uci(), None);
        let best_reply = &replies.moves[0];
        assert_eq!(rated.pv.uci(), format!("{} {}", rated.first.uci(), best_reply.pv.uci()));

        let in_start_search = start_search.moves.iter().find(|other| other.first == rated.first);
        let has_later_stage = replies.nodes.get() > first_stage;
        assert_eq!(rated.rough, in_start_search.is_none() && !has_later_stage);

        // A look-up hides the earlier stages, so `tests/peers` checks the means of several stages.
        if !has_later_stage {
            let searches: Vec<&RatedMove> =
                in_start_search.into_iter().chain([best_reply]).collect();
            assert_eq!(rated.eval_cp, Some(weighted_mean(&searches)));
        }
    }
}

/// Returns the mean of the values, in which each weighs as much as the square root of its nodes.
fn weighted_mean(searches: &[&RatedMove]) -> i32 {
    let mut weighted_sum = 0.0;
    let mut total_weight = 0.0;
    for search in searches {
        let weight = (search.nodes.get() as f64).sqrt();
        weighted_sum += weight * f64::from(search.eval_cp.unwrap());
        total_weight += weight;
    }

    (weighted_sum / total_weight).round() as i32
}

#[test]
fn every_built_in_first_move_has_replies_and_all_advice_agrees() {
    let run = Run::builtin().unwrap();
    let index = run.index().unwrap();
    let replies =
        MovesPlan::new().replies(true).results(&BuiltinPart::Replies.open().unwrap()).unwrap();
    assert_eq!(replies.len(), 18_882);
    assert!(
        replies.iter().all(|analysis| analysis.moves.len() == 3 && analysis.nodes.get() >= 400_000)
    );

    for (sp, replies_of_start) in
        Sp::all().zip(replies.chunk_by(|previous, next| previous.pair == next.pair))
    {
        let all = run.moves(&sp.into(), Some(Lines::ALL)).unwrap().unwrap();
        assert_eq!(all.moves.len(), replies_of_start.len());
        assert_eq!(index.get(sp).unwrap().best_move.as_ref(), Some(&all.moves[0].first));
        assert_consistent_advice(&run, sp, &BuiltinPart::Moves.open().unwrap(), 400_000);
    }
}

#[test]
fn show_moves_and_the_export_advise_the_reply_that_moves_after_gives() {
    let scratch = Scratch::new();
    let best = &scratch.json("mbi-eval moves 80")["moves"][0];
    let after = format!("mbi-eval moves 80 --after {}", best["uci"].as_str().unwrap());
    let reply = &scratch.json(&after)["moves"][0];
    let line =
        format!("1. {} {} 2.", best["san"].as_str().unwrap(), reply["san"].as_str().unwrap());
    assert_has(&scratch.ok("mbi-eval show 80"), &format!("Best line {line}"));
    assert_has(&scratch.ok("mbi-eval moves 80"), &line);
    assert_eq!(&scratch.json("mbi-eval export --format moves")[80]["moves"][0], best);
    scratch.refuses("mbi-eval moves 80 --after e4 --lines 4", "rates more than 3 of these moves");
}

#[test]
fn a_stored_reply_is_what_a_search_of_that_position_gives() {
    let scratch = Scratch::with_stockfish();
    let summary = scratch.json("mbi-eval moves --replies --nodes 5k --sp 80");
    assert_eq!(summary["analysed"], 21);
    assert_eq!(summary["missing"], 0);

    let searched =
        scratch.json_without_sources("mbi-eval moves 80 --after O-O --nodes 5k --lines 3");
    assert_eq!(
        scratch.json_without_sources("mbi-eval moves 80 --after O-O --dir mbi-run"),
        searched
    );
    assert_has(&scratch.ok("mbi-eval verify --sp 80"), "All 21 match");

    // Until the start itself is searched, every first move's value is marked as rough.
    let rough = scratch.json("mbi-eval moves 80 --dir mbi-run");
    assert_eq!(rough["moves"].as_array().unwrap().len(), 21);
    assert!(rough["moves"].as_array().unwrap().iter().all(|rated| rated["rough"] == true));

    scratch.ok("mbi-eval moves --nodes 20k");
    scratch.ok("mbi-eval moves --nodes 20k --sp 80 --dir alone");
    let run = Run::open(scratch.path("mbi-run")).unwrap();
    let alone = Run::open(scratch.path("alone")).unwrap();
    assert_consistent_advice(&run, "80".parse().unwrap(), &alone, 5000);
}

#[test]
fn a_folder_s_replies_are_the_same_however_the_work_was_split() {
    let scratch = Scratch::with_fake_engine();
    let export =
        |folder: &str| scratch.ok(&format!("mbi-eval export --format replies --dir {folder}"));
    let work = "mbi-eval moves --replies --nodes 5k --sp 0,80,518";
    scratch.ok(&format!("{work} --dir whole"));
    let count = scratch.record_count("whole");

    scratch.interrupt_after(
        &format!("{work} --engine-arg search-ms=40"),
        "mbi-run",
        3,
        Signal::Kill,
    );
    assert_has(
        &scratch.exits(2, "mbi-eval export").stderr,
        &format!("of {count} first moves at 5k nodes"),
    );

    scratch.ok("mbi-eval moves --replies");
    assert_eq!(export("mbi-run"), export("whole"));
    assert_eq!(scratch.record_count("mbi-run"), count);

    for shard in 1..=2 {
        scratch.ok(&format!("{work} --shard {shard}/2 --dir {shard}"));
    }

    assert_has(&scratch.ok("mbi-eval merge 1 --dir joined"), "searches for moves");
    assert_has(&scratch.ok("mbi-eval merge 2 --dir joined"), "Nothing is missing");
    assert_eq!(export("joined"), export("whole"));

    assert_has(&scratch.ok("mbi-eval verify"), "All 3 match");

    let miscounts = "--engine-arg fault=miscounts --engine-arg nodes=5000";
    let text = scratch.exits(1, &format!("mbi-eval verify {miscounts}")).stdout;
    assert_has(&text, "3 of 3 differ");
    assert_has(&text, "replies to 1. ");
}

#[test]
fn the_fixture_with_replies_opens_with_nothing_missing() {
    let run = Run::open(fixture("format-2/replies")).unwrap();
    let replies = MovesPlan::new().replies(true).results(&run).unwrap();
    assert_eq!(replies.len(), 61);
    assert_eq!(run.missing().unwrap().analyses, 0);

    for row in run.index().unwrap().rows() {
        assert!(run.moves(&row.sp.into(), None).unwrap().unwrap().replies_engine.is_some());
    }
}
