//! Draws a starting position as a board in the terminal.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use chess960_balance::Pair;

use super::layout::{TERMINAL_WIDTH, labelled_rows};

/// The width of the board in columns, with the rank numbers on its left and the gap on its right.
const BOARD_WIDTH: usize = 24;
const EMPTY_RANK: &str = "........";

// Terminal themes change only the first 16 colours, so these look the same everywhere. Both colours
// of piece stand out on both colours of square.
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(173);
const DARK_SQUARE: Ansi256Color = Ansi256Color(130);
const WHITE_PIECE: Ansi256Color = Ansi256Color(231);
const BLACK_PIECE: Ansi256Color = Ansi256Color(16);

/// Draws `start` from White's side, with Black's pieces in lower case, and with a `panel` of
/// labelled texts on the right. The squares are coloured if standard output supports colour.
pub fn board_beside(start: Pair, panel: &[(&str, String)]) -> String {
    let mut panel_lines = labelled_rows(panel, TERMINAL_WIDTH - BOARD_WIDTH).into_iter();
    let mut lines = Vec::new();
    for board_line in board_lines(start, stdout_has_colour()) {
        let panel_line = panel_lines.next().unwrap_or_default();
        lines.push(format!("{board_line}   {panel_line}").trim_end().to_owned());
    }

    // Lines of the panel that do not fit beside the board continue below it.
    for panel_line in panel_lines {
        lines.push(format!("{:BOARD_WIDTH$}{panel_line}", ""));
    }
    lines.join("\n")
}

fn stdout_has_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

/// Returns a line for each rank from the eighth down, and then the line of file letters.
fn board_lines(start: Pair, has_colour: bool) -> Vec<String> {
    let black_pieces = start.black().setup().to_ascii_lowercase();
    let mut lines = Vec::new();
    for rank in (1..=8).rev() {
        let pieces = match rank {
            8 => &black_pieces,
            7 => "pppppppp",
            2 => "PPPPPPPP",
            1 => start.white().setup(),
            _ => EMPTY_RANK,
        };

        let mut line = format!("  {rank}  ");
        for (file, piece) in (1..=8).zip(pieces.chars()) {
            let is_dark = (file + rank) % 2 == 0;
            line += &if has_colour { coloured_square(piece, is_dark) } else { format!("{piece} ") };
        }
        lines.push(line);
    }
    lines.push("     a b c d e f g h ".into());
    lines
}

fn coloured_square(piece: char, is_dark: bool) -> String {
    let background = if is_dark { DARK_SQUARE } else { LIGHT_SQUARE };
    let foreground = if piece.is_ascii_uppercase() { WHITE_PIECE } else { BLACK_PIECE };
    let style =
        Style::new().bold().fg_color(Some(foreground.into())).bg_color(Some(background.into()));
    let piece = if piece == '.' { ' ' } else { piece };
    format!("{style}{piece} {style:#}")
}
