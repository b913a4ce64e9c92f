//! Why a back rank is strong or weak, as far as the places of its pieces tell.

use mbi_positions::{Colour, Pair, Sp};
use mbi_stats::shares_of_features;
use serde::Serialize;

use super::Estimates;

const PIECES: [(u8, &str); 5] =
    [(b'K', "king"), (b'Q', "queen"), (b'R', "rook"), (b'B', "bishop"), (b'N', "knight")];
/// A place that is worth less is not named.
const LEAST_CP: i32 = 10;
const MOST_FOR_A_RANK: usize = 3;

/// A piece on a file that tends to be good or poor for its side, over all 960 back ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// Whose piece it is.
    pub colour: Colour,
    /// `king`, `queen`, `rook`, `bishop` or `knight`.
    pub piece: &'static str,
    /// Its file, from `a` to `h`.
    pub file: char,
    /// The centipawns that this place tends to be worth to its side.
    pub cp: i32,
}

/// Each of a rank's pieces on its file, as a number below 40.
fn places_of(sp: Sp) -> [usize; 8] {
    let kind = |piece| PIECES.iter().take_while(|(letter, _)| *letter != piece).count();
    std::array::from_fn(|file| 8 * kind(sp.setup().as_bytes()[file]) + file)
}

impl Estimates {
    /// The main reasons for a pair's estimate: White's and then Black's, each with the weightiest first.
    /// Equal ranks have none, since theirs cancel out.
    pub fn reasons(&self, pair: Pair) -> Vec<Reason> {
        let sides = [(Colour::White, pair.white()), (Colour::Black, pair.black())];
        let sides = sides.into_iter().filter(|_| pair.symmetric().is_none());
        sides.flat_map(|(colour, sp)| self.reasons_of(colour, sp)).collect()
    }

    /// The same in whole sentences, such as `Black's king on e and queen in the corner are poor places.`
    pub fn reasons_in_words(&self, pair: Pair) -> Vec<String> {
        let sides = [(Colour::White, pair.white()), (Colour::Black, pair.black())];
        let sentences =
            sides.into_iter().filter(|_| pair.symmetric().is_none()).flat_map(|(colour, sp)| {
                self.verdicts_on(sp)
                    .into_iter()
                    .map(move |verdict| format!("{colour}'s {verdict}."))
            });
        sentences.collect()
    }

    /// A rank's good places and its poor ones, each in words that follow "White's".
    pub(crate) fn verdicts_on(&self, sp: Sp) -> Vec<String> {
        let reasons = self.reasons_of(Colour::White, sp);
        let verdict = |(sign, word): (i32, &str)| {
            let places = reasons.iter().filter(|reason| reason.cp.signum() == sign).map(|reason| {
                match (reason.piece, reason.file) {
                    (piece @ ("queen" | "bishop" | "knight"), 'a' | 'h')
                        if !sp.setup().ends_with(&sp.setup()[..1]) =>
                    {
                        format!("{piece} in the corner")
                    }
                    (piece, file) => format!("{piece} on {file}"),
                }
            });
            match &Vec::from_iter(places)[..] {
                [] => None,
                [only] => Some(format!("{only} is a {word} place")),
                [first @ .., last] => {
                    Some(format!("{} and {last} are {word} places", first.join(", ")))
                }
            }
        };
        [(1, "good"), (-1, "poor")].into_iter().filter_map(verdict).collect()
    }

    fn reasons_of(&self, colour: Colour, sp: Sp) -> Vec<Reason> {
        let shares = self.shares.get_or_init(|| {
            let ranks = Sp::all().map(places_of).zip(self.screen.strengths().iter().copied());
            shares_of_features(&Vec::from_iter(ranks), 8 * PIECES.len())
        });
        let reason = |(place, file): (usize, char)| Reason {
            colour,
            piece: PIECES[place / 8].1,
            file,
            cp: shares[place].round() as i32,
        };
        let mut reasons = Vec::from_iter(places_of(sp).into_iter().zip('a'..).map(reason));
        reasons.retain(|reason| reason.cp.abs() >= LEAST_CP);
        reasons.sort_by_key(|reason| -reason.cp.abs());
        reasons.truncate(MOST_FOR_A_RANK);
        reasons
    }
}
