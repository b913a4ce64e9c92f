//! Input either reads, or gets a message that names the real cause.

use std::fs;

use crate::support::{Scratch, assert_has};

#[test]
fn an_archive_reads_or_its_kind_is_named() {
    let scratch = Scratch::with_inputs();
    for (file, starts) in
        [("values.tsv.xz", 6), ("ten-starts.csv.bz2", 10), ("long-window.csv.zst", 10)]
    {
        assert_eq!(scratch.json(&format!("mbi-eval compare {file}"))["n"], starts);
    }
    assert_eq!(scratch.json("mbi-eval games deflate64.zip")["games"], 8);
    let zip = fs::read(scratch.path("deflate64.zip")).unwrap();
    assert_eq!(scratch.json_from_pipe("mbi-eval games -", &zip)["games"], 8);
    for (file, cause) in [
        ("encrypted.zip", "is encrypted"),
        ("ppmd.zip", "another method"),
        ("ten-starts.tar.gz", "a tar archive"),
    ] {
        for command in ["games", "compare"] {
            scratch.refuses(&format!("mbi-eval {command} {file}"), cause);
        }
    }
}

#[test]
fn a_start_with_two_values_names_the_column_in_which_its_rows_differ() {
    Scratch::with_inputs().refuses("mbi-eval compare long-table.csv", "the two rows differ in \"");
}

#[test]
fn a_header_with_spaces_reads_as_one_with_tabs() {
    let scratch = Scratch::with_inputs();
    scratch.write("tabs.txt", scratch.read("spaced-header.txt").replace(' ', "\t"));
    let found = scratch.json("mbi-eval compare spaced-header.txt tabs.txt --column %S");
    assert!(found["n"] == 6 && found["spearman"] == 1.0, "{found}");
}

#[test]
fn lichess_s_address_of_a_start_reads_and_other_languages_letters_get_a_hint() {
    let scratch = Scratch::fake();
    assert_eq!(scratch.json("mbi-eval show lichess.org/analysis/chess960?position=80")["sp"], 80);
    scratch.refuses("mbi-eval show TSLDKLST", "English letters");
}

#[test]
fn filters_that_leave_nothing_say_which_one_did_and_what_range_there_is() {
    let scratch = Scratch::fake();
    let draws = "the draw rate runs from";
    for command in ["export", "export -o x.epd", "draw --seed x", "event new e.json --rounds 1"] {
        scratch.refuses(&format!("mbi-asym {command} --draw-rate 5-15"), draws);
    }

    let edge = "the least edge leaves no start. Among those that pass the other filters, the edge runs from 6 cp";
    scratch.refuses("mbi-eval draw --seed x --min-mbi 90 --min-edge 60", edge);
    scratch.ok("mbi-asym run --stages 1k:0,9k:0 --sample 3 --doublings 0");
    scratch.refuses("mbi-asym export -o x.epd --dir asym-run", "which is the full depth");
}

#[test]
fn the_line_that_repeats_a_draw_runs_with_names_that_begin_with_a_dash() {
    let scratch = Scratch::with_flags(&[]);
    scratch.write("-x.csv", "518\n");
    scratch.ok("mbi-eval combine builtin -o=-c.csv");
    let first = scratch.json("mbi-eval draw --seed a --exclude-file=-x.csv --consensus=-c.csv");
    let again = scratch.json(&first["command"].as_str().unwrap().replace('\'', ""));
    assert_eq!(again["drawn"], first["drawn"]);
}

#[test]
fn the_pgn_of_an_event_has_players_and_keeps_to_the_length_of_strings() {
    let (scratch, seed) = (Scratch::fake(), "\u{e9}x".repeat(500));
    scratch.ok("mbi-eval event new e.json --rounds 1");
    scratch.ok(&format!("mbi-eval event draw e.json --seed {seed}"));
    scratch.ok("mbi-eval event sheet e.json -o rounds.pgn");
    let pgn = scratch.read("rounds.pgn");
    assert_has(&pgn, "[White \"White\"]\n[Black \"Black\"]");
    let parts = pgn.lines().filter(|line| line.starts_with("[Seed"));
    let parts = Vec::from_iter(parts.map(|line| line.split('"').nth(1).unwrap()));
    assert!(parts.iter().all(|part| part.len() <= 255) && parts.concat() == seed);
}
