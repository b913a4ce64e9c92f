//! Ordinary use that once gave a wrong answer or lost a file.

use std::fs;

use serde_json::{Value, json};

use crate::support::{FAKE_ENGINE, Scratch, assert_has, expect_exit, fixture};

fn candidates_without(scratch: &Scratch, list: &str) -> Value {
    scratch.json(&format!("mbi-eval draw --exclude-file {list}"))["candidates"].take()
}

#[test]
fn a_list_of_used_starts_leaves_them_out_or_is_refused() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval event new undrawn.json --rounds 1");
    scratch.write("rounds-only.csv", "round,sp\n1,\n2,\n");
    for (file, words) in [
        ("rounds-only.csv", "--key"),
        ("pairing-numbers.csv", "--key"),
        ("one-line.txt", "one start on each line"),
        ("hash-mixed.txt", "may be a comment"),
        ("other-variant-list.pgn", "of another variant"),
        ("undrawn.json", "has drawn no start"),
    ] {
        scratch
            .refuses(&format!("mbi-eval event new e.json --rounds 1 --exclude-file {file}"), words);
    }
    scratch.refuses("mbi-asym draw --exclude-file pairing-numbers.csv", "--key");
    scratch.refuses("mbi-eval draw --exclude 518/534", "518/534");
    assert_eq!(candidates_without(&scratch, "pairing-numbers.csv --key SP"), 958);
    assert_eq!(candidates_without(&scratch, "variant-names.pgn"), 960 - 14);
    for command in ["draw --exclude-file", "run --nodes 1k --positions"] {
        let (_, warning) = scratch.exits(0, &format!("mbi-eval {command} games.pgn --quiet"));
        assert_has(&warning, "of classical chess (1)");
    }
}

#[test]
fn a_workbook_reads_as_its_text_does() {
    let scratch = Scratch::with_inputs();
    let from_text = scratch.json("mbi-eval draw --exclude 0,7,14,21,28")["list_hash"].take();
    for file in ["used-starts.xlsx", "used-starts.ods"] {
        assert_eq!(
            scratch.json(&format!("mbi-eval draw --exclude-file {file}"))["list_hash"],
            from_text
        );
    }
    assert_eq!(scratch.json("mbi-eval compare ten-starts.xlsx ten-starts.csv")["spearman"], 1.0);
    for (file, words) in [
        ("two-sheets.xlsx", "several sheets"),
        ("pair-as-date.xlsx", "line 3"),
        ("bare-formula.xlsx", "has no value"),
    ] {
        scratch.refuses(&format!("mbi-asym draw --exclude-file {file}"), words);
    }
}

#[test]
fn games_count_as_they_were_played() {
    let scratch = Scratch::with_inputs();
    let study = |file: &str| scratch.json(&format!("mbi-eval games {file}"));
    let found = study("comment-in-tags.pgn");
    assert_eq!([&found["games"], &found["skipped"], &found["positions"][0]["sp"]], [1, 0, 80]);
    assert_has(&scratch.ok("mbi-eval games comment-in-tags.pgn"), "1 from 1 start\n");
    assert_eq!(study("engine-list-518.pgn")["games"], 4);
    assert_eq!(study("variant-names.pgn")["games"], 14);

    let found = study("unplayed-label.pgn");
    assert_eq!(
        (&found["games"], &found["skipped_by_cause"]),
        (&json!(2), &json!({ "unplayed": 3 }))
    );
    let text = scratch.read("unplayed-label.pgn");
    let games = Vec::from_iter(text.split("[Event").skip(1).map(|game| format!("[Event{game}")));
    scratch.write("reversed.pgn", String::from_iter([1, 2, 3, 4, 0].map(|at| games[at].as_str())));
    assert_eq!(study("reversed.pgn"), found);
    scratch.write(
        "tags.pgn",
        String::from_iter(text.split_inclusive('\n').filter(|line| line.starts_with('['))),
    );
    assert_eq!(study("tags.pgn")["games"], 3);
}

#[test]
fn the_forecast_of_games_fits_who_played() {
    let scratch = Scratch::with_inputs();
    let engines = scratch.read("engine-list-518.pgn");
    scratch.write("people.pgn", engines.replace("Elo \"3", "Elo \"1"));
    scratch.write("unknown.pgn", engines.replace("Elo \"", "Age \""));
    let needed = |file| scratch.json(&format!("mbi-eval games {file}"))["games_needed"].as_u64();
    assert!(needed("people.pgn").unwrap() > 400 * needed("engine-list-518.pgn").unwrap());
    assert_eq!(needed("unknown.pgn"), None);
}

#[test]
fn a_sheet_leads_with_the_consensus_and_vouches_for_no_value() {
    let scratch = Scratch::with_flags(&[]);
    scratch.ok("mbi-eval event new e.json --rounds 1 --min-consensus 50");
    let start = scratch.json("mbi-eval event draw e.json --seed x")["rounds"][0]["start"].take();
    let consensus =
        scratch.json(&format!("mbi-eval show {}", start.as_str().unwrap()))["consensus"].take();
    scratch.ok("mbi-eval event sheet e.json --with-values -o event.html");
    scratch.ok("mbi-eval draw --min-consensus 50 --seed x --with-values -o draw.html");
    for sheet in ["event.html", "draw.html"] {
        assert_has(&scratch.read(sheet), &format!(">Consensus {consensus} of 100"));
    }
    assert_has(&scratch.read("event.html"), "as the event file has them");
    assert_has(&scratch.ok("mbi-eval event check e.json"), "does not cover");
}

#[test]
fn one_rule_serves_every_seed() {
    let scratch = Scratch::with_flags(&[]);
    scratch.ok("mbi-eval event new e.json --rounds 3");
    scratch.ok("mbi-eval event draw e.json --seed \u{e9}t\u{e9}~4");
    for alike in ["e\u{301}te\u{301}~4", "\u{e9}t\u{e9}\u{200b}~4", "\u{c9}T\u{c9}\u{ff14}"] {
        scratch.refuses(&format!("mbi-eval event draw e.json --seed {alike}"), "--force");
    }
    for command in ["mbi-eval draw", "mbi-asym draw", "mbi-eval event draw e.json"] {
        scratch.refuses(&format!("{command} --seed ~\u{200b}"), "give a seed with text");
        scratch.refuses(&format!("{command} --seed {}", "x".repeat(1001)), "at most 1000");
    }
}

#[test]
fn a_file_holds_what_its_name_says() {
    let scratch = Scratch::with_inputs();
    for command in [
        "mbi-eval export -o used-starts.xlsx",
        "mbi-eval export --format csv -o used-starts.xlsx",
        "mbi-eval export -o x.csv.gz",
        "mbi-asym export -o x.tsv",
        "mbi-eval export -o x.html",
        "mbi-eval export --format replies -o x.pgn",
        "mbi-eval combine builtin -o x.parqet",
        "mbi-asym ranks -o x.ods",
        "mbi-eval draw --seed x -o x.csv",
        "mbi-eval event new x.xlsx --rounds 1",
    ] {
        scratch.refuses(command, "cannot be written as");
    }
    assert!(
        fs::read(scratch.path("used-starts.xlsx")).unwrap()
            == fs::read(fixture("inputs/used-starts.xlsx")).unwrap()
    );

    let (_, refusal) = scratch.exits(2, "mbi-eval export --min-consensus 50 -o x.pgn");
    assert!(
        refusal.contains("--format pgn-book") && refusal.contains("--format pgn "),
        "{refusal}"
    );
    scratch.refuses("mbi-eval export --white 284 --format pgn -o x.pgn", "no games to export");
    scratch.refuses("mbi-eval export --min-edge 500 -o x.csv", "leaves no start");
    assert!(!scratch.path("x.pgn").exists() && !scratch.path("x.csv").exists());
}

#[test]
#[cfg(unix)]
fn an_output_that_the_shell_has_sent_to_a_log_is_added_to_it() {
    let scratch = Scratch::fake();
    for line in
        ["mbi-eval export -o /dev/stdout", "mbi-asym ranks -o /dev/fd/1", "mbi-asym ranks -o -"]
    {
        scratch.write("log", "earlier\n");
        let log = fs::File::options().append(true).open(scratch.path("log")).unwrap();
        expect_exit(0, line, &scratch.command(line).stdout(log).output().unwrap());
        assert!(scratch.read("log").starts_with("earlier\nsp,setup,"), "{line}");
    }
}

#[test]
fn what_would_use_up_the_memory_is_refused() {
    let scratch = Scratch::fake();
    scratch
        .refuses("mbi-asym draw --estimates --seed x --count 921600 -o a.html", "from 1 to 100000");
    scratch.refuses(
        "mbi-asym draw --estimates --white 0-2 --seed x --count 2001 -o a.html",
        "2000 sheets",
    );
    let list = format!("[{}1]", "1,".repeat(5_000_001));
    scratch.write("list.json", &list);
    scratch.write("event.json", format!("{{\"event_format\": 2, \"mine\": {list}}}"));
    scratch.refuses("mbi-eval draw --exclude-file list.json", "past the limit");
    scratch.refuses("mbi-eval event check event.json", "holds more than");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn a_table_is_verified_at_its_own_budget_or_asks_for_one() {
    let scratch = Scratch::real();
    scratch.ok("mbi-eval run --nodes 5k --sp 0,80,518");
    let table = scratch.ok("mbi-eval export");
    scratch.write("budget.csv", table.replacen(",nodes,", ",budget_nodes,", 1));
    scratch.write("none.csv", table.replacen(",nodes,", ",effort,", 1));
    assert_has(&scratch.ok("mbi-eval verify --against budget.csv"), "All 3 match");
    scratch.refuses("mbi-eval verify --against none.csv", "--nodes");
}

#[test]
#[cfg(unix)]
fn the_method_s_budget_does_not_begin_on_whatever_engine_is_on_path() {
    let scratch = Scratch::with_flags(&[]);
    std::os::unix::fs::symlink(FAKE_ENGINE, scratch.path("stockfish")).unwrap();
    scratch.write("table.csv", "sp,eval_cp\n0,30\n");
    for line in [
        "mbi-eval run",
        "mbi-asym run",
        "mbi-asym hunt --want 1",
        "mbi-eval verify --against table.csv --nodes 400M",
    ] {
        let mut command = scratch.command(line);
        command
            .env("PATH", format!("{}:/bin", scratch.path("").display()))
            .env_remove("MBI_ENGINE");
        let output =
            command.env("HOME", scratch.path("")).env_remove("XDG_DATA_HOME").output().unwrap();
        assert_has(&expect_exit(2, line, &output).1, "hint: see --engine");
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn long_work_says_at_once_what_it_will_take() {
    let scratch = Scratch::fake();
    scratch.write("table.csv", "sp,eval_cp\n0,30\n");
    for (line, may_deepen) in [
        ("mbi-eval run --sp 0-1 --nodes 900G", false),
        ("mbi-eval verify --against table.csv --nodes 900G", false),
        ("mbi-eval moves --replies --sp 0 --stages 800G,900G --dir replies", true),
        ("mbi-asym run --sample 2 --stages 900G:50 --doublings 0 --dir flat", false),
        ("mbi-asym run --sample 2 --stages 800G:50,900G:40 --doublings 0", true),
    ] {
        let messages = String::from_utf8(scratch.command(line).output().unwrap().stderr).unwrap();
        assert_has(&messages, "the searches that are due now take about");
        assert_eq!(messages.contains("many times as long"), may_deepen, "{line}");
    }
}
