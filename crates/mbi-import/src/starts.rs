//! Reading each row's start from its *keys*. A key is a column that names the start, or two columns
//! that name White's and Black's back ranks.

use mbi_positions::{Pair, PositionError, Sp};

use crate::{
    Numbering, ReadOptions, cell,
    error::{Fault, Problem, excerpt},
    fast_lookup,
    key::Key,
    note::counted,
    reading,
    sheet::Row,
    table::Table,
};

/// A back rank as a cell gives it. A number identifies a back rank only once it is known whether
/// the table counts from 0 or from 1.
#[derive(Clone, Copy)]
enum RawBackRank {
    Number(u16),
    Pieces(Sp),
}

/// A start as the cells of one key give it.
#[derive(Clone, Copy)]
struct RawStart {
    white: RawBackRank,
    black: RawBackRank,
    is_single_back_rank: bool,
}

/// A row's start, and how the row wrote it.
#[derive(Clone, Copy)]
pub(crate) struct RowStart {
    pub(crate) pair: Pair,
    /// Whether the row has only a single number or back rank, and no pair or FEN.
    pub(crate) is_single_back_rank: bool,
    /// Whether the row spells out some pieces, in a back rank or a FEN.
    pub(crate) has_pieces: bool,
}

/// Reads the start of each row, and checks that all its keys agree.
pub(crate) struct StartReader<'t> {
    table: &'t Table<'t>,
    pub(crate) keys: Vec<Key<'t>>,
    /// The numbering that the user gave or that the rows show. Without one, the standard numbering
    /// applies, and the number 960 is refused as unclear.
    numbering: Option<Numbering>,
}

impl<'t> StartReader<'t> {
    pub(crate) fn new(table: &'t Table<'t>, keys: Vec<Key<'t>>, options: &ReadOptions) -> Self {
        let numbering = options.numbering.or_else(|| infer_numbering(table, &keys));
        Self { table, keys, numbering }
    }

    pub(crate) fn read(&self, row: Row<'_>) -> Result<RowStart, Fault> {
        self.table.check_not_too_long(row).map_err(|problem| problem.at(row.location))?;
        self.agreed_start(row).map_err(|problem| self.refuse(row, problem))
    }

    /// Returns the beginning of a summary, such as `Read 960 starts from "SP"`.
    pub(crate) fn summary(&self, starts: impl ExactSizeIterator<Item = Pair>) -> String {
        let from_one = match self.numbering {
            Some(Numbering::FromOne) => ", numbered from 1",
            _ => "",
        };
        format!("Read {} from {}{from_one}", counted_starts(starts), self.keys[0].label())
    }

    /// Builds the refusal of a row. If there are several keys, each that names a start in this row
    /// is offered as a remedy.
    fn refuse(&self, row: Row<'_>, problem: Problem) -> Fault {
        let fault = problem.at(row.location);
        if self.keys.len() == 1 {
            return fault;
        }
        let remedies = self
            .keys
            .iter()
            .filter(|key| matches!(self.start_by_key(**key, row), Ok(Some(_))))
            .filter(|key| reading::is_settled_by(self.table, **key))
            .map(|key| key.remedy(self.table));
        reading::refuse(self.table, fault, remedies)
    }

    /// Returns the row's start. Keys whose cells are empty are skipped, and the others must agree.
    fn agreed_start(&self, row: Row<'_>) -> Result<RowStart, Problem> {
        let mut agreed_so_far: Option<(Key<'_>, RowStart)> = None;
        for key in &self.keys {
            let Some(start) = self.start_by_key(*key, row)? else { continue };
            let (first_key, agreed) = agreed_so_far.get_or_insert((*key, start));
            if agreed.pair != start.pair {
                return Err(Problem::KeysDisagree {
                    first: describe(*first_key, agreed.pair),
                    second: describe(*key, start.pair),
                });
            }
            agreed.is_single_back_rank &= start.is_single_back_rank;
            agreed.has_pieces |= start.has_pieces;
        }
        agreed_so_far.map(|(_, start)| start).ok_or(Problem::MissingKey)
    }

    fn start_by_key(&self, key: Key<'_>, row: Row<'_>) -> Result<Option<RowStart>, Problem> {
        let Some(RawStart { white, black, is_single_back_rank }) = raw_start(key, row)? else {
            return Ok(None);
        };
        Ok(Some(RowStart {
            pair: Pair::new(self.resolve(white)?, self.resolve(black)?),
            is_single_back_rank,
            has_pieces: matches!(white, RawBackRank::Pieces(_))
                || matches!(black, RawBackRank::Pieces(_)),
        }))
    }

    /// Applies the table's numbering to a back rank.
    fn resolve(&self, back_rank: RawBackRank) -> Result<Sp, Problem> {
        let number = match back_rank {
            RawBackRank::Pieces(sp) => return Ok(sp),
            RawBackRank::Number(number) => number,
        };
        match self.numbering {
            Some(Numbering::FromOne) => {
                let sp = number.checked_sub(1).and_then(|number| Sp::new(number).ok());
                sp.ok_or(Problem::NotFromOne(number))
            }
            None if usize::from(number) == Sp::COUNT => Err(Problem::UnclearNumbering),
            _ => Ok(Sp::new(number)?),
        }
    }
}

/// Writes the number of starts, as in `960 starts`, or `200 pairs` if any has two different back
/// ranks.
pub(crate) fn counted_starts(mut starts: impl ExactSizeIterator<Item = Pair>) -> String {
    let count = starts.len();
    counted(count, if starts.all(|pair| pair.symmetric().is_some()) { "start" } else { "pair" })
}

fn describe(key: Key<'_>, pair: Pair) -> String {
    format!("{} ({})", key.label(), pair.label())
}

/// Infers the numbering from the first row that gives White's back rank both as a number and as
/// pieces.
fn infer_numbering(table: &Table<'_>, keys: &[Key<'_>]) -> Option<Numbering> {
    if keys.len() < 2 {
        return None;
    }
    table.sample().find_map(|row| {
        let mut number = None;
        let mut pieces = None;
        for start in keys.iter().filter_map(|key| raw_start(*key, row).ok()?) {
            match start.white {
                RawBackRank::Number(written) => number = Some(written),
                RawBackRank::Pieces(sp) => pieces = Some(sp),
            }
        }
        let first = number?.checked_sub(pieces?.number())?;
        [Numbering::FromZero, Numbering::FromOne]
            .into_iter()
            .find(|numbering| numbering.first() == first)
    })
}

/// Parses the start in a key's cells, or returns `None` if the cells are empty.
fn raw_start(key: Key<'_>, row: Row<'_>) -> Result<Option<RawStart>, Problem> {
    match key {
        Key::Start(column) => match row.cell(column.index) {
            "" => Ok(None),
            text => parse_start(text).map(Some),
        },
        Key::Sides { white, black } => match (row.cell(white.index), row.cell(black.index)) {
            ("", "") => Ok(None),
            (white, black) => Ok(Some(RawStart {
                white: parse_back_rank(white)?,
                black: parse_back_rank(black)?,
                is_single_back_rank: false,
            })),
        },
    }
}

/// Parses a cell that names a whole start: a FEN, a pair or a single back rank.
fn parse_start(text: &str) -> Result<RawStart, Problem> {
    let of_pieces = |pair: Pair| RawStart {
        white: RawBackRank::Pieces(pair.white()),
        black: RawBackRank::Pieces(pair.black()),
        is_single_back_rank: false,
    };
    if let Some(pair) = fast_lookup::fen(text) {
        return Ok(of_pieces(pair));
    }
    match text.split_once('/') {
        None => {
            let back_rank = parse_back_rank(text)?;
            Ok(RawStart { white: back_rank, black: back_rank, is_single_back_rank: true })
        }
        Some((white, black)) if !black.contains('/') => {
            match (parse_back_rank(white), parse_back_rank(black)) {
                (Err(_), Err(_)) => Err(PositionError::NotAPair(excerpt(text)).into()),
                (white, black) => {
                    Ok(RawStart { white: white?, black: black?, is_single_back_rank: false })
                }
            }
        }
        Some(_) => Ok(of_pieces(text.parse()?)),
    }
}

/// Parses one back rank, given by its pieces or by its number.
fn parse_back_rank(text: &str) -> Result<RawBackRank, Problem> {
    if text.len() == 8
        && let Some(sp) = fast_lookup::back_rank(text)
    {
        return Ok(RawBackRank::Pieces(sp));
    }
    if let Some(number) = cell::parse_start_number(text) {
        return Ok(RawBackRank::Number(number));
    }
    if text.contains('/') {
        return Err(PositionError::NotAPosition(excerpt(text)).into());
    }
    match text.parse::<Sp>() {
        // Such as `SP_518` or `'518`, which the numbering applies to as well.
        Ok(sp) if text.ends_with(|c: char| c.is_ascii_digit()) => {
            Ok(RawBackRank::Number(sp.number()))
        }
        Ok(sp) => Ok(RawBackRank::Pieces(sp)),
        Err(_) if cell::is_date(text) => Err(Problem::DateAsStart(text.to_owned())),
        Err(_) if cell::lists_starts(text) && cell::words(text).count() > 1 => {
            Err(Problem::SeveralStarts(excerpt(text)))
        }
        Err(error) => Err(error.into()),
    }
}
