//! Applies a [`Filter`] to [`Values`], with the defaults that books and draws add for pairs.
//!
//! By default they take only the pairs that meet a *goal*. That is being even, unless the pairs are
//! from a *hunt*, which is a run that looks for pairs with a goal of its own.

use std::slice;

use mbi_records::Nodes;

use super::{Rows, Values};
use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::filter::Filter;
use crate::base::filter::bounds::Bound;
use crate::base::goal::Goal;
use crate::base::hint::{Action, Setting};
use crate::base::provenance::Provenance;
use crate::plan::hunt::StoredHunt;

/// The bounds that test a figure of a search, and so cannot apply to a list without values.
const BOUNDS_ON_VALUES: [Bound; 8] = [
    Bound::Nodes,
    Bound::Mbi,
    Bound::MinConsensus,
    Bound::MaxConsensus,
    Bound::MinEdge,
    Bound::MaxEdge,
    Bound::Favours,
    Bound::DrawRate,
];

impl Values {
    /// Returns the number of starts that pass `filter`, which is the number of rows in an export.
    ///
    /// # Errors
    ///
    /// Fails if a bound of the filter is out of range or needs a figure that the values lack, or if
    /// a record can no longer be read from the folder.
    pub fn count(&self, filter: &Filter) -> Result<usize> {
        Ok(self.filtered_entries(filter)?.len())
    }

    /// Returns the starts that pass `filter`, in order.
    pub(crate) fn filtered_entries(&self, filter: &Filter) -> Result<Vec<Entry>> {
        self.check_in_centipawns()?;
        self.check_has_figures(filter)?;
        filter.check_bounds()?;

        // Getting a pair's draw rate takes reading its search, so apply the other bounds first.
        let cheap_filter = filter.without_draw_rates();
        let mut entries: Vec<Entry> =
            self.entries().filter(|entry| cheap_filter.accepts(*entry)).collect();
        if filter.needs_draw_rates() {
            self.read_draw_rates(&mut entries)?;
            entries.retain(|entry| filter.accepts(*entry));
        }
        Ok(entries)
    }

    /// Fills in the draw rates of searched pairs. Other entries have theirs already, or have none.
    pub(crate) fn read_draw_rates(&self, entries: &mut [Entry]) -> Result<()> {
        match &self.rows {
            Rows::Pairs(pairs) => pairs.read_draw_rates(entries),
            Rows::Starts(_) | Rows::Estimates(_) | Rows::List { .. } | Rows::Unranked(_) => Ok(()),
        }
    }

    /// Like [`Values::filtered_entries`], but if the filter leaves no start, fails with a message
    /// that names the bound at fault.
    pub(crate) fn filtered_entries_or_explain(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let mut entries = self.filtered_entries(filter)?;
        if entries.is_empty() && *filter != Filter::new() {
            entries.extend(self.entries());
            if filter.needs_draw_rates() {
                self.read_draw_rates(&mut entries)?;
            }
            return Err(filter.why_none_passes(&entries));
        }
        Ok(entries)
    }

    /// Returns the goal that books and draws of searched pairs apply by default, and the bounds
    /// that replace the goal if the user sets any of them.
    pub(crate) fn default_goal(&self) -> Option<(Goal, &'static [Bound])> {
        let Rows::Pairs(pairs) = &self.rows else { return None };
        let hunt = pairs.run().and_then(|run| run.plan::<StoredHunt>().ok());
        Some(match hunt.map(StoredHunt::goal) {
            Some(goal @ Goal::Draws(_)) => (goal, &[Bound::DrawRate]),
            Some(goal) => (goal, &[Bound::MinEdge, Bound::MaxEdge]),
            None => {
                (Goal::EVEN, &[Bound::MinEdge, Bound::MaxEdge, Bound::Favours, Bound::DrawRate])
            }
        })
    }

    /// Returns `filter` with the defaults of a book or a draw added.
    ///
    /// Of searched pairs, books and draws take only verified pairs that are even, or that meet the
    /// goal of their hunt. Other values have no defaults.
    #[must_use]
    pub fn with_defaults(&self, filter: &Filter) -> Filter {
        let mut filter = filter.clone();
        if let Rows::Pairs(pairs) = &self.rows
            && let Some((goal, replacing_bounds)) = self.default_goal()
        {
            if filter.min_nodes.is_none() && pairs.states_nodes() {
                filter.min_nodes = Some(Nodes::new(pairs.verified_nodes.get()));
            }
            let is_replaced = replacing_bounds.iter().any(|bound| filter.is_set(*bound));
            filter.goal = if is_replaced { None } else { Some(goal) };
        }
        filter
    }

    /// Returns the provenance of the starts that pass `filter`, for a book or a draw. It names a
    /// hunt's goal only if the filter applies that goal.
    pub(crate) fn provenance_of_list(&self, filter: &Filter) -> Provenance {
        let mut provenance = self.provenance.clone();
        if let Some(run) = self.run()
            && let Ok(hunt) = run.plan::<StoredHunt>()
            && filter.goal.is_some()
        {
            let label = format!("pairs {}", hunt.describe_goal());
            provenance.setting = run.setting_with_hunt_label(hunt.nodes, &label);
        }
        // Say that the estimates include uneven pairs. Other lists of pairs are even by default, so
        // a reader could take these to be even too.
        if let Rows::Estimates(_) = self.rows
            && !filter.is_set(Bound::MinEdge)
            && !filter.is_set(Bound::MaxEdge)
        {
            provenance.setting += ", even and uneven pairs alike";
        }
        provenance
    }

    /// Fails if the filter has a bound on a figure that these values do not have.
    fn check_has_figures(&self, filter: &Filter) -> Result<()> {
        if self.is_plain_list() && BOUNDS_ON_VALUES.into_iter().any(|bound| filter.is_set(bound)) {
            return Err(self.missing_data_error("values"));
        }

        let needs_consensus =
            filter.is_set(Bound::MinConsensus) || filter.is_set(Bound::MaxConsensus);
        if self.has_pairs() && filter.is_set(Bound::Mbi) {
            refuse!(
                MissingData,
                [Setting::MaxEdge],
                "pairs have no MBI: filter them by their edge"
            );
        }
        if self.has_pairs() && needs_consensus {
            refuse!(
                MissingData,
                [Setting::MaxEdge],
                "only the 960 starts have a consensus: filter pairs by their edge"
            );
        }
        if needs_consensus && self.consensus().is_none() {
            return Err(no_consensus_error());
        }

        if let Rows::Estimates(_) = self.rows {
            return check_suits_estimates(filter);
        }
        if filter.is_set(Bound::DrawRate) && self.lacks_draw_rates()? {
            refuse!(
                MissingData,
                [Setting::MinEdge, Setting::MaxEdge],
                "these values come with no win, draw and loss, so there is no draw rate: filter by \
                     the edge"
            );
        }
        Ok(())
    }

    /// Returns whether the values come without draw rates, judging by the first start with a value.
    fn lacks_draw_rates(&self) -> Result<bool> {
        let Some(mut entry) = self.entries().find(|entry| entry.cp.is_some()) else {
            return Ok(false);
        };
        self.read_draw_rates(slice::from_mut(&mut entry))?;
        Ok(entry.draws.is_none())
    }
}

/// Fails if the filter has a bound on a figure that a search has and an estimate does not.
fn check_suits_estimates(filter: &Filter) -> Result<()> {
    if filter.is_set(Bound::Nodes) {
        refuse!(
            MissingData,
            [Setting::MinNodes.omitted()],
            "an estimate has no budget: filter by the edge, or choose among searched pairs"
        );
    }
    if filter.is_set(Bound::DrawRate) {
        refuse!(
            MissingData,
            [Setting::MinEdge, Setting::MaxEdge],
            "an estimate has no draw rate: filter by the edge, or choose among searched pairs"
        );
    }
    Ok(())
}

/// Returns the error for an operation that needs a consensus, on values that have none.
pub(crate) fn no_consensus_error() -> Error {
    refusal!(
        MissingData,
        [Setting::Consensus, Setting::BuiltIn, Action::Combine],
        "these values have no consensus: supply one of your own, or use the built-in data"
    )
}
