//! An estimate for each of the 921,600 pairs, from the built-in screen (one very short search of
//! each pair) and a sample of deeper searches. [`Estimates`] explains the terms, and `mbi-stats`
//! has the regression.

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
use mbi_stats::{Estimator, ScreenTable};
use rayon::prelude::*;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::base::method;
use crate::base::provenance::{Origin, Provenance};
use crate::results::estimates::rows::{Estimate, RankStrength, round_to_a_tenth};
use crate::results::searched::{builtin_search, builtin_searches};
use crate::results::summary::builtin_pair_summaries;
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, DAMAGED};
use crate::run::screen::Screen;

/// Predicts what a deeper search of any pair would give, with no engine.
///
/// Each pair has had one very short search, its *screen*. A back rank's *strength* is derived from
/// the screens of all its pairs. An estimate combines the two strengths, the pair's screen and the
/// screens of the most similar pairs, with the weights that best predict a
/// [sample](BuiltinPart::Sample) of far deeper searches.
///
/// Estimates are not part of the published method, so they never enter a [`Run`]'s rating, coverage
/// or draws.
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
    screen: ScreenTable<'static>,
    /// The centipawns that each piece on each file adds to a back rank's strength. See
    /// `reasons.rs`.
    placement_values: OnceLock<Vec<f64>>,
    pub(crate) estimator: Estimator,
    /// A description of the engine and of the budgets of the screen and the sample.
    setting: String,
}

impl Estimates {
    /// The name of the part of the built-in data that holds every pair's screen.
    pub const SCREEN_PART: &str = "screen";

    /// Returns the estimates that are built into this crate.
    ///
    /// # Errors
    ///
    /// Never fails. It returns a `Result` for consistency with the other sources of values.
    pub fn builtin() -> Result<&'static Self> {
        Ok(Self::fitted())
    }

    /// Returns the built-in estimates, fitting them to the sample on the first call.
    pub(crate) fn fitted() -> &'static Self {
        static FITTED: LazyLock<Estimates> = LazyLock::new(|| {
            let sample = builtin_pair_summaries()
                .iter()
                .filter(|search| search.is_of_the_sample)
                .filter_map(|search| Some((search.pair, search.eval_cp?)));
            let setting = describe_setting(&BuiltinPart::Sample.run());
            Estimates::fit(Screen::builtin(), sample, setting).expect(DAMAGED)
        });
        &FITTED
    }

    /// Fits the estimates to `sample`, which holds the deeper values of some pairs.
    fn fit(
        screen: Screen,
        sample: impl Iterator<Item = (Pair, i32)>,
        setting: String,
    ) -> Result<Self> {
        let screen = ScreenTable::new(screen.0, neighbours());
        let observations: Vec<_> =
            sample.map(|(pair, value)| (screen.predictors(numbers_of(pair)), value)).collect();
        let estimator = Estimator::fit(&observations)
            .ok_or_else(|| Error::impossible("the sample of pairs gives no estimates"))?;
        Ok(Self { screen, placement_values: OnceLock::new(), estimator, setting })
    }

    /// Returns where the estimates come from.
    pub fn provenance(&self) -> Provenance {
        Provenance::new(Origin::BuiltIn, &self.setting, method::ESTIMATE_LIMITS)
    }

    /// Returns the estimate of one pair. To prefer a deeper search where the pair has one, use
    /// [`PairAnswer`](crate::PairAnswer).
    pub fn get(&self, pair: Pair) -> Estimate {
        let estimate_cp = self.centipawns(pair);
        let [low_offset, high_offset] = self.estimator.margins();
        let search = builtin_search(pair);
        Estimate {
            white_sp: pair.white(),
            black_sp: pair.black(),
            white_setup: pair.white().setup().into(),
            black_setup: pair.black().setup().into(),
            screen_cp: self.screen.value(numbers_of(pair)),
            estimate_cp,
            estimate_low: estimate_cp + low_offset,
            estimate_high: estimate_cp + high_offset,
            white_strength: round_to_a_tenth(self.strength(pair.white())),
            black_strength: round_to_a_tenth(self.strength(pair.black())),
            fen: pair.fen(),
            searched_cp: search.and_then(|search| search.eval_cp),
            searched_nodes: search.map(|search| search.nodes),
        }
    }

    /// Returns the estimate of one pair in centipawns from White's side.
    pub(crate) fn centipawns(&self, pair: Pair) -> i32 {
        self.estimator.estimate(self.screen.predictors(numbers_of(pair)))
    }

    /// Returns the estimate of every pair, in order of White's number and then Black's.
    pub(crate) fn all_centipawns(&self) -> Vec<i32> {
        let row = |white| self.estimator.estimate_row(&self.screen, white);
        (0..Sp::COUNT).into_par_iter().flat_map_iter(row).collect()
    }

    /// Returns a back rank's strength, and its place among all 960.
    pub fn rank(&self, sp: Sp) -> RankStrength {
        let strength = self.strength(sp);
        let stronger = self.screen.strengths().iter().filter(|other| **other > strength).count();
        RankStrength {
            sp,
            setup: sp.setup().into(),
            strength_cp: round_to_a_tenth(strength),
            place: stronger + 1,
        }
    }

    /// Returns all 960 back ranks, the strongest first.
    pub fn ranks(&self) -> Vec<RankStrength> {
        let mut ranks: Vec<RankStrength> = Sp::all().map(|sp| self.rank(sp)).collect();
        ranks.sort_by_key(|rank| rank.place);
        ranks
    }

    fn strength(&self, sp: Sp) -> f64 {
        self.screen.strengths()[usize::from(sp.number())]
    }

    /// Returns every pair in order, with its deepest built-in search if it has one, and otherwise
    /// with its estimate.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        let (estimates, searches) = rayon::join(|| self.all_centipawns(), builtin_searches);
        let mut searches = searches.into_iter().peekable();
        Space::Full.pairs().zip(estimates).map(move |(pair, cp)| {
            match searches.next_if(|(searched_pair, _)| *searched_pair == pair) {
                Some((_, search)) => Entry::new(pair, search.nodes, search.eval_cp),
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

/// Returns the numbers of White's and Black's back ranks, as `mbi-stats` identifies a pair.
fn numbers_of(pair: Pair) -> [usize; 2] {
    [pair.white().number().into(), pair.black().number().into()]
}

/// Returns, for each back rank, the numbers of the back ranks that result from swapping two of its
/// pieces.
fn neighbours() -> Vec<Vec<usize>> {
    let numbers: HashMap<[u8; 8], usize> = Sp::all().map(pieces_of).zip(0..).collect();
    let neighbours_of = |sp: Sp| {
        let pieces = pieces_of(sp);
        let mut neighbours = Vec::new();
        for right in 0..pieces.len() {
            for left in 0..right {
                let mut swapped = pieces;
                swapped.swap(left, right);
                // A swap may exchange equal pieces, or give an illegal back rank.
                if swapped != pieces
                    && let Some(&number) = numbers.get(&swapped)
                {
                    neighbours.push(number);
                }
            }
        }
        neighbours
    };
    Sp::all().map(neighbours_of).collect()
}

/// Returns the letters of a back rank's pieces, from the a-file.
fn pieces_of(sp: Sp) -> [u8; 8] {
    std::array::from_fn(|file| sp.setup().as_bytes()[file])
}

fn describe_setting(sample: &Run) -> String {
    format!(
        "estimates by {} at {} nodes, fitted to a sample at {}",
        sample.engine().name,
        Screen::NODES,
        sample.default_budget()
    )
}
