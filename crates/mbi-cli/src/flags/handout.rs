//! The flags for handouts, which are the files that give drawn starts to players or engines: sheets
//! to print, PGN games and EPD books.

use std::path::Path;

use chess960_balance::{
    Error,
    draws::{Handout, PgnVariant},
};
use clap::Args;

use crate::App;

#[derive(Debug, Args)]
pub(crate) struct PgnArgs {
    /// What to write in the Variant tag of PGN. cutechess accepts only fischerandom
    #[arg(long, value_name = "chess960|fischerandom", default_value = "chess960")]
    pub(crate) pgn_variant: PgnVariant,
}

#[derive(Debug, Args)]
pub(crate) struct HandoutArgs {
    /// Show each start's consensus, value and MBI in the output file
    #[arg(long, requires = "output")]
    with_values: bool,
    #[command(flatten)]
    pgn: PgnArgs,
}

impl HandoutArgs {
    /// Writes `handout` to `file`, in the format that the file's extension names.
    pub(crate) fn write(&self, app: &App, file: &Path, handout: Handout) -> Result<(), Error> {
        handout.with_values(self.with_values).pgn_variant(self.pgn.pgn_variant).write_to(file)?;
        app.note_written(file);
        Ok(())
    }
}
