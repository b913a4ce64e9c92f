//! The nodes behind each value, and whether they are budgets.

use mbi_records::Nodes;

use crate::{
    cell::{self, Shape},
    error::{Problem, excerpt},
    names::Name,
    sheet::{Row, UNREADABLE},
    table::Table,
};

/// The headers of a budget. Plain `nodes` comes last, since it may count those that were searched.
const NAMES: [&str; 5] = ["budgetnodes", "nodebudget", "nodelimit", "budget", "nodes"];
/// The marks that part thousands.
const GROUP_MARKS: [char; 6] = ['.', ',', ' ', '\'', '\u{2019}', '\u{202f}'];

/// What a table's nodes say of its searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// No row gives its nodes.
    Unstated,
    /// The nodes are budgets, such as 128,000,000. Rows with equal nodes are of one stage.
    Budgets,
    /// The nodes are those that each search took, such as 128,000,412. A row has had any budget up
    /// to its nodes, but different nodes do not make different stages.
    CountedNodes,
    /// The nodes are those that each search took to reach this depth. There are no stages.
    FixedDepth(u32),
}

#[derive(Debug, Clone)]
pub(crate) struct RowNodes {
    column: Option<usize>,
    /// Whether a header says that the nodes are budgets.
    are_called_budgets: bool,
    /// What the file states for all rows, if no column does.
    stated: Option<u64>,
    /// For each value its nodes, or 0 if its row gives none.
    rows: Vec<u64>,
    are_all_equal: bool,
}

impl RowNodes {
    pub(crate) fn new(table: &Table<'_>) -> Result<Self, Problem> {
        let mut nodes = Self {
            column: None,
            // Only our own exports have a fingerprint, and their nodes are budgets.
            are_called_budgets: table.columns.iter().any(|column| column.name.is("fingerprint")),
            stated: None,
            rows: Vec::new(),
            are_all_equal: true,
        };
        for name in NAMES {
            let column = table.columns.iter().find(|column| column.name.is(name));
            let fact = table.sheet.facts.iter().find(|(fact, _)| Name::new(fact).is(name));
            match (column, fact) {
                // A "budget" may also be a time or a depth, as in "5 s".
                (Some(column), _)
                    if name == "budget"
                        && table.sample().all(|row| parse(row.cell(column.index)).is_err()) =>
                {
                    continue;
                }
                (Some(column), _) => nodes.column = Some(column.index),
                (None, Some((_, text))) if name != "budget" || parse(text).is_ok() => {
                    nodes.stated = parse(text)?;
                }
                _ => continue,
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
            let nodes = parse(row.cell(column))?.unwrap_or(0);
            self.are_all_equal &= self.rows.first().is_none_or(|first| *first == nodes);
            self.rows.push(nodes);
        }
        Ok(())
    }

    pub(crate) fn at(&self, place: usize) -> Option<u64> {
        self.stated.or_else(|| self.rows.get(place).copied().filter(|nodes| *nodes > 0))
    }

    pub(crate) fn of_all(&self) -> Option<u64> {
        self.at(0).filter(|_| self.are_all_equal)
    }

    /// `depths` are the rows' cells of depth, which are empty if there is no such column.
    pub(crate) fn effort<'d>(&self, mut depths: impl Iterator<Item = &'d str>) -> Effort {
        if self.stated.is_none() && self.rows.iter().all(|nodes| *nodes == 0) {
            return Effort::Unstated;
        }
        let are_round = self.rows.iter().all(|nodes| nodes.is_multiple_of(100));
        if self.are_called_budgets || self.are_all_equal || are_round {
            return Effort::Budgets;
        }
        let first = depths.next().unwrap_or_default();
        match first.parse() {
            Ok(depth) if depths.all(|depth| depth == first) => Effort::FixedDepth(depth),
            _ => Effort::CountedNodes,
        }
    }

    pub(crate) fn note_on_mixed_budgets(&self, effort: Effort) -> Option<String> {
        let given = self.rows.iter().copied().filter(|nodes| *nodes > 0);
        let least = given.clone().min()?;
        let most = given.max()?;
        let is_mixed = match effort {
            Effort::Budgets => most > least,
            // Searches of one budget or one time also differ in their counts, but by far less.
            Effort::CountedNodes => most / 10 >= least,
            Effort::Unstated | Effort::FixedDepth(_) => false,
        };
        is_mixed.then(|| {
            format!(
                "its values come from searches of {} to {} nodes, and are all ranked together",
                Nodes::new(least),
                Nodes::new(most)
            )
        })
    }
}

/// Reads `128000000`, `128.000.000`, `128 000 000`, `128M`, `1,28E+08` and `128000000.0`.
fn parse(text: &str) -> Result<Option<u64>, Problem> {
    if let Ok(nodes) = text.parse() {
        return Ok(Some(nodes));
    }
    if text == UNREADABLE || Shape::of(text) == Shape::Blank {
        return Ok(None);
    }
    let count = text.strip_prefix('\'').unwrap_or(text).trim_end_matches("nodes").trim();
    let count = cell::without_zero_decimals(count.strip_suffix(",00").unwrap_or(count));
    // Nodes are whole, so a mark before three digits parts thousands.
    let mut groups = count.split(GROUP_MARKS);
    let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3);
    let digits = count.replace(GROUP_MARKS, "");
    let grouped = digits.parse().ok().filter(|_| is_grouped);
    // A comma that parts no thousands is a decimal mark, as in `1,5M` and `0,128G`.
    let scaled = || {
        let count = count.replace(' ', "");
        let has_thousands = !count.starts_with("0,") && !count.contains(['e', 'E']);
        let nodes = match count.parse() {
            Ok(nodes) if has_thousands => Ok(nodes),
            _ => count.replace(',', ".").parse(),
        };
        nodes.ok().map(Nodes::get)
    };
    let fractional = || {
        let nodes: f64 = count.replace(',', ".").parse().ok()?;
        (0.0..u64::MAX as f64).contains(&nodes).then_some(nodes as u64)
    };
    match grouped.or_else(scaled).or_else(fractional) {
        Some(nodes) => Ok(Some(nodes)),
        None => Err(Problem::NotNodes(excerpt(text))),
    }
}
