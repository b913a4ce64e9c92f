//! [`Values`]: starts or pairs with everything that is known about them. It is the only input of
//! every command that shows numbers.
//!
//! `values/load.rs` decides once where each part comes from, and `values/selection.rs` applies
//! filters.

mod load;
pub(crate) mod selection;

use std::sync::Arc;

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::entry::Entry;
use crate::base::error::{Error, Refusal, Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::provenance::{Part, Provenance};
use crate::base::study::Study;
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::moves::MoveStore;
use crate::results::pairs::Pairs;
use crate::results::table_rows::TableRows;
use crate::run::Run;

/// Starts or pairs with their values, and any consensus, moves and games that go with them. Each of
/// these parts has its own [source](Values::sources).
///
/// Values come from a [`Run`], from the [`Estimates`] or from a [`Table`](crate::Table), and
/// [`Sources`](crate::Sources) chooses among those as the programs do. A clone is cheap.
///
/// ```
/// use chess960_balance::{Estimates, Filter, Run};
///
/// for values in [Run::builtin()?.values()?, Estimates::builtin()?.values()] {
///     let list = values.draw_list(&Filter::new().max_edge(10))?;
///     println!("{} from {}", list.draw(1, "Club night")?[0].setup, list.provenance());
/// }
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Values {
    pub(crate) rows: Rows,
    provenance: Provenance,
    /// The run that the rows were read from, which also holds any games.
    run: Option<Run>,
    /// The user's table that the rows were read from.
    pub(crate) table: Option<Arc<dyn TableRows>>,
    /// Where the moves are read from. This need not be the source of the rows.
    pub(crate) moves: Option<MoveStore>,
    /// A study of real games, for the report.
    pub(crate) study: Option<Arc<Study>>,
    /// Another index that these values contribute to a consensus.
    pub(crate) second_index: Option<Run>,
    /// The searches at the published method's full budget of 400M nodes, which a report shows next
    /// to a shallower index.
    pub(crate) full_budget_run: Option<Run>,
    pub(crate) precedence: Precedence,
    pub(crate) choices: Choices,
}

/// The rows of [`Values`]. Each kind has its own columns in an exported table.
#[derive(Debug, Clone)]
pub(crate) enum Rows {
    Starts(Index),
    Pairs(Arc<Pairs>),
    Estimates(&'static Estimates),
    /// A sorted list of starts without values, which can be used only for draws, events and books.
    List {
        starts: Arc<[Pair]>,
        has_pairs: bool,
    },
    /// A table whose numbers are not known to be centipawns from White's side, with the reason. The
    /// numbers can still be compared and combined, which needs only their order.
    Unranked(Refusal),
}

/// Which search to use for a position that both the chosen source and the built-in data have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    /// Always the source's search, because the user named that source.
    Named,
    /// The deeper search, or the source's on a tie.
    Deepest,
}

impl Precedence {
    /// Returns whether to use the source's search and not the built-in search, given their budgets.
    pub(crate) fn prefers_source(self, source: Option<Budget>, builtin: Option<Budget>) -> bool {
        self == Self::Named || source >= builtin
    }
}

/// The user's choices of how to read a run's records.
#[derive(Debug, Clone, Default)]
pub(crate) struct Choices {
    /// The budget at which to read an index.
    pub(crate) at: Option<Budget>,
    pub(crate) rank_by: RankBy,
    /// A consensus that the user supplied.
    pub(crate) consensus: Option<Arc<Consensus>>,
}

impl Values {
    /// Creates values that have only rows, and no other part.
    pub(crate) fn new(rows: Rows, provenance: Provenance) -> Self {
        Self {
            rows,
            provenance,
            run: None,
            table: None,
            moves: None,
            study: None,
            second_index: None,
            full_budget_run: None,
            precedence: Precedence::Named,
            choices: Choices::default(),
        }
    }

    /// Returns the values as a ranking of starts.
    ///
    /// # Errors
    ///
    /// Fails for pairs, and for a list without values.
    pub fn index(&self) -> Result<Index> {
        self.as_index().cloned().ok_or_else(|| self.missing_data_error("a ranking of starts"))
    }

    /// Returns the values as searched pairs, with their rating and coverage.
    ///
    /// # Errors
    ///
    /// Fails for the 960 starts, the estimates, and a list without values.
    pub fn pairs(&self) -> Result<&Pairs> {
        match &self.rows {
            Rows::Pairs(pairs) => Ok(pairs),
            _ => Err(self.missing_data_error("searched pairs")),
        }
    }

    /// Returns the consensus that is attached to the values, if any.
    pub fn consensus(&self) -> Option<&Consensus> {
        self.as_index()?.consensus()
    }

    /// Returns the best moves of a start, or of the position after one first move, if they are
    /// stored. If `lines` is given, at least that many moves must be rated, and only that many are
    /// returned.
    ///
    /// If the replies are stored, every first move is rated by the weighted mean of its searches,
    /// and its line continues with the best reply. Values from a table use the built-in moves.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        match &self.moves {
            Some(store) => store.moves(opening, lines),
            None => Ok(None),
        }
    }

    /// Attaches a study of real games, which adds a section to the report of these values.
    #[must_use]
    pub fn with_study(self, study: Study) -> Self {
        Self { study: Some(study.into()), ..self }
    }

    /// Returns where the values come from. The other parts may have other
    /// [sources](Values::sources).
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Returns each part that these values have, with its source.
    ///
    /// ```
    /// use chess960_balance::Run;
    ///
    /// for (part, source) in Run::builtin()?.values()?.sources() {
    ///     println!("{part:?} from {source}");
    /// }
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    pub fn sources(&self) -> Vec<(Part, Provenance)> {
        let mut sources = vec![(Part::Values, self.provenance.clone())];
        if let Some(consensus) = self.consensus() {
            sources.push((Part::Consensus, consensus.provenance().clone()));
        }
        if let Some(store) = &self.moves
            && self.as_index().is_some_and(Index::has_moves)
        {
            sources.push((Part::Moves, store.provenance()));
        }
        if self.run().is_some_and(Run::has_games) {
            sources.push((Part::Games, self.provenance.clone()));
        }
        if let Rows::Pairs(_) = self.rows {
            sources.push((Part::Estimates, Estimates::fitted().provenance()));
        }
        sources
    }

    /// Returns a heading for the section of a report that shows these values.
    pub fn heading(&self) -> String {
        let Some(run) = self.run() else { return "What the table says".into() };
        match self.as_index().and_then(Index::nodes) {
            Some(nodes) if run.follows_the_method_at(nodes) => "The method's own search".into(),
            Some(nodes) => format!("One search of {nodes} nodes"),
            None => "The search in this report".into(),
        }
    }

    /// Returns the run that the values were read from, or `None` for a table or the estimates.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub(crate) fn add_notes(&mut self, notes: Vec<String>) {
        self.provenance.notes.extend(notes);
    }

    /// Returns the index, if these values are a ranking of starts.
    pub(crate) fn as_index(&self) -> Option<&Index> {
        match &self.rows {
            Rows::Starts(index) => Some(index),
            _ => None,
        }
    }

    /// Returns the error for an operation that needs `what`, which these values do not have.
    pub(crate) fn missing_data_error(&self, what: &str) -> Error {
        match &self.rows {
            Rows::Unranked(reason) => reason.clone().into(),
            Rows::List { .. } => refusal!(
                MissingData,
                [Setting::Column],
                "this needs values, but no column of {} is named as a column of values: pick one. \
                 A plain list serves only draws, events and books",
                self.provenance.file().map_or("the list".into(), |file| file.name())
            ),
            _ => refusal!(
                MissingData,
                "this needs {what}, but these values are from {}",
                self.provenance
            ),
        }
    }

    /// Fails for a run that has not searched any position yet. Rated moves do not count.
    pub(crate) fn check_not_empty(&self) -> Result<()> {
        if self.entries().next().is_some() {
            return Ok(());
        }
        let source = &self.provenance;
        if self.as_index().is_some() {
            refuse!(
                MissingData,
                [Action::SearchIndex],
                "no start has a value yet in {source}. Search the starts first"
            );
        }
        refuse!(MissingData, "no pair has a value yet in {source}. Resume the run first");
    }

    /// Fails for a table whose numbers are not known to be centipawns from White's side.
    pub(crate) fn check_in_centipawns(&self) -> Result<()> {
        match &self.rows {
            Rows::Unranked(reason) => Err(reason.clone().into()),
            _ => Ok(()),
        }
    }

    /// Returns the run, for an operation that needs `what`, such as `games`, which only a run
    /// holds.
    pub(crate) fn require_run(&self, what: &str) -> Result<&Run> {
        self.run().ok_or_else(|| {
            refusal!(
                MissingData,
                "only a run has {what}, and these values are from {}",
                self.provenance
            )
        })
    }

    /// Returns whether this is a list of starts without values.
    pub(crate) fn is_plain_list(&self) -> bool {
        matches!(self.rows, Rows::List { .. })
    }

    /// Returns whether the starts may have two different back ranks. This is also true of
    /// [`Rows::Unranked`], whatever its table holds.
    pub(crate) fn has_pairs(&self) -> bool {
        !matches!(self.rows, Rows::Starts(_) | Rows::List { has_pairs: false, .. })
    }

    /// Returns a start's name in a list: `518` among the 960 starts, and `518/534` among pairs.
    pub(crate) fn name_of(&self, entry: &Entry) -> String {
        if self.has_pairs() { entry.start.to_string() } else { entry.start.name() }
    }

    /// Returns every start in order. Searched pairs come without their draw rates: see
    /// [`Values::read_draw_rates`].
    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = Entry> + '_> {
        match &self.rows {
            Rows::Starts(index) => Box::new(index.rows().iter().map(Entry::from)),
            Rows::Pairs(pairs) => Box::new(pairs.entries()),
            Rows::Estimates(estimates) => Box::new(estimates.entries()),
            Rows::List { starts, .. } => {
                Box::new(starts.iter().map(|start| Entry::new(*start, None, None)))
            }
            Rows::Unranked(_) => Box::new(std::iter::empty()),
        }
    }
}
