//! Text for people to read.

use std::{
    fmt::{self, Display},
    io, iter,
};

use chess960_balance::{
    Pair,
    engines::Score,
    games::{Slope, WhiteScore},
    starts::{Facts, Square},
};

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 16;

/// As much of an advised line as fits beside the numbers.
pub const PLIES_SHOWN: usize = 10;

/// `1,234,567`.
pub fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// `1 game`, or `1,200 games`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `+26`, `0`, or a dash for no value.
pub fn centipawns(value: Option<i32>) -> String {
    or_dash(value.map(Score::Cp))
}

pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// `0.76 (95% interval 0.63 to 0.85)`.
pub(crate) fn correlation(correlation: chess960_balance::games::Correlation) -> String {
    match (correlation.spearman, correlation.ci_low.zip(correlation.ci_high)) {
        (Some(rho), Some((low, high))) => format!("{rho:.2} (95% interval {low:.2} to {high:.2})"),
        (Some(rho), None) => format!("{rho:.2} (too few starts for an interval)"),
        (None, _) => "undefined".into(),
    }
}

/// `+8.1 points of White's score for 100 cp (95% interval +2.0 to +14.2)`.
pub(crate) fn slope(fit: Slope) -> String {
    let Some(slope) = fit.slope else { return "undefined".into() };
    let interval = match fit.slope_low.zip(fit.slope_high) {
        Some((low, high)) => format!("95% interval {low:+.1} to {high:+.1}"),
        None => "these games give no interval".into(),
    };
    format!("{slope:+.1} points of White's score for 100 cp ({interval})")
}

/// `55.0% (44 to 65)`.
pub(crate) fn white_score(score: WhiteScore) -> String {
    match [score.white_score, score.score_low, score.score_high]
        .map(|share| share.map(|s| s * 100.0))
    {
        [Some(score), Some(low), Some(high)] => format!("{score:.1}% ({low:.0} to {high:.0})"),
        _ => "-".into(),
    }
}

/// Breaks a long sentence into lines.
pub fn paragraph(text: &str) -> String {
    wrapped(text, WIDTH).join("\n")
}

/// A label with its text beside it, in as many lines as the text needs.
pub fn labelled(label: &str, text: &str) -> String {
    let lines = Vec::from_iter(text.lines().flat_map(|line| wrapped(line, WIDTH - LABEL_WIDTH)));
    format!("{label:LABEL_WIDTH$}{}", lines.join(&format!("\n{:LABEL_WIDTH$}", "")))
}

/// Writes a [`labelled`] text as whole lines.
pub fn write_labelled(out: &mut dyn io::Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{}", labelled(label, text))
}

/// Lines of a label and its text, with the texts in one column. A line without text is left out.
pub fn fields<const N: usize>(lines: [(&str, String); N]) -> String {
    let width = lines.iter().map(|(label, _)| label.len() + 2).max().unwrap_or(0);
    let shown = lines.iter().flat_map(|(label, text)| {
        let labels = iter::once(*label).chain(iter::repeat(""));
        labels.zip(text.lines()).map(|(label, line)| format!("{label:width$}{line}\n"))
    });
    shown.collect()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        // A move number takes the room of its move as well, so that no line ends with one.
        let is_move_number =
            word.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
        let room = if is_move_number { word.len() + " Nbxd2+".len() } else { word.len() };
        match lines.last_mut() {
            Some(line) if line.len() + 1 + room <= width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A start from White's side, with Black's pieces in lower case.
pub fn board(start: Pair) -> String {
    let black = start.black().setup().to_ascii_lowercase();
    let empty = "........";
    let ranks = [&black, "pppppppp", empty, empty, empty, empty, "PPPPPPPP", start.white().setup()];
    let spaced = |pieces: &str| pieces.chars().flat_map(|piece| [' ', piece]).collect::<String>();
    let lines =
        (1..=8).rev().zip(ranks).map(|(number, rank)| format!("  {number} {}\n", spaced(rank)));
    lines.chain([format!("    {}", spaced("abcdefgh"))]).collect()
}

/// `SP 518 RNBQKBNR`, or `518/534 RNBQKBNR against RNBKQBNR`.
pub fn start_name(start: Pair) -> String {
    let (white, black) = (start.white().setup(), start.black().setup());
    match start.symmetric() {
        Some(sp) => format!("SP {sp}  {white}"),
        None => format!("{start}  {white} against {black}"),
    }
}

/// A start's undefended pawns and its castlings.
pub fn facts(start: Pair) -> String {
    let Facts { undefended, castling, .. } = start.facts();
    let pawns = match Vec::from_iter(undefended.iter().map(Square::to_string)) {
        none if none.is_empty() => "no pawn".into(),
        squares => squares.join(", "),
    };
    let castlings = castling
        .iter()
        .map(|castle| labelled(&format!("{} {}", castle.colour, castle.side), &castle.to_string()));
    Vec::from_iter([labelled("Undefended", &pawns)].into_iter().chain(castlings)).join("\n")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A table with a header, whose columns are as wide as their cells. An empty one is left out.
pub struct TextTable<const N: usize> {
    aligns: [Align; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> TextTable<N> {
    pub fn new(columns: [(&str, Align); N]) -> Self {
        Self {
            aligns: columns.map(|(_, align)| align),
            rows: vec![columns.map(|(name, _)| name.into())],
        }
    }

    pub fn row(&mut self, cells: [&dyn Display; N]) {
        self.rows.push(cells.map(ToString::to_string));
    }
}

impl<const N: usize> Display for TextTable<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [usize; N] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        for row in &self.rows {
            let cells = row.iter().zip(widths).zip(self.aligns);
            let cells =
                cells.filter(|((_, width), _)| *width > 0).map(
                    |((cell, width), align)| match align {
                        Align::Left => format!("{cell:<width$}"),
                        Align::Right => format!("{cell:>width$}"),
                    },
                );
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
