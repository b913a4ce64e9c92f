use std::path::PathBuf;

use chess960_balance::{Run, Table};
use clap::Args;

use crate::{
    Align::Right, App, Exit, Failure, KeyArgs, TextTable, args::for_file, count, text::correlation,
};

#[derive(Debug, Args)]
#[command(
    after_help = "A flag for reading a file serves both files, or given twice, A and then B."
)]
pub struct CompareArgs {
    /// A run folder, a table (CSV, TSV, JSON, JSON Lines, Parquet or EPD), or the word builtin
    a: PathBuf,
    /// The same [default: the run that the other commands read]
    b: Option<PathBuf>,
    #[command(flatten)]
    keys: KeyArgs,
    /// The column of values, by header or number
    #[arg(long, help_heading = "Reading a file")]
    column: Vec<String>,
}

impl CompareArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let has_file =
            [&self.a].into_iter().chain(&self.b).any(|path| path.exists() && !path.is_dir());
        self.keys.note_if_unused(app, has_file);
        if !has_file && !self.column.is_empty() {
            app.note("no file is read, so --column has no use");
        }
        let a = self.load(app, Some(&self.a), 0)?;
        let comparison = a.compare(&self.load(app, self.b.as_ref(), 1)?)?;
        app.print(&comparison, |out| {
            writeln!(out, "A  {}\nB  {}\n", comparison.a, comparison.b)?;
            writeln!(out, "Starts in both  {}", count(comparison.n))?;
            writeln!(out, "Spearman        {}\n", correlation(comparison.correlation))?;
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
                let name = row.pair.symmetric().map_or(row.pair.to_string(), |sp| sp.to_string());
                listing.row([&name, &row.value_a, &row.value_b, &row.rank_a, &row.rank_b]);
            }
            Ok(write!(
                out,
                "The largest disagreements, with places from Black's best to White's:\n{listing}"
            )?)
        })
    }

    fn load(&self, app: &App, path: Option<&PathBuf>, place: usize) -> Result<Table, Failure> {
        let run = match path {
            None => app.open_run()?,
            Some(path) if path.is_dir() => app.view(Run::open(path)?)?,
            Some(path) if path.as_os_str() == "builtin" && !path.exists() => {
                app.view(Run::builtin()?)?
            }
            Some(path) => {
                let mut options = self.keys.options(place);
                options.column = for_file(&self.column, place);
                return Table::read(path, &options);
            }
        };
        if path.is_some() {
            app.warn_if_unfinished(&run)?;
        }
        Table::of(&run)
    }
}
