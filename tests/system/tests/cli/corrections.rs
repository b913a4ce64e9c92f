//! Void draws, added rounds and the safeguards of a draw. The pages' script passes the same cases.

use std::fs;

use chess960_balance::draws::EventRecord;
use chess960_balance::{Tournament, draws::NextDraw};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, fixture};

fn cases() -> Value {
    let file = fixture("../crates/chess960-balance/tests/cases/events.json");
    serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap()
}

#[test]
fn each_story_ends_as_its_case_says_and_a_refused_step_changes_nothing() {
    let (cases, scratch) = (cases(), Scratch::with_flags(&[]));
    let file = scratch.path("open.json");
    for story in cases["stories"].as_array().unwrap() {
        fs::write(&file, cases["event"].to_string()).unwrap();
        for step in story["steps"].as_array().unwrap() {
            let number = |field: &str| step[field].as_u64().map(|number| number as usize);
            let before = scratch.read("open.json");
            let outcome = match (step["draw"].as_str(), number("void"), number("extend")) {
                (Some(seed), ..) => {
                    let draw = NextDraw::new(seed).round(number("round"));
                    draw.force(step["force"] == true).draw(&file).map(|(event, _)| event)
                }
                (_, Some(round), _) => {
                    Tournament::void(&file, round, step["reason"].as_str().unwrap())
                }
                (.., rounds) => Tournament::extend(&file, rounds.unwrap()),
            };
            match step["refused"].as_str() {
                Some(wordings) => {
                    let message = outcome.unwrap_err().to_string();
                    assert!(wordings.split('|').any(|words| message.contains(words)), "{message}");
                    assert_eq!(scratch.read("open.json"), before);
                }
                None => assert_eq!(outcome.unwrap().faults(), [""; 0], "{step}"),
            }
        }
        let event = Tournament::open(&file).unwrap();
        let standing = Vec::from_iter(event.rounds().into_iter().map(|round| round.start));
        assert_eq!(json!(standing), story["standing"], "{}", story["name"]);
        assert_eq!(json!(event.corrections()), story["corrections"]);
    }
}

#[test]
fn each_check_finds_the_faults_of_its_case() {
    let cases = cases();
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
        let scratch = Scratch::with_flags(&[]);
        let event = |words: &str| format!("{program} event {words}");
        let hash = scratch.json(&event("new open.json --rounds 1"))["list_hash"].clone();
        let first = scratch.json(&event("draw open.json --seed a~b"))["rounds"][0]["start"].clone();

        scratch.ok(&event("void open.json --round 1 --reason <b>Leaked"));
        scratch.ok(&event("extend open.json --rounds 1"));
        scratch.refuses(&event("draw open.json --seed c --round 2"), "round 1 is due");
        scratch.refuses(&event("draw open.json --seed AB"), "--force");
        scratch.ok(&event("draw open.json --seed AB --force --round 1"));

        let found = scratch.json(&event("check open.json"));
        let void = json!([{ "round": 1, "seed": "a b", "start": first, "reason": "<b>Leaked" }]);
        assert_eq!((&found["voided"], &found["list_hash"]), (&void, &hash));
        assert_ne!(found["rounds"][0]["start"], first);
        assert_has(&scratch.ok(&event("check open.json")), "is void: <b>Leaked");
        scratch.ok(&event("sheet open.json -o sheets.html"));
        for words in ["is void: &#60;b&#62;Leaked", "1 round was added after draw 1."] {
            assert_has(&scratch.read("sheets.html"), words);
        }
    }
}

#[test]
fn the_fixture_of_format_2_opens_whole_and_goes_on() {
    let scratch = Scratch::with_flags(&[]);
    fs::copy(fixture("event-2.json"), scratch.path("open.json")).unwrap();
    let (event, round) = Tournament::draw(scratch.path("open.json"), "x").unwrap();
    assert_eq!((round.round, event.planned_rounds(), event.rounds().len()), (3, 3, 3));
    assert_eq!((event.voided()[0].round, event.extensions()[0].after_draws), (2, 3));
}
