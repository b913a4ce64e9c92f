//! `export`, which writes results as tables, opening books or games.

use crate::support::{CommandOutput, Scratch, assert_has};

/// The filter for the starts in which an engine without Chess960 can castle.
const CLASSICAL_KINGS_AND_ROOKS: &str = "--white R???K??R --black R???K??R";

#[test]
fn every_exported_table_and_book_can_be_read_back() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 7k --sp 0-29");
    scratch.ok("mbi-asym run --stages 1k:0 --sample 30 --doublings 0");
    for program in ["mbi-eval", "mbi-asym"] {
        for format in ["csv", "json", "parquet"] {
            scratch.ok(&format!("{program} export -o {program}.{format}"));
            let comparison = scratch.json(&format!("{program} compare {program}.{format}"));
            assert_eq!(comparison["n"], 30, "{program} {format}: {comparison}");
            assert_eq!(comparison["spearman"], 1.0, "{program} {format}: {comparison}");
            scratch.ok(&format!("{program} verify --against {program}.{format}"));
        }
    }

    scratch.ok("mbi-asym export -o DFRC.epd --dir asym-run --min-edge 0");
    scratch.ok("mbi-asym run --stages 1k:0 --pairs DFRC.epd --doublings 0 --dir again");
    assert_eq!(scratch.ok("mbi-asym export --dir again"), scratch.read("mbi-asym.csv"));
}

#[test]
fn a_book_has_the_same_starts_in_pgn_as_in_epd() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval export --min-edge 60 --format pgn-book -o book.pgn");
    let book = scratch.read("book.pgn");
    let epd = scratch.ok("mbi-eval export --min-edge 60 --format epd");
    assert_eq!(book.matches("[FEN ").count(), epd.lines().count());
    assert!(epd.lines().all(|line| book.contains(line.split(' ').next().unwrap())));
}

#[test]
fn a_book_with_classical_castling_has_18_starts_or_324_pairs() {
    let scratch = Scratch::new();
    for (command, count) in [("mbi-eval export", 18), ("mbi-asym export --estimates", 324)] {
        let export = format!("{command} {CLASSICAL_KINGS_AND_ROOKS}");
        let chess960 = scratch.ok(&format!("{export} --format epd"));
        let classical = scratch.ok(&format!("{export} --castling KQkq"));
        assert_eq!(classical.lines().count(), count);
        assert_eq!(classical, chess960.replace("HAha", "KQkq"));

        scratch.ok(&format!("{export} --castling KQkq -o book.pgn"));
        let games = scratch.read("book.pgn");
        assert_eq!(games.matches(" w KQkq - 0 1").count(), count);
        assert!(!games.contains("Variant"));
    }
}

#[test]
fn classical_castling_is_refused_for_other_starts_and_for_tables() {
    let scratch = Scratch::new();
    for command in ["mbi-eval export", "mbi-asym export --estimates --white 518"] {
        let CommandOutput { stdout: book, stderr: message } =
            scratch.exits(2, &format!("{command} --castling KQkq -o book.epd"));
        assert_has(&message, "--black 'R???K??R'");
        assert!(book.is_empty());
        assert!(!scratch.path("book.epd").exists());
    }

    scratch.refuses(
        &format!("mbi-eval export {CLASSICAL_KINGS_AND_ROOKS} --castling KQkq -o book.csv"),
        "--format epd",
    );
}

#[test]
fn a_folder_with_only_replies_has_no_table_to_export() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval moves --replies --nodes 2k --sp 3");
    for format in ["csv", "json"] {
        scratch.refuses(&format!("mbi-eval export --format {format}"), "replies only");
    }
}

#[test]
fn an_engine_s_name_is_escaped_in_tables_pages_and_pgn() {
    let scratch = Scratch::with_fake_engine();
    let run = "mbi-eval run --nodes 7k --sp 0-19";
    scratch.ok(&format!("{run} --engine-arg name==1+1"));
    assert_has(&scratch.ok("mbi-eval export"), ",'=1+1,");

    let name = "--engine-arg name=<script>alert(1)</script>\"]";
    scratch.ok(&format!("{run} --dir script {name}"));
    scratch.ok(&format!("mbi-eval playout 0 --plies 2 --dir script {name}"));
    scratch.ok("mbi-eval report --dir script");
    for page in ["index", "ranking", "events", "method"] {
        assert!(!scratch.read(&format!("script/report/{page}.html")).contains("<script>alert"));
    }

    assert_has(
        &scratch.read("script/report/games.pgn"),
        "[White \"<script>alert(1)</script>\\\"]\"]",
    );
}
