//! The Ranking page of a report of starts, and each start's place in that ranking.
//!
//! The ranking goes by the consensus (an average of several searches) if the report has one, and
//! otherwise by the MBI (the Morozov Balance Index, from one search). A start's *sort key* is the
//! unrounded figure that the ranking goes by, and the lowest key comes first.

use std::cmp::Ordering;

use askama::Template;
use mbi_positions::Sp;

use crate::{
    about::About,
    format::{self, UNDEFINED, figure, plain},
    index::{IndexReport, Start},
    parts::Standing,
};

/// The number of leading starts that the page may call a near tie. The template says "ten".
const NEAR_TIE_STARTS: usize = 10;

/// The table of all starts.
#[derive(Template)]
#[template(path = "starts-ranking.html")]
pub(super) struct RankingPage<'a> {
    pub(super) report: &'a IndexReport<'a>,
    about: &'a About,
    /// The starts by their consensus, then by their MBI, then by number. Unranked starts come last.
    pub(super) rows: Vec<&'a Start>,
    pub(super) has_moves: bool,
    pub(super) has_consensus: bool,
    /// The statistical rank behind the MBI of every ranked start, in ascending order.
    mbi_ranks: Vec<f64>,
    /// The sort key of every start that has one, in ascending order.
    sort_keys: Vec<f64>,
    /// `MBI`, or a label such as `MBI of 30` if only some of the starts are ranked.
    pub(super) mbi_label: String,
}

impl<'a> RankingPage<'a> {
    pub(super) fn new(report: &'a IndexReport) -> Self {
        let mut rows: Vec<_> = report.starts.iter().collect();
        rows.sort_by(|a, b| {
            compare_missing_last(a.consensus_key(), b.consensus_key())
                .then(compare_missing_last(a.rank, b.rank))
                .then(a.sp.cmp(&b.sp))
        });

        let mut mbi_ranks: Vec<_> = rows.iter().filter_map(|start| start.rank).collect();
        mbi_ranks.sort_by(f64::total_cmp);
        let mbi_label = match mbi_ranks.len() {
            0 | Sp::COUNT => "MBI".to_owned(),
            ranked => format!("MBI of {ranked}"),
        };

        let has_moves = rows.iter().any(|start| start.moves.is_some());
        let has_consensus = rows.iter().any(|start| start.consensus.is_some());
        let sort_keys = if has_consensus {
            rows.iter().filter_map(|start| start.consensus_key()).collect()
        } else {
            mbi_ranks.clone()
        };

        let about = report.about;
        Self { report, about, rows, has_moves, has_consensus, mbi_ranks, sort_keys, mbi_label }
    }

    /// Returns what the look-up shows of the start's numbers and places.
    pub(super) fn standing_of(&self, start: &'a Start) -> Standing<'a> {
        let mut places = Vec::new();
        if let Some(rank) = start.rank {
            places.push(Place::among(&self.mbi_ranks, rank).describe("its MBI"));
        }
        if let Some(key) = start.consensus_key() {
            places.push(Place::among(&self.sort_keys, key).describe("the consensus"));
        }
        Standing {
            place: if places.is_empty() { None } else { Some(places.join(", and ")) },
            mbi: start.mbi,
            full_budget_cp: start.full_budget_cp,
            consensus: start.consensus.as_ref(),
            sentence: &start.sentence,
        }
    }

    /// Returns whether the consensus ranges of the leading starts all have some score in common.
    fn has_near_tie_at_top(&self) -> bool {
        let Some(leaders) = self.rows.get(..NEAR_TIE_STARTS) else { return false };
        let is_in_every_range = |score: u8| {
            leaders.iter().all(|start| {
                start.consensus.as_ref().is_some_and(|consensus| consensus.bounds.contains(&score))
            })
        };
        (0..=100).any(is_in_every_range)
    }

    fn place_of(&self, start: &Start) -> Option<Place> {
        let key = if self.has_consensus { start.consensus_key()? } else { start.rank? };
        Some(Place::among(&self.sort_keys, key))
    }

    /// Returns the start's place as a bare number, by which the page's script sorts and searches.
    fn place_number(&self, start: &Start) -> String {
        self.place_of(start).map_or(UNDEFINED.into(), |place| place.number.to_string())
    }

    /// Returns the start's place as the table shows it: `12`, or `=12` if it is shared.
    fn place_cell(&self, start: &Start) -> String {
        match self.place_of(start) {
            Some(place) if place.is_shared => format!("={}", place.number),
            Some(place) => place.number.to_string(),
            None => UNDEFINED.into(),
        }
    }
}

fn compare_missing_last(a: Option<f64>, b: Option<f64>) -> Ordering {
    a.unwrap_or(f64::INFINITY).total_cmp(&b.unwrap_or(f64::INFINITY))
}

/// A place in a ranking. As in a tournament table, starts that tie all get the first of their
/// places.
struct Place {
    /// The place, from 1.
    number: usize,
    is_shared: bool,
    /// The number of ranked starts.
    total: usize,
}

impl Place {
    /// Returns the place of `key`, which is one of `sorted_keys`.
    fn among(sorted_keys: &[f64], key: f64) -> Self {
        let ahead = sorted_keys.partition_point(|other| *other < key);
        let is_shared = sorted_keys.get(ahead + 1) == Some(&key);
        Self { number: ahead + 1, is_shared, total: sorted_keys.len() }
    }

    /// Returns words such as `shared place 12 of 960 by its MBI`.
    fn describe(&self, measure: &str) -> String {
        let kind = if self.is_shared { "shared place" } else { "place" };
        format!("{kind} {} of {} by {measure}", self.number, self.total)
    }
}

impl Start {
    fn consensus_key(&self) -> Option<f64> {
        self.consensus.as_ref().map(|consensus| consensus.order)
    }

    fn link(&self) -> String {
        format::link(self.sp.into())
    }

    /// Returns what the MBI column sorts by. That is the negated rank, which rises with the MBI,
    /// but also separates starts whose MBIs round to the same number.
    fn mbi_sort_key(&self) -> String {
        figure(self.mbi.and(self.rank).map(|rank| -rank), plain)
    }
}
