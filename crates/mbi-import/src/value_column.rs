//! Choosing the column that holds the values.

use crate::{
    ReadOptions,
    cell::Shape,
    error::Problem,
    keys::Keys,
    names::ValueClaim,
    table::{Column, Table, labels},
};

pub(crate) fn choose<'t>(
    table: &'t Table<'t>,
    keys: &Keys<'_>,
    options: &ReadOptions,
) -> Result<&'t Column<'t>, Problem> {
    if let Some(given) = &options.column {
        let column = table.column("--column", given)?;
        return if keys.uses(column) {
            Err(Problem::KeyIsValue(column.label()))
        } else {
            Ok(column)
        };
    }
    let open: Vec<&Column<'_>> = table.columns.iter().filter(|column| !keys.uses(column)).collect();
    let numbers: Vec<&Column<'_>> =
        open.iter().copied().filter(|column| column.shape.is_number()).collect();

    // A column that is called the value but is empty or spoiled is not passed over for another.
    let mut candidates = surest_named(&numbers);
    if candidates.is_empty() {
        candidates = surest_named(&open);
        candidates.retain(|column| column.name.value_claim() != Some(ValueClaim::Comment));
    }
    if candidates.is_empty() && !table.sheet.names_are_prose {
        candidates = numbers.into_iter().filter(|column| may_be_value(table, column)).collect();
    }
    match candidates[..] {
        [] => Err(Problem::NoValueColumn(labels(&table.columns))),
        [column] => Ok(column),
        _ => Err(Problem::UnclearValue(labels(candidates))),
    }
}

fn surest_named<'t>(columns: &[&'t Column<'t>]) -> Vec<&'t Column<'t>> {
    let claims = columns.iter().filter_map(|column| column.name.value_claim());
    let surest = claims.filter(|claim| *claim != ValueClaim::Vague).min();
    let is_surest = |column: &&Column<'_>| surest.is_some() && column.name.value_claim() == surest;
    columns.iter().copied().filter(is_surest).collect()
}

fn may_be_value(table: &Table<'_>, column: &Column<'_>) -> bool {
    let name = &column.name;
    let is_label =
        column.shape == Shape::Whole && (name.is_key() || name.is_counter() && table.has_header());
    !is_label && !name.is_never_the_value()
}
