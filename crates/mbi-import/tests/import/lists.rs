//! Lists of pairs and of positions.

use super::*;

#[test]
fn reads_pairs_in_order_and_once() {
    let texts = [
        "518/534\n0/959\n518/534\n",
        "My favourite 2 pairs\n\n518 / 534\n# 1/2\nbbqnnrkr/RKRNNQBB\n",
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
            ("518/53x\n0/959\n1/2\n", Some(1), "no position"),
            ("518,534\n0,-3\n", Some(2), "no position"),
            ("518,534\n0,959\n7\n1,2\n", Some(3), "no position"),
            ("518 534\n0 959 3\n1 2\n", Some(2), "3 cells"),
            ("<518/534>\n8/8/8/8/8/8/8/K6k w - - 0 1\n", Some(2), "not the FEN of a starting"),
            ("Schwarz,Weiss\n534,518\n", None, "--key WHITE,BLACK"),
            ("white,black\n518,534\n0,-3\n", Some(3), "no position"),
            ("sp,opponent\n518,534\n", None, "--key WHITE,BLACK"),
            ("RNBQKBNR,534\n", None, "--key WHITE,BLACK"),
            ("518,534,26\n", None, "--key WHITE,BLACK"),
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
        "518\n#5\n0\n",
        "<518>\n0\n",
        "518,0.26\n0,0.31\n",
        "RNBQKBNR,26\nBBQNNRKR,31\n",
        "sp,eval\n518,26\n0,junk\n",
        "[518, 0]",
    ];
    assert_all_read(read_positions, &texts, &vec![Sp::CLASSICAL, Sp::new(0).unwrap()]);
}

#[test]
fn refuses_pairs_and_slips_among_positions() {
    assert_refused(
        read_positions,
        &[
            ("<518>\n\n<0/959>\n", Some(3), "the pair 0/959"),
            ("518,26\n", Some(1), "--key"),
            ("sp\nfirst\n518\n0\n", Some(2), "no position"),
            ("518\n0.5\n7\n", Some(2), "no position"),
        ],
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
