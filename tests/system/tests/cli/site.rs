//! What the pages say of a run. `tests/browser` tests them in use.

use std::fs;

use crate::support::{Scratch, assert_has};

#[test]
fn a_link_to_the_other_report_is_relative_or_refused() {
    let scratch = Scratch::fake();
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
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-19");
    scratch.ok("mbi-eval validate --spread ends --sample 4 --games 1 --move-nodes 1k");
    scratch.ok("mbi-eval report -o site");
    assert_has(&scratch.read("site/method.html"), "on the two ends of the ranking");
}

#[test]
fn a_hunt_says_when_its_pairs_ran_out_and_how_many_it_gave_up() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym hunt --want 4 --within 0 --nodes 2k --white 0-1 --black 0-1");
    scratch.ok("mbi-asym report -o site");
    assert_has(&scratch.read("site/ranking.html"), "The pairs ran out");
    assert_has(&scratch.read("site/method.html"), ">0 given up early<");
}

#[test]
fn the_slope_of_rated_games_follows_from_the_download_and_the_games_are_named() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 2k --sp 0-19");
    let starts = scratch.json("mbi-eval positions");
    let game = |number: usize| {
        let (fen, year) = (&starts[number % 20]["fen"], 2019 + number % 3);
        let (result, elo) =
            (["1-0", "0-1", "1/2-1/2"][number * number % 7 % 3], 1500 + number * 37 % 400);
        format!(
            "[Variant \"Chess960\"]\n[Date \"{year}.??.??\"]\n[FEN {fen}]\n[Result \"{result}\"]\n\
             [WhiteElo \"{elo}\"]\n[BlackElo \"1700\"]\n\n{result}\n\n"
        )
    };
    fs::create_dir(scratch.path("private")).unwrap();
    fs::write(scratch.path("private/club.pgn"), String::from_iter((0..200).map(game))).unwrap();
    scratch.ok("mbi-eval report -o site --games private/club.pgn");
    let origin = "The games come from club.pgn. Those with a date are from 2019 to 2021.";
    assert_has(&scratch.read("site/method.html"), origin);

    // This is least squares of the half points on the value and the lead.
    let study: serde_json::Value =
        serde_json::from_str(&scratch.read("site/real-games.json")).unwrap();
    let sum = |field: &str, power: i32| -> f64 {
        let term = |start: &serde_json::Value| {
            start[field].as_f64().unwrap() * start["eval_cp"].as_f64().unwrap().powi(power)
        };
        study["positions"].as_array().unwrap().iter().map(term).sum()
    };
    let (x, y, g) = (sum("rated", 1), sum("rated_half_points", 0), sum("lead_sum", 0));
    let centred = |product: f64, a: f64, b: f64| product - a * b / sum("rated", 0);
    let (xx, xy) = (centred(sum("rated", 2), x, x), centred(sum("rated_half_points", 1), x, y));
    let (gg, gy) =
        (centred(sum("lead_squares", 0), g, g), centred(sum("lead_half_points", 0), g, y));
    let gx = centred(sum("lead_sum", 1), g, x);
    // A half point is 50 points of score, and the slope is for 100 centipawns.
    let slope = 5000.0 * (xy * gg - gx * gy) / (xx * gg - gx * gx);
    assert!((slope - study["slope"].as_f64().unwrap()).abs() < 1e-6, "{slope}");
}
