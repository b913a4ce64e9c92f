//! A printable page with one sheet for each round of an event.
//!
//! `sheets.js` builds the same sheets inside a report.

use askama::Template;
use mbi_positions::{Castle, Pair};

use crate::assets::Assets;

/// The side of a square in the board's SVG units. The template's `viewBox` is eight squares wide.
const SQUARE_SIZE: usize = 100;

/// The number of corrections that a sheet lists. More would crowd out the board.
const CORRECTIONS_SHOWN: usize = 3;

/// One round's sheet.
#[derive(Debug, Clone)]
pub struct Sheet<'a> {
    /// The round's number.
    pub round: usize,
    /// The start's name: `518`, or `518/534`.
    pub name: &'a str,
    /// The start.
    pub start: Pair,
    /// The seed that drew the start.
    pub seed: &'a str,
    /// One line of text that gives the start's evaluation.
    pub values: Option<String>,
    /// The event's corrections (void draws and added rounds), each in words. Only the last few are
    /// shown, with a count of the rest.
    pub corrections: &'a [String],
    /// The name and the credit of the table that the list of starts comes from.
    pub credit: Option<&'a str>,
}

/// A piece to draw on the board.
struct PlacedPiece {
    /// The left edge of the piece's square, in SVG units.
    x: usize,
    /// The top edge of the piece's square, in SVG units.
    y: usize,
    /// The piece's letter in lower case.
    letter: char,
    colour: &'static str,
}

impl Sheet<'_> {
    /// Returns the small print with which players can check the draw, as terms with their texts.
    fn small_print(&self, list_hash: &str) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        // A line break becomes a symbol, so that no text can push the board off the sheet.
        let mut add = |term, text: &str| lines.push((term, text.replace(['\r', '\n'], "↵")));

        add("Seed", self.seed);
        add("List hash", list_hash);
        if let Some(credit) = self.credit {
            add("Source", credit);
        }
        let left_out = self.corrections.len().saturating_sub(CORRECTIONS_SHOWN);
        for correction in &self.corrections[left_out..] {
            add("Correction", correction);
        }
        if left_out > 0 {
            add("Corrections", &format!("The event file has {left_out} more."));
        }
        lines
    }

    /// Returns the start's name with its back ranks, such as `SP 518 · RNBQKBNR`.
    fn heading(&self) -> String {
        let white = self.start.white().setup();
        let black = self.start.black().setup();
        if self.name.contains('/') {
            format!("{} · {white} / {}", self.name, black.to_lowercase())
        } else {
            format!("SP {} · {white}", self.name)
        }
    }

    /// Returns the 32 pieces, row by row from the top, with White at the bottom.
    fn pieces(&self) -> Vec<PlacedPiece> {
        let rows = [
            (0, self.start.black().setup(), "black"),
            (1, "PPPPPPPP", "black"),
            (6, "PPPPPPPP", "white"),
            (7, self.start.white().setup(), "white"),
        ];
        let mut pieces = Vec::new();
        for (row, letters, colour) in rows {
            for (file, letter) in letters.char_indices() {
                pieces.push(PlacedPiece {
                    x: file * SQUARE_SIZE,
                    y: row * SQUARE_SIZE,
                    letter: letter.to_ascii_lowercase(),
                    colour,
                });
            }
        }
        pieces
    }

    fn castlings(&self) -> [Castle; 4] {
        self.start.facts().castling
    }
}

#[derive(Template)]
#[template(path = "sheets.html")]
struct SheetsPage<'a> {
    event: &'a str,
    list_hash: &'a str,
    sheets: &'a [Sheet<'a>],
    assets: Assets,
}

/// Renders an event's sheets as one HTML page. The page needs no script, and all text that is
/// passed in is escaped.
pub fn render_sheets(event: &str, list_hash: &str, sheets: &[Sheet<'_>]) -> String {
    let event = if event.is_empty() { "Chess960" } else { event };
    SheetsPage { event, list_hash, sheets, assets: Assets::for_sheets() }.to_string()
}
