//! Every command reads a user's file in the same way, and never guesses.

use std::{fs, path::Path};

use crate::support::{Scratch, assert_has, column};

/// Each command that reads a list of starts, with the flag that names the file last.
const LIST_READERS: [&str; 5] = [
    "mbi-eval draw --exclude-file",
    "mbi-eval export --exclude-file",
    "mbi-eval event new event.json --rounds 1 --exclude-file",
    "mbi-asym draw --exclude-file",
    "mbi-eval run --nodes 1k --positions",
];

/// Each command that takes a table's values for evaluations.
const TABLE_READERS: [&str; 9] = [
    "mbi-eval show 518 --table",
    "mbi-eval ranking --table",
    "mbi-eval draw --table",
    "mbi-eval export --table",
    "mbi-eval event new event.json --rounds 1 --table",
    "mbi-eval report --table",
    "mbi-eval games games.pgn --table",
    "mbi-eval verify --nodes 1k --against",
    "mbi-eval combine",
];

/// The fixtures, and the workbooks of the reader's own tests.
fn with_workbooks() -> Scratch {
    let scratch = Scratch::with_inputs();
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    scratch.copy_in(&workspace.join("crates/mbi-import/tests/files"), "workbooks");
    scratch
}

#[test]
fn an_unclear_list_is_refused_by_every_command() {
    let scratch = with_workbooks();
    scratch.write("counter.csv", "ID,Number\n1,226\n2,518\n3,80\n");
    scratch.write("two.csv", "Round,Position,Tiebreak\n1,RNBQKBNR,BBNNRKRQ\n2,BNRQKBNR,BBQNNRKR\n");
    scratch.write("several.csv", "Event,Starts\nSpring,\"12, 57, 203\"\n");
    scratch.write("games.xml", "<?xml version=\"1.0\"?>\n<games><game sp=\"518\"/></games>\n");
    for (file, words) in [
        ("counter.csv", "give --key Number"),
        ("two.csv", "give --key Tiebreak"),
        ("several.csv", "holds several starts"),
        ("games.xml", "CSV"),
        ("workbooks/uncalculated-formulas.xlsx", "save it again"),
    ] {
        for command in LIST_READERS {
            scratch.refuses(&format!("{command} {file}"), words);
        }
    }
    let left = column(&scratch.ok("mbi-eval export --exclude-file counter.csv --key Number"), "sp");
    let missing = (0..960).filter(|sp| !left.contains(&sp.to_string()));
    assert_eq!(Vec::from_iter(missing), [80, 226, 518]);
}

#[test]
fn an_unclear_table_is_refused_by_every_command() {
    let scratch = with_workbooks();
    scratch.write("counter.csv", "Pos,No,Eval\n1,226,0.05\n2,518,0.39\n3,80,0.83\n");
    scratch.write("points.csv", "SP,games,score\n518,40,55\n80,40,61\n226,40,50\n");
    for command in TABLE_READERS {
        scratch.refuses(&format!("{command} counter.csv"), "give --key No");
    }
    // A consensus takes only the order of a table whose unit is unknown.
    for command in TABLE_READERS.iter().filter(|command| !command.ends_with("combine")) {
        scratch.refuses(&format!("{command} points.csv"), "no evaluations");
        scratch.refuses(&format!("{command} workbooks/percent-cells.xlsx"), "no evaluations");
    }
}

/// The built-in values at 1M nodes, with the value of start `sp` under the number `number_of(sp)`.
fn renumbered(scratch: &Scratch, number_of: impl Fn(usize) -> Option<usize>) -> String {
    let values = column(&scratch.ok("mbi-eval export --at 1M"), "eval_cp");
    let rows = values.iter().enumerate();
    let rows = rows.filter_map(|(sp, cp)| Some(format!("{},{cp}\n", number_of(sp)?)));
    format!("sp,eval_cp\n{}", String::from_iter(rows))
}

#[test]
fn a_table_in_a_numbering_of_its_own_is_refused_but_can_be_compared() {
    let scratch = Scratch::with_inputs();
    let setups = column(&scratch.ok("mbi-eval export"), "setup");
    let alphabetical = |sp: usize| setups.iter().filter(|other| **other < setups[sp]).count();
    scratch.write("own.csv", renumbered(&scratch, |sp| Some(alphabetical(sp))));
    for command in TABLE_READERS {
        scratch.refuses(&format!("{command} own.csv"), "A column of back ranks settles it");
    }
    let compared = scratch.json("mbi-eval compare builtin own.csv");
    assert_has(compared["notes"][0].as_str().unwrap(), "an order of its own");
}

#[test]
fn a_part_of_a_table_that_counts_from_one_is_refused_until_the_flag_says_so() {
    let scratch = Scratch::with_flags(&[]);
    scratch.write("part.csv", renumbered(&scratch, |sp| (sp < 700).then_some(sp + 1)));
    scratch.refuses("mbi-eval show 518 --table part.csv", "give --numbered-from 1");
    let shown = scratch.json("mbi-eval show 518 --table part.csv --numbered-from 1");
    assert_eq!(shown["eval_cp"], scratch.json("mbi-eval show 518 --at 1M")["eval_cp"]);
}

#[test]
fn a_shortlist_from_one_end_is_read_whatever_its_order() {
    let scratch = Scratch::with_flags(&[]);
    let fairest = column(&scratch.ok("mbi-eval export --min-consensus 85"), "sp");
    let rows = fairest.iter().enumerate().map(|(row, sp)| format!("{sp},{}\n", 10 + row * 7 % 11));
    scratch.write("fairest.csv", format!("sp,eval_cp\n{}", String::from_iter(rows)));
    assert!(fairest.len() >= 100);
    assert_eq!(scratch.json("mbi-eval draw --table fairest.csv")["candidates"], fairest.len());
}

/// 100 even pairs, of which every tenth has had the nodes that `deep` gives for its row.
fn pairs_with_nodes(deep: fn(usize) -> String, shallow: fn(usize) -> String) -> String {
    let rows = (0..100).map(|row| {
        let nodes = if row % 10 == 0 { deep(row) } else { shallow(row) };
        format!("{row};{};{nodes};{}\n", row + 7, row as i32 % 21 - 10)
    });
    format!("white_sp;black_sp;nodes;eval_cp\n{}", String::from_iter(rows))
}

#[test]
fn only_verified_pairs_are_drawn_however_a_table_writes_its_nodes() {
    let scratch = Scratch::with_flags(&[]);
    let counted = pairs_with_nodes(
        |row| (128_000_000 + 37 * row).to_string(),
        |row| (100_000 + 37 * row).to_string(),
    );
    for table in [
        pairs_with_nodes(|_| "128000000".into(), |_| "100000".into()),
        pairs_with_nodes(|_| "128.000.000".into(), |_| "100.000".into()),
        counted,
    ] {
        scratch.write("pairs.csv", &table);
        assert_eq!(scratch.json("mbi-asym draw --table pairs.csv")["candidates"], 10, "{table}");
        assert_eq!(
            scratch.ok("mbi-asym export --table pairs.csv --format epd").lines().count(),
            10
        );
    }
}

#[test]
fn searches_to_a_fixed_depth_are_one_stage_and_each_has_its_own_nodes() {
    let scratch = Scratch::with_flags(&[]);
    let rows = (0..20).map(|row| format!("{row}/99\t{}\t20\t{}\n", row % 9, 150_011 + 9_973 * row));
    scratch.write("depth.tsv", format!("pair\teval_cp\tdepth\tnodes\n{}", String::from_iter(rows)));
    let candidates = |least: &str| {
        scratch.json(&format!("mbi-asym draw --table depth.tsv --min-nodes {least}"))["candidates"]
            .clone()
    };
    assert_eq!([candidates("100k"), candidates("200k")], [20, 14]);
    let status = scratch.json("mbi-asym status --table depth.tsv");
    assert_eq!(status["coverage"].as_array().unwrap().len(), 1);
}

#[test]
fn values_under_an_engine_s_name_are_not_dropped() {
    let scratch = Scratch::with_flags(&[]);
    scratch.write("pairs.csv", "white_sp,black_sp,Stockfish\n1,2,5\n1,3,-40\n1,4,120\n");
    assert_eq!(scratch.ok("mbi-asym export --table pairs.csv --format epd").lines().count(), 1);
}

#[test]
fn an_ordinary_file_needs_no_flag_and_a_note_says_how_it_was_read() {
    let scratch = with_workbooks();
    scratch.write("played.csv", "Round,Board,SP\n1,1,518\n2,1,80\n3,2,226\n");
    for file in ["played.csv", "workbooks/stray-cell.xlsx"] {
        for command in LIST_READERS.into_iter().chain(["mbi-eval draw --table"]) {
            let _ = fs::remove_file(scratch.path("event.json"));
            let _ = fs::remove_dir_all(scratch.path("mbi-run"));
            assert_has(
                &scratch.exits(0, &format!("{command} {file}")).1,
                "Read 3 starts from \"SP\"",
            );
        }
    }
    let piped =
        scratch.json_from_pipe("mbi-eval draw --table -", scratch.read("played.csv").as_bytes());
    assert_eq!(piped["candidates"], 3);
    let note = scratch.exits(0, "mbi-eval show 0 --table quick-24k.csv").1;
    assert_has(&note, "Read 960 starts from \"sp\", and values in centipawns from \"eval_cp\"");
}

#[test]
fn a_back_rank_in_a_file_means_what_it_means_in_exclude() {
    let scratch = Scratch::with_flags(&[]);
    let all = scratch.json("mbi-asym draw --seed x");
    let pair = all["drawn"][0]["name"].as_str().unwrap();
    let (back_rank, _) = pair.split_once('/').unwrap();
    scratch.write("rank.txt", format!("{back_rank}\n"));
    let by_flag = scratch.json(&format!("mbi-asym draw --exclude {back_rank}"));
    assert_eq!(
        scratch.json("mbi-asym draw --exclude-file rank.txt")["list_hash"],
        by_flag["list_hash"]
    );

    let removed = all["candidates"].as_u64().unwrap() - by_flag["candidates"].as_u64().unwrap();
    assert!(removed > 0);
    let note = scratch.exits(0, "mbi-asym draw --exclude-file rank.txt").1;
    assert_has(&note, &format!("leaving out {removed} start"));
}
