//! Starts as EPD lines or as PGN games without moves, for books and for the rounds of an event.

use std::io::Write;

use mbi_positions::{Castling, Pair};
use mbi_selfplay::unplayed_pgn;

use crate::base::entry::Entry;
use crate::base::error::{Error, Result};
use crate::base::pgn_variant::PgnVariant;
use crate::publish::tables::Format;
use crate::results::draw::DrawList;

pub(crate) fn write_epd(start: Pair, out: &mut dyn Write) -> Result<()> {
    write_epd_with(start, Castling::Files, out)
}

pub(crate) fn write_epd_with(start: Pair, castling: Castling, out: &mut dyn Write) -> Result<()> {
    // EPD is a FEN without its move counters.
    Ok(writeln!(out, "{}", start.fen_with(castling).trim_end_matches(" 0 1"))?)
}

/// Writes a book as PGN if that is the format, and otherwise as EPD.
pub(crate) fn write_book(
    list: &DrawList,
    format: Format,
    variant: PgnVariant,
    out: &mut dyn Write,
) -> Result<()> {
    list.entries.iter().try_for_each(|(name, Entry { start, .. })| match format {
        Format::PgnBook => UnplayedGame::of_book(*start, name).write(variant, &[], out),
        _ => write_epd(*start, out),
    })
}

pub(crate) struct UnplayedGame<'a> {
    pub(crate) event: &'a str,
    pub(crate) round: &'a str,
    pub(crate) start: Pair,
    /// The start's name in its list of candidates.
    pub(crate) name: &'a str,
    pub(crate) moves: &'a [String],
}

impl<'a> UnplayedGame<'a> {
    pub(crate) fn of_book(start: Pair, name: &'a str) -> Self {
        Self { event: "?", round: "?", start, name, moves: &[] }
    }

    /// Without a `variant`, it is a game of classical chess from a set-up position.
    pub(crate) fn write(
        &self,
        variant: impl Into<Option<PgnVariant>>,
        more_tags: &[(&str, &str)],
        out: &mut dyn Write,
    ) -> Result<()> {
        let variant = variant.into().map(|variant| variant.to_string());
        let fen = self.start.fen_with(Castling::Sides);
        let mut tags = vec![
            ("Event", self.event),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", self.round),
            // Lichess's broadcasts drop a game whose players are `?`.
            ("White", "White"),
            ("Black", "Black"),
            ("Result", "*"),
        ];
        tags.extend(variant.as_deref().map(|variant| ("Variant", variant)));
        tags.extend([
            ("SetUp", "1"),
            ("FEN", &fen),
            (if self.name.contains('/') { "Pair" } else { "SP" }, self.name),
        ]);
        tags.extend(more_tags);
        let pgn = unplayed_pgn(&tags, self.moves).map_err(Error::impossible)?;
        Ok(out.write_all(pgn.as_bytes())?)
    }
}
