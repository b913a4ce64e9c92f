//! Each command offers the flags that work in it, under the right headings, and no others.
//!
//! `UPDATE_EXPECT=1` rewrites the snapshot. Removing a flag needs a step in `docs/upgrading.md`.

use expect_test::expect_file;

use crate::support::{Scratch, fixture};

/// A flag as a command's help lists it.
struct Flag {
    heading: String,
    /// The short name, if there is one, and then the long one.
    names: Vec<String>,
    takes_a_value: bool,
}

impl Flag {
    fn long_name(&self) -> &str {
        self.names.last().unwrap()
    }
}

/// A command such as `mbi-eval event new`, with the flags that its help lists.
struct CommandHelp {
    command: String,
    flags: Vec<Flag>,
}

fn parse_flags(help: &str) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut heading = "";
    // A deeply indented line only continues a description.
    for line in help.lines().filter(|line| !line.starts_with("       ")) {
        if !line.starts_with(' ') {
            heading = line.trim_end_matches(':');
        } else if line.trim().starts_with('-') {
            // Two spaces separate a usage such as `-o, --output <FILE>` from its description.
            let usage = line.trim().split("  ").next().unwrap();
            let names = usage
                .split([' ', ','])
                .filter(|word| word.starts_with('-'))
                .map(String::from)
                .collect();
            flags.push(Flag { heading: heading.into(), names, takes_a_value: usage.contains('<') });
        }
    }
    flags
}

fn parse_subcommands(help: &str) -> Vec<&str> {
    help.lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect()
}

/// Returns the help of `command` and of all its subcommands, at any depth.
fn command_tree(scratch: &Scratch, command: &str) -> Vec<CommandHelp> {
    let help = scratch.ok(&format!("{command} --help"));
    let mut commands = vec![CommandHelp { command: command.into(), flags: parse_flags(&help) }];
    for name in parse_subcommands(&help) {
        commands.extend(command_tree(scratch, &format!("{command} {name}")));
    }
    commands
}

fn all_commands() -> Vec<CommandHelp> {
    let scratch = Scratch::new();
    let mut commands = command_tree(&scratch, "mbi-eval");
    commands.extend(command_tree(&scratch, "mbi-asym"));
    commands
}

#[test]
fn commands_keep_their_flags() {
    let mut lines = String::new();
    for CommandHelp { command, flags } in all_commands() {
        let mut names: Vec<String> = flags.into_iter().flat_map(|flag| flag.names).collect();
        names.sort();
        names.dedup();
        lines += &format!("{command}: {}\n", names.join(" "));
    }

    expect_file!["snapshots/flags.txt"].assert_eq(&lines);
}

#[test]
fn each_flag_is_listed_under_its_heading() {
    let groups = [
        ("The engine", "--engine --engine-arg --engine-timeout --hash --option --workers"),
        ("Reading a file", "--column --key --numbered-from --unit"),
        ("Limits", "--max-nodes --max-time"),
        ("Many machines", "--dry-run --sbatch-arg --shard --slurm"),
        ("Shared options", "--dir --json --quiet --verbose"),
    ];

    for CommandHelp { command, flags } in all_commands() {
        for flag in flags {
            let name = flag.long_name();
            let heading = &flag.heading;
            for (title, members) in groups {
                let is_member = members.split(' ').any(|member| member == name);
                assert_eq!(heading == title, is_member, "{command} {name} under {heading}");
            }
        }
    }
}

/// Returns the arguments that a command needs to get past its parser.
fn required_arguments(command: &str) -> &'static str {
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

/// Returns a value that the flag's parser accepts.
fn sample_value(command: &str, flag: &str) -> &'static str {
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

/// Runs each command of `program` with each flag of its help.
///
/// A command may refuse the flag's value, or ask for something more. It must not say that the flag
/// does not apply to it.
fn assert_accepts_every_listed_flag(program: &str) {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("inputs"), "");
    let rejections = [
        "unexpected argument",
        "invalid value",
        "only mbi-",
        "use mbi-",
        "only the 960",
        "only pairs",
        "pairs have no",
    ];
    let mut tried = 0;
    for CommandHelp { command, flags } in command_tree(&scratch, program) {
        if command == program || command.ends_with("event") {
            continue;
        }
        for flag in flags {
            let name = flag.long_name();
            let arguments = required_arguments(&command);
            // Without a safeguard, these two flags would reach beyond this machine.
            let safeguard = match name {
                "--install" => "--from absent.tar",
                "--slurm" => "--dry-run",
                _ => "",
            };
            let value = if flag.takes_a_value { sample_value(&command, name) } else { "" };
            // A flag that is among the required arguments is not given twice.
            let flag_and_value = if arguments.contains(&format!("{name} ")) {
                String::new()
            } else {
                format!("{name} {value}")
            };
            let line = format!("{command} {arguments} {flag_and_value} {safeguard}");

            // Without an engine, a command ends where it would begin to search.
            let output = scratch.command(&line).env("MBI_ENGINE", "absent").output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(matches!(output.status.code(), Some(0..=2)), "{line}\n{message}");
            assert!(
                !rejections.iter().any(|rejection| message.contains(rejection)),
                "{line}\n{message}"
            );
            tried += 1;
        }
    }

    assert!(tried > 300, "only {tried} flags were found");
}

#[test]
fn mbi_eval_accepts_every_flag_of_its_help() {
    assert_accepts_every_listed_flag("mbi-eval");
}

#[test]
fn mbi_asym_accepts_every_flag_of_its_help() {
    assert_accepts_every_listed_flag("mbi-asym");
}

#[test]
fn a_command_refuses_the_flags_that_it_has_no_use_for() {
    let scratch = Scratch::new();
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
fn a_bad_value_is_refused_with_a_message_that_names_the_fix() {
    let scratch = Scratch::with_fake_engine();
    for (line, fix) in [
        ("mbi-eval run --nodes 999", "from 1,000"),
        ("mbi-eval run --nodes lots", "such as 400M"),
        ("mbi-eval run --sp 960", "0 to 959"),
        ("mbi-eval run --workers 0", "at least 1"),
        ("mbi-eval run --workers 99999999", "at most"),
        ("mbi-eval run --shard 0/2", "from 1 to N"),
        ("mbi-eval show RNBQKNBR", "opposite colours"),
        ("mbi-eval show 0 --dir nowhere", "holds no run"),
        ("mbi-eval export --min-mbi 101", "0 to 100"),
        ("mbi-eval export --format raw", "raw lines"),
        ("mbi-asym run --stages 100k:50,50k:40", "must rise"),
        ("mbi-asym run --stages 100k:-5", "window"),
        ("mbi-asym run --sample 0", "at least one pair"),
        ("mbi-asym show 518/960", "0 to 959"),
        ("mbi-asym show 518", "WHITE/BLACK"),
        ("mbi-asym hunt", "--want"),
        ("mbi-asym status --dir nowhere", "holds no run"),
    ] {
        scratch.refuses(line, fix);
    }

    assert_eq!(scratch.entry_count(), 0);
}
