//! Drawn rounds as sheets for the boards, or as PGN for broadcast and pairing programs.

use std::{io::Write, path::Path};

use mbi_events::Round;
use mbi_records::Score;
#[cfg(feature = "site")]
use mbi_report::{Sheet, render_sheets};

use crate::base::error::{Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::pgn_variant::PgnVariant;
use crate::publish::book::{UnplayedGame, write_epd};
use crate::publish::overwrite::{ending_among, write_output};
use crate::results::draw::DrawList;

#[cfg(feature = "site")]
const MOST_SHEETS: usize = 2000;

/// Printable sheets, PGN or a book for drawn rounds. It shows no evaluation unless asked to.
///
/// ```
/// use chess960_balance::{Filter, Run};
///
/// let list = Run::builtin()?.draw_list(&Filter::new())?;
/// let mut pgn = Vec::new();
/// list.handout(3, "Friday")?.name("Club blitz").write_pgn(&mut pgn)?;
/// assert!(pgn.starts_with(b"[Event \"Club blitz\"]"));
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
#[doc(alias = "sheet")]
pub struct Handout {
    pub(crate) name: String,
    pub(crate) source: String,
    pub(crate) credit: Option<String>,
    pub(crate) list_hash: String,
    pub(crate) rounds: Vec<Round>,
    pub(crate) corrections: Vec<String>,
    pub(crate) shows_values: bool,
    pub(crate) variant: PgnVariant,
}

impl DrawList {
    /// The starts of [`DrawList::draw`] as rounds.
    ///
    /// # Errors
    ///
    /// Fails as [`DrawList::draw`] does.
    pub fn handout(&self, count: usize, seed: &str) -> Result<Handout> {
        let drawn = (1..).zip(self.draw(count, seed)?);
        Ok(Handout {
            source: self.source(),
            credit: self.provenance().credit(),
            list_hash: self.hash(),
            rounds: drawn.map(|(round, start)| Round::new(round, seed, start.into())).collect(),
            ..Handout::default()
        })
    }
}

impl Handout {
    /// Names the event.
    pub fn name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Shows each start's consensus, value and index.
    pub fn with_values(self, shows_values: bool) -> Self {
        Self { shows_values, ..self }
    }

    /// Sets the PGN's `Variant` tag.
    pub fn pgn_variant(self, variant: PgnVariant) -> Self {
        Self { variant, ..self }
    }

    /// Keeps only this round.
    ///
    /// # Errors
    ///
    /// Fails if that round is not drawn.
    pub fn only(mut self, round: usize) -> Result<Self> {
        self.rounds.retain(|own| own.round == round);
        if self.rounds.is_empty() {
            refuse!(
                WrongRound,
                "only drawn rounds have sheets, and round {round} is not among them"
            );
        }
        Ok(self)
    }

    /// Writes a page that prints one sheet a round.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn or more than 2,000 are, or if writing fails.
    #[cfg(feature = "site")]
    pub fn write_sheets(&self, out: &mut dyn Write) -> Result<()> {
        if self.rounds.len() > MOST_SHEETS {
            refuse!(
                InvalidSetting,
                [Setting::Count],
                "one file takes at most {MOST_SHEETS} sheets: draw fewer, or write .epd or .pgn"
            );
        }
        let sheets = self.drawn()?.iter().map(|drawn| Sheet {
            round: drawn.round,
            name: &drawn.start,
            start: drawn.pair,
            seed: &drawn.seed,
            values: self.values_of(drawn),
            corrections: &self.corrections,
            credit: self.credit.as_deref(),
        });
        let page = render_sheets(&self.name, &self.list_hash, &Vec::from_iter(sheets));
        Ok(out.write_all(page.as_bytes())?)
    }

    /// Writes one game without moves for each round.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, or if writing fails.
    pub fn write_pgn(&self, out: &mut dyn Write) -> Result<()> {
        let event = if self.name.is_empty() { "?" } else { &self.name };
        for drawn in self.drawn()? {
            let (round, values) = (&drawn.round.to_string(), self.values_of(drawn));
            let mut tags = vec![("Seed", drawn.seed.as_str()), ("ListHash", &self.list_hash)];
            tags.extend(values.as_deref().map(|values| ("Evaluation", values)));
            tags.extend(self.credit.as_deref().map(|credit| ("Source", credit)));
            let game =
                UnplayedGame { event, round, start: drawn.pair, name: &drawn.start, moves: &[] };
            game.write(self.variant, &tags, out)?;
        }
        Ok(())
    }

    /// Writes the starts as a book, with one line of EPD for each round.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, or if writing fails.
    pub fn write_epd(&self, out: &mut dyn Write) -> Result<()> {
        self.drawn()?.iter().try_for_each(|round| write_epd(round.pair, out))
    }

    /// Writes a file whole or not at all: sheets if it is named `.html`, games if `.pgn`, and a book
    /// if `.epd`.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, if the name has another ending, or if the file cannot be
    /// written, or is an event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        let write = match ending_among(file, &["html", "htm", "pgn", "epd"])?.as_deref() {
            Some("pgn") => Self::write_pgn,
            Some("epd") => Self::write_epd,
            #[cfg(feature = "site")]
            Some(_) => Self::write_sheets,
            #[cfg(not(feature = "site"))]
            Some(_) => refuse!(WrongFormat, "sheets need the `site` feature: turn it on"),
            None => refuse!(WrongFormat, "name a file that ends in .html, .pgn or .epd"),
        };
        write_output(file, |out| write(self, out))
    }

    fn drawn(&self) -> Result<&[Round]> {
        match &self.rounds[..] {
            [] => Err(refusal!(
                WrongRound,
                [Action::DrawRound],
                "no round is drawn yet: draw one first"
            )),
            rounds => Ok(rounds),
        }
    }

    fn values_of(&self, round: &Round) -> Option<String> {
        let value = Score::Cp(round.eval_cp.or(round.estimate_cp).filter(|_| self.shows_values)?);
        let kind = if round.eval_cp.is_none() { "An estimate of " } else { "" };
        let index = round.mbi.map_or(String::new(), |mbi| format!(", MBI {mbi}"));
        let source =
            if self.source.is_empty() { String::new() } else { format!(" ({})", self.source) };
        let lead =
            round.consensus.map(|number| format!("Consensus {number} of 100. One search gives "));
        let lead = lead.unwrap_or_default();
        Some(format!("{lead}{kind}{value} centipawns for White{index}{source}"))
    }
}
