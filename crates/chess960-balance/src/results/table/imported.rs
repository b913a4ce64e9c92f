//! A user's table in memory. A *detail* is any column beyond the start and its value, such as the
//! depth.

use std::str::FromStr;

use mbi_import::{Detail, ValueTable};
use mbi_positions::Pair;
use mbi_records::{Budget, Line, Score, Wdl, pluralize};

use crate::base::error::{Refusal, Result};
use crate::base::opening::Opening;
use crate::base::provenance::SourceFile;
use crate::base::stated_options;
use crate::results::engine_info::EngineInfo;
use crate::results::index::SearchedStart;
use crate::results::table_rows::{TableRows, TableSetting};

/// The most rows that a statistical check of a table looks at. More would not change its result.
const MAX_SAMPLED_ROWS: usize = 1000;

/// The sum of an engine's win, draw and loss figures.
const WDL_TOTAL: u16 = 1000;

/// A user's table, with its values converted to centipawns.
#[derive(Debug)]
pub(super) struct ImportedTable {
    pub(super) values: ValueTable,
    pub(super) file: SourceFile,
    /// The rows in order of start. It is empty if the unit of the values is unclear.
    pub(super) rows: Vec<Row>,
    /// Why the table seems not to use the standard numbering, if that is so.
    pub(super) numbering_error: Option<Refusal>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub(super) start: Pair,
    pub(super) cp: i32,
    pub(super) nodes: Option<Budget>,
    /// The row's index in the [`ValueTable`], by which its details are looked up.
    pub(super) table_row: usize,
}

/// Returns at most [`MAX_SAMPLED_ROWS`] rows, spread evenly over the table.
pub(super) fn sample_evenly<T>(rows: &[T]) -> impl ExactSizeIterator<Item = &T> {
    rows.iter().step_by(rows.len().div_ceil(MAX_SAMPLED_ROWS).max(1))
}

impl ImportedTable {
    /// Returns the table, and an error beside it if its values could not be converted to
    /// centipawns.
    pub(super) fn new(values: ValueTable, file: SourceFile) -> (Self, Result<()>) {
        let (centipawns, unit_check) = match values.centipawns() {
            Ok(centipawns) => (centipawns, Ok(())),
            Err(reason) => (Vec::new(), Err(reason.into())),
        };

        let mut rows = Vec::with_capacity(centipawns.len());
        for (table_row, (start, cp)) in centipawns.into_iter().enumerate() {
            let nodes = values.nodes_at(table_row).and_then(|nodes| Budget::new(nodes).ok());
            rows.push(Row { start, cp, nodes, table_row });
        }
        rows.sort_unstable_by_key(|row| row.start);
        (Self { values, file, rows, numbering_error: None }, unit_check)
    }

    /// Names the file as the engine, because the engine that the file states has not been verified.
    pub(super) fn engine_info(&self) -> EngineInfo {
        let engine = format!("{} (SHA-256 {})", self.file.name(), self.file.short_hash());
        EngineInfo { engine, ..EngineInfo::default() }
    }

    /// Returns the budget, if all rows have the same one.
    pub(super) fn common_budget(&self) -> Option<Budget> {
        Budget::new(self.values.nodes()?).ok()
    }

    /// Returns the rows as the searches of an index.
    pub(super) fn searches(&self) -> impl Iterator<Item = SearchedStart> {
        self.rows.iter().map(|row| SearchedStart {
            sp: row.start.white(),
            nodes: row.nodes,
            line: self.line(row.start),
            cut_short: None,
        })
    }

    /// Parses a numeric detail of the row `table_row` of the [`ValueTable`]. A leading `S` is
    /// ignored, since that is how stages are written.
    pub(super) fn parse_detail<T: FromStr>(&self, table_row: usize, detail: Detail) -> Option<T> {
        self.values.detail(table_row, detail).trim_start_matches(['S', 's']).parse().ok()
    }

    fn find(&self, start: Pair) -> Option<Row> {
        let index = self.rows.binary_search_by_key(&start, |row| row.start).ok()?;
        Some(self.rows[index])
    }
}

impl TableRows for ImportedTable {
    fn name(&self) -> String {
        let mut name = format!("{}, column {}", self.file.path.display(), self.values.column());
        if self.values.skipped() > 0 {
            name += &format!(", less {} without a value", pluralize(self.values.skipped(), "row"));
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

    /// The variation may be in UCI or SAN. An illegal variation is left out.
    fn line(&self, start: Pair) -> Option<Line> {
        let row = self.find(start)?;
        let depth = self.parse_detail(row.table_row, Detail::Depth).unwrap_or(0);
        let mut line = Line::new(depth, Score::Cp(row.cp), 0);

        let position = Opening::from(start).position;
        let text = self.values.detail(row.table_row, Detail::Pv);
        let moves = position.variation(text).or_else(|_| position.read_moves(text));
        line.pv = moves.map(|moves| moves.uci()).unwrap_or_default();
        line.wdl = self.wdl(start);
        Some(line)
    }

    /// Only figures that add up to 1,000 are used, since such columns may also count real games.
    fn wdl(&self, start: Pair) -> Option<Wdl> {
        let table_row = self.find(start)?.table_row;
        let wdl = Wdl {
            win: self.parse_detail(table_row, Detail::Win)?,
            draw: self.parse_detail(table_row, Detail::Draw)?,
            loss: self.parse_detail(table_row, Detail::Loss)?,
        };
        let total = wdl.win.saturating_add(wdl.draw).saturating_add(wdl.loss);
        (total == WDL_TOTAL).then_some(wdl)
    }

    fn check_numbering(&self) -> Result<()> {
        match &self.numbering_error {
            Some(error) => Err(error.clone().into()),
            None => Ok(()),
        }
    }

    fn setting(&self) -> TableSetting {
        let further_options = self.values.options().unwrap_or_default();
        TableSetting {
            engine: self.values.engine().map(String::from),
            fingerprint: self.values.fingerprint().map(String::from),
            options: self.values.hash_mb().map(|mb| stated_options::parse(mb, further_options)),
            reading: self.values.reading().and_then(|reading| reading.parse().ok()),
        }
    }
}
