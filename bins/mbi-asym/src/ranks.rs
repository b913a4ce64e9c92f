//! `ranks`: lists the 960 back ranks by their *strength* in the built-in estimates, which is what a
//! back rank is worth to its side in centipawns.

use std::path::PathBuf;

use chess960_balance::{Error, Estimates, pairs::RankStrength};
use clap::Args;
use mbi_cli::{
    App, Exit,
    text::{
        Align::{Left, Right},
        TextTable, paragraph,
    },
};

const STRENGTH_MEANING: &str = "A back rank's strength is how many centipawns better its side stands \
    than with an average back rank. It comes from very short searches of all its pairs, and is not a \
    part of the published method.";

#[derive(Args)]
pub(crate) struct RanksArgs {
    /// Write the list to this file, as CSV, JSON or Parquet according to its extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl RanksArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let estimates = Estimates::builtin()?;
        if let Some(file) = &self.output {
            estimates.write_ranks(file)?;
            app.note_written(file);
        }

        let ranks = estimates.ranks();
        app.print(&ranks, |out| {
            if self.output.is_none() {
                writeln!(out, "{}\n", estimates.provenance())?;
                writeln!(out, "{}", strengths_table(&ranks))?;
                writeln!(out, "{}", paragraph(STRENGTH_MEANING))?;
            }
            Ok(())
        })
    }
}

fn strengths_table(ranks: &[RankStrength]) -> TextTable<4> {
    let mut table =
        TextTable::new([("place", Right), ("SP", Right), ("back rank", Left), ("strength", Right)]);
    for RankStrength { place, sp, setup, strength_cp, .. } in ranks {
        table.add_row([place, sp, setup, &format!("{strength_cp:+.1}")]);
    }
    table
}
