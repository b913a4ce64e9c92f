//! A column of a table, and the *profile* that sums up what its cells look like.

use mbi_positions::Sp;

use crate::{
    Unit,
    cell::{self, Shape},
    error::excerpt,
    names::{Heading, Name},
    number,
    role::Role,
};

/// A message names at most this many columns.
const MAX_LABELS: usize = 30;

/// One column of a table, with all that is known of its meaning.
pub(crate) struct Column<'a> {
    pub(crate) index: usize,
    /// The header as it is written, which is empty if there is none.
    pub(crate) header: &'a str,
    pub(crate) name: Name,
    pub(crate) heading: Heading,
    pub(crate) profile: Profile,
    pub(crate) role: Role,
    /// The unit that a row of units below the header gives.
    pub(crate) unit: Option<Unit>,
}

impl Column<'_> {
    /// Returns the name by which messages refer to the column.
    pub(crate) fn label(&self) -> String {
        match self.header {
            "" => format!("column {}", self.index + 1),
            header => format!("{:?}", excerpt(header)),
        }
    }

    pub(crate) fn holds_numbers(&self) -> bool {
        self.profile.shape.is_number()
    }
}

/// Lists the labels of some columns for a message.
pub(crate) fn labels<'c>(columns: impl IntoIterator<Item = &'c Column<'c>>) -> String {
    columns.into_iter().take(MAX_LABELS).map(Column::label).collect::<Vec<_>>().join(", ")
}

/// What the cells of a column look like. The majority decides, so that one mistyped cell is refused
/// with its line, and does not change how the table is read.
pub(crate) struct Profile {
    /// The shape of most cells that are not blank.
    pub(crate) shape: Shape,
    /// Whether most cells could be SP numbers.
    pub(crate) fits_sp_numbers: bool,
    /// Whether the column holds numbers, all of which are whole.
    pub(crate) holds_integers: bool,
    /// Whether the cells run 0, 1, 2 or 1, 2, 3 through all the rows.
    pub(crate) counts_rows: bool,
}

impl Profile {
    pub(crate) fn of<'c>(
        sample: impl Iterator<Item = &'c str>,
        all_cells: impl Iterator<Item = &'c str>,
    ) -> Self {
        let (cells, shapes): (Vec<&str>, Vec<Shape>) = sample
            .map(|cell| (cell, Shape::of(cell)))
            .filter(|(_, shape)| *shape != Shape::Blank)
            .unzip();
        let shape = usual_shape(&shapes);

        let fractions = cells.iter().filter(|cell| has_fraction(cell)).count();
        let sp_numbers = cells.iter().filter(|cell| is_sp_number(cell)).count();
        let is_mostly_sp_numbers = 2 * sp_numbers >= cells.len() && 2 * fractions < cells.len();
        Self {
            shape,
            fits_sp_numbers: shape.is_number() && is_mostly_sp_numbers,
            holds_integers: shape.is_number() && fractions == 0,
            counts_rows: counts_rows(all_cells),
        }
    }
}

fn has_fraction(cell: &str) -> bool {
    number::parse_number(cell).is_some_and(|number| number.value.fract() != 0.0)
}

fn is_sp_number(cell: &str) -> bool {
    parse_list_number(cell).is_some_and(|number| number <= Sp::COUNT)
}

/// Parses a whole number, which may be followed by the point or bracket of a numbered list.
fn parse_list_number(cell: &str) -> Option<usize> {
    cell::parse_start_number(cell.trim_end_matches(['.', ')', ':', ','])).map(usize::from)
}

fn counts_rows<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let mut numbers = cells.map(|cell| cell.parse().ok().or_else(|| parse_list_number(cell)));
    let Some(first @ (0 | 1)) = numbers.next().flatten() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

/// Returns the shape that describes at least half of the cells.
fn usual_shape(shapes: &[Shape]) -> Shape {
    let is_usual = |test: fn(Shape) -> bool| {
        2 * shapes.iter().filter(|shape| test(**shape)).count() >= shapes.len()
    };
    if shapes.is_empty() {
        Shape::Blank
    } else if is_usual(Shape::could_be_start) && !shapes.contains(&Shape::Number) {
        // A list may mix notations, and then has the shape of the most general one.
        let most_general_first = [Shape::Fen, Shape::Pair, Shape::BackRank];
        most_general_first
            .into_iter()
            .find(|shape| shapes.contains(shape))
            .unwrap_or(Shape::StartNumber)
    } else if is_usual(Shape::is_number) {
        Shape::Number
    } else if is_usual(Shape::is_start) {
        shapes.iter().copied().find(|shape| shape.is_start()).unwrap_or(Shape::Text)
    } else {
        Shape::Text
    }
}
