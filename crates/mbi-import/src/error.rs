//! Why a file was not read.
//!
//! An error is built in three steps. A [`Problem`] says what is wrong. A [`Fault`] adds where in
//! the file that is, and how to settle it. The public [`ImportError`] adds the file's name.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use mbi_positions::{Pair, PositionError};

use crate::{Numbering, Unit};

/// A message quotes at most this many characters of a cell.
const MAX_EXCERPT_CHARS: usize = 80;

/// Why a file was not read. The message names the file, the line, the cause and the fix. If the
/// meaning of the columns is unclear, it also shows the first rows.
#[derive(Debug)]
pub struct ImportError {
    path: Option<PathBuf>,
    fault: Box<FaultParts>,
}

impl ImportError {
    /// Returns the options that would settle how the file is read: one for each possible reading.
    pub fn remedies(&self) -> Vec<Remedy> {
        let mut remedies = self.fault.remedies.clone();
        remedies.extend(self.fault.problem.remedy());
        remedies
    }

    /// Returns the number of the line at fault, from 1, if a single line is. In a Parquet file it
    /// is the number of the row.
    pub fn line(&self) -> Option<usize> {
        match self.fault.location? {
            Location::Line(number) | Location::Row(number) => Some(number as usize),
        }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.fault.location) {
            (Some(path), Some(location)) => write!(f, "{}, {location}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, _) => {}
        }
        self.fault.problem.fmt(f)?;
        for line in &self.fault.preview {
            write!(f, "\n  {line}")?;
        }
        Ok(())
    }
}

impl std::error::Error for ImportError {}

/// A change to the [`ReadOptions`](crate::ReadOptions) that settles how a file is read, with the
/// value to give where it is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remedy {
    /// Name the start's column, or White's and Black's joined by a comma.
    Key(Option<String>),
    /// Name the value's column.
    Column(Option<String>),
    /// Give the unit of the values.
    Unit(Option<Unit>),
    /// Say where the numbers begin.
    Numbering(Option<Numbering>),
    /// Read the file as pairs, and not as starts of equal back ranks.
    ReadAsPairs,
}

/// Where a row stands in its file, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Location {
    Line(u32),
    #[cfg_attr(not(feature = "polars"), expect(dead_code, reason = "only Parquet has no lines"))]
    Row(u32),
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Row(number) => write!(f, "row {number}"),
        }
    }
}

/// A problem with its location and its remedies, before the file's name is added. It is boxed to
/// keep results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<FaultParts>);

#[derive(Debug)]
struct FaultParts {
    location: Option<Location>,
    problem: Problem,
    /// The remedies that depend on the file's columns.
    remedies: Vec<Remedy>,
    /// The first rows under their columns.
    preview: Vec<String>,
}

impl Fault {
    pub(crate) fn with_remedies(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.0.remedies.extend(remedies);
        self
    }

    pub(crate) fn with_preview(mut self, lines: Vec<String>) -> Self {
        self.0.preview = lines;
        self
    }

    pub(crate) fn in_file(self, path: &Path) -> ImportError {
        ImportError { path: Some(path.to_owned()), fault: self.0 }
    }

    pub(crate) fn in_no_file(self) -> ImportError {
        ImportError { path: None, fault: self.0 }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self(Box::new(FaultParts {
            location: None,
            problem,
            remedies: Vec::new(),
            preview: Vec::new(),
        }))
    }
}

/// What is wrong with a file or an option. Each message gives the cause, and then the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{0:?} is not a unit: give cp or pawns")]
    NotAUnit(String),
    #[error("{0:?} is not a number from which starts are counted: give 0 or 1")]
    NotANumbering(String),

    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("past the limit of {0} {1}: keep only the rows and columns that you need")]
    TooLarge(usize, &'static str),
    #[error("this is neither text nor a workbook that can be read: save it as CSV")]
    NotText,
    #[error("this archive is damaged or cut short ({0}): fetch it again, or unpack it yourself")]
    BadArchive(io::Error),
    #[error(
        "this is a {0} archive, which this program does not read: unpack it, and name its files"
    )]
    UnsupportedArchive(&'static str),
    #[error("this zip file is encrypted: unpack it with its password, and name its files")]
    Encrypted,
    #[error(
        "this zip file is packed by another method than Deflate: unpack it, and name its files"
    )]
    UnsupportedZipMethod,
    #[error("this file has more than {0} layers of compression: unpack it, and name its files")]
    NestedTooDeeply(usize),
    #[error(
        "a zip file in a pipe or in another archive must be smaller than {0} GB: save it, and \
         name that file"
    )]
    StreamedZipTooLarge(usize),
    #[error("this archive must hold a single file, or PGN files: unpack it, and name one file")]
    UnclearMember,
    #[error("past the limit of {0} {1} for PGN: split the file, if it is PGN at all")]
    PgnTooLarge(usize, &'static str),
    #[error("none of its games has a start of Chess960: it holds only games {0}")]
    NoGameWithStart(String),
    #[error("its game {0} may be from a start, but {1}: correct that tag, or take the game out")]
    UnclearGame(usize, &'static str),
    #[error(
        "{0:?} may name a start, and may be {1}: write it as the other rows are written, or put \
         // before it"
    )]
    MayBeARow(String, &'static str),
    #[error("this workbook has several sheets with cells ({0}): save the one that you mean alone")]
    SeveralSheets(String),
    #[error("its formula {0:?} has no value: open the workbook, and save it again")]
    FormulaWithoutValue(String),
    #[error(
        "all its formulas, such as {0:?}, have the value 0, which some programs store until a \
         spreadsheet has calculated them: open the workbook, recalculate it, and save it again. \
         If they are really 0, save the sheet as CSV"
    )]
    UncalculatedFormulas(String),
    #[error(
        "its cells lie so far apart that they span over {0} cells: delete any stray cell far from \
         the table, or save the workbook as .xlsx or CSV"
    )]
    ScatteredCells(usize),
    #[error(
        "this is XML or HTML. The formats that are read are CSV, TSV, JSON, JSON Lines, EPD, PGN, \
         workbooks and Parquet: save it as one of those"
    )]
    Markup,
    #[error("this is {0}, and games are read only from PGN: download or save them as PGN")]
    NotPgn(&'static str),
    #[error("this is PGN, which holds no values: give a table")]
    PgnHasNoValues,
    #[cfg(not(feature = "polars"))]
    #[error("this build reads no Parquet: save the table as CSV, or build with the polars feature")]
    NoParquet,
    #[error("this is not valid {0}: {1}")]
    Malformed(&'static str, String),
    #[error("which of its lists holds the rows is unclear: name that list \"positions\"")]
    UnclearList,
    #[error("it has no rows of starts")]
    NoRows,
    #[error(
        "the row has {found} cells and the table {expected} columns: \
         add any missing cell, and quote any that holds the separator"
    )]
    Ragged { found: usize, expected: usize },

    #[error("{given:?} does not name exactly one of its columns: {columns}")]
    NoSuchColumn { given: String, columns: String },
    #[error(
        "no column clearly names the start (an SP number, a back rank or a FEN): name the column \
         that does, or White's and Black's for pairs"
    )]
    NoKey,
    #[error(
        "which column names the start is unclear, as each of {0} could: name the one that does"
    )]
    UnclearKey(String),
    #[error(
        "each of {0} could name a start, and no header says what they hold: put one start on each \
         line, or add a header that calls the start's column \"SP\""
    )]
    UnclearBareColumns(String),
    #[error(
        "{text:?} in {column} could be a start, and would not be used: give each start a row of \
         its own, or name the only column that holds the starts"
    )]
    UnusedStart { text: String, column: String },
    #[error("{0} would be both the start and the value: name a different column for each")]
    KeyIsValue(String),
    #[error("the row names no start")]
    MissingKey,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("{0:?} holds several starts: give each start a row of its own")]
    SeveralStarts(String),
    #[error(
        "{0} is a date, and no position. A spreadsheet turns a pair such as 5/12 into a date: \
         format the column as text, and type the pair again"
    )]
    DateAsStart(String),
    #[error(
        "{first} and {second} name different starts: correct the row, give each start a row of \
         its own, or name the only column to read"
    )]
    KeysDisagree { first: String, second: String },
    #[error(
        "the standard numbers are 0 to 959, and this is 960: say that the table counts from 1 if \
         it has the classical start as 519, or write 0 here if it has it as 518"
    )]
    UnclearNumbering,
    #[error("there is no start {0} in a table numbered 1 to 960: check where its numbers begin")]
    NotFromOne(u16),
    #[error(
        "this is the pair {0}, whose two back ranks differ: put one start on each line, or read \
         the file as pairs"
    )]
    Asymmetric(Pair),

    #[error(
        "which column holds the value is unclear, as each of {0} could: name the one that does"
    )]
    UnclearValue(String),
    #[error(
        "the numbers in {0} may or may not be the starts' values: name the column of values, or \
         name only the column of starts to read a plain list"
    )]
    ValuesOrList(String),
    #[error("it has no column of values: if one is, name it")]
    NoValueColumn,
    #[error("no row has a number in {0}: name another column of values")]
    NoValues(String),
    #[error("{text:?} in {column} is no number: correct it, empty it, or name another column")]
    NotANumber { text: String, column: String },
    #[error("{0:?} is no count of nodes: write it as 128000000 or 128M, or empty it")]
    NotNodes(String),
    #[error(
        "{0:?} may have decimals or thousands: say that the unit is pawns for decimals, or take \
         the mark out for thousands"
    )]
    UnclearMark(String),
    #[error("this value is in another unit than the one on {0}: use one unit throughout")]
    MixedUnits(Location),
    #[error("this start is also on {first}, with {before} where this row has {now}: keep one")]
    Repeated { first: Location, before: f64, now: f64 },
    #[error(
        "this start is also on {first}, with another value, and the two rows differ in {columns}. \
         If the file joins several tables, keep only the rows of one"
    )]
    SeveralTables { first: Location, columns: String },
    #[error(
        "the unit of {0} is unclear: say whether it is centipawns or pawns, unless it holds no \
         evaluations"
    )]
    UnclearUnit(String),
    #[error(
        "{0} may hold White's points from games, which are no evaluations: if it does hold \
         evaluations, give their unit"
    )]
    MayBePoints(String),
    #[error("{0} holds percentages, which are no evaluations: name a column of evaluations")]
    Percentages(String),
    #[error("{0:e} is too large for an evaluation: check the column and its unit")]
    HugeValue(f64),
}

impl Problem {
    /// Adds the location at which the problem was found.
    pub(crate) fn at(self, location: Location) -> Fault {
        let mut fault = Fault::from(self);
        fault.0.location = Some(location);
        fault
    }

    /// Returns the remedy that applies wherever this problem arises.
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::UnclearNumbering => Some(Remedy::Numbering(Some(Numbering::FromOne))),
            Self::NotFromOne(_) => Some(Remedy::Numbering(Some(Numbering::FromZero))),
            Self::Asymmetric(_) => Some(Remedy::ReadAsPairs),
            Self::UnclearMark(_) => Some(Remedy::Unit(Some(Unit::Pawns))),
            Self::KeyIsValue(_)
            | Self::NoValues(_)
            | Self::NotANumber { .. }
            | Self::Percentages(_)
            | Self::HugeValue(_) => Some(Remedy::Column(None)),
            _ => None,
        }
    }
}

/// Returns the beginning of `text`, so that a huge cell does not become a huge message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(MAX_EXCERPT_CHARS).collect()
}
