//! The rows of a user's table, with whatever details each has.

use std::collections::BTreeMap;

use mbi_import::{Detail, ValueTable};
use mbi_positions::Pair;
use mbi_records::{Budget, Line, Score, Wdl};
use mbi_schedule::Ladder;

use crate::base::entry::Entry;
use crate::base::error::Result;
use crate::base::method;
use crate::base::opening::Opening;
use crate::results::maker::Maker;

/// A table with more budgets counts the nodes that each search took, and has no stages.
const MOST_STAGES: usize = 64;

#[derive(Debug)]
pub(crate) struct Imported {
    pub(super) values: ValueTable,
    /// Each start in order, with its centipawns, its budget, and its place among the values.
    pub(super) rows: Vec<(Pair, i32, Option<Budget>, usize)>,
    pub(crate) maker: Maker,
}

impl Imported {
    pub(super) fn new(values: ValueTable, name: String) -> Result<Self> {
        let nodes = |place| Budget::new(values.nodes_at(place)?).ok();
        let rows = values.centipawns()?.into_iter().zip(0..);
        let mut rows =
            Vec::from_iter(rows.map(|((start, cp), place)| (start, cp, nodes(place), place)));
        rows.sort_unstable();
        Ok(Self { values, rows, maker: Maker { engine: name, ..Maker::default() } })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.rows.iter().map(|&(start, cp, nodes, _)| Entry::new(start, nodes, Some(cp)))
    }

    pub(super) fn number<T: std::str::FromStr>(&self, place: usize, detail: Detail) -> Option<T> {
        self.values.detail(place, detail).trim_start_matches(['S', 's']).parse().ok()
    }

    fn find(&self, start: Pair) -> Option<(i32, usize)> {
        let (_, cp, _, place) =
            self.rows[self.rows.binary_search_by_key(&start, |row| row.0).ok()?];
        Some((cp, place))
    }

    /// Only shares of 1,000 games count, since such columns may also count real games.
    pub(crate) fn wdl(&self, start: Pair) -> Option<Wdl> {
        let (_, place) = self.find(start)?;
        let [win, draw, loss] =
            [Detail::Win, Detail::Draw, Detail::Loss].map(|share| self.number(place, share));
        let wdl = Wdl { win: win?, draw: draw?, loss: loss? };
        (wdl.win.saturating_add(wdl.draw).saturating_add(wdl.loss) == 1000).then_some(wdl)
    }

    /// A start's row. A variation that is not legal is left out.
    pub(crate) fn line(&self, start: Pair) -> Option<Line> {
        let (cp, place) = self.find(start)?;
        let mut line = Line::new(self.number(place, Detail::Depth).unwrap_or(0), Score::Cp(cp), 0);
        let (opening, text) = (Opening::from(start), self.values.detail(place, Detail::Pv));
        let moves = opening.position.variation(text).or_else(|_| opening.position.read_moves(text));
        (line.wdl, line.pv) = (self.wdl(start), moves.map(|moves| moves.uci()).unwrap_or_default());
        Some(line)
    }

    /// The table's own, as in our exports, or else the method's.
    pub(crate) fn verified_nodes(&self) -> Budget {
        self.number(0, Detail::VerifiedNodes).unwrap_or(method::VERIFIED_NODES)
    }

    /// The budgets by the stages that the table states, or else by the method's, or else in their
    /// order. Rows without a budget come first. Without stages, all rows share one.
    pub(crate) fn budgets_by_stage(&self) -> Vec<Option<Budget>> {
        let mut places = BTreeMap::new();
        self.rows.iter().for_each(|&(_, _, nodes, place)| _ = places.entry(nodes).or_insert(place));
        if places.len() > MOST_STAGES {
            return vec![None];
        }
        let mut budgets = Vec::new();
        for (nodes, place) in places {
            let stage =
                self.number(place, Detail::Stage).or_else(|| Ladder::default().stage_of(nodes?));
            let stage = stage.filter(|stage| nodes.is_some() && *stage < MOST_STAGES).unwrap_or(0);
            budgets.resize(budgets.len().max(stage), None);
            budgets.push(nodes);
        }
        budgets
    }
}
