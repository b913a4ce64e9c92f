//! The flags that several commands share. Four are global. Each command declares the others that it
//! takes with [`flags::of`], and refuses the rest.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use chess960_balance::{Budget, Compute, engines::Reading, index::RankBy, tables::Unit};
use clap::{ArgMatches, Args, Command};

use crate::KeyArgs;

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options", next_display_order = 200)]
pub struct GlobalArgs {
    /// The run folder [default: mbi-run, asym-run or asym-hunt]
    #[arg(long, global = true)]
    pub dir: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Print no progress and no notes
    #[arg(long, global = true)]
    pub quiet: bool,
    /// Log each engine's start, exit and retry, each lock and each call of Slurm, on stderr
    #[arg(short, long, global = true)]
    pub(crate) verbose: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options", next_display_order = 100)]
pub struct SharedArgs {
    /// Read the built-in data, even if there is a run folder
    #[arg(long)]
    pub builtin: bool,
    /// Read the values of this table, or the starts of this list
    #[arg(long, value_name = "FILE", group = "file_to_read", conflicts_with = "builtin")]
    pub table: Option<PathBuf>,
    /// The table's author and licence, for the site and the sheets
    #[arg(long, value_name = "TEXT", requires = "table")]
    pub credit: Option<String>,
    /// The table's column of values, by header or number
    #[arg(
        id = "table_column",
        long = "column",
        value_name = "COLUMN",
        requires = "table",
        help_heading = "Reading a file"
    )]
    pub column: Option<String>,
    /// The unit of the table's values
    #[arg(
        id = "table_unit",
        long = "unit",
        value_name = "cp|pawns",
        requires = "table",
        help_heading = "Reading a file"
    )]
    pub unit: Option<Unit>,
    #[command(flatten)]
    pub keys: KeyArgs,
    /// Put this output of `mbi-eval combine` beside the index
    #[arg(long, value_name = "FILE")]
    pub consensus: Option<PathBuf>,
    /// Rank by distance from zero, or by the signed value [default: distance]
    #[arg(long, value_name = "distance|signed")]
    pub rank_by: Option<RankBy>,
    /// Read the index at this one of its budgets [default: the deepest that is complete]
    #[arg(long, value_name = "N")]
    pub at: Option<Budget>,
    /// Which line is the result: published (the last without a bound, the default) or completed
    /// (the last finished iteration)
    #[arg(long)]
    pub reading: Option<Reading>,
    /// The engine, as a path or a command [default: $MBI_ENGINE, else the installed one, else
    /// stockfish]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// An argument for the engine's program; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// How long the engine may take to load, or be silent beyond what its budget explains
    /// [default: 90s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    engine_timeout: Option<Duration>,
    /// Engines that search at once [default: as cores and memory allow; on Slurm 1 a task]
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
    /// Each engine's hash table [default: the run's, else 256]
    #[arg(long, value_name = "MB")]
    hash: Option<u32>,
    /// A UCI option; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("give NAME=VALUE, such as \"Use NNUE=false\"")?;
    Ok((name.into(), value.into()))
}

/// Groups of shared flags, by the names of their fields.
pub mod flags {
    use std::sync::LazyLock;

    use clap::{Arg, Args, Command};

    pub const ENGINE: &[&str] = &["engine", "engine_arg", "engine_timeout", "hash", "option"];
    pub const WORKERS: &[&str] = &["workers"];
    pub const BUILTIN: &[&str] = &["builtin"];
    pub const READING: &[&str] = &["reading"];
    pub const RANK_BY: &[&str] = &["rank_by"];
    pub const AT: &[&str] = &["at"];
    pub const TABLE: &[&str] = &["table", "credit", "table_column", "table_unit"];
    /// For a command that takes a table, and has no filters to declare these.
    pub const KEYS: &[&str] = &["key", "numbered_from"];
    /// All else that chooses a source, and says how to read its values.
    pub const SOURCE: &[&str] = &["builtin", "reading", "rank_by", "at", "consensus"];

    /// The flags of these groups, for a command to declare.
    pub fn of(groups: &[&[&str]]) -> Vec<Arg> {
        static ALL: LazyLock<Command> =
            LazyLock::new(|| super::SharedArgs::augment_args(Command::new("")));
        let is_wanted =
            |flag: &&Arg| groups.iter().any(|ids| ids.contains(&flag.get_id().as_str()));
        ALL.get_arguments().filter(is_wanted).cloned().collect()
    }
}

/// Fits the commands that both programs have to `mbi-asym`, which has no index.
pub(crate) fn for_pairs(command: Command) -> Command {
    let refuse = |_: &str| Err::<String, _>("only mbi-eval takes this flag");
    command.mut_subcommands(for_pairs).mut_args(|flag| match flag.get_id().as_str() {
        "rank_by" | "at" | "consensus" => flag.hide(true).value_parser(refuse),
        "sp" => flag.long("pair").value_name("WHITE/BLACK"),
        _ => flag,
    })
}

impl SharedArgs {
    /// The flags that were given to a command, which may have declared only some.
    pub(crate) fn given_to(command: &ArgMatches) -> Self {
        fn all<T: Clone + Send + Sync + 'static>(command: &ArgMatches, id: &str) -> Vec<T> {
            command.try_get_many(id).ok().flatten().into_iter().flatten().cloned().collect()
        }
        Self {
            builtin: all::<bool>(command, "builtin") == [true],
            table: all(command, "table").pop(),
            credit: all(command, "credit").pop(),
            column: all(command, "table_column").pop(),
            unit: all(command, "table_unit").pop(),
            keys: KeyArgs {
                key: all(command, "key"),
                numbered_from: all(command, "numbered_from"),
            },
            consensus: all(command, "consensus").pop(),
            rank_by: all(command, "rank_by").pop(),
            at: all(command, "at").pop(),
            reading: all(command, "reading").pop(),
            engine: all(command, "engine").pop(),
            engine_arg: all(command, "engine_arg"),
            engine_timeout: all(command, "engine_timeout").pop(),
            workers: all(command, "workers").pop(),
            hash: all(command, "hash").pop(),
            option: all(command, "option"),
        }
    }

    pub(crate) fn compute(&self) -> Compute {
        let compute = Compute::new()
            .engine_timeout(self.engine_timeout)
            .workers(self.workers)
            .hash_mb(self.hash);
        let compute = self.engine.iter().fold(compute, Compute::engine);
        let compute = self.engine_arg.iter().fold(compute, Compute::engine_arg);
        self.option.iter().fold(compute, |compute, (name, value)| compute.option(name, value))
    }
}
