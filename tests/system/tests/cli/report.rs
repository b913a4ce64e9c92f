//! `report`: what its pages say, and which files it may replace. `tests/browser` uses the pages.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, assert_has, files_under};

#[test]
fn a_link_to_the_other_report_is_relative_or_refused() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0");
    for folder in ["/srv/pairs", "https://example.org/pairs"] {
        scratch.refuses(&format!("mbi-eval report -o site --link {folder}"), "such as pairs or ..");
    }

    assert!(!scratch.path("site").exists());

    scratch.ok("mbi-eval report -o site --link ../my~pairs/");
    assert_has(&scratch.read("site/ranking.html"), r#"href="./../my%20pairs/index.html">Pairs<"#);
}

#[test]
fn self_play_of_the_two_ends_claims_nothing_of_the_order_between_them() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-19");
    scratch.ok("mbi-eval validate --spread ends --sample 4 --games 1 --move-nodes 1k");
    scratch.ok("mbi-eval report -o site");
    assert_has(&scratch.read("site/method.html"), "on the two ends of the ranking");
}

#[test]
fn a_hunt_says_when_its_pairs_ran_out_and_how_many_it_gave_up() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-asym hunt --want 4 --within 0 --nodes 2k --white 0-1 --black 0-1");
    scratch.ok("mbi-asym report -o site");
    assert_has(&scratch.read("site/ranking.html"), "The pairs ran out");
    assert_has(&scratch.read("site/method.html"), ">0 given up early<");
}

#[test]
fn the_slope_of_rated_games_follows_from_the_download_and_the_games_are_named() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-19");
    let starts = scratch.json("mbi-eval positions");
    let game = |number: usize| {
        let fen = &starts[number % 20]["fen"];
        let year = 2019 + number % 3;
        let result = ["1-0", "0-1", "1/2-1/2"][number * number % 7 % 3];
        let elo = 1500 + number * 37 % 400;
        format!(
            "[Variant \"Chess960\"]\n[Date \"{year}.??.??\"]\n[FEN {fen}]\n[Result \"{result}\"]\n\
             [WhiteElo \"{elo}\"]\n[BlackElo \"1700\"]\n\n{result}\n\n"
        )
    };
    fs::create_dir(scratch.path("private")).unwrap();
    scratch.write("private/club.pgn", (0..200).map(game).collect::<String>());
    scratch.ok("mbi-eval report -o site --games private/club.pgn");
    let origin = "The games come from club.pgn. Those with a date are from 2019 to 2021.";
    assert_has(&scratch.read("site/method.html"), origin);

    let study: Value = serde_json::from_str(&scratch.read("site/real-games.json")).unwrap();
    let slope = slope_from_sums(study["positions"].as_array().unwrap());
    assert!((slope - study["slope"].as_f64().unwrap()).abs() < 1e-6, "{slope}");
}

/// Recomputes a study's slope from the sums that its download gives for each start.
///
/// This is a least-squares fit of White's half points on the start's value and White's rating lead.
fn slope_from_sums(starts: &[Value]) -> f64 {
    // The sum over all starts of a field, times the start's value to some power.
    let sum = |field: &str, power: i32| -> f64 {
        let term = |start: &Value| {
            start[field].as_f64().unwrap() * start["eval_cp"].as_f64().unwrap().powi(power)
        };
        starts.iter().map(term).sum()
    };
    let games = sum("rated", 0);
    let values = sum("rated", 1);
    let points = sum("rated_half_points", 0);
    let leads = sum("lead_sum", 0);

    // These are the sums of squares and of products about the means.
    let value_value = sum("rated", 2) - values * values / games;
    let value_points = sum("rated_half_points", 1) - values * points / games;
    let lead_lead = sum("lead_squares", 0) - leads * leads / games;
    let lead_points = sum("lead_half_points", 0) - leads * points / games;
    let lead_value = sum("lead_sum", 1) - leads * values / games;

    let half_points_per_cp = (value_points * lead_lead - lead_value * lead_points)
        / (value_value * lead_lead - lead_value * lead_value);
    // A half point is 50 percentage points of score, and the slope is for 100 centipawns.
    50.0 * 100.0 * half_points_per_cp
}

#[test]
fn a_report_replaces_only_an_earlier_report_and_takes_its_stale_downloads_away() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");

    // Each folder holds one file of the user's, and is named after it.
    for name in ["index.html", "events.html", "index.csv"] {
        fs::create_dir(scratch.path(name)).unwrap();
        fs::write(scratch.path(name).join(name), "mine").unwrap();
        scratch.refuses(&format!("mbi-eval report -o {name}"), "--force");
        assert_eq!(files_under(&scratch.path(name)).into_values().collect::<Vec<_>>(), [b"mine"]);

        scratch.ok(&format!("mbi-eval report -o {name} --force"));
    }

    scratch.ok("mbi-eval report -o site");
    scratch.write("site/notes.txt", "mine");
    scratch.refuses("mbi-asym report -o site", "holds a report of starts");

    scratch.ok("mbi-asym report -o site --force");
    assert!(!scratch.path("site/index.csv").exists());
    assert!(scratch.path("site/finds.json").exists());
    assert_eq!(scratch.read("site/notes.txt"), "mine");

    for page in ["index.html", "method.html"] {
        fs::write(scratch.path("site").join(page), "mine").unwrap();
        scratch.refuses("mbi-asym report -o site", "--force");

        scratch.ok("mbi-asym report -o site --force");
    }
}

#[test]
fn a_report_removes_and_replaces_only_files_that_are_still_as_it_wrote_them() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-2");
    scratch.ok("mbi-eval report --builtin -o site");
    scratch.write("site/games.pgn", "mine");
    scratch.ok("mbi-eval report -o site");
    assert_eq!(scratch.read("site/games.pgn"), "mine");

    scratch.write("site/index.csv", "mine");
    scratch.refuses("mbi-eval report -o site", "index.csv");
    assert_eq!(scratch.read("site/index.csv"), "mine");
}
