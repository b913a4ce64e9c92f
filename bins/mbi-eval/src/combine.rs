//! `combine`: averages several runs and tables into a *consensus*, which by default scores each
//! start from 100 for the fairest down to 0.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{Consensus, Error, Values, consensus::ConsensusRow, method, tables::Unit};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{InputArgs, ViewArgs, headings},
    text::{
        Align::{Left, Right},
        TextTable, paragraph,
    },
};

use crate::Cli;

const SHOWN_AT_EACH_END: usize = 5;

#[derive(Args)]
#[command(
    after_help = "A flag under \"Reading a file\" applies to every table. Repeat it to set it \
        for each table in turn."
)]
pub(crate) struct CombineArgs {
    /// A table, the word `builtin`, or a run folder, whose index and first moves both count
    #[arg(required = true, value_name = "SOURCE", group = "file_to_read")]
    sources: Vec<PathBuf>,
    /// Also write every start's consensus to this file, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs<Cli>,
    #[command(flatten)]
    inputs: InputArgs,
    /// The unit of the first table's values. Repeat it for each further table
    #[arg(long, value_name = "cp|pawns", help_heading = headings::FILE)]
    unit: Vec<Unit>,
}

impl CombineArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let values = self.load_sources(app)?;
        let consensus = Consensus::of(&values, self.view.rank_by().unwrap_or_default())?;
        if let Some(file) = &self.output {
            consensus.write_table(file)?;
            app.note_written(file);
        }
        app.print(&consensus, |out| Ok(write_consensus(out, &consensus)?))
    }

    fn load_sources(&self, app: &App) -> Result<Vec<Values>, Error> {
        let loader = self.view.apply(app.loader());
        let mut values = Vec::new();
        // Repeated flags go to the tables in turn, so the other sources are not counted.
        let mut table_index = 0;
        for path in &self.sources {
            let unit = self.unit.get(table_index).copied();
            values.push(self.inputs.load(app, &loader, path, table_index, unit)?);
            if InputArgs::is_table(path) {
                table_index += 1;
            }
        }
        Ok(values)
    }
}

fn write_consensus(out: &mut dyn Write, consensus: &Consensus) -> io::Result<()> {
    writeln!(out, "{}", weights_table(consensus))?;
    writeln!(out, "The two ends of the ranking:\n{}", ends_table(consensus))?;
    for note in &consensus.notes {
        writeln!(out, "{}", paragraph(note))?;
    }
    writeln!(out, "{}", paragraph(method::CONSENSUS_LIMITS))
}

fn weights_table(consensus: &Consensus) -> TextTable<3> {
    let mut table = TextTable::new([("weight", Right), ("starts", Right), ("source", Left)]);
    for source in &consensus.sources {
        let weight = format!("{:.0}%", 100.0 * source.weight);
        table.add_row([&weight, &source.starts, &source.name]);
    }
    table
}

/// Lists the starts with the highest consensus, and then those with the lowest.
fn ends_table(consensus: &Consensus) -> TextTable<5> {
    let mut rows: Vec<&ConsensusRow> = consensus.positions.iter().collect();
    rows.sort_by(|left, right| {
        let highest_consensus_first = right.consensus.cmp(&left.consensus);
        let smallest_edge_first = left.consensus_cp.abs().total_cmp(&right.consensus_cp.abs());
        highest_consensus_first.then(smallest_edge_first)
    });
    if rows.len() > 2 * SHOWN_AT_EACH_END {
        rows.drain(SHOWN_AT_EACH_END..rows.len() - SHOWN_AT_EACH_END);
    }

    let mut table = TextTable::right_aligned(["SP", "back rank", "cp", "consensus", "range"]);
    for row in rows {
        let value = format!("{:+.1}", row.consensus_cp);
        let range = format!("{}-{}", row.consensus_low, row.consensus_high);
        table.add_row([&row.sp, &row.setup, &value, &row.consensus, &range]);
    }
    table
}
