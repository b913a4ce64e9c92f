//! Finding the columns that could hold the values.

use crate::{
    column::Column,
    key::{self, Key},
    role::Role,
    table::Table,
};

/// Returns the columns that could hold the values, leaving out the columns of `keys`, which name
/// the starts. Columns that are called evaluations rule out all others.
pub(super) fn candidates<'t>(table: &'t Table<'t>, keys: &[Key<'t>]) -> Vec<&'t Column<'t>> {
    let with_role = |role| table.with_role(role).filter(|column| !key::uses(keys, column));
    let numbers = |role| with_role(role).filter(|column| column.holds_numbers());

    // `eval_cp` wins outright, because our own exports have further evaluations beside it, such as
    // `consensus_cp`.
    let our_values: Vec<_> =
        with_role(Role::Value).filter(|column| column.name.is("evalcp")).collect();
    if !our_values.is_empty() {
        return our_values;
    }
    let evaluations: Vec<_> = numbers(Role::Value).collect();
    if !evaluations.is_empty() {
        return evaluations;
    }

    let mut columns: Vec<_> = numbers(Role::Score).collect();
    if columns.is_empty() {
        // A column that is called the value, but is empty or invalid, is not replaced by another.
        let invalid: Vec<_> = with_role(Role::Value).chain(with_role(Role::Score)).collect();
        if !invalid.is_empty() {
            return invalid;
        }
        columns.extend(numbers(Role::Measure));
    }
    columns.extend(numbers(Role::Unknown));
    columns.sort_by_key(|column| column.index);
    columns
}
