//! Scharnagl's numbering: from a number to eight pieces, and back.

use std::sync::LazyLock;

/// White's pieces from the a-file to the h-file, as upper-case ASCII letters.
pub(crate) type Rank = [u8; 8];

/// Where the knights stand among the five squares that the bishops and the queen leave.
const KNIGHTS: [(usize, usize); 10] =
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

static SETUPS: LazyLock<Vec<String>> = LazyLock::new(|| {
    (0..960).map(|number| build(number).into_iter().map(char::from).collect()).collect()
});

pub(crate) fn setup(number: u16) -> &'static str {
    &SETUPS[usize::from(number)]
}

fn build(number: usize) -> Rank {
    let mut rank = [0; 8];
    rank[number % 4 * 2 + 1] = b'B';
    rank[number / 4 % 4 * 2] = b'B';
    let (first_knight, second_knight) = KNIGHTS[number / 96];
    let placements = [
        (b'Q', number / 16 % 6),
        // The later knight goes first, so that the earlier one's place among the empty squares holds.
        (b'N', second_knight),
        (b'N', first_knight),
        (b'R', 0),
        (b'K', 0),
        (b'R', 0),
    ];
    for (piece, place) in placements {
        if let Some(square) = rank.iter_mut().filter(|square| **square == 0).nth(place) {
            *square = piece;
        }
    }
    rank
}

/// The number of a rank in either case, or the rule that it breaks.
pub(crate) fn number(text: &str) -> Result<u16, &'static str> {
    const WRONG_PIECES: &str = "it needs one K, one Q and two each of R, B and N";
    let mut rank = Rank::try_from(text.as_bytes()).map_err(|_| WRONG_PIECES)?;
    rank.make_ascii_uppercase();
    let mut sorted = rank;
    sorted.sort_unstable();
    if sorted.iter().any(|piece| piece.is_ascii_alphabetic() && !b"KQRBN".contains(piece)) {
        return Err("write the pieces with their English letters, K, Q, R, B and N");
    }
    if &sorted != b"BBKNNQRR" {
        return Err(WRONG_PIECES);
    }

    let without = |placed: &'static [u8]| rank.into_iter().filter(|piece| !placed.contains(piece));
    let (light, dark) = match outer_places(without(b""), b'B') {
        (left, right) if left % 2 == right % 2 => {
            return Err("the bishops must stand on opposite colours");
        }
        (left, right) if left % 2 == 1 => (left, right),
        (left, right) => (right, left),
    };
    if !without(b"BQN").eq(*b"RKR") {
        return Err("the king must stand between the rooks");
    }
    let (queen, _) = outer_places(without(b"B"), b'Q');
    let knights = outer_places(without(b"BQ"), b'N');
    let knights = KNIGHTS.iter().position(|places| *places == knights).ok_or(WRONG_PIECES)?;
    Ok((light / 2 + 4 * (dark / 2) + 16 * queen + 96 * knights) as u16)
}

/// The first and the last place of `piece` among `pieces`, which must hold it.
pub(crate) fn outer_places(pieces: impl Iterator<Item = u8>, piece: u8) -> (usize, usize) {
    let mut places = pieces.enumerate().filter(|(_, found)| *found == piece).map(|(at, _)| at);
    let first = places.next().unwrap_or_default();
    (first, places.last().unwrap_or(first))
}
