//! The printable sheets and the PGN that `draw` and `event sheet` write.

use crate::support::{Scratch, assert_has, fixture};

#[test]
fn sheets_and_pgn_show_values_only_when_asked_and_escape_the_event_s_name() {
    let scratch = Scratch::new();
    scratch.ok("mbi-eval event new e.json --rounds 2 --name <script>\"]");
    for seed in ["a", "b"] {
        scratch.ok(&format!("mbi-eval event draw e.json --seed {seed}"));
    }

    for command in ["event sheet e.json", "draw --count 2 --seed a --name <script>\"]"] {
        let written = |name: &str, flags: &str| {
            scratch.ok(&format!("mbi-eval {command} -o {name} {flags}"));
            scratch.read(name)
        };
        let page = written("r.html", "");
        let pgn = written("r.pgn", "--pgn-variant fischerandom");
        assert_eq!(page.matches("<article").count(), 2);
        assert!(!page.contains("<script"));
        assert!(!page.contains("centipawns"));
        assert!(!pgn.contains("centipawns"));
        assert_eq!(pgn.matches("[Event \"<script>\\\"]\"]\n").count(), 2);
        assert_has(&pgn, "[Variant \"fischerandom\"]");
        assert_has(&written("r.html", "--with-values"), "centipawns for White, MBI");
    }

    scratch.ok("mbi-eval event sheet e.json --round 2 -o r.pgn");
    let pgn = scratch.read("r.pgn");
    assert_eq!(pgn.matches("[Round \"2\"]").count(), pgn.matches("[Round").count());
    scratch.refuses("mbi-eval event sheet e.json --round 3 -o r.pgn", "round 3 is not among them");
}

#[test]
fn a_report_and_an_export_write_the_chosen_pgn_variant() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-2/index"), "run");
    scratch.ok("mbi-eval report --dir run --pgn-variant fischerandom");
    let games = scratch.ok("mbi-eval export --dir run --format pgn --pgn-variant fischerandom");
    assert!(games.contains("fischerandom"));
    assert!(!games.contains("Chess960"));
    assert!(games == scratch.read("run/report/games.pgn"));
}

#[test]
fn a_sheet_leads_with_the_consensus_and_says_that_its_values_are_unchecked() {
    let scratch = Scratch::new();
    scratch.ok("mbi-eval event new e.json --rounds 1 --min-consensus 50");
    let start = scratch.json("mbi-eval event draw e.json --seed x")["rounds"][0]["start"].take();
    let consensus =
        scratch.json(&format!("mbi-eval show {}", start.as_str().unwrap()))["consensus"].take();
    scratch.ok("mbi-eval event sheet e.json --with-values -o event.html");
    scratch.ok("mbi-eval draw --min-consensus 50 --seed x --with-values -o draw.html");
    for sheet in ["event.html", "draw.html"] {
        assert_has(&scratch.read(sheet), &format!(">Consensus {consensus} of 100"));
    }

    assert_has(&scratch.read("event.html"), "as the event file has them");
    assert_has(&scratch.ok("mbi-eval event check e.json"), "does not cover");
}

#[test]
fn the_pgn_of_an_event_has_players_and_splits_a_long_seed_into_legal_tags() {
    let scratch = Scratch::with_fake_engine();
    let seed = "\u{e9}x".repeat(500);
    scratch.ok("mbi-eval event new e.json --rounds 1");
    scratch.ok(&format!("mbi-eval event draw e.json --seed {seed}"));
    scratch.ok("mbi-eval event sheet e.json -o rounds.pgn");
    let pgn = scratch.read("rounds.pgn");
    assert_has(&pgn, "[White \"White\"]\n[Black \"Black\"]");

    let parts: Vec<&str> = pgn
        .lines()
        .filter(|line| line.starts_with("[Seed"))
        .map(|line| line.split('"').nth(1).unwrap())
        .collect();
    assert!(parts.iter().all(|part| part.len() <= 255));
    assert_eq!(parts.concat(), seed);
}
