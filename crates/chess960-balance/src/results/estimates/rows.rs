//! An estimate and a rank's strength, as tables show them.

use mbi_positions::{Pair, Sp};
use mbi_records::Budget;

use crate::base::row::row;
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

row! {
    /// What a deeper search of one pair would probably give. It is ours, and no value of the method.
    #[derive(Debug, Clone, PartialEq)]
    pub struct Estimate from EstimateFigures { pair, screen, range, strengths, searched } {
        /// White's rank.
        white_sp: Sp = pair.white();
        /// Black's rank.
        black_sp: Sp = pair.black();
        /// White's pieces from the a-file.
        white_setup: String = pair.white().setup().into();
        /// Black's pieces from the a-file, in upper case too.
        black_setup: String = pair.black().setup().into();
        /// The value of the pair's own short search, in centipawns from White's side.
        screen_cp: i32 = screen;
        /// The estimate, in centipawns from White's side.
        estimate_cp: i32 = range[1];
        /// The low end of the range that should hold the deeper value four times in five.
        estimate_low: i32 = range[0];
        /// Its high end.
        estimate_high: i32 = range[2];
        /// The [strength](RankStrength::strength_cp) of White's rank.
        white_strength: f64 = to_a_tenth(strengths[0]);
        /// The strength of Black's rank. A higher one is better for Black.
        black_strength: f64 = to_a_tenth(strengths[1]);
        /// The FEN, with castling rights as the rooks' files.
        fen: String = pair.fen();
        /// The value of a deeper built-in search, where the pair has one. Filters and books go by that.
        searched_cp: Option<i32> = searched.and_then(|found| found.eval_cp);
        /// The budget of that search.
        searched_nodes: Option<Budget> = searched.map(|found| found.nodes);
    }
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

row! {
    /// How good one back rank is to have, whichever rank the opponent has.
    #[derive(Debug, Clone, PartialEq)]
    pub struct RankStrength from PlacedRank { sp, strength, place } {
        /// The rank's number.
        sp: Sp = sp;
        /// Its pieces from the a-file.
        setup: String = sp.setup().into();
        /// The centipawns that it is worth to its side, against the average rank.
        strength_cp: f64 = to_a_tenth(strength);
        /// Its place, from 1 for the strongest. Ranks of exactly equal strength share the first of their places.
        place: usize = place;
    }
}

fn to_a_tenth(cp: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (cp * 10.0).round() / 10.0 + 0.0
}
