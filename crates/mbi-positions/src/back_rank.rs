//! Scharnagl's numbering of the back ranks: from a number to eight pieces, and back.
//!
//! A number has four digits in a mixed radix. From the least significant, they place:
//!
//! 1. the light-squared bishop, on one of 4 squares;
//! 2. the dark-squared bishop, on one of 4 squares;
//! 3. the queen, on one of the 6 squares left;
//! 4. the knights, in one of 10 ways on the 5 squares left.
//!
//! Rook, king and rook fill the last three squares, in that order.

use std::sync::LazyLock;

/// The number of back ranks.
pub(crate) const COUNT: usize = 960;

/// The number of files on the board. This crate counts them from 0 for the a-file.
pub(crate) const FILES: usize = 8;

/// White's pieces from the a-file to the h-file, as upper-case ASCII letters.
type BackRank = [u8; FILES];

/// A square that has no piece yet.
const EMPTY: u8 = 0;

const SQUARES_PER_BISHOP: usize = 4;
const SQUARES_FOR_QUEEN: usize = 6;
/// Where the knights stand among the five squares that the bishops and the queen leave.
const KNIGHT_PLACEMENTS: [(usize, usize); 10] =
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

// The place value of each digit of the mixed radix. That of the light-squared bishop is 1.
const DARK_BISHOP_WEIGHT: usize = SQUARES_PER_BISHOP;
const QUEEN_WEIGHT: usize = DARK_BISHOP_WEIGHT * SQUARES_PER_BISHOP;
const KNIGHTS_WEIGHT: usize = QUEEN_WEIGHT * SQUARES_FOR_QUEEN;

const WRONG_PIECES: &str = "it needs one K, one Q and two each of R, B and N";

/// Every back rank, indexed by its number.
static SETUPS: LazyLock<Vec<String>> = LazyLock::new(|| {
    (0..COUNT).map(|number| decode(number).into_iter().map(char::from).collect()).collect()
});

/// Returns the pieces of the back rank with this number, which must be below 960.
pub(crate) fn setup(number: u16) -> &'static str {
    &SETUPS[usize::from(number)]
}

fn decode(number: usize) -> BackRank {
    let light_bishop = number % SQUARES_PER_BISHOP;
    let dark_bishop = number / DARK_BISHOP_WEIGHT % SQUARES_PER_BISHOP;
    let queen = number / QUEEN_WEIGHT % SQUARES_FOR_QUEEN;
    let (left_knight, right_knight) = KNIGHT_PLACEMENTS[number / KNIGHTS_WEIGHT];

    let mut pieces = [EMPTY; FILES];
    pieces[2 * light_bishop + 1] = b'B';
    pieces[2 * dark_bishop] = b'B';
    fill_empty_square(&mut pieces, queen, b'Q');
    // The right knight goes first, so that the left one's index among the empty squares stays
    // valid.
    fill_empty_square(&mut pieces, right_knight, b'N');
    fill_empty_square(&mut pieces, left_knight, b'N');
    for piece in *b"RKR" {
        fill_empty_square(&mut pieces, 0, piece);
    }
    pieces
}

/// Puts `piece` on the square that has this index among the empty squares.
fn fill_empty_square(pieces: &mut BackRank, index: usize, piece: u8) {
    if let Some(square) = pieces.iter_mut().filter(|square| **square == EMPTY).nth(index) {
        *square = piece;
    }
}

/// Returns the number of a back rank in upper or lower case, or else the rule that it breaks.
pub(crate) fn number(setup: &str) -> Result<u16, &'static str> {
    let pieces = parse_pieces(setup)?;
    let without =
        |placed: &'static [u8]| pieces.into_iter().filter(|piece| !placed.contains(piece));

    let (left, right) = first_and_last_index(pieces, b'B');
    if left % 2 == right % 2 {
        return Err("the bishops must stand on opposite colours");
    }
    if !without(b"BQN").eq(*b"RKR") {
        return Err("the king must stand between the rooks");
    }

    let (light_file, dark_file) = if left % 2 == 1 { (left, right) } else { (right, left) };
    let (queen, _) = first_and_last_index(without(b"B"), b'Q');
    let knight_indices = first_and_last_index(without(b"BQ"), b'N');
    let knights = KNIGHT_PLACEMENTS
        .iter()
        .position(|placement| *placement == knight_indices)
        .ok_or(WRONG_PIECES)?;

    let number = light_file / 2
        + DARK_BISHOP_WEIGHT * (dark_file / 2)
        + QUEEN_WEIGHT * queen
        + KNIGHTS_WEIGHT * knights;
    Ok(number as u16)
}

/// Checks that `setup` has exactly the eight pieces of chess, and returns them in upper case.
fn parse_pieces(setup: &str) -> Result<BackRank, &'static str> {
    let mut pieces = BackRank::try_from(setup.as_bytes()).map_err(|_| WRONG_PIECES)?;
    pieces.make_ascii_uppercase();
    if pieces.iter().any(|piece| piece.is_ascii_alphabetic() && !b"KQRBN".contains(piece)) {
        return Err("write the pieces with their English letters, K, Q, R, B and N");
    }

    let mut sorted = pieces;
    sorted.sort_unstable();
    if &sorted != b"BBKNNQRR" {
        return Err(WRONG_PIECES);
    }
    Ok(pieces)
}

/// The files on which the pieces that take part in castling start.
pub(crate) struct CastlingFiles {
    pub(crate) queenside_rook: usize,
    pub(crate) king: usize,
    pub(crate) kingside_rook: usize,
}

impl CastlingFiles {
    /// Finds the files in `setup`, which is a valid back rank in upper case.
    pub(crate) fn of(setup: &str) -> Self {
        let mut files = (0..FILES).filter(|&file| matches!(setup.as_bytes()[file], b'R' | b'K'));
        let mut next_file = || files.next().expect("a back rank has a king between two rooks");
        Self { queenside_rook: next_file(), king: next_file(), kingside_rook: next_file() }
    }
}

/// Returns the first and the last index of `wanted` in `pieces`, which must contain it.
fn first_and_last_index(pieces: impl IntoIterator<Item = u8>, wanted: u8) -> (usize, usize) {
    let mut indices = pieces
        .into_iter()
        .enumerate()
        .filter(|(_, piece)| *piece == wanted)
        .map(|(index, _)| index);
    let first = indices.next().unwrap_or_default();
    let last = indices.last().unwrap_or(first);
    (first, last)
}
