//! Applies a filter's bounds to an entry, and explains why a filter leaves no start.
//!
//! A *bound* is one condition of a filter, and a *figure* is the number that the bound tests, such
//! as the edge.

use std::iter;

use mbi_positions::{Colour, Pair, Sp};
use mbi_records::Score;
use serde::Serialize;

use super::Filter;
use crate::base::entry::Entry;
use crate::base::error::{Error, ErrorKind, Refusal, refusal};
use crate::base::goal::{Goal, SearchMetrics};
use crate::base::hint::{Hint, Setting};

/// The bounds of a filter, in the order in which they are applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Bound {
    Sides,
    Nodes,
    Goal,
    Mbi,
    MinConsensus,
    MaxConsensus,
    MinEdge,
    MaxEdge,
    Favours,
    DrawRate,
    UnlikeClassical,
    Excluded,
}

impl Filter {
    /// Returns whether the entry passes every bound.
    pub(crate) fn accepts(&self, entry: Entry) -> bool {
        self.first_failed(entry).is_none()
    }

    /// Returns whether this bound is set. Only bounds on a searched figure count, so the result is
    /// always false for the goal and for bounds that look only at the back ranks.
    pub(crate) fn is_set(&self, bound: Bound) -> bool {
        match bound {
            Bound::Nodes => self.min_nodes.is_some(),
            Bound::Mbi => self.min_mbi.is_some(),
            Bound::MinConsensus => self.min_consensus.is_some(),
            Bound::MaxConsensus => self.max_consensus.is_some(),
            Bound::MinEdge => self.min_edge.is_some(),
            Bound::MaxEdge => self.max_edge.is_some(),
            Bound::Favours => self.favours.is_some(),
            Bound::DrawRate => self.draw_rate.is_some(),
            Bound::Sides | Bound::Goal | Bound::UnlikeClassical | Bound::Excluded => false,
        }
    }

    /// Returns the first bound that the entry fails, if any.
    ///
    /// All 921,600 pairs may come through here, so no bound is tested after one has failed.
    fn first_failed(&self, entry: Entry) -> Option<Bound> {
        let edge = entry.cp.map(i32::unsigned_abs);
        let metrics = SearchMetrics { cp: entry.cp, draws: entry.draws };

        if !self.sides.contains(entry.start) {
            Some(Bound::Sides)
        } else if fails(self.min_nodes, entry.nodes, |min, nodes| nodes.get() >= min.get()) {
            Some(Bound::Nodes)
        } else if self.goal.is_some_and(|goal| goal.distance_if_met(metrics).is_none()) {
            Some(Bound::Goal)
        } else if fails(self.min_mbi, entry.mbi, |min, mbi| mbi >= min) {
            Some(Bound::Mbi)
        } else if fails(self.min_consensus, entry.consensus, |min, consensus| consensus >= min) {
            Some(Bound::MinConsensus)
        } else if fails(self.max_consensus, entry.consensus, |max, consensus| consensus <= max) {
            Some(Bound::MaxConsensus)
        } else if fails(self.min_edge, edge, |min, edge| edge >= min) {
            Some(Bound::MinEdge)
        } else if fails(self.max_edge, edge, |max, edge| edge <= max) {
            Some(Bound::MaxEdge)
        } else if fails(self.favours, entry.cp, is_better) {
            Some(Bound::Favours)
        } else if fails(self.draw_rate, entry.draws, |rate, draws| rate.contains(draws)) {
            Some(Bound::DrawRate)
        } else if self
            .unlike_classical
            .is_some_and(|min| distance_from_classical(entry.start) < min)
        {
            Some(Bound::UnlikeClassical)
        } else if self.excludes(entry.start) {
            Some(Bound::Excluded)
        } else {
            None
        }
    }

    fn excludes(&self, start: Pair) -> bool {
        self.excluded_pairs.contains(&start)
            || self.excluded_back_ranks.contains(&start.white())
            || self.excluded_back_ranks.contains(&start.black())
    }

    /// Returns the error for a filter that none of `entries` passes. The message names the latest
    /// bound that any entry got as far as, and the range of its figure among the entries that
    /// failed there.
    pub(crate) fn why_none_passes(&self, entries: &[Entry]) -> Error {
        let failed_bounds: Vec<Bound> =
            entries.iter().filter_map(|entry| self.first_failed(*entry)).collect();
        let Some(&last_bound) = failed_bounds.iter().max() else {
            return refusal!(TooFewCandidates, "no start has a value yet");
        };
        let last_entries: Vec<Entry> = iter::zip(entries, &failed_bounds)
            .filter(|(_, bound)| **bound == last_bound)
            .map(|(entry, _)| *entry)
            .collect();

        let (bound, settings) = last_bound.describe();
        let message = if last_bound == Bound::Goal {
            let goal = self.goal.unwrap_or(Goal::EVEN);
            format!(
                "only pairs {goal} are taken by default, and there is none. To choose among the \
                 others, ask for an edge or a draw rate"
            )
        } else if let Some(range) = last_bound.describe_range(&last_entries) {
            let among = if last_entries.len() < entries.len() {
                "those that pass the other filters"
            } else {
                "all of them"
            };
            format!("{bound} leaves no start. Among {among}, {range}")
        } else {
            format!("{bound} leaves no start")
        };
        let hints = settings.iter().copied().map(Hint::from).collect();
        Refusal { kind: ErrorKind::TooFewCandidates, message, hints }.into()
    }
}

impl Bound {
    /// Returns the bound's name in a message, and the settings that control the bound.
    fn describe(self) -> (&'static str, &'static [Setting]) {
        match self {
            Self::Sides => ("the choice of back ranks", &[Setting::White, Setting::Black]),
            Self::Nodes => (
                "the smallest budget, which is the full depth unless you give it,",
                &[Setting::MinNodes],
            ),
            Self::Goal => ("the goal", &[Setting::MinEdge, Setting::MaxEdge, Setting::DrawRate]),
            Self::Mbi => ("the lowest MBI", &[Setting::MinMbi]),
            Self::MinConsensus => ("the lowest consensus", &[Setting::MinConsensus]),
            Self::MaxConsensus => ("the highest consensus", &[Setting::MaxConsensus]),
            Self::MinEdge => ("the least edge", &[Setting::MinEdge]),
            Self::MaxEdge => ("the greatest edge", &[Setting::MaxEdge]),
            Self::Favours => ("the choice of the better side", &[Setting::Favours]),
            Self::DrawRate => ("the range of draw rates", &[Setting::DrawRate]),
            Self::UnlikeClassical => {
                ("the least difference from classical chess", &[Setting::UnlikeClassical])
            }
            Self::Excluded => ("the list to leave out", &[Setting::Exclude, Setting::ExcludeFile]),
        }
    }

    /// Describes the range of this bound's figure, as in `the MBI runs from 0 to 49`.
    fn describe_range(self, entries: &[Entry]) -> Option<String> {
        let entries = entries.iter();
        match self {
            Self::Nodes => {
                let budgets = entries.filter_map(|entry| entry.nodes);
                format_range("budget", budgets, |nodes| nodes.to_string())
            }
            Self::Mbi => {
                let mbis = entries.filter_map(|entry| entry.mbi);
                format_range("MBI", mbis, |mbi| mbi.to_string())
            }
            Self::MinConsensus | Self::MaxConsensus => {
                let consensuses = entries.filter_map(|entry| entry.consensus);
                format_range("consensus", consensuses, |consensus| consensus.to_string())
            }
            Self::MinEdge | Self::MaxEdge => {
                let edges = entries.filter_map(|entry| entry.cp.map(i32::unsigned_abs));
                format_range("edge", edges, |cp| format!("{cp} cp"))
            }
            Self::Favours => {
                let values = entries.filter_map(|entry| entry.cp);
                format_range("value for White", values, |cp| format!("{} cp", Score::Cp(cp)))
            }
            Self::DrawRate => {
                let per_mille = entries.filter_map(|entry| entry.draws);
                format_range("draw rate", per_mille, |draws| {
                    format!("{}%", f64::from(draws) / 10.0)
                })
            }
            Self::UnlikeClassical => {
                let distances = entries.map(|entry| distance_from_classical(entry.start));
                format_range("number of differing squares", distances, |count| count.to_string())
            }
            Self::Sides | Self::Goal | Self::Excluded => None,
        }
    }
}

/// Returns whether a figure fails a bound. Everything passes a bound that is not set, and a missing
/// figure fails a bound that is set.
fn fails<B, F>(bound: Option<B>, figure: Option<F>, passes: fn(B, F) -> bool) -> bool {
    match (bound, figure) {
        (None, _) => false,
        (Some(_), None) => true,
        (Some(bound), Some(figure)) => !passes(bound, figure),
    }
}

fn is_better(colour: Colour, cp: i32) -> bool {
    match colour {
        Colour::White => cp > 0,
        Colour::Black => cp < 0,
    }
}

fn format_range<T: Ord>(
    name: &str,
    figures: impl Iterator<Item = T> + Clone,
    show: impl Fn(T) -> String,
) -> Option<String> {
    let min = show(figures.clone().min()?);
    let max = show(figures.max()?);
    Some(format!("the {name} runs from {min} to {max}"))
}

/// Counts the squares in which each back rank differs from RNBQKBNR, and returns the smaller count.
fn distance_from_classical(start: Pair) -> u8 {
    let differing_squares = |sp: Sp| {
        let squares = iter::zip(sp.setup().bytes(), Sp::CLASSICAL.setup().bytes());
        squares.filter(|(piece, classical)| piece != classical).count() as u8
    };
    differing_squares(start.white()).min(differing_squares(start.black()))
}
