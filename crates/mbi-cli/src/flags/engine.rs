//! The flags that say which engine does the work, for how long, and on which machines.

use std::{env, ffi::OsString, path::PathBuf, time::Duration};

use chess960_balance::{
    Compute,
    engines::{Nodes, Shard, Slurm},
};
use clap::Args;

use super::headings;
use crate::{App, Failure};

// For a command that starts one engine.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::ENGINE)]
pub struct EngineArgs {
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

impl EngineArgs {
    pub fn compute(&self, app: &App) -> Result<Compute, Failure> {
        let mut compute = app.compute()?.engine_timeout(self.engine_timeout).hash_mb(self.hash);
        if let Some(program) = &self.engine {
            compute = compute.engine(program);
        }
        for argument in &self.engine_arg {
            compute = compute.engine_arg(argument);
        }
        for (name, value) in &self.option {
            compute = compute.option(name, value);
        }
        Ok(compute)
    }
}

// For a command that keeps several engines busy.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::ENGINE)]
pub struct PoolArgs {
    #[command(flatten)]
    engine: EngineArgs,
    /// Engines that search at once [default: as cores and memory allow; on Slurm 1 a task]
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
}

impl PoolArgs {
    pub fn compute(&self, app: &App) -> Result<Compute, Failure> {
        Ok(self.engine.compute(app)?.workers(self.workers))
    }
}

// For a command whose work may stop early and still be of use.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::LIMITS)]
pub struct WorkArgs {
    /// Stop after this long, such as 90s, 8h or 2days
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    max_time: Option<Duration>,
    /// Start no search that would take this invocation past this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<Nodes>,
    #[command(flatten)]
    pool: PoolArgs,
}

impl WorkArgs {
    pub fn compute(&self, app: &App) -> Result<Compute, Failure> {
        Ok(self.pool.compute(app)?.max_time(self.max_time).max_nodes(self.max_nodes))
    }
}

// For a command whose work can be split.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::CLUSTER)]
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
    /// Splits the work of `compute` as these flags say.
    pub fn split(&self, compute: Compute) -> Result<Compute, Failure> {
        let compute = compute.shard(self.shard);
        let Some(tasks) = self.slurm else { return Ok(compute) };
        let slurm = Slurm::new(tasks, env::current_exe()?).dry_run(self.dry_run);
        Ok(compute.slurm(self.sbatch_arg.iter().fold(slurm, Slurm::sbatch_arg)))
    }
}
