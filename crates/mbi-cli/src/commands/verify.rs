use std::path::PathBuf;

use chess960_balance::{
    Budget, BuiltinPart, Check, Compute, ErrorKind, Estimates, Pair, Pick, ReplyCheck, Run, Table,
    Unit, Verification, method, parse_sp_list,
};
use clap::Args;
use serde_json::json;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, KeyArgs, Program, TextTable, centipawns,
};

/// The one built-in part that is no run.
const SCREEN: &str = "screen";

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// The starts to recompute, with commas between them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    sp: Vec<String>,
    /// Recompute this many starts, drawn at random
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "sp")]
    sample: usize,
    /// Decides the sample
    #[arg(long, default_value_t = method::SEED)]
    seed: u64,
    /// Check the values of a published table, and not those of a run
    #[arg(long, value_name = "FILE", group = "file_to_read")]
    against: Option<PathBuf>,
    /// The table's budget [default: what the table says]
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
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let pick = match app.program {
            _ if self.sp.is_empty() => Pick::Sample { count: self.sample, seed: self.seed },
            Program::Eval => Pick::Starts(
                parse_sp_list(&self.sp.join(","))?.into_iter().map(Pair::from).collect(),
            ),
            Program::Asym => {
                Pick::Starts(self.sp.iter().map(|pair| pair.parse()).collect::<Result<_, _>>()?)
            }
        };
        let mut parts = Vec::new();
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
                let compute = app.compute()?;
                match run.folder() {
                    Some(_) => (run.source(), run.verify(&pick, &compute)?),
                    None => verify_builtin(app, &run, &pick, &compute, &mut parts)?,
                }
            }
        };

        let mut json = json!(found);
        json["builtin_parts"] = json!(parts);
        app.print_check(found.matches, &json, |out| {
            let mut listing = TextTable::new([
                ("start", Right),
                ("nodes", Right),
                ("expected", Right),
                ("found", Right),
                ("", Left),
            ]);
            let checks = named_checks(&found);
            for (name, check) in &checks {
                let verdict = match (check.matches, check.expected_cp == check.found_cp) {
                    (true, _) => "match",
                    (false, true) => "DIFFERS in its iterations or variation",
                    (false, false) => "DIFFERS",
                };
                let [expected, new] = [check.expected_cp, check.found_cp].map(centipawns);
                listing.row([&name, &check.nodes, &expected, &new, &verdict]);
            }
            writeln!(out, "Checking {source}\nwith {}\n\n{listing}", found.engine)?;
            if !parts.is_empty() {
                let others =
                    BuiltinPart::ALL.iter().map(ToString::to_string).chain([SCREEN.into()]);
                let others = Vec::from_iter(others.filter(|name| !parts.contains(name)));
                writeln!(
                    out,
                    "Built-in parts checked: {}. Not checked: {}.",
                    parts.join(", "),
                    others.join(", ")
                )?;
            }
            let differing = checks.iter().filter(|(_, check)| !check.matches).count();
            if differing == 0 {
                return Ok(writeln!(out, "All {} match.", checks.len())?);
            }
            writeln!(out, "{differing} of {} differ.", checks.len())?;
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

fn named_checks(found: &Verification) -> Vec<(String, Check)> {
    let of_starts = found.checks.iter().map(|check| {
        let name = check.pair.name();
        (if check.lines.is_some() { format!("moves of {name}") } else { name }, *check)
    });
    let of_replies = found.replies.iter().map(|ReplyCheck { after, check, .. }| {
        (format!("replies to {after} in {}", check.pair.name()), *check)
    });
    of_starts.chain(of_replies).collect()
}

/// Checks the built-in parts that the engine can recompute, or if there is none, the program's `own`
/// alone. It gives their sources with the result, and their names go into `names`.
fn verify_builtin(
    app: &App,
    own: &Run,
    pick: &Pick,
    compute: &Compute,
    names: &mut Vec<String>,
) -> Result<(String, Verification), Failure> {
    let (engine, _) = compute.identify()?;
    let (is_named, mut checked) = (matches!(pick, Pick::Starts(_)), Vec::new());
    for &part in BuiltinPart::ALL {
        let run = if part == app.builtin_part() { own.clone() } else { part.open()? };
        // Any part has a sample, but a named start is checked only in the program's own kind of part.
        let is_own_kind = run.kind().program() == own.kind().program();
        // These two take minutes for each start.
        let is_slow = part == BuiltinPart::FullBudget || part == BuiltinPart::Pairs && !is_own_kind;
        if run.engine().fingerprint != engine.fingerprint || is_named && !is_own_kind || is_slow {
            continue;
        }
        match run.verify(pick, compute) {
            Err(error) if error.kind() == ErrorKind::MissingData => continue,
            found => checked.push((run.source(), found?)),
        }
        names.push(part.to_string());
    }
    if (!is_named || app.program == Program::Asym) && method::is_method_engine(&engine) {
        let estimates = Estimates::builtin()?;
        names.push(SCREEN.into());
        checked.push((
            format!("built-in data: {}", estimates.source()),
            estimates.verify(pick, compute)?,
        ));
    }
    let joined = checked.into_iter().reduce(|(sources, mut all), (source, more)| {
        all.matches &= more.matches;
        all.checks.extend(more.checks);
        all.replies.extend(more.replies);
        (format!("{sources}\nand {source}"), all)
    });
    if let Some(joined) = joined {
        return Ok(joined);
    }
    // The method's engine gets here only for a start that no part has, which the check then says.
    if !method::is_method_engine(&engine) {
        app.warn(format!(
            "{} computed no such part of the built-in data, so its numbers will differ; \
             `engine --install` gets Stockfish 17.1",
            engine.name
        ));
    }
    names.push(app.builtin_part().to_string());
    Ok((own.source(), own.verify(pick, compute)?))
}
