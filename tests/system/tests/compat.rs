//! This release beside the programs of each earlier one. `make compat` builds those and runs this.

mod support;

use std::{collections::BTreeSet, thread, time::Instant};

use support::{Scratch, Signal, assert_extends, assert_holds, files_under, fixture, wait_until};

/// Runs each of these checks against each release.
macro_rules! for_each_release {
    ($($check:ident),+) => {$(
        mod $check {
            #[test]
            fn since_1_0_0() {
                super::$check("1.0.0");
            }

            #[test]
            fn since_1_1_0() {
                super::$check("1.1.0");
            }
        }
    )+};
}

for_each_release!(
    every_command_and_flag_is_still_taken,
    every_json_field_and_column_is_still_there_with_its_value,
    a_published_draw_repeats,
    an_earlier_report_is_replaced_with_its_downloads
);

/// The commands that the help of a program, or of one of its commands, lists.
fn commands_in(help: &str) -> Vec<String> {
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands = listed.filter_map(|line| line.split_whitespace().next());
    commands.filter(|command| *command != "help").map(String::from).collect()
}

fn every_command_and_flag_is_still_taken(release: &str) {
    let scratch = Scratch::with_flags(&[]);
    let mut checked = 0;
    for program in ["mbi-eval", "mbi-asym"] {
        let mut commands = commands_in(&scratch.ok(&format!("{release}/{program} --help")));
        commands.push("task".into());
        while let Some(command) = commands.pop() {
            let help = scratch.ok(&format!("{release}/{program} {command} --help"));
            commands.extend(commands_in(&help).iter().map(|inner| format!("{command} {inner}")));
            let flag_lines = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
            let words = flag_lines.flat_map(|line| line.split([' ', ',']).take(3));
            for flag in BTreeSet::from_iter(words.filter(|word| word.starts_with('-'))) {
                // The second `--help` is for a flag that takes the first as its value.
                for line in [format!("{command} {flag}"), format!("{flag} {command}")] {
                    let is_unknown = |program: &str| {
                        let output =
                            scratch.command(&format!("{program} {line} --help --help")).output();
                        let message = String::from_utf8(output.unwrap().stderr).unwrap();
                        message.contains("unexpected argument") || message.contains("unrecognized")
                    };
                    assert!(
                        !is_unknown(program) || is_unknown(&format!("{release}/{program}")),
                        "{program} {line}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000, "only {checked} were found in the help");
}

fn every_json_field_and_column_is_still_there_with_its_value(release: &str) {
    let (old, new) = (Scratch::fake(), Scratch::fake());
    // The built-in index gets deeper, and keeps the values of 1.0.0 under their budget.
    // A native build computed them again, so the engine's name differs and its fingerprint does not.
    let published = old.ok(&format!("{release}/mbi-eval export --builtin"));
    let renamed = published.replace(",Stockfish 17.1 WASM,", ",Stockfish 17.1,");
    let budget = if release == "1.0.0" { "1M" } else { "8M" };
    assert_extends(&new.ok(&format!("mbi-eval export --builtin --at {budget}")), &renamed);
    for scratch in [&old, &new] {
        std::fs::write(scratch.path("published.csv"), &published).unwrap();
    }
    for line in [
        "mbi-eval engine",
        "mbi-eval positions",
        "mbi-eval positions --count",
        "mbi-eval run --nodes 7k --sp 0-19,518",
        "mbi-eval show 518",
        "mbi-eval convergence",
        "mbi-eval verify",
        "mbi-eval validate --sample 10 --games 1 --move-nodes 1k",
        "mbi-eval playout 0 --plies 4",
        "mbi-eval replay --sp 518 --game 1 --dir all",
        "mbi-eval export",
        "mbi-eval compare published.csv",
        "mbi-eval draw --count 2 --seed x --min-mbi 50",
        "mbi-eval merge mbi-run --dir merged",
        "mbi-eval report",
        "mbi-asym run --stages 1k:60,3k:40 --sample 80 --keep 2 --doublings 1",
        "mbi-asym deepen --doublings 2",
        "mbi-asym status",
        "mbi-asym rating",
        "mbi-asym validate --sample 3 --games 1 --move-nodes 1k",
        "mbi-asym export",
        "mbi-asym draw --seed x",
        "mbi-asym run --stages 1k:999 --pairs pairs.txt --doublings 0 --dir listed",
        "mbi-asym show 518/534 --dir listed",
        "mbi-asym hunt --want 20 --nodes 50k --workers 1",
    ] {
        for (scratch, folder) in [(&old, format!("{release}/")), (&new, String::new())] {
            std::fs::write(scratch.path("pairs.txt"), "518/534\n534/518\n").unwrap();
            if line.contains("replay") {
                for work in ["run --nodes 2k --sp 518", "validate --games 1 --move-nodes 1k"] {
                    scratch.ok(&format!("{folder}mbi-eval {work} --dir all"));
                }
            }
        }
        assert_holds(&new.json(line), &old.json(&format!("{release}/{line}")), line);
    }
    for line in ["mbi-eval export", "mbi-asym export", "mbi-asym export --dir asym-hunt"] {
        assert_extends(&new.ok(line), &old.ok(&format!("{release}/{line}")));
    }
    for line in ["mbi-eval export --format epd", "mbi-eval export --format pgn"] {
        assert_eq!(new.ok(line), old.ok(&format!("{release}/{line}")));
    }
}

#[test]
fn what_1_1_0_added_keeps_its_fields_and_values() {
    let (old, new) = (Scratch::fake(), Scratch::fake());
    for scratch in [&old, &new] {
        std::fs::copy(fixture("games.pgn"), scratch.path("games.pgn")).unwrap();
    }
    for line in [
        "mbi-eval show 518",
        "mbi-eval moves 80 --after e4 --nodes 5k --lines 3",
        "mbi-eval combine builtin",
        "mbi-eval games games.pgn",
        "mbi-eval draw --count 9 --seed x --min-consensus 50 --unlike-classical 3",
        "mbi-eval event new open.json --rounds 3 --min-consensus 50",
        "mbi-eval event draw open.json --seed first",
        "mbi-eval event check open.json",
        "mbi-asym draw --count 3 --seed x",
        "mbi-asym rating --builtin",
        "mbi-asym games games.pgn",
        "mbi-asym hunt --want 3 --nodes 20k --target 60 --white 0-99 --workers 1",
        "mbi-eval run --nodes 3k --sp 0-9",
        "mbi-eval deepen --nodes 7k",
        "mbi-eval moves --nodes 5k --lines 3",
        "mbi-eval export --at 3k",
        "mbi-eval repair",
    ] {
        assert_holds(&new.json(line), &old.json(&format!("1.1.0/{line}")), line);
    }
    // The line after a first move is now that of its best reply, where 1.1.0 could advise another.
    let mut first_moves = old.json("1.1.0/mbi-eval moves 80");
    for rated in first_moves["moves"].as_array_mut().unwrap() {
        rated.as_object_mut().unwrap().remove("pv");
    }
    assert_holds(&new.json("mbi-eval moves 80"), &first_moves, "moves 80");
    assert_eq!(new.read("open.json"), old.read("open.json"));
    // What this release writes without any new feature stays readable by 1.1.0.
    assert_extends(&new.ok("mbi-eval export"), &new.ok("1.1.0/mbi-eval export"));
}

#[test]
fn release_1_1_0_neither_misreads_nor_loses_replies() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 3k --sp 0-3");
    scratch.ok("mbi-eval moves --nodes 5k --lines 3");
    let readings = ["export", "export --format moves", "moves 0", "show 0", "verify"];
    let read_by_1_1_0 = || readings.map(|line| scratch.ok(&format!("1.1.0/mbi-eval {line}")));
    let before = read_by_1_1_0();
    scratch.ok("mbi-eval moves --replies --nodes 5k");
    assert_eq!(read_by_1_1_0(), before);

    let replies = scratch.ok("mbi-eval export --format replies");
    for work in ["deepen --nodes 7k", "moves --nodes 9k", "repair"] {
        scratch.ok(&format!("1.1.0/mbi-eval {work}"));
    }
    assert_eq!(scratch.ok("mbi-eval export --format replies"), replies);
}

#[test]
fn release_1_1_0_goes_on_with_a_plain_event_and_refuses_a_corrected_one() {
    for correction in ["void open.json --round 1 --reason Leaked", "extend open.json --rounds 1"] {
        let scratch = Scratch::with_flags(&[]);
        scratch.ok("mbi-eval event new open.json --rounds 3");
        scratch.ok("mbi-eval event draw open.json --seed first --round 1");
        scratch.ok("1.1.0/mbi-eval event draw open.json --seed second");
        scratch.ok(&format!("mbi-eval event {correction}"));
        for command in ["check open.json", "draw open.json --seed third"] {
            scratch.refuses(&format!("1.1.0/mbi-eval event {command}"), "a later release");
        }
    }
}

#[test]
fn a_report_replaces_one_of_1_1_0_and_has_each_of_its_files() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 3k --sp 0-3");
    scratch.ok("mbi-asym hunt --want 1 --nodes 3k");
    for program in ["mbi-eval", "mbi-asym"] {
        scratch.ok(&format!("1.1.0/{program} report -o {program}"));
        let earlier = files_under(&scratch.path(program));
        scratch.ok(&format!("{program} report -o {program}"));
        let now = files_under(&scratch.path(program));
        assert!(earlier.keys().all(|name| now.contains_key(name)));
    }
}

#[test]
fn release_1_0_0_refuses_a_folder_of_format_2() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 7k --sp 0");
    let before = files_under(&scratch.path("mbi-run"));
    for command in ["show 0", "run", "merge mbi-run --dir other"] {
        let refusal = "has format version 2, and this release reads up to 1: upgrade";
        scratch.refuses(&format!("1.0.0/mbi-eval {command}"), refusal);
    }
    assert!(files_under(&scratch.path("mbi-run")) == before);
}

#[test]
fn a_folder_is_not_migrated_while_1_0_0_writes_there() {
    let scratch = Scratch::fake();
    let old = scratch.spawn("1.0.0/mbi-eval run --nodes 7k --shard 1/2 --engine-arg search-ms=200");
    wait_until("a search is stored", || scratch.record_count("mbi-run") > 0);
    for command in ["run --shard 2/2", "deepen --nodes 9k", "playout 0", "merge mbi-run"] {
        scratch.refuses(&format!("mbi-eval {command}"), "an earlier release is at work");
    }
    assert_eq!(scratch.manifest("mbi-run")["format_version"], 1);
    old.end_with(Signal::Kill);
    assert_eq!(scratch.json("mbi-eval run")["ranked"], 960);
    assert_eq!(scratch.record_count("mbi-run"), 960);
}

#[test]
fn a_kill_at_any_moment_of_a_migration_loses_nothing() {
    const MOMENTS: u32 = 40;
    let scratch = Scratch::fake();
    for shard in 1..=12 {
        scratch.ok(&format!("1.0.0/mbi-eval run --nodes 7k --shard {shard}/12 --dir original"));
    }
    let expected = scratch.ok("1.0.0/mbi-eval export --dir original");
    let start_migration = |folder: &str| {
        scratch.copy_in(&scratch.path("original"), folder);
        let running = scratch.spawn(&format!("mbi-eval merge original --dir {folder}"));
        let first = &scratch.journal_files(folder)[0];
        while !std::fs::read_to_string(first).unwrap().contains("origin") {
            thread::yield_now();
        }
        (running, Instant::now())
    };
    let (_running, began) = start_migration("timed");
    wait_until("it has migrated", || scratch.manifest("timed")["format_version"] == 2);
    let length = began.elapsed();

    let mut cut_off = 0;
    for moment in 0..MOMENTS {
        let folder = format!("killed{moment}");
        let (running, _) = start_migration(&folder);
        thread::sleep(length * moment / MOMENTS);
        drop(running);
        if scratch.manifest(&folder)["format_version"] == 1 {
            cut_off += 1;
            assert_eq!(scratch.ok(&format!("1.0.0/mbi-eval export --dir {folder}")), expected);
        }
        assert_extends(&scratch.ok(&format!("mbi-eval export --dir {folder}")), &expected);
        scratch.ok(&format!("mbi-eval merge original --dir {folder}"));
        assert_extends(&scratch.ok(&format!("mbi-eval export --dir {folder}")), &expected);
        assert_eq!(scratch.record_count(&folder), 960);
    }
    assert!(cut_off > 0, "every kill came after the end");
    println!("{cut_off} of {MOMENTS} kills came in the middle of a migration");
}

fn a_published_draw_repeats(release: &str) {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{release}/mbi-asym hunt --want 5 --nodes 20k"));
    scratch.ok(&format!("{release}/mbi-asym run --stages 1k:60,3k:40 --sample 80 --doublings 0"));
    for draw in [
        "mbi-eval draw --min-mbi 50 --exclude 518",
        "mbi-asym draw --dir asym-hunt",
        "mbi-asym draw",
    ] {
        let published = scratch.json(&format!("{release}/{draw} --count 3 --seed x"));
        let repeated = scratch.json(published["command"].as_str().unwrap());
        assert_holds(&repeated["drawn"], &published["drawn"], draw);
    }
}

fn an_earlier_report_is_replaced_with_its_downloads(release: &str) {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{release}/mbi-eval report -o site"));
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    scratch.ok("mbi-asym report -o site");
    assert!(!scratch.path("site/index.csv").exists() && scratch.path("site/finds.json").exists());
}
