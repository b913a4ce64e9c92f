use serde::Serialize;

use crate::format::{figure, plain};

/// A number of one row, which its table and the card beside the board show without knowing it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Figure {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) value: Option<f64>,
}

impl Figure {
    /// The figure that exports call `name`, shown under `label`.
    pub fn new(name: impl Into<String>, label: impl Into<String>, value: Option<f64>) -> Self {
        Self { name: name.into(), label: label.into(), value }
    }
}

/// The figures of one row.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Figures(pub(crate) Vec<Figure>);

impl Figures {
    /// The cell under a column.
    pub(crate) fn text(&self, column: &Figure) -> String {
        let own = self.0.iter().find(|own| own.name == column.name);
        figure(own.and_then(|own| own.value), plain)
    }
}

/// One figure for each column of a table: those that any row has a value for.
pub(crate) fn columns<'a>(rows: impl IntoIterator<Item = &'a Figures>) -> Vec<&'a Figure> {
    let mut columns: Vec<&Figure> = Vec::new();
    for figure in rows.into_iter().flat_map(|row| &row.0).filter(|figure| figure.value.is_some()) {
        if columns.iter().all(|known| known.name != figure.name) {
            columns.push(figure);
        }
    }
    columns
}
