//! Whether a column counts centipawns or pawns, or holds no evaluations at all.

use crate::{
    Remedy, Unit,
    column::Column,
    error::{Fault, Problem},
    names::Heading,
    role::Role,
    table::Table,
};

/// No start is this many pawns up, while a table in centipawns soon has a value this large.
const IMPLAUSIBLE_PAWNS: f64 = 10.0;
/// White wins a little over half of the points, while an evaluation is about 0.3 pawns on average.
const LOWEST_MEAN_SHARE: f64 = 0.4;

/// Why a column's values have no known unit.
#[derive(Debug, Clone, Copy)]
pub(crate) enum UnitDoubt {
    Unclear,
    /// They may be points from games. If they are evaluations, this is their unit.
    MayBePoints(Unit),
    Percentages,
}

impl UnitDoubt {
    pub(crate) fn refusal(self, label: &str) -> Fault {
        let label = label.to_owned();
        let (problem, units) = match self {
            Self::Unclear => (Problem::UnclearUnit(label), vec![Unit::Centipawns, Unit::Pawns]),
            Self::MayBePoints(unit) => (Problem::MayBePoints(label), vec![unit]),
            Self::Percentages => (Problem::Percentages(label), Vec::new()),
        };
        Fault::from(problem).with_remedies(units.into_iter().map(|unit| Remedy::Unit(Some(unit))))
    }
}

/// The unit that the file states or the values show, unless they conflict or neither says.
pub(crate) fn infer(
    table: &Table<'_>,
    column: &Column<'_>,
    stated: Option<Unit>,
    values: impl ExactSizeIterator<Item = f64> + Clone,
) -> Result<Unit, UnitDoubt> {
    let has_fractions = values.clone().any(|value| value.fract() != 0.0);
    let has_large = values.clone().any(|value| value.abs() >= IMPLAUSIBLE_PAWNS);
    let shown = match (has_fractions, has_large) {
        (true, false) => Some(Unit::Pawns),
        (false, true) => Some(Unit::Centipawns),
        _ => None,
    };
    let is_no_evaluation = column.role == Role::Measure || column.name.is("whitescore");
    match (stated, shown) {
        (Some(stated), shown) if shown.is_none_or(|shown| shown == stated) => Ok(stated),
        (None, _) if is_no_evaluation => Err(UnitDoubt::Unclear),
        (None, Some(shown)) if may_be_points(table, column, values) => {
            Err(UnitDoubt::MayBePoints(shown))
        }
        (None, Some(shown)) => Ok(shown),
        _ => Err(UnitDoubt::Unclear),
    }
}

/// Whether values that no header calls evaluations could be points, or a share of them.
fn may_be_points(
    table: &Table<'_>,
    column: &Column<'_>,
    mut values: impl ExactSizeIterator<Item = f64> + Clone,
) -> bool {
    let is_called_evaluation = matches!(column.heading, Heading::Evaluation | Heading::Engine)
        || column.name.has_any(&["advantage", "edge"])
        || table.sheet.names_are_prose;
    if is_called_evaluation || values.clone().any(|value| value < 0.0) {
        return false;
    }
    let largest = values.clone().fold(0.0, f64::max);
    let mean = values.clone().sum::<f64>() / values.len() as f64;
    let whole = [1.0, 100.0, 1000.0].into_iter().find(|whole| largest <= *whole);
    whole.is_some_and(|whole| mean >= LOWEST_MEAN_SHARE * whole)
        || column.name.has_any(&["point"])
        || table.columns.iter().any(|other| other.name.has_any(&["games", "played"]))
        || largest < IMPLAUSIBLE_PAWNS && values.all(|value| (2.0 * value).fract() == 0.0)
}
