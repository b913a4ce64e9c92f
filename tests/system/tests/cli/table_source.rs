//! `--table`, which makes a user's table or list the source of a command.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, column, fixture, parse_column, sha256_hex};

/// Exports the run `fixture_name`, and checks that `export` and `draw` give the same from that table
/// as from the run. Returns the folder, with the run in `run` and the table in `t.csv`.
fn assert_table_matches_run(program: &str, fixture_name: &str, columns: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture(fixture_name), "run");
    scratch.ok(&format!("{program} export --dir run -o t.csv"));

    let from_run = scratch.ok(&format!("{program} export --dir run"));
    let from_table = scratch.ok(&format!("{program} export --table t.csv"));
    for name in columns.iter().chain(&["fen", "eval_cp", "nodes", "depth", "pv"]) {
        assert_eq!(column(&from_run, name), column(&from_table, name), "{name} of {fixture_name}");
    }

    let draw = format!("{program} draw --seed x --min-edge 0");
    let from_run = scratch.json(&format!("{draw} --dir run"));
    let from_table = scratch.json(&format!("{draw} --table t.csv"));
    let repeated = scratch.json(from_table["command"].as_str().unwrap());
    assert_eq!(from_run["list_hash"], from_table["list_hash"]);
    assert_eq!(from_run["drawn"], from_table["drawn"]);
    assert_eq!(repeated["drawn"], from_table["drawn"]);

    scratch
}

#[test]
fn the_export_of_an_index_gives_what_its_folder_gives() {
    for run in ["format-1/index", "format-2/index", "format-2/replies", "format-2/hash-1"] {
        assert_table_matches_run("mbi-eval", run, &["rank", "mbi"]);
    }
}

#[test]
fn the_export_of_a_pair_search_gives_what_its_folder_gives() {
    for run in ["format-1/pairs", "format-2/pairs", "format-2/sides"] {
        let scratch =
            assert_table_matches_run("mbi-asym", run, &["stage", "side", "band", "confidence"]);

        let rated_fens = |source: &str| -> Vec<Value> {
            let rating = scratch.json(&format!("mbi-asym rating --top 99 {source}"));
            rating["rating"].as_array().unwrap().iter().map(|row| row["fen"].clone()).collect()
        };
        let from_run = rated_fens("--dir run");
        assert!(!from_run.is_empty());
        assert_eq!(from_run, rated_fens("--table t.csv"));

        // A table cannot know of a stage that no pair is in.
        let status = |source: &str| {
            let mut status = scratch.json(&format!("mbi-asym status {source}"));
            status["coverage"].as_array_mut().unwrap().retain(|stage| stage["pairs"] != 0);
            status
        };
        let from_run = status("--dir run");
        let from_table = status("--table t.csv");
        for field in ["coverage", "explored", "verified", "verified_nodes"] {
            assert_eq!(from_run[field], from_table[field], "{field} of {run}");
        }
    }
}

#[test]
fn a_table_in_the_encyclopedia_s_shape_gives_its_coverage_and_is_labelled_by_the_method() {
    let scratch = Scratch::with_inputs();
    let line = "mbi-asym status --table encyclopedia-shape.csv";
    let stages = scratch.json(line)["coverage"].take();
    let counts: Vec<_> = stages
        .as_array()
        .unwrap()
        .iter()
        .map(|stage| json!([stage["stage"], stage["pairs"]]))
        .collect();
    assert_eq!(json!(counts), json!([["S0", 21], ["S1", 2], ["S2", 7]]));
    assert_has(&scratch.exits(0, line).stderr, "own confidence differs in 7 rows");
    assert_has(
        &scratch.ok("mbi-asym show 10/639 --details --table encyclopedia-shape.csv"),
        "1. d4 f5 2. h4",
    );

    scratch.ok("mbi-asym report --table encyclopedia-shape.csv");
}

#[test]
fn every_output_names_the_file_and_its_hash_and_none_calls_its_values_ours() {
    let scratch = Scratch::with_inputs();
    let hash = &sha256_hex(scratch.read("quick-24k.csv"))[..12];
    let with_table = |command: &str| {
        let takes_credit = ["draw", "event", "report"].iter().any(|name| command.starts_with(name));
        let credit = if takes_credit { "--credit A.~<Author>,~CC0" } else { "" };
        scratch.ok(&format!("mbi-eval {command} --table quick-24k.csv {credit}"))
    };
    for command in [
        "show 80",
        "export",
        "export --json",
        "games games.pgn",
        "draw --seed x -o a.html",
        "draw --seed x -o a.pgn",
        "event new e.json --rounds 1",
    ] {
        let text = with_table(command);
        assert!(text.contains("quick-24k.csv"), "{command}: {text}");
        assert!(text.contains(hash), "{command}: {text}");
    }

    assert_has(&with_table("show 80 --details"), "built-in data: moves by Stockfish 19");

    with_table("report -o site --games games.pgn");
    scratch.ok("mbi-eval event draw e.json --seed x");
    scratch.ok("mbi-eval event sheet e.json -o e.html");
    for file in
        ["a.html", "a.pgn", "e.html", "site/index.html", "site/method.html", "site/ranking.html"]
    {
        let text = scratch.read(file);
        assert!(text.contains(hash), "{file}");
        assert!(text.contains("Author"), "{file}");
        assert!(text.contains("CC0"), "{file}");
        assert!(!text.contains("computation by"), "{file}");
        if file.ends_with(".html") {
            assert!(!text.contains("<Author>"), "{file}");
        }
    }

    scratch
        .refuses("mbi-eval export --table quick-24k.csv -o quick-24k.csv", "refusing to overwrite");
    scratch.refuses("mbi-eval report --table site/index.csv -o site", "refusing to overwrite");
}

#[test]
fn a_plain_list_serves_draws_and_events_and_nothing_that_needs_values() {
    let scratch = Scratch::new();
    let plain = scratch.json("mbi-eval draw --white 5,80,518 --seed x");
    for list in ["518\n5\n80\n", "Round,SP\n1,518\n2,80\n3,5\n"] {
        scratch.write("own.csv", list);
        let from_list = scratch.json("mbi-eval draw --table own.csv --seed x");
        assert_eq!(from_list["list_hash"], plain["list_hash"]);
        assert_eq!(from_list["drawn"][0]["name"], plain["drawn"][0]["name"]);
        assert!(from_list["drawn"][0]["eval_cp"].is_null());
        assert!(from_list["data_version"].is_null());
    }

    scratch.write("used.txt", "80\n");
    let event = scratch
        .json("mbi-eval event new e.json --rounds 2 --table own.csv --exclude-file used.txt");
    assert_eq!(event["candidates"], 2);

    for command in ["show 5", "report", "export", "draw --min-mbi 50", "games x.pgn"] {
        scratch.refuses(&format!("mbi-eval {command} --table own.csv"), "see --column");
    }

    scratch.write("pairs.txt", "518 534\n0 1\n");
    assert_eq!(scratch.json("mbi-asym draw --table pairs.txt")["candidates"], 2);
}

#[test]
fn a_table_that_is_partial_or_of_the_wrong_side_or_kind_says_so() {
    let scratch = Scratch::with_inputs();
    assert_has(
        &scratch.exits(0, "mbi-eval export --table ten-starts.csv").stderr,
        "only 10 of the 960",
    );
    scratch.refuses("mbi-eval show 900 --table ten-starts.csv", "SP 900 is not searched");
    scratch.refuses("mbi-eval show 0 --table encyclopedia-shape.csv", "use mbi-asym");
    scratch.refuses("mbi-asym rating --table quick-5k.csv", "use mbi-eval");
    scratch.refuses("mbi-eval show 0 --table nowhere.csv", "nowhere.csv");
    scratch.refuses("mbi-eval show 0 --table quick-5k.csv --dir x", "give either");

    let starts = scratch.ok("mbi-eval export");
    let pairs = scratch
        .read("encyclopedia-shape.csv")
        .replace("evaluation", "eval_cp")
        .replace("FEN", "fen");
    for (program, table) in [("mbi-eval", starts), ("mbi-asym", pairs)] {
        let mut negated = String::from("fen,eval_cp\n");
        for (fen, cp) in column(&table, "fen").iter().zip(parse_column::<i32>(&table, "eval_cp")) {
            negated += &format!("{fen},{}\n", -cp);
        }
        scratch.write("turned.csv", negated);
        scratch.refuses(&format!("{program} export --table turned.csv"), "from Black's side");
    }

    scratch.write("mbi.csv", "sp,eval_cp,mbi\n0,10,100\n1,20,0\n2,30,50\n");
    assert_has(
        &scratch.exits(0, "mbi-eval show 0 --table mbi.csv").stderr,
        "own MBI differs in 2 rows",
    );
}

#[test]
fn pairs_without_budgets_are_shown_and_drawn_and_never_called_verified() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "pair,eval_cp\n518/534,4\n0/1,60\n");
    assert_eq!(scratch.json("mbi-asym status --table t.csv")["verified"], 0);
    assert_eq!(scratch.json("mbi-asym draw --table t.csv")["candidates"], 1);

    let shown = scratch.json("mbi-asym show 0/1 --table t.csv");
    assert!(shown["searched"]["nodes"].is_null());
    assert!(shown["sentence"].as_str().unwrap().starts_with("t.csv (SHA-256 "));

    scratch.ok("mbi-asym report --table t.csv");
}
