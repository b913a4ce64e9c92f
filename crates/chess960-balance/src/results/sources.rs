//! The one rule for which source of values a command reads.
//!
//! A source that the user names is read as it is. If none is named, the run in the default folder
//! may be only a quick trial, so it replaces the built-in data only if it is at least as large and
//! as deep. A run that falls short of that is called *weaker*.

use std::path::PathBuf;

use mbi_positions::Sp;
use mbi_records::{Budget, Reading};
use mbi_schedule::Band;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::provenance::Provenance;
use crate::plan::index::StoredIndex;
use crate::results::estimates::Estimates;
use crate::results::moves::MoveStore;
#[cfg(feature = "import")]
use crate::results::table::Table;
use crate::results::values::{Choices, Precedence, Values};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

/// A source of values that a user can name.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The run in this folder.
    Folder(PathBuf),
    /// The built-in index, or the built-in pairs.
    BuiltIn,
    /// This one run of the built-in data.
    Part(BuiltinPart),
    /// The built-in estimates of all pairs.
    Estimates,
    /// A table of values, or a list of starts.
    #[cfg(feature = "import")]
    Table(Table),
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
    /// Chooses among sources of the 960 starts. A user's index is looked for in `default_folder`.
    pub fn of_starts(default_folder: impl Into<PathBuf>) -> Self {
        Self {
            builtin: BuiltinPart::Index,
            default_folder: default_folder.into(),
            named: None,
            reading: None,
            rank_by: None,
            at: None,
            consensus: None,
        }
    }

    /// Chooses among sources of pairs. A user's run of pairs is looked for in `default_folder`.
    pub fn of_pairs(default_folder: impl Into<PathBuf>) -> Self {
        Self { builtin: BuiltinPart::Pairs, ..Self::of_starts(default_folder) }
    }

    /// Sets the source that the user has named, which is then read in preference to any other.
    #[must_use]
    pub fn named(mut self, named: impl Into<Option<Source>>) -> Self {
        self.named = named.into();
        self
    }

    /// Sets the reading, as [`Run::with_reading`] does.
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// Sets the rule of ranking, as [`Values::with_rank_by`] does.
    #[must_use]
    pub fn rank_by(mut self, rank_by: impl Into<Option<RankBy>>) -> Self {
        self.rank_by = rank_by.into();
        self
    }

    /// Sets the budget, as [`Values::at`] does. If the run in the default folder has this budget,
    /// that run is preferred to the built-in data.
    #[must_use]
    pub fn at(mut self, at: impl Into<Option<Budget>>) -> Self {
        self.at = at.into();
        self
    }

    /// Sets the consensus, as [`Values::with_consensus`] does.
    #[must_use]
    pub fn consensus(mut self, consensus: impl Into<Option<Consensus>>) -> Self {
        self.consensus = consensus.into();
        self
    }

    /// Returns the run that is named, or else the run in the default folder, or else the built-in
    /// run.
    ///
    /// # Errors
    ///
    /// Fails if the named source is the estimates or a table, if the run cannot be read, or if it
    /// holds pairs where starts are wanted or the reverse.
    pub fn run(&self) -> Result<Run> {
        Ok(self.user_run()?.unwrap_or_else(|| self.builtin.run()))
    }

    /// Returns the values of the named source, or else the values of [`Sources::run`].
    ///
    /// # Errors
    ///
    /// Fails as [`Sources::run`] does for a run, or if the source cannot be read with these
    /// settings. It also fails if a table cannot be read, holds the wrong kind of start, or is from
    /// Black's side.
    pub fn values(&self) -> Result<Values> {
        match &self.named {
            Some(Source::Estimates) if !self.has_pairs() => refuse!(
                MissingData,
                [Setting::Estimates.omitted(), Action::UsePairs],
                "only pairs have estimates"
            ),
            Some(Source::Estimates) => self.apply_choices(Estimates::fitted().values()),
            #[cfg(feature = "import")]
            Some(Source::Table(table)) => self.apply_choices(table.load(self.has_pairs())?),
            Some(Source::Part(_)) => {
                let mut values = self.load(self.run()?)?;
                values.precedence = Precedence::Named;
                Ok(values)
            }
            _ => self.load(self.run()?),
        }
    }

    /// Loads the values of any run with the reading, ranking, budget and consensus that are set
    /// here.
    ///
    /// # Errors
    ///
    /// Fails if the run cannot be read with these settings.
    pub fn load(&self, run: Run) -> Result<Values> {
        match self.reading {
            Some(reading) => run.with_reading(reading)?.load(self.choices()),
            None => run.load(self.choices()),
        }
    }

    /// Returns the values for a look-up of one start, and possibly a second set to show as well.
    ///
    /// If the built-in values are preferred to a weaker run in the default folder, the second set
    /// is that run's. The first set has the moves that [`Sources::moves`] gives for this start.
    ///
    /// # Errors
    ///
    /// Fails as [`Sources::values`] does.
    pub fn look_up_start(&self, sp: Sp) -> Result<(Values, Option<Values>)> {
        let Some(run) = self.default_run()? else { return Ok((self.values()?, None)) };
        let moves = deepest_moves(&self.move_stores(Some(&run)), &sp.into(), None)?;

        let (mut values, weaker) = if self.prefers_to_builtin(&run)? {
            (self.load(run)?, None)
        } else {
            let builtin = self.load(self.builtin.run())?;
            // The weaker run lacks any budget that was asked for, so read it at its default budget.
            let weaker = self.clone().at(None).load(run)?;
            (builtin, Some(weaker))
        };
        if let Some((store, _)) = moves {
            values = values.with_moves(store)?;
        }
        Ok((values, weaker))
    }

    /// Returns the values for a look-up of pairs. If no source is named, each
    /// [answer](Values::answer) uses the deepest search, whether it is the user's or built in.
    ///
    /// # Errors
    ///
    /// Fails as [`Sources::values`] does.
    pub fn look_up_pairs(&self) -> Result<Values> {
        let mut values = self.values()?;
        if self.named.is_none() {
            values.precedence = Precedence::Deepest;
        }
        Ok(values)
    }

    /// Returns the stored moves of a position, with their source. If no source is named, they are
    /// from the deepest search, whether it is the user's or built in. See [`Values::moves`] for
    /// `lines`.
    ///
    /// # Errors
    ///
    /// Fails if no stored search has that many moves of this position, or as [`Sources::run`] does.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<(Moves, Provenance)> {
        let stores = self.move_stores(self.user_run()?.as_ref());
        if let Some((store, moves)) = deepest_moves(&stores, opening, lines)? {
            return Ok((moves, store.provenance()));
        }

        let mut most_lines = 0;
        for store in &stores {
            if let Some(moves) = store.moves(opening, None)? {
                most_lines = most_lines.max(moves.lines);
            }
        }
        let problem = match most_lines {
            0 => "no stored analysis covers this position".into(),
            _ => format!("no stored analysis rates more than {most_lines} of these moves"),
        };
        refuse!(
            MissingData,
            [Setting::Nodes.to("1M")],
            "{problem}: give a budget to search now, which takes seconds"
        );
    }

    /// Returns the values for a draw, an event, a book or a filtered export.
    ///
    /// # Errors
    ///
    /// Fails if no source is named and the run in the default folder is weaker than the built-in
    /// data, since either could be meant. It also fails as [`Sources::values`] does.
    pub fn values_to_choose_from(&self) -> Result<Values> {
        let Some(run) = self.default_run()? else { return self.values() };
        if !self.prefers_to_builtin(&run)? {
            let folder = self.default_folder.display();
            refuse!(
                UnclearSource,
                [Setting::BuiltIn, Setting::Folder.to(&folder)],
                "{folder} holds a run that is smaller or shallower than the built-in data ({}). \
                 Name the one that you want to choose from",
                run.setting(run.default_budget())
            );
        }
        self.load(run)
    }

    fn has_pairs(&self) -> bool {
        self.builtin == BuiltinPart::Pairs
    }

    fn choices(&self) -> Choices {
        Choices {
            at: self.at,
            rank_by: self.rank_by.unwrap_or_default(),
            consensus: self.consensus.clone().map(Into::into),
        }
    }

    /// Applies the settings to values that do not come from a run, and so have only one reading.
    fn apply_choices(&self, values: Values) -> Result<Values> {
        if self.reading.is_some() {
            refuse!(
                InvalidSetting,
                [Setting::Reading.omitted()],
                "these values have one number for each start, so there is no reading to choose"
            );
        }
        values.with_choices(self.choices())
    }

    /// Opens the run that is named, or else the run in the default folder. Returns `None` if the
    /// built-in data is to be used.
    fn user_run(&self) -> Result<Option<Run>> {
        let run = match &self.named {
            Some(Source::Folder(folder)) => Run::open(folder)?,
            Some(Source::Part(part)) => part.run(),
            Some(Source::BuiltIn) => return Ok(None),
            Some(_) => refuse!(
                MissingData,
                [Setting::Estimates.omitted(), Setting::Table.omitted()],
                "this needs a run, so it cannot use the estimates or a table"
            ),
            None => match Run::open(&self.default_folder) {
                Err(Error::NoRun(_)) => return Ok(None),
                opened => opened?,
            },
        };
        if run.has_pairs() != self.has_pairs() {
            let wanted = if self.has_pairs() { "pairs" } else { "the 960 starts" };
            let kind = run.kind();
            refuse!(Mismatch, [kind.hint()], "{} is {kind}, but this needs {wanted}", run.source());
        }
        Ok(Some(run))
    }

    /// Opens the run in the default folder, if there is one and no source is named.
    fn default_run(&self) -> Result<Option<Run>> {
        if self.named.is_some() { Ok(None) } else { self.user_run() }
    }

    /// Returns the stores in which to look for moves, with the user's first.
    fn move_stores(&self, user_run: Option<&Run>) -> Vec<MoveStore> {
        let mut stores = Vec::new();
        if let Some(run) = user_run {
            stores.push(MoveStore::of(run));
        }
        if matches!(self.named, None | Some(Source::BuiltIn)) {
            stores.push(MoveStore::builtin());
        }
        stores
    }

    /// Returns whether the run in the default folder should replace the built-in data.
    fn prefers_to_builtin(&self, run: &Run) -> Result<bool> {
        let has_wanted_budget = self.at.is_some_and(|nodes| run.budgets().contains(&nodes));
        Ok(has_wanted_budget || is_at_least_as_strong(run, &self.builtin.run())?)
    }
}

/// Finds the store whose best move has had the deepest search, and returns that store with its
/// moves. On a tie, the earlier store wins.
fn deepest_moves(
    stores: &[MoveStore],
    opening: &Opening,
    lines: Option<Lines>,
) -> Result<Option<(MoveStore, Moves)>> {
    let budget = |moves: &Moves| Some(moves.moves[0].nodes);
    let mut deepest: Option<(MoveStore, Moves)> = None;
    for store in stores {
        let Some(moves) = store.moves(opening, lines)? else { continue };
        if let Some((_, earlier)) = &deepest
            && Precedence::Deepest.prefers_source(budget(earlier), budget(&moves))
        {
            continue;
        }
        deepest = Some((store.clone(), moves));
    }
    Ok(deepest)
}

/// Returns whether a user's run can replace the built-in run. An index must have all 960 starts at
/// the built-in budget or deeper. A run of pairs must have at least as many even pairs at that
/// depth.
fn is_at_least_as_strong(run: &Run, builtin: &Run) -> Result<bool> {
    let min_budget = builtin.default_budget();
    if let Ok(plan) = run.plan::<StoredIndex>() {
        let nodes = run.default_budget();
        return Ok(nodes >= min_budget && plan.count_searched_at(nodes, &run.journal) == Sp::COUNT);
    }
    Ok(count_even_pairs(run, min_budget)? >= count_even_pairs(builtin, min_budget)?)
}

fn count_even_pairs(run: &Run, min_budget: Budget) -> Result<usize> {
    let pairs = run.pairs()?;
    let deep_enough = pairs.entries().filter(|entry| entry.nodes >= Some(min_budget));
    Ok(deep_enough.filter(|entry| entry.cp.map(Band::of) == Some(Band::Even)).count())
}
