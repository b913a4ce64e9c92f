//! Quick look-ups for back ranks and FENs as programs write them.
//!
//! A table of all pairs has millions of these, and parsing them would take most of its time.
//! Whatever is not found here is left to the parsers of `mbi_positions`.

use std::{ops::Range, sync::LazyLock};

use mbi_positions::{Pair, Sp};

/// Where the parts stand in the FEN of a start.
const BLACK_RANK: Range<usize> = 0..8;
const WHITE_RANK: Range<usize> = 35..43;
const RIGHTS: Range<usize> = 46..50;
const BLACK_RIGHTS: Range<usize> = 48..50;

/// A back rank is spelled by its first seven pieces, and each of them by a digit in base 5.
const CODES: usize = 5_usize.pow(7);

static BY_CODE: LazyLock<Vec<Sp>> = LazyLock::new(|| {
    let mut starts = vec![Sp::CLASSICAL; CODES];
    for sp in Sp::all() {
        starts[code(sp.setup().as_bytes())] = sp;
    }
    starts
});

/// The FEN of each SP, with the rooks' files as its castling rights.
static FENS: LazyLock<Vec<String>> = LazyLock::new(|| Sp::all().map(Sp::fen).collect());

pub(crate) fn back_rank(text: &str) -> Option<Sp> {
    let sp = BY_CODE[code(text.as_bytes())];
    sp.setup().eq_ignore_ascii_case(text).then_some(sp)
}

pub(crate) fn fen(text: &str) -> Option<Pair> {
    let text = text.as_bytes();
    let white = BY_CODE[code(text.get(WHITE_RANK)?)];
    let black = BY_CODE[code(text.get(BLACK_RANK)?)];
    let [of_white, of_black] = [white, black].map(|sp| FENS[usize::from(sp.number())].as_bytes());

    let rights = text.get(RIGHTS)?;
    let has_rights = rights == b"KQkq"
        || rights[..2] == of_white[RIGHTS][..2] && rights[2..] == of_black[BLACK_RIGHTS];
    let fits = has_rights
        && text[BLACK_RANK] == of_black[BLACK_RANK]
        && text[BLACK_RANK.end..RIGHTS.start] == of_white[BLACK_RANK.end..RIGHTS.start]
        && matches!(&text[RIGHTS.end..], b" - 0 1" | b" -");
    fits.then(|| Pair::new(white, black))
}

/// Any text has a code, so the start at that code must still be compared with the text.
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
    fn agrees_with_the_parser_on_a_fen_with_one_slip() {
        let right = "757/402".parse::<Pair>().unwrap().fen();
        for at in 0..right.len() {
            for slip in ["", "b", "K", "q", "H", "a", "1", " "] {
                let text = format!("{}{slip}{}", &right[..at], &right[at + 1..]);
                assert!(fen(&text).is_none_or(|pair| text.parse() == Ok(pair)), "{text}");
            }
        }
    }
}
