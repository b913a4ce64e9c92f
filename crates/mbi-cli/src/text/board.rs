//! A start as a board in the terminal.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use chess960_balance::Pair;

use super::layout::{WIDTH, label_width, labelled_lines};

/// The columns of the board, with its numbers and the gap on its right.
const BOARD_WIDTH: usize = 24;

// Themes change the first 16 colours, but not these. Both sides' letters stand out on both squares.
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(173);
const DARK_SQUARE: Ansi256Color = Ansi256Color(130);
const WHITE_PIECE: Ansi256Color = Ansi256Color(231);
const BLACK_PIECE: Ansi256Color = Ansi256Color(16);

/// A start from White's side, with Black's pieces in lower case, and with labelled `facts` on its
/// right. The squares have colours if standard output is a terminal that wants them.
pub fn board_beside(start: Pair, facts: &[(&str, String)]) -> String {
    let label_width = label_width(facts);
    let mut facts = facts
        .iter()
        .flat_map(|(label, text)| labelled_lines(label, label_width, text, WIDTH - BOARD_WIDTH));
    let mut lines = Vec::new();
    for row in board_rows(start, has_colour()) {
        lines.push(format!("{row}   {}", facts.next().unwrap_or_default()).trim_end().to_owned());
    }
    lines.extend(facts.map(|line| format!("{:BOARD_WIDTH$}{line}", "")));
    lines.join("\n")
}

fn has_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

fn board_rows(start: Pair, has_colour: bool) -> Vec<String> {
    let black = start.black().setup().to_ascii_lowercase();
    let empty = "........";
    let ranks = [&black, "pppppppp", empty, empty, empty, empty, "PPPPPPPP", start.white().setup()];
    let mut rows = Vec::new();
    for (rank, pieces) in (1..=8).rev().zip(ranks) {
        let squares = (1..=8).zip(pieces.chars()).map(|(file, piece)| {
            let is_dark = (file + rank) % 2 == 0;
            if has_colour { coloured_square(piece, is_dark) } else { format!("{piece} ") }
        });
        rows.push(format!("  {rank}  {}", String::from_iter(squares)));
    }
    rows.push("     a b c d e f g h ".into());
    rows
}

fn coloured_square(piece: char, is_dark: bool) -> String {
    let square = if is_dark { DARK_SQUARE } else { LIGHT_SQUARE };
    let letter = if piece.is_ascii_uppercase() { WHITE_PIECE } else { BLACK_PIECE };
    let style = Style::new().bold().fg_color(Some(letter.into())).bg_color(Some(square.into()));
    let piece = if piece == '.' { ' ' } else { piece };
    format!("{style}{piece} {style:#}")
}
