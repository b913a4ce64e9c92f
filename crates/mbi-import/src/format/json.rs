//! JSON and JSON Lines.
//!
//! JSON values are kept as slices of the text until their row is read. A row's line number follows
//! from the offset of its slice, and a large file never becomes a tree in memory.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Deserializer, value::RawValue};
use serde_with::{Map, Same, de::DeserializeAsWrap};

use super::text::{LineCounter, MAX_LINE_BYTES, has_comment_mark, row_too_long};
use crate::{
    cell::Shape,
    error::{Fault, Location, Problem},
    limits::{MAX_ROWS, check_rows},
    names::Name,
    number,
    sheet::{Sheet, UNREADABLE},
};

/// The names of the lists that hold the rows in our own exports.
const OUR_ROW_LISTS: [&str; 3] = ["positions", "rating", "pairs"];
/// The deepest nesting within a row. The text of a nested value is parsed again at each level, so
/// without a limit the time would grow with the square of the depth.
const MAX_NESTING: usize = 128;

/// Returns whether the text begins like JSON. A title such as "[Draft] evaluations" does not.
pub(super) fn is_json(text: &str) -> bool {
    let inside = skip_comments(text).strip_prefix(['{', '[']);
    inside.is_some_and(|inside| !inside.trim_start().starts_with(char::is_alphabetic))
}

/// Skips white space, comment lines and code fences.
fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while has_comment_mark(rest) {
        rest = rest.split_once('\n').map_or("", |(_, below)| below).trim_start();
    }
    rest
}

pub(super) fn read(text: &str) -> Result<Sheet, Fault> {
    let mut reader = Reader { text, lines: LineCounter::default(), sheet: Sheet::default() };
    match reader.top_level_values()?[..] {
        [list] if list.get().starts_with('[') => reader.read_list(list)?,
        // `is_json` has seen `[` or `{` at the start, so a single value that is no list is an
        // object.
        [object] => reader.read_object(object)?,
        ref rows => reader.read_rows(rows)?,
    }
    Ok(reader.sheet)
}

/// Reads the values of a text into a sheet. All raw values are slices of `text`.
struct Reader<'a> {
    text: &'a str,
    lines: LineCounter,
    sheet: Sheet,
}

impl<'a> Reader<'a> {
    /// Splits the text into its values: one for a JSON file, and one for each row for JSON Lines.
    /// Comment lines and a comma are tolerated after each value, although JSON allows neither.
    fn top_level_values(&mut self) -> Result<Vec<&'a RawValue>, Fault> {
        let mut values = Vec::new();
        let mut rest = skip_comments(self.text);
        loop {
            let mut stream = Deserializer::from_str(rest).into_iter();
            match stream.next() {
                None => return Ok(values),
                Some(Ok(value)) => values.push(value),
                Some(Err(error)) => {
                    let line = self.line_of(rest) + error.line().saturating_sub(1) as u32;
                    return Err(Problem::from(error).at(Location::Line(line)));
                }
            }
            check_rows(values.len())?;
            rest = skip_comments(&rest[stream.byte_offset()..]);
            rest = rest.strip_prefix(',').map_or(rest, skip_comments);
        }
    }

    fn read_list(&mut self, list: &'a RawValue) -> Result<(), Fault> {
        self.read_rows(&items(list)?)
    }

    fn read_rows(&mut self, rows: &[&'a RawValue]) -> Result<(), Fault> {
        for row in rows {
            self.read_row(row, None)?;
        }
        Ok(())
    }

    /// Reads an object that is the whole file. The first of these shapes that fits is used:
    ///
    /// 1. A map from starts to rows, such as `{"518": 26}`, if the first member is named like a
    ///    start.
    /// 2. One of our exports, if a list has a name in [`OUR_ROW_LISTS`].
    /// 3. A single row, such as `{"sp": 518, "cp": 26}`, if a member gives a start or none is a
    ///    list.
    /// 4. A wrapper around the rows, such as `{"engine": "Stockfish", "rows": […]}`, if it has
    ///    exactly one list.
    ///
    /// In shapes 2 and 4, the scalar members are metadata, which applies to all rows.
    fn read_object(&mut self, object: &'a RawValue) -> Result<(), Fault> {
        let members = members(object)?;
        if members.first().is_some_and(|(name, _)| Shape::of(name).could_be_start()) {
            for (start, row) in members {
                self.read_row(row, Some(start))?;
            }
            return Ok(());
        }
        let mut lists = Vec::new();
        let mut metadata = Vec::new();
        for (name, value) in members {
            match value.get().as_bytes()[0] {
                b'[' => lists.push((name, value)),
                // A nested object is neither a list of rows nor a single item of metadata.
                b'{' => {}
                _ => metadata.push((name, to_cell(value, 0)?)),
            }
        }

        let has_start_member = metadata.iter().any(|(name, text)| {
            Name::new(name).is_start_or_side() && Shape::of(text).could_be_start()
        });
        let our_list =
            OUR_ROW_LISTS.iter().find_map(|ours| lists.iter().find(|(name, _)| name == ours));
        let rows = if let Some((_, rows)) = our_list {
            *rows
        } else if has_start_member || lists.is_empty() {
            return self.read_row(object, None);
        } else if let [(_, rows)] = lists[..] {
            rows
        } else {
            return Err(Problem::UnclearList.into());
        };
        self.sheet.metadata = metadata;
        self.read_list(rows)
    }

    /// Adds one row. `start` is the name of the row's member in a map from starts to rows, such as
    /// the `518` of `{"518": 26}`.
    fn read_row(&mut self, row: &'a RawValue, start: Option<String>) -> Result<(), Fault> {
        let location = Location::Line(self.line_of(row.get()));
        if row.get().len() > MAX_LINE_BYTES {
            return Err(row_too_long(location));
        }

        let has_column_names = start.is_some() || is_object(row);
        let sheet_has_column_names = !self.sheet.names.is_empty();
        if self.sheet.len() > 0 && has_column_names != sheet_has_column_names {
            let reason = "some rows are objects and some are not".to_owned();
            return Err(Problem::Malformed("as a table", reason).at(location));
        }

        if has_column_names {
            // A map has no names for its starts or for its bare values, so they get the headers
            // "key" and "value". The `names` module relies on these to recognise the two columns.
            let mut fields = Vec::new();
            if let Some(start) = start {
                fields.push(("key".to_owned(), start));
            }
            let path = if is_object(row) { "" } else { "value" };
            flatten(row, path.to_owned(), 0, &mut fields)
                .map_err(|problem| problem.at(location))?;
            return self.sheet.push_named(location, &fields);
        }
        let cells = to_cells(row, 0).map_err(|problem| problem.at(location))?;
        self.sheet.push(location, cells.iter().map(String::as_str))
    }

    /// Returns the number of the line on which a slice of the text begins.
    fn line_of(&mut self, slice: &str) -> u32 {
        self.lines.line_at(self.text, slice.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

/// Adds the scalars of `value` to `fields`, named by their paths, as in `info.1.score.cp`. A list
/// is expanded only if it holds an object, and its items are then numbered from 1. Any other list
/// becomes one cell.
fn flatten(
    value: &RawValue,
    path: String,
    depth: usize,
    fields: &mut Vec<(String, String)>,
) -> Result<(), Problem> {
    let items = items(value)?;
    let parts = if is_object(value) {
        members(value)?
    } else if items.iter().any(|item| is_object(item)) {
        (1_usize..).map(|number| number.to_string()).zip(items).collect()
    } else {
        fields.push((path, to_cell(value, depth)?));
        return Ok(());
    };

    for (name, part) in parts {
        let part_path = if path.is_empty() { name } else { format!("{path}.{name}") };
        flatten(part, part_path, nested_depth(depth)?, fields)?;
    }
    Ok(())
}

fn to_cells(value: &RawValue, depth: usize) -> Result<Vec<String>, Problem> {
    items(value)?.into_iter().map(|item| to_cell(item, nested_depth(depth)?)).collect()
}

/// Returns a value's text as one cell. The items of a list, such as a variation, are joined by
/// spaces.
fn to_cell(value: &RawValue, depth: usize) -> Result<String, Problem> {
    Ok(match value.get().as_bytes() {
        b"null" => String::new(),
        b"true" | b"false" => value.get().to_owned(),
        [b'"', ..] => String::deserialize(value)?,
        [b'[', ..] => to_cells(value, depth)?.join(" "),
        [b'{', ..] => UNREADABLE.to_owned(),
        _ => number::to_cell(f64::deserialize(value)?),
    })
}

/// Returns the depth of a value that is nested in one at `depth`, unless that is too deep.
fn nested_depth(depth: usize) -> Result<usize, Problem> {
    if depth >= MAX_NESTING {
        return Err(Problem::TooLarge(MAX_NESTING, "levels"));
    }
    Ok(depth + 1)
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// Returns the items of a list. Any other value counts as a list of itself.
fn items(value: &RawValue) -> Result<Vec<&RawValue>, Problem> {
    if !value.get().starts_with('[') {
        return Ok(vec![value]);
    }
    // Each item takes at least one byte, so only a text of more than `MAX_ROWS` bytes can have too
    // many items. Such a list is counted first, which takes no memory.
    if value.get().len() > MAX_ROWS {
        check_rows(Vec::<IgnoredAny>::deserialize(value)?.len())?;
    }
    Ok(Vec::deserialize(value)?)
}

/// Returns an object's members in the file's order, including those with repeated names.
fn members(object: &RawValue) -> Result<Vec<(String, &RawValue)>, Problem> {
    // As in `items`, only a text of this many bytes can have too many members.
    if object.get().len() > MAX_ROWS {
        type IgnoredMembers = DeserializeAsWrap<Vec<(IgnoredAny, IgnoredAny)>, Map<Same, Same>>;
        check_rows(IgnoredMembers::deserialize(object)?.into_inner().len())?;
    }
    Ok(DeserializeAsWrap::<_, Map<Same, Same>>::deserialize(object)?.into_inner())
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        // serde_json's " at line L column C" is cut off, because it counts from the start of the
        // slice that was parsed, and not from the top of the file.
        let message = error.to_string();
        Self::Malformed("JSON", message.split(" at line ").next().unwrap_or_default().to_owned())
    }
}
