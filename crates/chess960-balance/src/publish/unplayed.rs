//! A start as a PGN game without moves, for books and for the rounds of an event.

use std::io::Write;

use mbi_positions::{Castling, Pair};
use mbi_selfplay::unplayed_pgn;

use crate::base::error::{Error, Result};
use crate::base::pgn_variant::PgnVariant;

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
