//! Declares each figure of a row once. Its field, its JSON and its column follow from that.

use std::borrow::Cow;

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
            #[cfg(feature = "polars")]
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
        mbi_dataset::Cell::Text(|row| $text(&row.$name).into())
    };
    (@cell $name:ident: $kind:ty) => {{
        use $crate::base::row::{Field, FieldType};
        match <$kind as Field>::TYPE {
            FieldType::Int => mbi_dataset::Cell::Int(|row| row.$name.int()),
            FieldType::Float => mbi_dataset::Cell::Float(|row| row.$name.float()),
            FieldType::Bool => mbi_dataset::Cell::Bool(|row| row.$name.int().map(|bit| bit != 0)),
            FieldType::Text => mbi_dataset::Cell::Text(|row| row.$name.text()),
        }
    }};
}

pub(crate) use row;

/// What [`row!`] declares.
pub(crate) trait Row: Sized + 'static {
    #[cfg(feature = "polars")]
    const COLUMNS: &[mbi_dataset::Column<Self>];
}

#[cfg_attr(not(feature = "polars"), allow(dead_code, reason = "only tables have typed columns"))]
pub(crate) enum FieldType {
    Int,
    Float,
    Bool,
    Text,
}

/// A type that a row's figure can have. Each implements the method that its `TYPE` calls for.
#[cfg_attr(not(feature = "polars"), allow(dead_code, reason = "only tables have typed columns"))]
pub(crate) trait Field {
    const TYPE: FieldType;

    fn int(&self) -> Option<i64> {
        None
    }

    fn float(&self) -> Option<f64> {
        None
    }

    fn text(&self) -> Cow<'_, str> {
        Cow::default()
    }
}

macro_rules! fields {
    ($type:ident, $method:ident -> $cell:ty: $($($kind:ty),+ => $get:expr;)+) => {$($(
        impl Field for $kind {
            const TYPE: FieldType = FieldType::$type;

            fn $method(&self) -> $cell {
                let get: fn(&Self) -> $cell = $get;
                get(self)
            }
        }
    )+)+};
}

fields! { Int, int -> Option<i64>:
    u8, u16, u32, i32 => |number| Some((*number).into());
    i64 => |number| Some(*number);
    u64, usize => |number| (*number).try_into().ok();
    Sp => |sp| sp.number().int();
    Budget => |budget| budget.get().int();
}
fields! { Float, float -> Option<f64>: f64 => |number| Some(*number); }
fields! { Bool, int -> Option<i64>: bool => |flag| Some((*flag).into()); }
fields! { Text, text -> Cow<'_, str>:
    String => |text| text.into();
    Pair, Reading, RankBy => |word| word.to_string().into();
    Move => |played| played.uci().into();
    Side, Band, Confidence => |label| label.as_str().into();
}

impl<T: Field> Field for Option<T> {
    const TYPE: FieldType = T::TYPE;

    fn int(&self) -> Option<i64> {
        self.as_ref()?.int()
    }

    fn float(&self) -> Option<f64> {
        self.as_ref()?.float()
    }

    fn text(&self) -> Cow<'_, str> {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}
