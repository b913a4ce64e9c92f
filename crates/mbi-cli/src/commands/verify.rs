use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{
    Budget, BuiltinPart, Estimates, Pair, Sources, Table, Values, method, parse_sp_list,
    runs::{Check, Pick, ReplyCheck, Source, Verification, VerifyPlan},
    tables::Unit,
};
use clap::{Args, builder::PossibleValuesParser};

use crate::{
    App, Cli, Exit, Failure, Program,
    flags::{AtArg, BuiltinArg, KeyArgs, PoolArgs, ReadingArg, StartsOnly, headings},
    text::{
        Align::{Left, Right},
        TextTable, centipawns, counted, paragraph,
    },
};

#[derive(Args)]
pub struct VerifyArgs<C: Cli> {
    /// The starts to recompute, with commas between them
    #[arg(long = C::PROGRAM.start_flag(), value_name = "LIST", value_delimiter = ',')]
    starts: Vec<String>,
    /// Recompute this many starts, drawn at random
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "starts")]
    sample: usize,
    /// Decides the sample
    #[arg(long, default_value_t = method::SEED)]
    seed: u64,
    /// Repeat a deeper search only as far as this budget, and compare its iterations up to there
    #[arg(long, value_name = "N")]
    up_to: Option<Budget>,
    /// Check this part of the built-in data, and not the search behind the value that is shown
    #[arg(
        long,
        value_name = "NAME",
        value_parser = PossibleValuesParser::new(part_names(C::PROGRAM)),
        conflicts_with_all = ["against", "dir"]
    )]
    part: Option<String>,
    /// Check the values of a published table, and not those of a run
    #[arg(long, value_name = "FILE", group = "file_to_read", conflicts_with = "builtin")]
    against: Option<PathBuf>,
    /// The table's budget [default: what the table says]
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
    /// The column of values, by header or number
    #[arg(long, help_heading = headings::FILE, requires = "against")]
    column: Option<String>,
    /// The unit of the values
    #[arg(long, value_name = "cp|pawns", help_heading = headings::FILE, requires = "against")]
    unit: Option<Unit>,
}

/// The parts of the built-in data that hold this program's kind of start.
fn part_names(program: Program) -> Vec<&'static str> {
    let of_pairs = [BuiltinPart::Pairs, BuiltinPart::Sample];
    match program {
        Program::Eval => {
            let of_starts = BuiltinPart::ALL.iter().filter(|part| !of_pairs.contains(part));
            of_starts.map(|part| part.name()).collect()
        }
        Program::Asym => {
            of_pairs.map(BuiltinPart::name).into_iter().chain([Estimates::SCREEN_PART]).collect()
        }
    }
}

impl<C: Cli> VerifyArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let plan = VerifyPlan::new(self.pick(app.program)?)
            .up_to(self.up_to)
            .nodes(self.nodes)
            .reading(self.reading.value);
        let found = self.values(app)?.verify(plan, &self.pool.compute(app)?)?;
        app.print_check(found.matches, &found, |out| Ok(write_verification(&found, out)?))
    }

    fn pick(&self, program: Program) -> Result<Pick, Failure> {
        if self.starts.is_empty() {
            return Ok(Pick::Sample { count: self.sample, seed: self.seed });
        }
        Ok(Pick::Starts(match program {
            Program::Eval => {
                parse_sp_list(&self.starts.join(","))?.into_iter().map(Pair::from).collect()
            }
            Program::Asym => {
                self.starts.iter().map(|pair| pair.parse()).collect::<Result<_, _>>()?
            }
        }))
    }

    fn values(&self, app: &App) -> Result<Values, Failure> {
        if let Some(file) = &self.against {
            let mut options = self.keys.options(0);
            options.column = self.column.clone();
            options.unit = self.unit;
            let values = Table::read(file, &options)?;
            app.warn_about(&values)?;
            return Ok(values);
        }
        let view = |sources: Sources| sources.reading(self.reading.value).at(self.at.value);
        let Some(name) = &self.part else {
            return app.open_values(&view(self.builtin.sources(app)?));
        };
        let part = BuiltinPart::ALL.iter().find(|part| part.name() == name);
        view(app.sources(Some(part.copied().map_or(Source::Estimates, Source::Part)))?).values()
    }
}

fn write_verification(found: &Verification, out: &mut dyn Write) -> io::Result<()> {
    let checks = named_checks(found);
    writeln!(out, "Checking {}\nwith {}\n", found.sources.join("\nand "), found.engine)?;
    writeln!(out, "{}", listing(&checks))?;
    if !found.builtin_parts.is_empty() {
        let checked = found.builtin_parts.join(", ");
        writeln!(out, "Built-in parts checked: {checked}. --part checks another.")?;
    }
    if found.skipped > 0 {
        let skipped = counted(found.skipped, "deeper result");
        writeln!(out, "Skipped: {skipped} without stored iterations.")?;
    }

    let differing = checks.iter().filter(|(_, check)| !check.matches).count();
    if differing > 0 {
        writeln!(out, "{differing} of {} differ.", checks.len())?;
        return match &found.differences[..] {
            [] => writeln!(
                out,
                "Engine, options and budget are the same: suspect the data or the machine."
            ),
            differences => writeln!(out, "What else differs: {}.", differences.join("; ")),
        };
    }
    match checks.iter().find(|(_, check)| check.stored_nodes.is_some()) {
        None => writeln!(out, "All {} match.", checks.len()),
        Some((_, partial)) => {
            let verdict = format!(
                "All {} match up to {} nodes. The final values of the deeper searches were not \
                 checked: leave out --up-to for that.",
                checks.len(),
                partial.nodes
            );
            writeln!(out, "{}", paragraph(&verdict))
        }
    }
}

fn listing(checks: &[(String, Check)]) -> TextTable<5> {
    let mut listing = TextTable::new([
        ("start", Right),
        ("nodes", Right),
        ("expected", Right),
        ("found", Right),
        ("", Left),
    ]);
    for (name, check) in checks {
        let verdict = if check.matches {
            "match".into()
        } else if let Some(depth) = check.differs_at_depth {
            format!("DIFFERS at depth {depth}, where it was stopped")
        } else if check.expected_cp == check.found_cp {
            "DIFFERS in its iterations or variation".into()
        } else {
            "DIFFERS".into()
        };
        let nodes = match check.stored_nodes {
            Some(stored) => format!("{} of {stored}", check.nodes),
            None => check.nodes.to_string(),
        };
        let [expected, new] = [check.expected_cp, check.found_cp].map(centipawns);
        listing.row([name, &nodes, &expected, &new, &verdict]);
    }
    listing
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
