//! `compare`: how well two sources of values agree on the order of the starts.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{Error, ErrorKind, Sources, Values, runs::Source, tables::Comparison};
use clap::Args;

use crate::{
    App, Cli, Exit, Program,
    flags::{AtArg, BuiltinArg, EstimatesArg, InputArgs, PairsOnly, ReadingArg, StartsOnly},
    refuse,
    text::{TextTable, format_correlation, with_commas},
};

#[derive(Args)]
#[command(after_help = "A flag under \"Reading a file\" applies to both files. \
    Give it twice to set it for A and then for B.")]
pub struct CompareArgs<C: Cli> {
    #[arg(group = "file_to_read", help = source_help(C::PROGRAM))]
    a: PathBuf,
    /// What to compare A with, named in the same way [default: the run that other commands read]
    #[arg(conflicts_with = "builtin")]
    b: Option<PathBuf>,
    /// Also write every start that is in both to this file, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    estimates: PairsOnly<EstimatesArg, C>,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    at: StartsOnly<AtArg, C>,
    #[command(flatten)]
    inputs: InputArgs,
}

fn source_help(program: Program) -> &'static str {
    match program {
        Program::Eval => "A run folder, a table, or the word `builtin`",
        Program::Asym => "A run folder, a table, or one of the words `builtin` and `estimates`",
    }
}

impl<C: Cli> CompareArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let loader = self.view(app.loader());
        let values_a = self.inputs.load(app, &loader, &self.a, 0, None)?;
        let values_b = self.load_b(app, &loader)?;

        let comparison = values_a.compare(&values_b)?;
        app.warn_all(&comparison.notes);
        if let Some(file) = &self.output {
            comparison.write_table(file)?;
            app.note_written(file);
        }
        app.print(&comparison, |out| Ok(write_comparison(out, &comparison)?))
    }

    fn view(&self, sources: Sources) -> Sources {
        sources.reading(self.reading.value).at(self.at.value)
    }

    fn load_b(&self, app: &App, loader: &Sources) -> Result<Values, Error> {
        match (&self.b, self.estimates.is_given) {
            (Some(_), true) => refuse(ErrorKind::InvalidSetting, "give either B or --estimates"),
            (Some(path), false) => self.inputs.load(app, loader, path, 1, None),
            (None, true) => app.open_values(&app.sources(Some(Source::Estimates))?),
            (None, false) => app.open_values(&self.view(self.builtin.sources(app)?)),
        }
    }
}

fn write_comparison(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let correlation = format_correlation(comparison.correlation);
    writeln!(out, "A  {}", comparison.a)?;
    writeln!(out, "B  {}\n", comparison.b)?;
    writeln!(out, "Starts in both  {}", with_commas(comparison.n))?;
    writeln!(out, "Spearman        {correlation}, where 1 means the same order\n")?;

    if comparison.correlation.spearman.is_none() {
        return writeln!(
            out,
            "There is nothing to compare: A and B must share at least two starts whose values differ."
        );
    }
    if comparison.disagreements.is_empty() {
        return writeln!(out, "A and B put these starts in the same order.");
    }

    let mut table = TextTable::right_aligned(["start", "value A", "value B", "place A", "place B"]);
    for row in &comparison.disagreements {
        table.add_row([&row.pair.name(), &row.value_a, &row.value_b, &row.rank_a, &row.rank_b]);
    }
    write!(out, "The largest disagreements (place 1 is the best start for Black):\n{table}")
}
