//! Classifying each column by its header and its cells. Lists and tables of values share this step.

use mbi_positions::{Pair, Sp};

use super::Table;
use crate::{
    cell::{self, Shape},
    column::Column,
    names::Heading,
    role::Role,
    sheet::Row,
};

/// Gives each column its role: first by the column itself, and then by its relation to the starts.
pub(super) fn assign_roles(table: &mut Table<'_>) {
    for index in 0..table.columns.len() {
        table.columns[index].role = initial_role(table, &table.columns[index]);
    }
    for index in 0..table.columns.len() {
        if let Some(role) = role_beside_a_start(table, &table.columns[index]) {
            table.columns[index].role = role;
        }
    }
}

fn initial_role(table: &Table<'_>, column: &Column<'_>) -> Role {
    if column.heading == Heading::Twin {
        Role::Other
    } else if column.profile.shape.is_start() {
        role_of_start_cells(table, column)
    } else if table.sheet.has_prose_names && column.index > 0 {
        role_in_epd(column)
    } else {
        role_by_heading(table, column)
    }
}

/// Returns the role of a column of back ranks, FENs or pairs. These show what they are, under
/// nearly any header.
fn role_of_start_cells(table: &Table<'_>, column: &Column<'_>) -> Role {
    let is_a_start = |cell: &str| cell.parse::<Pair>().is_ok() || cell.parse::<Sp>().is_ok();
    match (column.heading, column.profile.shape) {
        (Heading::Side(side), _) => Role::Side(side),
        // A result may be 1/2, and a date 5/12.
        (Heading::Other | Heading::Measure | Heading::Score, Shape::Pair) => Role::Other,
        (Heading::Start | Heading::AmbiguousStart, _) => Role::Start,
        // FENs of which none is a start are those of later positions.
        (_, Shape::Fen)
            if table.has_header()
                && !table.sample().any(|row| is_a_start(row.cell(column.index))) =>
        {
            Role::Other
        }
        _ => Role::Start,
    }
}

/// Returns the role of a column that follows the FEN in EPD. Such a column only describes the FEN,
/// and its name is merely the word before a number, as in "Stockfish 17.1".
fn role_in_epd(column: &Column<'_>) -> Role {
    if column.name.is_comment() && column.holds_numbers() {
        return Role::Score;
    }
    match column.heading {
        Heading::Evaluation => Role::Value,
        Heading::Score => Role::Score,
        Heading::Start if column.profile.holds_integers => Role::Start,
        _ => Role::Other,
    }
}

fn role_by_heading(table: &Table<'_>, column: &Column<'_>) -> Role {
    let profile = &column.profile;
    let may_be_starts = profile.fits_sp_numbers || profile.holds_integers;
    match column.heading {
        Heading::Start if may_be_starts => Role::Start,
        Heading::AmbiguousStart if profile.fits_sp_numbers && !profile.counts_rows => Role::Start,
        Heading::AmbiguousStart | Heading::Number if may_be_starts => Role::Number,
        Heading::Side(_) if counts_wins(table, column) => Role::Measure,
        Heading::Side(side) if may_be_starts => Role::Side(side),
        Heading::Side(_) if column.holds_numbers() => Role::Measure,
        Heading::Evaluation => Role::Value,
        Heading::Score | Heading::Engine if column.holds_numbers() => Role::Score,
        // A column of invalid scores keeps its role, so that it is refused and not replaced by
        // another.
        Heading::Score if !holds_results(table, column) => Role::Score,
        // Without a column of wins, these are not counts of games: "Redraw" may hold the starts
        // that were drawn by lot, and "Played" those that were played.
        Heading::Measure if column.name.has_any(&["draw"]) && !has_wins(table) => Role::Unknown,
        Heading::Other if column.name.is("played") && !has_wins(table) => Role::Unknown,
        Heading::Measure => Role::Measure,
        Heading::Other | Heading::Score | Heading::Engine => Role::Other,
        Heading::Unknown if column.name.is_any(&["d", "l"]) && has_draws(table) => Role::Measure,
        // Under a header, it takes three rows to show that a column only counts them.
        Heading::Unknown
            if profile.counts_rows && (table.len() > 2 || column.header.is_empty()) =>
        {
            Role::Number
        }
        _ => Role::Unknown,
    }
}

fn has_wins(table: &Table<'_>) -> bool {
    table.columns.iter().any(|column| {
        column.name.has_any(&["win", "won", "loss"])
            || (column.holds_numbers() && counts_wins(table, column))
    })
}

fn has_draws(table: &Table<'_>) -> bool {
    table.columns.iter().any(|column| column.name.is_any(&["draw", "draws", "d"]))
}

/// Returns whether a column counts wins, as "white" and "black" do beside a column of draws.
fn counts_wins(table: &Table<'_>, column: &Column<'_>) -> bool {
    has_draws(table) && column.name.is_any(&["white", "black", "w", "b"])
}

/// Returns whether a column holds the results of games, such as `1-0` and `½-½`.
fn holds_results(table: &Table<'_>, column: &Column<'_>) -> bool {
    table.sample().any(|row| {
        let cell = row.cell(column.index);
        cell.split_once(['-', ':']).is_some_and(|(white, _)| !white.is_empty())
    })
}

/// Returns a new role for a column of possible SP numbers, if the columns of starts explain it.
fn role_beside_a_start(table: &Table<'_>, column: &Column<'_>) -> Option<Role> {
    if !column.profile.fits_sp_numbers {
        return None;
    }
    let others = || table.columns.iter().filter(|other| other.index != column.index);
    // No single number names a pair, so an ID beside White's and Black's columns only numbers the
    // rows.
    let is_id = column.name.is_any(&["id", "key", "pair"]);
    if is_id && others().any(|other| matches!(other.role, Role::Side(_))) {
        return Some(Role::Number);
    }

    let is_epd = table.sheet.has_prose_names;
    let is_unclassified =
        matches!(column.role, Role::Number | Role::Unknown) || (is_epd && column.name.is_comment());
    if !is_unclassified || (column.profile.counts_rows && !is_epd) {
        return None;
    }

    let mut starts = others().filter(|other| other.role == Role::Start);
    let has_numbers = starts.clone().any(Column::holds_numbers);
    let has_pieces = starts.clone().any(|start| spells_out_pieces(table, start));
    match starts.find_map(|start| numbering_offset(table, column, start)) {
        // One table cannot count both from 0 and from 1.
        Some(1) if has_numbers => Some(Role::Other),
        Some(_) => Some(Role::Start),
        // The starts have their numbers in another column, as their pieces confirm.
        None if has_numbers && has_pieces && column.heading == Heading::Number => Some(Role::Other),
        None => None,
    }
}

fn spells_out_pieces(table: &Table<'_>, column: &Column<'_>) -> bool {
    table
        .sample()
        .all(|row| matches!(Shape::of(row.cell(column.index)), Shape::BackRank | Shape::Fen))
}

/// Returns 0 if most cells of `column` are the SP numbers of the starts in the column `start`, and
/// 1 if most are those numbers plus one.
fn numbering_offset(table: &Table<'_>, column: &Column<'_>, start: &Column<'_>) -> Option<u16> {
    let offset_in = |row: Row<'_>| {
        let sp: Sp = row.cell(start.index).parse().ok()?;
        cell::parse_start_number(row.cell(column.index))?.checked_sub(sp.number())
    };
    let offsets: Vec<Option<u16>> = table.sample().map(offset_in).collect();
    [0, 1].into_iter().find(|offset| {
        2 * offsets.iter().filter(|actual| **actual == Some(*offset)).count() > offsets.len()
    })
}
