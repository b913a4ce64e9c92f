//! Each number is shown under its own source, in every command and on every page.
//!
//! An answer has several *parts*: the values, the consensus, the moves and the estimates. Each part
//! may come from another source.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, assert_has, assert_starts_with, sha256_hex, single_line};

/// The words by which the outputs name one source.
struct SourceLabels {
    /// In the terminal and in JSON.
    text: String,
    /// In the short answer of `show`.
    short: String,
    /// On a page.
    page: String,
    /// On a sheet, and in an event file.
    sheet: String,
}

impl SourceLabels {
    fn builtin() -> Self {
        Self {
            text: "built-in data: ".into(),
            short: "the built-in data".into(),
            page: "the built-in data of chess960-balance".into(),
            sheet: "built into release".into(),
        }
    }

    fn run(folder: &str) -> Self {
        Self {
            text: format!("{folder}: "),
            short: format!("the run {folder}"),
            page: "this report&#39;s own run".into(),
            sheet: "Fake, ".into(),
        }
    }

    fn file(scratch: &Scratch, name: &str) -> Self {
        let hash = sha256_hex(fs::read(scratch.path(name)).unwrap());
        let sheet = format!("{name}, SHA-256 {hash}");
        Self {
            text: format!("table: {sheet}"),
            short: format!("the table {name}"),
            page: format!("the table {sheet}"),
            sheet,
        }
    }
}

/// Returns the text of the first `Source` entry below the line that begins with `label`, as one line.
#[track_caller]
fn source_below(text: &str, label: &str) -> String {
    let mut lines = text
        .lines()
        .skip_while(|line| !line.starts_with(label))
        .skip_while(|line| !line.starts_with("Source"));
    let first = lines.next().unwrap_or_else(|| panic!("no source below {label} in:\n{text}"));

    let mut words: Vec<&str> = first.split_whitespace().skip(1).collect();
    for continuation in lines.take_while(|line| line.starts_with(' ')) {
        words.extend(continuation.split_whitespace());
    }

    words.join(" ")
}

/// Returns a line of `show` without the row of the board that may stand on its left.
fn without_board(line: &str) -> &str {
    const BOARD_WIDTH: usize = 24;
    let has_board = line.starts_with("  ") && !line.starts_with("      ");
    if has_board && line.len() > BOARD_WIDTH { &line[BOARD_WIDTH..] } else { line }
}

/// Checks the source that the short answer of `show` gives for one part.
#[track_caller]
fn assert_summary_credits(summary: &str, part: &str, source: &SourceLabels) {
    let lines: Vec<&str> = summary.lines().map(without_board).collect();
    let text = single_line(&lines.join(" "));

    // The credits have the form `PARTS from ORIGIN; PARTS from ORIGIN`.
    let (_, credits) = text.split_once("Source ").unwrap();
    let (_, origin) = credits
        .split("; ")
        .filter_map(|credit| credit.split_once(" from "))
        .find(|(parts, _)| *parts == "all" || parts.contains(part))
        .unwrap();
    assert_starts_with(origin, &source.short);
}

/// Returns the text of the first HTML element whose opening tag contains `tag`.
#[track_caller]
fn element_text<'a>(page: &'a str, tag: &str) -> &'a str {
    let (_, rest) = page.split_once(tag).unwrap_or_else(|| panic!("the page has no {tag}"));
    let (_, contents) = rest.split_once('>').unwrap();
    let (text, _) = contents.split_once('<').unwrap();
    text
}

/// Checks that a credit on a page names exactly the parts that have a source, each with that source.
#[track_caller]
fn assert_credits(credit: &str, parts: &[(&str, Option<&SourceLabels>)]) {
    let credit = credit.to_lowercase();
    for name in ["values", "consensus", "moves", "estimates"] {
        let expected = parts.iter().find(|(part, _)| *part == name).and_then(|(_, source)| *source);
        let mention = credit.split_once(&format!("the {name}"));
        assert_eq!(mention.is_some(), expected.is_some(), "the {name} in {credit:?}");

        if let (Some((_, after_name)), Some(expected)) = (mention, expected) {
            let (_, origin) = after_name.split_once(" from ").unwrap();
            assert_starts_with(origin, &expected.page.to_lowercase());
        }
    }
}

/// The flags that choose the sources of `mbi-eval`, and the source that each part must then have.
#[derive(Clone, Copy)]
struct StartsCase<'a> {
    scratch: &'a Scratch,
    flags: &'a str,
    values: &'a SourceLabels,
    consensus: Option<&'a SourceLabels>,
    moves: &'a SourceLabels,
}

impl StartsCase<'_> {
    fn ok(&self, command: &str) -> String {
        self.scratch.ok(&format!("mbi-eval {command} {}", self.flags))
    }

    fn json(&self, command: &str) -> Value {
        self.scratch.json(&format!("mbi-eval {command} {}", self.flags))
    }

    fn check_every_command(&self) {
        self.check_show();
        self.check_ranking();
        self.check_draws_and_events();
        self.check_export_and_games();
        self.check_report();
    }

    fn check_show(&self) {
        let details = self.ok("show 3 --details");
        let summary = self.ok("show 3");
        let sources = &self.json("show 3")["sources"];
        for (label, part, source) in [
            ("Value", "values", Some(self.values)),
            ("The consensus", "consensus", self.consensus),
            ("The moves", "moves", Some(self.moves)),
        ] {
            if let Some(source) = source {
                assert_starts_with(&source_below(&details, label), &source.text);
                assert_starts_with(sources[part].as_str().unwrap(), &source.text);
                assert_summary_credits(&summary, part.trim_end_matches('s'), source);
            } else {
                assert!(!details.contains(label), "{details}");
                assert!(sources[part].is_null(), "{details}");
            }
        }
    }

    fn check_ranking(&self) {
        let ranking = single_line(&self.ok("ranking"));
        assert_has(&ranking, &format!("MBI and cp {}", self.values.text));

        if let Some(consensus) = self.consensus {
            assert_has(&ranking, &format!("Consensus {}", consensus.text));
        }
    }

    fn check_draws_and_events(&self) {
        let draw = self.json("draw --seed x --with-values -o draw.html");
        assert_starts_with(draw["source"].as_str().unwrap(), &self.values.text);
        assert_eq!(draw["consensus_source"].is_string(), self.consensus.is_some());

        // An earlier case may have left its event, which `event new` would not overwrite.
        let _ = fs::remove_file(self.scratch.path("event.json"));
        for text in [self.ok("draw --seed x"), self.ok("event new event.json --rounds 1")] {
            assert_has(&text, &format!("Source      {}", self.values.text));
            if let Some(consensus) = self.consensus {
                assert_has(&text, &format!("Consensus   {}", consensus.text));
                assert_starts_with(draw["consensus_source"].as_str().unwrap(), &consensus.text);
            }
        }

        self.scratch.ok("mbi-eval event draw event.json --seed x");
        self.scratch.ok("mbi-eval event sheet event.json --with-values -o event.html");
        for file in ["draw.html", "event.json", "event.html"] {
            self.check_sheet(&self.scratch.read(file));
        }
    }

    /// A sheet names the source of the consensus only if it differs from that of the values.
    fn check_sheet(&self, text: &str) {
        assert_has(text, &self.values.sheet);

        if let Some(consensus) = self.consensus
            && consensus.sheet != self.values.sheet
        {
            assert_has(text, &format!("the consensus is from {}", consensus.sheet));
        }
    }

    fn check_export_and_games(&self) {
        let export = self.scratch.exits(0, &format!("mbi-eval export -o index.csv {}", self.flags));
        assert_has(&export.stderr, &format!("from {}", self.values.text));

        // `games` tests a consensus only if the user has named one.
        let tested =
            if self.flags.contains("--consensus") { self.consensus.unwrap() } else { self.values };
        assert_has(self.ok("games games.pgn").lines().next().unwrap(), &tested.text);
    }

    fn check_report(&self) {
        let credit = if self.flags.contains("--table") { "--credit A.~Author" } else { "" };
        self.ok(&format!("report -o site {credit}"));
        let page = |name: &str| self.scratch.read(&format!("site/{name}.html"));
        self.check_sheet(&page("events"));

        let values = ("values", Some(self.values));
        let consensus = ("consensus", self.consensus);
        let moves = ("moves", Some(self.moves));
        let all = [values, consensus, moves];
        for name in ["index", "ranking", "method"] {
            assert_credits(element_text(&page(name), "id=\"credit\""), &all);
        }

        assert_credits(element_text(&page("events"), "id=\"credit\""), &[values, consensus]);
        assert_credits(element_text(&page("method"), "<blockquote"), &all);
        assert_credits(element_text(&page("ranking"), "id=\"sources\""), &all);
        assert_credits(element_text(&page("index"), "id=\"values-source\""), &[values]);
        assert_credits(element_text(&page("index"), "id=\"answer-source\""), &[consensus, moves]);

        let has_a_file = self.flags.contains("--table") || self.flags.contains("--consensus");
        assert_eq!(page("method").contains("These numbers are a computation by"), !has_a_file);
    }
}

/// Checks the commands and pages of `mbi-asym` with the source that `flags` choose.
///
/// That source must have searched `searched_pair`. The built-in data answers for 518/518 and 123/777.
fn check_pairs(scratch: &Scratch, flags: &str, values: &SourceLabels, searched_pair: &str) {
    let builtin = &SourceLabels::builtin();
    let ok = |command: &str| scratch.ok(&format!("mbi-asym {command} {flags}"));
    for (pair, label, source) in [
        (searched_pair, "Value", values),
        ("518/518", "Value", builtin),
        ("123/777", "Estimate", builtin),
    ] {
        let summary = ok(&format!("show {pair}"));
        assert_summary_credits(&summary, "value", source);
        assert_summary_credits(&summary, "ranks", builtin);

        let shown = ok(&format!("show {pair} --details"));
        assert_starts_with(&source_below(&shown, label), &source.text);
        assert_starts_with(&source_below(&shown, "The two back ranks"), &builtin.text);

        let is_a_table = source.text.starts_with("table");
        assert_eq!(single_line(&shown).contains("has not checked"), is_a_table, "{shown}");

        let json = scratch.json(&format!("mbi-asym show {pair} {flags}"));
        assert_starts_with(json["source"].as_str().unwrap(), &source.text);
    }

    for command in ["status", "rating"] {
        assert_starts_with(&ok(command), &values.text);
    }

    assert_has(&ok("draw --min-edge 0 --seed x"), &format!("Source      {}", values.text));

    ok("report -o pairs-site");
    let page = |name: &str| scratch.read(&format!("pairs-site/{name}.html"));
    let values_part = ("values", Some(values));
    let estimates_part = ("estimates", Some(builtin));
    let both = [values_part, estimates_part];
    for (name, parts) in [
        ("index", both.as_slice()),
        ("map", &both),
        ("find", &both),
        ("method", &both),
        ("ranking", &[values_part]),
        ("events", &[values_part]),
        ("ranks", &[estimates_part]),
    ] {
        assert_credits(element_text(&page(name), "id=\"credit\""), parts);
    }
}

#[test]
fn mbi_eval_shows_each_number_under_its_own_source() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-9,80,518 --dir mine");
    scratch.ok("mbi-eval moves --nodes 5k --dir mine");
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o joined.csv");
    let builtin = &SourceLabels::builtin();
    let run = &SourceLabels::run("mine");
    let table = &SourceLabels::file(&scratch, "quick-24k.csv");
    let joined = &SourceLabels::file(&scratch, "joined.csv");

    for (flags, values, consensus, moves) in [
        ("--builtin", builtin, Some(builtin), builtin),
        ("--dir mine", run, None, run),
        ("--table quick-24k.csv", table, None, builtin),
    ] {
        let case = StartsCase { scratch: &scratch, flags, values, consensus, moves };
        case.check_every_command();

        let flags = &format!("{flags} --consensus joined.csv");
        StartsCase { flags, consensus: Some(joined), ..case }.check_every_command();
    }

    for (flags, source) in [("--builtin", builtin), ("--dir mine", run)] {
        let moves = scratch.ok(&format!("mbi-eval moves 3 {flags}"));
        assert_starts_with(&source_below(&moves, "Good moves"), &source.text);
        assert_starts_with(&scratch.ok(&format!("mbi-eval convergence {flags}")), &source.text);
    }

    let compared = scratch.json("mbi-eval compare mine quick-24k.csv");
    assert_starts_with(compared["a"].as_str().unwrap(), &run.text);
    assert_starts_with(compared["b"].as_str().unwrap(), "quick-24k.csv, column eval_cp (SHA-256 ");

    let combined = scratch.json("mbi-eval combine builtin quick-24k.csv");
    let other_than_builtin: Vec<&str> = combined["sources"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|source| source["name"].as_str())
        .filter(|name| !name.starts_with(&builtin.text))
        .collect();
    assert_eq!(other_than_builtin, [compared["b"].as_str().unwrap()], "{combined}");
}

#[test]
fn mbi_asym_shows_each_number_under_its_own_source() {
    let scratch = Scratch::with_fake_engine();
    let builtin = &SourceLabels::builtin();

    scratch.ok("mbi-asym run --white 1 --black 2-9 --stages 30k:0 --doublings 0 --dir searched");
    scratch.write("pairs.csv", "pair,eval_cp,nodes\n1/2,5,128M\n1/3,-40,128M\n");
    check_pairs(&scratch, "--builtin", builtin, "23/99");
    check_pairs(&scratch, "--dir searched", &SourceLabels::run("searched"), "1/2");
    check_pairs(&scratch, "--table pairs.csv", &SourceLabels::file(&scratch, "pairs.csv"), "1/2");
    assert_starts_with(&scratch.ok("mbi-asym ranks"), &builtin.text);
}
