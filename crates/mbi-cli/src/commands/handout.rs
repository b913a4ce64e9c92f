//! The flags for sheets and PGN.

use std::path::Path;

use chess960_balance::{Handout, PgnVariant};
use clap::Args;

use crate::{App, Failure};

#[derive(Debug, Args)]
pub(super) struct PgnArgs {
    /// How PGN names the game; cutechess takes only fischerandom [default: chess960]
    #[arg(long, value_name = "chess960|fischerandom")]
    pgn_variant: Option<PgnVariant>,
}

impl PgnArgs {
    pub(super) fn variant(&self, app: &App, writes_pgn: bool) -> PgnVariant {
        if self.pgn_variant.is_some() && !writes_pgn {
            app.note("no PGN is written, so --pgn-variant has no use");
        }
        self.pgn_variant.unwrap_or_default()
    }
}

#[derive(Debug, Args)]
pub(super) struct HandoutArgs {
    /// Show each start's value and MBI in the file
    #[arg(long, requires = "output")]
    with_values: bool,
    #[command(flatten)]
    pgn: PgnArgs,
}

impl HandoutArgs {
    /// Writes the file, if one is named.
    pub(super) fn write(
        &self,
        app: &App,
        file: Option<&Path>,
        handout: impl FnOnce() -> Result<Handout, Failure>,
    ) -> Result<(), Failure> {
        let is_pgn =
            file.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"));
        let variant = self.pgn.variant(app, is_pgn);
        let Some(file) = file else { return Ok(()) };
        handout()?.with_values(self.with_values).pgn_variant(variant).write_to(file)?;
        app.note(format!("wrote {}", file.display()));
        Ok(())
    }
}
