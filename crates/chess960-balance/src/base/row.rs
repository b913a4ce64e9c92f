//! Declares each figure of a row once. Its field, its JSON and its column follow from that.

use mbi_dataset::{Cell, Column};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Reading};
use mbi_schedule::{Band, Confidence, Side};
use mbi_stats::RankBy;
use mbi_uci::Move;

/// Declares a row as `name: Type = value;` for each figure, computed from the fields of a source.
///
/// `, column_text = f` writes its column as the text `f(&value)`.
macro_rules! row {
    (
        $(#[$meta:meta])*
        pub struct $row:ident from $source:ident { $($part:ident),+ } {$(
            $(#[$field_meta:meta])+
            $name:ident: $kind:ty = $value:expr
            $(, column_text = $text:expr)? ;
        )+}
    ) => {
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[non_exhaustive]
        pub struct $row {
            $($(#[$field_meta])+ pub $name: $kind,)+
        }

        impl $crate::base::row::Row for $row {
            const COLUMNS: &[mbi_dataset::Column<Self>] =
                &[$((stringify!($name), row!(@cell $name: $kind $(, $text)?)),)+];
        }

        impl $row {
            pub(crate) fn new($source { $($part),+ }: $source) -> Self {
                Self { $($name: $value,)+ }
            }
        }
    };
    (@cell $name:ident: $kind:ty, $text:expr) => {
        |row| mbi_dataset::Cell::Text(row.map(|row| $text(&row.$name)).unwrap_or_default().into())
    };
    (@cell $name:ident: $kind:ty) => {
        |row| <$kind as $crate::base::row::Field>::cell(row.map(|row| &row.$name))
    };
}

pub(crate) use row;

/// What [`row!`] declares.
pub(crate) trait Row: Sized + 'static {
    const COLUMNS: &[Column<Self>];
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
