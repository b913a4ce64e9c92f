//! Which values a command reads. The rule stands here and nowhere else.
//!
//! A source that is named is read as it is. With none named, the run in the default folder may be a
//! quick trial, so it takes the place of the built-in data only where it is at least as deep.

use std::path::PathBuf;

use mbi_positions::Sp;
use mbi_records::{Budget, Reading};
use mbi_schedule::Band;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refusal, refuse};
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
    /// For the 960 starts, where a user's own index would be in `default_folder`.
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

    /// For pairs, where a user's own search or hunt would be in `default_folder`.
    pub fn of_pairs(default_folder: impl Into<PathBuf>) -> Self {
        Self { builtin: BuiltinPart::Pairs, ..Self::of_starts(default_folder) }
    }

    /// The source that the user has named.
    #[must_use]
    pub fn named(mut self, named: impl Into<Option<Source>>) -> Self {
        self.named = named.into();
        self
    }

    /// See [`Run::with_reading`].
    #[must_use]
    pub fn reading(mut self, reading: impl Into<Option<Reading>>) -> Self {
        self.reading = reading.into();
        self
    }

    /// See [`Values::with_rank_by`].
    #[must_use]
    pub fn rank_by(mut self, rank_by: impl Into<Option<RankBy>>) -> Self {
        self.rank_by = rank_by.into();
        self
    }

    /// See [`Values::at`]. The run in the default folder is taken if it has this budget.
    #[must_use]
    pub fn at(mut self, at: impl Into<Option<Budget>>) -> Self {
        self.at = at.into();
        self
    }

    /// See [`Values::with_consensus`].
    #[must_use]
    pub fn consensus(mut self, consensus: impl Into<Option<Consensus>>) -> Self {
        self.consensus = consensus.into();
        self
    }

    /// The run for a command that is about a run: the one that is named, or else the one in the
    /// default folder, or else the built-in one.
    ///
    /// # Errors
    ///
    /// Fails if the estimates or a table are named, or if the run cannot be read or holds the other kind
    /// of start.
    pub fn run(&self) -> Result<Run> {
        Ok(self.own_run()?.unwrap_or_else(|| self.builtin.run()))
    }

    /// The values of the source that is named, or else those of [`Sources::run`].
    ///
    /// # Errors
    ///
    /// Fails as that does, or if the source cannot be read as is set here. It also fails if a table
    /// cannot be read, holds the other kind of start, or is from Black's side.
    pub fn values(&self) -> Result<Values> {
        match &self.named {
            Some(Source::Estimates) if !self.has_pairs() => Err(refusal!(
                MissingData,
                [Setting::Estimates.omitted(), Action::UsePairs],
                "only pairs have estimates"
            )),
            Some(Source::Estimates) => self.without_run(Estimates::fitted().values()),
            #[cfg(feature = "import")]
            Some(Source::Table(table)) => self.without_run(table.load(self.has_pairs())?),
            Some(Source::Part(_)) => {
                let mut values = self.load(self.run()?)?;
                values.precedence = Precedence::Own;
                Ok(values)
            }
            _ => self.load(self.run()?),
        }
    }

    /// The values of any run, by the reading, ranking, budget and consensus that are set here.
    ///
    /// # Errors
    ///
    /// Fails if the run cannot be read that way.
    pub fn load(&self, run: Run) -> Result<Values> {
        match self.reading {
            Some(reading) => run.with_reading(reading)?.load(self.choices()),
            None => run.load(self.choices()),
        }
    }

    /// The values for a look-up of one start. If they are the built-in ones, in the place of a weaker
    /// run in the default folder, then that run's values come second. Their moves are those that
    /// [`Sources::moves`] gives for this start.
    ///
    /// # Errors
    ///
    /// Fails as [`Sources::values`] does.
    pub fn look_up_start(&self, sp: Sp) -> Result<(Values, Option<Values>)> {
        let Some(own) = self.unnamed_run()? else { return Ok((self.values()?, None)) };
        let moves = deepest_moves(self.move_stores(Some(&own)), &sp.into(), None)?;
        let (mut values, weaker) = if self.takes(&own)? {
            (self.load(own)?, None)
        } else {
            (self.load(self.builtin.run())?, Some(self.clone().at(None).load(own)?))
        };
        if let Some((store, _)) = moves {
            values = values.with_moves(store)?;
        }
        Ok((values, weaker))
    }

    /// The values for a look-up of pairs. With no source named, the deepest search leads in their
    /// [answers](Values::answer), whoever made it.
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

    /// The stored moves of a position, with their source. With no source named, the deepest search
    /// leads, whoever made it. See [`Values::moves`] for `lines`.
    ///
    /// # Errors
    ///
    /// Fails if no stored search has that many moves of this position, or as [`Sources::run`] does.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<(Moves, Provenance)> {
        let stores = self.move_stores(self.own_run()?.as_ref());
        if let Some((store, moves)) = deepest_moves(stores.clone(), opening, lines)? {
            return Ok((moves, store.provenance()));
        }
        let mut most = 0;
        for store in stores {
            most = most.max(store.moves(opening, None)?.map_or(0, |fewer| fewer.lines));
        }
        let lack = match most {
            0 => "no stored analysis answers that".into(),
            most => format!("no stored analysis rates more than {most} of these moves"),
        };
        Err(refusal!(
            MissingData,
            [Setting::Nodes.to("1M")],
            "{lack}: give a budget to search now, which takes seconds"
        ))
    }

    /// The values for a draw, an event, a book or a filtered export.
    ///
    /// # Errors
    ///
    /// Fails if no source is named and the run in the default folder is weaker than the built-in
    /// data, since either could be meant. It also fails as [`Sources::values`] does.
    pub fn values_to_choose_from(&self) -> Result<Values> {
        let Some(own) = self.unnamed_run()? else { return self.values() };
        if !self.takes(&own)? {
            let folder = self.default_folder.display();
            refuse!(
                UnclearSource,
                [Setting::BuiltIn, Setting::Folder.to(&folder)],
                "{folder} holds a run that is smaller or shallower than the built-in data ({}). \
                 Name the one that you want to choose from",
                own.setting(own.full_budget())
            );
        }
        self.load(own)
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

    /// Applies what is set here to values that have no records to read another way.
    fn without_run(&self, values: Values) -> Result<Values> {
        if self.reading.is_some() {
            refuse!(
                InvalidSetting,
                [Setting::Reading.omitted()],
                "these values have one number for each start, so there is no reading to choose"
            );
        }
        values.choose(self.choices())
    }

    /// The run that is named, or the one in the default folder if there is any.
    fn own_run(&self) -> Result<Option<Run>> {
        let run = match &self.named {
            Some(Source::Folder(folder)) => Run::open(folder)?,
            Some(Source::Part(part)) => part.run(),
            Some(Source::BuiltIn) => return Ok(None),
            Some(_) => refuse!(
                MissingData,
                [Setting::Estimates.omitted(), Setting::Table.omitted()],
                "this takes a run, and neither the estimates nor a table"
            ),
            None => match Run::open(&self.default_folder) {
                Err(Error::NoRun(_)) => return Ok(None),
                opened => opened?,
            },
        };
        if run.has_pairs() != self.has_pairs() {
            let wanted = if self.has_pairs() { "pairs" } else { "the 960 starts" };
            let kind = run.kind();
            refuse!(Mismatch, [kind.hint()], "{} is {kind}, and this takes {wanted}", run.source());
        }
        Ok(Some(run))
    }

    /// The run in the default folder, if there is one and no source is named.
    fn unnamed_run(&self) -> Result<Option<Run>> {
        if self.named.is_some() { Ok(None) } else { self.own_run() }
    }

    /// The moves that may answer, with the user's own first.
    fn move_stores(&self, own: Option<&Run>) -> Vec<MoveStore> {
        let mut stores = Vec::from_iter(own.map(MoveStore::of));
        if matches!(self.named, None | Some(Source::BuiltIn)) {
            stores.push(MoveStore::builtin());
        }
        stores
    }

    fn takes(&self, own: &Run) -> Result<bool> {
        let has_the_budget = self.at.is_some_and(|nodes| own.budgets().contains(&nodes));
        Ok(has_the_budget || outranks(own, &self.builtin.run())?)
    }
}

/// The moves whose best has had the deepest search, with their store. On a tie the first store leads.
fn deepest_moves(
    stores: Vec<MoveStore>,
    opening: &Opening,
    lines: Option<Lines>,
) -> Result<Option<(MoveStore, Moves)>> {
    let depth = |found: &Moves| Some(found.moves[0].nodes);
    let mut leader: Option<(MoveStore, Moves)> = None;
    for store in stores {
        let Some(found) = store.moves(opening, lines)? else { continue };
        let stays =
            |(_, own): &(_, Moves)| Precedence::Deepest.prefers_own(depth(own), depth(&found));
        if !leader.as_ref().is_some_and(stays) {
            leader = Some((store, found));
        }
    }
    Ok(leader)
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
