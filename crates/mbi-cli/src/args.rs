//! Groups of flags that several commands take.

use std::{env, ffi::OsString, path::PathBuf, str::FromStr, time::Duration};

use chess960_balance::{
    Budget, Colour, Compute, DrawRate, Filter, Nodes, Numbering, Pair, PositionError, ReadOptions,
    Reading, Shard, Slurm, Sp, parse_sp_list,
};
use clap::Args;

use crate::{App, Failure};

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options", next_display_order = 100)]
pub struct SharedArgs {
    /// The run folder [default: mbi-run, asym-run or asym-hunt]
    #[arg(long, global = true)]
    pub dir: Option<PathBuf>,
    /// Read the built-in index, even if there is a run folder
    #[arg(long, global = true, conflicts_with = "dir")]
    pub builtin: bool,
    /// The engine, as a path or a command [default: $MBI_ENGINE, else stockfish]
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
#[command(next_help_heading = "Filters")]
pub(crate) struct FilterArgs {
    /// Only starts with at least this index
    #[arg(long, value_name = "N")]
    min_mbi: Option<u8>,
    /// Only starts at least this far from zero
    #[arg(long, value_name = "CP")]
    min_edge: Option<u32>,
    /// Only starts at most this far from zero
    #[arg(long, value_name = "CP")]
    max_edge: Option<u32>,
    /// Only starts searched this deep [default for books and draws of pairs: verified ones]
    #[arg(long, value_name = "N")]
    min_nodes: Option<Nodes>,
    /// Only starts in which this side is better, however slightly
    #[arg(long, value_name = "white|black", value_parser = parse_colour)]
    favours: Option<Colour>,
    /// Only starts whose draw rate between engines lies in this range, in per cent
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
    /// Leave these out, such as 518,534 or 518/534; a number leaves out that rank on either side
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    exclude: Vec<String>,
}

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    let is_named = |colour: &Colour| colour.to_string().eq_ignore_ascii_case(text);
    [Colour::White, Colour::Black].into_iter().find(is_named).ok_or("give white or black")
}

impl FilterArgs {
    pub(crate) fn filter(&self) -> Result<Filter, Failure> {
        let (mut ranks, mut pairs) = (Vec::<Sp>::new(), Vec::<Pair>::new());
        for item in self.exclude.iter().filter(|item| !item.trim().is_empty()) {
            if item.contains('/') {
                pairs.push(item.parse()?);
            } else {
                ranks.extend(parse_sp_list(item)?);
            }
        }
        let filter = Filter::new().exclude_ranks(ranks).exclude_pairs(pairs).min_mbi(self.min_mbi);
        let filter = filter.favours(self.favours).draw_rate(self.draw_rate);
        Ok(filter.min_edge(self.min_edge).max_edge(self.max_edge).min_nodes(self.min_nodes))
    }

    /// The flags again, for a command that repeats this one.
    pub(crate) fn words(&self) -> Vec<String> {
        let flags = [
            ("--min-mbi", self.min_mbi.map(|n| n.to_string())),
            ("--min-edge", self.min_edge.map(|n| n.to_string())),
            ("--max-edge", self.max_edge.map(|n| n.to_string())),
            ("--min-nodes", self.min_nodes.map(|n| n.to_string())),
            ("--favours", self.favours.map(|colour| colour.to_string().to_lowercase())),
            ("--draw-rate", self.draw_rate.map(|rate| rate.to_string())),
            ("--exclude", Some(self.exclude.join(",")).filter(|list| !list.is_empty())),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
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
