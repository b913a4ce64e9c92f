//! Ordinary input that could give a wrong answer which looks right.

use serde_json::Value;

use crate::support::{Scratch, assert_has, column};

fn figures(consensus: &Value, name: &str) -> Vec<f64> {
    let rows = consensus["positions"].as_array().unwrap();
    rows.iter().map(|row| row[name].as_f64().unwrap()).collect()
}

/// How many starts have another value or range in the two.
fn moved(one: &Value, other: &Value, by_more_than: f64) -> usize {
    let [one, other] = [one, other].map(|all| figures(all, "consensus_cp"));
    one.iter().zip(other).filter(|(one, other)| (*one - other).abs() > by_more_than).count()
}

#[test]
fn one_mistyped_cell_is_named_and_moves_no_other_start() {
    let scratch = Scratch::with_inputs();
    scratch.write("right.csv", scratch.read("one-typo.csv").replace("100,3500", "100,35"));
    for order in ["{} builtin", "builtin {}"] {
        let [right, typo] = ["right.csv", "one-typo.csv"]
            .map(|file| scratch.json(&format!("mbi-eval combine {}", order.replace("{}", file))));
        assert_has(&typo["notes"].to_string(), "has 3500 for SP 100");
        assert!(moved(&right, &typo, 0.5) <= 1, "{order}");
    }
}

#[test]
fn a_source_that_is_derived_shifted_or_unrelated_is_named_and_changes_nothing() {
    let scratch = Scratch::with_inputs();
    let alone = scratch.json("mbi-eval combine builtin -o own.csv");
    let values = column(&scratch.ok("mbi-eval export --at 1M"), "eval_cp");
    let table = |value_of: fn(usize) -> usize| {
        let rows = (0..960).map(|sp| format!("{sp},{}\n", values[value_of(sp) % 960]));
        format!("sp,eval_cp\n{}", String::from_iter(rows))
    };
    scratch.write("shifted.csv", table(|sp| sp + 1));
    // With back ranks beside the numbers, a numbering of its own cannot be the cause.
    let shuffled = table(|sp| sp * sp * sp / 7 + sp * 331);
    let setups =
        ["setup".into()].into_iter().chain(column(&scratch.ok("mbi-eval export"), "setup"));
    let rows = shuffled.lines().zip(setups).map(|(row, setup)| format!("{row},{setup}\n"));
    scratch.write("shuffled.csv", String::from_iter(rows));
    for (file, words) in [
        ("own.csv", "a copy or a mean"),
        ("shifted.csv", "moved by a row"),
        ("shuffled.csv", "agrees with no other"),
    ] {
        for sources in [format!("builtin {file}"), format!("{file} builtin")] {
            let joined = scratch.json(&format!("mbi-eval combine {sources}"));
            let note = joined["notes"][0].as_str().unwrap_or_default();
            assert!(note.starts_with(file) && note.contains(words), "{sources}: {note}");
            assert!(joined["positions"] == alone["positions"], "{sources}");
        }
    }
    scratch.ok("mbi-eval export -o index.csv");
    scratch.refuses("mbi-eval combine index.csv shifted.csv", "moved by a row");
}

#[test]
fn a_consensus_by_signed_value_calls_no_start_fair() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine signed-a.csv signed-b.csv --rank-by signed -o s.csv");
    scratch.refuses("mbi-eval draw --consensus s.csv --min-consensus 50", "ranked by signed value");
    let text = scratch.ok("mbi-eval show 44 --consensus s.csv --rank-by signed --json");
    for shown in
        [serde_json::from_str(&text).unwrap(), scratch.json("mbi-eval show 44 --rank-by signed")]
    {
        assert!(!shown["sentence"].as_str().unwrap().contains("fair"), "{}", shown["sentence"]);
    }
    scratch.write(
        "edited.csv",
        "sp,consensus_cp,consensus,consensus_low,consensus_high\n0,5,0,0,9\n1,50,100,9,100\n",
    );
    scratch.refuses("mbi-eval show 0 --consensus edited.csv", "does not follow");
}

#[test]
fn a_name_that_only_holds_the_word_score_does_not_pick_the_column() {
    let scratch = Scratch::with_inputs();
    scratch.refuses("mbi-eval compare builtin cpl-beside-score.csv", "give --column start_cpl");
    assert_eq!(
        scratch.json("mbi-eval compare builtin cpl-beside-score.csv --column start_cpl")["n"],
        6
    );
}

#[test]
fn a_pair_that_is_searched_now_has_a_budget_and_no_stage() {
    let text = Scratch::fake().ok("mbi-asym show 123/777 --nodes 300k --details");
    assert_has(&text, "cp for White, at 300k nodes");
    assert!(!["S0", "verified", "full depth"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn each_draw_rate_says_what_it_is() {
    let scratch = Scratch::fake();
    for line in [
        "mbi-eval show 518 --details",
        "mbi-asym rating --builtin",
        "mbi-asym hunt --help",
        "mbi-asym draw --help",
    ] {
        let words = scratch.ok(line).split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&words, "Stockfish's model of its own games");
    }
}

#[test]
fn a_book_as_pgn_holds_the_starts_of_the_book_as_epd() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval export --min-edge 60 --format pgn-book -o book.pgn");
    let (book, epd) =
        (scratch.read("book.pgn"), scratch.ok("mbi-eval export --min-edge 60 --format epd"));
    assert_eq!(book.matches("[FEN ").count(), epd.lines().count());
    assert!(epd.lines().all(|line| book.contains(line.split(' ').next().unwrap())));
}
