//! `draw`, which picks starts from a seed text in a way that anyone can check and repeat.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture, sha256_hex};

/// Creates a folder in which any attempt to start an engine fails.
fn without_an_engine() -> Scratch {
    Scratch::with_flags(&["--engine", "no-such-engine"])
}

/// Returns the names of the drawn starts, from the JSON of `draw`.
fn drawn_names(draw: &Value) -> Vec<&str> {
    let starts = draw["drawn"].as_array().unwrap();
    starts.iter().map(|start| start["name"].as_str().unwrap()).collect()
}

#[test]
fn a_draw_can_be_checked_with_sha256_alone() {
    let scratch = without_an_engine();
    let filters = "--min-mbi 50 --exclude 518,534";
    let mut names = column(&scratch.ok(&format!("mbi-eval export {filters}")), "sp");
    let hash = sha256_hex(names.join("\n") + "\n");
    assert_eq!(scratch.json(&format!("mbi-eval draw {filters}"))["list_hash"], hash.as_str());

    let command = format!("mbi-eval draw {filters} --count 5 --seed Zürich~2027");
    let draw = scratch.json(&format!("{command} --expect-list {hash}"));
    names.sort_by_key(|name| sha256_hex(format!("Zürich 2027:{name}")));
    assert_eq!(drawn_names(&draw), names[..5]);
    assert_has(draw["command"].as_str().unwrap(), "--seed 'Zürich 2027'");

    assert_eq!(scratch.exits(1, &format!("{command} --expect-list 00")).stdout, "");
    scratch.refuses("mbi-eval draw --count 961 --seed x", "from a list of 960");
}

#[test]
fn a_draw_from_all_960_never_changes() {
    let draw = without_an_engine().json("mbi-eval draw --count 3 --seed test");
    assert_eq!(drawn_names(&draw), ["90", "929", "339"]);
}

#[test]
fn a_draw_that_release_1_0_0_published_still_repeats() {
    let draw = without_an_engine().json(
        "mbi-eval draw --count 3 --seed Club~open~2027 --builtin --min-mbi 50 --exclude 518,534 \
         --expect-list 1f2ab29d0b02f7cf5b7afb5ca69c7756812c7b2a75356f3b3ebde4754d00b6e7",
    );
    assert_eq!(drawn_names(&draw), ["227", "592", "186"], "{draw}");
}

/// `draws.json` lists what release 1.2.0 drew. Each entry has the command as it was `then`, and the
/// command that the upgrade steps give for `today`.
#[test]
fn the_draws_of_release_1_2_0_repeat() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("release-1.2.0"), "old");
    let draws: Vec<Value> = serde_json::from_str(&scratch.read("old/draws.json")).unwrap();
    for old in &draws {
        let line = old["today"].as_str().unwrap();
        let hash = old["list_hash"].as_str().unwrap();
        let draw = scratch.json(&format!("{line} --count 5 --seed Open --expect-list {hash}"));
        assert_eq!(json!(drawn_names(&draw)), old["drawn"]);
    }

    // This command now draws from another list, and must say which flag brings the old one back.
    let line = draws[2]["then"].as_str().unwrap();
    let hash = draws[2]["list_hash"].as_str().unwrap();
    assert_has(
        &scratch.exits(1, &format!("{line} --seed Open --expect-list {hash}")).stderr,
        "--table",
    );
}

#[test]
fn a_published_draw_repeats_after_the_index_was_deepened() {
    let scratch = Scratch::with_fake_engine();
    let draw = "mbi-eval draw --count 3 --seed x --min-mbi 50 --dir mbi-run";
    scratch.ok("mbi-eval run --nodes 2k --sp 0-99");
    let before = scratch.json(draw);
    scratch.ok("mbi-eval deepen --nodes 9k");
    assert_ne!(scratch.json(draw)["list_hash"], before["list_hash"]);

    let repeat = format!("{draw} --expect-list {}", before["list_hash"].as_str().unwrap());
    assert_eq!(scratch.json(&repeat)["drawn"], before["drawn"]);
    scratch.exits(1, &format!("{repeat} --at 9k"));
}

#[test]
fn an_expected_list_matches_only_with_the_filters_that_made_it() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym hunt --want 20 --nodes 5k --dir h");
    let hash = scratch.json("mbi-asym draw --dir h --min-edge 0")["list_hash"].take();
    let repeat = format!("mbi-asym draw --dir h --seed x --expect-list {}", hash.as_str().unwrap());
    assert_eq!(scratch.exits(1, &repeat).stdout, "");

    scratch.ok(&format!("{repeat} --min-edge 0"));
}

#[test]
fn a_draw_whose_list_is_not_the_expected_one_still_prints_json() {
    let text = Scratch::with_fake_engine()
        .exits(1, "mbi-eval draw --seed x --expect-list 00 --json")
        .stdout;
    let draw: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(draw["matches"], false);
    assert!(draw["drawn"].is_null());
    assert_eq!(draw["candidates"], 960);
}

#[test]
fn the_command_that_repeats_a_draw_works_with_file_names_that_begin_with_a_dash() {
    let scratch = Scratch::new();
    scratch.write("-x.csv", "518\n");
    scratch.ok("mbi-eval combine builtin -o=-c.csv");
    let first = scratch.json("mbi-eval draw --seed a --exclude-file=-x.csv --consensus=-c.csv");
    let again = scratch.json(&first["command"].as_str().unwrap().replace('\'', ""));
    assert_eq!(again["drawn"], first["drawn"]);
}

#[test]
fn seeds_that_are_blank_too_long_or_like_an_earlier_one_are_refused() {
    let scratch = Scratch::new();
    scratch.ok("mbi-eval event new e.json --rounds 3");
    scratch.ok("mbi-eval event draw e.json --seed \u{e9}t\u{e9}~4");

    // These differ from that seed by detached accents, an invisible space, or case and width.
    for lookalike in ["e\u{301}te\u{301}~4", "\u{e9}t\u{e9}\u{200b}~4", "\u{c9}T\u{c9}\u{ff14}"] {
        scratch.refuses(&format!("mbi-eval event draw e.json --seed {lookalike}"), "--force");
    }
    for command in ["mbi-eval draw", "mbi-asym draw", "mbi-eval event draw e.json"] {
        scratch.refuses(&format!("{command} --seed ~\u{200b}"), "give a seed with text");
        scratch.refuses(&format!("{command} --seed {}", "x".repeat(1001)), "at most 1000");
    }
}
