//! `event void` and `event extend`, and the safeguards of an event's draws.
//!
//! The cases in `events.json` are shared with the JavaScript of the pages, which must agree.

use std::{fs, path::Path};

use chess960_balance::{
    Tournament,
    draws::{EventRecord, NextDraw},
    errors::Result,
};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, fixture, workspace_path};

fn shared_cases() -> Value {
    let file = workspace_path("crates/chess960-balance/tests/cases/events.json");
    serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap()
}

/// Applies one step of a story to the event in `file`. A step is a draw, a void or an extension.
fn apply_step(step: &Value, file: &Path) -> Result<Tournament> {
    let number = |field: &str| step[field].as_u64().map(|number| number as usize);
    if let Some(seed) = step["draw"].as_str() {
        let draw = NextDraw::new(seed).round(number("round")).force(step["force"] == true);
        draw.draw(file).map(|(event, _)| event)
    } else if let Some(round) = number("void") {
        Tournament::void(file, round, step["reason"].as_str().unwrap())
    } else {
        Tournament::extend(file, number("extend").unwrap())
    }
}

#[test]
fn each_shared_story_ends_as_expected_and_a_refused_step_changes_nothing() {
    let cases = shared_cases();
    let scratch = Scratch::new();
    let file = scratch.path("open.json");
    for story in cases["stories"].as_array().unwrap() {
        fs::write(&file, cases["event"].to_string()).unwrap();
        for step in story["steps"].as_array().unwrap() {
            let before = scratch.read("open.json");
            let outcome = apply_step(step, &file);
            match step["refused"].as_str() {
                Some(wordings) => {
                    let message = outcome.unwrap_err().to_string();
                    assert!(
                        wordings.split('|').any(|wording| message.contains(wording)),
                        "{message}"
                    );
                    assert_eq!(scratch.read("open.json"), before);
                }
                None => assert_eq!(outcome.unwrap().faults(), [""; 0], "{step}"),
            }
        }

        let event = Tournament::open(&file).unwrap();
        let standing: Vec<_> = event.rounds().into_iter().map(|round| round.start).collect();
        assert_eq!(json!(standing), story["standing"], "{}", story["name"]);
        assert_eq!(json!(event.corrections()), story["corrections"]);
    }
}

#[test]
fn each_shared_check_finds_the_expected_faults() {
    let cases = shared_cases();
    for check in cases["checks"].as_array().unwrap() {
        let mut event = cases["event"].clone();
        event.as_object_mut().unwrap().extend(check["change"].as_object().unwrap().clone());
        let event = EventRecord::from_json(&event.to_string()).unwrap();
        assert_eq!(json!(event.faults()), check["faults"], "{check}");
    }
}

#[test]
fn both_programs_put_corrections_on_record_in_checks_and_sheets() {
    for program in ["mbi-eval", "mbi-asym"] {
        let scratch = Scratch::new();
        let event = |arguments: &str| format!("{program} event {arguments}");
        let hash = scratch.json(&event("new open.json --rounds 1"))["list_hash"].clone();
        let first_start =
            scratch.json(&event("draw open.json --seed a~b"))["rounds"][0]["start"].clone();

        scratch.ok(&event("void open.json --round 1 --reason <b>Leaked"));
        scratch.ok(&event("extend open.json --rounds 1"));
        scratch.refuses(&event("draw open.json --seed c --round 2"), "round 1 is due");
        scratch.refuses(&event("draw open.json --seed AB"), "--force");

        scratch.ok(&event("draw open.json --seed AB --force --round 1"));

        let checked = scratch.json(&event("check open.json"));
        let void =
            json!([{ "round": 1, "seed": "a b", "start": first_start, "reason": "<b>Leaked" }]);
        assert_eq!(checked["voided"], void);
        assert_eq!(checked["list_hash"], hash);
        assert_ne!(checked["rounds"][0]["start"], first_start);
        assert_has(&scratch.ok(&event("check open.json")), "is void: <b>Leaked");

        scratch.ok(&event("sheet open.json -o sheets.html"));
        for expected in ["is void: &#60;b&#62;Leaked", "1 round was added after draw 1."] {
            assert_has(&scratch.read("sheets.html"), expected);
        }
    }
}

#[test]
fn an_event_of_format_2_keeps_its_corrections_and_can_be_continued() {
    let scratch = Scratch::new();
    fs::copy(fixture("event-2.json"), scratch.path("open.json")).unwrap();
    let (event, round) = Tournament::draw(scratch.path("open.json"), "x").unwrap();
    assert_eq!(round.round, 3);
    assert_eq!(event.planned_rounds(), 3);
    assert_eq!(event.rounds().len(), 3);
    assert_eq!(event.voided()[0].round, 2);
    assert_eq!(event.extensions()[0].after_draws, 3);
}
