//! Reading a table as a list of starts. Any other cell or line that could hold a start is either
//! refused or named in a note. The *key* is the column, or White's and Black's two columns, from
//! which the starts are read.

use mbi_positions::{Pair, Sp};

use super::StartList;
use crate::{
    ReadOptions, StartKind,
    cell::{self, Shape, words},
    column::{Column, labels},
    error::{Fault, Location, Problem, excerpt},
    key::Key,
    note, reading,
    sheet::Row,
    starts::StartReader,
    table::Table,
};

impl StartList {
    pub(crate) fn of_table(
        table: &Table<'_>,
        options: &ReadOptions,
        kind: StartKind,
    ) -> Result<Self, Fault> {
        let reader = StartReader::new(table, reading::of_list(table, options, kind)?, options);
        let key = reader.keys[0];
        let unexplained: Vec<&Column<'_>> = reading::unexplained(table, &reader.keys).collect();
        let is_settled = options.key.is_some() && reading::is_settled_by(table, key);

        let mut list = Self { notes: table.sheet.notes.clone(), ..Self::default() };
        let mut has_unused_starts = vec![false; table.columns.len()];
        for row in table.rows() {
            let start = reader.read(row)?;
            check_row(table, row, start.pair, kind)?;
            for column in &unexplained {
                if has_unused_starts[column.index]
                    || !may_name_another_start(row.cell(column.index), start.pair)
                {
                    continue;
                }
                if !is_settled {
                    return Err(unused_start_error(table, key, column, row, kind));
                }
                has_unused_starts[column.index] = true;
            }

            list.starts.push(start.pair);
            if kind == StartKind::Pairs && start.is_single_back_rank {
                list.lone_ranks.push(start.pair.white());
            }
        }

        let unused = labels(table.columns.iter().filter(|column| has_unused_starts[column.index]));
        if !unused.is_empty() {
            list.notes.push(format!("only {} is read, and no start in {unused}", key.label()));
        }
        let repeats = list.remove_repeats();
        list.notes.extend(note::on_repeats(repeats));
        list.check_other_lines(table)?;
        list.summary = reader.summary(list.starts.iter().copied()) + ".";
        Ok(list)
    }

    /// Checks the comments, titles, header and totals for starts that would be lost.
    fn check_other_lines(&mut self, table: &Table<'_>) -> Result<(), Fault> {
        for (location, text) in &table.sheet.comments {
            // `#518` is how many people write a start.
            let number = text.strip_prefix('#').unwrap_or_default();
            let may_be_a_row = number.starts_with(|c: char| c.is_ascii_digit())
                || (text.starts_with('#') && !text.contains(char::is_alphabetic));
            self.skip_line(*location, text, may_be_a_row, "a comment")?;
        }
        for row in table.other_rows() {
            let text = row.joined();
            let may_be_a_row = words(&text).next().is_some_and(may_be_a_start)
                || words(&text).any(|word| Shape::of(word).is_start());
            self.skip_line(row.location, &text, may_be_a_row, "a title, a header or a total")?;
        }
        Ok(())
    }

    /// Skips a line that was taken for `description`. If the line may hold a start, it gets a note,
    /// or is refused if it may even be a row of the list.
    fn skip_line(
        &mut self,
        location: Location,
        text: &str,
        may_be_a_row: bool,
        description: &'static str,
    ) -> Result<(), Fault> {
        if !words(text).any(may_be_a_start) {
            return Ok(());
        }
        if may_be_a_row {
            return Err(Problem::MayBeARow(excerpt(text), description).at(location));
        }
        self.notes
            .push(format!("{location} is not used, as it is {description}: {:?}", excerpt(text)));
        Ok(())
    }
}

/// Refuses a row whose start is of the wrong kind, or that may hide further starts.
fn check_row(table: &Table<'_>, row: Row<'_>, start: Pair, kind: StartKind) -> Result<(), Fault> {
    if kind == StartKind::Positions && start.symmetric().is_none() {
        return Err(Problem::Asymmetric(start).at(row.location));
    }
    // A row that begins with `[` is refused. It may be JSON below a title line, which is read as
    // plain text, and whose brackets would hide starts.
    if row.cell(0).starts_with('[') && !table.has_header() {
        let problem = Problem::MayBeARow(excerpt(&row.joined()), "a start with a remark");
        return Err(problem.at(row.location));
    }
    Ok(())
}

fn may_be_a_start(word: &str) -> bool {
    Shape::of(word).is_start()
        || cell::parse_start_number(word).is_some_and(|number| Sp::new(number).is_ok())
}

/// Returns whether a cell could be a start, or its text spells out a back rank that is not the
/// row's.
fn may_name_another_start(text: &str, row_start: Pair) -> bool {
    let is_another_back_rank = |word: &str| {
        word.parse::<Sp>().is_ok_and(|sp| {
            Shape::of(word).is_start() && sp != row_start.white() && sp != row_start.black()
        })
    };
    cell::may_name_a_start(text)
        || cell::lists_starts(text)
        || words(text).any(is_another_back_rank)
}

/// Returns the refusal for a start in a `column` that is not the key, with a remedy for each key
/// that the user could mean.
fn unused_start_error(
    table: &Table<'_>,
    key: Key<'_>,
    column: &Column<'_>,
    row: Row<'_>,
    kind: StartKind,
) -> Fault {
    let mut keys = vec![key];
    if cell::may_name_a_start(row.cell(column.index)) {
        keys.push(Key::Start(column));
        if let Key::Start(key_column) = key
            && kind == StartKind::Pairs
            && !matches!(key_column.profile.shape, Shape::Fen | Shape::Pair)
        {
            let mut sides = [key_column, column];
            sides.sort_by_key(|side| side.index);
            keys.push(Key::Sides { white: sides[0], black: sides[1] });
        }
    }
    let problem = if reading::is_settled_by(table, key) {
        Problem::UnusedStart { text: excerpt(row.cell(column.index)), column: column.label() }
    } else {
        Problem::UnclearBareColumns(labels(key.columns().chain([column])))
    };
    keys.retain(|key| reading::is_settled_by(table, *key));
    reading::refuse(table, problem.at(row.location), keys.iter().map(|key| key.remedy(table)))
}
