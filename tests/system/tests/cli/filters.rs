//! The filters that choose the starts for a draw, an event, a book or a table.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, assert_has, column, fixture, parse_column};

/// Returns the edge of each row of a table, which is its value's distance from zero.
fn edges(csv: &str) -> Vec<i32> {
    parse_column(csv, "eval_cp").into_iter().map(i32::abs).collect()
}

#[test]
fn filters_and_rankings_apply_to_books_and_tables_alike() {
    let scratch = Scratch::with_flags(&["--engine", "no-such-engine"]);
    let csv = scratch.ok("mbi-eval export --min-edge 20 --max-edge 25");
    assert!(edges(&csv).iter().all(|edge| (20..=25).contains(edge)));

    let fens = column(&csv, "fen").into_iter().map(|fen| fen.replace(" 0 1", "\n"));
    assert_eq!(
        scratch.ok("mbi-eval export --min-edge 20 --max-edge 25 --format epd"),
        fens.collect::<String>()
    );

    let lowest = |csv: &str| parse_column::<i32>(csv, "eval_cp").into_iter().min();
    let best_by_sign = scratch.ok("mbi-eval export --rank-by signed --min-mbi 100");
    assert_eq!(lowest(&best_by_sign), lowest(&scratch.ok("mbi-eval export")));
}

#[test]
fn exclusions_leave_out_exactly_the_starts_that_they_name() {
    let scratch = Scratch::new();
    scratch.ok("mbi-eval event new open.json --rounds 1 --min-mbi 90 --name Club~open");
    let event = scratch.json("mbi-eval event draw open.json --seed a");
    fs::copy(fixture("games.pgn"), scratch.path("games.pgn")).unwrap();
    scratch.write("used.csv", "Year;SP\n2025;7\n");

    let left_out = |flags: &str| -> Vec<usize> {
        let kept: Vec<usize> = parse_column(&scratch.ok(&format!("mbi-eval export {flags}")), "sp");
        (0..960).filter(|sp| !kept.contains(sp)).collect()
    };
    assert_eq!(left_out("--exclude-file games.pgn --exclude-file used.csv"), [0, 7, 80, 518, 959]);

    let drawn_sp: usize = event["rounds"][0]["start"].as_str().unwrap().parse().unwrap();
    assert_eq!(left_out("--exclude-file open.json"), [drawn_sp]);
    assert_eq!(left_out("--unlike-classical 2"), [518]);

    let setups = column(&scratch.ok("mbi-eval export"), "setup");
    let starts_where = |fits: fn(&str) -> bool| -> Vec<usize> {
        (0..960).filter(|&sp| fits(&setups[sp])).collect()
    };
    let has_corner_rooks = |setup: &str| setup.starts_with('R') && setup.ends_with('R');
    assert_eq!(left_out("--exclude r??????r"), starts_where(has_corner_rooks));

    let shares_a_square = |setup: &str| {
        setup.chars().zip("RNBQKBNR".chars()).any(|(piece, classical)| piece == classical)
    };
    assert_eq!(left_out("--unlike-classical 8"), starts_where(shares_a_square));
    scratch.refuses("mbi-eval draw --exclude K???????", "no back rank fits");
    scratch.refuses("mbi-eval draw --unlike-classical 9", "only 8 squares");
    assert_has(&scratch.ok("mbi-eval draw --exclude 0-517,519-959 --seed x"), "518  RNBQKBNR");
}

/// Returns the number of candidates that `--exclude-file` leaves with these arguments.
fn candidates_without(scratch: &Scratch, arguments: &str) -> Value {
    scratch.json(&format!("mbi-eval draw --exclude-file {arguments}"))["candidates"].take()
}

#[test]
fn a_list_of_used_starts_leaves_them_out_or_is_refused() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval event new undrawn.json --rounds 1");
    scratch.write("rounds-only.csv", "round,sp\n1,\n2,\n");
    for (file, expected) in [
        ("rounds-only.csv", "--key"),
        ("pairing-numbers.csv", "--key"),
        ("one-line.txt", "one start on each line"),
        ("hash-mixed.txt", "may be a comment"),
        ("other-variant-list.pgn", "of another variant"),
        ("undrawn.json", "has drawn no start"),
    ] {
        scratch.refuses(
            &format!("mbi-eval event new e.json --rounds 1 --exclude-file {file}"),
            expected,
        );
    }

    scratch.refuses("mbi-asym draw --exclude-file pairing-numbers.csv", "--key");
    scratch.refuses("mbi-eval draw --exclude 518/534", "518/534");
    assert_eq!(candidates_without(&scratch, "pairing-numbers.csv --key SP"), 958);
    assert_eq!(candidates_without(&scratch, "variant-names.pgn"), 960 - 14);

    for command in ["draw --exclude-file", "run --nodes 1k --positions"] {
        let warning = scratch.exits(0, &format!("mbi-eval {command} games.pgn --quiet")).stderr;
        assert_has(&warning, "of classical chess (1)");
    }
}

#[test]
fn a_back_rank_in_a_file_means_what_it_means_in_exclude() {
    let scratch = Scratch::new();
    let all = scratch.json("mbi-asym draw --seed x");
    let pair = all["drawn"][0]["name"].as_str().unwrap();
    let (back_rank, _) = pair.split_once('/').unwrap();
    scratch.write("rank.txt", format!("{back_rank}\n"));
    let by_flag = scratch.json(&format!("mbi-asym draw --exclude {back_rank}"));
    assert_eq!(
        scratch.json("mbi-asym draw --exclude-file rank.txt")["list_hash"],
        by_flag["list_hash"]
    );

    let removed = all["candidates"].as_u64().unwrap() - by_flag["candidates"].as_u64().unwrap();
    assert!(removed > 0);

    let note = scratch.exits(0, "mbi-asym draw --exclude-file rank.txt").stderr;
    assert_has(&note, &format!("leaving out {removed} start"));
}

#[test]
fn a_draw_keeps_to_each_side_s_back_ranks_and_its_book_has_the_drawn_starts() {
    let scratch = Scratch::new();
    let command = "mbi-asym draw --white 0-479 --black 480-959 --count 5 --seed x";
    let draw = scratch.json(&format!("{command} -o book.epd"));
    let book = scratch.read("book.epd");
    assert_eq!(book.lines().count(), 5);

    for (start, line) in draw["drawn"].as_array().unwrap().iter().zip(book.lines()) {
        let (white, black) = start["name"].as_str().unwrap().split_once('/').unwrap();
        assert!(white.parse::<u16>().unwrap() < 480);
        assert!(black.parse::<u16>().unwrap() >= 480);
        assert_eq!(format!("{line} 0 1"), start["fen"].as_str().unwrap());
    }
}

#[test]
fn filters_by_side_and_draw_rate_agree_with_the_exported_columns() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym run --sample 100 --stages 2k:0 --doublings 0");
    let all = scratch.ok("mbi-asym export");
    let values: Vec<i32> = parse_column(&all, "eval_cp");
    let draws_per_mille: Vec<i32> = parse_column(&all, "draw");
    let expected = values
        .into_iter()
        .zip(draws_per_mille)
        .filter(|(cp, draws)| *cp < 0 && (600..=800).contains(draws))
        .count();
    assert!(expected > 2);

    let flags = "--favours Black --draw-rate 60-80 --dir asym-run";
    assert_eq!(column(&scratch.ok(&format!("mbi-asym export {flags}")), "draw").len(), expected);

    let draw = scratch.json(&format!("mbi-asym draw {flags}"));
    assert_eq!(draw["candidates"], expected);
    assert_has(draw["command"].as_str().unwrap(), "--favours black --draw-rate");
}

#[test]
fn draws_and_books_take_even_pairs_unless_a_filter_asks_for_an_edge() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym run --sample 300 --stages 2k:50,5k:40,20k:35 --doublings 0");
    let verified = edges(&scratch.ok("mbi-asym export --dir asym-run --min-nodes 20k"));
    let even = verified.iter().filter(|edge| **edge <= 10).count();
    assert!((1..verified.len()).contains(&even), "{verified:?}");

    for (flags, expected) in [("", even), ("--exclude 0/0", even), ("--min-edge 0", verified.len())]
    {
        let draw = scratch.json(&format!("mbi-asym draw --dir asym-run {flags}"));
        let book = scratch.ok(&format!("mbi-asym export --format epd --dir asym-run {flags}"));
        assert_eq!(draw["candidates"], expected);
        assert_eq!(book.lines().count(), expected);
    }
}

#[test]
fn a_source_is_called_even_only_if_all_its_rows_are() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym hunt --want 20 --nodes 5k --dir h");
    let notes = scratch.exits(0, "mbi-asym export --dir h -o all.csv").stderr;
    assert!(edges(&scratch.read("all.csv")).iter().any(|edge| *edge > 10));

    let uneven = scratch.ok("mbi-asym draw --dir h --min-edge 5 --seed x");
    assert!(!(notes + &uneven).contains("of even"), "{uneven}");
    assert_has(&scratch.ok("mbi-asym draw --dir h --seed x"), "within 10 cp of even");
}

#[test]
fn a_filter_that_leaves_nothing_is_named_with_the_range_that_exists() {
    let scratch = Scratch::with_fake_engine();
    let draw_rate_message = "the draw rate runs from";
    for command in ["export", "export -o x.epd", "draw --seed x", "event new e.json --rounds 1"] {
        scratch.refuses(&format!("mbi-asym {command} --draw-rate 5-15"), draw_rate_message);
    }

    let edge_message = "the least edge leaves no start. Among those that pass the other filters, the edge runs from 6 cp";
    scratch.refuses("mbi-eval draw --seed x --min-mbi 90 --min-edge 60", edge_message);

    scratch.ok("mbi-asym run --stages 1k:0,9k:0 --sample 3 --doublings 0");
    scratch.refuses("mbi-asym export -o x.epd --dir asym-run", "which is the full depth");
}
