//! Which bound of a filter a start fails, and so why a filter leaves nothing.

use mbi_positions::{Colour, Sp};
use mbi_records::{Budget, Score};
use serde::Serialize;

use super::Filter;
use crate::base::entry::Entry;
use crate::base::goal::{Goal, Measures};

/// The bounds, in the order in which they are applied.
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
    pub(crate) fn takes(&self, entry: Entry) -> bool {
        self.first_failed(entry).is_none()
    }

    /// Whether the user has set this bound on a figure.
    pub(crate) fn sets(&self, bound: Bound) -> bool {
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

    fn first_failed(&self, entry: Entry) -> Option<Bound> {
        fn holds<B, F>(bound: Option<B>, figure: Option<F>, test: fn(B, F) -> bool) -> bool {
            bound.is_none_or(|bound| figure.is_some_and(|figure| test(bound, figure)))
        }
        let edge = entry.cp.map(i32::unsigned_abs);
        let is_better = |colour, cp| if colour == Colour::White { cp > 0 } else { cp < 0 };
        let measures = Measures { cp: entry.cp, draws: entry.draws };
        // Each of 921,600 pairs may come through here, so no bound is tested after one has failed.
        Some(match entry {
            _ if !self.sides.contains(entry.start) => Bound::Sides,
            _ if !holds(self.min_nodes, entry.nodes, |min, own| own.get() >= min.get()) => {
                Bound::Nodes
            }
            _ if self.goal.is_some_and(|goal| goal.miss(measures).is_none()) => Bound::Goal,
            _ if !holds(self.min_mbi, entry.mbi, |min, own| own >= min) => Bound::Mbi,
            _ if !holds(self.min_consensus, entry.consensus, |min, own| own >= min) => {
                Bound::MinConsensus
            }
            _ if !holds(self.max_consensus, entry.consensus, |max, own| own <= max) => {
                Bound::MaxConsensus
            }
            _ if !holds(self.min_edge, edge, |min, own| own >= min) => Bound::MinEdge,
            _ if !holds(self.max_edge, edge, |max, own| own <= max) => Bound::MaxEdge,
            _ if !holds(self.favours, entry.cp, is_better) => Bound::Favours,
            _ if !holds(self.draw_rate, entry.draws, |rate, own| rate.contains(own)) => {
                Bound::DrawRate
            }
            _ if self.unlike_classical.is_some_and(|min| unlikeness(entry) < min) => {
                Bound::UnlikeClassical
            }
            _ if self.excludes(entry) => Bound::Excluded,
            _ => return None,
        })
    }

    fn excludes(&self, entry: Entry) -> bool {
        self.excluded_pairs.contains(&entry.start)
            || ranks(entry).iter().any(|sp| self.excluded_ranks.contains(sp))
    }

    /// If none of `entries` passes, this names the bound that took the last of them away, and the
    /// range of that figure among those.
    pub(crate) fn why_none_passes(&self, entries: &[Entry]) -> String {
        let failed = Vec::from_iter(entries.iter().filter_map(|one| self.first_failed(*one)));
        let Some(&last) = failed.iter().max() else {
            return "no start has a value yet".into();
        };
        let left = Vec::from_iter(entries.iter().zip(&failed).filter(|(_, bound)| **bound == last));
        let left = || left.iter().map(|(entry, _)| **entry);
        let edges = || {
            range(left().filter_map(|one| one.cp.map(i32::unsigned_abs)), |cp| format!("{cp} cp"))
        };
        let consensus = || range(left().filter_map(|one| one.consensus), |own| own.to_string());
        let (flag, figure, range) = match last {
            Bound::Nodes => {
                let budgets =
                    range(left().filter_map(|one| one.nodes), |nodes: Budget| nodes.to_string());
                ("--min-nodes, which is the full depth unless you give it,", "budget", budgets)
            }
            Bound::Mbi => {
                ("--min-mbi", "MBI", range(left().filter_map(|one| one.mbi), |own| own.to_string()))
            }
            Bound::MinConsensus => ("--min-consensus", "consensus", consensus()),
            Bound::MaxConsensus => ("--max-consensus", "consensus", consensus()),
            Bound::MinEdge => ("--min-edge", "edge", edges()),
            Bound::MaxEdge => ("--max-edge", "edge", edges()),
            Bound::Favours => {
                let values =
                    range(left().filter_map(|one| one.cp), |cp| format!("{} cp", Score::Cp(cp)));
                ("--favours", "value for White", values)
            }
            Bound::DrawRate => {
                let per_cent = |draws| format!("{}%", f64::from(draws) / 10.0);
                ("--draw-rate", "draw rate", range(left().filter_map(|one| one.draws), per_cent))
            }
            Bound::UnlikeClassical => {
                let squares = range(left().map(unlikeness), |squares| squares.to_string());
                ("--unlike-classical", "number of differing squares", squares)
            }
            Bound::Goal => {
                let goal = self.goal.unwrap_or(Goal::EVEN);
                return format!(
                    "only pairs {goal} are taken by default, and there is none. To choose among \
                     the others, give --min-edge, --max-edge or --draw-rate"
                );
            }
            Bound::Sides => ("--white or --black", "", None),
            Bound::Excluded => ("--exclude or --exclude-file", "", None),
        };
        let among = if left().count() < entries.len() {
            "those that pass the other filters"
        } else {
            "all of them"
        };
        let range = range.map(|range| format!(". Among {among}, the {figure} runs {range}"));
        format!("{flag} leaves no start{}", range.unwrap_or_default())
    }
}

fn range<T: Ord>(
    figures: impl Iterator<Item = T> + Clone,
    show: impl Fn(T) -> String,
) -> Option<String> {
    Some(format!("from {} to {}", show(figures.clone().min()?), show(figures.max()?)))
}

fn ranks(entry: Entry) -> [Sp; 2] {
    [entry.start.white(), entry.start.black()]
}

/// In how many squares the back rank that is nearer to RNBQKBNR differs from that.
fn unlikeness(entry: Entry) -> u8 {
    let [white, black] = ranks(entry).map(|sp| {
        let squares = sp.setup().bytes().zip(Sp::CLASSICAL.setup().bytes());
        squares.map(|(own, usual)| u8::from(own != usual)).sum::<u8>()
    });
    white.min(black)
}
