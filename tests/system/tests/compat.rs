//! This release beside the programs of 1.0.0. `make compat` builds those and runs this.

mod support;

use std::{collections::BTreeSet, thread, time::Instant};

use serde_json::Value;
use support::{Scratch, Signal, assert_extends, files_under, wait_until};

/// The JSON fields that hold sentences for people, which may be reworded.
const WORDING: [&str; 6] = ["source", "note", "a", "b", "differences", "report"];

#[test]
fn every_command_and_flag_is_still_taken() {
    let scratch = Scratch::with_flags(&[]);
    let mut checked = 0;
    for program in ["mbi-eval", "mbi-asym"] {
        let help = scratch.ok(&format!("1.0.0/{program} --help"));
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let listed =
            listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let commands = listed.filter_map(|line| line.split_whitespace().next());
        for command in commands.filter(|command| *command != "help").chain(["task"]) {
            let help = scratch.ok(&format!("1.0.0/{program} {command} --help"));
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
                        !is_unknown(program) || is_unknown(&format!("1.0.0/{program}")),
                        "{program} {line}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000, "only {checked} were found in the help");
}

#[track_caller]
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (name, old) in fields {
                let new = new.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                if !WORDING.contains(&name.as_str()) {
                    assert_holds(new, old, &format!("{path}.{name}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(at, old)| assert_holds(&new[at], old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn every_json_field_and_column_is_still_there_with_its_value() {
    let (old, new) = (Scratch::fake(), Scratch::fake());
    // The built-in index gets deeper, and keeps the values of 1.0.0 under their budget.
    // A native build computed them again, so the engine's name differs and its fingerprint does not.
    let published = old.ok("1.0.0/mbi-eval export --builtin");
    let renamed = published.replace(",Stockfish 17.1 WASM,", ",Stockfish 17.1,");
    assert_extends(&new.ok("mbi-eval export --builtin --at 1M"), &renamed);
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
        for (scratch, release) in [(&old, "1.0.0/"), (&new, "")] {
            std::fs::write(scratch.path("pairs.txt"), "518/534\n534/518\n").unwrap();
            if line.contains("replay") {
                for work in ["run --nodes 2k --sp 518", "validate --games 1 --move-nodes 1k"] {
                    scratch.ok(&format!("{release}mbi-eval {work} --dir all"));
                }
            }
        }
        assert_holds(&new.json(line), &old.json(&format!("1.0.0/{line}")), line);
    }
    for line in ["mbi-eval export", "mbi-asym export", "mbi-asym export --dir asym-hunt"] {
        assert_extends(&new.ok(line), &old.ok(&format!("1.0.0/{line}")));
    }
    for line in ["mbi-eval export --format epd", "mbi-eval export --format pgn"] {
        assert_eq!(new.ok(line), old.ok(&format!("1.0.0/{line}")));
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
        let running = scratch.spawn(&format!("mbi-eval run --dir {folder}"));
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
        scratch.ok(&format!("mbi-eval run --dir {folder}"));
        assert_extends(&scratch.ok(&format!("mbi-eval export --dir {folder}")), &expected);
        assert_eq!(scratch.record_count(&folder), 960);
    }
    assert!(cut_off > 0, "every kill came after the end");
    println!("{cut_off} of {MOMENTS} kills came in the middle of a migration");
}

#[test]
fn a_draw_published_with_1_0_0_repeats() {
    let scratch = Scratch::fake();
    scratch.ok("1.0.0/mbi-asym hunt --want 5 --nodes 20k");
    scratch.ok("1.0.0/mbi-asym run --stages 1k:60,3k:40 --sample 80 --doublings 0");
    for draw in [
        "mbi-eval draw --min-mbi 50 --exclude 518",
        "mbi-asym draw --dir asym-hunt",
        "mbi-asym draw",
    ] {
        let published = scratch.json(&format!("1.0.0/{draw} --count 3 --seed x"));
        let repeated = scratch.json(published["command"].as_str().unwrap());
        assert_holds(&repeated["drawn"], &published["drawn"], draw);
    }
}

#[test]
fn a_report_of_1_0_0_is_replaced_with_its_downloads() {
    let scratch = Scratch::fake();
    scratch.ok("1.0.0/mbi-eval report -o site");
    scratch.ok("mbi-asym hunt --want 1 --nodes 2k");
    scratch.ok("mbi-asym report -o site");
    assert!(!scratch.path("site/index.csv").exists() && scratch.path("site/finds.json").exists());
}
