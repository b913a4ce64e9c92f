//! Which values a command reads. The rule stands here and nowhere else.
//!
//! A source that is named is read as it is. With none named, the run in the default folder may be a
//! quick trial, so it takes the place of the built-in data only if it outranks that.

use std::path::PathBuf;

use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_schedule::Band;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::setters::setters;
use crate::plan::index::StoredIndex;
use crate::results::answer::PairAnswer;
use crate::results::estimates::Estimates;
use crate::results::pairs::Pairs;
use crate::results::table_file::TableFile;
use crate::results::values::Values;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::screen::Screen;

/// A source of values that a user can name.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The run in this folder.
    Folder(PathBuf),
    /// The built-in index, or the built-in pairs.
    BuiltIn,
    /// The built-in estimates of all pairs.
    Estimates,
    /// A table of values, or a list of starts.
    Table(TableFile),
}

/// Chooses between a user's run and the built-in data, as the programs do.
///
/// ```
/// use chess960_balance::{Filter, Sources};
///
/// let values = Sources::of_starts("a folder without a run").values_to_choose_from()?;
/// assert_eq!(values.draw_list(&Filter::new())?.len(), 960);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sources {
    builtin: BuiltinPart,
    default_folder: PathBuf,
    named: Option<Source>,
    reading: Option<Reading>,
    rank_by: Option<RankBy>,
    at: Option<Budget>,
    consensus: Option<Consensus>,
}

impl Sources {
    /// For the 960 starts, where a user's own index would be in `default_folder`.
    pub fn of_starts(default_folder: impl Into<PathBuf>) -> Self {
        let (builtin, default_folder) = (BuiltinPart::Index, default_folder.into());
        let (named, reading, rank_by, at, consensus) = Default::default();
        Self { builtin, default_folder, named, reading, rank_by, at, consensus }
    }

    /// For pairs, where a user's own search or hunt would be in `default_folder`.
    pub fn of_pairs(default_folder: impl Into<PathBuf>) -> Self {
        Self { builtin: BuiltinPart::Pairs, ..Self::of_starts(default_folder) }
    }

    setters! {
        /// The source that the user has named.
        named: Source,
        /// See [`Run::with_reading`].
        reading: Reading,
        /// See [`Run::with_rank_by`].
        rank_by: RankBy,
        /// See [`Run::at`]. The run in the default folder is taken if it has this budget.
        at: Budget,
        /// See [`Run::with_consensus`].
        consensus: Consensus,
    }

    /// The run for a command that is about a run: the one that is named, or else the one in the
    /// default folder, or else the built-in one.
    ///
    /// # Errors
    ///
    /// Fails if the estimates or a table are named, if the run cannot be read or holds the other kind of
    /// start, or as [`Sources::view`] does.
    pub fn run(&self) -> Result<Run> {
        self.view(self.own_run()?.map_or_else(|| self.builtin.open(), Ok)?)
    }

    /// The values of the source that is named, or else those of [`Sources::run`].
    ///
    /// # Errors
    ///
    /// Fails as that does, or if a table cannot be read, holds the other kind of start, or is from
    /// Black's side.
    pub fn values(&self) -> Result<Values> {
        match &self.named {
            Some(Source::Estimates) => Ok(Estimates::builtin()?.values()),
            Some(Source::Table(_)) if self.reading.is_some() || self.at.is_some() => {
                refuse!(
                    InvalidSetting,
                    "a table has one value for each start: leave out --reading and --at"
                );
            }
            Some(Source::Table(table)) => {
                let beside =
                    (self.builtin == BuiltinPart::Index).then(|| self.view(self.builtin.open()?));
                table.values(beside.transpose()?)
            }
            _ => self.run()?.values(),
        }
    }

    /// The values that a look-up leads with. If those are built in, in place of a weaker run in the
    /// default folder, then that run comes second.
    ///
    /// # Errors
    ///
    /// Fails as [`Sources::values`] does.
    pub fn values_to_show(&self) -> Result<(Values, Option<Run>)> {
        if self.named.is_some() {
            return Ok((self.values()?, None));
        }
        match self.own_run()? {
            Some(own) if self.takes(&own)? => Ok((self.view(own)?.values()?, None)),
            weaker => {
                let at_any_budget = self.clone().at(None);
                let weaker = weaker.map(|run| at_any_budget.view(run)).transpose()?;
                Ok((self.view(self.builtin.open()?)?.values()?, weaker))
            }
        }
    }

    /// The values for a draw, an event, a book or a filtered export.
    ///
    /// # Errors
    ///
    /// Fails if no source is named and the run in the default folder is weaker than the built-in
    /// data, since either could be meant. It also fails as [`Sources::run`] does.
    pub fn values_to_choose_from(&self) -> Result<Values> {
        match self.values_to_show()? {
            (values, None) => Ok(values),
            (_, Some(weaker)) => Err(refusal!(
                UnclearSource,
                "{folder} holds a run that is smaller or shallower than the built-in data ({}). \
                 Give --builtin to choose from the built-in data, or --dir {folder} to choose \
                 from that run",
                weaker.setting(),
                folder = self.default_folder.display()
            )),
        }
    }

    /// The answer for one pair, given the pairs of [`Sources::values`]. With no source named, the deepest
    /// search leads, whoever made it.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::answer`] does.
    pub fn answer(&self, pairs: &Pairs, pair: Pair) -> Result<PairAnswer> {
        let own = pairs.answer(pair)?;
        let unnamed =
            own.searched.as_ref().filter(|found| self.named.is_none() && !found.is_builtin);
        let Some(search) = unnamed else { return Ok(own) };
        let builtin = BuiltinPart::Pairs.opened()?.answer(pair)?;
        let is_deepest = match &builtin.searched {
            Some(other) => search.nodes >= other.nodes,
            None => search.nodes > Some(Screen::NODES),
        };
        Ok(if is_deepest { own } else { builtin })
    }

    /// Any run, read by the reading, ranking, budget and consensus that are set here.
    ///
    /// # Errors
    ///
    /// Fails if the run cannot be read that way.
    pub fn view(&self, run: Run) -> Result<Run> {
        let run = self.reading.into_iter().try_fold(run, Run::with_reading)?;
        let run = self.at.into_iter().try_fold(run, Run::at)?;
        let run = self.consensus.iter().cloned().try_fold(run, Run::with_consensus)?;
        Ok(run.with_rank_by(self.rank_by.unwrap_or_default()))
    }

    /// The run in the named folder, or the one in the default folder if there is any.
    fn own_run(&self) -> Result<Option<Run>> {
        let run = match &self.named {
            Some(Source::Folder(folder)) => Run::open(folder)?,
            Some(Source::BuiltIn) => return Ok(None),
            Some(Source::Estimates | Source::Table(_)) => {
                refuse!(MissingData, "this takes a run: leave out --estimates and --table");
            }
            None => match Run::open(&self.default_folder) {
                Err(Error::NoRun(_)) => return Ok(None),
                opened => opened?,
            },
        };
        if run.has_pairs() != (self.builtin == BuiltinPart::Pairs) {
            refuse!(Mismatch, "{} is {}: use that program", run.source(), run.kind());
        }
        Ok(Some(run))
    }

    fn takes(&self, own: &Run) -> Result<bool> {
        let has_the_budget = self.at.is_some_and(|nodes| own.budgets().contains(&nodes));
        Ok(has_the_budget || outranks(own, self.builtin.opened()?)?)
    }
}

/// An index outranks the built-in one if it has all 960 starts at least as deep. A run of pairs
/// does if it has as many even pairs, at least as deep.
fn outranks(own: &Run, builtin: &Run) -> Result<bool> {
    let depth = builtin.full_budget();
    if let Ok(plan) = own.plan::<StoredIndex>() {
        let nodes = own.full_budget();
        return Ok(nodes >= depth && plan.searched_at(nodes, &own.journal) == Sp::COUNT);
    }
    let even_pairs = |run: &Run| {
        let pairs = run.pairs()?;
        let values =
            pairs.entries().filter(|one| one.nodes >= Some(depth)).filter_map(|one| one.cp);
        Ok::<_, Error>(values.filter(|cp| Band::of(*cp) == Band::Even).count())
    };
    Ok(even_pairs(own)? >= even_pairs(builtin)?)
}
