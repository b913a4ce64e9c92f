//! The rows of a user's table, with whatever details each has.

use mbi_import::{Detail, ValueTable};
use mbi_positions::Pair;
use mbi_records::{Budget, Line, Score, Wdl, counted};

use crate::base::error::{Refusal, Result};
use crate::base::opening::Opening;
use crate::base::provenance::SourceFile;
use crate::base::stated_options;
use crate::results::engine_info::EngineInfo;
use crate::results::index::SearchedStart;
use crate::results::stated::{StatedRows, StatedSetting};

#[derive(Debug)]
pub(super) struct Imported {
    pub(super) values: ValueTable,
    pub(super) file: SourceFile,
    /// In order of start. There are none if the unit of the values is unclear.
    pub(super) rows: Vec<Row>,
    pub(super) numbering_doubt: Option<Refusal>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub(super) start: Pair,
    pub(super) cp: i32,
    pub(super) nodes: Option<Budget>,
    /// Its index among the table's values, by which its details are found.
    pub(super) index: usize,
}

impl Imported {
    /// The table, with the reason why its values are no centipawns if they are not.
    pub(super) fn new(values: ValueTable, file: SourceFile) -> (Self, Result<()>) {
        let (centipawns, unit_is_known) = match values.centipawns() {
            Ok(centipawns) => (centipawns, Ok(())),
            Err(reason) => (Vec::new(), Err(reason.into())),
        };
        let rows = centipawns.into_iter().enumerate().map(|(index, (start, cp))| {
            let nodes = values.nodes_at(index).and_then(|nodes| Budget::new(nodes).ok());
            Row { start, cp, nodes, index }
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable_by_key(|row| row.start);
        (Self { values, file, rows, numbering_doubt: None }, unit_is_known)
    }

    /// Every exported row names the file as its engine, since we cannot vouch for what the file says.
    pub(super) fn engine_info(&self) -> EngineInfo {
        let engine = format!("{} (SHA-256 {})", self.file.name(), self.file.short_hash());
        EngineInfo { engine, ..EngineInfo::default() }
    }

    /// The budget, if all rows have the same.
    pub(super) fn common_budget(&self) -> Option<Budget> {
        Budget::new(self.values.nodes()?).ok()
    }

    /// The rows as the starts of an index.
    pub(super) fn searches(&self) -> impl Iterator<Item = SearchedStart> {
        self.rows.iter().map(|row| SearchedStart {
            sp: row.start.white(),
            nodes: row.nodes,
            line: self.line(row.start),
            cut_short: None,
        })
    }

    pub(super) fn number<T: std::str::FromStr>(&self, place: usize, detail: Detail) -> Option<T> {
        self.values.detail(place, detail).trim_start_matches(['S', 's']).parse().ok()
    }

    fn find(&self, start: Pair) -> Option<Row> {
        self.rows.binary_search_by_key(&start, |row| row.start).ok().map(|at| self.rows[at])
    }
}

impl StatedRows for Imported {
    fn name(&self) -> String {
        let mut name = format!("{}, column {}", self.file.path.display(), self.values.column());
        if self.values.skipped() > 0 {
            name += &format!(", less {} without a value", counted(self.values.skipped(), "row"));
        }
        format!("{name} (SHA-256 {})", self.file.short_hash())
    }

    fn numbers(&self) -> &[(Pair, f64)] {
        self.values.values()
    }

    fn centipawns(&self) -> Result<Vec<(Pair, i32)>> {
        Ok(self.values.centipawns()?)
    }

    fn nodes(&self, start: Pair) -> Option<Budget> {
        self.find(start)?.nodes
    }

    /// A variation that is not legal is left out.
    fn line(&self, start: Pair) -> Option<Line> {
        let row = self.find(start)?;
        let depth = self.number(row.index, Detail::Depth).unwrap_or(0);
        let mut line = Line::new(depth, Score::Cp(row.cp), 0);
        let position = Opening::from(start).position;
        let text = self.values.detail(row.index, Detail::Pv);
        let moves = position.variation(text).or_else(|_| position.read_moves(text));
        line.pv = moves.map(|moves| moves.uci()).unwrap_or_default();
        line.wdl = self.wdl(start);
        Some(line)
    }

    /// Only shares of 1,000 games count, since such columns may also count real games.
    fn wdl(&self, start: Pair) -> Option<Wdl> {
        let index = self.find(start)?.index;
        let [win, draw, loss] =
            [Detail::Win, Detail::Draw, Detail::Loss].map(|share| self.number(index, share));
        let wdl = Wdl { win: win?, draw: draw?, loss: loss? };
        (wdl.win.saturating_add(wdl.draw).saturating_add(wdl.loss) == 1000).then_some(wdl)
    }

    fn check_numbering(&self) -> Result<()> {
        self.numbering_doubt.clone().map_or(Ok(()), |doubt| Err(doubt.into()))
    }

    fn setting(&self) -> StatedSetting {
        let further_options = self.values.options().unwrap_or_default();
        StatedSetting {
            engine: self.values.engine().map(String::from),
            fingerprint: self.values.fingerprint().map(String::from),
            options: self.values.hash_mb().map(|mb| stated_options::read(mb, further_options)),
            reading: self.values.reading().and_then(|reading| reading.parse().ok()),
        }
    }
}
