//! Groups of flags that several commands take.

use std::{env, ffi::OsString, path::PathBuf, str::FromStr, time::Duration};

use chess960_balance::{
    Budget, Compute, Numbering, PositionError, ReadOptions, Reading, Shard, Slurm,
};
use clap::Args;

use crate::{App, Failure};

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options", next_display_order = 100)]
pub struct SharedArgs {
    /// The run folder [default: mbi-run, asym-run or asym-hunt]
    #[arg(long, global = true)]
    pub dir: Option<PathBuf>,
    /// Read the built-in data, even if there is a run folder
    #[arg(long, global = true, conflicts_with = "dir")]
    pub builtin: bool,
    /// Put this output of `mbi-eval combine` beside the index
    #[arg(long, global = true, value_name = "FILE")]
    pub consensus: Option<PathBuf>,
    /// The engine, as a path or a command [default: $MBI_ENGINE, else the installed one, else
    /// stockfish]
    #[arg(long, global = true, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// An argument for the engine's program; may be repeated
    #[arg(long, global = true, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// How long the engine may take to load, or be silent beyond what its budget explains
    /// [default: 90s]
    #[arg(long, global = true, value_name = "TIME", value_parser = humantime::parse_duration)]
    engine_timeout: Option<Duration>,
    /// Engines that search at once [default: as cores and memory allow; on Slurm 1 a task]
    #[arg(long, global = true, value_name = "N")]
    workers: Option<usize>,
    /// Each engine's hash table [default: the run's, else 256]
    #[arg(long, global = true, value_name = "MB")]
    hash: Option<u32>,
    /// A UCI option; may be repeated
    #[arg(long, global = true, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
    /// Which line is the result: published (the last without a bound, the default) or completed
    /// (the last finished iteration)
    #[arg(long, global = true)]
    pub reading: Option<Reading>,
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

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("give NAME=VALUE, such as \"Use NNUE=false\"")?;
    Ok((name.into(), value.into()))
}

impl SharedArgs {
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

#[derive(Debug, Args)]
pub struct PositionArg {
    /// An SP number, a back rank or a FEN; for a pair, WHITE/BLACK
    #[arg(required = true, value_name = "POSITION")]
    words: Vec<String>,
}

impl PositionArg {
    /// Whether there is one, for a command that can do without.
    pub fn is_given(&self) -> bool {
        !self.words.is_empty()
    }

    /// The position, also where a shell has split it at its spaces.
    pub fn parse<T: FromStr<Err = PositionError>>(&self) -> Result<T, Failure> {
        Ok(self.words.join(" ").parse()?)
    }
}

#[derive(Debug, Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub position: PositionArg,
    /// Search it now with this budget, such as 1M, and store nothing
    #[arg(long, value_name = "N")]
    pub nodes: Option<Budget>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Many machines")]
pub struct ClusterArgs {
    /// Do only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Submit the work to Slurm as this many tasks, and follow them
    #[arg(long, value_name = "TASKS", conflicts_with = "shard")]
    slurm: Option<u32>,
    /// An argument for sbatch, such as --partition=long; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, requires = "slurm")]
    sbatch_arg: Vec<String>,
    /// Print the batch script and submit nothing
    #[arg(long, requires = "slurm")]
    dry_run: bool,
}

impl ClusterArgs {
    pub fn compute(&self, app: &App) -> Result<Compute, Failure> {
        let compute = app.compute()?.shard(self.shard);
        let Some(tasks) = self.slurm else { return Ok(compute) };
        let slurm = Slurm::new(tasks, env::current_exe()?).dry_run(self.dry_run);
        Ok(compute.slurm(self.sbatch_arg.iter().fold(slurm, Slurm::sbatch_arg)))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading a file")]
pub struct KeyArgs {
    /// The column that names the start, by header or number; for pairs, two joined by a comma
    #[arg(long, value_name = "COLUMN")]
    key: Vec<String>,
    /// Whether the file numbers the starts from 0 or from 1
    #[arg(long, value_name = "0|1")]
    numbered_from: Vec<Numbering>,
}

impl KeyArgs {
    /// Says so if these flags were given and there is no file to read with them.
    pub fn note_if_unused(&self, app: &App, has_file: bool) {
        if !(has_file || self.key.is_empty() && self.numbered_from.is_empty()) {
            app.note("no file is read, so --key and --numbered-from have no use");
        }
    }

    /// The flags again, for a command that repeats this one.
    pub(crate) fn words(&self) -> Vec<String> {
        let keys = self.key.iter().map(|key| format!("--key={key}"));
        let first = |numbering| u8::from(numbering == Numbering::FromOne);
        keys.chain(
            self.numbered_from.iter().map(|from| format!("--numbered-from={}", first(*from))),
        )
        .collect()
    }

    /// The options for the file at this place on the command line, from 0.
    pub fn options(&self, file: usize) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.key = for_file(&self.key, file);
        options.numbering = for_file(&self.numbered_from, file);
        options
    }
}

/// A flag given once serves every file, and given twice, each in turn.
pub(crate) fn for_file<T: Clone>(given: &[T], file: usize) -> Option<T> {
    given.get(file).or(given.first()).cloned()
}

/// A flag with its value, for a command that repeats this one. A value that begins with a dash would
/// be taken for a flag, so it is joined on.
pub(crate) fn flag_words(flag: &str, value: String) -> Vec<String> {
    if value.starts_with('-') { vec![format!("{flag}={value}")] } else { vec![flag.into(), value] }
}
