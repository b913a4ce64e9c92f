//! Parses moves as people type them: SAN or UCI, with or without move numbers.

use shakmaty::{
    CastlingMode, CastlingSide, Chess, Move, Position as _, Role,
    san::{San, SanPlus},
};

use super::PositionError;
use crate::Variation;

/// Longer than any game that people have played.
const MAX_PLIES: usize = 1000;
/// The most characters of a wrong move that an error message repeats.
const MAX_EXCERPT_CHARS: usize = 20;
/// What may separate moves, besides white space.
const SEPARATORS: &str = ",;.…\"'";
/// Marks for captures, checks and the like, which are never needed to identify a move. The last two
/// are the variation selectors that phones put after a figurine.
const DECORATIONS: &str = "-–—x×:=+#!?\u{fe0e}\u{fe0f}";

/// Parses the moves in `text`, played from `start`.
pub(super) fn parse(start: &Chess, text: &str) -> Result<Variation, PositionError> {
    let mut chess = start.clone();
    let mut variation = Variation::starting_at(start);
    for word in text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c)) {
        if word.is_empty() || is_move_number(word) || word == "*" {
            continue;
        }
        if variation.moves().len() == MAX_PLIES {
            return Err(PositionError::TooManyMoves(MAX_PLIES));
        }

        let excerpt = || word.chars().take(MAX_EXCERPT_CHARS).collect();
        match matching_moves(&chess, word).as_slice() {
            [] => return Err(PositionError::IllegalTyped(excerpt(), variation.to_string())),
            [legal] => variation.play(&mut chess, *legal),
            several => {
                let san = |legal: &Move| SanPlus::from_move(chess.clone(), *legal).to_string();
                return Err(PositionError::Ambiguous(excerpt(), several.iter().map(san).collect()));
            }
        }
    }
    Ok(variation)
}

/// Whether `word` is the `1` of `1.e4` or `1... e5`. Zeros such as `00` mean castling instead.
fn is_move_number(word: &str) -> bool {
    !word.starts_with('0') && word.chars().all(|c| c.is_ascii_digit())
}

/// Returns the legal moves that `word` can mean.
fn matching_moves(chess: &Chess, word: &str) -> Vec<Move> {
    let as_typed = strip_decorations(word);
    let lower_case = as_typed.to_ascii_lowercase();
    let legal_moves = chess.legal_moves();
    let moves_where = |predicate: &dyn Fn(Move) -> bool| -> Vec<Move> {
        legal_moves.iter().copied().filter(|legal| predicate(*legal)).collect()
    };

    if let Some(side) = castling_side(&lower_case) {
        return moves_where(&|legal| legal.castling_side() == Some(side));
    }

    // The first interpretation that matches a move wins. So `bc4` is a pawn's capture before it is
    // a bishop's move, and `f1g1` is a king's step before it is castling.
    let by_san = |text: &str| moves_where(&|legal| matches_san(legal, text));
    let by_uci = |mode| moves_where(&|legal| legal.to_uci(mode).to_string() == lower_case);
    let interpretations = [
        by_uci(CastlingMode::Chess960),
        by_san(&as_typed),
        by_san(&capitalise(&lower_case)),
        by_san(&lower_case),
        by_uci(CastlingMode::Standard),
    ];
    interpretations.into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()
}

/// Removes the [`DECORATIONS`] from a move, and replaces figurines by their SAN letters.
fn strip_decorations(word: &str) -> String {
    word.chars()
        .filter(|symbol| !DECORATIONS.contains(*symbol))
        .filter_map(|symbol| match symbol {
            '♔' | '♚' => Some('K'),
            '♕' | '♛' => Some('Q'),
            '♖' | '♜' => Some('R'),
            '♗' | '♝' => Some('B'),
            '♘' | '♞' => Some('N'),
            '♙' | '♟' => None,
            other => Some(other),
        })
        .collect()
}

/// Recognises castling, written without dashes, in lower-case letters or zeros.
fn castling_side(word: &str) -> Option<CastlingSide> {
    match word.replace('0', "o").as_str() {
        "oo" => Some(CastlingSide::KingSide),
        "ooo" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// Whether `text`, which is SAN without decorations, names the move `legal`.
fn matches_san(legal: Move, text: &str) -> bool {
    // Letters after the last digit are a promotion, whose `=` must be restored.
    let square_end = text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let san = match text.split_at(square_end) {
        (_, "") => text.to_owned(),
        (step, promotion) => format!("{step}={}", promotion.to_ascii_uppercase()),
    };
    let Ok(San::Normal { role, file, rank, to, promotion, .. }) = san.parse() else {
        return false;
    };

    // The `x` is gone, so any text may mean a capture. A pawn's capture still needs the pawn's
    // file.
    let capture = legal.is_capture() && (role != Role::Pawn || file.is_some());
    San::Normal { role, file, rank, capture, to, promotion }.matches(legal)
}

#[cfg(test)]
mod tests {
    use crate::Position;

    const CLASSICAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";

    /// Returns the parsed moves in SAN, or else the error message.
    fn read(fen: &str, typed: &str) -> String {
        match Position::from_fen(fen).unwrap().read_moves(typed) {
            Ok(variation) => variation.to_string(),
            Err(error) => error.to_string(),
        }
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
    fn an_ambiguous_spelling_gets_its_most_literal_meaning() {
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
    fn the_error_quotes_the_wrong_move_and_its_cause() {
        for (typed, words) in [
            ("e5", "\"e5\" is not a legal first move"),
            ("e4 d5 d5", "\"d5\" is not a legal move after 1. e4 d5"),
            ("e4 e5 O-O", "\"O-O\" is not a legal move"),
            ("e4 --", "\"--\" is not a legal move"),
            ("e4 0000", "\"0000\" is not a legal move"),
            ("d4 d5 Nf3 Nf6 Nd2", "\"Nd2\" can mean Nbd2 or Nfd2"),
            (&"Nf3 Nf6 Ng1 Ng8 ".repeat(300), "at most 1000"),
        ] {
            let message = read(CLASSICAL, typed);
            assert!(message.contains(words), "{message}");
        }
    }
}
