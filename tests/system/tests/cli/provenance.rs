//! Each number is shown under its own source, in every command and on every page.

use std::fs;

use chess960_balance::{ErrorKind, Sources, runs::Source};
use sha2::{Digest, Sha256};

use crate::support::{Scratch, assert_has, unwrapped};

/// How the outputs name one source.
#[derive(Clone)]
struct Names {
    /// In the terminal and in JSON.
    text: String,
    /// In the short answer of `show`.
    short: String,
    /// On a page.
    page: String,
    /// On a sheet, and in an event file.
    sheet: String,
}

impl Names {
    fn builtin() -> Self {
        Self {
            text: "built-in data: ".into(),
            short: "the built-in data".into(),
            page: "the built-in data of chess960-balance".into(),
            sheet: "built into release".into(),
        }
    }

    fn run(folder: &str) -> Self {
        let page = "this report&#39;s own run".into();
        Self {
            text: format!("{folder}: "),
            short: format!("the run {folder}"),
            page,
            sheet: "Fake, ".into(),
        }
    }

    fn file(scratch: &Scratch, name: &str) -> Self {
        let digest = Sha256::digest(fs::read(scratch.path(name)).unwrap());
        let hash = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
        let sheet = format!("{name}, SHA-256 {hash}");
        Self {
            text: format!("table: {sheet}"),
            short: format!("the table {name}"),
            page: format!("the table {sheet}"),
            sheet,
        }
    }
}

/// The text of the first line `Source` below the line that begins with `label`, however it is wrapped.
#[track_caller]
fn source_below(text: &str, label: &str) -> String {
    let below = text.lines().skip_while(|line| !line.starts_with(label));
    let mut lines = below.skip_while(|line| !line.starts_with("Source"));
    let first = lines.next().unwrap_or_else(|| panic!("no source below {label} in:\n{text}"));
    let all = [first].into_iter().chain(lines.take_while(|line| line.starts_with(' ')));
    Vec::from_iter(all.flat_map(str::split_whitespace).skip(1)).join(" ")
}

/// Checks the source that the short answer of `show` gives for one part.
#[track_caller]
fn assert_summary_credits(summary: &str, part: &str, source: &Names) {
    // Beside a pair's board, a line that goes on begins with the board's own text.
    let beside_board = |line: &'_ str| {
        if line.starts_with("  ") && line.len() > 24 && !line.starts_with("      ") {
            line[24..].to_owned()
        } else {
            line.into()
        }
    };
    let text = unwrapped(&Vec::from_iter(summary.lines().map(beside_board)).join(" "));
    let (_, sources) = text.split_once("Source ").unwrap();
    let mut credits = sources.split("; ").filter_map(|credit| credit.split_once(" from "));
    let (_, origin) = credits.find(|(parts, _)| *parts == "all" || parts.contains(part)).unwrap();
    assert_begins(origin, &source.short);
}

#[track_caller]
fn assert_begins(text: &str, beginning: &str) {
    assert!(text.starts_with(beginning), "expected {beginning:?} at the start of {text:?}");
}

/// The text of the paragraph or quotation that begins with this tag.
#[track_caller]
fn element<'a>(page: &'a str, tag: &str) -> &'a str {
    let (_, rest) = page.split_once(tag).unwrap_or_else(|| panic!("the page has no {tag}"));
    let (_, contents) = rest.split_once('>').unwrap();
    contents.split_once('<').unwrap().0
}

/// Checks that a credit names exactly these parts, each with its source.
#[track_caller]
fn assert_credits(credit: &str, parts: &[(&str, Option<&Names>)]) {
    let credit = credit.to_lowercase();
    for name in ["values", "consensus", "moves", "estimates"] {
        let expected = parts.iter().find(|(part, _)| *part == name).and_then(|(_, source)| *source);
        let source = credit
            .split_once(&format!("the {name}"))
            .map(|(_, rest)| rest.split_once(" from ").unwrap().1);
        assert_eq!(source.is_some(), expected.is_some(), "the {name} in {credit:?}");
        if let Some((source, expected)) = source.zip(expected) {
            assert_begins(source, &expected.page.to_lowercase());
        }
    }
}

fn check_starts(
    scratch: &Scratch,
    flags: &str,
    values: &Names,
    consensus: Option<&Names>,
    moves: &Names,
) {
    let ok = |command: &str| scratch.ok(&format!("mbi-eval {command} {flags}"));
    let json = |command: &str| scratch.json(&format!("mbi-eval {command} {flags}"));

    let shown = ok("show 3 --details");
    let summary = ok("show 3");
    let sources = &json("show 3")["sources"];
    for (label, part, source) in [
        ("Value", "values", Some(values)),
        ("The consensus", "consensus", consensus),
        ("The moves", "moves", Some(moves)),
    ] {
        let Some(source) = source else {
            assert!(!shown.contains(label) && sources[part].is_null(), "{shown}");
            continue;
        };
        assert_begins(&source_below(&shown, label), &source.text);
        assert_begins(sources[part].as_str().unwrap(), &source.text);
        assert_summary_credits(&summary, part.trim_end_matches('s'), source);
    }
    let ranking = unwrapped(&ok("ranking"));
    assert_has(&ranking, &format!("MBI and cp {}", values.text));
    if let Some(consensus) = consensus {
        assert_has(&ranking, &format!("Consensus {}", consensus.text));
    }

    let drawn = json("draw --seed x --with-values -o draw.html");
    assert_begins(drawn["source"].as_str().unwrap(), &values.text);
    assert_eq!(drawn["consensus_source"].is_string(), consensus.is_some());
    let _ = fs::remove_file(scratch.path("event.json"));
    let announcements = [ok("draw --seed x"), ok("event new event.json --rounds 1")];
    scratch.ok("mbi-eval event draw event.json --seed x");
    scratch.ok("mbi-eval event sheet event.json --with-values -o event.html");
    let credit = if flags.contains("--table") { "--credit A.~Author" } else { "" };
    ok(&format!("report -o site {credit}"));
    let page = |name: &str| scratch.read(&format!("site/{name}.html"));
    let sheets = ["draw.html", "event.json", "event.html"].map(|file| scratch.read(file));
    for text in announcements {
        assert_has(&text, &format!("Source      {}", values.text));
        if let Some(consensus) = consensus {
            assert_has(&text, &format!("Consensus   {}", consensus.text));
            assert_begins(drawn["consensus_source"].as_str().unwrap(), &consensus.text);
        }
    }
    for text in sheets.iter().chain([&page("events")]) {
        assert_has(text, &values.sheet);
        if let Some(own) = consensus.filter(|consensus| consensus.sheet != values.sheet) {
            assert_has(text, &format!("the consensus is from {}", own.sheet));
        }
    }

    let (_, note) = scratch.exits(0, &format!("mbi-eval export -o index.csv {flags}"));
    assert_has(&note, &format!("from {}", values.text));
    let tested = consensus.filter(|_| flags.contains("--consensus")).unwrap_or(values);
    assert_has(ok("games games.pgn").lines().next().unwrap(), &tested.text);

    let all = [("values", Some(values)), ("consensus", consensus), ("moves", Some(moves))];
    for name in ["index", "ranking", "method"] {
        assert_credits(element(&page(name), "id=\"credit\""), &all);
    }
    assert_credits(element(&page("events"), "id=\"credit\""), &all[..2]);
    assert_credits(element(&page("method"), "<blockquote"), &all);
    assert_credits(element(&page("ranking"), "id=\"sources\""), &all);
    assert_credits(element(&page("index"), "id=\"values-source\""), &all[..1]);
    assert_credits(element(&page("index"), "id=\"answer-source\""), &all[1..]);
    let has_a_file = flags.contains("--table") || flags.contains("--consensus");
    assert_eq!(page("method").contains("These numbers are a computation by"), !has_a_file);
}

/// `own` is a pair that the source has, and it lacks 518/518 and 123/777.
fn check_pairs(scratch: &Scratch, flags: &str, values: &Names, own: &str) {
    let builtin = &Names::builtin();
    let ok = |command: &str| scratch.ok(&format!("mbi-asym {command} {flags}"));
    for (pair, label, source) in
        [(own, "Value", values), ("518/518", "Value", builtin), ("123/777", "Estimate", builtin)]
    {
        let summary = ok(&format!("show {pair}"));
        assert_summary_credits(&summary, "value", source);
        assert_summary_credits(&summary, "ranks", builtin);
        let shown = ok(&format!("show {pair} --details"));
        assert_begins(&source_below(&shown, label), &source.text);
        assert_begins(&source_below(&shown, "The two back ranks"), &builtin.text);
        let is_a_table = source.text.starts_with("table");
        assert_eq!(unwrapped(&shown).contains("has not checked"), is_a_table, "{shown}");
        let json = scratch.json(&format!("mbi-asym show {pair} {flags}"));
        assert_begins(json["source"].as_str().unwrap(), &source.text);
    }
    for command in ["status", "rating"] {
        assert_begins(&ok(command), &values.text);
    }
    assert_has(&ok("draw --min-edge 0 --seed x"), &format!("Source      {}", values.text));

    ok("report -o pairs-site");
    let page = |name: &str| scratch.read(&format!("pairs-site/{name}.html"));
    let all = [("values", Some(values)), ("estimates", Some(builtin))];
    for (name, parts) in [
        ("index", &all[..]),
        ("map", &all),
        ("find", &all),
        ("method", &all),
        ("ranking", &all[..1]),
        ("events", &all[..1]),
        ("ranks", &all[1..]),
    ] {
        assert_credits(element(&page(name), "id=\"credit\""), parts);
    }
}

#[test]
fn every_command_and_page_shows_each_number_under_its_own_source() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-9,80,518 --dir mine");
    scratch.ok("mbi-eval moves --nodes 5k --dir mine");
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o joined.csv");
    let builtin = &Names::builtin();
    let run = &Names::run("mine");
    let table = &Names::file(&scratch, "quick-24k.csv");
    let joined = &Names::file(&scratch, "joined.csv");
    let of_table = "--table quick-24k.csv";
    for (flags, values, own_consensus, moves) in [
        ("--builtin", builtin, Some(builtin), builtin),
        ("--dir mine", run, None, run),
        (of_table, table, None, builtin),
    ] {
        check_starts(&scratch, flags, values, own_consensus, moves);
        let flags = format!("{flags} --consensus joined.csv");
        check_starts(&scratch, &flags, values, Some(joined), moves);
    }
    for (flags, source) in [("--builtin", builtin), ("--dir mine", run)] {
        let moves = scratch.ok(&format!("mbi-eval moves 3 {flags}"));
        assert_begins(&source_below(&moves, "Good moves"), &source.text);
        assert_begins(&scratch.ok(&format!("mbi-eval convergence {flags}")), &source.text);
    }
    let compared = scratch.json("mbi-eval compare mine quick-24k.csv");
    assert_begins(compared["a"].as_str().unwrap(), &run.text);
    assert_begins(compared["b"].as_str().unwrap(), "quick-24k.csv, column eval_cp (SHA-256 ");
    let combined = scratch.json("mbi-eval combine builtin quick-24k.csv");
    let names = combined["sources"].as_array().unwrap().iter().map(|one| one["name"].as_str());
    let of_table = names.flatten().filter(|name| !name.starts_with(&builtin.text));
    assert!(of_table.eq([compared["b"].as_str().unwrap()]), "{combined}");

    scratch.ok("mbi-asym run --white 1 --black 2-9 --stages 30k:0 --doublings 0 --dir searched");
    scratch.write("pairs.csv", "pair,eval_cp,nodes\n1/2,5,128M\n1/3,-40,128M\n");
    check_pairs(&scratch, "--builtin", builtin, "23/99");
    check_pairs(&scratch, "--dir searched", &Names::run("searched"), "1/2");
    check_pairs(&scratch, "--table pairs.csv", &Names::file(&scratch, "pairs.csv"), "1/2");
    assert_begins(&scratch.ok("mbi-asym ranks"), &builtin.text);
}

#[test]
fn a_trial_of_moves_answers_only_where_it_is_named_or_deeper() {
    let scratch = Scratch::fake();
    let questions = ["moves 3", "moves 3 --after b4", "moves 3 -o -"];
    let answers =
        |flags: &str| questions.map(|line| scratch.ok(&format!("mbi-eval {line} {flags}")));
    let builtin = answers("");
    let advice = scratch.json("mbi-eval show 3")["best_move"].clone();
    scratch.ok("mbi-eval moves --replies --stages 1k,2k,4k --sp 3");
    assert_eq!(answers(""), builtin);
    assert_eq!(scratch.json("mbi-eval show 3")["best_move"], advice);
    assert!(answers("--dir mbi-run").iter().zip(&builtin).all(|(own, builtin)| own != builtin));

    fs::remove_dir_all(scratch.path("mbi-run")).unwrap();
    scratch.ok("mbi-eval moves --nodes 9M --sp 3");
    let own = scratch.json("mbi-eval moves 3");
    assert_begins(own["source"].as_str().unwrap(), "mbi-run: ");
    let shown = scratch.json("mbi-eval show 3");
    assert_eq!(shown["best_move"], own["moves"][0]["uci"]);
    assert_begins(shown["sources"]["moves"].as_str().unwrap(), "mbi-run: ");
    assert_begins(shown["sources"]["values"].as_str().unwrap(), "built-in data: ");
    assert_eq!(scratch.ok("mbi-eval moves 3 --after b4"), builtin[1]);
}

#[test]
fn the_estimates_are_no_source_of_the_960_starts() {
    let refusal = Sources::of_starts("no run").named(Source::Estimates).values().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::MissingData);
}
