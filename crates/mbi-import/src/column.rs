//! A column, and what its cells look like.

use mbi_positions::Sp;

use crate::{
    Unit,
    cell::{self, Shape},
    error::excerpt,
    names::{Heading, Name},
    number,
    role::Role,
};

/// How many columns a message names.
const MOST_LABELS: usize = 30;

pub(crate) struct Column<'a> {
    pub(crate) index: usize,
    pub(crate) header: &'a str,
    pub(crate) name: Name,
    pub(crate) heading: Heading,
    pub(crate) profile: Profile,
    pub(crate) role: Role,
    /// The unit in a row below the header.
    pub(crate) unit: Option<Unit>,
}

impl Column<'_> {
    /// How messages name the column.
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

pub(crate) fn labels<'c>(columns: impl IntoIterator<Item = &'c Column<'c>>) -> String {
    columns.into_iter().take(MOST_LABELS).map(Column::label).collect::<Vec<_>>().join(", ")
}

/// What the cells of a column look like. It goes by most of them, so that one slip is refused with
/// its line and does not change how the table is read.
pub(crate) struct Profile {
    pub(crate) shape: Shape,
    /// Whether its numbers could be SP numbers.
    pub(crate) fits_sp_numbers: bool,
    /// Whether it holds only whole numbers, be they SP numbers or not.
    pub(crate) holds_integers: bool,
    /// Whether it runs 0, 1, 2 or 1, 2, 3 through all the rows.
    pub(crate) counts_rows: bool,
}

impl Profile {
    pub(crate) fn of<'c>(
        sample: impl Iterator<Item = &'c str>,
        all_cells: impl Iterator<Item = &'c str>,
    ) -> Self {
        let filled = sample.map(|cell| (cell, Shape::of(cell)));
        let (cells, shapes): (Vec<&str>, Vec<Shape>) =
            filled.filter(|(_, shape)| *shape != Shape::Blank).unzip();
        let shape = usual_shape(&shapes);
        let numbers = cells.iter().filter_map(|cell| number::parse_number(cell));
        let holds_integers = shape.is_number() && numbers.clone().all(|n| n.value.fract() == 0.0);
        let fractions = numbers.filter(|number| number.value.fract() != 0.0).count();
        let in_range = cells.iter().filter(|cell| is_sp_number(cell)).count();
        let fits_sp_numbers =
            shape.is_number() && 2 * in_range >= cells.len() && 2 * fractions < cells.len();
        Self { shape, fits_sp_numbers, holds_integers, counts_rows: counts_rows(all_cells) }
    }
}

fn is_sp_number(cell: &str) -> bool {
    plain_number(cell).is_some_and(|number| number <= Sp::COUNT)
}

/// A whole number, which may have the point or bracket of a numbered list after it.
fn plain_number(cell: &str) -> Option<usize> {
    cell::whole(cell.trim_end_matches(['.', ')', ':', ','])).map(usize::from)
}

fn counts_rows<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let mut numbers = cells.map(|cell| cell.parse().ok().or_else(|| plain_number(cell)));
    match numbers.next() {
        Some(Some(first @ (0 | 1))) => (first + 1..).zip(numbers).all(|(next, n)| n == Some(next)),
        _ => false,
    }
}

fn usual_shape(shapes: &[Shape]) -> Shape {
    let is_usual = |test: fn(Shape) -> bool| {
        2 * shapes.iter().filter(|shape| test(**shape)).count() >= shapes.len()
    };
    if shapes.is_empty() {
        Shape::Blank
    } else if is_usual(Shape::could_be_start) && !shapes.contains(&Shape::Number) {
        // A list may mix notations, and is then as wide as the widest of them.
        let widest_first = [Shape::Fen, Shape::Pair, Shape::Rank];
        widest_first.into_iter().find(|shape| shapes.contains(shape)).unwrap_or(Shape::Whole)
    } else if is_usual(Shape::is_number) {
        Shape::Number
    } else if is_usual(Shape::is_start) {
        shapes.iter().copied().find(|shape| shape.is_start()).unwrap_or(Shape::Text)
    } else {
        Shape::Text
    }
}
