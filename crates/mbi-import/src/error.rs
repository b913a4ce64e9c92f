use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use mbi_positions::{Pair, PositionError};

/// Why a table was not read. The message names the file, the line, the cause and the fix.
#[derive(Debug)]
pub struct ImportError {
    path: Option<PathBuf>,
    fault: Box<Fault>,
}

impl ImportError {
    /// Whether the file may still be a list of starts, since it only lacks a clear column of values.
    pub fn finds_no_values(&self) -> bool {
        use Problem::{NoValueColumn, NoValues, PgnHasNoValues};
        matches!(self.fault.problem, NoValueColumn(_) | NoValues(_) | PgnHasNoValues)
    }

    /// The line at fault, from 1, if one is. In a Parquet file it is the row.
    pub fn line(&self) -> Option<usize> {
        self.fault.place.map(|(Place::Line(number) | Place::Row(number))| number as usize)
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.fault.place) {
            (Some(path), Some(place)) => write!(f, "{}, {place}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, _) => {}
        }
        self.fault.problem.fmt(f)
    }
}

impl std::error::Error for ImportError {}

/// Where a row stands in its file, from 1.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Place {
    Line(u32),
    #[cfg_attr(not(feature = "polars"), expect(dead_code, reason = "only Parquet has no lines"))]
    Row(u32),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Row(number) => write!(f, "row {number}"),
        }
    }
}

/// A problem and its place, before the file's name is added.
#[derive(Debug)]
pub(crate) struct Fault {
    place: Option<Place>,
    problem: Problem,
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> ImportError {
        ImportError { path: Some(path.to_owned()), fault: Box::new(self) }
    }

    pub(crate) fn in_no_file(self) -> ImportError {
        ImportError { path: None, fault: Box::new(self) }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { place: None, problem }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{0:?} is no unit: give cp or pawns")]
    NotAUnit(String),
    #[error("{0:?} is no first number: give 0 or 1")]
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
    UnreadArchive(&'static str),
    #[error("this zip file is encrypted: unpack it with its password, and name its files")]
    Encrypted,
    #[error(
        "this zip file is packed by another method than Deflate: unpack it, and name its files"
    )]
    UnreadZipMethod,
    #[error("this file is packed more than {0} times over: unpack it, and name its files")]
    NestedTooDeeply(usize),
    #[error(
        "a zip file in a pipe or in another archive may have {0} GB: save it, and name that file"
    )]
    StreamedZipTooLarge(usize),
    #[error("this archive holds neither one file alone nor PGN files: unpack it, and name one")]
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

    #[error("{flag} {given:?} does not name exactly one of its columns: {columns}")]
    NoSuchColumn { flag: &'static str, given: String, columns: String },
    #[error(
        "which column names the start (an SP number, a back rank or a FEN) is unclear: \
         give --key COLUMN, or --key WHITE,BLACK for pairs. Its columns: {0}"
    )]
    UnclearKey(String),
    #[error("{0} would be both the key and the value: give --key and --column different columns")]
    KeyIsValue(String),
    #[error("the row names no start")]
    MissingKey,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(
        "{first} and {second} name different starts: \
         correct the row, or give --key with the column to trust"
    )]
    KeysDisagree { first: String, second: String },
    #[error(
        "the standard numbers are 0 to 959, and this is 960: give --numbered-from 1 if the table \
         has the classical start as 519, or write 0 here if it has it as 518"
    )]
    UnclearNumbering,
    #[error("there is no start {0} in a table numbered 1 to 960: check --numbered-from")]
    NotFromOne(u16),
    #[error(
        "this is the pair {0}, whose two ranks differ: put one start on each line, give \
         --key if one column alone names the start, or use mbi-asym for pairs"
    )]
    Asymmetric(Pair),

    #[error("which column holds the value is unclear: give --column with one of {0}")]
    UnclearValue(String),
    #[error("it has no column of values: if one is, give it with --column. Its columns: {0}")]
    NoValueColumn(String),
    #[error("no row has a number in {0}: give another with --column")]
    NoValues(String),
    #[error("{text:?} in {column} is no number: correct it, empty it, or give another --column")]
    NotANumber { text: String, column: String },
    #[error(
        "{0:?} may have decimals or thousands: \
         give --unit pawns for decimals, or take the mark out for thousands"
    )]
    UnclearMark(String),
    #[error("this value is in another unit than the one on {0}: use one unit throughout")]
    MixedUnits(Place),
    #[error("this start is also on {first}, with {before} where this row has {now}: keep one")]
    Repeated { first: Place, before: f64, now: f64 },
    #[error(
        "this start is also on {first}, with another value, and the two rows differ in {columns}. \
         If the file joins several tables, keep only the rows of one"
    )]
    SeveralTables { first: Place, columns: String },
    #[error(
        "the unit of {0} is unclear: give --unit cp or --unit pawns, unless it holds no evaluations"
    )]
    UnclearUnit(String),
    #[error("{0:e} is too large for an evaluation: check --column and --unit")]
    HugeValue(f64),
}

impl Problem {
    pub(crate) fn at(self, place: Place) -> Fault {
        Fault { place: Some(place), problem: self }
    }
}

/// The start of `text`, so that a huge cell does not become a huge message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(80).collect()
}
