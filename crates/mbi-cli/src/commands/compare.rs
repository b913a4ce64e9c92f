use std::path::PathBuf;

use chess960_balance::{ErrorKind, Sources, runs::Source};
use clap::Args;

use crate::{
    App, Cli, Exit, Failure, Program,
    flags::{AtArg, BuiltinArg, EstimatesArg, InputArgs, PairsOnly, ReadingArg, StartsOnly},
    refuse,
    text::{Align::Right, TextTable, correlation, count},
};

#[derive(Args)]
#[command(
    after_help = "A flag for reading a file serves both files, or given twice, A and then B."
)]
pub struct CompareArgs<C: Cli> {
    #[arg(group = "file_to_read", help = source_help(C::PROGRAM))]
    a: PathBuf,
    /// The same [default: the run that the other commands read]
    #[arg(conflicts_with = "builtin")]
    b: Option<PathBuf>,
    /// Also write every start that both have, as CSV, JSON or Parquet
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
        Program::Eval => "A run folder, a table, or the word builtin",
        Program::Asym => "A run folder, a table, or one of the words builtin and estimates",
    }
}

impl<C: Cli> CompareArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let view = |sources: Sources| sources.reading(self.reading.value).at(self.at.value);
        let loader = view(app.loader());
        let a = self.inputs.load(app, &loader, &self.a, 0, None)?;
        let b = match (&self.b, self.estimates.is_given) {
            (Some(_), true) => {
                return refuse(ErrorKind::InvalidSetting, "give either B or --estimates");
            }
            (Some(path), false) => self.inputs.load(app, &loader, path, 1, None)?,
            (None, true) => app.open_values(&app.sources(Some(Source::Estimates))?)?,
            (None, false) => app.open_values(&view(self.builtin.sources(app)?))?,
        };
        let comparison = a.compare(&b)?;
        comparison.notes.iter().for_each(|note| app.warn(note));
        if let Some(file) = &self.output {
            comparison.write_table(file)?;
            app.note(format!("wrote {}", file.display()));
        }
        app.print(&comparison, |out| {
            writeln!(out, "A  {}\nB  {}\n", comparison.a, comparison.b)?;
            writeln!(out, "Starts in both  {}", count(comparison.n))?;
            writeln!(
                out,
                "Spearman        {}, where 1 means the same order\n",
                correlation(comparison.correlation)
            )?;
            if comparison.correlation.spearman.is_none() {
                let why = "An order takes at least two starts in both, with different values.";
                return Ok(writeln!(out, "{why} There is nothing to compare.")?);
            }
            if comparison.disagreements.is_empty() {
                return Ok(writeln!(out, "Both put them in the same order.")?);
            }
            let headers = ["start", "value A", "value B", "place A", "place B"];
            let mut listing = TextTable::new(headers.map(|header| (header, Right)));
            for row in &comparison.disagreements {
                let name = row.pair.name();
                listing.row([&name, &row.value_a, &row.value_b, &row.rank_a, &row.rank_b]);
            }
            Ok(write!(
                out,
                "The largest disagreements, with places from Black's best to White's:\n{listing}"
            )?)
        })
    }
}
