//! Every command reads a user's list or table in the same way, and refuses to guess.

use std::fs;

use crate::support::{Scratch, assert_has, column, parse_column, workspace_path};

/// The commands that read a list of starts. Each lacks only the file's name at its end.
const LIST_READERS: [&str; 5] = [
    "mbi-eval draw --exclude-file",
    "mbi-eval export --exclude-file",
    "mbi-eval event new event.json --rounds 1 --exclude-file",
    "mbi-asym draw --exclude-file",
    "mbi-eval run --nodes 1k --positions",
];

/// The commands that read a table of evaluations. Each lacks only the file's name at its end.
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

/// Creates a folder with the input fixtures, and with the workbooks of `mbi-import` in `workbooks`.
fn with_workbooks() -> Scratch {
    let scratch = Scratch::with_inputs();
    scratch.copy_in(&workspace_path("crates/mbi-import/tests/files"), "workbooks");
    scratch
}

#[test]
fn an_ordinary_file_needs_no_flag_and_a_note_says_how_it_was_read() {
    let scratch = with_workbooks();
    scratch.write("played.csv", "Round,Board,SP\n1,1,518\n2,1,80\n3,2,226\n");
    for file in ["played.csv", "workbooks/stray-cell.xlsx"] {
        for command in LIST_READERS.into_iter().chain(["mbi-eval draw --table"]) {
            // An earlier command may have left an event or a run, which would be in the way.
            let _ = fs::remove_file(scratch.path("event.json"));
            let _ = fs::remove_dir_all(scratch.path("mbi-run"));
            assert_has(
                &scratch.exits(0, &format!("{command} {file}")).stderr,
                "Read 3 starts from \"SP\"",
            );
        }
    }

    let piped =
        scratch.json_from_pipe("mbi-eval draw --table -", scratch.read("played.csv").as_bytes());
    assert_eq!(piped["candidates"], 3);

    let note = scratch.exits(0, "mbi-eval show 0 --table quick-24k.csv").stderr;
    assert_has(&note, "Read 960 starts from \"sp\", and values in centipawns from \"eval_cp\"");
}

#[test]
fn a_list_of_starts_is_read_or_its_bad_line_is_named() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("good.txt", "\u{feff}Position\r\nrnbqkbnr\r\n\r\nBBQNNRKR\r\n");
    scratch.ok("mbi-eval run --nodes 7k --positions good.txt");
    assert_eq!(column(&scratch.ok("mbi-eval export"), "sp"), ["0", "518"]);

    scratch.write("bad.txt", "518/534\n1/2\n518/999\n");
    scratch.refuses("mbi-asym run --pairs bad.txt", "line 3");
}

#[test]
fn a_workbook_is_read_like_the_same_table_as_text() {
    let scratch = Scratch::with_inputs();
    let from_text = scratch.json("mbi-eval draw --exclude 0,7,14,21,28")["list_hash"].take();
    for file in ["used-starts.xlsx", "used-starts.ods"] {
        assert_eq!(
            scratch.json(&format!("mbi-eval draw --exclude-file {file}"))["list_hash"],
            from_text
        );
    }

    assert_eq!(scratch.json("mbi-eval compare ten-starts.xlsx ten-starts.csv")["spearman"], 1.0);

    for (file, expected) in [
        ("two-sheets.xlsx", "several sheets"),
        ("pair-as-date.xlsx", "line 3"),
        ("bare-formula.xlsx", "has no value"),
    ] {
        scratch.refuses(&format!("mbi-asym draw --exclude-file {file}"), expected);
    }
}

#[test]
fn an_archive_is_read_or_refused_with_its_kind() {
    let scratch = Scratch::with_inputs();
    for (file, starts) in
        [("values.tsv.xz", 6), ("ten-starts.csv.bz2", 10), ("long-window.csv.zst", 10)]
    {
        assert_eq!(scratch.json(&format!("mbi-eval compare {file}"))["n"], starts);
    }

    assert_eq!(scratch.json("mbi-eval games deflate64.zip")["games"], 8);

    let zip = fs::read(scratch.path("deflate64.zip")).unwrap();
    assert_eq!(scratch.json_from_pipe("mbi-eval games -", &zip)["games"], 8);

    for (file, cause) in [
        ("encrypted.zip", "is encrypted"),
        ("ppmd.zip", "another method"),
        ("ten-starts.tar.gz", "a tar archive"),
    ] {
        for command in ["games", "compare"] {
            scratch.refuses(&format!("mbi-eval {command} {file}"), cause);
        }
    }
}

#[test]
fn a_table_with_spaces_is_read_like_one_with_tabs() {
    let scratch = Scratch::with_inputs();
    scratch.write("tabs.txt", scratch.read("spaced-header.txt").replace(' ', "\t"));
    let comparison = scratch.json("mbi-eval compare spaced-header.txt tabs.txt --column %S");
    assert_eq!(comparison["n"], 6, "{comparison}");
    assert_eq!(comparison["spearman"], 1.0, "{comparison}");
}

#[test]
fn an_unclear_list_is_refused_by_every_command() {
    let scratch = with_workbooks();
    scratch.write("counter.csv", "ID,Number\n1,226\n2,518\n3,80\n");
    scratch.write("two.csv", "Round,Position,Tiebreak\n1,RNBQKBNR,BBNNRKRQ\n2,BNRQKBNR,BBQNNRKR\n");
    scratch.write("several.csv", "Event,Starts\nSpring,\"12, 57, 203\"\n");
    scratch.write("games.xml", "<?xml version=\"1.0\"?>\n<games><game sp=\"518\"/></games>\n");
    for (file, expected) in [
        ("counter.csv", "give --key Number"),
        ("two.csv", "give --key Tiebreak"),
        ("several.csv", "holds several starts"),
        ("games.xml", "CSV"),
        ("workbooks/uncalculated-formulas.xlsx", "save it again"),
    ] {
        for command in LIST_READERS {
            scratch.refuses(&format!("{command} {file}"), expected);
        }
    }

    let export = scratch.ok("mbi-eval export --exclude-file counter.csv --key Number");
    let kept: Vec<usize> = parse_column(&export, "sp");
    let left_out: Vec<usize> = (0..960).filter(|sp| !kept.contains(sp)).collect();
    assert_eq!(left_out, [80, 226, 518]);
}

#[test]
fn an_unclear_table_is_refused_by_every_command() {
    let scratch = with_workbooks();
    scratch.write("counter.csv", "Pos,No,Eval\n1,226,0.05\n2,518,0.39\n3,80,0.83\n");
    scratch.write("points.csv", "SP,games,score\n518,40,55\n80,40,61\n226,40,50\n");
    for command in TABLE_READERS {
        scratch.refuses(&format!("{command} counter.csv"), "give --key No");
    }

    // `combine` accepts a table in an unknown unit, since it then uses only the table's order.
    for command in TABLE_READERS.iter().filter(|command| !command.ends_with("combine")) {
        scratch.refuses(&format!("{command} points.csv"), "no evaluations");
        scratch.refuses(&format!("{command} workbooks/percent-cells.xlsx"), "no evaluations");
    }
}

#[test]
fn the_word_score_in_a_header_is_not_enough_to_pick_its_column() {
    let scratch = Scratch::with_inputs();
    scratch.refuses("mbi-eval compare builtin cpl-beside-score.csv", "give --column start_cpl");
    assert_eq!(
        scratch.json("mbi-eval compare builtin cpl-beside-score.csv --column start_cpl")["n"],
        6
    );
}

#[test]
fn a_start_with_two_values_names_the_column_in_which_its_rows_differ() {
    Scratch::with_inputs().refuses("mbi-eval compare long-table.csv", "the two rows differ in \"");
}

#[test]
fn values_under_an_engine_s_name_are_not_dropped() {
    let scratch = Scratch::new();
    scratch.write("pairs.csv", "white_sp,black_sp,Stockfish\n1,2,5\n1,3,-40\n1,4,120\n");
    assert_eq!(scratch.ok("mbi-asym export --table pairs.csv --format epd").lines().count(), 1);
}

/// Returns a table of the built-in values at 1M nodes, in which start `sp` has the number
/// `new_number(sp)`. A start without a new number is left out.
fn renumbered(scratch: &Scratch, new_number: impl Fn(usize) -> Option<usize>) -> String {
    let values = column(&scratch.ok("mbi-eval export --at 1M"), "eval_cp");
    let mut table = String::from("sp,eval_cp\n");
    for (sp, cp) in values.iter().enumerate() {
        if let Some(number) = new_number(sp) {
            table += &format!("{number},{cp}\n");
        }
    }
    table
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
fn a_partial_table_that_counts_from_one_needs_numbered_from() {
    let scratch = Scratch::new();
    scratch.write("part.csv", renumbered(&scratch, |sp| (sp < 700).then_some(sp + 1)));
    scratch.refuses("mbi-eval show 518 --table part.csv", "give --numbered-from 1");

    let shown = scratch.json("mbi-eval show 518 --table part.csv --numbered-from 1");
    assert_eq!(shown["eval_cp"], scratch.json("mbi-eval show 518 --at 1M")["eval_cp"]);
}

#[test]
fn a_shortlist_of_the_fairest_starts_is_read_whatever_its_values() {
    let scratch = Scratch::new();
    let fairest = column(&scratch.ok("mbi-eval export --min-consensus 85"), "sp");
    let mut table = String::from("sp,eval_cp\n");
    for (row, sp) in fairest.iter().enumerate() {
        table += &format!("{sp},{}\n", 10 + row * 7 % 11);
    }
    scratch.write("fairest.csv", table);
    assert!(fairest.len() >= 100);
    assert_eq!(scratch.json("mbi-eval draw --table fairest.csv")["candidates"], fairest.len());
}

/// Returns a table of 100 even pairs. `deep` gives the nodes of every tenth row, and `shallow` those
/// of the other rows.
fn pairs_with_nodes(deep: fn(usize) -> String, shallow: fn(usize) -> String) -> String {
    let mut table = String::from("white_sp;black_sp;nodes;eval_cp\n");
    for row in 0..100 {
        let nodes = if row % 10 == 0 { deep(row) } else { shallow(row) };
        let cp = row as i32 % 21 - 10;
        table += &format!("{row};{};{nodes};{cp}\n", row + 7);
    }
    table
}

#[test]
fn only_verified_pairs_are_drawn_however_a_table_writes_its_nodes() {
    let scratch = Scratch::new();
    let with_actual_counts = pairs_with_nodes(
        |row| (128_000_000 + 37 * row).to_string(),
        |row| (100_000 + 37 * row).to_string(),
    );
    for table in [
        pairs_with_nodes(|_| "128000000".into(), |_| "100000".into()),
        pairs_with_nodes(|_| "128.000.000".into(), |_| "100.000".into()),
        with_actual_counts,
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
    let scratch = Scratch::new();
    let mut table = String::from("pair\teval_cp\tdepth\tnodes\n");
    for row in 0..20 {
        table += &format!("{row}/99\t{}\t20\t{}\n", row % 9, 150_011 + 9_973 * row);
    }
    scratch.write("depth.tsv", table);

    for (min_nodes, candidates) in [("100k", 20), ("200k", 14)] {
        let draw =
            scratch.json(&format!("mbi-asym draw --table depth.tsv --min-nodes {min_nodes}"));
        assert_eq!(draw["candidates"], candidates);
    }

    let status = scratch.json("mbi-asym status --table depth.tsv");
    assert_eq!(status["coverage"].as_array().unwrap().len(), 1);
}

#[test]
fn input_that_would_use_up_the_memory_is_refused() {
    let scratch = Scratch::with_fake_engine();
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
    assert_eq!(scratch.entry_count(), 2);
}
