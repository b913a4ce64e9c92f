//! `combine`: one view of several runs and tables.

use std::path::PathBuf;

use chess960_balance::{Consensus, consensus::ConsensusRow, method, tables::Unit};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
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
    after_help = "A flag for reading a file serves every table, or given for each, one in turn."
)]
pub(crate) struct CombineArgs {
    /// A run folder (its index and its first moves), a table, or the word builtin
    #[arg(required = true, value_name = "SOURCE", group = "file_to_read")]
    sources: Vec<PathBuf>,
    /// Write every start's consensus, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs<Cli>,
    #[command(flatten)]
    inputs: InputArgs,
    /// The unit of the first table's values, and if repeated, of the next
    #[arg(long, value_name = "cp|pawns", help_heading = headings::FILE)]
    unit: Vec<Unit>,
}

impl CombineArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let loader = self.view.apply(app.loader());
        let mut values = Vec::new();
        let mut tables_read = 0;
        for path in &self.sources {
            let unit = self.unit.get(tables_read).copied();
            values.push(self.inputs.load(app, &loader, path, tables_read, unit)?);
            tables_read += usize::from(InputArgs::is_table(path));
        }
        let consensus = Consensus::of(&values, self.view.rank_by().unwrap_or_default())?;
        if let Some(file) = &self.output {
            consensus.write_table(file)?;
            app.note(format!("wrote {}", file.display()));
        }
        app.print(&consensus, |out| {
            let mut sources =
                TextTable::new([("weight", Right), ("starts", Right), ("source", Left)]);
            for source in &consensus.sources {
                sources.row([
                    &format!("{:.0}%", 100.0 * source.weight),
                    &source.starts,
                    &source.name,
                ]);
            }
            writeln!(out, "{sources}\nThe two ends of the ranking:\n{}", ends(&consensus))?;
            let mut notes =
                consensus.notes.iter().map(String::as_str).chain([method::CONSENSUS_LIMITS]);
            Ok(notes.try_for_each(|note| writeln!(out, "{}", paragraph(note)))?)
        })
    }
}

fn ends(consensus: &Consensus) -> TextTable<5> {
    let mut rows: Vec<&ConsensusRow> = consensus.positions.iter().collect();
    rows.sort_by(|one, other| {
        let by_edge = one.consensus_cp.abs().total_cmp(&other.consensus_cp.abs());
        other.consensus.cmp(&one.consensus).then(by_edge)
    });
    if rows.len() > 2 * SHOWN_AT_EACH_END {
        rows.drain(SHOWN_AT_EACH_END..rows.len() - SHOWN_AT_EACH_END);
    }
    let headers = ["SP", "back rank", "cp", "consensus", "range"];
    let mut listing = TextTable::new(headers.map(|header| (header, Right)));
    for row in rows {
        let range = format!("{}-{}", row.consensus_low, row.consensus_high);
        listing.row([
            &row.sp,
            &row.setup,
            &format!("{:+.1}", row.consensus_cp),
            &row.consensus,
            &range,
        ]);
    }
    listing
}
