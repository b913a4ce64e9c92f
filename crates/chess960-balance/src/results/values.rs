//! Starts or pairs with all that is known of them. Every command that shows numbers takes only this.
//!
//! `load.rs` decides each part once, and keeps its source beside it.

mod load;
pub(crate) mod selection;

use std::sync::Arc;

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::entry::Entry;
use crate::base::error::{Error, Refusal, Result, refusal};
use crate::base::hint::Setting;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::provenance::{Part, Provenance};
use crate::base::study::Study;
use crate::results::estimates::Estimates;
use crate::results::index::Index;
use crate::results::moves::MoveStore;
use crate::results::pairs::Pairs;
use crate::results::stated::StatedRows;
use crate::run::Run;

/// Starts or pairs, each with a value, and beside them any consensus, moves and games. Each of these
/// parts has a [source](Values::sources) of its own.
///
/// A [`Run`], the [`Estimates`] and a [`Table`](crate::Table) each give this, and
/// [`Sources`](crate::Sources) chooses among them as the programs do. A clone is cheap.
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
    /// The records behind the rows, which also hold any games.
    run: Option<Run>,
    /// The table behind the rows.
    pub(crate) table: Option<Arc<dyn StatedRows>>,
    pub(crate) moves: Option<MoveStore>,
    pub(crate) study: Option<Arc<Study>>,
    /// A further index that these values bring along into a consensus.
    pub(crate) second_index: Option<Run>,
    /// The searches at the method's full budget that the pages show beside a shallower index.
    pub(crate) full_budget: Option<Run>,
    pub(crate) precedence: Precedence,
    pub(crate) choices: Choices,
}

/// The shapes that values come in. Each has its own columns in a table.
#[derive(Debug, Clone)]
pub(crate) enum Rows {
    Starts(Index),
    Pairs(Arc<Pairs>),
    Estimates(&'static Estimates),
    /// Starts in order, which have no values and so serve only draws and books.
    List {
        starts: Arc<[Pair]>,
        has_pairs: bool,
    },
    /// A table whose numbers cannot pass for centipawns from White's side, for this reason. Their
    /// order can still be compared and combined.
    Unranked(Refusal),
}

/// Which search answers for a position that both these values and the built-in data have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    /// A source that the user has named is read as it is.
    Own,
    /// Otherwise the deepest search leads, and on a tie the one of these values.
    Deepest,
}

impl Precedence {
    /// Whether a search of the budget `own` leads, and not the built-in one of the budget `builtin`.
    pub(crate) fn prefers_own(self, own: Option<Budget>, builtin: Option<Budget>) -> bool {
        self == Self::Own || own >= builtin
    }
}

/// How a reader wants the records to be read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Choices {
    /// One of an index's budgets.
    pub(crate) at: Option<Budget>,
    pub(crate) rank_by: RankBy,
    /// A consensus of the reader's own.
    pub(crate) consensus: Option<Arc<Consensus>>,
}

impl Values {
    /// Values that have no other part.
    pub(crate) fn new(rows: Rows, provenance: Provenance) -> Self {
        Self {
            rows,
            provenance,
            run: None,
            table: None,
            moves: None,
            study: None,
            second_index: None,
            full_budget: None,
            precedence: Precedence::Own,
            choices: Choices::default(),
        }
    }

    /// The values as a ranking of starts.
    ///
    /// # Errors
    ///
    /// Fails for pairs, and for a list without values.
    pub fn index(&self) -> Result<Index> {
        self.ranking().cloned().ok_or_else(|| self.lacks("a ranking of starts"))
    }

    /// The values as searched pairs, with their rating and coverage.
    ///
    /// # Errors
    ///
    /// Fails for the 960 starts, the estimates, and a list without values.
    pub fn pairs(&self) -> Result<&Pairs> {
        match &self.rows {
            Rows::Pairs(pairs) => Ok(pairs),
            _ => Err(self.lacks("searched pairs")),
        }
    }

    /// The consensus that stands beside the values, if any does.
    pub fn consensus(&self) -> Option<&Consensus> {
        self.ranking()?.consensus()
    }

    /// The best moves of a start, or of the position after one first move, if they are stored. With
    /// `lines`, that many moves must be rated, and any further ones are left out.
    ///
    /// Where the replies are stored, every first move is rated, by the weighted mean of its
    /// searches, and its line goes on with its best reply. A table has the built-in moves beside it.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder, or holds an illegal move.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        self.moves.as_ref().map_or(Ok(None), |store| store.moves(opening, lines))
    }

    /// Gives their report a section on these real games.
    #[must_use]
    pub fn with_study(self, study: Study) -> Self {
        Self { study: Some(study.into()), ..self }
    }

    /// Where the values come from. Their other parts may have other [sources](Values::sources).
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Each part that these values have, with its source.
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
            && self.ranking().is_some_and(Index::has_moves)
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

    /// A title for a section that shows the values, which says what they are.
    pub fn heading(&self) -> String {
        let Some(run) = self.run() else { return "What the table says".into() };
        match self.ranking().and_then(Index::nodes) {
            Some(nodes) if run.follows_the_method_at(nodes) => "The method's own search".into(),
            Some(nodes) => format!("One search of {nodes} nodes"),
            None => "The search in this report".into(),
        }
    }

    /// The run that the values were read from, if they were.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub(crate) fn add_notes(&mut self, notes: Vec<String>) {
        self.provenance.notes.extend(notes);
    }

    pub(crate) fn ranking(&self) -> Option<&Index> {
        match &self.rows {
            Rows::Starts(index) => Some(index),
            _ => None,
        }
    }

    /// The refusal of something that takes `what`, which these values are not.
    pub(crate) fn lacks(&self, what: &str) -> Error {
        match &self.rows {
            Rows::Unranked(reason) => reason.clone().into(),
            Rows::List { .. } => refusal!(
                MissingData,
                [Setting::Column],
                "this takes values, and no column of {} is named as one of values: pick one. A \
                 plain list serves only draws, events and books",
                self.provenance.file().map_or("the list".into(), |file| file.name())
            ),
            _ => refusal!(
                MissingData,
                "this takes {what}, and these values are from {}",
                self.provenance
            ),
        }
    }

    /// Refuses a table whose numbers are no centipawns from White's side.
    pub(crate) fn check_ranked(&self) -> Result<()> {
        match &self.rows {
            Rows::Unranked(reason) => Err(reason.clone().into()),
            _ => Ok(()),
        }
    }

    /// The run, for something that only its records hold, such as `games`.
    pub(crate) fn run_for(&self, what: &str) -> Result<&Run> {
        self.run().ok_or_else(|| {
            refusal!(
                MissingData,
                "only a run has {what}, and these values are from {}",
                self.provenance
            )
        })
    }

    pub(crate) fn is_plain_list(&self) -> bool {
        matches!(self.rows, Rows::List { .. })
    }

    pub(crate) fn has_pairs(&self) -> bool {
        !matches!(self.rows, Rows::Starts(_) | Rows::List { has_pairs: false, .. })
    }

    /// How a list names a start: `518` among the 960, and `518/534` among pairs.
    pub(crate) fn name_of(&self, entry: &Entry) -> String {
        if self.has_pairs() { entry.start.to_string() } else { entry.start.name() }
    }

    /// Every start in order. Searched pairs lack their draw rates, which [`Values::passing`] reads.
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
