//! The table reader, on files as people and programs save them.
//!
//! In the cases, `<518>` and `<0/959>` stand for the FEN of that start.

use std::{fmt::Debug, fs, path::Path};

use mbi_import::{
    Contents, ImportError, ReadOptions, Remedy, StartKind, StartList, ValueTable, read_source,
    read_values,
};
use mbi_positions::{Castling, Pair, Sp, Space};
use tempfile::NamedTempFile;

type Reader<T> = fn(&Path, &ReadOptions) -> Result<T, ImportError>;

fn read_starts(path: &Path, options: &ReadOptions) -> Result<Vec<Pair>, ImportError> {
    Ok(StartList::of_pairs(path, options)?.starts)
}

fn read_positions(path: &Path, options: &ReadOptions) -> Result<Vec<Sp>, ImportError> {
    Ok(StartList::of_positions(path, options)?.starts.into_iter().map(Pair::white).collect())
}

fn source_of_positions(path: &Path, options: &ReadOptions) -> Result<Contents, ImportError> {
    read_source(path, options, StartKind::Positions)
}

fn source_of_pairs(path: &Path, options: &ReadOptions) -> Result<Contents, ImportError> {
    read_source(path, options, StartKind::Pairs)
}

/// Parses options that are written as the programs' flags, such as `--key=SP --unit=cp`.
fn options(flags: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap() {
            ("--column", column) => options.column = Some(column.to_owned()),
            ("--key", key) => options.key = Some(key.to_owned()),
            ("--unit", unit) => options.unit = Some(unit.parse().unwrap()),
            ("--numbered-from", first) => options.numbering = Some(first.parse().unwrap()),
            _ => panic!("unknown flag {flag}"),
        }
    }
    options
}

/// Replaces each `<518>` or `<0/959>` in a text by that start's FEN.
fn with_fens(text: &str) -> String {
    let fen = |start: &str| {
        let pair = start.parse().or_else(|_| start.parse::<Sp>().map(Pair::from)).unwrap();
        pair.fen_with(Castling::Sides)
    };
    let parts = text.split(['<', '>']).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { fen(part) } else { part.to_owned() }).collect()
}

/// Saves `bytes` as a file, and reads it with the options in `flags`.
fn read_bytes<T>(reader: Reader<T>, bytes: &[u8], flags: &str) -> Result<T, ImportError> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    reader(file.path(), &options(flags))
}

fn read<T>(reader: Reader<T>, text: &str, flags: &str) -> Result<T, ImportError> {
    read_bytes(reader, with_fens(text).as_bytes(), flags)
}

fn read_centipawns(path: &Path, options: &ReadOptions) -> Result<Vec<(Pair, i32)>, ImportError> {
    read_values(path, options)?.centipawns()
}

fn table(text: &str) -> ValueTable {
    read(read_values, text, "").unwrap()
}

fn pair(white: u16, black: u16) -> Pair {
    Pair::new(Sp::new(white).unwrap(), Sp::new(black).unwrap())
}

/// Checks that each `(text, flags)` reads as `expected`, and lists all that do not.
fn assert_read<T: Debug + PartialEq>(reader: Reader<T>, cases: &[(&str, &str)], expected: &T) {
    let results = cases.iter().map(|(text, flags)| (text, read(reader, text, flags)));
    let wrong: Vec<String> = results
        .filter(|(_, result)| result.as_ref().ok() != Some(expected))
        .map(|(text, result)| format!("{text:?}: {:?}", result.map_err(|error| error.to_string())))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn assert_all_read<T: Debug + PartialEq>(reader: Reader<T>, texts: &[&str], expected: &T) {
    assert_read(reader, &texts.iter().map(|text| (*text, "")).collect::<Vec<_>>(), expected);
}

fn positions(numbers: &[u16]) -> Vec<Sp> {
    numbers.iter().map(|number| Sp::new(*number).unwrap()).collect()
}

/// Writes an error's remedies as the flags that [`options`] takes.
fn flags(error: &ImportError) -> String {
    let flag = |remedy| match remedy {
        Remedy::Key(key) => format!("--key={}", key.unwrap_or_default()),
        Remedy::Column(column) => format!("--column={}", column.unwrap_or_default()),
        Remedy::Unit(unit) => format!("--unit={}", unit.unwrap()),
        Remedy::Numbering(first) => format!("--numbered-from={}", first.unwrap()),
        Remedy::ReadAsPairs => "pairs".to_owned(),
    };
    error.remedies().into_iter().map(flag).collect::<Vec<_>>().join(" ")
}

/// Checks that each `(text, flags)` is refused with just those remedies.
fn assert_remedies<T: Debug>(reader: Reader<T>, cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(text, expected)| (text, expected, read(reader, text, "")));
    let wrong: Vec<String> = results
        .filter(|(_, expected, result)| !result.as_ref().is_err_and(|e| flags(e) == **expected))
        .map(|(text, _, result)| format!("{text:?}: {:?}", result.map_err(|error| flags(&error))))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Checks that each `(text, line, words)` is refused at that line with those words.
fn assert_refused<T: Debug>(reader: Reader<T>, cases: &[(&str, Option<usize>, &str)]) {
    let check = |(text, line, words): &(&str, Option<usize>, &str)| match read(reader, text, "") {
        Err(error) if error.line() == *line && error.to_string().contains(words) => None,
        other => Some(format!("{text:?}: {:?}", other.map_err(|error| error.to_string()))),
    };
    let wrong: Vec<String> = cases.iter().filter_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

mod any_columns;
mod columns;
mod games;
mod limits;
mod lists;
mod nodes;
#[cfg(feature = "polars")]
mod parquet;
mod sources;
mod values;
mod workbooks;
