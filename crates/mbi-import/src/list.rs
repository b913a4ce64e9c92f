//! Lists of starts. Every row is used, or a note says why not. A row that may name a start and
//! cannot be used is refused, since a draw would otherwise change.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use mbi_positions::{Pair, Sp};

use crate::{
    ImportError, ReadOptions,
    cell::{self, Shape},
    error::{Fault, Place, Problem, excerpt},
    format,
    key_columns::Purpose,
    keys::Keys,
    pgn::{self, InAList},
    table::Table,
};

/// A file may have any number of comments, and a few notes on them are enough.
const MOST_NOTES: usize = 10;

/// The starts that a file lists.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StartList {
    /// Each start once, in the file's order. There is at least one.
    pub starts: Vec<Pair>,
    /// What was not used, and why.
    pub notes: Vec<String>,
}

impl StartList {
    /// Reads starts of equal ranks. A table's row with two different ranks is refused.
    pub fn of_positions(path: &Path, options: &ReadOptions) -> Result<Self, ImportError> {
        Self::read(path, options, Purpose::Positions).map_err(|fault| fault.in_file(path))
    }

    /// Reads pairs. Two columns of numbers or ranks with no header are White's and Black's.
    pub fn of_pairs(path: &Path, options: &ReadOptions) -> Result<Self, ImportError> {
        Self::read(path, options, Purpose::Pairs).map_err(|fault| fault.in_file(path))
    }

    fn read(path: &Path, options: &ReadOptions, purpose: Purpose) -> Result<Self, Fault> {
        let (bytes, unread) = format::load(path)?;
        let mut list = match format::is_pgn(&bytes) {
            true => Self::of_games(&bytes, purpose)?,
            false => {
                Self::of_table(&Table::new(&format::parse(bytes)?, options)?, options, purpose)?
            }
        };
        let mut seen = HashSet::new();
        list.starts.retain(|start| seen.insert(*start));
        list.notes
            .extend(unread.iter().map(|name| format!("{name:?} is not read, as it is no PGN")));
        if let more @ 1.. = list.notes.len().saturating_sub(MOST_NOTES) {
            list.notes.splice(MOST_NOTES.., [format!("{more} more are not used")]);
        }
        list.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", path.display()));
        Ok(list)
    }

    fn of_table(table: &Table<'_>, options: &ReadOptions, purpose: Purpose) -> Result<Self, Fault> {
        let mut list = Self::default();
        for entry in Keys::find(table, options, purpose)?.rows() {
            let (row, pair) = entry?;
            if purpose == Purpose::Positions && pair.symmetric().is_none() {
                return Err(Problem::Asymmetric(pair).at(row.place));
            }
            // Without a header, nothing says that a second start in a row is only a remark.
            let is_another = |word: &str| {
                Shape::of(word).is_start()
                    && word.parse().is_ok_and(|sp: Sp| ![pair.white(), pair.black()].contains(&sp))
            };
            let is_json_below_a_title = row.cell(0).starts_with('[');
            if is_json_below_a_title
                || !table.has_header() && row.cells().flat_map(words).any(is_another)
            {
                let text = excerpt(&Vec::from_iter(row.filled_cells()).join(" "));
                return Err(Problem::MayBeARow(text, "a start with a remark").at(row.place));
            }
            list.starts.push(pair);
        }
        for (place, text) in &table.sheet.comments {
            // `#518` is how many people write a start.
            let number = text.strip_prefix('#').unwrap_or_default();
            let is_doubtful = number.starts_with(|c: char| c.is_ascii_digit())
                || text.starts_with('#') && !text.contains(char::is_alphabetic);
            list.pass_over(*place, text, is_doubtful, "a comment")?;
        }
        for row in table.other_rows() {
            let text = Vec::from_iter(row.filled_cells()).join(" ");
            let is_doubtful = words(&text).take(1).any(may_be_a_start)
                || words(&text).any(|word| Shape::of(word).is_start());
            list.pass_over(row.place, &text, is_doubtful, "a title, a header or a total")?;
        }
        Ok(list)
    }

    /// Accounts for a line that is no row of the list, if a start may stand in it.
    fn pass_over(
        &mut self,
        place: Place,
        text: &str,
        is_doubtful: bool,
        kind: &'static str,
    ) -> Result<(), Fault> {
        match words(text).any(may_be_a_start) {
            true if is_doubtful => return Err(Problem::MayBeARow(excerpt(text), kind).at(place)),
            true => self
                .notes
                .push(format!("{place} is not used, as it is {kind}: {:?}", excerpt(text))),
            false => {}
        }
        Ok(())
    }

    fn of_games(mut bytes: &[u8], purpose: Purpose) -> Result<Self, Problem> {
        let (mut starts, mut left_out, mut unclear) = (Vec::new(), BTreeMap::new(), None);
        let mut number = 0;
        pgn::scan(&mut bytes, false, &mut |game, _| {
            number += 1;
            let cause = match game.in_a_list {
                InAList::Start(start)
                    if purpose == Purpose::Pairs || start.symmetric().is_some() =>
                {
                    return starts.push(start);
                }
                InAList::Start(_) => "with two different back ranks",
                InAList::LeftOut(cause) => cause,
                InAList::Unclear(cause) => {
                    unclear.get_or_insert(Problem::UnclearGame(number, cause));
                    return;
                }
            };
            *left_out.entry(cause).or_insert(0) += 1;
        })?;
        let causes = left_out.iter().map(|(cause, games)| format!("{cause} ({games})"));
        let causes = Vec::from_iter(causes).join(", ");
        match unclear {
            Some(problem) => Err(problem),
            None if starts.is_empty() => Err(Problem::NoGameWithStart(causes)),
            None if causes.is_empty() => Ok(Self { starts, notes: Vec::new() }),
            None => Ok(Self { starts, notes: vec![format!("its games {causes} are not used")] }),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "#,;:|()[]\"".contains(c));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

fn may_be_a_start(word: &str) -> bool {
    Shape::of(word).is_start() || cell::whole(word).is_some_and(|number| Sp::new(number).is_ok())
}
