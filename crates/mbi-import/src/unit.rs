//! Inferring whether a column's values are centipawns or pawns, or no evaluations at all.

use crate::{
    Remedy, Unit,
    column::Column,
    error::{Fault, Problem},
    names::Heading,
    role::Role,
    table::Table,
};

/// A value of at least this size suggests centipawns, because no start gives either side this many
/// pawns.
const IMPLAUSIBLE_PAWNS: f64 = 10.0;
/// Values may be White's share of the points if their mean is at least this fraction of a full
/// score. White wins a little over half of the points, while the mean evaluation is about 0.3
/// pawns.
const MIN_MEAN_SCORE: f64 = 0.4;

/// Why a column's values have no known unit.
#[derive(Debug, Clone, Copy)]
pub(crate) enum UnitProblem {
    Unclear,
    /// The values may be points from games. If they are evaluations after all, this is their unit.
    MayBePoints(Unit),
    Percentages,
}

impl UnitProblem {
    /// Returns the refusal for the column with this label.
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

/// Returns the unit that the file states or the values show. Fails if the two conflict, or if
/// neither tells.
pub(crate) fn infer(
    table: &Table<'_>,
    column: &Column<'_>,
    stated: Option<Unit>,
    values: impl ExactSizeIterator<Item = f64> + Clone,
) -> Result<Unit, UnitProblem> {
    let has_fractions = values.clone().any(|value| value.fract() != 0.0);
    let has_large = values.clone().any(|value| value.abs() >= IMPLAUSIBLE_PAWNS);
    let apparent = match (has_fractions, has_large) {
        (true, false) => Some(Unit::Pawns),
        (false, true) => Some(Unit::Centipawns),
        _ => None,
    };

    if let Some(stated) = stated {
        let conflicts = apparent.is_some_and(|apparent| apparent != stated);
        return if conflicts { Err(UnitProblem::Unclear) } else { Ok(stated) };
    }
    if column.role == Role::Measure || column.name.is("whitescore") {
        return Err(UnitProblem::Unclear);
    }
    let unit = apparent.ok_or(UnitProblem::Unclear)?;
    if may_be_points(table, column, values) {
        return Err(UnitProblem::MayBePoints(unit));
    }
    Ok(unit)
}

/// Returns whether values that no header calls evaluations could be points from games, or a share
/// of them.
fn may_be_points(
    table: &Table<'_>,
    column: &Column<'_>,
    mut values: impl ExactSizeIterator<Item = f64> + Clone,
) -> bool {
    let is_called_evaluation = matches!(column.heading, Heading::Evaluation | Heading::Engine)
        || column.name.has_any(&["advantage", "edge"])
        || table.sheet.has_prose_names;
    if is_called_evaluation || values.clone().any(|value| value < 0.0) {
        return false;
    }

    let largest = values.clone().fold(0.0, f64::max);
    let mean = values.clone().sum::<f64>() / values.len() as f64;
    // A score may be a fraction, a percentage or in thousandths.
    let full_score = [1.0, 100.0, 1000.0].into_iter().find(|full_score| largest <= *full_score);
    let looks_like_scores =
        full_score.is_some_and(|full_score| mean >= MIN_MEAN_SCORE * full_score);
    let looks_like_half_points =
        largest < IMPLAUSIBLE_PAWNS && values.all(|value| (2.0 * value).fract() == 0.0);
    let mentions_games = column.name.has_any(&["point"])
        || table.columns.iter().any(|other| other.name.has_any(&["games", "played"]));
    looks_like_scores || looks_like_half_points || mentions_games
}
