//! Starts as EPD lines or as PGN games without moves, for books and for the rounds of an event.

use std::io::Write;

use mbi_positions::{Castling, Pair};
use mbi_selfplay::unplayed_pgn;

use crate::base::error::{Error, Result};
use crate::base::pgn_variant::PgnVariant;
use crate::publish::tables::Format;

pub(crate) fn write_epd(start: Pair, out: &mut dyn Write) -> Result<()> {
    // EPD is a FEN without its move counters.
    Ok(writeln!(out, "{}", start.fen(Castling::Files).trim_end_matches(" 0 1"))?)
}

/// Writes a book as PGN if that is the format, and otherwise as EPD. Each start comes with its name.
pub(crate) fn write_book(
    format: Format,
    variant: PgnVariant,
    mut starts: impl Iterator<Item = (Pair, String)>,
    out: &mut dyn Write,
) -> Result<()> {
    starts.try_for_each(|(start, name)| match format {
        Format::PgnBook => {
            UnplayedGame { event: "?", round: "?", start, name: &name }.write(variant, &[], out)
        }
        _ => write_epd(start, out),
    })
}

pub(crate) struct UnplayedGame<'a> {
    pub(crate) event: &'a str,
    pub(crate) round: &'a str,
    pub(crate) start: Pair,
    /// The start's name in its list of candidates.
    pub(crate) name: &'a str,
}

impl UnplayedGame<'_> {
    pub(crate) fn write(
        &self,
        variant: PgnVariant,
        more_tags: &[(&str, &str)],
        out: &mut dyn Write,
    ) -> Result<()> {
        let (variant, fen) = (variant.to_string(), self.start.fen(Castling::Sides));
        let tags = [
            ("Event", self.event),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", self.round),
            // Lichess's broadcasts drop a game whose players are `?`.
            ("White", "White"),
            ("Black", "Black"),
            ("Result", "*"),
            ("Variant", &variant),
            ("SetUp", "1"),
            ("FEN", &fen),
            (if self.name.contains('/') { "Pair" } else { "SP" }, self.name),
        ];
        let pgn = unplayed_pgn(&[&tags, more_tags].concat()).map_err(Error::impossible)?;
        Ok(out.write_all(pgn.as_bytes())?)
    }
}
