//! The back ranks by strength.

use std::path::PathBuf;

use chess960_balance::{Estimates, pairs::RankStrength};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    text::{
        Align::{Left, Right},
        TextTable, paragraph,
    },
};

const MEANING: &str = "A rank's strength is the centipawns that it is worth to its side against the \
    average rank. It comes from very short searches of all its pairs, and is no value of the method.";

#[derive(Args)]
pub(crate) struct RanksArgs {
    /// Write the list to this file, as CSV, JSON or Parquet by its name
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl RanksArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let estimates = Estimates::builtin()?;
        if let Some(file) = &self.output {
            estimates.write_ranks(file)?;
            app.note(format!("wrote {}", file.display()));
        }
        let ranks = estimates.ranks();
        app.print(&ranks, |out| {
            if self.output.is_some() {
                return Ok(());
            }
            let mut listing = TextTable::new([
                ("place", Right),
                ("SP", Right),
                ("back rank", Left),
                ("strength", Right),
            ]);
            for RankStrength { place, sp, setup, strength_cp, .. } in &ranks {
                listing.row([place, sp, setup, &format!("{strength_cp:+.1}")]);
            }
            Ok(writeln!(out, "{}\n\n{listing}\n{}", estimates.provenance(), paragraph(MEANING))?)
        })
    }
}
