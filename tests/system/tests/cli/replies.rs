//! Black's replies, and the one voice of all advice.

use chess960_balance::{
    BuiltinPart, MovesPlan, Opening, Run, Sp,
    moves::{Lines, RatedMove},
};

use crate::support::{Scratch, Signal, assert_has, fixture};

/// Checks each rule of advice on one start that has all its replies at `first_stage` nodes or more.
fn assert_one_voice(run: &Run, sp: Sp, own_search: &Run, first_stage: u64) {
    let look_up = |run: &Run, moves: &str, lines| {
        let found = run.moves(&Opening::after(sp.into(), moves).unwrap(), lines).unwrap();
        found.unwrap_or_else(|| panic!("SP {sp} has no answer after {moves:?}"))
    };
    let (best, all) = (look_up(run, "", None), look_up(run, "", Some(Lines::ALL)));
    assert_eq!(
        (&all.moves[..best.moves.len()], all.good_moves),
        (&best.moves[..], best.good_moves)
    );
    assert!(all.moves.is_sorted_by(|one, next| one.eval_cp >= next.eval_cp), "SP {sp}");
    assert_eq!(best.moves.iter().filter(|one| one.good).count(), all.good_moves);

    let own = look_up(own_search, "", None);
    for one in &all.moves {
        let replies = look_up(run, one.first.uci(), None);
        assert_eq!(one.pv.uci(), format!("{} {}", one.first.uci(), replies.moves[0].pv.uci()));
        let of_own = own.moves.iter().find(|rated| rated.first == one.first);
        let went_deeper = replies.nodes.get() > first_stage;
        assert_eq!(one.rough, of_own.is_none() && !went_deeper);
        // A look-up does not give the earlier stages, so the peers' tests check those means.
        if went_deeper {
            continue;
        }
        let searches = of_own.into_iter().chain([&replies.moves[0]]);
        let weight = |rated: &RatedMove| (rated.nodes.get() as f64).sqrt();
        let sum: f64 = searches.clone().map(|it| weight(it) * f64::from(it.eval_cp.unwrap())).sum();
        assert_eq!(one.eval_cp, Some((sum / searches.map(weight).sum::<f64>()).round() as i32));
    }
}

#[test]
fn every_first_move_of_all_960_has_replies_and_the_advice_has_one_voice() {
    let run = Run::builtin().unwrap();
    let index = run.index().unwrap();
    let replies =
        MovesPlan::new().replies(true).results(&BuiltinPart::Replies.open().unwrap()).unwrap();
    assert_eq!(replies.len(), 18_882);
    assert!(replies.iter().all(|found| found.moves.len() == 3 && found.nodes.get() >= 400_000));

    for (sp, of_start) in Sp::all().zip(replies.chunk_by(|one, next| one.pair == next.pair)) {
        let all = run.moves(&sp.into(), Some(Lines::ALL)).unwrap().unwrap();
        assert_eq!(all.moves.len(), of_start.len());
        assert_eq!(index.get(sp).unwrap().best_move.as_ref(), Some(&all.moves[0].first));
        assert_one_voice(&run, sp, &BuiltinPart::Moves.open().unwrap(), 400_000);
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
    assert_has(&scratch.ok("mbi-eval show 80"), &format!("Best line {line}"));
    assert_has(&scratch.ok("mbi-eval moves 80"), &line);
    assert_eq!(&scratch.json("mbi-eval export --format moves")[80]["moves"][0], best);
    scratch.refuses("mbi-eval moves 80 --after e4 --lines 4", "rates more than 3 of these moves");
}

#[test]
fn a_stored_reply_is_what_a_search_of_that_position_gives() {
    let scratch = Scratch::real();
    let summary = scratch.json("mbi-eval moves --replies --nodes 5k --sp 80");
    assert_eq!((&summary["analysed"], &summary["missing"]), (&21.into(), &0.into()));
    let searched = scratch.numbers("mbi-eval moves 80 --after O-O --nodes 5k --lines 3");
    assert_eq!(scratch.numbers("mbi-eval moves 80 --after O-O --dir mbi-run"), searched);
    assert_has(&scratch.ok("mbi-eval verify --sp 80"), "All 21 match");

    // With no search for first moves, every one is rough.
    let rough = scratch.json("mbi-eval moves 80 --dir mbi-run");
    assert_eq!(rough["moves"].as_array().unwrap().len(), 21);
    assert!(rough["moves"].as_array().unwrap().iter().all(|one| one["rough"] == true));
    scratch.ok("mbi-eval moves --nodes 20k");
    scratch.ok("mbi-eval moves --nodes 20k --sp 80 --dir alone");
    let [run, alone] = ["mbi-run", "alone"].map(|folder| Run::open(scratch.path(folder)).unwrap());
    assert_one_voice(&run, "80".parse().unwrap(), &alone, 5000);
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
        &scratch.exits(2, "mbi-eval export").1,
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
    scratch.refuses("mbi-eval moves --replies", "give --nodes 1M");
    scratch.refuses("mbi-eval moves 0 --replies --nodes 5k", "--replies");
    let before = scratch.manifest("mbi-run");
    scratch.ok("mbi-eval moves --replies --nodes 5k --shard 1/2");
    scratch.ok("mbi-eval withdraw --nodes 5k");
    assert_eq!(scratch.manifest("mbi-run"), before);
}

#[test]
fn the_fixture_with_replies_opens_whole() {
    let run = Run::open(fixture("format-2/replies")).unwrap();
    let replies = MovesPlan::new().replies(true).results(&run).unwrap();
    assert_eq!((replies.len(), run.missing().unwrap().analyses), (61, 0));
    for row in run.index().unwrap().rows() {
        assert!(run.moves(&row.sp.into(), None).unwrap().unwrap().replies_engine.is_some());
    }
}

#[test]
fn a_move_that_attacks_an_undefended_pawn_says_so_in_text_and_in_pgn() {
    let scratch = Scratch::with_flags(&[]);
    assert!(!scratch.ok("mbi-eval moves 518 --lines all").contains("Threats"));
    let run = Run::builtin().unwrap();
    let all =
        Vec::from_iter(Sp::all().take(100).map(|sp| run.moves(&sp.into(), None).unwrap().unwrap()));
    let is_threat = |one: &&RatedMove| one.good && !one.attacks.is_empty();
    let (sp, one) = all
        .iter()
        .find_map(|found| Some((found.pair.white(), found.moves.iter().find(is_threat)?)))
        .unwrap();
    let threat = format!("attacks the undefended pawn on {}", one.attacks[0]);
    assert_has(&scratch.ok(&format!("mbi-eval moves {sp}")), &format!("{} {threat}", one.first));
    assert_has(&scratch.ok(&format!("mbi-eval moves {sp} -o -")), &threat);

    scratch.ok("mbi-eval moves 80 -o prep.pgn");
    assert_eq!(scratch.read("prep.pgn"), scratch.ok("mbi-eval moves 80 -o -"));
    scratch.refuses("mbi-eval moves 80 -o prep.csv", "cannot be written as");
}
