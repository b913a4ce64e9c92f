//! A run's searched starts in one shape, for the filters, books and draws that serve any run.

use mbi_positions::Pair;
use mbi_records::Nodes;
use mbi_schedule::Standing;

use crate::base::error::Result;
use crate::base::filter::{Entry, Filter};
use crate::plan::kind::{Kind, Plan};
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::pairs::Pairs;
use crate::results::table::Table;
use crate::run::Run;

/// The results of a run.
pub(crate) enum Rows<'a> {
    Index(Index),
    Pairs(Pairs<'a>),
    /// All pairs that were searched to the end, and the finds among them, the best first.
    Hunt(Pairs<'a>, Vec<Standing<Pair>>),
}

impl Rows<'_> {
    /// The searched starts in order, with the figures that `filter` looks at. Some starts that fail
    /// the filter may already be left out.
    pub(crate) fn entries(&self, filter: &Filter) -> Result<Vec<Entry>> {
        match self {
            Self::Index(index) => Ok(index.rows.iter().map(Entry::from).collect()),
            Self::Pairs(pairs) if filter.bounds_the_draws() => {
                let others = filter.clone().draw_rate(None);
                pairs.entries_with_draws(&pairs.passing(pairs.standings.clone(), &others)?)
            }
            Self::Pairs(pairs) => Ok(pairs.standings.iter().map(|one| pairs.entry(one)).collect()),
            Self::Hunt(pairs, _) => pairs.entries_with_draws(&pairs.standings),
        }
    }

    /// Refuses a filter on a figure that these rows lack.
    fn check(&self, filter: &Filter) -> Result<()> {
        let first_with_a_value = match self {
            Self::Index(index) => {
                if index.rows.iter().all(|row| row.consensus.is_none()) {
                    filter.refuse_consensus_bound()?;
                }
                index.rows.iter().map(Entry::from).find(|entry| entry.eval_cp.is_some())
            }
            Self::Pairs(pairs) | Self::Hunt(pairs, _) => {
                filter.refuse_index_bounds()?;
                let valued = pairs.standings.iter().find(|standing| standing.value.is_some());
                pairs.entries_with_draws(valued.copied().as_slice())?.pop()
            }
        };
        filter.refuse_unknown_draws(first_with_a_value)
    }
}

impl From<&IndexRow> for Entry {
    fn from(row: &IndexRow) -> Self {
        let IndexRow { sp, nodes, eval_cp, mbi, consensus, draw, .. } = *row;
        Self { start: sp.into(), nodes, eval_cp, mbi, consensus, draws: draw }
    }
}

impl Run {
    /// The pairs explored so far. A hunt reads as a ladder of one stage.
    ///
    /// # Errors
    ///
    /// Fails for an index, or if a record can no longer be read from the folder.
    pub fn pairs(&self) -> Result<Pairs<'_>> {
        match self.rows()? {
            Rows::Index(_) => Err(self.wrong_kind(Kind::Pairs)),
            Rows::Pairs(pairs) | Rows::Hunt(pairs, _) => Ok(pairs),
        }
    }

    pub(crate) fn rows(&self) -> Result<Rows<'_>> {
        Ok(match self.any_plan() {
            Plan::Index(_) => Rows::Index(self.index()?),
            Plan::Pairs(plan) => Rows::Pairs(plan.explored(self)),
            Plan::Hunt(plan) => {
                let counted = plan.counted(&self.journal)?;
                Rows::Hunt(plan.explored(self, &counted), plan.finds_among(&counted))
            }
        })
    }

    /// Whether the run set out to find this start. Only such starts go into books and draws.
    pub(crate) fn is_sought(&self, entry: Entry, filter: &Filter) -> bool {
        match self.any_plan() {
            Plan::Index(_) | Plan::Pairs(_) => true,
            Plan::Hunt(plan) => plan.is_sought(entry, filter),
        }
    }

    /// The run's rows, if `filter` makes sense for them.
    pub(crate) fn rows_for(&self, filter: &Filter) -> Result<Rows<'_>> {
        let rows = self.rows()?;
        rows.check(filter).and_then(|()| filter.check_bounds())?;
        Ok(rows)
    }

    /// What a book or a draw may hold: of a hunt its finds, and of any other run its verified starts.
    pub(crate) fn candidates(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let mut entries = self.with_a_value(filter)?;
        entries.retain(|entry| self.is_sought(*entry, filter));
        Ok(entries)
    }

    /// The starts that have a value and pass the filter, verified ones only unless it says otherwise.
    pub(crate) fn with_a_value(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let filter = self.at_full_depth(filter);
        let mut entries = self.rows_for(&filter)?.entries(&filter)?;
        entries.retain(|entry| entry.eval_cp.is_some() && filter.takes(*entry));
        Ok(entries)
    }

    fn at_full_depth(&self, filter: &Filter) -> Filter {
        filter.clone().min_nodes(filter.min_nodes.unwrap_or(Nodes::new(self.full_budget().get())))
    }

    /// If no start passes `filter`, this says which of its bounds left none, and what range there is.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::draw_list`] does.
    pub fn empty_filter_note(&self, filter: &Filter) -> Result<Option<String>> {
        let rows = self.rows_for(filter)?;
        if rows.entries(filter)?.into_iter().any(|entry| filter.takes(entry)) {
            return Ok(None);
        }
        // With no bound but that on the draw rate, no start is left out and each gets that figure.
        let entries = rows.entries(&Filter::new().draw_rate(filter.draw_rate))?;
        Ok(filter.why_none_passes(&entries))
    }

    /// Why a book or a draw has no candidates.
    pub(crate) fn why_no_candidates(&self, filter: &Filter) -> Result<String> {
        let reason = self.empty_filter_note(&self.at_full_depth(filter))?;
        Ok(reason.unwrap_or(
            "the starts that pass the filters have no value, or are not among the hunt's finds"
                .into(),
        ))
    }
}

impl Table {
    /// A run's values, each from its start's deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn of(run: &Run) -> Result<Self> {
        let entries = run.rows()?.entries(&Filter::new())?.into_iter();
        Ok(Self::from_run(run, run.source(), entries.map(|entry| (entry.start, entry.eval_cp))))
    }
}
