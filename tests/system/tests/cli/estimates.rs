//! The answer for any pair. The library's own tests check the estimates on a made-up screen.

use crate::support::{Scratch, assert_has};

#[test]
fn equal_ranks_take_the_value_of_the_index() {
    let scratch = Scratch::with_flags(&[]);
    let shown = scratch.json("mbi-asym show 80/80");
    assert_eq!(shown["searched"]["eval_cp"], scratch.json("mbi-eval show 80")["eval_cp"]);
    assert_has(shown["sentence"].as_str().unwrap(), "At 8M nodes, Stockfish 17.1 gives White");
}

#[test]
fn estimates_are_refused_while_the_screen_is_unfinished() {
    let scratch = Scratch::with_flags(&[]);
    for command in [
        "ranks",
        "export --estimates",
        "draw --estimates",
        "event new e.json --rounds 1 --estimates",
    ] {
        scratch.refuses(&format!("mbi-asym {command}"), "its screen of all pairs is unfinished");
    }
    assert_has(&scratch.ok("mbi-asym show 123/777"), "No search of 123/777");
    scratch.refuses("mbi-eval draw --estimates", "only pairs have estimates");
}

#[test]
fn a_side_s_ranks_filter_a_draw_and_its_book_has_the_drawn_starts() {
    let scratch = Scratch::with_flags(&[]);
    let draw = "mbi-asym draw --white 0-479 --black 480-959 --count 5 --seed x";
    let found = scratch.json(&format!("{draw} -o book.epd"));
    let book = scratch.read("book.epd");
    assert_eq!(book.lines().count(), 5);
    for (start, line) in found["drawn"].as_array().unwrap().iter().zip(book.lines()) {
        let (white, black) = start["name"].as_str().unwrap().split_once('/').unwrap();
        assert!(white.parse::<u16>().unwrap() < 480 && black.parse::<u16>().unwrap() >= 480);
        assert_eq!(format!("{line} 0 1"), start["fen"].as_str().unwrap());
    }
}
