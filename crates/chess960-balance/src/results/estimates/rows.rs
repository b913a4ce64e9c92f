//! An estimate and a rank's strength, as tables show them.

use mbi_dataset::Column;
use mbi_positions::{Pair, Sp};
use mbi_records::Budget;
use serde::Serialize;

use crate::base::row::{Row, cell};
use crate::base::sentence;
use crate::results::searched::BuiltinSearch;

pub(crate) struct EstimateFigures {
    pub(crate) pair: Pair,
    pub(crate) screen: i32,
    /// The range's low end, the estimate, and the high end.
    pub(crate) range: [i32; 3],
    pub(crate) strengths: [f64; 2],
    pub(crate) searched: Option<BuiltinSearch>,
}

/// What a deeper search of one pair would probably give. It is ours, and no value of the method.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// White's rank.
    pub white_sp: Sp,
    /// Black's rank.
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
    /// Its high end.
    pub estimate_high: i32,
    /// The [strength](RankStrength::strength_cp) of White's rank.
    pub white_strength: f64,
    /// The strength of Black's rank. A higher one is better for Black.
    pub black_strength: f64,
    /// The FEN, with castling rights as the rooks' files.
    pub fen: String,
    /// The value of a deeper built-in search, where the pair has one. Filters and books go by that.
    pub searched_cp: Option<i32>,
    /// The budget of that search.
    pub searched_nodes: Option<Budget>,
}

impl Estimate {
    pub(crate) fn new(figures: EstimateFigures) -> Self {
        let EstimateFigures { pair, screen, range, strengths, searched } = figures;
        Self {
            white_sp: pair.white(),
            black_sp: pair.black(),
            white_setup: pair.white().setup().into(),
            black_setup: pair.black().setup().into(),
            screen_cp: screen,
            estimate_cp: range[1],
            estimate_low: range[0],
            estimate_high: range[2],
            white_strength: to_a_tenth(strengths[0]),
            black_strength: to_a_tenth(strengths[1]),
            fen: pair.fen(),
            searched_cp: searched.and_then(|found| found.eval_cp),
            searched_nodes: searched.map(|found| found.nodes),
        }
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

impl Estimate {
    /// The pair.
    pub fn pair(&self) -> Pair {
        Pair::new(self.white_sp, self.black_sp)
    }

    /// One sentence to quote, which names the pair and says that this is an estimate.
    pub fn sentence(&self) -> String {
        sentence::of_estimate(
            self.pair(),
            [self.estimate_low, self.estimate_cp, self.estimate_high],
        )
    }
}

pub(crate) struct PlacedRank {
    pub(crate) sp: Sp,
    pub(crate) strength: f64,
    pub(crate) place: usize,
}

/// How good one back rank is to have, whichever rank the opponent has.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankStrength {
    /// The rank's number.
    pub sp: Sp,
    /// Its pieces from the a-file.
    pub setup: String,
    /// The centipawns that it is worth to its side, against the average rank.
    pub strength_cp: f64,
    /// Its place, from 1 for the strongest. Ranks of exactly equal strength share the first of their places.
    pub place: usize,
}

impl RankStrength {
    pub(crate) fn new(figures: PlacedRank) -> Self {
        let PlacedRank { sp, strength, place } = figures;
        Self { sp, setup: sp.setup().into(), strength_cp: to_a_tenth(strength), place }
    }
}

impl Row for RankStrength {
    const COLUMNS: &[Column<Self>] = &[
        ("sp", |row| cell(row, |row| &row.sp)),
        ("setup", |row| cell(row, |row| &row.setup)),
        ("strength_cp", |row| cell(row, |row| &row.strength_cp)),
        ("place", |row| cell(row, |row| &row.place)),
    ];
}

fn to_a_tenth(cp: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (cp * 10.0).round() / 10.0 + 0.0
}
