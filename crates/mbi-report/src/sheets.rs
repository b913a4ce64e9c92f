//! A page that prints one sheet a round. `sheets.js` builds the same sheets inside a report.

use askama::Template;
use mbi_positions::{Castle, Pair};

use crate::assets::Assets;

/// More corrections than this would crowd out the board.
const CORRECTIONS_SHOWN: usize = 3;

/// One round's sheet.
#[derive(Debug, Clone)]
pub struct Sheet<'a> {
    /// The round's number.
    pub round: usize,
    /// Its start's name: `518`, or `518/534`.
    pub name: &'a str,
    /// The start.
    pub start: Pair,
    /// The seed that drew it.
    pub seed: &'a str,
    /// A line on the start's evaluation.
    pub values: Option<String>,
    /// The event's corrections, each in words. Only the last few are shown, with a count of the rest.
    pub corrections: &'a [String],
    /// The table that the list of starts is from, with its credit.
    pub credit: Option<&'a str>,
}

impl Sheet<'_> {
    /// The small print. Line breaks become signs, so that no text can push the board off the sheet.
    fn proof(&self, list_hash: &str) -> Vec<(&'static str, String)> {
        let left_out = self.corrections.len().saturating_sub(CORRECTIONS_SHOWN);
        let mut lines = vec![("Seed", self.seed.into()), ("List hash", list_hash.into())];
        lines.extend(self.credit.map(|credit| ("Source", credit.into())));
        lines
            .extend(self.corrections[left_out..].iter().map(|words| ("Correction", words.clone())));
        lines.extend(
            (left_out > 0).then(|| ("Corrections", format!("The event file has {left_out} more."))),
        );
        lines.into_iter().map(|(term, text)| (term, text.replace(['\r', '\n'], "↵"))).collect()
    }

    fn heading(&self) -> String {
        let (white, black) = (self.start.white().setup(), self.start.black().setup());
        if self.name.contains('/') {
            format!("{} · {white} / {}", self.name, black.to_lowercase())
        } else {
            format!("SP {} · {white}", self.name)
        }
    }

    /// Each piece's place on a board of 800 by 800, its letter and its colour.
    fn pieces(&self) -> Vec<(usize, usize, char, &'static str)> {
        let ranks = [
            (0, self.start.black().setup(), "black"),
            (100, "PPPPPPPP", "black"),
            (600, "PPPPPPPP", "white"),
            (700, self.start.white().setup(), "white"),
        ];
        let pieces = ranks.into_iter().flat_map(|(y, letters, colour)| {
            letters
                .char_indices()
                .map(move |(file, letter)| (100 * file, y, letter.to_ascii_lowercase(), colour))
        });
        pieces.collect()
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

/// The page of an event's sheets. It needs no script, and all text that is passed in stays text.
pub fn render_sheets(event: &str, list_hash: &str, sheets: &[Sheet<'_>]) -> String {
    let event = if event.is_empty() { "Chess960" } else { event };
    SheetsPage { event, list_hash, sheets, assets: Assets::of_sheets() }.to_string()
}
