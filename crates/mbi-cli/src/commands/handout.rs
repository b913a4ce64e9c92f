//! The flags for sheets and PGN.

use std::path::Path;

use chess960_balance::draws::{Handout, PgnVariant};
use clap::Args;

use crate::{App, Failure};

#[derive(Debug, Args)]
pub(super) struct PgnArgs {
    /// How PGN names the game; cutechess takes only fischerandom
    #[arg(long, value_name = "chess960|fischerandom", default_value = "chess960")]
    pub(super) pgn_variant: PgnVariant,
}

#[derive(Debug, Args)]
pub(super) struct HandoutArgs {
    /// Show each start's consensus, value and MBI in the file
    #[arg(long, requires = "output")]
    with_values: bool,
    #[command(flatten)]
    pgn: PgnArgs,
}

impl HandoutArgs {
    pub(super) fn write(&self, app: &App, file: &Path, handout: Handout) -> Result<(), Failure> {
        handout.with_values(self.with_values).pgn_variant(self.pgn.pgn_variant).write_to(file)?;
        app.note(format!("wrote {}", file.display()));
        Ok(())
    }
}
