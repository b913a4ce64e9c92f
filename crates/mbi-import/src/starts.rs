//! Reading each row's start from its key columns.

use mbi_positions::{Pair, PositionError, Sp};

use crate::{
    Numbering, ReadOptions, cell,
    error::{Fault, Problem, excerpt},
    key::Key,
    note::counted,
    reading,
    sheet::Row,
    spelling,
    table::Table,
};

/// A back rank as a cell gives it. A number means nothing until the numbering is known.
#[derive(Clone, Copy)]
enum WrittenRank {
    Number(u16),
    Pieces(Sp),
}

/// A start as the cells of one key give it.
#[derive(Clone, Copy)]
struct Written {
    white: WrittenRank,
    black: WrittenRank,
    is_lone_rank: bool,
}

/// A row's start, and how the row wrote it.
#[derive(Clone, Copy)]
pub(crate) struct RowStart {
    pub(crate) pair: Pair,
    /// Whether the row has only a single number or back rank, and no pair or FEN.
    pub(crate) is_lone_rank: bool,
    /// Whether the row spells out some pieces, in a back rank or a FEN.
    pub(crate) has_pieces: bool,
}

pub(crate) struct StartReader<'t> {
    table: &'t Table<'t>,
    pub(crate) keys: Vec<Key<'t>>,
    /// Unless given or shown by the rows, it is the standard one, and 960 is an open question.
    numbering: Option<Numbering>,
}

impl<'t> StartReader<'t> {
    pub(crate) fn new(table: &'t Table<'t>, keys: Vec<Key<'t>>, options: &ReadOptions) -> Self {
        let numbering = options.numbering.or_else(|| shown_numbering(table, &keys));
        Self { table, keys, numbering }
    }

    pub(crate) fn read(&self, row: Row<'_>) -> Result<RowStart, Fault> {
        self.table.check_not_too_long(row).map_err(|problem| problem.at(row.place))?;
        self.agreed_start(row).map_err(|problem| self.refuse(row, problem))
    }

    /// The beginning of a summary, such as `Read 960 starts from "SP"`.
    pub(crate) fn summary(&self, starts: impl ExactSizeIterator<Item = Pair>) -> String {
        let from_one = match self.numbering {
            Some(Numbering::FromOne) => ", numbered from 1",
            _ => "",
        };
        format!("Read {} from {}{from_one}", counted_starts(starts), self.keys[0].label())
    }

    /// Where several columns name the start, each that does so in this row is a possible reading.
    fn refuse(&self, row: Row<'_>, problem: Problem) -> Fault {
        let fault = problem.at(row.place);
        if self.keys.len() == 1 {
            return fault;
        }
        let sound = self.keys.iter().filter(|key| matches!(self.start_by(**key, row), Ok(Some(_))));
        let sound = sound.filter(|key| reading::is_settled_by(self.table, **key));
        reading::refuse(self.table, fault, sound.map(|key| key.remedy(self.table)))
    }

    fn agreed_start(&self, row: Row<'_>) -> Result<RowStart, Problem> {
        let mut found: Option<(Key<'_>, RowStart)> = None;
        for key in &self.keys {
            let Some(start) = self.start_by(*key, row)? else { continue };
            let (first_key, agreed) = found.get_or_insert((*key, start));
            if agreed.pair != start.pair {
                return Err(Problem::KeysDisagree {
                    first: describe(*first_key, agreed.pair),
                    second: describe(*key, start.pair),
                });
            }
            agreed.is_lone_rank &= start.is_lone_rank;
            agreed.has_pieces |= start.has_pieces;
        }
        found.map(|(_, start)| start).ok_or(Problem::MissingKey)
    }

    fn start_by(&self, key: Key<'_>, row: Row<'_>) -> Result<Option<RowStart>, Problem> {
        let Some(Written { white, black, is_lone_rank }) = written(key, row)? else {
            return Ok(None);
        };
        Ok(Some(RowStart {
            pair: Pair::new(self.resolve(white)?, self.resolve(black)?),
            is_lone_rank,
            has_pieces: [white, black].iter().any(|rank| matches!(rank, WrittenRank::Pieces(_))),
        }))
    }

    fn resolve(&self, written: WrittenRank) -> Result<Sp, Problem> {
        match (written, self.numbering) {
            (WrittenRank::Pieces(sp), _) => Ok(sp),
            (WrittenRank::Number(number), Some(Numbering::FromOne)) => (number.checked_sub(1))
                .and_then(|number| Sp::new(number).ok())
                .ok_or(Problem::NotFromOne(number)),
            (WrittenRank::Number(960), None) => Err(Problem::UnclearNumbering),
            (WrittenRank::Number(number), _) => Ok(Sp::new(number)?),
        }
    }
}

/// As in `960 starts` or `200 pairs`.
pub(crate) fn counted_starts(mut starts: impl ExactSizeIterator<Item = Pair>) -> String {
    let count = starts.len();
    counted(count, if starts.all(|pair| pair.symmetric().is_some()) { "start" } else { "pair" })
}

fn describe(key: Key<'_>, pair: Pair) -> String {
    format!("{} ({})", key.label(), pair.label())
}

/// The numbering of the first row that gives White's back rank both as a number and as pieces.
fn shown_numbering(table: &Table<'_>, keys: &[Key<'_>]) -> Option<Numbering> {
    if keys.len() < 2 {
        return None;
    }
    table.sample().find_map(|row| {
        let mut number = None;
        let mut pieces = None;
        for start in keys.iter().filter_map(|key| written(*key, row).ok()?) {
            match start.white {
                WrittenRank::Number(found) => number = Some(found),
                WrittenRank::Pieces(found) => pieces = Some(found),
            }
        }
        let first = number?.checked_sub(pieces?.number())?;
        [Numbering::FromZero, Numbering::FromOne].into_iter().find(|n| n.first() == first)
    })
}

/// The start in a key's cells, unless they are empty.
fn written(key: Key<'_>, row: Row<'_>) -> Result<Option<Written>, Problem> {
    match key {
        Key::Start(column) => match row.cell(column.index) {
            "" => Ok(None),
            text => whole_start(text).map(Some),
        },
        Key::Sides { white, black } => match (row.cell(white.index), row.cell(black.index)) {
            ("", "") => Ok(None),
            (white, black) => {
                Ok(Some(Written { white: rank(white)?, black: rank(black)?, is_lone_rank: false }))
            }
        },
    }
}

fn whole_start(text: &str) -> Result<Written, Problem> {
    let of_pieces = |pair: Pair| Written {
        white: WrittenRank::Pieces(pair.white()),
        black: WrittenRank::Pieces(pair.black()),
        is_lone_rank: false,
    };
    if let Some(pair) = spelling::fen(text) {
        return Ok(of_pieces(pair));
    }
    match text.split_once('/') {
        None => rank(text).map(|both| Written { white: both, black: both, is_lone_rank: true }),
        Some((white, black)) if !black.contains('/') => match (rank(white), rank(black)) {
            (Err(_), Err(_)) => Err(PositionError::NotAPair(excerpt(text)).into()),
            (white, black) => Ok(Written { white: white?, black: black?, is_lone_rank: false }),
        },
        Some(_) => Ok(of_pieces(text.parse()?)),
    }
}

fn rank(text: &str) -> Result<WrittenRank, Problem> {
    if text.len() == 8
        && let Some(sp) = spelling::back_rank(text)
    {
        return Ok(WrittenRank::Pieces(sp));
    }
    if let Some(number) = cell::whole(text) {
        return Ok(WrittenRank::Number(number));
    }
    if text.contains('/') {
        return Err(PositionError::NotAPosition(excerpt(text)).into());
    }
    match text.parse::<Sp>() {
        // Such as `SP_518` or `'518`, which the numbering applies to as well.
        Ok(sp) if text.ends_with(|c: char| c.is_ascii_digit()) => {
            Ok(WrittenRank::Number(sp.number()))
        }
        Ok(sp) => Ok(WrittenRank::Pieces(sp)),
        Err(_) if cell::is_date(text) => Err(Problem::DateAsStart(text.to_owned())),
        Err(_) if cell::lists_starts(text) && cell::words(text).count() > 1 => {
            Err(Problem::SeveralStarts(excerpt(text)))
        }
        Err(error) => Err(error.into()),
    }
}
