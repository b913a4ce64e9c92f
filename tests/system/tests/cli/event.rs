//! `event new`, `event draw` and `event check`. See also `event_corrections.rs` and `sheets.rs`.

use std::{collections::BTreeSet, fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use crate::support::{CommandOutput, Scratch, assert_has, fixture};

/// Creates a folder with the event `open.json`, of which no round is drawn yet.
fn with_event(rounds: usize) -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "mbi-eval event new open.json --rounds {rounds} --min-mbi 90 --name Club~open"
    ));
    scratch
}

/// Returns the start of each drawn round of an event.
fn drawn_starts(event: &Value) -> Vec<&str> {
    event["rounds"]
        .as_array()
        .unwrap()
        .iter()
        .map(|round| round["start"].as_str().unwrap())
        .collect()
}

#[test]
fn each_round_is_a_plain_draw_with_its_own_seed_from_the_starts_that_are_left() {
    let scratch = with_event(3);
    let mut drawn: Vec<String> = Vec::new();
    for seed in ["a", "-b", "ü~€"] {
        let plain = scratch.json(&format!(
            "mbi-eval draw --min-mbi 90 --seed {seed} --exclude ,{}",
            drawn.join(",")
        ));
        drawn.push(plain["drawn"][0]["name"].as_str().unwrap().into());
        assert_eq!(
            drawn_starts(&scratch.json(&format!("mbi-eval event draw open.json --seed {seed}"))),
            drawn
        );
    }

    // A seed that was used before shows its round again, and one more seed finds no round left.
    let before = scratch.read("open.json");
    let CommandOutput { stdout: again, stderr: notes } =
        scratch.exits(0, "mbi-eval event draw open.json --seed -b");
    assert_has(&again, &format!("Round 2 of 3: SP {}", drawn[1]));
    assert_has(&notes, "nothing new is drawn");
    scratch.refuses("mbi-eval event draw open.json --seed d", "every round is drawn, 3 in all");
    assert_eq!(scratch.read("open.json"), before);

    let list = scratch.json("mbi-eval draw --min-mbi 90");
    let checked = scratch.json(&format!(
        "mbi-asym event check open.json --expect-list {}",
        list["list_hash"].as_str().unwrap()
    ));
    assert_eq!(checked["candidates"], list["candidates"]);
    scratch.exits(1, "mbi-eval event check open.json --expect-list 00");
}

#[test]
fn simultaneous_draws_each_get_a_round() {
    let scratch = with_event(12);
    let draws: Vec<_> = (0..12)
        .map(|seed| scratch.spawn(&format!("mbi-eval event draw open.json --seed {seed}")))
        .collect();
    for mut running in draws {
        assert!(running.wait().success());
    }

    let event = scratch.json("mbi-eval event check open.json");
    let distinct_starts: BTreeSet<&str> = drawn_starts(&event).into_iter().collect();
    assert_eq!(distinct_starts.len(), 12);
}

/// Returns the text of an event file of format 1, with two of its four rounds drawn.
fn format_1_event() -> String {
    fs::read_to_string(fixture("event-1.json")).unwrap()
}

#[test]
fn any_change_to_an_event_file_fails_its_check() {
    let scratch = Scratch::new();
    let original: Value = serde_json::from_str(&format_1_event()).unwrap();
    for (field, value, expected) in [
        ("/candidates/0", json!("1"), "the candidates have the hash"),
        ("/candidates/0", json!("960"), "not a list of different starts"),
        ("/list_hash", json!("00"), "not the one stated"),
        ("/rounds/0/seed", json!("another"), "the seed of round 1 gives"),
        ("/rounds/1/seed", original["rounds"][0]["seed"].clone(), "round 2 has no seed of its own"),
        ("/rounds/1/start", original["candidates"][0].clone(), "the seed of round 2 gives"),
        ("/rounds/1/start", json!("none"), "not none"),
        ("/rounds/1/round", json!(3), "round 3 stands where"),
        ("/planned_rounds", json!(1), "round 2 stands where"),
    ] {
        let mut changed = original.clone();
        *changed.pointer_mut(field).unwrap() = value;
        scratch.write("open.json", changed.to_string());
        assert_has(&scratch.exits(1, "mbi-eval event check open.json").stdout, expected);
        scratch.refuses("mbi-eval event draw open.json --seed x", "fails its check");
        scratch.refuses("mbi-eval event sheet open.json -o x.html", "fails its check");
    }
}

#[test]
fn an_event_file_that_an_editor_saved_with_an_extra_field_can_be_continued() {
    let scratch = Scratch::new();
    let text = format_1_event();
    let original: Value = serde_json::from_str(&text).unwrap();
    let edited = text.replacen('{', "{\"venue\": \"Hall\",", 1).replace('\n', "\r\n");
    scratch.write("open.json", format!("\u{feff}{edited}"));

    let continued = scratch.json("mbi-eval event draw open.json --seed x");
    assert_eq!(drawn_starts(&continued).len(), 3);
    assert_eq!(drawn_starts(&continued)[..2], drawn_starts(&original));
    assert_has(&scratch.read("open.json"), "Hall");
}

#[test]
fn an_event_file_that_is_cut_off_or_of_a_later_format_is_refused() {
    let scratch = Scratch::new();
    let text = format_1_event();
    let later_format = text.replace("format\": 1", "format\": 4");
    let impossible_format = text.replace("format\": 1", "format\": 0");
    for (contents, expected) in [
        (&text[..200], "EOF"),
        (&later_format, "a later release"),
        (&impossible_format, "no release writes format 0"),
    ] {
        scratch.write("open.json", contents);
        scratch.refuses("mbi-eval event check open.json", expected);
    }
}

#[test]
fn no_command_and_no_failed_write_damages_an_event_file() {
    let scratch = with_event(2);
    let before = scratch.read("open.json");
    scratch.refuses("mbi-eval event new open.json --rounds 2", "refusing to overwrite open.json");
    scratch.refuses("mbi-eval export -o open.json", "refusing to overwrite the event file");
    scratch.refuses("mbi-eval event sheet open.json -o open.json", "refusing to overwrite");
    scratch.refuses("mbi-eval event sheet open.json -o x.html", "see `mbi-eval event draw`");
    scratch.refuses("mbi-eval event new big.json --rounds 961", "961 rounds from a list of 960");

    #[cfg(unix)]
    {
        let file_size_limit = ["sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh"];
        let mut cut_off =
            scratch.wrapped_command(&file_size_limit, "mbi-eval event draw open.json --seed x");
        assert_eq!(cut_off.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(scratch.read("open.json"), before);
    assert_eq!(scratch.entry_count(), 1);
}

#[test]
fn an_event_file_is_recognised_by_parsing_it_and_not_by_its_first_bytes() {
    let scratch = Scratch::with_inputs();
    let mut event: Value =
        serde_json::from_slice(&fs::read(fixture("event-1.json")).unwrap()).unwrap();
    event["a_long_field_that_sorts_first"] = "x".repeat(100_000).into();
    scratch.write("sorted.json", event.to_string());
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(event.to_string().as_bytes()).unwrap();
    scratch.write("packed.json.gz", encoder.finish().unwrap());
    let rounds = event["rounds"].as_array().unwrap().len();
    for file in ["sorted.json", "packed.json.gz"] {
        scratch
            .refuses_and_changes_nothing(&format!("mbi-eval export -o {file}"), "the event file");
        assert_eq!(
            scratch.json(&format!("mbi-eval draw --exclude-file {file}"))["candidates"],
            960 - rounds
        );
    }

    scratch
        .refuses_and_changes_nothing("mbi-eval event draw packed.json.gz --seed new", "unpack it");

    scratch
        .write("odd.pgn", format!("[Event \"event_format\"]\n{}", scratch.read("tag-twice.pgn")));
    assert_eq!(scratch.json("mbi-eval draw --exclude-file odd.pgn")["candidates"], 959);
}
