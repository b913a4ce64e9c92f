//! Tests of the numbering, the mirrors, the half space and the notations, against independent
//! rules.

use std::collections::BTreeSet;

use mbi_positions::{Castling, Count, Pair, Sp, Space, format_sp_list, parse_sp_list};
use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{Board, CastlingMode, Chess, fen::Fen};

const CLASSICAL_BOARD: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

fn any_pair() -> impl Strategy<Value = Pair> {
    (0..960_u16, 0..960_u16)
        .prop_map(|(white, black)| Pair::new(Sp::new(white).unwrap(), Sp::new(black).unwrap()))
}

/// Applies the rules of Chess960 directly to eight piece letters.
fn is_valid_back_rank(setup: &str) -> bool {
    let files_of = |piece| setup.match_indices(piece).map(|(file, _)| file).collect::<Vec<_>>();
    let kings = files_of('K');
    let rooks = files_of('R');
    let bishops = files_of('B');
    if kings.len() != 1 || files_of('Q').len() != 1 || rooks.len() != 2 || bishops.len() != 2 {
        return false;
    }
    rooks[0] < kings[0] && kings[0] < rooks[1] && bishops[0] % 2 != bishops[1] % 2
}

#[test]
fn brute_force_finds_the_same_960_back_ranks() {
    let mut valid = BTreeSet::new();
    // Each code is a string of eight piece letters, as a number in base 5.
    for code in 0..5_usize.pow(8) {
        let setup: String =
            (0..8).map(|file| b"KQRBN"[code / 5_usize.pow(file) % 5] as char).collect();
        let is_valid = is_valid_back_rank(&setup);
        assert_eq!(Sp::from_setup(&setup).is_ok(), is_valid, "{setup}");
        if is_valid {
            valid.insert(setup);
        }
    }
    assert_eq!(valid.len(), Count::new().total());
    assert_eq!(valid, Sp::all().map(|sp| sp.setup().to_owned()).collect());
}

#[test]
fn numbers_agree_with_shakmaty_and_invert() {
    for sp in Sp::all() {
        let board = Board::chess960(sp.number().into()).to_string();
        assert_eq!(Pair::from(sp).fen_with(Castling::Sides), format!("{board} w KQkq - 0 1"));
        assert_eq!(Sp::from_setup(sp.setup()), Ok(sp));
        assert_eq!(sp.mirror().mirror(), sp);
        assert!(sp.mirror().setup().chars().eq(sp.setup().chars().rev()));
    }
    assert_eq!(Sp::CLASSICAL.mirror().number(), 534);
}

#[test]
fn the_half_and_its_twins_are_exactly_the_full_space() {
    let index = |sp: Sp| usize::from(sp.number());
    let mut occurrences = vec![0_u8; Space::Full.size()];
    let mut white_has = [false; 960];
    let mut black_has = [false; 960];
    for pair in Space::Half.pairs() {
        for member in [pair, pair.twin()] {
            occurrences[index(member.white()) * 960 + index(member.black())] += 1;
        }
        white_has[index(pair.white())] = true;
        black_has[index(pair.black())] = true;
    }

    assert!(occurrences.iter().all(|count| *count == 1));
    assert_eq!(white_has, [true; 960]);
    assert_eq!(black_has, [true; 960]);
    assert_eq!(Space::Half.pairs().count(), Space::Half.size());
}

#[test]
fn the_classical_start_parses_from_each_notation() {
    for text in [" 518 ", "SP518", "sp 518", "#518", "0518", "rnbqkbnr", "518/518"] {
        assert_eq!(text.parse(), Ok(Sp::CLASSICAL), "{text}");
    }
    for fields in ["", " w KQkq -", " w HAha - 0 1", " w AHah - 0 1", "_w_KQkq_-_0_1"] {
        let fen = format!("{CLASSICAL_BOARD}{fields}");
        assert_eq!(fen.parse(), Ok(Sp::CLASSICAL), "{fen}");
    }
}

#[test]
fn parse_errors_name_the_cause() {
    for (text, cause) in [
        ("960".to_owned(), "0 to 959"),
        ("99999999999999999999".into(), "0 to 959"),
        ("-1".into(), "SP number"),
        ("RNBQKNBR".into(), "opposite colours"),
        ("KRBQRBNN".into(), "between the rooks"),
        ("RNBQQBNR".into(), "one K"),
        ("518/534".into(), "this is the pair 518/534"),
        (format!("{CLASSICAL_BOARD} b KQkq - 0 1"), "White must"),
        (format!("{CLASSICAL_BOARD} w - - 0 1"), "castling"),
        (format!("{CLASSICAL_BOARD} w HBha - 0 1"), "castling"),
        (format!("{CLASSICAL_BOARD} w KQkq - 4 3"), "counters"),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR".into(), "pawns"),
    ] {
        let message = text.parse::<Sp>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(parse_sp_list("9-0").unwrap_err().to_string().contains("backwards"));
}

#[test]
fn rook_files_may_differ_by_colour() {
    let pair: Pair = "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1".parse().unwrap();
    assert!(pair.fen().ends_with(" w HFca - 0 1"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(960), ..Default::default() })]

    #[test]
    fn each_notation_of_a_pair_round_trips(pair in any_pair()) {
        let shredder_fen = pair.fen_with(Castling::Files);
        let x_fen = pair.fen_with(Castling::Sides);
        let chess = |fen: &str| -> Chess {
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
        };
        prop_assert_eq!(chess(&shredder_fen), chess(&x_fen));

        for text in [shredder_fen, x_fen, pair.to_string()] {
            prop_assert_eq!(text.parse(), Ok(pair));
        }
        let json = serde_json::to_string(&pair).unwrap();
        prop_assert_eq!(serde_json::from_str::<Pair>(&json).unwrap(), pair);
        prop_assert_eq!(pair.twin().twin(), pair);
    }

    #[test]
    fn lists_round_trip(numbers in prop::collection::btree_set(0..40_u16, 1..30)) {
        let starts: Vec<Sp> = numbers.into_iter().map(|n| Sp::new(n).unwrap()).collect();
        prop_assert_eq!(parse_sp_list(&format_sp_list(&starts)), Ok(starts));
    }

    #[test]
    fn any_text_that_parses_as_a_start_is_a_list_of_it(text in "[sSpP#/ 0-9RNBQKé,-]{0,20}") {
        if let Ok(sp) = text.parse::<Sp>() {
            prop_assert_eq!(parse_sp_list(&text), Ok(vec![sp]));
        }
    }
}
