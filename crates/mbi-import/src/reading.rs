//! Choosing the *reading* of a table: the columns that name its starts and hold its values.
//!
//! Exactly one reading must fit the columns' roles. If none fits, or several do, the table is
//! refused with a *remedy* for each possible reading, which is the option that would select it.
//!
//! A *key* is the column, or White's and Black's two columns, that names each row's start.

mod key_choice;
mod value_choice;

use crate::{
    ReadOptions, Remedy, StartKind,
    cell::Shape,
    column::{Column, labels},
    error::{Fault, Problem},
    key::{self, Key},
    preview,
    role::Role,
    table::Table,
};

/// The columns from which a table of values is read.
pub(crate) struct ValueReading<'t> {
    /// At least one key. If there are several, they must name the same start in each row.
    pub(crate) keys: Vec<Key<'t>>,
    pub(crate) value: &'t Column<'t>,
}

/// Returns whether an option or a header says that some column holds values.
pub(crate) fn names_values(table: &Table<'_>, options: &ReadOptions) -> bool {
    let has_values = |column: &Column<'_>| {
        matches!(column.role, Role::Value | Role::Score) && column.profile.shape != Shape::Blank
    };
    options.column.is_some() || table.columns.iter().any(has_values)
}

/// Chooses the keys and the value column of a table of values.
pub(crate) fn of_values<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
) -> Result<ValueReading<'t>, Fault> {
    let given = given_value_column(table, options)?;
    let value_candidates = |keys: &[Key<'t>]| match given {
        Some(column) => vec![column],
        None => value_choice::candidates(table, keys),
    };

    let mut choices = key_choice::candidates(table, options, given)?;
    let leaves_a_value = |keys: &Vec<Key<'t>>| !value_candidates(keys).is_empty();
    if choices.iter().any(leaves_a_value) {
        choices.retain(leaves_a_value);
    }
    // Without a header, two columns of numbers are the start and its value.
    if !table.has_header() && key_choice::filled_columns(table).count() == 2 {
        choices.truncate(1);
    }
    let keys = key_choice::require_one(table, choices, None)?;

    let value = match value_candidates(&keys)[..] {
        [value] if key::uses(&keys, value) => return Err(Problem::KeyIsValue(value.label()).into()),
        [value] => value,
        [] => return Err(refuse(table, Problem::NoValueColumn, [Remedy::Column(None)])),
        ref several => {
            let problem = Problem::UnclearValue(labels(several.iter().copied()));
            return Err(refuse(table, problem, column_remedies(table, several)));
        }
    };
    if options.key.is_none() {
        key_choice::check_not_a_guess(table, &keys, Some(value))?;
    }
    Ok(ValueReading { keys, value })
}

/// Returns the column that the options name as the value, if they name one.
fn given_value_column<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
) -> Result<Option<&'t Column<'t>>, Fault> {
    let Some(name) = &options.column else { return Ok(None) };
    match table.column(name) {
        Ok(column) => Ok(Some(column)),
        Err(problem) => Err(refuse(table, problem, [Remedy::Column(None)])),
    }
}

/// Chooses the keys of a list. The caller must still check each cell of the [`unexplained`]
/// columns.
pub(crate) fn of_list<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
    kind: StartKind,
) -> Result<Vec<Key<'t>>, Fault> {
    let mut choices = key_choice::candidates(table, options, None)?;
    if kind == StartKind::Pairs
        && let Some(sides) = key_choice::headerless_sides(table, &choices)
    {
        choices = vec![vec![sides]];
    }
    let keys = key_choice::require_one(table, choices, Some(kind))?;
    if options.key.is_none() {
        key_choice::check_not_a_guess(table, &keys, None)?;
    }
    Ok(keys)
}

/// Refuses to take a table for a plain list if a column of numbers with no known meaning may hold
/// its values.
pub(crate) fn check_has_no_values(
    table: &Table<'_>,
    options: &ReadOptions,
    kind: StartKind,
) -> Result<(), Fault> {
    if options.key.is_some() {
        return Ok(());
    }
    let keys = match of_list(table, options, kind) {
        Ok(keys) => keys,
        // A list's key may be unclear only because the values look like starts too.
        Err(fault) => of_values(table, options).map_err(|_| fault)?.keys,
    };
    let numbers: Vec<&Column<'_>> = unknown_numbers(table, &keys).collect();
    if numbers.is_empty() {
        return Ok(());
    }

    let mut remedies = column_remedies(table, &numbers);
    if is_settled_by(table, keys[0]) {
        remedies.push(keys[0].remedy(table));
    }
    if kind == StartKind::Positions {
        let choices = key_choice::candidates(table, options, None)?;
        if key_choice::headerless_sides(table, &choices).is_some() {
            remedies.push(Remedy::ReadAsPairs);
        }
    }
    Err(refuse(table, Problem::ValuesOrList(labels(numbers)), remedies))
}

/// Returns the columns beside the keys that could hold further starts.
pub(crate) fn unexplained<'t>(
    table: &'t Table<'t>,
    keys: &[Key<'t>],
) -> impl Iterator<Item = &'t Column<'t>> {
    table.columns.iter().filter(|column| {
        let profile = &column.profile;
        let holds_other_numbers =
            column.holds_numbers() && (!profile.fits_sp_numbers || column.name.mentions_a_value());
        let could_hold_starts =
            matches!(column.role, Role::Number | Role::Unknown) || column.role.is_start_or_side();
        let is_counter = profile.counts_rows && column.role == Role::Number;
        let is_explained = key::uses(keys, column) || holds_other_numbers || is_counter;
        could_hold_starts && !is_explained
    })
}

/// Returns the columns beside the keys that hold numbers of no known meaning.
pub(crate) fn unknown_numbers<'t>(
    table: &'t Table<'t>,
    keys: &[Key<'t>],
) -> impl Iterator<Item = &'t Column<'t>> {
    let unknown = table.with_role(Role::Unknown);
    unknown.filter(|column| column.holds_numbers() && !key::uses(keys, column))
}

/// Returns whether naming this key in an option would settle how a list is read. Without a header
/// it does not if another column holds starts in the same notation: `12, 57, 203` may well be three
/// starts.
pub(crate) fn is_settled_by(table: &Table<'_>, key: Key<'_>) -> bool {
    let is_alike = |other: &Column<'_>| {
        key.columns().any(|key_column| key_column.holds_numbers() == other.holds_numbers())
            && (other.profile.fits_sp_numbers || other.profile.shape.is_start())
    };
    table.has_header() || !unexplained(table, &[key]).any(is_alike)
}

/// Builds a refusal that offers these remedies, and shows the first rows.
pub(crate) fn refuse(
    table: &Table<'_>,
    problem: impl Into<Fault>,
    remedies: impl IntoIterator<Item = Remedy>,
) -> Fault {
    problem.into().with_remedies(remedies).with_preview(preview::lines(table))
}

fn column_remedies(table: &Table<'_>, columns: &[&Column<'_>]) -> Vec<Remedy> {
    columns.iter().map(|column| Remedy::Column(Some(table.option_value(column)))).collect()
}
