//! Moves as people type them: SAN or UCI, with or without numbers.

use shakmaty::{
    CastlingMode, CastlingSide, Chess, Move, Position as _,
    san::{San, SanPlus},
};

use crate::{PositionError, Variation};

/// Longer than any game that people have played.
const MAX_PLIES: usize = 1000;
const FIGURINES: [(&str, &str); 6] =
    [("♔♚", "K"), ("♕♛", "Q"), ("♖♜", "R"), ("♗♝", "B"), ("♘♞", "N"), ("♙♟", "")];
/// Signs that say something of a move, and never which move it is.
const SIGNS: &str = "-–—x×:=+#!?\u{fe0e}\u{fe0f}";

pub(crate) fn read(start: &Chess, text: &str) -> Result<Variation, PositionError> {
    let (mut chess, mut played) = (start.clone(), Variation::starting_at(start));
    for word in text.split(|c: char| c.is_whitespace() || ",;.…\"'".contains(c)) {
        // What is left of `1.e4` or `1... e5` beside the move is its number.
        if word.chars().all(|c| c.is_ascii_digit() && !word.starts_with('0')) || word == "*" {
            continue;
        }
        if played.moves().len() == MAX_PLIES {
            return Err(PositionError::TooManyMoves(MAX_PLIES));
        }
        let typed = || word.chars().take(20).collect();
        match meanings(&chess, word)[..] {
            [only] => played.play(&mut chess, only),
            [] => return Err(PositionError::IllegalTyped(typed(), played.to_string())),
            ref several => {
                let san = |one: &Move| SanPlus::from_move(chess.clone(), *one).to_string();
                return Err(PositionError::Ambiguous(typed(), several.iter().map(san).collect()));
            }
        }
    }
    Ok(played)
}

/// The legal moves that a word can mean.
fn meanings(chess: &Chess, word: &str) -> Vec<Move> {
    let letter = |c: char| {
        let figurine = FIGURINES.iter().find(|(both_colours, _)| both_colours.contains(c));
        figurine.map_or(c.to_string(), |(_, letter)| (*letter).to_owned())
    };
    let bare: String = word.chars().filter(|c| !SIGNS.contains(*c)).map(letter).collect();
    let lower = bare.to_ascii_lowercase();
    let legal = chess.legal_moves();
    let matching =
        |fits: &dyn Fn(Move) -> bool| Vec::from_iter(legal.iter().copied().filter(|m| fits(*m)));
    let by_san = |text: &str| matching(&|legal| fits_san(legal, text));
    let by_uci = |mode| matching(&|legal| legal.to_uci(mode).to_string() == lower);
    let castles = |side| matching(&|legal| legal.castling_side() == Some(side));
    match lower.replace('0', "o").as_str() {
        "oo" => return castles(CastlingSide::KingSide),
        "ooo" => return castles(CastlingSide::QueenSide),
        _ => {}
    }

    // The first reading that fits counts. So `bc4` is the pawn's move if there is one, and `f1g1`
    // is a king's step before it is castling.
    let capitalised: String =
        bare.chars().take(1).flat_map(char::to_uppercase).chain(lower.chars().skip(1)).collect();
    let readings = [
        by_uci(CastlingMode::Chess960),
        by_san(&bare),
        by_san(&capitalised),
        by_san(&lower),
        by_uci(CastlingMode::Standard),
    ];
    readings.into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()
}

/// Whether `text`, which is SAN without its signs, names this move. People leave out the `x`.
fn fits_san(legal: Move, text: &str) -> bool {
    let square_end = text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let text = match text.split_at(square_end) {
        (_, "") => text.to_owned(),
        (step, promotion) => format!("{step}={}", promotion.to_ascii_uppercase()),
    };
    let Ok(San::Normal { role, file, rank, to, promotion, .. }) = text.parse() else {
        return false;
    };
    // A pawn that captures is always written with its file.
    let capture = legal.is_capture() && (role != shakmaty::Role::Pawn || file.is_some());
    San::Normal { role, file, rank, capture, to, promotion }.matches(legal)
}

#[cfg(test)]
mod tests {
    use crate::Position;

    const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";

    fn read(fen: &str, typed: &str) -> String {
        let read = Position::from_fen(fen).unwrap().read_moves(typed);
        read.map_or_else(|error| error.to_string(), |moves| moves.to_string())
    }

    #[test]
    fn every_usual_way_to_type_a_line_gives_the_same_moves() {
        for typed in [
            "e4 d5 exd5 Nf6 Bb5+ c6 Nf3 cxb5 O-O",
            "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. Nf3!? cxb5 5. 0-0 *",
            "1.e4 1...d5 2.ed5 2… ♞f6\n3.♗b5 c6 4.Ng1-f3 c:b5 5.o–o",
            "e2e4 d7d5 e4d5 g8f6 f1b5 c7c6 g1f3 c6b5 e1h1",
            "E2-E4, D5, e4xd5, nf6, bb5, c6, NF3, cb5, e1g1",
        ] {
            assert_eq!(
                read(CLASSICAL, typed),
                "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. Nf3 cxb5 5. O-O"
            );
        }
        assert_eq!(read(CLASSICAL, " "), "");
    }

    #[test]
    fn the_plainer_reading_comes_first() {
        let fen = "4k3/P7/8/8/2p5/1P6/4B3/R4K1R w HA - 0 1";
        for (typed, meant) in [
            ("bxc4", "bxc4"),
            ("Bc4", "Bxc4"),
            ("f1g1", "Kg1"),
            ("f1h1", "O-O"),
            ("f1c1", "O-O-O"),
            ("0-0-0", "O-O-O"),
            ("a8=Q", "a8=Q+"),
            ("a8n", "a8=N"),
        ] {
            assert_eq!(read(fen, typed), format!("1. {meant}"));
        }
    }

    #[test]
    fn a_wrong_move_is_named_with_the_way_out() {
        for (typed, words) in [
            ("e5", "\"e5\" is no legal first move"),
            ("e4 d5 d5", "\"d5\" is no legal move after 1. e4 d5"),
            ("e4 e5 O-O", "\"O-O\" is no legal move"),
            ("e4 --", "\"--\" is no legal move"),
            ("e4 0000", "\"0000\" is no legal move"),
            ("d4 d5 Nf3 Nf6 Nd2", "\"Nd2\" can mean Nbd2 or Nfd2"),
            (&"Nf3 Nf6 Ng1 Ng8 ".repeat(300), "at most 1000"),
        ] {
            let message = read(CLASSICAL, typed);
            assert!(message.contains(words), "{message}");
        }
    }
}
