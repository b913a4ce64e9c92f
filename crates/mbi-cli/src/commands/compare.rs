use std::path::PathBuf;

use clap::Args;

use crate::{Align::Right, App, Exit, Failure, SourceArgs, TextTable, count, text::correlation};

#[derive(Debug, Args)]
#[command(
    after_help = "A flag for reading a file serves both files, or given twice, A and then B."
)]
pub struct CompareArgs {
    /// A run folder, a table (CSV, TSV, JSON, JSON Lines, Parquet or EPD), or the word builtin
    #[arg(group = "file_to_read")]
    a: PathBuf,
    /// The same [default: the run that the other commands read]
    b: Option<PathBuf>,
    /// Also write every start that both have, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: SourceArgs,
}

impl CompareArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let a = self.reading.load(app, &self.a, 0, None)?;
        let b = match &self.b {
            Some(path) => self.reading.load(app, path, 1, None)?,
            None => app.open_values()?,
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
