//! Tables and lists with shuffled, renamed and extra columns are read correctly or refused, and
//! never misread.

use std::collections::BTreeSet;

use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    strategy::ValueTree,
    test_runner::TestRunner,
};

use super::*;

const CASES: usize = 300;
const PLAIN_START_NAMES: &[&str] =
    &["SP", "Start position", "position_id", "Setup", "Chess960 no."];
const VAGUE_START_NAMES: &[&str] = &["Position", "Start", "ID", "Number", "No", "Pos", "Stellung"];
const PLAIN_VALUE_NAMES: &[&str] = &["Eval", "evaluation", "Engine eval"];
const VAGUE_VALUE_NAMES: &[&str] = &["score", "Value", "Stockfish", "Bewertung"];

/// A column beside the start and the value.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Extra {
    Counter,
    Round,
    Board,
    Date,
    Player,
    Result,
    Depth,
    Rating,
    /// Small numbers under a header that the reader cannot know.
    Spectators,
    SecondStart,
}

impl Extra {
    const ALL: [Self; 10] = [
        Self::Counter,
        Self::Round,
        Self::Board,
        Self::Date,
        Self::Player,
        Self::Result,
        Self::Depth,
        Self::Rating,
        Self::Spectators,
        Self::SecondStart,
    ];

    fn headers(self) -> &'static [&'static str] {
        match self {
            Self::Counter => &["#", "No.", "ID", "Pos", "Position", "index", "Lfd"],
            Self::Round => &["Round", "Rd", "Round no."],
            Self::Board => &["Board", "Table", "Game"],
            Self::Date => &["Date", "Played on"],
            Self::Player => &["White", "Player", "Opponent"],
            Self::Result => &["Result", "Outcome"],
            Self::Depth => &["Depth", "seldepth"],
            Self::Rating => &["Elo", "Rating"],
            Self::Spectators => &["Spectators", "Zuschauer"],
            Self::SecondStart => &["Tiebreak position", "Armageddon", "SP 2", "Second start"],
        }
    }

    fn cell(self, row: usize, case: &Case) -> String {
        match self {
            Self::Counter => (row + 1).to_string(),
            Self::Round => (row / 2 + 1).to_string(),
            Self::Board => (row % 2 + 1).to_string(),
            Self::Date => format!("2026-01-{:02}", row + 1),
            Self::Player => ["Anna", "Bob Lee", "Max"][row % 3].to_owned(),
            Self::Result => ["1-0", "0-1", "½-½"][row % 3].to_owned(),
            Self::Depth => (20 + row % 7).to_string(),
            Self::Rating => (880 + 130 * row).to_string(),
            Self::Spectators => (row * 37 % 50 + 3).to_string(),
            Self::SecondStart => case.second_notation.write(case.rows[row].second),
        }
    }
}

#[derive(Debug, Clone, Copy)]
enum Notation {
    Number,
    BackRank,
    Fen,
}

impl Notation {
    fn write(self, sp: Sp) -> String {
        match self {
            Self::Number => sp.to_string(),
            Self::BackRank => sp.setup().to_owned(),
            Self::Fen => sp.fen(),
        }
    }
}

#[derive(Debug, Clone)]
struct Row {
    start: Sp,
    second: Sp,
    centipawns: i32,
}

#[derive(Debug, Clone)]
struct Case {
    rows: Vec<Row>,
    start_header: &'static str,
    notation: Notation,
    second_notation: Notation,
    /// The header of the values and whether they are in pawns, unless this is a list.
    value: Option<(&'static str, bool)>,
    extras: Vec<(Extra, &'static str)>,
    /// The order of the columns, as a sort key for each.
    order: Vec<u8>,
    delimiter: &'static str,
}

impl Case {
    fn text(&self) -> String {
        let column = |header: &str, cell: &dyn Fn(usize) -> String| {
            let mut cells = vec![header.to_owned()];
            cells.extend((0..self.rows.len()).map(cell));
            cells
        };
        let mut columns =
            vec![column(self.start_header, &|row| self.notation.write(self.rows[row].start))];
        if let Some((header, is_in_pawns)) = self.value {
            let divisor = if is_in_pawns { 100.0 } else { 1.0 };
            columns.push(column(header, &|row| {
                (f64::from(self.rows[row].centipawns) / divisor).to_string()
            }));
        }
        for (extra, header) in &self.extras {
            columns.push(column(header, &|row| extra.cell(row, self)));
        }
        let mut columns: Vec<_> = self.order.iter().zip(columns).collect();
        columns.sort();
        let line = |row: usize| {
            let cells: Vec<&str> = columns.iter().map(|(_, cells)| cells[row].as_str()).collect();
            cells.join(self.delimiter) + "\n"
        };
        (0..=self.rows.len()).map(line).collect()
    }

    fn has(&self, wanted: Extra) -> bool {
        self.extras.iter().any(|(extra, _)| *extra == wanted)
    }

    /// Whether every header says what its column holds, so that the file must need no option.
    fn is_ordinary(&self) -> bool {
        let has_clear_values = |(header, _)| {
            PLAIN_VALUE_NAMES.contains(&header) && self.rows.iter().any(|row| row.centipawns >= 10)
        };
        PLAIN_START_NAMES.contains(&self.start_header)
            && self.value.is_none_or(has_clear_values)
            && self.rows.len() > 3
            && !self.has(Extra::Spectators)
            && !self.has(Extra::SecondStart)
    }

    fn assert_is_list(&self, list: &StartList) {
        let mut expected: BTreeSet<Pair> = self.rows.iter().map(|row| row.start.into()).collect();
        if self.has(Extra::SecondStart) {
            expected.extend(self.rows.iter().map(|row| Pair::from(row.second)));
        }
        let actual: BTreeSet<Pair> = list.starts.iter().copied().collect();
        assert_eq!(actual, expected, "{}", self.text());
    }

    /// Checks that a table has the right column and values. Returns `false` if its unit is unclear.
    fn assert_is_table(&self, table: &ValueTable) -> bool {
        assert_eq!(Some(table.column()), self.value.map(|(header, _)| header), "{}", self.text());
        let Ok(actual) = table.centipawns() else { return false };
        let expected: Vec<_> =
            self.rows.iter().map(|row| (row.start.into(), row.centipawns)).collect();
        assert_eq!(actual, expected, "{}", self.text());
        true
    }

    /// Reads the file in each way that fits it, and returns for each whether it was read.
    fn check(&self) -> Vec<bool> {
        let text = self.text();
        let mut outcomes = Vec::new();
        for reader in [StartList::of_positions, StartList::of_pairs] {
            let result = read(reader, &text, "");
            if let Ok(list) = &result {
                self.assert_is_list(list);
            }
            outcomes.push(result.is_ok());
        }
        outcomes.push(match read(source_of_positions, &text, "") {
            Ok(Contents::Values(table)) => self.assert_is_table(&table),
            Ok(Contents::List(list)) => {
                assert!(self.value.is_none(), "the values are ignored: {text}");
                self.assert_is_list(&list);
                true
            }
            Err(_) => false,
        });
        if self.value.is_some() {
            let result = read(read_values, &text, "");
            outcomes.push(result.is_ok_and(|table| self.assert_is_table(&table)));
        }
        outcomes
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let sp = || (0..960_u16).prop_map(|number| Sp::new(number).unwrap());
    let rows = vec((sp(), sp(), -20..90), 2..15).prop_map(|rows| {
        let mut seen = BTreeSet::new();
        let rows = rows.into_iter().filter(|(start, ..)| seen.insert(*start));
        rows.map(|(start, second, centipawns)| Row { start, second, centipawns }).collect()
    });
    let notation =
        || select(&[Notation::Number, Notation::Number, Notation::BackRank, Notation::Fen][..]);
    let value = (prop_oneof![select(PLAIN_VALUE_NAMES), select(VAGUE_VALUE_NAMES)], any::<bool>());
    let extras = subsequence(&Extra::ALL[..], 0..=4).prop_flat_map(|extras| {
        extras.into_iter().map(|extra| (Just(extra), select(extra.headers()))).collect::<Vec<_>>()
    });
    (
        rows,
        prop_oneof![select(PLAIN_START_NAMES), select(VAGUE_START_NAMES)],
        notation(),
        notation(),
        prop::option::weighted(0.5, value),
        extras,
        vec(any::<u8>(), 6),
        select(&[",", ";", "\t"][..]),
    )
        .prop_map(
            |(rows, start_header, notation, second_notation, value, extras, order, delimiter)| {
                Case {
                    rows,
                    start_header,
                    notation,
                    second_notation,
                    value,
                    extras,
                    order,
                    delimiter,
                }
            },
        )
}

/// Run it with `--nocapture` to see the share that is refused.
#[test]
fn any_columns_are_read_correctly_or_refused() {
    let mut runner = TestRunner::deterministic();
    let cases = cases();
    let mut outcomes = Vec::new();
    for _ in 0..CASES {
        let case = cases.new_tree(&mut runner).unwrap().current();
        let were_read = case.check();
        assert!(!case.is_ordinary() || !were_read.contains(&false), "refused: {}", case.text());
        outcomes.extend(were_read);
    }
    let refused = outcomes.iter().filter(|was_read| !**was_read).count();
    println!("{refused} of {} readings are refused", outcomes.len());
    assert!(2 * refused < outcomes.len(), "{refused} of {} are refused", outcomes.len());
}
