//! An estimate for each of the 921,600 pairs, from the built-in screen and a sample of deeper searches.

pub(crate) mod reasons;
pub(crate) mod rows;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    fmt,
    sync::{LazyLock, OnceLock},
};

use mbi_positions::{Pair, Sp, Space};
use mbi_stats::{Estimator, Screened};
use rayon::prelude::*;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::base::method;
use crate::base::provenance::{Origin, Provenance};
use crate::results::estimates::rows::{Estimate, EstimateFigures, PlacedRank, RankStrength};
use crate::results::searched::{builtin_search, builtin_searches};
use crate::results::summary::packed_pairs;
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, DAMAGED};
use crate::run::screen::Screen;

/// What a deeper search would probably say of any pair, with no engine.
///
/// Each pair has had one very short search, its *screen*. A back rank's *strength* follows from the
/// screens of all its pairs. An estimate weighs the two strengths, the pair's screen and those of
/// the pairs most like it, as they best predict a [sample](BuiltinPart::Sample) of far deeper searches. It is ours, and no value of the
/// method, so it never enters a [`Run`]'s rating, coverage or draws.
///
/// ```
/// use chess960_balance::{Estimates, Filter};
///
/// let estimates = Estimates::builtin()?;
/// println!("{}", estimates.get("123/777".parse()?).sentence());
/// let about_a_pawn = estimates.draw_list(&Filter::new().min_edge(80).max_edge(120))?;
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// about_a_pawn.handout(5000, "Book 1")?.write_to("unbalanced_DFRC.epd")?;
/// # Ok::<(), chess960_balance::Error>(())
/// ```
pub struct Estimates {
    screen: Screened<'static>,
    /// What each piece on each file adds to a rank's strength.
    shares: OnceLock<Vec<f64>>,
    pub(crate) estimator: Estimator,
    /// The engine and both budgets, in words.
    setting: String,
}

impl Estimates {
    /// The name of the part of the built-in data that holds every pair's screen.
    pub const SCREEN_PART: &str = "screen";

    /// The estimates that are built into this crate.
    ///
    /// # Errors
    ///
    /// Never fails. It gives a `Result` as the other sources of values do.
    pub fn builtin() -> Result<&'static Self> {
        Ok(Self::fitted())
    }

    pub(crate) fn fitted() -> &'static Self {
        static FITTED: LazyLock<Estimates> = LazyLock::new(|| {
            let sample = packed_pairs().iter().filter(|search| search.is_of_the_sample);
            let deeper = sample.filter_map(|search| Some((search.pair, search.eval_cp?)));
            let setting = describe(&BuiltinPart::Sample.run());
            Estimates::fit(Screen::builtin(), deeper, setting).expect(DAMAGED)
        });
        &FITTED
    }

    fn fit(
        screen: Screen,
        deeper: impl Iterator<Item = (Pair, i32)>,
        setting: String,
    ) -> Result<Self> {
        let screen = Screened::new(screen.0, neighbours());
        let sample = deeper.map(|(pair, value)| (screen.predictors(numbers_of(pair)), value));
        let estimator = Estimator::fit(&Vec::from_iter(sample))
            .ok_or_else(|| Error::impossible("the sample of pairs gives no estimates"))?;
        Ok(Self { screen, shares: OnceLock::new(), estimator, setting })
    }

    /// Where the estimates come from.
    pub fn provenance(&self) -> Provenance {
        Provenance::new(Origin::BuiltIn, &self.setting, method::ESTIMATE_LIMITS)
    }

    /// One pair's estimate. [`PairAnswer`](crate::PairAnswer) puts a deeper search of the pair first, where there is one.
    pub fn get(&self, pair: Pair) -> Estimate {
        let (ranks, [below, above]) = (numbers_of(pair), self.estimator.margins());
        let (cp, screen) = (self.centipawns(pair), self.screen.value(ranks));
        let (range, strengths) =
            ([cp + below, cp, cp + above], ranks.map(|at| self.screen.strengths()[at]));
        let searched = builtin_search(pair);
        Estimate::new(EstimateFigures { pair, screen, range, strengths, searched })
    }

    pub(crate) fn centipawns(&self, pair: Pair) -> i32 {
        self.estimator.estimate(self.screen.predictors(numbers_of(pair)))
    }

    /// Every pair's estimate, in order of White's number and then Black's.
    pub(crate) fn all_centipawns(&self) -> Vec<i32> {
        let row = |white| self.estimator.estimate_row(&self.screen, white);
        (0..Sp::COUNT).into_par_iter().flat_map_iter(row).collect()
    }

    /// One back rank's strength and place.
    pub fn rank(&self, sp: Sp) -> RankStrength {
        let strength = self.screen.strengths()[usize::from(sp.number())];
        let stronger = self.screen.strengths().iter().filter(|other| **other > strength).count();
        RankStrength::new(PlacedRank { sp, strength, place: stronger + 1 })
    }

    /// The 960 back ranks, the strongest first.
    pub fn ranks(&self) -> Vec<RankStrength> {
        let mut ranks = Vec::from_iter(Sp::all().map(|sp| self.rank(sp)));
        ranks.sort_by_key(|rank| rank.place);
        ranks
    }

    /// Every pair, with its estimate in the place of a value unless it has a deeper search.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        let (estimates, searches) = rayon::join(|| self.all_centipawns(), builtin_searches);
        let mut searches = searches.into_iter().peekable();
        Space::Full.pairs().zip(estimates).map(move |(pair, cp)| {
            match searches.next_if(|(own, _)| *own == pair) {
                Some((_, found)) => Entry::new(pair, found.nodes, found.eval_cp),
                None => Entry { is_estimate: true, ..Entry::new(pair, Screen::NODES, Some(cp)) },
            }
        })
    }
}

impl fmt::Debug for Estimates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimates").field("estimator", &self.estimator).finish_non_exhaustive()
    }
}

fn numbers_of(pair: Pair) -> [usize; 2] {
    [pair.white(), pair.black()].map(|sp| usize::from(sp.number()))
}

/// For each rank, the numbers of those in which two of its pieces have changed places.
fn neighbours() -> Vec<Vec<usize>> {
    let pieces = |sp: Sp| -> [u8; 8] { std::array::from_fn(|file| sp.setup().as_bytes()[file]) };
    let numbers: HashMap<_, _> = Sp::all().map(pieces).zip(0..).collect();
    let around = |own: [u8; 8]| {
        let swaps = (0..8).flat_map(|one| (0..one).map(move |other| (one, other)));
        let changed = swaps.filter(|(one, other)| own[*one] != own[*other]).map(|(one, other)| {
            let mut changed = own;
            changed.swap(one, other);
            changed
        });
        changed.filter_map(|rank| numbers.get(&rank).copied()).collect()
    };
    Sp::all().map(pieces).map(around).collect()
}

fn describe(sample: &Run) -> String {
    let (engine, deeper) = (&sample.engine().name, sample.full_budget());
    format!("estimates by {engine} at {} nodes, fitted to a sample at {deeper}", Screen::NODES)
}
