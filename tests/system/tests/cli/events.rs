//! Events, their sheets, and the filters that organisers use.

use std::{collections::BTreeSet, fs};

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture};

fn with_event(rounds: usize) -> Scratch {
    let scratch = Scratch::with_flags(&[]);
    scratch.ok(&format!(
        "mbi-eval event new open.json --rounds {rounds} --min-mbi 90 --name Club~open"
    ));
    scratch
}

fn starts(event: &Value) -> Vec<&str> {
    event["rounds"]
        .as_array()
        .unwrap()
        .iter()
        .map(|round| round["start"].as_str().unwrap())
        .collect()
}

#[test]
fn each_round_is_the_lowest_lot_of_its_own_seed_among_the_starts_left() {
    let scratch = with_event(3);
    let mut drawn: Vec<String> = Vec::new();
    for seed in ["a", "-b", "ü~€"] {
        let plain = scratch.json(&format!(
            "mbi-eval draw --min-mbi 90 --seed {seed} --exclude ,{}",
            drawn.join(",")
        ));
        drawn.push(plain["drawn"][0]["name"].as_str().unwrap().into());
        assert_eq!(
            starts(&scratch.json(&format!("mbi-eval event draw open.json --seed {seed}"))),
            drawn
        );
    }
    let before = scratch.read("open.json");
    let (again, notes) = scratch.exits(0, "mbi-eval event draw open.json --seed -b");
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
fn draws_at_the_same_time_each_get_a_round() {
    let scratch = with_event(12);
    let all = Vec::from_iter(
        (0..12).map(|seed| scratch.spawn(&format!("mbi-eval event draw open.json --seed {seed}"))),
    );
    all.into_iter().for_each(|mut running| assert!(running.0.wait().unwrap().success()));
    assert_eq!(
        BTreeSet::from_iter(starts(&scratch.json("mbi-eval event check open.json"))).len(),
        12
    );
}

#[test]
fn an_event_of_every_format_checks_and_goes_on_and_any_change_to_it_shows() {
    let (scratch, text) =
        (Scratch::with_flags(&[]), fs::read_to_string(fixture("event-1.json")).unwrap());
    let sound: Value = serde_json::from_str(&text).unwrap();
    for (field, value, words) in [
        ("/candidates/0", json!("1"), "the candidates have the hash"),
        ("/candidates/0", json!("960"), "not a list of different starts"),
        ("/list_hash", json!("00"), "not the one stated"),
        ("/rounds/0/seed", json!("another"), "the seed of round 1 gives"),
        ("/rounds/1/seed", sound["rounds"][0]["seed"].clone(), "round 2 has no seed of its own"),
        ("/rounds/1/start", sound["candidates"][0].clone(), "the seed of round 2 gives"),
        ("/rounds/1/start", json!("none"), "not none"),
        ("/rounds/1/round", json!(3), "round 3 stands where"),
        ("/planned_rounds", json!(1), "round 2 stands where"),
    ] {
        let mut changed = sound.clone();
        *changed.pointer_mut(field).unwrap() = value;
        fs::write(scratch.path("open.json"), changed.to_string()).unwrap();
        assert_has(&scratch.exits(1, "mbi-eval event check open.json").0, words);
        scratch.refuses("mbi-eval event draw open.json --seed x", "fails its check");
        scratch.refuses("mbi-eval event sheet open.json -o x.html", "fails its check");
    }

    let resaved =
        format!("\u{feff}{}", text.replacen('{', "{\"venue\": \"Hall\",", 1).replace('\n', "\r\n"));
    fs::write(scratch.path("open.json"), resaved).unwrap();
    let later = scratch.json("mbi-eval event draw open.json --seed x");
    assert_eq!((starts(&later).len(), &starts(&later)[..2]), (3, &starts(&sound)[..]));
    assert_has(&scratch.read("open.json"), "Hall");
    for (text, words) in
        [(&text[..200], "EOF"), (&text.replace("format\": 1", "format\": 4"), "a later release")]
    {
        fs::write(scratch.path("open.json"), text).unwrap();
        scratch.refuses("mbi-eval event check open.json", words);
    }
}

#[test]
fn nothing_replaces_an_event_and_no_fault_leaves_half_of_one() {
    let scratch = with_event(2);
    let before = scratch.read("open.json");
    scratch.refuses("mbi-eval event new open.json --rounds 2", "refusing to overwrite open.json");
    scratch.refuses("mbi-eval export -o open.json", "refusing to overwrite the event file");
    scratch.refuses("mbi-eval event sheet open.json -o open.json", "refusing to overwrite");
    scratch.refuses("mbi-eval event sheet open.json -o x.html", "see `mbi-eval event draw`");
    scratch.refuses("mbi-eval event new big.json --rounds 961", "961 rounds from a list of 960");
    #[cfg(unix)]
    {
        let small_files = ["sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh"];
        let mut cut_off =
            scratch.command_under(&small_files, "mbi-eval event draw open.json --seed x");
        assert_eq!(cut_off.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(scratch.read("open.json"), before);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn sheets_and_pgn_show_values_only_when_asked_and_keep_a_name_as_text() {
    let scratch = Scratch::with_flags(&[]);
    scratch.ok("mbi-eval event new e.json --rounds 2 --name <script>\"]");
    for seed in ["a", "b"] {
        scratch.ok(&format!("mbi-eval event draw e.json --seed {seed}"));
    }
    for command in ["event sheet e.json", "draw --count 2 --seed a --name <script>\"]"] {
        let written = |name: &str, flags: &str| {
            scratch.ok(&format!("mbi-eval {command} -o {name} {flags}"));
            scratch.read(name)
        };
        let (page, pgn) = (written("r.html", ""), written("r.pgn", "--pgn-variant fischerandom"));
        assert_eq!(page.matches("<article").count(), 2);
        assert!(
            !page.contains("<script")
                && !page.contains("centipawns")
                && !pgn.contains("centipawns")
        );
        assert_eq!(pgn.matches("[Event \"<script>\\\"]\"]\n").count(), 2);
        assert_has(&pgn, "[Variant \"fischerandom\"]");
        assert_has(&written("r.html", "--with-values"), "centipawns for White, MBI");
    }
    scratch.ok("mbi-eval event sheet e.json --round 2 -o r.pgn");
    assert_eq!(
        scratch.read("r.pgn").matches("[Round \"2\"]").count(),
        scratch.read("r.pgn").matches("[Round").count()
    );
    scratch.refuses("mbi-eval event sheet e.json --round 3 -o r.pgn", "round 3 is not among them");

    scratch.copy_in(&fixture("format-2/index"), "run");
    scratch.ok("mbi-eval report --dir run --pgn-variant fischerandom");
    let games = scratch.ok("mbi-eval export --dir run --format pgn --pgn-variant fischerandom");
    assert!(
        games.contains("fischerandom")
            && !games.contains("Chess960")
            && games == scratch.read("run/report/games.pgn")
    );
}

#[test]
fn organisers_filters_leave_out_what_they_name() {
    let scratch = with_event(1);
    let round = scratch.json("mbi-eval event draw open.json --seed a");
    fs::copy(fixture("games.pgn"), scratch.path("games.pgn")).unwrap();
    fs::write(scratch.path("used.csv"), "Year;SP\n2025;7\n").unwrap();
    let left_out = |flags: &str| {
        let kept = column(&scratch.ok(&format!("mbi-eval export {flags}")), "sp");
        Vec::from_iter((0..960).filter(|sp| !kept.contains(&sp.to_string())))
    };
    assert_eq!(left_out("--exclude-file games.pgn --exclude-file used.csv"), [0, 7, 80, 518, 959]);
    assert_eq!(left_out("--exclude-file open.json"), [starts(&round)[0].parse::<i32>().unwrap()]);
    assert_eq!(left_out("--unlike-classical 2"), [518]);

    let setups = column(&scratch.ok("mbi-eval export"), "setup");
    let fitting = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..960).filter(|sp| fits(&setups[*sp as usize])))
    };
    assert_eq!(
        left_out("--exclude r??????r"),
        fitting(&|rank| rank.starts_with('R') && rank.ends_with('R'))
    );
    let shares_a_square =
        |rank: &str| rank.chars().zip("RNBQKBNR".chars()).any(|(own, usual)| own == usual);
    assert_eq!(left_out("--unlike-classical 8"), fitting(&shares_a_square));
    scratch.refuses("mbi-eval draw --exclude K???????", "no back rank fits");
    scratch.refuses("mbi-eval draw --unlike-classical 9", "only 8 squares");
    assert_has(&scratch.ok("mbi-eval draw --exclude 0-517,519-959 --seed x"), "518  RNBQKBNR");
}
