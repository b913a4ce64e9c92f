//! A table or a list as the source of a command.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Scratch, assert_has, column, fixture};

#[test]
fn a_run_s_export_gives_what_its_folder_gives() {
    let scratch = Scratch::with_flags(&[]);
    let runs = ["1/index", "2/index", "2/replies", "2/hash-1", "1/pairs", "2/pairs", "2/sides"];
    for (number, run) in runs.into_iter().enumerate() {
        let has_pairs = run.ends_with("pairs") || run.ends_with("sides");
        let program = if has_pairs { "mbi-asym" } else { "mbi-eval" };
        scratch.copy_in(&fixture(&format!("format-{run}")), &number.to_string());
        scratch.ok(&format!("{program} export --dir {number} -o t.csv"));
        let lines = |command: &str| {
            [format!("--dir {number}"), "--table t.csv".into()]
                .map(|source| format!("{program} {command} {source}"))
        };

        let [own, read] = lines("export").map(|line| scratch.ok(&line));
        let columns =
            if has_pairs { &["stage", "side", "band", "confidence"][..] } else { &["rank", "mbi"] };
        for name in columns.iter().chain(&["fen", "eval_cp", "nodes", "depth", "pv"]) {
            assert_eq!(column(&own, name), column(&read, name), "{name} of {run}");
        }
        let [own, read] = lines("draw --seed x --min-edge 0").map(|line| scratch.json(&line));
        assert_eq!([&own["list_hash"], &own["drawn"]], [&read["list_hash"], &read["drawn"]]);
        assert_eq!(scratch.json(read["command"].as_str().unwrap())["drawn"], read["drawn"]);
        if has_pairs {
            let [own, read] = lines("rating --top 99").map(|line| {
                Vec::from_iter(
                    scratch.json(&line)["rating"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|row| row["fen"].clone()),
                )
            });
            assert!(!own.is_empty() && own == read);
            let [own, read] = lines("status").map(|line| {
                let mut status = scratch.json(&line);
                status["coverage"].as_array_mut().unwrap().retain(|stage| stage["pairs"] != 0);
                json!([
                    status["coverage"],
                    status["explored"],
                    status["verified"],
                    status["verified_nodes"]
                ])
            });
            assert_eq!(own, read);
        }
    }
}

#[test]
fn the_published_shape_gives_its_coverage_and_its_labels_follow_the_method() {
    let scratch = Scratch::with_inputs();
    let line = "mbi-asym status --table encyclopedia-shape.csv";
    let stages = scratch.json(line)["coverage"].take();
    let counts = Vec::from_iter(
        stages.as_array().unwrap().iter().map(|stage| json!([stage["stage"], stage["pairs"]])),
    );
    assert_eq!(json!(counts), json!([["S0", 21], ["S1", 2], ["S2", 7]]));
    assert_has(&scratch.exits(0, line).1, "own confidence differs in 7 rows");
    assert_has(
        &scratch.ok("mbi-asym show 10/639 --details --table encyclopedia-shape.csv"),
        "1. d4 f5 2. h4",
    );
    scratch.ok("mbi-asym report --table encyclopedia-shape.csv");
}

#[test]
fn every_output_names_the_file_and_its_hash_and_none_calls_its_values_ours() {
    let scratch = Scratch::with_inputs();
    let digest = Sha256::digest(scratch.read("quick-24k.csv"));
    let hash = String::from_iter(digest[..6].iter().map(|byte| format!("{byte:02x}")));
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
        assert!(text.contains("quick-24k.csv") && text.contains(&hash), "{command}: {text}");
    }
    assert_has(&with_table("show 80 --details"), "built-in data: moves by Stockfish 19");
    with_table("report -o site --games games.pgn");
    scratch.ok("mbi-eval event draw e.json --seed x");
    scratch.ok("mbi-eval event sheet e.json -o e.html");
    for file in
        ["a.html", "a.pgn", "e.html", "site/index.html", "site/method.html", "site/ranking.html"]
    {
        let text = scratch.read(file);
        assert!(text.contains(&hash) && text.contains("Author") && text.contains("CC0"), "{file}");
        assert!(
            !text.contains("computation by") && (file == "a.pgn" || !text.contains("<Author>")),
            "{file}"
        );
    }
    scratch
        .refuses("mbi-eval export --table quick-24k.csv -o quick-24k.csv", "refusing to overwrite");
    scratch.refuses("mbi-eval report --table site/index.csv -o site", "refusing to overwrite");
}

#[test]
fn a_plain_list_serves_draws_and_events_and_nothing_that_needs_values() {
    let scratch = Scratch::with_flags(&[]);
    let plain = scratch.json("mbi-eval draw --white 5,80,518 --seed x");
    for list in ["518\n5\n80\n", "Round,SP\n1,518\n2,80\n3,5\n"] {
        scratch.write("own.csv", list);
        let own = scratch.json("mbi-eval draw --table own.csv --seed x");
        assert_eq!(
            [&own["list_hash"], &own["drawn"][0]["name"]],
            [&plain["list_hash"], &plain["drawn"][0]["name"]]
        );
        assert!(own["drawn"][0]["eval_cp"].is_null() && own["data_version"].is_null());
    }
    scratch.write("used.txt", "80\n");
    assert_eq!(
        scratch
            .json("mbi-eval event new e.json --rounds 2 --table own.csv --exclude-file used.txt")["candidates"],
        2
    );
    for command in ["show 5", "report", "export", "draw --min-mbi 50", "games x.pgn"] {
        scratch.refuses(&format!("mbi-eval {command} --table own.csv"), "see --column");
    }
    scratch.write("pairs.txt", "518 534\n0 1\n");
    assert_eq!(scratch.json("mbi-asym draw --table pairs.txt")["candidates"], 2);
}

#[test]
fn a_table_that_is_partial_or_of_the_wrong_side_or_kind_says_so() {
    let scratch = Scratch::with_inputs();
    assert_has(&scratch.exits(0, "mbi-eval export --table ten-starts.csv").1, "only 10 of the 960");
    scratch.refuses("mbi-eval show 900 --table ten-starts.csv", "SP 900 is not searched");
    scratch.refuses("mbi-eval show 0 --table encyclopedia-shape.csv", "use mbi-asym");
    scratch.refuses("mbi-asym rating --table quick-5k.csv", "use mbi-eval");
    scratch.refuses("mbi-eval show 0 --table nowhere.csv", "nowhere.csv");
    scratch.refuses("mbi-eval show 0 --table quick-5k.csv --dir x", "give either");
    for (program, table) in [
        ("mbi-eval", scratch.ok("mbi-eval export")),
        (
            "mbi-asym",
            scratch
                .read("encyclopedia-shape.csv")
                .replace("evaluation", "eval_cp")
                .replace("FEN", "fen"),
        ),
    ] {
        let rows = column(&table, "fen").into_iter().zip(column(&table, "eval_cp"));
        let rows = rows.map(|(fen, cp)| format!("{fen},{}\n", -cp.parse::<i32>().unwrap()));
        scratch.write("turned.csv", format!("fen,eval_cp\n{}", String::from_iter(rows)));
        scratch.refuses(&format!("{program} export --table turned.csv"), "from Black's side");
    }
    scratch.write("mbi.csv", "sp,eval_cp,mbi\n0,10,100\n1,20,0\n2,30,50\n");
    assert_has(&scratch.exits(0, "mbi-eval show 0 --table mbi.csv").1, "own MBI differs in 2 rows");
}

#[test]
fn pairs_without_budgets_are_shown_and_drawn_and_never_called_verified() {
    let scratch = Scratch::with_flags(&[]);
    scratch.write("t.csv", "pair,eval_cp\n518/534,4\n0/1,60\n");
    assert_eq!(scratch.json("mbi-asym status --table t.csv")["verified"], 0);
    assert_eq!(scratch.json("mbi-asym draw --table t.csv")["candidates"], 1);
    let shown = scratch.json("mbi-asym show 0/1 --table t.csv");
    assert!(
        shown["searched"]["nodes"].is_null()
            && shown["sentence"].as_str().unwrap().starts_with("t.csv (SHA-256 ")
    );
    scratch.ok("mbi-asym report --table t.csv");
}

/// `draws.json` has what release 1.2.0 drew, each with the flags that the upgrade steps give for it.
#[test]
fn the_draws_of_release_1_2_0_repeat() {
    let scratch = Scratch::with_flags(&[]);
    scratch.copy_in(&fixture("release-1.2.0"), "old");
    let draws: Vec<Value> = serde_json::from_str(&scratch.read("old/draws.json")).unwrap();
    for old in &draws {
        let (line, hash) = (old["today"].as_str().unwrap(), old["list_hash"].as_str().unwrap());
        let drawn =
            scratch.json(&format!("{line} --count 5 --seed Open --expect-list {hash}"))["drawn"]
                .take();
        assert_eq!(
            json!(Vec::from_iter(drawn.as_array().unwrap().iter().map(|one| &one["name"]))),
            old["drawn"]
        );
    }
    let (line, hash) =
        (draws[2]["then"].as_str().unwrap(), draws[2]["list_hash"].as_str().unwrap());
    assert_has(&scratch.exits(1, &format!("{line} --seed Open --expect-list {hash}")).1, "--table");
}
