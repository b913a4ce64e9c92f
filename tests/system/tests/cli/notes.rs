//! The notes and caveats that tell a user what a command ignored, guessed or cannot vouch for.

use crate::support::{Scratch, assert_has, single_line};

#[test]
fn whatever_is_ignored_or_guessed_gets_a_note() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-1");
    scratch.ok("mbi-eval validate --games 2 --move-nodes 1k");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    scratch.ok("mbi-asym run --stages 1k:0 --sample 2 --doublings 0");
    for (line, note) in [
        ("mbi-eval validate --games 1", "keeps its 2 games"),
        ("mbi-eval validate --sample 60", "only 2 starts"),
        ("mbi-asym status", "--dir asym-hunt"),
        ("mbi-asym show 1/2", "--dir asym-hunt"),
    ] {
        let notes = scratch.exits(0, line).stderr;
        assert_eq!(notes.matches(note).count(), 1, "{line}: {notes}");
    }

    assert!(!scratch.exits(0, "mbi-asym show 1/2 --nodes 2k").stderr.contains("asym-run"));

    scratch.write("one.csv", "sp,cp\n0,10\n");
    assert_has(&scratch.ok("mbi-eval compare one.csv"), "nothing to compare");
}

#[test]
fn a_run_of_only_some_starts_gets_a_warning_that_names_the_built_in_data() {
    let scratch = Scratch::with_fake_engine();
    let assert_warns = |expected: &str| {
        for line in ["draw --min-mbi 50 --seed x", "export --format epd", "show 0"] {
            let warning =
                scratch.exits(0, &format!("mbi-eval {line} --quiet --dir mbi-run")).stderr;
            assert_has(&warning, expected);
            assert_has(&warning, "--builtin");
        }

        scratch.refuses("mbi-eval show 518 --dir mbi-run", "--builtin");
    };
    scratch.ok("mbi-eval run --nodes 2k --sp 0-1");
    assert_warns("Only 2 of 960 starts are searched");

    scratch.ok("mbi-eval run --sp 0-959 --shard 1/48");
    assert_warns("It has 21 of 960 searches");
    assert_has(&scratch.exits(0, "mbi-eval export").stderr, "This run is unfinished");
    assert_eq!(scratch.exits(0, "mbi-eval draw --builtin --quiet").stderr, "");
}

#[test]
fn every_draw_rate_is_said_to_come_from_stockfish_s_model() {
    let scratch = Scratch::with_fake_engine();
    for line in [
        "mbi-eval show 518 --details",
        "mbi-asym rating --builtin",
        "mbi-asym hunt --help",
        "mbi-asym draw --help",
    ] {
        assert_has(&single_line(&scratch.ok(line)), "Stockfish's model of its own games");
    }
}
