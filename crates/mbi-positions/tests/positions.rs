//! The numbering, mirrors, the half space and the notations, against independent rules.

use std::collections::BTreeSet;

use mbi_positions::{Castling, Count, Pair, Sp, Space, format_sp_list, parse_sp_list};
use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{Board, CastlingMode, Chess, fen::Fen};

fn any_pair() -> impl Strategy<Value = Pair> {
    (0..960_u16, 0..960_u16).prop_map(|(w, b)| Pair::new(Sp::new(w).unwrap(), Sp::new(b).unwrap()))
}

#[test]
fn brute_force_finds_the_same_960_ranks() {
    let mut valid = BTreeSet::new();
    for code in 0..5_usize.pow(8) {
        let rank: String =
            (0..8).map(|file| b"KQRBN"[code / 5_usize.pow(file) % 5] as char).collect();
        let at = |piece| rank.match_indices(piece).map(|(file, _)| file).collect::<Vec<_>>();
        let is_valid = matches!(
            (&at('K')[..], &at('Q')[..], &at('R')[..], &at('B')[..]),
            ([king], [_], [left, right], [b1, b2]) if left < king && king < right && (b1 + b2) % 2 == 1
        );
        assert_eq!(Sp::from_setup(&rank).is_ok(), is_valid, "{rank}");
        if is_valid {
            valid.insert(rank);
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
    let mut seen = vec![0_u8; Space::Full.size()];
    let (mut whites, mut blacks) = ([false; 960], [false; 960]);
    for pair in Space::Half.pairs() {
        for member in [pair, pair.twin()] {
            seen[usize::from(member.white().number()) * 960
                + usize::from(member.black().number())] += 1;
        }
        whites[usize::from(pair.white().number())] = true;
        blacks[usize::from(pair.black().number())] = true;
    }
    assert!(seen.iter().all(|times| *times == 1));
    assert_eq!((whites, blacks), ([true; 960], [true; 960]));
    assert_eq!(Space::Half.pairs().count(), Space::Half.size());
}

#[test]
fn reads_what_people_type() {
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let fens = ["", " w KQkq -", " w HAha - 0 1", " w AHah - 0 1", "_w_KQkq_-_0_1"];
    let others = [" 518 ", "SP518", "sp 518", "#518", "0518", "rnbqkbnr", "518/518"];
    for text in
        fens.map(|tail| format!("{board}{tail}")).into_iter().chain(others.map(String::from))
    {
        assert_eq!(text.parse(), Ok(Sp::CLASSICAL), "{text}");
    }
}

#[test]
fn refusals_name_the_cause() {
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for (text, cause) in [
        ("960".to_owned(), "0 to 959"),
        ("99999999999999999999".into(), "0 to 959"),
        ("-1".into(), "SP number"),
        ("RNBQKNBR".into(), "opposite colours"),
        ("KRBQRBNN".into(), "between the rooks"),
        ("RNBQQBNR".into(), "one K"),
        ("518/534".into(), "this is the pair 518/534"),
        (format!("{board} b KQkq - 0 1"), "White must"),
        (format!("{board} w - - 0 1"), "castling"),
        (format!("{board} w HBha - 0 1"), "castling"),
        (format!("{board} w KQkq - 4 3"), "counters"),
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
    fn each_notation_of_a_pair_reads_back(pair in any_pair()) {
        let [files, sides] = [Castling::Files, Castling::Sides].map(|form| pair.fen_with(form));
        let chess = |fen: &str| -> Chess {
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
        };
        prop_assert_eq!(chess(&files), chess(&sides));
        for text in [files, sides, pair.to_string()] {
            prop_assert_eq!(text.parse(), Ok(pair));
        }
        let json = serde_json::to_string(&pair).unwrap();
        prop_assert_eq!(serde_json::from_str::<Pair>(&json).unwrap(), pair);
        prop_assert_eq!(pair.twin().twin(), pair);
    }

    #[test]
    fn lists_read_back(numbers in prop::collection::btree_set(0..40_u16, 1..30)) {
        let starts: Vec<Sp> = numbers.into_iter().map(|n| Sp::new(n).unwrap()).collect();
        prop_assert_eq!(parse_sp_list(&format_sp_list(&starts)), Ok(starts));
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[sSpP#/ 0-9RNBQKé,-]{0,20}") {
        if let Ok(sp) = text.parse::<Sp>() {
            prop_assert_eq!(parse_sp_list(&text), Ok(vec![sp]));
        }
    }
}
