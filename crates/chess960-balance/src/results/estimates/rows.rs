//! The rows of the tables of estimates and of back ranks.

use mbi_dataset::Column;
use mbi_positions::{Pair, Sp};
use mbi_records::Budget;
use serde::Serialize;

use crate::base::row::{Row, cell};
use crate::base::sentence;
/// What a deeper search of one pair would probably give. An estimate is not a value of the
/// published method. The fields are the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of White's back rank.
    pub white_sp: Sp,
    /// The number of Black's back rank.
    pub black_sp: Sp,
    /// White's pieces from the a-file.
    pub white_setup: String,
    /// Black's pieces from the a-file, in upper case too.
    pub black_setup: String,
    /// The value of the pair's own short search, in centipawns from White's side.
    pub screen_cp: i32,
    /// The estimate, in centipawns from White's side.
    pub estimate_cp: i32,
    /// The low end of the range that should hold the deeper value four times in five.
    pub estimate_low: i32,
    /// The high end of that range.
    pub estimate_high: i32,
    /// The [strength](RankStrength::strength_cp) of White's back rank.
    pub white_strength: f64,
    /// The strength of Black's back rank. A higher strength is better for Black.
    pub black_strength: f64,
    /// The FEN, with castling rights written as the rooks' files.
    pub fen: String,
    /// The value of a deeper built-in search, if the pair has one. Filters and books then use this
    /// value instead of the estimate.
    pub searched_cp: Option<i32>,
    /// The budget of the deeper built-in search.
    pub searched_nodes: Option<Budget>,
}

impl Estimate {
    /// Returns the pair.
    pub fn pair(&self) -> Pair {
        Pair::new(self.white_sp, self.black_sp)
    }

    /// Returns one sentence that names the pair, gives its edge, and says that this is an estimate.
    pub fn sentence(&self) -> String {
        sentence::of_estimate(self.pair(), self.estimate_cp, self.estimate_low..=self.estimate_high)
    }
}

impl Row for Estimate {
    const COLUMNS: &[Column<Self>] = &[
        ("white_sp", |row| cell(row, |row| &row.white_sp)),
        ("black_sp", |row| cell(row, |row| &row.black_sp)),
        ("white_setup", |row| cell(row, |row| &row.white_setup)),
        ("black_setup", |row| cell(row, |row| &row.black_setup)),
        ("screen_cp", |row| cell(row, |row| &row.screen_cp)),
        ("estimate_cp", |row| cell(row, |row| &row.estimate_cp)),
        ("estimate_low", |row| cell(row, |row| &row.estimate_low)),
        ("estimate_high", |row| cell(row, |row| &row.estimate_high)),
        ("white_strength", |row| cell(row, |row| &row.white_strength)),
        ("black_strength", |row| cell(row, |row| &row.black_strength)),
        ("fen", |row| cell(row, |row| &row.fen)),
        ("searched_cp", |row| cell(row, |row| &row.searched_cp)),
        ("searched_nodes", |row| cell(row, |row| &row.searched_nodes)),
    ];
}

/// How good one back rank is to have, averaged over all back ranks of the opponent. The fields are
/// the columns of the exported table.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankStrength {
    /// The back rank's number.
    pub sp: Sp,
    /// The pieces from the a-file.
    pub setup: String,
    /// The centipawns that the back rank is worth to its side against the average back rank.
    pub strength_cp: f64,
    /// The place in the ranking, from 1 for the strongest. Back ranks of exactly equal strength
    /// share the first of their places.
    pub place: usize,
}

impl Row for RankStrength {
    const COLUMNS: &[Column<Self>] = &[
        ("sp", |row| cell(row, |row| &row.sp)),
        ("setup", |row| cell(row, |row| &row.setup)),
        ("strength_cp", |row| cell(row, |row| &row.strength_cp)),
        ("place", |row| cell(row, |row| &row.place)),
    ];
}

pub(super) fn round_to_a_tenth(cp: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (cp * 10.0).round() / 10.0 + 0.0
}
