//! Turns the fields of a row into the cells of an exported table.
//!
//! A row type lists its columns in [`Row::COLUMNS`], each as a name and a function that calls
//! [`cell`]. The columns of the public rows are their JSON fields in the same order, which
//! `results/column_tests.rs` checks.

use std::borrow::Cow;

use mbi_dataset::{Cell, Column};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Band, Confidence, Side};
use mbi_stats::RankBy;
use mbi_uci::Move;

/// A type whose values are the rows of an exported table.
pub(crate) trait Row: Sized + 'static {
    /// The table's columns, from left to right.
    const COLUMNS: &[Column<Self>];
}

/// Returns the cell for the field that `field` picks from `row`.
///
/// A writer passes `None` as the row to learn the column's type, and gets an empty cell of that
/// type.
pub(crate) fn cell<'a, R, T: ToCell + 'a>(row: Option<&'a R>, field: fn(&R) -> &T) -> Cell<'a> {
    T::to_cell(row.map(field))
}

/// A type that a field of a row can have.
pub(crate) trait ToCell {
    /// Converts a value to a cell. `None` gives an empty cell of the same type.
    fn to_cell(value: Option<&Self>) -> Cell<'_>;
}

impl<T: ToCell> ToCell for Option<T> {
    fn to_cell(value: Option<&Self>) -> Cell<'_> {
        T::to_cell(value.and_then(Option::as_ref))
    }
}

/// A primitive integer. A value that does not fit an `i64` gives an empty cell.
pub(crate) trait Integer: Copy + TryInto<i64> {}

impl Integer for u8 {}
impl Integer for u16 {}
impl Integer for u32 {}
impl Integer for u64 {}
impl Integer for usize {}
impl Integer for i32 {}
impl Integer for i64 {}

impl<T: Integer> ToCell for T {
    fn to_cell(number: Option<&Self>) -> Cell<'_> {
        integer_cell(number.copied())
    }
}

impl ToCell for Sp {
    fn to_cell(sp: Option<&Self>) -> Cell<'_> {
        integer_cell(sp.map(|sp| sp.number()))
    }
}

impl ToCell for Budget {
    fn to_cell(budget: Option<&Self>) -> Cell<'_> {
        integer_cell(budget.map(|budget| budget.get()))
    }
}

impl ToCell for f64 {
    fn to_cell(number: Option<&Self>) -> Cell<'_> {
        Cell::Float(number.copied())
    }
}

impl ToCell for bool {
    fn to_cell(flag: Option<&Self>) -> Cell<'_> {
        Cell::Bool(flag.copied())
    }
}

impl ToCell for String {
    fn to_cell(text: Option<&Self>) -> Cell<'_> {
        text_cell(text)
    }
}

impl ToCell for Move {
    fn to_cell(played: Option<&Self>) -> Cell<'_> {
        text_cell(played.map(Move::uci))
    }
}

impl ToCell for Side {
    fn to_cell(side: Option<&Self>) -> Cell<'_> {
        text_cell(side.map(|side| side.as_str()))
    }
}

impl ToCell for Band {
    fn to_cell(band: Option<&Self>) -> Cell<'_> {
        text_cell(band.map(|band| band.as_str()))
    }
}

impl ToCell for Confidence {
    fn to_cell(confidence: Option<&Self>) -> Cell<'_> {
        text_cell(confidence.map(|confidence| confidence.as_str()))
    }
}

impl ToCell for Pair {
    fn to_cell(pair: Option<&Self>) -> Cell<'_> {
        text_cell(pair.map(Self::to_string))
    }
}

impl ToCell for Reading {
    fn to_cell(reading: Option<&Self>) -> Cell<'_> {
        text_cell(reading.map(Self::to_string))
    }
}

impl ToCell for RankBy {
    fn to_cell(rank_by: Option<&Self>) -> Cell<'_> {
        text_cell(rank_by.map(Self::to_string))
    }
}

fn integer_cell(number: Option<impl Integer>) -> Cell<'static> {
    Cell::Int(number.and_then(|number| number.try_into().ok()))
}

/// Returns a cell with this text, or an empty text cell for `None`.
pub(crate) fn text_cell<'a>(text: Option<impl Into<Cow<'a, str>>>) -> Cell<'a> {
    Cell::Text(text.map(Into::into).unwrap_or_default())
}
