//! Tests of parsing an engine's output, on real transcripts and on malformed lines.

use mbi_records::{Budget, Reading, Score, Search};
use mbi_uci::{Info, RelativeScore, read_transcript};
use proptest::{prelude::*, test_runner::RngSeed};
use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage};

const SP_80: &str = include_str!("transcripts/sp80-1M.txt");

/// The published and the completed line, each as score and depth.
type Readings = [Option<(Score, u32)>; 2];

fn readings(search: &Search) -> Readings {
    [Reading::Published, Reading::Completed]
        .map(|reading| search.line(reading).map(|line| (line.score, line.depth)))
}

/// A reading of `cp` centipawns at `depth`.
fn cp(cp: i32, depth: u32) -> Option<(Score, u32)> {
    Some((Score::Cp(cp), depth))
}

#[test]
fn transcripts_of_stockfish_17_1_give_both_readings() {
    let cases = [
        (include_str!("transcripts/sp518-400M.txt"), "400M", [cp(11, 48), cp(11, 48)], false),
        (SP_80, "1M", [cp(68, 22), cp(70, 21)], true),
        (
            include_str!("transcripts/pair757-402-100k.txt"),
            "100k",
            [cp(-43, 15), cp(-44, 13)],
            true,
        ),
    ];
    for (output, budget, expected, is_cut_short) in cases {
        let search = read_transcript(output, budget.parse().unwrap());
        assert_eq!(readings(&search), expected, "{budget}");
        assert_eq!(search.is_cut_short(), is_cut_short, "{budget}");
    }
}

#[test]
fn a_long_search_holds_every_smaller_one() {
    let search = read_transcript(SP_80, Budget::of(1_000_000));
    let at = |nodes| {
        search.completed_at(Budget::of(nodes)).map(|iteration| (iteration.score, iteration.depth))
    };
    assert_eq!(at(109_059), cp(55, 12));
    assert_eq!(at(109_060), cp(62, 13));
    assert_eq!(at(2_000_000), None);
}

#[test]
fn only_whole_exact_lines_are_results() {
    let first = "info depth 5 score cp 7 nodes 500 pv e2e4";
    for no_result in [
        "info depth 6 score cp 32 wdl 81 910 9 upperbound nodes 600 pv e2e4",
        "info depth 6 score cp 32 lowerbound wdl 81 910 9 nodes 600 pv e2e4",
        "info depth 6 score lowerbound cp 32 nodes 600 pv e2e4",
        "info depth 6 nodes 600 pv e2e4 score cp 32 upperbound",
        "info depth 6 score cp 32 wdl 81 upperbound nodes 600",
        "info depth 6\ninfo score cp 32\ninfo nodes 600 pv e2e4",
        "info string depth 6 score cp 900 nodes 600",
        "info depth 20 currmove b2b3 currmovenumber 1",
        "info depth 6 score cp 99999999999 nodes 600",
        "Stockfish depth 6 score cp 900 nodes 600",
    ] {
        let search = read_transcript(&format!("{first}\r\n{no_result}\r\n"), Budget::MIN);
        assert_eq!(readings(&search), [cp(7, 5); 2], "{no_result}");
        assert_eq!(readings(&read_transcript(no_result, Budget::MIN)), [None; 2], "{no_result}");
    }
}

#[test]
fn large_numbers_parse_and_unknown_words_are_skipped() {
    let line =
        "info depth 245 seldepth 260 novelty 3 score mate 200 nodes 2048000000000 nps 3000000000";
    let info = Info::parse(line).unwrap();
    assert_eq!(info.score, Some(RelativeScore::Mate(200)));
    assert_eq!(info.nodes, Some(2_048_000_000_000));
}

#[test]
fn missing_fields_and_readings_stay_empty() {
    let search = read_transcript("info depth 3 score mate -2 nodes 10", Budget::MIN);
    let line = search.line(Reading::Published).unwrap();
    assert_eq!(line.score, Score::Mate(-2));
    assert_eq!(line.wdl, None);
    assert_eq!(line.pv, "");
    assert_eq!(search.value(Reading::Published), None);

    let only_cut_short = read_transcript("info depth 3 score cp 4 nodes 1000", Budget::MIN);
    assert_eq!(readings(&only_cut_short), [cp(4, 3), None]);
}

#[test]
fn multipv_uses_the_last_full_set_at_one_depth() {
    let sets = [(9, 1, 30), (9, 2, 20), (9, 3, 10), (10, 1, 99), (9, 2, 20), (9, 3, 10)];
    let lines = sets.map(|(depth, multipv, cp)| {
        format!("info depth {depth} multipv {multipv} score cp {cp} nodes 900")
    });
    assert_eq!(readings(&read_transcript(&lines.join("\n"), Budget::MIN)), [cp(30, 9); 2]);
}

#[test]
fn agrees_with_vampirc_on_lines_without_wdl() {
    let mut compared = 0;
    for line in SP_80.lines().filter(|line| line.starts_with("info depth")) {
        // vampirc-uci mishandles `wdl`, so it gets the line without that field.
        let mut words: Vec<&str> = line.split(' ').collect();
        let wdl = words.iter().position(|word| *word == "wdl").unwrap();
        words.drain(wdl..wdl + 4);
        let UciMessage::Info(attributes) = vampirc_uci::parse_one(&words.join(" ")) else {
            panic!("{line}")
        };
        let ours = Info::parse(line).unwrap();
        for attribute in attributes {
            match attribute {
                Attribute::Depth(depth) => assert_eq!(ours.depth, Some(depth.into())),
                Attribute::Nodes(nodes) => assert_eq!(ours.nodes, Some(nodes)),
                Attribute::Score { cp, .. } => assert_eq!(ours.score, cp.map(RelativeScore::Cp)),
                Attribute::Pv(moves) => {
                    assert!(ours.pv.split(' ').eq(moves.iter().map(ToString::to_string)))
                }
                _ => continue,
            }
            compared += 1;
        }
    }
    // The transcript has 22 lines, each with all four fields.
    assert_eq!(compared, 22 * 4);
}

fn any_output() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        4 => "\ninfo|depth|multipv|nodes|score cp|score mate|wdl|pv|upperbound|string|e2e4",
        4 => "-?[0-9]{1,4}|[0-9]{9,25}",
        1 => any::<Vec<u8>>().prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        2 => "\ninfo depth [0-9] score cp [0-9] nodes [0-9]{1,4}",
    ];
    prop::collection::vec(word, 0..60).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(960), ..Default::default() })]

    #[test]
    fn any_bytes_give_consistent_readings(output in any_output()) {
        let search = read_transcript(&output, Budget::MIN);
        let completed = search.line(Reading::Completed).map(|line| line.iteration());
        prop_assert_eq!(completed, search.iterations().last().copied());
        prop_assert!(search.iterations().iter().all(|iteration| iteration.nodes < 1000));
        let published = search.line(Reading::Published);
        prop_assert_eq!(search.is_cut_short(), published.is_some_and(|line| line.nodes >= 1000));
    }
}
