//! The columns that could name the starts, and the refusal if that leaves any doubt.

use mbi_positions::Sp;

use super::{is_settled_by, refuse, unexplained};
use crate::{
    ReadOptions, Remedy, StartKind,
    cell::Shape,
    column::{Column, labels},
    error::{Fault, Problem},
    key::{self, Key},
    names::{Heading, Side},
    role::Role,
    table::Table,
};

/// Each set of keys that could name the starts.
pub(super) fn all<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
    value: Option<&Column<'_>>,
) -> Result<Vec<Vec<Key<'t>>>, Fault> {
    if let Some(given) = &options.key {
        let key = given_key(table, given).map_err(|p| refuse(table, p, [Remedy::Key(None)]))?;
        return Ok(vec![vec![key]]);
    }
    let open: Vec<&Column<'_>> = filled_columns(table)
        .filter(|column| value.is_none_or(|value| value.index != column.index))
        .collect();
    let with_role = |role| open.iter().copied().filter(move |column| column.role == role);

    let whites = with_role(Role::Side(Side::White));
    let blacks = with_role(Role::Side(Side::Black));
    if whites.clone().count() != blacks.clone().count() {
        return Ok(Vec::new());
    }
    let mut keys: Vec<Key<'t>> =
        whites.zip(blacks).map(|(white, black)| Key::Sides { white, black }).collect();
    keys.extend(with_role(Role::Start).map(Key::Start));
    // Without a header, two columns of back ranks are White's and Black's.
    if let [Key::Start(white), Key::Start(black)] = keys[..]
        && !table.has_header()
        && [white, black].iter().all(|column| column.profile.shape == Shape::Rank)
    {
        keys = vec![Key::Sides { white, black }];
    }
    if !keys.is_empty() {
        return Ok(vec![keys]);
    }

    // A spoiled column of starts is refused at its line, and no other is taken in its place.
    let is_only_column = |column: &Column<'_>| open.len() == 1 && column.role == Role::Unknown;
    let spoiled = open.iter().find(|column| {
        matches!(column.heading, Heading::Start | Heading::AmbiguousStart)
            && column.role == Role::Unknown
            || is_only_column(column)
    });
    if let Some(column) = spoiled {
        return Ok(vec![vec![Key::Start(column)]]);
    }

    let mut choices: Vec<Vec<Key<'t>>> = Vec::new();
    for column in open {
        let is_possible = match column.role {
            Role::Number => column.profile.fits_sp_numbers || table.columns.len() == 1,
            Role::Unknown => column.profile.fits_sp_numbers,
            _ => false,
        };
        if !is_possible {
            continue;
        }
        // A data frame's index may repeat the starts' numbers.
        let repeats = |keys: &&mut Vec<Key<'t>>| {
            let mut earlier = keys[0].columns();
            table.has_header() && earlier.all(|other| have_equal_cells(table, other, column))
        };
        match choices.iter_mut().find(repeats) {
            Some(keys) => keys.push(Key::Start(column)),
            None => choices.push(vec![Key::Start(column)]),
        }
    }
    Ok(choices)
}

fn given_key<'t>(table: &'t Table<'t>, given: &str) -> Result<Key<'t>, Problem> {
    match (table.column(given), given.split_once(',')) {
        (Ok(column), None) => Ok(Key::Start(column)),
        (Ok(column), Some(_)) if column.header == given => Ok(Key::Start(column)),
        (_, Some((white, black))) => {
            Ok(Key::Sides { white: table.column(white)?, black: table.column(black)? })
        }
        (Err(problem), None) => Err(problem),
    }
}

/// White's and Black's column in a list that has no header and two columns of numbers. If one of
/// the two counts the rows of different starts, the list may as well be a numbered one.
pub(super) fn bare_sides<'t>(table: &Table<'_>, choices: &[Vec<Key<'t>>]) -> Option<Key<'t>> {
    let [first, second] = choices else { return None };
    let Key::Start(white) = first[0] else { return None };
    let Key::Start(black) = second[0] else { return None };
    let numbers = |counter: &Column<'_>, starts: &Column<'_>| {
        let mut cells = table.rows().map(|row| row.cell(starts.index));
        let first = cells.next();
        counter.profile.counts_rows && cells.any(|cell| Some(cell) != first)
    };
    let may_be_numbered = numbers(white, black) || numbers(black, white);
    (!table.has_header() && !may_be_numbered).then_some(Key::Sides { white, black })
}

/// `list` is the kind of a list's starts, and `None` for a table of values.
pub(super) fn only<'t>(
    table: &'t Table<'t>,
    mut choices: Vec<Vec<Key<'t>>>,
    list: Option<StartKind>,
) -> Result<Vec<Key<'t>>, Fault> {
    if choices.len() <= 1 {
        return choices.pop().ok_or_else(|| refuse(table, Problem::NoKey, [Remedy::Key(None)]));
    }
    let mut keys: Vec<Key<'t>> = choices.iter().map(|keys| keys[0]).collect();
    let columns = labels(keys.iter().flat_map(|key| key.columns()));
    if list != Some(StartKind::Positions) {
        let unlabelled = keys.iter().flat_map(|key| key.columns());
        let unlabelled: Vec<_> = unlabelled.filter(|c| c.heading == Heading::Unknown).collect();
        if let [white, black, ..] = unlabelled[..] {
            keys.push(Key::Sides { white, black });
        }
    }
    keys.retain(|key| list.is_none() || is_settled_by(table, *key));
    let mut remedies: Vec<Remedy> = keys.iter().map(|key| key.remedy(table)).collect();
    if list == Some(StartKind::Positions) && bare_sides(table, &choices).is_some() {
        remedies.push(Remedy::ReadAsPairs);
    }
    let problem = if table.has_header() || list.is_none() {
        Problem::UnclearKey(columns)
    } else {
        Problem::UnclearBareColumns(columns)
    };
    Err(refuse(table, problem, remedies))
}

/// Refuses a key that no header clearly calls the starts, if the starts may be in another column.
pub(super) fn check_is_no_guess(
    table: &Table<'_>,
    keys: &[Key<'_>],
    value: Option<&Column<'_>>,
) -> Result<(), Fault> {
    let is_doubtful = |key: &Key<'_>| match key {
        Key::Start(column) if column.holds_numbers() => column.heading != Heading::Start,
        Key::Start(column) => column.heading == Heading::Unknown && table.has_header(),
        Key::Sides { .. } => false,
    };
    let Key::Start(start) = keys[0] else { return Ok(()) };
    if !keys.iter().all(is_doubtful) {
        return Ok(());
    }
    let is_free = |column: &&Column<'_>| {
        !key::uses(keys, column) && value.is_none_or(|value| value.index != column.index)
    };
    let mut rivals = unexplained(table, keys).filter(is_free);
    if let Some(rival) = rivals.find(|column| column.profile.fits_sp_numbers) {
        let remedies = [start, rival].map(|column| Key::Start(column).remedy(table));
        return Err(refuse(table, Problem::UnclearKey(labels([start, rival])), remedies));
    }
    // Where spaces part the columns, a title of as many words looks like a header.
    let may_be_under_a_title = table.sheet.splits_titles
        && table.has_header()
        && start.holds_numbers()
        && start.heading == Heading::Unknown
        && start.index > 0;
    // The starts may be in a column that is spoiled, as in `5l8,26`, or in one that is misnamed.
    let only_counts = start.profile.counts_rows && table.len() < Sp::COUNT;
    let may_hide_starts = |column: &Column<'_>| {
        let is_empty = column.header.is_empty() && column.profile.shape == Shape::Blank;
        let comes_first = !table.has_header()
            && column.index < start.index
            && column.profile.shape == Shape::Text;
        let is_open = column.role == Role::Unknown && !is_empty;
        // A list such as `No,Player` has no starts at all.
        let may_be_numbered = value.is_none() && !is_empty && table.len() > 2;
        comes_first || only_counts && (is_open || may_be_numbered)
    };
    if may_be_under_a_title || table.columns.iter().filter(is_free).any(may_hide_starts) {
        return Err(refuse(table, Problem::NoKey, [keys[0].remedy(table)]));
    }
    Ok(())
}

pub(super) fn filled_columns<'t>(table: &'t Table<'t>) -> impl Iterator<Item = &'t Column<'t>> {
    table.columns.iter().filter(|column| column.profile.shape != Shape::Blank)
}

fn have_equal_cells(table: &Table<'_>, one: &Column<'_>, other: &Column<'_>) -> bool {
    table.rows().all(|row| row.cell(one.index) == row.cell(other.index))
}
