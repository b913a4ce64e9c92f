//! Explains a back rank's strength by where its pieces stand.
//!
//! A *placement* is one kind of piece on one file, so there are 40. A least-squares fit over all
//! 960 back ranks gives the centipawns that each placement tends to be worth.

use mbi_positions::{Colour, Pair, Sp};
use mbi_stats::fit_feature_effects;
use serde::Serialize;

use super::{Estimates, pieces_of};

const FILES: usize = 8;
const PIECES: [(u8, &str); 5] =
    [(b'K', "king"), (b'Q', "queen"), (b'R', "rook"), (b'B', "bishop"), (b'N', "knight")];

/// A placement that is worth fewer centipawns than this, either way, is not given as a reason.
const MIN_REASON_CP: i32 = 10;
const MAX_REASONS_PER_SIDE: usize = 3;

/// A piece on a file where, over all 960 back ranks, it tends to help or hurt its side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The side that has the piece.
    pub colour: Colour,
    /// `king`, `queen`, `rook`, `bishop` or `knight`.
    pub piece: &'static str,
    /// The piece's file, from `a` to `h`.
    pub file: char,
    /// The centipawns that the piece on this file tends to be worth to its side.
    pub cp: i32,
}

impl Estimates {
    /// Returns the main reasons for a pair's estimate: White's and then Black's, each with the
    /// largest first. Two equal back ranks have no reasons, since theirs cancel out.
    pub fn reasons(&self, pair: Pair) -> Vec<Reason> {
        if pair.symmetric().is_some() {
            return Vec::new();
        }
        let mut reasons = self.reasons_of(Colour::White, pair.white());
        reasons.extend(self.reasons_of(Colour::Black, pair.black()));
        reasons
    }

    /// Returns the [reasons](Estimates::reasons) as whole sentences, such as
    /// `Black's king stands badly on the e-file, and so does the queen in the corner.`
    pub fn reasons_in_words(&self, pair: Pair) -> Vec<String> {
        if pair.symmetric().is_some() {
            return Vec::new();
        }
        let mut sentences = Vec::new();
        for (colour, sp) in [(Colour::White, pair.white()), (Colour::Black, pair.black())] {
            for clause in self.describe_placements(sp) {
                sentences.push(format!("{colour}'s {clause}."));
            }
        }
        sentences
    }

    /// Returns a clause on a back rank's well placed pieces and a clause on its badly placed
    /// pieces, as far as it has any. Each clause follows "White's" or "Black's".
    pub(crate) fn describe_placements(&self, sp: Sp) -> Vec<String> {
        // The clauses do not name the colour, so either will do.
        let reasons = self.reasons_of(Colour::White, sp);
        let (good, bad): (Vec<Reason>, Vec<Reason>) =
            reasons.iter().partition(|reason| reason.cp > 0);

        let mut clauses = Vec::new();
        clauses.extend(clause(sp, &good, "well"));
        clauses.extend(clause(sp, &bad, "badly"));
        clauses
    }

    /// Returns the placements of one back rank that matter most, the largest first.
    fn reasons_of(&self, colour: Colour, sp: Sp) -> Vec<Reason> {
        let values = self.placement_values.get_or_init(|| self.fit_placement_values());
        let mut reasons: Vec<Reason> = placements_of(sp)
            .into_iter()
            .zip('a'..)
            .map(|(placement, file)| {
                let (_, piece) = PIECES[placement / FILES];
                Reason { colour, piece, file, cp: values[placement].round() as i32 }
            })
            .filter(|reason| reason.cp.abs() >= MIN_REASON_CP)
            .collect();
        reasons.sort_by_key(|reason| -reason.cp.abs());
        reasons.truncate(MAX_REASONS_PER_SIDE);
        reasons
    }

    fn fit_placement_values(&self) -> Vec<f64> {
        let observations: Vec<_> =
            Sp::all().map(|sp| (placements_of(sp), self.strength(sp))).collect();
        fit_feature_effects(&observations, FILES * PIECES.len())
    }
}

/// Returns the number of the placement on each file of a back rank: 8 times the piece's index in
/// [`PIECES`], plus the file.
fn placements_of(sp: Sp) -> [usize; FILES] {
    let pieces = pieces_of(sp);
    std::array::from_fn(|file| {
        let kind = PIECES.iter().position(|(letter, _)| *letter == pieces[file]);
        FILES * kind.expect("a back rank has only these pieces") + file
    })
}

/// Joins reasons of one sign in a clause, such as `king stands well on the g-file, and so does the
/// bishop in the corner`. Returns `None` if there are no reasons.
fn clause(sp: Sp, reasons: &[Reason], adverb: &str) -> Option<String> {
    let (first, others) = reasons.split_first()?;
    let main = format!("{} stands {adverb} {}", first.piece, location(sp, first));

    let others: Vec<String> = others
        .iter()
        .map(|reason| format!("the {} {}", reason.piece, location(sp, reason)))
        .collect();
    Some(match others.len() {
        0 => main,
        1 => format!("{main}, and so does {}", others[0]),
        _ => format!("{main}, and so do {}", others.join(" and ")),
    })
}

/// Says where a piece stands, as in `on the d-file` or `in the corner`.
fn location(sp: Sp, reason: &Reason) -> String {
    let [a_piece, .., h_piece] = pieces_of(sp);
    // The corner is worth naming for any piece but a rook, unless both corners hold that piece.
    if matches!(reason.file, 'a' | 'h') && reason.piece != "rook" && a_piece != h_piece {
        "in the corner".into()
    } else {
        format!("on the {}-file", reason.file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn badly(setup: &str, placements: &[(&'static str, char)]) -> Option<String> {
        let reasons: Vec<Reason> = placements
            .iter()
            .map(|&(piece, file)| Reason { colour: Colour::White, piece, file, cp: -10 })
            .collect();
        clause(setup.parse().unwrap(), &reasons, "badly")
    }

    #[test]
    fn a_clause_is_grammatical_for_any_number_of_pieces() {
        let placements = [("king", 'e'), ("queen", 'h'), ("rook", 'a')];
        let clause = |count: usize| badly("RNBNKBRQ", &placements[..count]);
        assert_eq!(clause(0), None);
        assert_eq!(clause(1).unwrap(), "king stands badly on the e-file");
        assert_eq!(
            clause(2).unwrap(),
            "king stands badly on the e-file, and so does the queen in the corner"
        );
        assert_eq!(
            clause(3).unwrap(),
            "king stands badly on the e-file, and so do the queen in the corner and the rook on \
             the a-file"
        );
    }

    #[test]
    fn the_file_is_named_if_both_corners_hold_the_same_piece() {
        let clause = badly("NRBQKBRN", &[("knight", 'h')]);
        assert_eq!(clause.unwrap(), "knight stands badly on the h-file");
    }
}
