//! Which bound of a filter a start fails, and so why a filter leaves nothing.

use mbi_positions::{Colour, Sp};
use mbi_records::Score;
use serde::Serialize;

use super::Filter;
use crate::base::entry::Entry;
use crate::base::error::{Error, ErrorKind, Refusal, refusal};
use crate::base::goal::{Goal, Measures};
use crate::base::hint::{Hint, Setting};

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

    /// The refusal for a filter that none of `entries` passes. It names the bound that took the last
    /// of them away, and the range of that figure among those.
    pub(crate) fn why_none_passes(&self, entries: &[Entry]) -> Error {
        let failed = Vec::from_iter(entries.iter().filter_map(|one| self.first_failed(*one)));
        let Some(&last) = failed.iter().max() else {
            return refusal!(TooFewCandidates, "no start has a value yet");
        };
        let left = entries.iter().zip(&failed).filter(|(_, bound)| **bound == last);
        let left = Vec::from_iter(left.map(|(entry, _)| *entry));
        let (bound, settings) = last.describe();
        let message = if last == Bound::Goal {
            let goal = self.goal.unwrap_or(Goal::EVEN);
            format!(
                "only pairs {goal} are taken by default, and there is none. To choose among the \
                 others, ask for an edge or a draw rate"
            )
        } else {
            let among = if left.len() < entries.len() {
                "those that pass the other filters"
            } else {
                "all of them"
            };
            let range = last.range_among(&left).map(|range| format!(". Among {among}, {range}"));
            format!("{bound} leaves no start{}", range.unwrap_or_default())
        };
        let hints = settings.iter().copied().map(Hint::from).collect();
        Refusal { kind: ErrorKind::TooFewCandidates, message, hints }.into()
    }
}

impl Bound {
    /// The bound in words, with the settings that give it.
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

    /// The range of this bound's figure, as in `the MBI runs from 0 to 49`.
    fn range_among(self, entries: &[Entry]) -> Option<String> {
        let entries = entries.iter().copied();
        let (figure, range) = match self {
            Self::Nodes => {
                ("budget", range(entries.filter_map(|one| one.nodes), |nodes| nodes.to_string()))
            }
            Self::Mbi => ("MBI", range(entries.filter_map(|one| one.mbi), |mbi| mbi.to_string())),
            Self::MinConsensus | Self::MaxConsensus => {
                ("consensus", range(entries.filter_map(|one| one.consensus), |own| own.to_string()))
            }
            Self::MinEdge | Self::MaxEdge => {
                let edges = entries.filter_map(|one| one.cp.map(i32::unsigned_abs));
                ("edge", range(edges, |cp| format!("{cp} cp")))
            }
            Self::Favours => {
                let values = entries.filter_map(|one| one.cp);
                ("value for White", range(values, |cp| format!("{} cp", Score::Cp(cp))))
            }
            Self::DrawRate => {
                let per_cent = |draws| format!("{}%", f64::from(draws) / 10.0);
                ("draw rate", range(entries.filter_map(|one| one.draws), per_cent))
            }
            Self::UnlikeClassical => {
                let squares = range(entries.map(unlikeness), |squares| squares.to_string());
                ("number of differing squares", squares)
            }
            Self::Sides | Self::Goal | Self::Excluded => return None,
        };
        Some(format!("the {figure} runs {}", range?))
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
