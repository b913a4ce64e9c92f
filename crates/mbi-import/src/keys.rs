//! Reading each row's start from its key columns.

use mbi_positions::{Pair, PositionError, Sp};

use crate::{
    Numbering, ReadOptions, cell,
    error::{Fault, Problem, excerpt},
    key_columns::{self, Key, Purpose},
    sheet::Row,
    table::{Column, Table, labels},
};

/// A back rank as a cell gives it. A number means nothing until the numbering is known.
#[derive(Clone, Copy)]
enum Written {
    Number(u16),
    Rank(Sp),
}

pub(crate) struct Keys<'t> {
    table: &'t Table<'t>,
    keys: Vec<Key<'t>>,
    /// Unless given or shown by the rows, it is the standard one, and 960 is an open question.
    numbering: Option<Numbering>,
}

impl<'t> Keys<'t> {
    pub(crate) fn find(
        table: &'t Table<'t>,
        options: &ReadOptions,
        purpose: Purpose,
    ) -> Result<Self, Problem> {
        let keys = key_columns::choose(table, options, purpose)?;
        let numbering = options.numbering.or_else(|| shown_numbering(table, &keys));
        Ok(Self { table, keys, numbering })
    }

    pub(crate) fn uses(&self, column: &Column<'_>) -> bool {
        self.keys.iter().flat_map(|key| key.columns()).any(|used| used.index == column.index)
    }

    /// Each row of data with its start.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Result<(Row<'t>, Pair), Fault>> {
        self.table.rows().map(|row| {
            let start = self.table.check_not_too_long(row).and_then(|()| self.start(row));
            start.map(|pair| (row, pair)).map_err(|problem| problem.at(row.place))
        })
    }

    fn start(&self, row: Row<'_>) -> Result<Pair, Problem> {
        let mut found: Option<(Key<'_>, Pair)> = None;
        for key in &self.keys {
            let Some([white, black]) = written(*key, row)? else { continue };
            let pair = Pair::new(self.resolve(white)?, self.resolve(black)?);
            let (first_key, first) = *found.get_or_insert((*key, pair));
            if first != pair {
                let (first, second) = (describe(first_key, first), describe(*key, pair));
                return Err(Problem::KeysDisagree { first, second });
            }
        }
        found.map(|(_, pair)| pair).ok_or(Problem::MissingKey)
    }

    fn resolve(&self, written: Written) -> Result<Sp, Problem> {
        match (written, self.numbering) {
            (Written::Rank(sp), _) => Ok(sp),
            (Written::Number(number), Some(Numbering::FromOne)) => (number.checked_sub(1))
                .and_then(|number| Sp::new(number).ok())
                .ok_or(Problem::NotFromOne(number)),
            (Written::Number(960), None) => Err(Problem::UnclearNumbering),
            (Written::Number(number), _) => Ok(Sp::new(number)?),
        }
    }
}

fn describe(key: Key<'_>, pair: Pair) -> String {
    let start = pair.label();
    format!("{} ({start})", labels(key.columns()))
}

/// The numbering of the first row that gives White's rank both as a number and as pieces.
fn shown_numbering(table: &Table<'_>, keys: &[Key<'_>]) -> Option<Numbering> {
    if keys.len() < 2 {
        return None;
    }
    table.sample().find_map(|row| {
        let (mut number, mut rank) = (None, None);
        for [white, _] in keys.iter().filter_map(|key| written(*key, row).ok()?) {
            match white {
                Written::Number(found) => number = Some(found),
                Written::Rank(found) => rank = Some(found),
            }
        }
        let first = number?.checked_sub(rank?.number())?;
        [Numbering::FromZero, Numbering::FromOne].into_iter().find(|n| n.first() == first)
    })
}

/// White's and Black's rank, unless the key's cells are empty.
fn written(key: Key<'_>, row: Row<'_>) -> Result<Option<[Written; 2]>, Problem> {
    if key.columns().all(|column| row.cell(column.index).is_empty()) {
        return Ok(None);
    }
    let sides = match key {
        Key::Sides { white, black } => [side(row.cell(white.index))?, side(row.cell(black.index))?],
        Key::Start(column) => {
            let text = row.cell(column.index);
            match text.split_once('/') {
                None => [side(text)?; 2],
                Some((white, black)) if !black.contains('/') => match (side(white), side(black)) {
                    (Err(_), Err(_)) => return Err(PositionError::NotAPair(excerpt(text)).into()),
                    (white, black) => [white?, black?],
                },
                Some(_) => {
                    let pair: Pair = text.parse()?;
                    [Written::Rank(pair.white()), Written::Rank(pair.black())]
                }
            }
        }
    };
    Ok(Some(sides))
}

fn side(text: &str) -> Result<Written, PositionError> {
    match cell::whole(text) {
        Some(number) => Ok(Written::Number(number)),
        None if text.contains('/') => Err(PositionError::NotAPosition(excerpt(text))),
        None => text.parse().map(Written::Rank),
    }
}
