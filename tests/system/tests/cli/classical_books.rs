//! `export --castling KQkq`.

use crate::support::{Scratch, assert_has};

const FILTER: &str = "--white R???K??R --black R???K??R";

#[test]
fn the_book_has_the_18_starts_or_the_324_pairs_with_classical_rights() {
    let scratch = Scratch::with_flags(&[]);
    for (command, count) in [("mbi-eval export", 18), ("mbi-asym export --estimates", 324)] {
        let usual = scratch.ok(&format!("{command} {FILTER} --format epd"));
        let classical = scratch.ok(&format!("{command} {FILTER} --castling KQkq"));
        assert_eq!(classical.lines().count(), count);
        assert_eq!(classical, usual.replace("HAha", "KQkq"));

        scratch.ok(&format!("{command} {FILTER} --castling KQkq -o book.pgn"));
        let games = scratch.read("book.pgn");
        assert_eq!(games.matches(" w KQkq - 0 1").count(), count);
        assert!(!games.contains("Variant"));
    }
}

#[test]
fn any_other_start_or_format_is_refused_and_nothing_is_written() {
    let scratch = Scratch::with_flags(&[]);
    for command in ["mbi-eval export", "mbi-asym export --estimates --white 518"] {
        let (book, message) = scratch.exits(2, &format!("{command} --castling KQkq -o book.epd"));
        assert_has(&message, "--black 'R???K??R'");
        assert!(book.is_empty() && !scratch.path("book.epd").exists());
    }
    scratch
        .refuses(&format!("mbi-eval export {FILTER} --castling KQkq -o book.csv"), "--format epd");
}
