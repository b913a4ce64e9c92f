//! Which starts pass a filter, and which of those a book or a draw takes.

use mbi_records::Nodes;

use super::{Rows, Values};
use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::filter::Filter;
use crate::base::filter::bounds::Bound::{self, DrawRate, Favours, MaxEdge, MinEdge};
use crate::base::goal::Goal;
use crate::base::hint::{Action, Setting};
use crate::base::provenance::Provenance;
use crate::plan::hunt::StoredHunt;

impl Values {
    /// How many starts pass `filter`, as the rows of an exported table.
    ///
    /// # Errors
    ///
    /// Fails if a bound of the filter is out of range or needs a figure that the values lack, or if a
    /// record can no longer be read from the folder.
    pub fn count(&self, filter: &Filter) -> Result<usize> {
        Ok(self.passing(filter)?.len())
    }

    /// The starts that pass `filter`, in order.
    pub(crate) fn passing(&self, filter: &Filter) -> Result<Vec<Entry>> {
        self.check_ranked()?;
        self.refuse_missing_figures(filter)?;
        filter.check_bounds()?;
        // A pair's draw rate takes reading its search, so the other bounds come first.
        let others = filter.without_draw_rates();
        let mut entries = Vec::from_iter(self.entries().filter(|entry| others.takes(*entry)));
        if filter.needs_draw_rates() {
            self.read_draw_rates(&mut entries)?;
            entries.retain(|entry| filter.takes(*entry));
        }
        Ok(entries)
    }

    pub(crate) fn read_draw_rates(&self, entries: &mut [Entry]) -> Result<()> {
        match &self.rows {
            Rows::Pairs(pairs) => pairs.read_draw_rates(entries),
            Rows::Starts(_) | Rows::Estimates(_) | Rows::List { .. } | Rows::Unranked(_) => Ok(()),
        }
    }

    /// As [`Values::passing`], but if none passes, it says which bound left none and what range there is.
    pub(crate) fn some_passing(&self, filter: &Filter) -> Result<Vec<Entry>> {
        let mut entries = self.passing(filter)?;
        if entries.is_empty() && *filter != Filter::new() {
            entries.extend(self.entries());
            if filter.needs_draw_rates() {
                self.read_draw_rates(&mut entries)?;
            }
            return Err(filter.why_none_passes(&entries));
        }
        Ok(entries)
    }

    /// What books and draws of searched pairs take by default, and the bounds that lift that.
    pub(crate) fn default_goal(&self) -> Option<(Goal, &'static [Bound])> {
        let Rows::Pairs(pairs) = &self.rows else { return None };
        Some(match pairs.run().and_then(|run| run.plan().ok()).map(StoredHunt::goal) {
            Some(goal @ Goal::Draws(_)) => (goal, &[DrawRate]),
            Some(goal) => (goal, &[MinEdge, MaxEdge]),
            None => (Goal::EVEN, &[MinEdge, MaxEdge, Favours, DrawRate]),
        })
    }

    /// `filter` with the defaults of a book or a draw, which take only verified pairs that are even, or
    /// that meet the goal of their hunt.
    #[must_use]
    pub fn with_defaults(&self, filter: &Filter) -> Filter {
        let mut filter = filter.clone();
        if let (Rows::Pairs(pairs), Some((goal, lifted_by))) = (&self.rows, self.default_goal()) {
            let verified = pairs.states_nodes().then(|| Nodes::new(pairs.verified_nodes.get()));
            filter.min_nodes = filter.min_nodes.or(verified);
            filter.goal = (!lifted_by.iter().any(|bound| filter.sets(*bound))).then_some(goal);
        }
        filter
    }

    /// Where the starts that pass `filter` come from, for a book or a draw. A hunt's goal is named only
    /// if all meet it.
    pub(crate) fn provenance_of_list(&self, filter: &Filter) -> Provenance {
        let mut provenance = self.provenance.clone();
        if let Some(run) = self.run()
            && let Ok(hunt) = run.plan::<StoredHunt>()
            && filter.goal.is_some()
        {
            provenance.setting =
                run.setting_of(hunt.nodes, &format!("pairs {}", hunt.describe_goal()));
        }
        // Other lists of pairs are even by default, so a reader could take these to be even too.
        if let Rows::Estimates(_) = self.rows
            && !filter.sets(MinEdge)
            && !filter.sets(MaxEdge)
        {
            provenance.setting += ", even and uneven pairs alike";
        }
        provenance
    }

    fn refuse_missing_figures(&self, filter: &Filter) -> Result<()> {
        let of_values = [
            Bound::Nodes,
            Bound::Mbi,
            MinEdge,
            MaxEdge,
            Favours,
            DrawRate,
            Bound::MinConsensus,
            Bound::MaxConsensus,
        ];
        if self.is_plain_list() && of_values.into_iter().any(|bound| filter.sets(bound)) {
            return Err(self.lacks("values"));
        }
        let needs_consensus = filter.sets(Bound::MinConsensus) || filter.sets(Bound::MaxConsensus);
        if self.has_pairs() && filter.sets(Bound::Mbi) {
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
            return Err(no_consensus());
        }
        if let Rows::Estimates(_) = self.rows {
            return refuse_figures_of_searches(filter);
        }
        if filter.sets(DrawRate) {
            let mut first = self.entries().find(|entry| entry.cp.is_some());
            self.read_draw_rates(first.as_mut_slice())?;
            if first.is_some_and(|entry| entry.draws.is_none()) {
                refuse!(
                    MissingData,
                    [Setting::MinEdge, Setting::MaxEdge],
                    "these values come with no win, draw and loss, so there is no draw rate: \
                     filter by the edge"
                );
            }
        }
        Ok(())
    }
}

/// Refuses the bounds that only a search has a figure for, and an estimate has not.
fn refuse_figures_of_searches(filter: &Filter) -> Result<()> {
    if filter.sets(Bound::Nodes) {
        refuse!(
            MissingData,
            [Setting::MinNodes.omitted()],
            "an estimate has no budget: filter by the edge, or choose among searched pairs"
        );
    }
    if filter.sets(DrawRate) {
        refuse!(
            MissingData,
            [Setting::MinEdge, Setting::MaxEdge],
            "an estimate has no draw rate: filter by the edge, or choose among searched pairs"
        );
    }
    Ok(())
}

/// The refusal of whatever takes a consensus, for values that have none.
pub(crate) fn no_consensus() -> Error {
    refusal!(
        MissingData,
        [Setting::Consensus, Setting::BuiltIn, Action::Combine],
        "these values have no consensus: put one of your own beside them, or use the built-in data"
    )
}
