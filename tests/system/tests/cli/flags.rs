//! Each command offers the flags that work in it, under the right headings, and no others.
//!
//! `UPDATE_EXPECT=1` rewrites the snapshot. A flag that goes needs an upgrade step.

use std::collections::BTreeSet;

use expect_test::expect_file;

use crate::support::{Scratch, assert_has, fixture};

/// One entry of a command's help.
struct Flag {
    heading: String,
    /// The short name, if there is one, and then the long one.
    names: Vec<String>,
    takes_a_value: bool,
}

fn flags_in(help: &str) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut heading = "";
    for line in help.lines().filter(|line| !line.starts_with("       ")) {
        if !line.starts_with(' ') {
            heading = line.trim_end_matches(':');
        } else if line.trim().starts_with('-') {
            let usage = line.trim().split("  ").next().unwrap();
            let words = usage.split([' ', ',']).filter(|word| word.starts_with('-'));
            let names = words.map(String::from).collect();
            flags.push(Flag { heading: heading.into(), names, takes_a_value: usage.contains('<') });
        }
    }
    flags
}

/// This command and each below it, with its flags.
fn commands_from(scratch: &Scratch, command: &str) -> Vec<(String, Vec<Flag>)> {
    let help = scratch.ok(&format!("{command} --help"));
    let mut commands = vec![(command.to_owned(), flags_in(&help))];
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    for name in listed.filter_map(|line| line.split_whitespace().next()) {
        if name != "help" {
            commands.extend(commands_from(scratch, &format!("{command} {name}")));
        }
    }
    commands
}

fn all_commands() -> Vec<(String, Vec<Flag>)> {
    let scratch = Scratch::with_flags(&[]);
    ["mbi-eval", "mbi-asym"].iter().flat_map(|program| commands_from(&scratch, program)).collect()
}

#[test]
fn commands_keep_their_flags() {
    let mut lines = String::new();
    for (command, flags) in all_commands() {
        let names = BTreeSet::from_iter(flags.into_iter().flat_map(|flag| flag.names));
        lines += &format!("{command}: {}\n", Vec::from_iter(names).join(" "));
    }
    expect_file!["snapshots/flags.txt"].assert_eq(&lines);
}

#[test]
fn each_flag_stands_under_its_heading() {
    let groups = [
        ("The engine", "--engine --engine-arg --engine-timeout --hash --option --workers"),
        ("Reading a file", "--column --key --numbered-from --unit"),
        ("Limits", "--max-nodes --max-time"),
        ("Many machines", "--dry-run --sbatch-arg --shard --slurm"),
        ("Shared options", "--dir --json --quiet --verbose"),
    ];
    for (command, flags) in all_commands() {
        for Flag { heading, names, .. } in flags {
            for (title, members) in groups {
                let is_member = members.split(' ').any(|member| member == names.last().unwrap());
                assert_eq!(heading == title, is_member, "{command} {names:?} under {heading}");
            }
        }
    }
}

/// What a command needs to get as far as its own work.
fn arguments_of(command: &str) -> &'static str {
    let (program, command) = command.split_once(' ').unwrap();
    match (program, command) {
        (_, "show" | "moves") => "0",
        (_, "playout") => "0 --plies 1",
        ("mbi-eval", "run") => "--sp 0",
        ("mbi-asym", "run") => "--max-nodes 0",
        (_, "hunt") => "--want 1 --max-nodes 0",
        ("mbi-eval", "replay") => "--sp 0 --game 1",
        (_, "replay") => "--pair 0/0 --game 1",
        (_, "withdraw") => "--nodes 1k",
        ("mbi-eval", "compare") => "ten-starts.csv",
        (_, "compare" | "combine") => "builtin",
        (_, "games") => "games.pgn",
        (_, "merge") => "absent",
        (_, "completions") => "bash",
        // The folder cannot be made, so that no whole site is written for each flag.
        (_, "report") => "--output games.pgn/site",
        (_, "event new" | "event extend") => "event.json --rounds 1",
        (_, "event draw") => "event.json --seed 1",
        (_, "event void") => "event.json --round 1 --reason 1",
        (_, "event sheet") => "event.json --output sheet.html",
        (_, "event check") => "event.json",
        _ => "",
    }
}

/// A value that the flag's parser takes.
fn value_of(command: &str, flag: &str) -> &'static str {
    let has_pairs = command.starts_with("mbi-asym");
    match flag {
        "--at" => "1M",
        "--nodes" | "--move-nodes" | "--up-to" => "1k",
        "--stages" if has_pairs => "1k:50",
        "--stages" => "1k,2k",
        "--part" if has_pairs => "sample",
        "--part" => "index",
        "--max-time" | "--engine-timeout" => "9s",
        "--shard" => "1/2",
        "--option" => "Name=1",
        "--draw-rate" => "40-60",
        "--favours" | "--side" => "white",
        "--reading" => "published",
        "--rank-by" => "distance",
        "--by" => "mbi",
        "--unit" => "cp",
        "--format" => "csv",
        "--castling" => "KQkq",
        "--pgn-variant" => "chess960",
        "--space" => "half",
        "--spread" => "ends",
        _ => "1",
    }
}

/// Runs every flag of a program's every command. A command may refuse the flag's value, or say what else
/// it needs, but it must not disown the flag.
fn assert_takes_its_flags(program: &str) {
    let scratch = Scratch::with_flags(&[]);
    scratch.copy_in(&fixture("inputs"), "");
    let disowning = [
        "unexpected argument",
        "invalid value",
        "only mbi-",
        "use mbi-",
        "only the 960",
        "only pairs",
        "pairs have no",
    ];
    let mut tried = 0;
    for (command, flags) in commands_from(&scratch, program) {
        if command == program || command.ends_with("event") {
            continue;
        }
        for flag in flags {
            let name = flag.names.last().unwrap();
            let arguments = arguments_of(&command);
            // These two would reach beyond this machine.
            let safeguard = match name.as_str() {
                "--install" => "--from absent.tar",
                "--slurm" => "--dry-run",
                _ => "",
            };
            let value = if flag.takes_a_value { value_of(&command, name) } else { "" };
            let given = if arguments.contains(&format!("{name} ")) {
                String::new()
            } else {
                format!("{name} {value}")
            };
            let line = format!("{command} {arguments} {given} {safeguard}");
            // Without an engine, a command ends where it would begin to search.
            let output = scratch.command(&line).env("MBI_ENGINE", "absent").output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(matches!(output.status.code(), Some(0..=2)), "{line}\n{message}");
            assert!(!disowning.iter().any(|words| message.contains(words)), "{line}\n{message}");
            tried += 1;
        }
    }
    assert!(tried > 300, "only {tried} flags were found");
}

#[test]
fn mbi_eval_takes_every_flag_of_its_help() {
    assert_takes_its_flags("mbi-eval");
}

#[test]
fn mbi_asym_takes_every_flag_of_its_help() {
    assert_takes_its_flags("mbi-asym");
}

#[test]
fn a_command_refuses_the_flags_that_it_has_no_use_for() {
    let scratch = Scratch::with_flags(&[]);
    for (command, unused) in [
        ("mbi-eval positions", "--builtin"),
        ("mbi-eval export", "--engine"),
        ("mbi-eval export", "--credit"),
        ("mbi-eval run", "--builtin"),
        ("mbi-eval playout 80", "--builtin"),
        ("mbi-eval draw", "--draw-rate"),
        ("mbi-eval draw", "--estimates"),
        ("mbi-eval validate", "--top"),
        ("mbi-asym status", "--hash"),
        ("mbi-asym draw", "--at"),
        ("mbi-asym draw", "--min-mbi"),
    ] {
        scratch.refuses(&format!("{command} {unused}"), &format!("unexpected argument '{unused}'"));
    }
    scratch.refuses("mbi-eval run --key sp", "--positions");
    for line in [
        "mbi-eval show 80 --nodes 1k",
        "mbi-asym show 80/81 --nodes 1k",
        "mbi-eval moves 80 --nodes 1k",
        "mbi-eval compare builtin builtin",
        "mbi-eval verify --against table.csv",
        "mbi-eval validate --games 2",
    ] {
        scratch.refuses(&format!("{line} --builtin"), "cannot be used with");
    }
}

#[test]
fn the_built_in_validation_is_shown_without_an_engine() {
    let scratch = Scratch::with_flags(&["--engine", "absent"]);
    let found = scratch.json("mbi-eval validate --builtin");
    assert_eq!(found["missing_games"], 0);
    assert!(found["spearman"].is_f64() && found["games"].as_u64() > Some(1000));
    assert_has(&scratch.ok("mbi-eval validate --builtin"), "built-in data: ");
}

#[test]
fn an_index_stops_at_a_limit_and_resumes() {
    let scratch = Scratch::fake();
    let run = "mbi-eval run --nodes 5k --sp 0-9";
    assert_eq!(scratch.json(&format!("{run} --max-time 0s"))["missing"], 10);
    assert_eq!(scratch.json(&format!("{run} --max-nodes 20k"))["missing"], 6);
    assert_eq!(scratch.json(&format!("{run} --max-time 48h"))["missing"], 0);
}

#[test]
fn the_estimates_are_compared_as_estimates() {
    let scratch = Scratch::with_flags(&[]);
    let by_word = scratch.json("mbi-asym compare builtin estimates");
    assert_eq!(by_word, scratch.json("mbi-asym compare builtin --estimates"));
    assert_eq!(by_word["n"], 200);
    // The built-in searches stand in for their estimates in a draw, which would give 1 here.
    assert!(by_word["spearman"].as_f64().unwrap() < 0.9);
}

#[test]
fn a_draw_from_all_estimates_says_that_it_takes_uneven_pairs() {
    let scratch = Scratch::with_flags(&[]);
    let source =
        |filter| scratch.json(&format!("mbi-asym draw --estimates {filter}"))["source"].to_string();
    assert_has(&source("--white 0"), "even and uneven pairs alike");
    assert!(!source("--white 0 --max-edge 10").contains("uneven"));
}
