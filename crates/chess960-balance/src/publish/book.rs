//! Writing starts as EPD lines or as unplayed PGN games, for opening books and an event's rounds.

use std::io::Write;

use mbi_positions::{Castling, Pair};
use mbi_selfplay::unplayed_pgn;

use crate::base::error::{Error, Result};
use crate::base::pgn_variant::PgnVariant;
use crate::publish::tables::Format;
use crate::results::draw::DrawList;

/// Writes `start` as one line of EPD, with its castling rights in the notation `castling`.
pub(crate) fn write_epd(start: Pair, castling: Castling, out: &mut dyn Write) -> Result<()> {
    // Cut off the move counters, which EPD does not have.
    Ok(writeln!(out, "{}", start.fen_with(castling).trim_end_matches(" 0 1"))?)
}

/// Writes `list` as an opening book: as PGN for [`Format::PgnBook`], and otherwise as EPD.
///
/// Without a `variant` the book is one of classical chess, whose castling rights are `KQkq`.
pub(crate) fn write_book(
    list: &DrawList,
    format: Format,
    variant: Option<PgnVariant>,
    out: &mut dyn Write,
) -> Result<()> {
    let castling = if variant.is_some() { Castling::Files } else { Castling::Sides };
    for (name, entry) in &list.entries {
        if format == Format::PgnBook {
            let game =
                UnplayedGame { event: "?", round: "?", start: entry.start, name, moves: &[] };
            game.write(variant, &[], out)?;
        } else {
            write_epd(entry.start, castling, out)?;
        }
    }
    Ok(())
}

/// A PGN game that has no players and no result.
pub(crate) struct UnplayedGame<'a> {
    pub(crate) event: &'a str,
    pub(crate) round: &'a str,
    pub(crate) start: Pair,
    /// The start's name, such as `518` or `518/534`.
    pub(crate) name: &'a str,
    /// The tokens of the movetext. A book's games have none.
    pub(crate) moves: &'a [String],
}

impl UnplayedGame<'_> {
    /// Writes the game, with `extra_tags` after the usual tags. Without a `variant`, it is a game
    /// of classical chess from a set-up position.
    pub(crate) fn write(
        &self,
        variant: Option<PgnVariant>,
        extra_tags: &[(&str, &str)],
        out: &mut dyn Write,
    ) -> Result<()> {
        let variant = variant.map(|variant| variant.to_string());
        let fen = self.start.fen_with(Castling::Sides);
        let name_tag = if self.name.contains('/') { "Pair" } else { "SP" };

        let mut tags = vec![
            ("Event", self.event),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", self.round),
            // Give placeholder names, since Lichess's broadcasts drop a game whose players are `?`.
            ("White", "White"),
            ("Black", "Black"),
            ("Result", "*"),
        ];
        if let Some(variant) = &variant {
            tags.push(("Variant", variant));
        }
        tags.extend([("SetUp", "1"), ("FEN", &fen), (name_tag, self.name)]);
        tags.extend(extra_tags);

        let pgn = unplayed_pgn(&tags, self.moves).map_err(Error::impossible)?;
        Ok(out.write_all(pgn.as_bytes())?)
    }
}
