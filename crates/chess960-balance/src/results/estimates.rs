//! An estimate for each of the 921,600 pairs, from the built-in screen and a sample of deeper searches.

pub(crate) mod rows;
#[cfg(test)]
mod tests;

use std::{fmt, sync::OnceLock};

use mbi_positions::{Pair, Sp, Space};
use mbi_stats::{Estimator, Strengths};

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::results::estimates::rows::{Estimate, EstimateFigures, PlacedRank, RankStrength};
use crate::run::Run;
use crate::run::builtin::{BuiltinPart, get_or_try};
use crate::run::screen::Screen;

/// What a deeper search would probably say of any pair, with no engine.
///
/// Each pair has had one very short search, its *screen*. A back rank's *strength* follows from the
/// screens of all its pairs. An estimate weighs a pair's screen and its two strengths, as they best
/// predict a [sample](BuiltinPart::Sample) of far deeper searches. It is ours, and no value of the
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
    pub(crate) screen: Screen,
    strengths: Strengths,
    pub(crate) estimator: Estimator,
    /// The engine and both budgets, in words.
    setting: String,
}

impl Estimates {
    /// The estimates that are built into this crate.
    ///
    /// # Errors
    ///
    /// Fails if this crate was built with damaged data files.
    pub fn builtin() -> Result<&'static Self> {
        static FITTED: OnceLock<Estimates> = OnceLock::new();
        get_or_try(&FITTED, || {
            let (screen, sample) = (Screen::builtin()?, BuiltinPart::Sample.open()?);
            let searched = sample.journal.values(sample.reading());
            let deeper = searched.filter_map(|(pair, _, value)| Some((pair, value?)));
            Self::fit(screen, deeper, describe(&sample))
        })
    }

    fn fit(
        screen: Screen,
        deeper: impl Iterator<Item = (Pair, i32)>,
        setting: String,
    ) -> Result<Self> {
        let strengths = Strengths::of(&screen.0);
        let sample = deeper.map(|(pair, value)| (predictors(&screen, &strengths, pair), value));
        let estimator = Estimator::fit(&Vec::from_iter(sample))
            .ok_or_else(|| Error::impossible("the sample of pairs gives no estimates"))?;
        Ok(Self { screen, strengths, estimator, setting })
    }

    /// One line on where the estimates come from.
    pub fn source(&self) -> &str {
        &self.setting
    }

    /// One pair's estimate. [`Run::answer`] puts a deeper search of the pair first, where there is one.
    pub fn get(&self, pair: Pair) -> Estimate {
        let [_, white, black] = predictors(&self.screen, &self.strengths, pair);
        let (cp, [below, above]) = (self.centipawns(pair), self.estimator.margins());
        let (screen, range) = (self.screen.value(pair), [cp + below, cp, cp + above]);
        Estimate::new(EstimateFigures { pair, screen, range, strengths: [white, black] })
    }

    pub(crate) fn centipawns(&self, pair: Pair) -> i32 {
        self.estimator.estimate(predictors(&self.screen, &self.strengths, pair))
    }

    /// One back rank's strength and place.
    pub fn rank(&self, sp: Sp) -> RankStrength {
        let strength = self.strengths.all()[usize::from(sp.number())];
        let stronger = self.strengths.all().iter().filter(|other| **other > strength).count();
        RankStrength::new(PlacedRank { sp, strength, place: stronger + 1 })
    }

    /// The 960 back ranks, the strongest first.
    pub fn ranks(&self) -> Vec<RankStrength> {
        let mut ranks = Vec::from_iter(Sp::all().map(|sp| self.rank(sp)));
        ranks.sort_by_key(|rank| rank.place);
        ranks
    }

    /// Every pair, with its estimate in the place of a value.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        let entry = |pair| Entry::new(pair, Screen::NODES, Some(self.centipawns(pair)));
        Space::Full.pairs().map(move |pair| Entry { is_estimate: true, ..entry(pair) })
    }
}

impl fmt::Debug for Estimates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimates").field("estimator", &self.estimator).finish_non_exhaustive()
    }
}

fn predictors(screen: &Screen, strengths: &Strengths, pair: Pair) -> [f64; 3] {
    let ranks = [pair.white(), pair.black()].map(|sp| usize::from(sp.number()));
    strengths.predictors(ranks, screen.value(pair))
}

fn describe(sample: &Run) -> String {
    let (engine, deeper) = (&sample.engine().name, sample.full_budget());
    format!("estimates by {engine} at {} nodes, fitted to a sample at {deeper}", Screen::NODES)
}
