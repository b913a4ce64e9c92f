//! Printable sheets, PGN or EPD for drawn rounds.
//!
//! The sheets go to the boards, and the PGN to broadcast and pairing programs.

use std::{io::Write, path::Path};

use mbi_events::Round;
use mbi_positions::Castling;
use mbi_records::Score;
#[cfg(feature = "site")]
use mbi_report::{Sheet, render_sheets};

use crate::base::error::{Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::pgn_variant::PgnVariant;
use crate::publish::book::{UnplayedGame, write_epd};
use crate::publish::overwrite::{check_extension, write_output};
use crate::results::draw::DrawList;

#[cfg(feature = "site")]
const MAX_SHEETS: usize = 2000;

/// Drawn rounds, ready to be written as printable sheets, as PGN or as an EPD book.
///
/// Get one from [`DrawList::handout`] or [`Tournament::handout`](crate::Tournament::handout). It
/// shows no evaluation unless you ask for that with [`Handout::with_values`].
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
    /// The name of the event, which may be empty.
    pub(crate) name: String,
    /// A description of where the values come from.
    pub(crate) source: String,
    pub(crate) credit: Option<String>,
    pub(crate) list_hash: String,
    pub(crate) rounds: Vec<Round>,
    /// One line of text for each of the event's cancelled draws and additions of rounds.
    pub(crate) corrections: Vec<String>,
    pub(crate) shows_values: bool,
    pub(crate) variant: PgnVariant,
}

impl DrawList {
    /// Draws `count` starts as [`DrawList::draw`] does, and returns them as rounds 1 to `count`.
    ///
    /// # Errors
    ///
    /// Fails as [`DrawList::draw`] does.
    pub fn handout(&self, count: usize, seed: &str) -> Result<Handout> {
        let rounds = (1..)
            .zip(self.draw(count, seed)?)
            .map(|(number, start)| Round::new(number, seed, start.into()))
            .collect();
        Ok(Handout {
            source: self.source(),
            credit: self.provenance().credit(),
            list_hash: self.hash(),
            rounds,
            ..Handout::default()
        })
    }
}

impl Handout {
    /// Sets the name of the event.
    pub fn name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets whether the sheets and the PGN show each start's consensus, value and MBI.
    pub fn with_values(self, shows_values: bool) -> Self {
        Self { shows_values, ..self }
    }

    /// Sets the PGN's `Variant` tag.
    pub fn pgn_variant(self, variant: PgnVariant) -> Self {
        Self { variant, ..self }
    }

    /// Keeps only the round with the number `round`.
    ///
    /// # Errors
    ///
    /// Fails if that round is not drawn.
    pub fn only(mut self, round: usize) -> Result<Self> {
        self.rounds.retain(|drawn| drawn.round == round);
        if self.rounds.is_empty() {
            refuse!(
                WrongRound,
                "only drawn rounds have sheets, and round {round} is not among them"
            );
        }
        Ok(self)
    }

    /// Writes an HTML page that prints as one sheet for each round. This needs the feature `site`.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn or more than 2,000 are, or if writing fails.
    #[cfg(feature = "site")]
    pub fn write_sheets(&self, out: &mut dyn Write) -> Result<()> {
        if self.rounds.len() > MAX_SHEETS {
            refuse!(
                InvalidSetting,
                [Setting::Count],
                "one file takes at most {MAX_SHEETS} sheets: draw fewer, or write .epd or .pgn"
            );
        }
        let sheets: Vec<Sheet> = self
            .drawn_rounds()?
            .iter()
            .map(|round| Sheet {
                round: round.round,
                name: &round.start,
                start: round.pair,
                seed: &round.seed,
                values: self.describe_values(round),
                corrections: &self.corrections,
                credit: self.credit.as_deref(),
            })
            .collect();
        let page = render_sheets(&self.name, &self.list_hash, &sheets);
        Ok(out.write_all(page.as_bytes())?)
    }

    /// Writes one PGN game without moves for each round.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, or if writing fails.
    pub fn write_pgn(&self, out: &mut dyn Write) -> Result<()> {
        let event = if self.name.is_empty() { "?" } else { &self.name };
        for round in self.drawn_rounds()? {
            let values = self.describe_values(round);
            let mut tags = vec![("Seed", round.seed.as_str()), ("ListHash", &self.list_hash)];
            if let Some(values) = &values {
                tags.push(("Evaluation", values));
            }
            if let Some(credit) = &self.credit {
                tags.push(("Source", credit));
            }

            let game = UnplayedGame {
                event,
                round: &round.round.to_string(),
                start: round.pair,
                name: &round.start,
                moves: &[],
            };
            game.write(Some(self.variant), &tags, out)?;
        }
        Ok(())
    }

    /// Writes the starts as a book, with one line of EPD for each round.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, or if writing fails.
    pub fn write_epd(&self, out: &mut dyn Write) -> Result<()> {
        for round in self.drawn_rounds()? {
            write_epd(round.pair, Castling::Files, out)?;
        }
        Ok(())
    }

    /// Writes a file atomically, in the format of its extension: sheets for `.html`, games for
    /// `.pgn`, and a book for `.epd`.
    ///
    /// # Errors
    ///
    /// Fails if no round is drawn, if the file has another extension, if it cannot be written, or
    /// if it is an event file or a part of a run.
    pub fn write_to(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        let write = match check_extension(file, &["html", "htm", "pgn", "epd"])?.as_deref() {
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

    /// Returns the rounds. It is an error if there are none.
    fn drawn_rounds(&self) -> Result<&[Round]> {
        if self.rounds.is_empty() {
            refuse!(WrongRound, [Action::DrawRound], "no round is drawn yet: draw one first");
        }
        Ok(&self.rounds)
    }

    /// Describes the evaluation of a round's start, if it has one and values are to be shown.
    fn describe_values(&self, round: &Round) -> Option<String> {
        if !self.shows_values {
            return None;
        }
        let value = Score::Cp(round.eval_cp.or(round.estimate_cp)?);

        let mut text = String::new();
        if let Some(consensus) = round.consensus {
            text += &format!("Consensus {consensus} of 100. One search gives ");
        }
        if round.eval_cp.is_none() {
            text += "An estimate of ";
        }
        text += &format!("{value} centipawns for White");
        if let Some(mbi) = round.mbi {
            text += &format!(", MBI {mbi}");
        }
        if !self.source.is_empty() {
            text += &format!(" ({})", self.source);
        }
        Some(text)
    }
}
