//! Choosing the columns that name each row's start.

use mbi_positions::Sp;

use crate::{
    ReadOptions,
    cell::{self, Shape},
    error::Problem,
    names::Side,
    table::{Column, Table, labels},
};

/// What the caller reads, which decides what two bare columns are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Pairs,
    Positions,
    Values,
}

/// One way in which the rows name their starts.
#[derive(Clone, Copy)]
pub(crate) enum Key<'t> {
    Start(&'t Column<'t>),
    Sides { white: &'t Column<'t>, black: &'t Column<'t> },
}

impl<'t> Key<'t> {
    pub(crate) fn columns(self) -> impl Iterator<Item = &'t Column<'t>> {
        match self {
            Self::Start(column) => [Some(column), None],
            Self::Sides { white, black } => [Some(white), Some(black)],
        }
        .into_iter()
        .flatten()
    }
}

/// At least one key. Where there are several, each row's must agree.
pub(crate) fn choose<'t>(
    table: &'t Table<'t>,
    options: &ReadOptions,
    purpose: Purpose,
) -> Result<Vec<Key<'t>>, Problem> {
    if let Some(given) = &options.key {
        return Ok(vec![given_key(table, given)?]);
    }
    let value = match &options.column {
        Some(given) if purpose == Purpose::Values => Some(table.column("--column", given)?.index),
        _ => None,
    };
    let is_open = |column: &&Column<'_>| {
        Some(column.index) != value && column.shape != Shape::Blank && !column.name.is_twin()
    };
    let open: Vec<&Column<'_>> = table.columns.iter().filter(is_open).collect();
    let keys = match by_header(&open) {
        Some(named) if named.is_empty() => by_content(table, &open, purpose),
        named => named,
    };
    keys.filter(|keys| purpose != Purpose::Pairs || !may_be_half_a_pair(table, keys, &open))
        .ok_or_else(|| Problem::UnclearKey(labels(&table.columns)))
}

/// Whether a sole key may be only White's rank, as in `RNBQKBNR,534` or under `sp,opponent`.
fn may_be_half_a_pair(table: &Table<'_>, keys: &[Key<'_>], open: &[&Column<'_>]) -> bool {
    let [Key::Start(start)] = keys else { return false };
    let is_side = |column: &Column<'_>| matches!(column.shape, Shape::Whole | Shape::Rank);
    let is_other_side = |column: &&Column<'_>| {
        let counts_rows = table.has_header() && column.name.is_counter();
        column.index != start.index && is_side(column) && is_unexplained(column) && !counts_rows
    };
    is_side(start) && open.iter().any(is_other_side)
}

/// Whether its header, if any, does not say that it holds something else than starts.
fn is_unexplained(column: &Column<'_>) -> bool {
    let name = &column.name;
    !name.is_any(&["round", "rd", "game", "board", "table", "year"])
        && name.value_claim().is_none()
        && !name.is_never_the_value()
        && !name.is_another_measure()
}

/// Unlike [`Shape::Whole`] this allows a slip such as -3, which is then refused with its line.
fn holds_integers(column: &Column<'_>) -> bool {
    column.shape.is_number() && !column.has_fractions
}

fn given_key<'t>(table: &'t Table<'t>, given: &str) -> Result<Key<'t>, Problem> {
    let column = |given| table.column("--key", given);
    match (column(given), given.split_once(',')) {
        (Ok(column), None) => Ok(Key::Start(column)),
        (Ok(column), Some(_)) if column.header == given => Ok(Key::Start(column)),
        (_, Some((white, black))) => {
            Ok(Key::Sides { white: column(white)?, black: column(black)? })
        }
        (Err(problem), None) => Err(problem),
    }
}

/// The keys that headers name, which may be none; or nothing, if one side lacks its column.
fn by_header<'t>(open: &[&'t Column<'t>]) -> Option<Vec<Key<'t>>> {
    // Beside a column of draws, "white" and "black" count wins.
    let has_draws = open.iter().any(|column| column.name.is_any(&["draw", "draws", "d"]));
    let counts_wins = |column: &Column<'_>| {
        has_draws && column.shape.is_number() && column.name.is_any(&["white", "black", "w", "b"])
    };
    let named = |test: &dyn Fn(&Column<'_>) -> bool| -> Vec<&'t Column<'t>> {
        let holds_starts =
            |c: &Column<'_>| (c.shape.is_start() || holds_integers(c)) && !counts_wins(c);
        open.iter().copied().filter(|column| test(column) && holds_starts(column)).collect()
    };
    let whites = named(&|column| column.name.side() == Some(Side::White));
    let blacks = named(&|column| column.name.side() == Some(Side::Black));
    let mut starts = named(&|column| column.name.is_start());
    if whites.len() != blacks.len() {
        return None;
    }
    if whites.is_empty() && starts.is_empty() {
        // Better to refuse a line of the column called "sp" than to take another in its place.
        let spoiled = open.iter().find(|column| column.name.is_start());
        let has_other = open.iter().any(|column| column.shape.is_start());
        return Some(spoiled.filter(|_| !has_other).map(|c| Key::Start(c)).into_iter().collect());
    }
    // In a list of pairings, "White" and "Black" number the players, and "SP" is the start.
    let is_bare =
        |column: &&Column<'_>| column.shape.is_number() && column.name.is_any(&["white", "w"]);
    let is_number =
        |column: &&Column<'_>| column.shape.is_number() && !column.name.is_any(&["id", "pair"]);
    if whites.iter().any(is_bare) && starts.iter().any(is_number) {
        return None;
    }
    // No single number names a pair, so beside a pair's two columns an "id" is something else.
    starts.retain(|column| whites.is_empty() || column.shape.is_start());
    let is_witness = |column: &&Column<'_>| {
        matches!(column.shape, Shape::Fen | Shape::Rank) && !column.name.is_key()
    };
    if whites.is_empty() && starts.iter().all(|column| column.shape.is_number()) {
        starts.extend(open.iter().copied().filter(is_witness));
    }
    let sides = whites.into_iter().zip(blacks).map(|(white, black)| Key::Sides { white, black });
    Some(sides.chain(starts.into_iter().map(Key::Start)).collect())
}

/// The keys of a table whose headers, if it has any, name none.
fn by_content<'t>(
    table: &Table<'_>,
    open: &[&'t Column<'t>],
    purpose: Purpose,
) -> Option<Vec<Key<'t>>> {
    let shaped = |test: &dyn Fn(Shape) -> bool| -> Vec<&'t Column<'t>> {
        open.iter().copied().filter(|column| test(column.shape)).collect()
    };
    let is_headless = !table.has_header();
    let mut keys: Vec<Key<'t>> = (shaped(&|shape| matches!(shape, Shape::Fen | Shape::Pair)))
        .into_iter()
        .map(Key::Start)
        .collect();
    match shaped(&|shape| shape == Shape::Rank)[..] {
        [] => {}
        [rank] => keys.push(Key::Start(rank)),
        [white, black] if is_headless => keys.push(Key::Sides { white, black }),
        _ => return None,
    }
    let Some(Key::Start(start)) = keys.first().copied() else {
        return match keys.is_empty() {
            true => by_numbers(open, is_headless, purpose).map(|key| vec![key]),
            false => Some(keys),
        };
    };
    let numbers_starts = |column: &&Column<'_>| {
        let is_value = column.name.value_claim().is_some() && !table.sheet.names_are_prose;
        !is_value && mostly_numbers(table, column, start)
    };
    let numbers = shaped(&|shape| shape == Shape::Whole).into_iter().filter(numbers_starts);
    keys.extend(numbers.map(Key::Start));
    Some(keys)
}

/// The key of a table with neither ranks nor FEN, and no header that helps.
fn by_numbers<'t>(open: &[&'t Column<'t>], is_headless: bool, purpose: Purpose) -> Option<Key<'t>> {
    let candidates: Vec<&Column<'_>> = (open.iter().copied())
        .filter(|column| is_unexplained(column) && holds_integers(column))
        .collect();
    let first_of_integers = open.iter().find(|column| holds_integers(column));
    let leads = |column: &Column<'_>| first_of_integers.is_some_and(|c| c.index == column.index);
    let count_of_numbers = open.iter().filter(|column| column.shape.is_number()).count();
    match (open, &candidates[..]) {
        ([only], _) if is_unexplained(only) => Some(Key::Start(only)),
        (_, [white, black]) if purpose != Purpose::Values => {
            is_headless.then_some(Key::Sides { white, black })
        }
        // In `518 0,26` or `5l8,26` the only clean number is not the key.
        ([first, ..], [only]) if leads(only) && (first.shape != Shape::Text || !is_headless) => {
            Some(Key::Start(only))
        }
        (_, [first, _]) if leads(first) && count_of_numbers == 2 && open.len() == 2 => {
            Some(Key::Start(first))
        }
        _ => None,
    }
}

/// Whether a column mostly holds the numbers of the starts in another, counted from 0 or from 1.
fn mostly_numbers(table: &Table<'_>, column: &Column<'_>, start: &Column<'_>) -> bool {
    let offsets = table.sample().map(|row| {
        let sp: Sp = row.cell(start.index).parse().ok()?;
        cell::whole(row.cell(column.index))?.checked_sub(sp.number())
    });
    let is_usual = |offset| {
        2 * offsets.clone().filter(|found| *found == Some(offset)).count() > offsets.clone().count()
    };
    is_usual(0) || is_usual(1)
}
