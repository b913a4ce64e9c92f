//! The number of nodes behind each value, and whether these numbers are budgets or counts.
//!
//! A *budget* is the node limit that a search was given, and a *count* is the nodes that it really
//! took. A *stage* is a group of searches with the same budget.

use mbi_records::Nodes;

use crate::{
    cell::{self, Shape},
    error::{Problem, excerpt},
    sheet::{Row, UNREADABLE},
    table::Table,
};

/// The headers of a column of nodes, in order of preference. Plain `nodes` comes last, since it may
/// count the nodes that were searched.
const NODE_HEADERS: [&str; 5] = ["budgetnodes", "nodebudget", "nodelimit", "budget", "nodes"];
const THOUSANDS_SEPARATORS: [char; 6] = ['.', ',', ' ', '\'', '\u{2019}', '\u{202f}'];

/// Counts of nodes that are all multiples of this are taken for budgets.
const ROUND_NODES: u64 = 100;

/// Counts that differ by at least this factor get a note on mixed budgets. Searches with the same
/// limit of nodes or time also differ in their counts, but by far less.
const MIXED_COUNTS_RATIO: u64 = 10;

/// What a table's nodes say of its searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// No row gives its nodes.
    Unstated,
    /// The nodes are budgets, such as 128,000,000. Rows with equal nodes are of one stage.
    Budgets,
    /// The nodes are those that each search took, such as 128,000,412. A row counts as searched
    /// with any budget up to its nodes, but different nodes do not make different stages.
    CountedNodes,
    /// The nodes are those that each search took to reach this depth. There are no stages.
    FixedDepth(u32),
}

/// The nodes of each row that has a value.
#[derive(Debug, Clone)]
pub(crate) struct RowNodes {
    /// The index of the column of nodes.
    column: Option<usize>,
    /// Whether a header says that the nodes are budgets.
    are_called_budgets: bool,
    /// The nodes that the file states for all rows, if no column gives them.
    stated_for_all: Option<u64>,
    /// The nodes of each row, or 0 where a row gives none.
    rows: Vec<u64>,
    are_all_equal: bool,
}

impl RowNodes {
    pub(crate) fn new(table: &Table<'_>) -> Result<Self, Problem> {
        let mut nodes = Self {
            column: None,
            // Only our own exports have a fingerprint, and their nodes are budgets.
            are_called_budgets: table.columns.iter().any(|column| column.name.is("fingerprint")),
            stated_for_all: None,
            rows: Vec::new(),
            are_all_equal: true,
        };
        for name in NODE_HEADERS {
            // A "budget" may also be a time or a depth, as in "5 s". It is then ignored.
            let may_be_other_limit = name == "budget";
            if let Some(column) = table.columns.iter().find(|column| column.name.is(name)) {
                let mut cells = table.sample().map(|row| row.cell(column.index));
                if may_be_other_limit && cells.all(|cell| parse_nodes(cell).is_err()) {
                    continue;
                }
                nodes.column = Some(column.index);
            } else if let Some(text) = table.sheet.metadata_text(name) {
                if may_be_other_limit && parse_nodes(text).is_err() {
                    continue;
                }
                nodes.stated_for_all = parse_nodes(text)?;
            } else {
                continue;
            }
            nodes.are_called_budgets |= name != "nodes";
            break;
        }
        Ok(nodes)
    }

    pub(crate) fn column(&self) -> Option<usize> {
        self.column
    }

    pub(crate) fn push(&mut self, row: Row<'_>) -> Result<(), Problem> {
        if let Some(column) = self.column {
            let nodes = parse_nodes(row.cell(column))?.unwrap_or(0);
            self.are_all_equal &= self.rows.first().is_none_or(|first| *first == nodes);
            self.rows.push(nodes);
        }
        Ok(())
    }

    /// Returns the nodes of the row at `index`.
    pub(crate) fn get(&self, index: usize) -> Option<u64> {
        self.stated_for_all.or_else(|| self.rows.get(index).copied().filter(|nodes| *nodes > 0))
    }

    /// Returns the nodes, if all rows have the same.
    pub(crate) fn common(&self) -> Option<u64> {
        self.get(0).filter(|_| self.are_all_equal)
    }

    /// Decides what the nodes mean. `depths` are the rows' cells of depth, which are empty if there
    /// is no such column.
    pub(crate) fn effort<'d>(&self, mut depths: impl Iterator<Item = &'d str>) -> Effort {
        if self.stated_for_all.is_none() && self.rows.iter().all(|nodes| *nodes == 0) {
            return Effort::Unstated;
        }
        let are_round = self.rows.iter().all(|nodes| nodes.is_multiple_of(ROUND_NODES));
        if self.are_called_budgets || self.are_all_equal || are_round {
            return Effort::Budgets;
        }
        let first = depths.next().unwrap_or_default();
        match first.parse() {
            Ok(depth) if depths.all(|depth| depth == first) => Effort::FixedDepth(depth),
            _ => Effort::CountedNodes,
        }
    }

    /// Returns a note if the rows come from searches of clearly different sizes.
    pub(crate) fn note_on_mixed_budgets(&self, effort: Effort) -> Option<String> {
        let given = self.rows.iter().copied().filter(|nodes| *nodes > 0);
        let fewest = given.clone().min()?;
        let most = given.max()?;
        let is_mixed = match effort {
            Effort::Budgets => most > fewest,
            Effort::CountedNodes => most / MIXED_COUNTS_RATIO >= fewest,
            Effort::Unstated | Effort::FixedDepth(_) => false,
        };
        if !is_mixed {
            return None;
        }
        Some(format!(
            "its values come from searches of {} to {} nodes, and are all ranked together",
            Nodes::new(fewest),
            Nodes::new(most)
        ))
    }
}

/// Parses `128000000`, `128.000.000`, `128 000 000`, `128M`, `1,28E+08` and `128000000.0`. A blank
/// cell gives `None`.
fn parse_nodes(text: &str) -> Result<Option<u64>, Problem> {
    if let Ok(nodes) = text.parse() {
        return Ok(Some(nodes));
    }
    if text == UNREADABLE || Shape::of(text) == Shape::Blank {
        return Ok(None);
    }

    let number = text.strip_prefix('\'').unwrap_or(text).trim_end_matches("nodes").trim();
    let number = cell::without_zero_decimals(number.strip_suffix(",00").unwrap_or(number));
    let nodes =
        parse_grouped(number).or_else(|| parse_scaled(number)).or_else(|| parse_float(number));
    match nodes {
        Some(nodes) => Ok(Some(nodes)),
        None => Err(Problem::NotNodes(excerpt(text))),
    }
}

/// Parses digits in groups of three. Nodes are whole, so any mark before three digits separates
/// thousands.
fn parse_grouped(number: &str) -> Option<u64> {
    let mut groups = number.split(THOUSANDS_SEPARATORS);
    let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3);
    if is_grouped { number.replace(THOUSANDS_SEPARATORS, "").parse().ok() } else { None }
}

/// Parses a number with a suffix or an exponent. A comma that separates no thousands is a decimal
/// mark, as in `1,5M` and `0,128G`.
fn parse_scaled(number: &str) -> Option<u64> {
    let number = number.replace(' ', "");
    let may_have_thousands = !number.starts_with("0,") && !number.contains(['e', 'E']);
    if may_have_thousands && let Ok(nodes) = number.parse::<Nodes>() {
        return Some(nodes.get());
    }
    number.replace(',', ".").parse().ok().map(Nodes::get)
}

/// Parses a number with decimals, and drops them.
fn parse_float(number: &str) -> Option<u64> {
    let nodes: f64 = number.replace(',', ".").parse().ok()?;
    (0.0..u64::MAX as f64).contains(&nodes).then_some(nodes as u64)
}
