//! Starts with a value each.

use super::*;

/// Returns the values that most cases hold, each in its own notation.
fn expected() -> Vec<(Pair, i32)> {
    vec![(pair(518, 518), 26), (pair(0, 0), -7)]
}

#[test]
fn reads_delimited_text() {
    let texts = [
        "sp,eval_cp\n518,26\n0,-7",
        "518,26\n0,-7\n",
        "518\t+0.26\r\n0\t-0.07\r\n",
        "518;0,26\r0;-0,07\r",
        "518 0,26\n0 -0,07\n",
        "0.26,518\n-0.07,0\n",
        "SP 518   26 cp\nSP 0   -7 cp\n",
        "#518,26\n#0,-7\n",
        "\u{feff}SP;EVAL\n518;+0,26\n\n;\n0;\u{2212}0,07\n",
        "sep=;\nsp;eval\n518;0,26\n0;-0,07\n",
        "sp, \"note\", eval\n518, \"x\", \"0.26\"\n0, \"\", -7e-2\n",
        "sp,note,eval\n518,\"a,\nb\",\"0,26\"\n0,a;b,\"-0,07\"\n",
        "| SP | Eval |\n|---|--:|\n| 518 | 0.26 |\n| 0 | -0.07 |\n",
        "```csv\nsp,eval\n518,26\n0,-7\n```\n",
        "5.180000e+02 2.600000e-01\n0.000000e+00 -7.000000e-02\n",
        "Date,Player,SP,Eval\n5 Jan 2026,Anna Lee,518,26\n12 Jan 2026,Bob Li,0,-7\n",
        "#\tSP\tEval\n8 208\t518\t26\n11 906\t0\t-7\n",
        "sp,eval\n518.0,26.0\n0.0,-7.0\n",
        "sp,eval\n518,'+0.26\n0,'-0.07\n",
    ];
    assert_all_read(read_centipawns, &texts, &expected());
}

#[test]
fn skips_titles_comments_and_totals() {
    let texts = [
        "Chess960 evaluations, 2026\n\nsp,eval\n518,26\n0,-7\n",
        "960 starts,\n,\nsp,eval\n518,26\n0,-7\n",
        "Evaluation of start positions\n518 26\n0 -7\n",
        "eval,sp\n26,518,\n-7,0,\n",
        "Evaluations\n518,26\n0,-7\n",
        "Depth,30\nPosition,all\nsp,eval\n518,26\n0,-7\n",
        "# by us\n# sp eval\n518 26\n# 5 11\n0 -7 # drawish\n",
        "sp,eval\n518,26\n#5,11\n# a note, in passing\n0,-7\n",
        "Start,Engine\nsp,eval\n,(pawns)\n518,0.26\n0,-0.07\nMean,0.095\n",
        "sp,eval\n518,26\nsp,eval\n0,-7\n518,26\n",
    ];
    assert_all_read(read_centipawns, &texts, &expected());
}

#[test]
fn finds_the_key_and_the_value() {
    let texts = [
        "Position No.,Score (centipawns)\n518,26\n0,-7\n",
        "Stellung,Bewertung\n518,0.26\n0,-0.07\n",
        "#,Setup,Eval\n1,rnbqkbnr,26\n2,bbqnnrkr,-7\n",
        ",sp,stockfish\n0,518,26\n1,0,-7\n",
        "rank,eval\nRNBQKBNR,26\nBBQNNRKR,-7\n",
        "rank,sp,mirror,eval\n2,518,534,26\n1,0,959,-7\n",
        "518,RNBQKBNR,26\n0,BBQNNRKR,-7\n",
        "519,RNBQKBNR,26\n1,BBQNNRKR,-7\n",
        "id,fen,eval\n519,<518>,26\n1,<0>,-7\n",
        "<518>,26\n<0>,-7\n",
        "fen;depth;eval\n<518>;30;0,26\n<0>;31;-0,07\n",
        "fen eval depth\n<518> 26 30\n<0> -7 31\n",
        "name,sp,depth,sf17\nclassical,518,30,26\nfirst,0,31,-7\n",
        "sp,white,draw,black,eval\n518,30,50,20,26\n0,25,50,25,-7\n",
        "sp,eval,w,d,l\n518,26,30,50,20\n0,-7,25,50,25\n",
        "sp,eval_cp,completed_cp\n518,26,27\n0,-7,-8\n",
    ];
    assert_all_read(read_centipawns, &texts, &expected());
}

#[test]
fn reads_json() {
    let texts = [
        r#"[{"sp": 518, "eval": 0.26}, {"eval": "-0.07", "sp": "0"}]"#,
        "[[518, 26], [0, -7]]",
        r#"[["eval", "sp"], [26, 518], [-7, 0]]"#,
        r#"{"518": 26, "BBQNNRKR": -7}"#,
        r#"{"518": {"cp": 26, "depth": 30}, "0": {"cp": -7, "depth": 31}}"#,
        r#"{"id": "run", "results": [{"fen": "<518>", "cp": 26}, {"fen": "<0>", "cp": -7}]}"#,
        r#"{"id":518,"info":[{"depth":32,"score":{"cp":26,"mate":null},"pv":["e2e4"]}]}
           {"id":5,"info":[{"depth":32,"score":{"cp":null,"mate":9},"pv":[]}]}
           {"id":0,"info":[{"depth":32,"score":{"cp":-7,"mate":null},"pv":[]}]}"#,
        r#"{"sp": 518, "score": {"type": "cp", "value": 26}}
           {"sp": 5, "score": {"type": "mate", "value": 9}}
           {"sp": 0, "score": {"type": "cp", "value": -7}}"#,
    ];
    assert_all_read(read_centipawns, &texts, &expected());
}

#[test]
fn reads_epd() {
    let texts = [
        "<518> acd 30; bm e4; ce 26; id \"start 1\";\n<5> ce 32760;\n<0> ce -7; acd 31;\n",
        "<518> c0 \"+0.26\";\n<0> c0 \"-0.07\";\n",
        "<518> c0 \"Stockfish 17.1: +0.26/30\";\n<0> c0 \"Stockfish 17.1: -0.07/31\";\n",
        "<518> ; SP 518, eval: 26, depth: 30\n<0> ; SP 0, eval: -7, depth: 31\n",
        "<518> c0 \"518\"; c1 \"26 cp\";\n<0> c0 \"0\"; c1 \"-7 cp\";\n",
        "My book\n<518> # 0.26\n# <5> # 0.11\n<0> # -0.07\n",
        "<518>;0,26\n<0>;-0,07\n",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - ce 26;\n\
         bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - hmvc 0; fmvn 1; ce -7;\n",
    ];
    assert_all_read(read_centipawns, &texts, &expected());
}

#[test]
fn reads_other_encodings() {
    let text = "\u{feff}Größe\r\nsp\teval\r\n518\t26\r\n0\t-7\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [&little[..], &big, b"sp,eval,note\n518,26,gr\xf6\xdfer\n0,-7,\n"] {
        assert_eq!(read_bytes(read_centipawns, bytes, "").unwrap(), expected());
    }
}

#[test]
fn flags_settle_what_is_unclear() {
    let cases = [
        ("sp,old,new\n518,1,26\n0,2,-7\n", "--column=NEW"),
        ("sp,16,17\n518,1,26\n0,2,-7\n", "--column=17"),
        ("a,b,c\n9,518,26\n8,0,-7\n", "--key=b --column=3"),
        ("518,518,26\n0,0,-7\n", "--key=1,2"),
        ("id,setup,eval\n7,RNBQKBNR,26\n9,BBQNNRKR,-7\n", "--key=setup"),
        ("519,26\n1,-7\n", "--numbered-from=1"),
        ("sp,eval\n518,26.2\n0,-6.8\n", "--unit=cp"),
    ];
    assert_read(read_centipawns, &cases, &expected());
    let last = read(read_centipawns, "960;1,234\n", "--numbered-from=1 --unit=pawns");
    assert_eq!(last.unwrap(), [(pair(959, 959), 123)]);
}

#[test]
fn gives_a_remedy_for_each_possible_reading() {
    assert_remedies(
        read_centipawns,
        &[
            ("sp,old,new\n518,1,26\n", "--column=old --column=new"),
            ("sp,eval_a,eval_b\n518,1,26\n", "--column=eval_a --column=eval_b"),
            ("sp,score,sharpness\n518,26,0.4\n", "--column=score --column=sharpness"),
            ("sp,eval,eval\n518,1,26\n", "--column=2 --column=3"),
            ("sp,depth\n518,30\n", "--column="),
            ("round,sp\n1,518\n", "--column="),
            ("sp,black_advantage\n518,-26\n", "--column="),
            ("sp,eval,wins\n518,,30\n", "--column="),
            ("<518> c0 \"Stockfish 17.1\";\n", "--column="),
            ("518,534,26\n0,1,7\n", "--key=1 --key=2 --key=3 --key=1,2"),
            ("518,0,26\n0,-0,07\n", "--key=1 --key=2 --key=3 --key=1,2"),
            ("Evaluation list\n518 26\n", "--key=list"),
            ("White,Black,Position,Eval\n3,7,518,26\n", "--key=White,Black --key=Position"),
            ("white_sp,eval\n518,26\n", "--key="),
            ("1,26\n960,11\n", "--numbered-from=1"),
            ("sp,eval\n518,1\n0,0\n", "--unit=cp --unit=pawns"),
            ("sp,eval\n518,26\n0,0.07\n", "--unit=cp --unit=pawns"),
            ("sp,eval_cp\n518,0.26\n", "--unit=cp --unit=pawns"),
            ("sp,mbi\n518,97\n", "--unit=cp --unit=pawns"),
            ("sp;eval\n518;26\n0;1,234\n", "--unit=pawns"),
        ],
    );
}

#[test]
fn points_from_games_are_not_taken_for_evaluations() {
    assert_remedies(
        read_centipawns,
        &[
            ("position_id,games,escore\n130,70,0.55\n444,20,0.50\n559,10,0.20\n", "--unit=pawns"),
            ("SP,games,score\n518,40,25\n80,40,21\n", "--unit=cp"),
            ("SP,score\n518,55\n80,61\n226,50\n", "--unit=cp"),
            ("SP,score\n518,0.55\n80,0.48\n", "--unit=pawns"),
            ("SP,score\n518,0.5\n80,0\n226,0\n", "--unit=pawns"),
        ],
    );
    let evaluations = [
        ("SP,score\n518,0.11\n80,0.53\n", ""),
        ("SP,games,eval\n518,40,11\n80,40,53\n", ""),
        ("SP,games,score\n518,40,11\n80,40,53\n", "--unit=cp"),
    ];
    assert_read(read_centipawns, &evaluations, &vec![(pair(518, 518), 11), (pair(80, 80), 53)]);
}

#[test]
fn says_how_it_was_read() {
    for (text, summary, has_only_numbers) in [
        (
            "SP,Eval\n518,0.26\n0,0.31\n",
            r#"Read 2 starts from "SP", and values in pawns from "Eval"."#,
            true,
        ),
        ("518/0,26\n", "Read 1 pair from column 1, and values in centipawns from column 2.", true),
        (
            "sp,fen,mbi\n519,<518>,88\n",
            r#"Read 1 start from "sp", numbered from 1, and values from "mbi"."#,
            false,
        ),
    ] {
        let table = table(text);
        assert_eq!((table.summary(), table.has_only_numbers()), (summary, has_only_numbers));
        assert!(table.notes().is_empty(), "{:?}", table.notes());
    }
    let repeated = table("sp,eval\n518,26\n0,31\n518,26\n");
    assert!(
        matches!(repeated.notes(), [note] if note.contains("repeats an earlier start in 1 row"))
    );
}

/// A table of 10,000 pairs, which is read in several batches, with some text after it.
fn long_table(value_of_row: impl Fn(usize) -> String, end: &str) -> String {
    let pairs = Space::Full.pairs().take(10_000).enumerate();
    let rows =
        pairs.map(|(row, pair)| format!("{pair},{},{},20,SF\n", pair.fen(), value_of_row(row)));
    format!("pair,fen,eval,depth,engine\n{}{end}", rows.collect::<String>())
}

#[test]
fn every_row_of_a_long_table_is_read_and_checked() {
    let whole = table(&long_table(|row| row.to_string(), "959/0,,-5,31,Other\nMean,,5,,\n"));
    assert_eq!((whole.values().len(), whole.values()[9_999].1), (10_001, 9_999.0));
    assert_eq!((whole.detail(10_000, mbi_import::Detail::Depth), whole.engine()), ("31", None));

    let ending = |end| long_table(|_| "26".to_owned(), end);
    assert_refused(
        read_values,
        &[
            (&ending("959/0,<959/1>,26,20,SF\n"), Some(10_002), "different starts"),
            (&ending("10/0,,27,20,SF\n"), Some(10_002), "also on line 9602"),
            (&ending("959/0,,1.234,20,SF\n"), Some(10_002), "decimals or thousands"),
        ],
    );

    let late = long_table(|row| if row < 9_000 { String::new() } else { "26".to_owned() }, "");
    let Contents::Values(late) = read(source_of_pairs, &late, "").unwrap() else {
        panic!("a list")
    };
    assert_eq!((late.values().len(), late.skipped()), (1_000, 9_000));
}

#[test]
fn gives_the_line_of_a_bad_row() {
    assert_refused(
        read_centipawns,
        &[
            ("Title\r\n\r\nsp,eval\r\n518,26\r\n\r\n0,about 7\r\n", Some(6), "no number"),
            ("sp,note,eval\n518,\"a\nb\",26\n0,c,inf\n", Some(4), "no number"),
            ("sp,eval\n518,26\n0,#DIV/0!\n", Some(3), "no number"),
            ("sp,eval\n518,26\n#REF!,7\n", Some(3), "not a position"),
            ("sp,eval\n518,0,26\n0,0,07\n", Some(2), "3 cells"),
            ("sp,eval,depth\n518,26,30\n0,31\n", Some(3), "2 cells"),
            ("sp,eval,note\n518,26,\"open\n0,-7,x\n", Some(2), "quotation mark"),
            ("sp,eval\n518,26\n,7\n", Some(3), "names no start"),
            ("sp,eval\n518,26\n1000,7\n", Some(3), "0 to 959"),
            ("51x,26\n0,-7\n5,11\n", Some(1), "not a position"),
            ("RNBQKBNN,26\nBBQNNRKR,-7\n", Some(1), "not a Chess960 back rank"),
            ("518,26\n0,-7\n518,27\n", Some(3), "also on line 1"),
            ("sp,fen,eval\n518,<518>,26\n1,<0>,-7\n", Some(3), "different starts"),
            ("sp,eval\n518,26cp\n0,1 pawn\n", Some(3), "another unit"),
            ("<518> ce 26;\n<0> ce 7x;\n", Some(2), "no number"),
            (
                "[\n{\"sp\": 518, \"cp\": 26},\n{\"sp\": -1, \"cp\": 7}\n]",
                Some(3),
                "not a position",
            ),
            ("{\"sp\": 518, \"cp\": 26}\n\n{\"sp\": 0,\n \"cp\" 7}", Some(4), "not valid JSON"),
            ("[{\"sp\": 518, \"cp\": 26},\n{\"sp\": 0", Some(2), "not valid JSON"),
            ("", None, "no rows"),
            ("sp,eval\n", None, "no rows"),
        ],
    );
}

#[test]
fn values_need_no_unit() {
    let table = table("sp,MBI\n518,97\n0,3.5\n");
    assert_eq!(table.values(), [(pair(518, 518), 97.0), (pair(0, 0), 3.5)]);
    assert_eq!(table.column(), "MBI");
}

#[test]
fn counts_rows_without_a_value() {
    let table = table("eval,sp\n#3,1\n26,518\n,2\nNaN,3\n-M5,4\n#N/A,5\n-7,0\n");
    assert_eq!((table.centipawns().unwrap(), table.skipped()), (expected(), 5));
}

#[test]
fn reads_the_index_as_we_export_it() {
    let csv = "sp,setup,fen,eval_cp,rank,mbi,nodes,depth,line_nodes,cut_short,win,draw,loss,pv,\
               engine,fingerprint,reading\n\
               518,RNBQKBNR,<518>,26,2,0,1000000,22,9,false,60,930,10,e2e4,SF 17.1,ab12,published\n\
               0,BBQNNRKR,<0>,-7,1,100,1000000,23,8,true,,,,b2b3,SF 17.1,ab12,published\n";
    let json = r#"{"engine": "SF 17.1", "fingerprint": "ab12", "reading": "published",
        "nodes": 1000000, "n": 2, "limits": ["one engine"], "positions": [
        {"sp": 518, "setup": "RNBQKBNR", "eval_cp": 26, "rank": 2, "pv": ["e2e4"]},
        {"sp": 0, "setup": "BBQNNRKR", "eval_cp": -7, "rank": 1, "pv": []}]}"#;
    for table in [csv, json].map(table) {
        assert_eq!((table.centipawns().unwrap(), table.column()), (expected(), "eval_cp"));
        assert_eq!(
            (table.nodes(), table.engine(), table.fingerprint(), table.reading()),
            (Some(1_000_000), Some("SF 17.1"), Some("ab12"), Some("published"))
        );
    }
}

#[test]
fn reads_pairs_as_we_export_them() {
    let csv = "white_sp,black_sp,white_setup,black_setup,mirror_twin,stage,nodes,eval_cp,depth,\
               side,band,confidence,pv,fen\n\
               518,0,RNBQKBNR,BBQNNRKR,534/959,S0,100000,3,15,even,even,screened,e2e4,<518/0>\n\
               0,518,BBQNNRKR,RNBQKBNR,959/534,S1,500000,-2,19,even,even,probed,b2b3,<0/518>\n";
    let json = r#"{"explored": 2, "coverage": [{"stage": "S0", "nodes": 100000, "pairs": 2}],
        "rating": [
        {"white_sp": 518, "black_sp": 0, "mirror_twin": "534/959", "nodes": 1000, "eval_cp": 3},
        {"white_sp": 0, "black_sp": 518, "mirror_twin": "959/534", "nodes": 2000, "eval_cp": -2}]}"#;
    for table in [csv, json].map(table) {
        assert_eq!(table.centipawns().unwrap(), [(pair(518, 0), 3), (pair(0, 518), -2)]);
        assert_eq!((table.nodes(), table.engine()), (None, None));
    }
}

#[test]
fn a_percentage_is_a_number_but_no_evaluation() {
    let text = "| Setup | Games | Points for White |\n|---|---|---|\n\
                | RNBQKBNR | 812 | 49.0% |\n| BBQNNRKR | 640 | 51.5 % |\n";
    let table = read(read_values, text, "--column=4 --unit=cp").unwrap();
    assert_eq!(table.values(), [(pair(518, 518), 49.0), (pair(0, 0), 51.5)]);
    assert!(table.centipawns().unwrap_err().to_string().contains("holds percentages"));
}

#[test]
fn a_stray_quotation_mark_swallows_no_rows() {
    let rows = "1,7,x\n".repeat(3);
    let closed_by_another = format!("sp,eval,note\n518,26,\"open\n{rows}0,-7,5\"\n");
    let huge = format!("sp,eval,note\n518,26,\"open\n{}\"\n", "\"\"a, b\n".repeat(900_000));
    for text in [closed_by_another, huge] {
        let error = read(read_values, &text, "").map(drop).unwrap_err();
        assert!(error.line() == Some(2) && error.to_string().contains("quotation mark"), "{error}");
    }
}
