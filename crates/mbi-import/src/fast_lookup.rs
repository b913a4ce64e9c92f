//! Quick look-ups for back ranks and FENs as programs write them.
//!
//! A table of all pairs has millions of these, and parsing them would take most of its time.
//! Whatever is not found here is left to the parsers of `mbi_positions`.

use std::{ops::Range, sync::LazyLock};

use mbi_positions::{Pair, Sp};

// The byte ranges of the parts of a start's FEN.
const BLACK_BACK_RANK: Range<usize> = 0..8;
const WHITE_BACK_RANK: Range<usize> = 35..43;
const CASTLING: Range<usize> = 46..50;
const WHITE_CASTLING: Range<usize> = 46..48;
const BLACK_CASTLING: Range<usize> = 48..50;

/// The first seven pieces identify a back rank. Its *code* has a digit in base 5 for each of them.
const CODE_COUNT: usize = 5_usize.pow(7);

/// The start of each code. Codes that belong to no start hold the classical one.
static STARTS_BY_CODE: LazyLock<Vec<Sp>> = LazyLock::new(|| {
    let mut starts = vec![Sp::CLASSICAL; CODE_COUNT];
    for sp in Sp::all() {
        starts[code(sp.setup().as_bytes())] = sp;
    }
    starts
});

/// The FEN of each SP, with the rooks' files as its castling rights.
static FENS: LazyLock<Vec<String>> = LazyLock::new(|| Sp::all().map(Sp::fen).collect());

/// Looks up a back rank such as `RNBQKBNR`, in either case.
pub(crate) fn back_rank(text: &str) -> Option<Sp> {
    let sp = STARTS_BY_CODE[code(text.as_bytes())];
    sp.setup().eq_ignore_ascii_case(text).then_some(sp)
}

/// Looks up the FEN of a start, with castling rights as `KQkq` or as the rooks' files.
pub(crate) fn fen(text: &str) -> Option<Pair> {
    let text = text.as_bytes();
    let white = STARTS_BY_CODE[code(text.get(WHITE_BACK_RANK)?)];
    let black = STARTS_BY_CODE[code(text.get(BLACK_BACK_RANK)?)];
    let white_fen = FENS[usize::from(white.number())].as_bytes();
    let black_fen = FENS[usize::from(black.number())].as_bytes();

    let has_castling = text.get(CASTLING)? == b"KQkq"
        || (text[WHITE_CASTLING] == white_fen[WHITE_CASTLING]
            && text[BLACK_CASTLING] == black_fen[BLACK_CASTLING]);
    // The pawns, White's back rank and the side to move.
    let middle = BLACK_BACK_RANK.end..CASTLING.start;
    let is_match = has_castling
        && text[BLACK_BACK_RANK] == black_fen[BLACK_BACK_RANK]
        && text[middle.clone()] == white_fen[middle]
        && matches!(&text[CASTLING.end..], b" - 0 1" | b" -");
    is_match.then(|| Pair::new(white, black))
}

/// Returns the code of some pieces. Any text has a code, so the caller must still compare the text
/// with the start of that code.
fn code(pieces: &[u8]) -> usize {
    const DIGITS: [u8; 256] = {
        let mut digits = [0; 256];
        digits[b'n' as usize] = 1;
        digits[b'b' as usize] = 2;
        digits[b'q' as usize] = 3;
        digits[b'k' as usize] = 4;
        digits
    };
    let digit = |piece: &u8| usize::from(DIGITS[usize::from(piece.to_ascii_lowercase())]);
    pieces.iter().take(7).fold(0, |code, piece| 5 * code + digit(piece))
}

#[cfg(test)]
mod tests {
    use mbi_positions::{Castling, Space};

    use super::*;

    #[test]
    fn finds_every_back_rank_and_the_usual_fens() {
        for sp in Sp::all() {
            assert_eq!(back_rank(sp.setup()), Some(sp));
        }
        for pair in Space::Full.pairs().step_by(959) {
            assert_eq!(fen(&pair.fen()), Some(pair));
            assert_eq!(fen(&pair.fen_with(Castling::Sides)), Some(pair));
        }
    }

    #[test]
    fn agrees_with_the_parser_on_a_fen_with_one_typo() {
        let correct = "757/402".parse::<Pair>().unwrap().fen();
        for offset in 0..correct.len() {
            for typo in ["", "b", "K", "q", "H", "a", "1", " "] {
                let text = format!("{}{typo}{}", &correct[..offset], &correct[offset + 1..]);
                assert!(fen(&text).is_none_or(|pair| text.parse() == Ok(pair)), "{text}");
            }
        }
    }
}
