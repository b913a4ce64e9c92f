//! Files whose columns can be read in more than one way.

use super::*;

const ID_AND_NUMBER: &str = "ID,Number,Date\n1,226,2026-01-01\n2,518,2026-01-02\n3,80,2026-01-03\n";

#[test]
fn a_refusal_shows_the_first_rows_under_their_columns() {
    let error = read(read_positions, ID_AND_NUMBER, "").unwrap_err().to_string();
    let (_, message) = error.split_once(": ").unwrap();
    let expected = r#"which column names the start is unclear, as each of "ID", "Number" could: name the one that does
  ID  Number  Date
  1   226     2026-01-01
  2   518     2026-01-02
  3   80      2026-01-03"#;
    assert_eq!(message, expected);
}

#[test]
fn a_row_counter_is_not_taken_for_the_start() {
    assert_remedies(
        read_positions,
        &[
            (ID_AND_NUMBER, "--key=ID --key=Number"),
            ("Position,Number\n1,226\n2,518\n2,80\n", "--key=Position --key=Number"),
            ("No,Stellung\n1,TSLDKLST\n2,LLDSSTKT\n", "--key=No"),
            ("1,226\n2,518\n3,80\n", "--key=2"),
        ],
    );
    let settled = [(ID_AND_NUMBER, "--key=Number"), ("1,226\n2,518\n3,80\n", "--key=2")];
    assert_read(read_positions, &settled, &positions(&[226, 518, 80]));

    let ranking = "Pos,No,Eval\n1,226,0.05\n2,518,0.39\n3,80,0.83\n";
    assert_remedies(source_of_positions, &[(ranking, "--key=Pos --key=No")]);
    let values = [(pair(226, 226), 5), (pair(518, 518), 39), (pair(80, 80), 83)];
    assert_eq!(read(read_centipawns, ranking, "--key=No").unwrap(), values);
}

#[test]
fn no_start_of_a_list_is_left_out() {
    assert_remedies(
        read_positions,
        &[
            ("Position,Tiebreak\nRNBQKBNR,BBNNRKRQ\n", "--key=Position --key=Tiebreak"),
            ("SP,Tiebreak\n518,\n80,226\n5,\n", "--key=SP --key=Tiebreak"),
            ("SP,Also\n518,none\n80,\"12, 57\"\n", "--key=SP"),
            ("SP,Redraw\n518,80\n", "--key=SP --key=Redraw"),
            ("SP,Played\n518,80\n", "--key=SP --key=Played"),
            ("SP,Also\n518,then BBNNRKRQ\n", "--key=SP"),
            ("Round,White,Black,SP\n1,3,7,518\n", "--key=White,Black --key=SP"),
            ("RNBQKBNR,26\nBBQNNRKR,31\n", "--key=1 --key=2"),
            ("518,26\n", "pairs"),
            ("<518> <80>\n", "--key=fen --key=second FEN"),
        ],
    );
    let in_one_cell = "Event,Starts\nSpring Open,\"12, 57, 203\"\nClub Final,\"78, 131, 640\"\n";
    assert_refused(read_positions, &[(in_one_cell, Some(2), "several starts")]);
    let max_plays_last = "Player,SP\nAnna,518\nMax,80\n";
    assert_eq!(read(read_positions, max_plays_last, "").unwrap(), positions(&[518, 80]));
}

#[test]
fn naming_one_of_several_headerless_columns_of_starts_is_still_refused() {
    for text in ["12, 57, 203\n", "12 57\n78 131\n", "RNBQKBNR,BBNNRKRQ\n"] {
        let error = read(read_positions, text, "--key=1").unwrap_err();
        assert!(error.to_string().contains("one start on each line"), "{error}");
    }
}

#[test]
fn a_column_of_starts_that_an_option_excludes_is_noted() {
    let list = read(StartList::of_positions, "SP,Tiebreak\n518,80\n", "--key=SP").unwrap();
    assert_eq!(list.starts, [pair(518, 518)]);
    assert!(matches!(&list.notes[..], [note] if note.contains(r#"no start in "Tiebreak""#)));
}

#[test]
fn two_columns_are_a_pair_only_if_nothing_else_fits() {
    assert_remedies(
        read_starts,
        &[
            ("Schwarz,Weiss\n534,518\n", "--key=Schwarz --key=Weiss --key=Schwarz,Weiss"),
            ("sp,opponent\n518,534\n", "--key=sp --key=opponent --key=sp,opponent"),
            ("RNBQKBNR,534\n", "--key=1 --key=2 --key=1,2"),
            ("1,226\n2,518\n3,80\n", "--key=2 --key=1,2"),
            ("518,534,26\n", ""),
        ],
    );
}

#[test]
fn the_refusal_of_a_json_archive_of_games_names_the_column_of_starts() {
    let later = "qnbbnrkr/1pppppp1/p6p/8/8/P6P/1PPPPPP1/QNBBNRKR w KQkq - 0 3";
    let archive = format!(
        r#"{{"games": [{{"initial_setup": "<5>", "fen": "{later}", "white": {{"rating": 850}}}}]}}"#
    );
    assert_remedies(read_positions, &[(&archive, "--key=initial_setup")]);
    assert_eq!(read(read_positions, &archive, "--key=initial_setup").unwrap(), positions(&[5]));
}

#[test]
fn our_own_exports_are_lists_too() {
    let texts = [
        "sp,setup,eval_cp,rank,mbi,depth,win,draw,loss,ranked,hash_mb,good_moves,moves_lines,\
         consensus,consensus_low,consensus_high\n518,RNBQKBNR,26,2,88,22,60,930,10,960,256,4,20,58,30,80\n",
        "white_sp,black_sp,screen_cp,estimate_cp,estimate_low,estimate_high,white_strength\n\
         518,518,20,26,1,55,12\n",
        "sp,pair,games,wins,white_score,rated,rated_half_points,lead_sum,lead_squares\n\
         518,518/518,2,1,1,2,3,20,400\n",
        "white_sp,black_sp,setup,value_a,value_b,rank_a,rank_b\n518,518,RNBQKBNR,26,30,4,7\n",
    ];
    assert_all_read(read_positions, &texts, &vec![Sp::CLASSICAL]);
}
