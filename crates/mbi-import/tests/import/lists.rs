//! Lists of pairs and of positions.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn reads_pairs_in_order_and_once() {
    let texts = [
        "518/534\n0/959\n518/534\n",
        "My favourite 2 pairs\n\n518 / 534\n// 1/2\nbbqnnrkr/RKRNNQBB\n",
        "# to search\n518/534 # mirrored\n0/959\n",
        "518,534\n0,959\n",
        "Chess960 start positions\n518 534\n0 959\n",
        "# my pairs\n518 534\n0 959\n",
        "# black white\n534 518\n959 0\n",
        "518\t534\n0\t959\n",
        "518;534\r\n0;959\r\n",
        "  518   534\n    0   959\n",
        "RNBQKBNR RNBKQBNR\nBBQNNRKR RKRNNQBB\n",
        "black,white\n534,518\n959,0\n",
        "Black SP  White SP\n534  518\n959  0\n",
        "id,White,Black,note\n1,518,RNBKQBNR,a\n2,0,RKRNNQBB,b\n",
        "pair,mirror_twin\n518/534,534/518\n0/959,959/0\n",
        "<518/534>\n<0/959>\n",
        "<518/534> id \"a\"; ce 12;\n<0/959>\n",
        r#"["518/534", "0/959"]"#,
        "[[518, 534], [0, 959]]",
        r#"[{"white": {"sp": 518}, "black": {"sp": 534}}, {"white": {"sp": 0}, "black": {"sp": 959}}]"#,
    ];
    let expected = vec![pair(518, 534), pair(0, 959)];
    assert_all_read(read_starts, &texts, &expected);
    let flagged = [
        ("519/535\n1/960\n", "--numbered-from=1"),
        ("Schwarz,Weiss\n534,518\n959,0\n", "--key=weiss,schwarz"),
    ];
    assert_read(read_starts, &flagged, &expected);
}

#[test]
fn refuses_bad_and_unclear_pairs() {
    assert_refused(
        read_starts,
        &[
            ("518/534\n0/1000\n", Some(2), "0 to 959"),
            ("518/53x\n0/959\n1/2\n", Some(1), "not a position"),
            ("518,534\n0,-3\n", Some(2), "not a position"),
            ("518,534\n0,959\n7\n1,2\n", Some(3), "not a position"),
            ("518 534\n0 959 3\n1 2\n", Some(2), "3 cells"),
            ("<518/534>\n8/8/8/8/8/8/8/K6k w - - 0 1\n", Some(2), "not the FEN of a starting"),
            ("white,black\n518,534\n0,-3\n", Some(3), "not a position"),
        ],
    );
}

#[test]
fn reads_positions_in_order_and_once() {
    let texts = [
        "518\n0\n518\n",
        "Chess 960 list\n518\n0\n",
        "Positions\nSP 518\nbbqnnrkr\n",
        "#518\n#0\n",
        "518\n// 5\n0\n",
        "<518>\n0\n",
        "518,0.26\n0,0.31\n",
        "1. RNBQKBNR\n2. BBQNNRKR\n",
        "No,Position\n1,518\n2,0\n",
        "ID,SP,Score\n1,518,1-0\n2,0,1/2\n",
        "sp,eval\n518,26\n0,junk\n",
        "[518, 0]",
    ];
    assert_all_read(read_positions, &texts, &vec![Sp::CLASSICAL, Sp::new(0).unwrap()]);
}

#[test]
fn refuses_pairs_and_typos_among_positions() {
    assert_refused(
        read_positions,
        &[
            ("<518>\n\n<0/959>\n", Some(3), "the pair 0/959"),
            ("sp\nfirst\n518\n0\n", Some(2), "not a position"),
            ("518\n0.5\n7\n", Some(2), "not a position"),
            ("518, 534\n", None, "one start on each line"),
            ("#518\n#80\n247\n", Some(1), "may be a comment"),
            ("247\n# 518\n", Some(2), "may be a comment"),
            ("Not again: RNBQKBNR please\n80\n247\n12\n", Some(1), "may be a title"),
        ],
    );
}

#[test]
fn tells_lone_back_ranks_from_pairs_and_fens() {
    let text = "722\n518/518\n<80>\nBBQNNRKR\n5/7\n722\n";
    let list = read(StartList::of_pairs, text, "").unwrap();
    assert_eq!(list.lone_ranks, positions(&[722, 0]));
    assert_eq!(list.starts.len(), 5);
    for text in ["white,black\n722,722\n", "sp,fen\n722,<722>\n"] {
        assert_eq!(read(StartList::of_pairs, text, "").unwrap().lone_ranks, [], "{text}");
    }
}

#[test]
fn a_repeated_start_counts_once_and_is_noted() {
    let list = read(StartList::of_positions, "<10>\n<11>\n<11>\n<12>\n", "").unwrap();
    assert_eq!(list.summary(), r#"Read 3 starts from "fen"."#);
    assert!(
        matches!(&list.notes[..], [note] if note.contains("repeats an earlier start in 1 row"))
    );
}

#[test]
fn reads_a_long_book() {
    let pairs: Vec<Pair> = Space::Full.pairs().step_by(97).collect();
    let book: String = pairs.iter().map(|pair| pair.fen() + "\n").collect();
    assert_eq!(read(read_starts, &book, "").unwrap(), pairs);
}

#[test]
fn reads_positions_as_the_programs_take_them() {
    let texts = [
        "R N B Q K B N R\nB B Q N N R K R\n",
        "♖♘♗♕♔♗♘♖\n♗♗♕♘♘♖♔♖\n",
        "SP-518\nSP-0\n",
        "[FEN \"<518>\"]\n[FEN \"<0>\"]\n",
        "link,eval\nhttps://lichess.org/analysis/<518>,26\nhttps://lichess.org/analysis/<0>,1\n",
        "setup,eval\nR N B Q K B N R,26\nB B Q N N R K R,1\n",
    ];
    assert_all_read(read_positions, &texts, &vec![Sp::CLASSICAL, Sp::new(0).unwrap()]);
}

#[test]
fn a_line_that_is_not_used_is_named_if_it_may_hold_a_start() {
    let text = "Club open, played in May\nsp\n518\n// 80 was replayed\n# a remark\n0\n";
    let list = read(StartList::of_positions, text, "").unwrap();
    assert_eq!(list.starts, [pair(518, 518), pair(0, 0)]);
    assert!(matches!(&list.notes[..], [note] if note.contains("line 4 is not used")), "{list:?}");
}

#[test]
fn a_game_is_used_named_or_refused() {
    let game =
        |tags: &str| format!("[Event \"?\"]\n[FEN \"<80>\"]\n*\n\n[Event \"?\"]\n{tags}\n*\n");
    for (tags, words) in [
        ("", "of classical chess (1)"),
        ("[Variant \"Atomic 960\"][FEN \"<0>\"]", "of another variant (1)"),
        ("[FEN \"<0/959>\"]", "with two different back ranks (1)"),
        ("[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]", "from a position that is no start (1)"),
    ] {
        let list = read(StartList::of_positions, &game(tags), "").unwrap();
        assert!(list.starts == [pair(80, 80)] && list.notes[0].contains(words), "{list:?}");
    }
    let without_rights = game("[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w - - 0 1\"]");
    assert_eq!(read(read_starts, &without_rights, "").unwrap(), [pair(80, 80), pair(0, 0)]);
    for tags in [
        "[Variant \"Shuffle\"][FEN \"<0>\"]",
        "[SetUp \"1\"]",
        "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKK w KQkq - 0 1\"]",
    ] {
        assert_refused(read_starts, &[(&game(tags), None, "its game 2 may be from a start")]);
    }
}

/// Writes a start in one of the six documented notations.
fn write_start(sp: Sp, notation: usize) -> String {
    match notation {
        0 => sp.to_string(),
        1 => format!("#{sp}"),
        2 => format!("SP {sp}"),
        3 => sp.setup().into(),
        4 => sp.setup().to_lowercase(),
        _ => Pair::from(sp).fen(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(960), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_start_of_a_list_is_read_or_the_list_is_refused(
        starts in vec((0..960_u16, 0..6_usize), 1..7),
        common_notation in prop::option::of(0..6_usize),
        title in prop::sample::select(&["", "Used starts\n", "# last year\n", "\u{feff}", "Chess 960\n\n"][..]),
        delimiter in prop::sample::select(&[",", ";", "\t", " ", ", "][..]),
        layout in 0..7_usize,
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let sp = |number: u16| Sp::new(number).unwrap();
        let cells: Vec<String> = starts
            .iter()
            .map(|(number, notation)| write_start(sp(*number), common_notation.unwrap_or(*notation)))
            .collect();
        // In a row's template, `N` stands for the round and `_` for the start.
        let table = |header: &str, template: &str| {
            let mut text = header.replace(',', delimiter);
            for (round, cell) in (1..).zip(&cells) {
                let row = template.replace(',', delimiter).replace('N', &format!("{round}"));
                text += &row.replace('_', cell);
                text.push('\n');
            }
            text
        };
        let body = match layout {
            0 => table("", "_"),
            1 => table("sp\n", "_"),
            2 => table("Round,SP\n", "N,_"),
            3 => table("", "_,0.26"),
            4 => table("Round,White,Black,Start\n", "N,N,N,_"),
            5 => table("Start,Remark\n", "_,used"),
            _ => format!("{cells:?}"),
        };
        let text = format!("{title}{body}").replace('\n', line_end);
        if let Ok(list) = read(read_positions, &text, "") {
            prop_assert!(starts.iter().all(|(number, _)| list.contains(&sp(*number))), "{text:?} gave {list:?}");
        }
    }
}
