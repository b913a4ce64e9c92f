//! A table's rows as a list, with every cell and line that could be a start accounted for.

use mbi_positions::{Pair, Sp};

use super::StartList;
use crate::{
    ReadOptions, StartKind,
    cell::{self, Shape, words},
    column::{Column, labels},
    error::{Fault, Place, Problem, excerpt},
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
        let mut passed_over = vec![false; table.columns.len()];
        for row in table.rows() {
            let start = reader.read(row)?;
            if kind == StartKind::Positions && start.pair.symmetric().is_none() {
                return Err(Problem::Asymmetric(start.pair).at(row.place));
            }
            if row.cell(0).starts_with('[') && !table.has_header() {
                // Below a title, JSON is read as text, and its brackets would hide starts.
                let problem = Problem::MayBeARow(excerpt(&row.joined()), "a start with a remark");
                return Err(problem.at(row.place));
            }
            for column in &unexplained {
                if !passed_over[column.index]
                    && may_name_another(row.cell(column.index), start.pair)
                {
                    if !is_settled {
                        return Err(unused_start(table, key, column, row, kind));
                    }
                    passed_over[column.index] = true;
                }
            }
            list.starts.push(start.pair);
            if kind == StartKind::Pairs && start.is_lone_rank {
                list.lone_ranks.push(start.pair.white());
            }
        }
        let passed_over = labels(table.columns.iter().filter(|column| passed_over[column.index]));
        if !passed_over.is_empty() {
            list.notes.push(format!("only {} is read, and no start in {passed_over}", key.label()));
        }
        let repeats = list.merge_repeats();
        list.notes.extend(note::on_repeats(repeats));
        list.account_for_other_lines(table)?;
        list.summary = reader.summary(list.starts.iter().copied()) + ".";
        Ok(list)
    }

    fn account_for_other_lines(&mut self, table: &Table<'_>) -> Result<(), Fault> {
        for (place, text) in &table.sheet.comments {
            // `#518` is how many people write a start.
            let number = text.strip_prefix('#').unwrap_or_default();
            let is_doubtful = number.starts_with(|c: char| c.is_ascii_digit())
                || text.starts_with('#') && !text.contains(char::is_alphabetic);
            self.pass_over(*place, text, is_doubtful, "a comment")?;
        }
        for row in table.other_rows() {
            let text = row.joined();
            let is_doubtful = words(&text).take(1).any(may_be_a_start)
                || words(&text).any(|word| Shape::of(word).is_start());
            self.pass_over(row.place, &text, is_doubtful, "a title, a header or a total")?;
        }
        Ok(())
    }

    /// Accounts for a line that is no row of the list, if a start may stand in it.
    fn pass_over(
        &mut self,
        place: Place,
        text: &str,
        is_doubtful: bool,
        kind: &'static str,
    ) -> Result<(), Fault> {
        if !words(text).any(may_be_a_start) {
            return Ok(());
        }
        if is_doubtful {
            return Err(Problem::MayBeARow(excerpt(text), kind).at(place));
        }
        self.notes.push(format!("{place} is not used, as it is {kind}: {:?}", excerpt(text)));
        Ok(())
    }
}

fn may_be_a_start(word: &str) -> bool {
    Shape::of(word).is_start() || cell::whole(word).is_some_and(|number| Sp::new(number).is_ok())
}

/// Whether a cell could be a start, or its text spells out another start than the row's own.
fn may_name_another(text: &str, own: Pair) -> bool {
    let is_another = |word: &str| match word.parse::<Sp>() {
        Ok(sp) => Shape::of(word).is_start() && sp != own.white() && sp != own.black(),
        Err(_) => false,
    };
    cell::may_name_a_start(text) || cell::lists_starts(text) || words(text).any(is_another)
}

fn unused_start(
    table: &Table<'_>,
    key: Key<'_>,
    column: &Column<'_>,
    row: Row<'_>,
    kind: StartKind,
) -> Fault {
    let mut keys = vec![key];
    if cell::may_name_a_start(row.cell(column.index)) {
        keys.push(Key::Start(column));
        if let Key::Start(own) = key
            && kind == StartKind::Pairs
            && !matches!(own.profile.shape, Shape::Fen | Shape::Pair)
        {
            let mut sides = [own, column];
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
    reading::refuse(table, problem.at(row.place), keys.iter().map(|key| key.remedy(table)))
}
