//! `verify`: searches some positions again, and checks that the results equal the stored or
//! published ones.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{
    Budget, BuiltinPart, Error, Estimates, Pair, Sources, Table, Values, method, parse_sp_list,
    runs::{Check, Pick, ReplyCheck, Source, Verification, VerifyPlan},
    tables::Unit,
};
use clap::{Args, builder::PossibleValuesParser};

use crate::{
    App, Cli, Exit, Program,
    flags::{AtArg, BuiltinArg, KeyArgs, PoolArgs, ReadingArg, StartsOnly, headings},
    text::{
        Align::{Left, Right},
        TextTable, centipawns, count_of, paragraph,
    },
};

#[derive(Args)]
pub struct VerifyArgs<C: Cli> {
    /// The starts to search again, separated by commas
    #[arg(long = C::PROGRAM.start_flag(), value_name = "LIST", value_delimiter = ',')]
    starts: Vec<String>,
    /// Search this many starts again, picked at random
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "starts")]
    sample: usize,
    /// The seed from which the sample is picked
    #[arg(long, default_value_t = method::SEED)]
    seed: u64,
    /// Save time by repeating each search only up to this many nodes, and compare it up to there
    #[arg(long, value_name = "N")]
    up_to: Option<Budget>,
    /// Check this part of the built-in data, instead of the searches behind the values that are
    /// shown
    #[arg(
        long,
        value_name = "NAME",
        value_parser = PossibleValuesParser::new(part_names(C::PROGRAM)),
        conflicts_with_all = ["against", "dir"]
    )]
    part: Option<String>,
    /// Check the values in this published table, instead of a run
    #[arg(long, value_name = "FILE", group = "file_to_read", conflicts_with = "builtin")]
    against: Option<PathBuf>,
    /// How many nodes each search behind that table had [default: what the table says]
    #[arg(long, value_name = "N", requires = "against")]
    nodes: Option<Budget>,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    at: StartsOnly<AtArg, C>,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    keys: KeyArgs,
    /// The table's column of values, by its header or its number
    #[arg(long, help_heading = headings::FILE, requires = "against")]
    column: Option<String>,
    /// The unit of the table's values
    #[arg(long, value_name = "cp|pawns", help_heading = headings::FILE, requires = "against")]
    unit: Option<Unit>,
}

/// Returns the names that `--part` takes: the built-in parts that hold the program's kind of start.
fn part_names(program: Program) -> Vec<&'static str> {
    match program {
        Program::Eval => BuiltinPart::ALL
            .iter()
            .filter(|part| !matches!(part, BuiltinPart::Pairs | BuiltinPart::Sample))
            .map(|part| part.name())
            .collect(),
        Program::Asym => {
            vec![BuiltinPart::Pairs.name(), BuiltinPart::Sample.name(), Estimates::SCREEN_PART]
        }
    }
}

impl<C: Cli> VerifyArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let plan = VerifyPlan::new(self.starts_to_check()?)
            .up_to(self.up_to)
            .nodes(self.nodes)
            .reading(self.reading.value);
        let verification = self.load_values(app)?.verify(plan, &self.pool.compute(app)?)?;
        app.print_check(verification.matches, &verification, |out| {
            Ok(write_verification(out, &verification)?)
        })
    }

    fn starts_to_check(&self) -> Result<Pick, Error> {
        if self.starts.is_empty() {
            return Ok(Pick::Sample { count: self.sample, seed: self.seed });
        }
        let starts = match C::PROGRAM {
            Program::Eval => {
                parse_sp_list(&self.starts.join(","))?.into_iter().map(Pair::from).collect()
            }
            Program::Asym => {
                self.starts.iter().map(|pair| pair.parse()).collect::<Result<_, _>>()?
            }
        };
        Ok(Pick::Starts(starts))
    }

    /// Loads the values to check: a table, a named built-in part, or else the usual source.
    fn load_values(&self, app: &App) -> Result<Values, Error> {
        if let Some(file) = &self.against {
            let options = self.keys.table_options(0, self.column.clone(), self.unit);
            let values = Table::read(file, &options)?;
            app.report_on_values(&values)?;
            return Ok(values);
        }

        let Some(name) = &self.part else {
            return app.open_values(&self.view(self.builtin.sources(app)?));
        };
        let source = match BuiltinPart::ALL.iter().find(|part| part.name() == name) {
            Some(part) => Source::Part(*part),
            // Clap has checked the name, so this is the screen: the very short search of every
            // pair, which is stored with the estimates.
            None => Source::Estimates,
        };
        self.view(app.sources(Some(source))?).values()
    }

    fn view(&self, sources: Sources) -> Sources {
        sources.reading(self.reading.value).at(self.at.value)
    }
}

/// One repeated search, with the name of its row in the table.
struct NamedCheck {
    name: String,
    check: Check,
}

fn named_checks(verification: &Verification) -> Vec<NamedCheck> {
    let mut checks = Vec::new();
    for check in &verification.checks {
        let start = check.pair.name();
        let name = if check.lines.is_some() { format!("moves of {start}") } else { start };
        checks.push(NamedCheck { name, check: *check });
    }
    for ReplyCheck { after, check, .. } in &verification.replies {
        let name = format!("replies to {after} in {}", check.pair.name());
        checks.push(NamedCheck { name, check: *check });
    }
    checks
}

fn write_verification(out: &mut dyn Write, verification: &Verification) -> io::Result<()> {
    let checks = named_checks(verification);
    writeln!(out, "Checking {}", verification.sources.join("\nand "))?;
    writeln!(out, "with {}\n", verification.engine)?;
    writeln!(out, "{}", checks_table(&checks))?;

    if !verification.builtin_parts.is_empty() {
        let parts = verification.builtin_parts.join(", ");
        writeln!(out, "Built-in parts checked: {parts}. Use --part to check another.")?;
    }
    if verification.skipped > 0 {
        let skipped = count_of(verification.skipped, "deeper result");
        writeln!(out, "Skipped: {skipped} without stored iterations to compare with.")?;
    }
    write_verdict(out, &checks, &verification.differences)
}

/// Writes whether all checks matched. `differences` lists how this engine and its settings differ
/// from those behind the stored results.
fn write_verdict(
    out: &mut dyn Write,
    checks: &[NamedCheck],
    differences: &[String],
) -> io::Result<()> {
    let total = checks.len();
    let failed = checks.iter().filter(|row| !row.check.matches).count();
    if failed > 0 {
        writeln!(out, "{failed} of {total} differ.")?;
        if differences.is_empty() {
            return writeln!(
                out,
                "Engine, options and budget are the same: suspect the data or the machine."
            );
        }
        return writeln!(out, "What else differs: {}.", differences.join("; "));
    }

    let Some(shortened) = checks.iter().find(|row| row.check.stored_nodes.is_some()) else {
        return writeln!(out, "All {total} match.");
    };
    let verdict = format!(
        "All {total} match up to {} nodes. The final values of the deeper searches were not \
         checked: leave out --up-to for that.",
        shortened.check.nodes
    );
    writeln!(out, "{}", paragraph(&verdict))
}

fn checks_table(checks: &[NamedCheck]) -> TextTable<5> {
    let mut table = TextTable::new([
        ("start", Right),
        ("nodes", Right),
        ("expected", Right),
        ("found", Right),
        ("", Left),
    ]);
    for NamedCheck { name, check } in checks {
        let nodes = match check.stored_nodes {
            Some(stored_nodes) => format!("{} of {stored_nodes}", check.nodes),
            None => check.nodes.to_string(),
        };
        table.add_row([
            name,
            &nodes,
            &centipawns(check.expected_cp),
            &centipawns(check.found_cp),
            &describe_outcome(check),
        ]);
    }
    table
}

fn describe_outcome(check: &Check) -> String {
    if check.matches {
        "match".into()
    } else if let Some(depth) = check.differs_at_depth {
        format!("DIFFERS at depth {depth}, where it was stopped")
    } else if check.expected_cp == check.found_cp {
        "DIFFERS in its iterations or variation".into()
    } else {
        "DIFFERS".into()
    }
}
