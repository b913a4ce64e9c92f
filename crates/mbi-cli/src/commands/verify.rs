use std::path::PathBuf;

use chess960_balance::{Budget, Pair, Pick, Table, Unit, method};
use clap::Args;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, KeyArgs, TextTable, centipawns,
};

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// Recompute this many starts, drawn at random
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "starts")]
    sample: usize,
    /// Decides the sample
    #[arg(long, default_value_t = method::SEED)]
    seed: u64,
    /// Check the values of a published table, and not those of a run
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The table's budget [default: what the table says, else 400M]
    #[arg(long, value_name = "N", requires = "against")]
    nodes: Option<Budget>,
    #[command(flatten)]
    keys: KeyArgs,
    /// The column of values, by header or number
    #[arg(long, help_heading = "Reading a file", requires = "against")]
    column: Option<String>,
    /// The unit of the values
    #[arg(long, value_name = "cp|pawns", help_heading = "Reading a file", requires = "against")]
    unit: Option<Unit>,
}

impl VerifyArgs {
    /// Checks `starts`, or a sample if there are none.
    pub fn run(&self, app: &mut App, starts: Vec<Pair>) -> Result<Exit, Failure> {
        let sample = Pick::Sample { count: self.sample, seed: self.seed };
        let pick = if starts.is_empty() { sample } else { Pick::Starts(starts) };
        self.keys.note_if_unused(app, self.against.is_some());
        let (source, found) = match &self.against {
            Some(file) => {
                let mut options = self.keys.options(0);
                (options.column, options.unit) = (self.column.clone(), self.unit);
                let table = Table::read(file, &options)?;
                let found = table.verify(&pick, self.nodes, app.shared.reading, &app.compute()?)?;
                (table.source().to_owned(), found)
            }
            None => {
                let run = app.open_run()?;
                (run.source(), run.verify(&pick, &app.compute()?)?)
            }
        };

        app.print_check(found.matches, &found, |out| {
            let mut listing = TextTable::new([
                ("start", Right),
                ("nodes", Right),
                ("expected", Right),
                ("found", Right),
                ("", Left),
            ]);
            for check in &found.checks {
                let name =
                    check.pair.symmetric().map_or(check.pair.to_string(), |sp| sp.to_string());
                let name = if check.lines.is_some() { format!("moves of {name}") } else { name };
                let verdict = match (check.matches, check.expected_cp == check.found_cp) {
                    (true, _) => "match",
                    (false, true) => "DIFFERS in its iterations or variation",
                    (false, false) => "DIFFERS",
                };
                let [expected, new] = [check.expected_cp, check.found_cp].map(centipawns);
                listing.row([&name, &check.nodes, &expected, &new, &verdict]);
            }
            writeln!(out, "Checking {source}\nwith {}\n\n{listing}", found.engine)?;
            let differing = found.checks.iter().filter(|check| !check.matches).count();
            if differing == 0 {
                return Ok(writeln!(out, "All {} match.", found.checks.len())?);
            }
            writeln!(out, "{differing} of {} differ.", found.checks.len())?;
            Ok(match &found.differences[..] {
                [] => writeln!(
                    out,
                    "Engine, options and budget are the same: suspect the data or the machine."
                ),
                differences => writeln!(out, "What else differs: {}.", differences.join("; ")),
            }?)
        })
    }
}
