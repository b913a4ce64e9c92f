//! Finding the columns that could name the starts, and refusing a table that leaves any doubt.
//!
//! A *key* is the column, or White's and Black's two columns, that names each row's start. A
//! *choice* is one way to read the starts. It is a list of keys that must all agree, such as a
//! column of SP numbers together with a column of FENs.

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

/// Returns each choice of keys that could name the starts. `value` is the column that the user has
/// named as the value.
pub(super) fn candidates<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
    value: Option<&Column<'_>>,
) -> Result<Vec<Vec<Key<'t>>>, Fault> {
    if let Some(given) = &options.key {
        let key = given_key(table, given)
            .map_err(|problem| refuse(table, problem, [Remedy::Key(None)]))?;
        return Ok(vec![vec![key]]);
    }

    let columns: Vec<&Column<'_>> = filled_columns(table)
        .filter(|column| value.is_none_or(|value| value.index != column.index))
        .collect();
    let Some(keys) = classified_keys(table, &columns) else { return Ok(Vec::new()) };
    if !keys.is_empty() {
        return Ok(vec![keys]);
    }
    // A column of starts with invalid cells is refused at its line, and no other column replaces
    // it.
    if let Some(column) = invalid_start_column(&columns) {
        return Ok(vec![vec![Key::Start(column)]]);
    }
    Ok(choices_among_numbers(table, &columns))
}

/// Returns the keys among the columns whose role is a start or a side. Returns `None` if White's
/// and Black's columns do not pair up.
fn classified_keys<'t>(table: &Table<'_>, columns: &[&'t Column<'t>]) -> Option<Vec<Key<'t>>> {
    let with_role = |role| columns.iter().copied().filter(move |column| column.role == role);
    let whites = with_role(Role::Side(Side::White));
    let blacks = with_role(Role::Side(Side::Black));
    if whites.clone().count() != blacks.clone().count() {
        return None;
    }

    let mut keys: Vec<Key<'t>> =
        whites.zip(blacks).map(|(white, black)| Key::Sides { white, black }).collect();
    keys.extend(with_role(Role::Start).map(Key::Start));

    // Without a header, two columns of back ranks are White's and Black's.
    if let [Key::Start(white), Key::Start(black)] = keys[..]
        && !table.has_header()
        && white.profile.shape == Shape::BackRank
        && black.profile.shape == Shape::BackRank
    {
        return Some(vec![Key::Sides { white, black }]);
    }
    Some(keys)
}

/// Returns a column that should hold the starts, by its header or as the only column, but whose
/// cells do not look like starts.
fn invalid_start_column<'t>(columns: &[&'t Column<'t>]) -> Option<&'t Column<'t>> {
    columns.iter().copied().find(|column| {
        let is_called_start = matches!(column.heading, Heading::Start | Heading::AmbiguousStart);
        column.role == Role::Unknown && (is_called_start || columns.len() == 1)
    })
}

/// Returns a choice for each column of numbers that could be SP numbers.
fn choices_among_numbers<'t>(table: &Table<'_>, columns: &[&'t Column<'t>]) -> Vec<Vec<Key<'t>>> {
    let mut choices: Vec<Vec<Key<'t>>> = Vec::new();
    for &column in columns {
        let could_be_starts = match column.role {
            Role::Number => column.profile.fits_sp_numbers || table.columns.len() == 1,
            Role::Unknown => column.profile.fits_sp_numbers,
            _ => false,
        };
        if !could_be_starts {
            continue;
        }

        // A data frame's index may repeat the starts' numbers. The two columns are then one choice.
        let equal_choice = choices.iter_mut().find(|keys| {
            table.has_header()
                && keys[0].columns().all(|earlier| have_equal_cells(table, earlier, column))
        });
        match equal_choice {
            Some(keys) => keys.push(Key::Start(column)),
            None => choices.push(vec![Key::Start(column)]),
        }
    }
    choices
}

/// Resolves the option for the key: one column, or White's and Black's joined by a comma.
fn given_key<'t>(table: &'t Table<'t>, given: &str) -> Result<Key<'t>, Problem> {
    let Some((white, black)) = given.split_once(',') else {
        return table.column(given).map(Key::Start);
    };
    // The comma may also be a part of one column's header.
    if let Ok(column) = table.column(given)
        && column.header == given
    {
        return Ok(Key::Start(column));
    }
    Ok(Key::Sides { white: table.column(white)?, black: table.column(black)? })
}

/// Takes the two columns of numbers in a list without a header for White's and Black's. Returns
/// `None` if one column counts the rows while the other varies, since that may as well be a
/// numbered list.
pub(super) fn headerless_sides<'t>(table: &Table<'_>, choices: &[Vec<Key<'t>>]) -> Option<Key<'t>> {
    let [first, second] = choices else { return None };
    let Key::Start(white) = first[0] else { return None };
    let Key::Start(black) = second[0] else { return None };
    let numbers_a_list = |counter: &Column<'_>, starts: &Column<'_>| {
        let mut cells = table.rows().map(|row| row.cell(starts.index));
        let first = cells.next();
        counter.profile.counts_rows && cells.any(|cell| Some(cell) != first)
    };
    let may_be_numbered = numbers_a_list(white, black) || numbers_a_list(black, white);
    (!table.has_header() && !may_be_numbered).then_some(Key::Sides { white, black })
}

/// Returns the only choice, or refuses the table with a remedy for each choice. `list_kind` is the
/// kind of a list's starts, and `None` for a table of values.
pub(super) fn require_one<'t>(
    table: &'t Table<'t>,
    mut choices: Vec<Vec<Key<'t>>>,
    list_kind: Option<StartKind>,
) -> Result<Vec<Key<'t>>, Fault> {
    if choices.len() <= 1 {
        return choices.pop().ok_or_else(|| refuse(table, Problem::NoKey, [Remedy::Key(None)]));
    }

    let mut keys: Vec<Key<'t>> = choices.iter().map(|keys| keys[0]).collect();
    let columns = labels(keys.iter().flat_map(|key| key.columns()));
    // Two columns whose headers say nothing could also be the two sides of a pair.
    if list_kind != Some(StartKind::Positions) {
        let unknown: Vec<&Column<'_>> = keys
            .iter()
            .flat_map(|key| key.columns())
            .filter(|column| column.heading == Heading::Unknown)
            .collect();
        if let [white, black, ..] = unknown[..] {
            keys.push(Key::Sides { white, black });
        }
    }
    keys.retain(|key| list_kind.is_none() || is_settled_by(table, *key));

    let mut remedies: Vec<Remedy> = keys.iter().map(|key| key.remedy(table)).collect();
    if list_kind == Some(StartKind::Positions) && headerless_sides(table, &choices).is_some() {
        remedies.push(Remedy::ReadAsPairs);
    }
    let problem = if table.has_header() || list_kind.is_none() {
        Problem::UnclearKey(columns)
    } else {
        Problem::UnclearBareColumns(columns)
    };
    Err(refuse(table, problem, remedies))
}

/// Refuses a key that no header clearly calls the start, if the starts may be in another column.
pub(super) fn check_not_a_guess(
    table: &Table<'_>,
    keys: &[Key<'_>],
    value: Option<&Column<'_>>,
) -> Result<(), Fault> {
    let Key::Start(start) = keys[0] else { return Ok(()) };
    if !keys.iter().all(|key| lacks_clear_header(table, *key)) {
        return Ok(());
    }
    let is_unused = |column: &&Column<'_>| {
        !key::uses(keys, column) && value.is_none_or(|value| value.index != column.index)
    };

    let mut rivals = unexplained(table, keys).filter(is_unused);
    if let Some(rival) = rivals.find(|column| column.profile.fits_sp_numbers) {
        let remedies = [Key::Start(start).remedy(table), Key::Start(rival).remedy(table)];
        return Err(refuse(table, Problem::UnclearKey(labels([start, rival])), remedies));
    }

    let is_list = value.is_none();
    let mut unused = table.columns.iter().filter(is_unused);
    if may_be_under_a_title(table, start)
        || unused.any(|column| may_hide_starts(table, column, start, is_list))
    {
        return Err(refuse(table, Problem::NoKey, [keys[0].remedy(table)]));
    }
    Ok(())
}

fn lacks_clear_header(table: &Table<'_>, key: Key<'_>) -> bool {
    let Key::Start(column) = key else { return false };
    if column.holds_numbers() {
        column.heading != Heading::Start
    } else {
        column.heading == Heading::Unknown && table.has_header()
    }
}

/// Returns whether the header above `start`, the column that was chosen as the key, may really be a
/// title. Where spaces separate the columns, a title of as many words looks like a header.
fn may_be_under_a_title(table: &Table<'_>, start: &Column<'_>) -> bool {
    table.sheet.splits_titles
        && table.has_header()
        && start.holds_numbers()
        && start.heading == Heading::Unknown
        && start.index > 0
}

/// Returns whether the starts may be in `column`, mistyped or misnamed, rather than in `start`.
fn may_hide_starts(
    table: &Table<'_>,
    column: &Column<'_>,
    start: &Column<'_>,
    is_list: bool,
) -> bool {
    // As in `5l8,26`, where the value would pass for the start.
    let is_text_before_start =
        !table.has_header() && column.index < start.index && column.profile.shape == Shape::Text;
    if is_text_before_start {
        return true;
    }

    let start_only_counts_rows = start.profile.counts_rows && table.len() < Sp::COUNT;
    let is_empty = column.header.is_empty() && column.profile.shape == Shape::Blank;
    // A numbered list such as `No,Player` has no starts at all.
    let may_be_numbered_list = is_list && table.len() > 2;
    start_only_counts_rows && !is_empty && (column.role == Role::Unknown || may_be_numbered_list)
}

/// Returns the columns that are not blank.
pub(super) fn filled_columns<'t>(table: &'t Table<'t>) -> impl Iterator<Item = &'t Column<'t>> {
    table.columns.iter().filter(|column| column.profile.shape != Shape::Blank)
}

fn have_equal_cells(table: &Table<'_>, first: &Column<'_>, second: &Column<'_>) -> bool {
    table.rows().all(|row| row.cell(first.index) == row.cell(second.index))
}
