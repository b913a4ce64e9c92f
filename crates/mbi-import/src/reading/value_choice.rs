//! The columns that could hold the values.

use crate::{
    column::Column,
    key::{self, Key},
    role::Role,
    table::Table,
};

/// Those that are called evaluations, or without any, all that could be the value.
pub(super) fn all<'t>(table: &'t Table<'t>, keys: &[Key<'t>]) -> Vec<&'t Column<'t>> {
    let free = |role| table.with_role(role).filter(|column| !key::uses(keys, column));
    let numbers = |role| free(role).filter(|column| column.holds_numbers());
    // Our own exports have further evaluations beside their value, such as `consensus_cp`.
    let mut columns: Vec<&Column<'_>> = free(Role::Value).filter(|c| c.name.is("evalcp")).collect();
    if columns.is_empty() {
        columns.extend(numbers(Role::Value));
    }
    if !columns.is_empty() {
        return columns;
    }
    columns.extend(numbers(Role::Score));
    if columns.is_empty() {
        // A column that is called the value but is empty or spoiled is not passed over for another.
        columns.extend(free(Role::Value).chain(free(Role::Score)));
        if !columns.is_empty() {
            return columns;
        }
        columns.extend(numbers(Role::Measure));
    }
    columns.extend(numbers(Role::Unknown));
    columns.sort_by_key(|column| column.index);
    columns
}
