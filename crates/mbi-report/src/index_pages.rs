//! The pages of an index.

use askama::Template;
use mbi_positions::Sp;
use mbi_records::Convergence;
use mbi_stats::{RankBy, median};
use serde_json::json;

use crate::{
    About, IllegalMove, IndexReport, ReportFile, Start,
    chart::{Chart, extent},
    format::{self, UNDEFINED, correlation, count, figure, plain, range, signed},
    method::Evidence,
    parts::{Parts, Standing},
    plots,
    site::{Page, Subject, assemble},
};

#[derive(Template)]
#[template(path = "starts-ranking.html")]
struct Ranking<'a> {
    report: &'a IndexReport<'a>,
    about: &'a About,
    /// By the consensus, then by place, then by number, with the unranked last.
    rows: Vec<&'a Start>,
    has_moves: bool,
    has_consensus: bool,
    /// The rank of every start that has one, in order.
    ranks: Vec<f64>,
    /// The same by the consensus if there is one, since the ranking then goes by that.
    leading: Vec<f64>,
    index_label: String,
}

#[derive(Template)]
#[template(path = "starts-method.html")]
struct Method<'a> {
    report: &'a IndexReport<'a>,
    about: &'a About,
    ranking: &'a Ranking<'a>,
    evidence: Evidence<'a>,
    comparison: [[String; 3]; 5],
    distribution: Option<Chart>,
    convergence: Vec<Chart>,
}

impl IndexReport<'_> {
    /// The report's files, the entry page first.
    ///
    /// # Errors
    ///
    /// Fails if a line holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, IllegalMove> {
        let (about, ranking) = (self.about, Ranking::new(self));
        let mut parts = Parts::new(about);
        for start in &self.starts {
            let known = parts.of(start.sp.into());
            (known.line, known.moves) = (start.line.as_ref(), start.moves.as_ref());
            known.facts.standing = Some(ranking.standing_of(start));
        }
        let look_up = json!({
            "budget": self.budget_in_words(),
            "nodes": self.budget.map(|nodes| nodes.to_string()),
            "label": ranking.index_label,
            "rank_by": self.ranked_by(),
            "starts": Vec::from_iter(ranking.rows.iter().map(|row| row.sp)),
        });
        let pages = [
            Page::look_up(about, Subject::Starts, look_up),
            Page::ranking(&ranking),
            Page::events(about, Subject::Starts),
            Page::method(about, &Method::new(&ranking)),
        ];
        Ok(assemble(about, Subject::Starts, &pages, parts.render(|_| ())?))
    }

    /// Words that follow "search", such as ` of 8M nodes`.
    fn budget_in_words(&self) -> String {
        self.budget.map(|nodes| format!(" of {nodes} nodes")).unwrap_or_default()
    }

    fn ranked_by(&self) -> &'static str {
        if self.rank_by == RankBy::Signed { "signed value" } else { "distance from zero" }
    }
}

impl<'a> Ranking<'a> {
    fn new(report: &'a IndexReport) -> Self {
        let mut rows: Vec<_> = report.starts.iter().collect();
        let order = |start: &Start| {
            let agreed = start.consensus.as_ref().map(|agreed| agreed.order);
            [agreed, start.rank].map(|figure| figure.unwrap_or(f64::INFINITY))
        };
        rows.sort_by(|a, b| {
            let ([a_agreed, a_rank], [b_agreed, b_rank]) = (order(a), order(b));
            a_agreed.total_cmp(&b_agreed).then(a_rank.total_cmp(&b_rank)).then(a.sp.cmp(&b.sp))
        });
        let mut ranks = Vec::from_iter(rows.iter().filter_map(|start| start.rank));
        ranks.sort_by(f64::total_cmp);
        let agreed =
            Vec::from_iter(rows.iter().filter_map(|start| Some(start.consensus.as_ref()?.order)));
        Self {
            report,
            about: report.about,
            leading: if agreed.is_empty() { ranks.clone() } else { agreed },
            has_moves: rows.iter().any(|row| row.moves.is_some()),
            has_consensus: rows.iter().any(|row| row.consensus.is_some()),
            rows,
            index_label: match ranks.len() {
                0 | Sp::COUNT => "MBI".to_owned(),
                ranked => format!("MBI of {ranked}"),
            },
            ranks,
        }
    }

    /// Whether some MBI lies in the range of each of the first ten starts.
    fn has_near_tie_at_top(&self) -> bool {
        let Some(top) = self.rows.get(..10) else { return false };
        let is_in_all = |mbi: u8| {
            top.iter().all(|start| {
                start.consensus.as_ref().is_some_and(|agreed| agreed.bounds.contains(&mbi))
            })
        };
        (0..=100).any(is_in_all)
    }

    /// The figure by which the ranking is ordered, with the lowest first.
    fn order_of(&self, start: &Start) -> Option<f64> {
        if self.has_consensus { Some(start.consensus.as_ref()?.order) } else { start.rank }
    }

    fn place_order(&self, start: &Start) -> String {
        figure(
            place_among(&self.leading, self.order_of(start)).map(|(place, _)| place as f64),
            plain,
        )
    }

    fn place_cell(&self, start: &Start) -> String {
        match place_among(&self.leading, self.order_of(start)) {
            Some((place, is_shared)) => format!("{}{place}", if is_shared { "=" } else { "" }),
            None => UNDEFINED.into(),
        }
    }

    fn standing_of(&self, start: &'a Start) -> Standing<'a> {
        let in_words = |figures: &[f64], own: Option<f64>, measure: &str| {
            let (place, is_shared) = place_among(figures, own)?;
            let kind = if is_shared { "shared place" } else { "place" };
            Some(format!("{kind} {place} of {} by {measure}", figures.len()))
        };
        let by_consensus = start.consensus.as_ref().map(|agreed| agreed.order);
        let places = [
            in_words(&self.ranks, start.rank, "its MBI"),
            in_words(&self.leading, by_consensus, "the consensus"),
        ];
        let places = Vec::from_iter(places.into_iter().flatten());
        let place = (!places.is_empty()).then(|| places.join(", and "));
        Standing {
            place,
            mbi: start.mbi,
            full_budget_cp: start.full_budget_cp,
            consensus: start.consensus.as_ref(),
            sentence: &start.sentence,
        }
    }
}

/// The place of a figure among sorted ones, and whether it is shared. Players name the first of
/// places that tie.
fn place_among(sorted: &[f64], own: Option<f64>) -> Option<(usize, bool)> {
    let ahead = own.map(|own| sorted.partition_point(|other| *other < own))?;
    Some((ahead + 1, sorted.get(ahead + 1) == own.as_ref()))
}

impl<'a> Method<'a> {
    fn new(ranking: &'a Ranking<'a>) -> Self {
        let Ranking { report, about, rows, .. } = ranking;
        let values: Vec<_> = rows.iter().filter_map(|row| row.value()).map(f64::from).collect();
        let classical = rows.iter().find(|row| row.sp == Sp::CLASSICAL).and_then(|row| row.value());
        Self {
            report,
            about,
            ranking,
            evidence: Evidence::new(about),
            comparison: comparison(&values, classical),
            distribution: plots::distribution(&values, classical),
            convergence: plots::convergence(&report.convergence),
        }
    }
}

/// Each headline figure: its label, the published one at 400M nodes, and this report's.
fn comparison(values: &[f64], classical: Option<i32>) -> [[String; 3]; 5] {
    let below_zero = values.iter().filter(|value| **value < 0.0).count();
    let rows = [
        ("Starts with a value", "960", count(values.len())),
        ("Median value", "+26", figure(median(values), signed)),
        ("Range", "-7 to +83", range(extent(values.iter().copied()), signed)),
        ("Starts below zero", "4", count(below_zero)),
        ("Classical start", UNDEFINED, figure(classical.map(f64::from), signed)),
    ];
    rows.map(|(label, published, own)| [label.into(), published.into(), own])
}

impl Start {
    fn value(&self) -> Option<i32> {
        self.line.as_ref()?.score.cp()
    }

    fn link(&self) -> String {
        format::link(self.sp.into())
    }

    /// What the index's column sorts by: the place, which tells apart starts of one rounded index.
    fn mbi_order(&self) -> String {
        figure(self.mbi.and(self.rank).map(|place| -place), plain)
    }
}

fn convergence_cells(row: &Convergence) -> [String; 4] {
    [
        figure(row.spearman, correlation),
        figure(row.median_change_cp, plain),
        figure(row.median_change_mbi, plain),
        figure(row.median_cp, signed),
    ]
}
