//! JSON and JSON Lines.
//!
//! Values stay slices of the text until their row is read. So each row knows its line, and a large
//! file never becomes a tree in memory.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Deserializer, value::RawValue};
use serde_with::{Map, Same, de::DeserializeAsWrap};

use super::text::{LineCounter, MAX_LINE_BYTES, has_comment_mark, row_too_long};
use crate::{
    cell::Shape,
    error::{Fault, Place, Problem},
    names::Name,
    number,
    sheet::{MAX_ROWS, Sheet, UNREADABLE, check_size},
};

/// The lists of rows in our own exports.
const ROW_LISTS: [&str; 3] = ["positions", "rating", "pairs"];
/// Each level of a row is parsed anew, so endless nesting would take endless time.
const MAX_NESTING: usize = 128;

/// Whether the text is JSON. A title such as "[Draft] evaluations" is not.
pub(super) fn fits(text: &str) -> bool {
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
        [object] => reader.read_object(object)?,
        ref rows => rows.iter().try_for_each(|row| reader.read_row(row, None))?,
    }
    Ok(reader.sheet)
}

struct Reader<'a> {
    text: &'a str,
    lines: LineCounter,
    sheet: Sheet,
}

impl<'a> Reader<'a> {
    /// One value for a JSON file, and one a row for JSON Lines.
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
                    return Err(Problem::from(error).at(Place::Line(line)));
                }
            }
            check_size(0, values.len(), 0)?;
            rest = skip_comments(&rest[stream.byte_offset()..]);
            rest = rest.strip_prefix(',').map_or(rest, skip_comments);
        }
    }

    fn read_list(&mut self, list: &'a RawValue) -> Result<(), Fault> {
        items(list)?.into_iter().try_for_each(|row| self.read_row(row, None))
    }

    /// Reads an object that is the whole file: a list of rows with facts about it, a map from
    /// starts to their values, or a single row.
    fn read_object(&mut self, object: &'a RawValue) -> Result<(), Fault> {
        let members = members(object)?;
        if members.first().is_some_and(|(name, _)| Shape::of(name).could_be_start()) {
            return members.into_iter().try_for_each(|(key, row)| self.read_row(row, Some(key)));
        }
        let mut lists = Vec::new();
        let mut facts = Vec::new();
        for (name, value) in members {
            match value.get().as_bytes()[0] {
                b'[' => lists.push((name, value)),
                b'{' => {}
                _ => facts.push((name, cell(value, 0)?)),
            }
        }
        let has_key = facts
            .iter()
            .any(|(name, text)| Name::new(name).is_key() && Shape::of(text).could_be_start());
        let ours = ROW_LISTS.iter().find_map(|ours| lists.iter().find(|(name, _)| name == ours));
        if ours.is_none() && (has_key || lists.is_empty()) {
            return self.read_row(object, None);
        }
        let rows = match (ours, &lists[..]) {
            (Some((_, rows)), _) => *rows,
            (None, [(_, rows)]) => *rows,
            _ => return Err(Problem::UnclearList.into()),
        };
        self.sheet.facts = facts;
        self.read_list(rows)
    }

    fn read_row(&mut self, row: &'a RawValue, key: Option<String>) -> Result<(), Fault> {
        let place = Place::Line(self.line_of(row.get()));
        if row.get().len() > MAX_LINE_BYTES {
            return Err(row_too_long(place));
        }
        let is_named = key.is_some() || is_object(row);
        if self.sheet.len() > 0 && is_named == self.sheet.names.is_empty() {
            let reason = "some rows are objects and some are not".to_owned();
            return Err(Problem::Malformed("as a table", reason).at(place));
        }
        if is_named {
            let mut fields = Vec::from_iter(key.map(|key| ("key".to_owned(), key)));
            let path = if is_object(row) { "" } else { "value" };
            flatten(row, path.to_owned(), 0, &mut fields).map_err(|problem| problem.at(place))?;
            return self.sheet.push_named(place, &fields);
        }
        let cells = cells(row, 0).map_err(|problem| problem.at(place))?;
        self.sheet.push(place, cells.iter().map(String::as_str))
    }

    fn line_of(&mut self, slice: &str) -> u32 {
        self.lines.line_at(self.text, slice.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

/// Adds the scalars of `value` to `fields`, named by their paths, as in `info.1.score.cp`.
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
        fields.push((path, cell(value, depth)?));
        return Ok(());
    };
    parts.into_iter().try_for_each(|(name, part)| {
        let path = if path.is_empty() { name } else { format!("{path}.{name}") };
        flatten(part, path, deeper(depth)?, fields)
    })
}

fn cells(value: &RawValue, depth: usize) -> Result<Vec<String>, Problem> {
    items(value)?.into_iter().map(|item| cell(item, deeper(depth)?)).collect()
}

/// A value's text as one cell. A list, such as a variation, becomes words.
fn cell(value: &RawValue, depth: usize) -> Result<String, Problem> {
    Ok(match value.get().as_bytes() {
        b"null" => String::new(),
        b"true" | b"false" => value.get().to_owned(),
        [b'"', ..] => String::deserialize(value)?,
        [b'[', ..] => cells(value, depth)?.join(" "),
        [b'{', ..] => UNREADABLE.to_owned(),
        _ => number::write(f64::deserialize(value)?),
    })
}

fn deeper(depth: usize) -> Result<usize, Problem> {
    (depth < MAX_NESTING).then_some(depth + 1).ok_or(Problem::TooLarge(MAX_NESTING, "levels"))
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// The items of a list. Any other value is its own only item.
fn items(value: &RawValue) -> Result<Vec<&RawValue>, Problem> {
    if !value.get().starts_with('[') {
        return Ok(vec![value]);
    }
    // Counting takes no memory, so a list that is too long is refused before it could use all.
    if value.get().len() > MAX_ROWS {
        check_size(0, Vec::<IgnoredAny>::deserialize(value)?.len(), 0)?;
    }
    Ok(Vec::deserialize(value)?)
}

/// An object's members in the file's order, repeated names included.
fn members(object: &RawValue) -> Result<Vec<(String, &RawValue)>, Problem> {
    if object.get().len() > MAX_ROWS {
        type Counted = DeserializeAsWrap<Vec<(IgnoredAny, IgnoredAny)>, Map<Same, Same>>;
        check_size(0, Counted::deserialize(object)?.into_inner().len(), 0)?;
    }
    Ok(DeserializeAsWrap::<_, Map<Same, Same>>::deserialize(object)?.into_inner())
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        // Its own line and column count from the value, not from the top of the file.
        let message = error.to_string();
        Self::Malformed("JSON", message.split(" at line ").next().unwrap_or_default().to_owned())
    }
}
