//! Turns the fields of a row into the cells of an exported table.

use mbi_dataset::{Cell, Column};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Band, Confidence, Side};
use mbi_stats::RankBy;
use mbi_uci::Move;

/// A type whose values are the rows of an exported table.
pub(crate) trait Row: Sized + 'static {
    const COLUMNS: &[Column<Self>];
}

/// The cell for one field of a row. Without a row the cell is empty, but has the column's type.
pub(crate) fn cell<'a, R, T: Field + 'a>(row: Option<&'a R>, field: fn(&R) -> &T) -> Cell<'a> {
    T::cell(row.map(field))
}

/// A type that a row's figure can have.
pub(crate) trait Field {
    fn cell(figure: Option<&Self>) -> Cell<'_>;
}

macro_rules! fields {
    ($($($kind:ty),+ => |$figure:ident| $cell:expr;)+) => {$($(
        impl Field for $kind {
            fn cell($figure: Option<&Self>) -> Cell<'_> {
                $cell
            }
        }
    )+)+};
}

fields! {
    u8, u16, u32, i32 => |number| Cell::Int(number.copied().map(i64::from));
    i64 => |number| Cell::Int(number.copied());
    u64, usize => |number| Cell::Int(number.and_then(|number| (*number).try_into().ok()));
    Sp => |sp| Cell::Int(sp.map(|sp| sp.number().into()));
    Budget => |budget| Cell::Int(budget.and_then(|budget| budget.get().try_into().ok()));
    f64 => |number| Cell::Float(number.copied());
    bool => |flag| Cell::Bool(flag.copied());
    String => |text| Cell::Text(text.map_or("", String::as_str).into());
    Move => |played| Cell::Text(played.map_or("", Move::uci).into());
    Side, Band, Confidence => |label| Cell::Text(label.map_or("", |label| label.as_str()).into());
    Pair, Reading, RankBy => |word| Cell::Text(word.map(Self::to_string).unwrap_or_default().into());
}

impl<T: Field> Field for Option<T> {
    fn cell(figure: Option<&Self>) -> Cell<'_> {
        T::cell(figure.and_then(Self::as_ref))
    }
}
