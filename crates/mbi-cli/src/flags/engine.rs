//! The flags that say which engine does the work, for how long, and on which machines.

use std::{env, ffi::OsString, path::PathBuf, time::Duration};

use chess960_balance::{
    Compute, Error,
    engines::{Nodes, Shard, Slurm},
};
use clap::Args;

use super::headings;
use crate::App;

/// The flags of a command that starts one engine.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::ENGINE)]
pub struct EngineArgs {
    /// The engine to run, as a path or a command [default: $MBI_ENGINE, else the engine that
    /// `engine --install` installed, else stockfish]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// An argument to start the engine with; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// How long to wait for the engine to load, or to answer once its search should have ended
    /// [default: 90s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    engine_timeout: Option<Duration>,
    /// The size of each engine's hash table [default: the size that the run has used, else 256]
    #[arg(long, value_name = "MB")]
    hash: Option<u32>,
    /// A UCI option to set in the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("give NAME=VALUE, such as \"Use NNUE=false\"")?;
    Ok((name.into(), value.into()))
}

impl EngineArgs {
    /// Returns the engine settings that these flags give.
    pub fn compute(&self, app: &App) -> Result<Compute, Error> {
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

/// The flags of a command that keeps several engines busy.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::ENGINE)]
pub struct PoolArgs {
    #[command(flatten)]
    engine: EngineArgs,
    /// How many engines search at once [default: as many as cores and memory allow; on Slurm, one
    /// for each task]
    #[arg(long, value_name = "N")]
    workers: Option<usize>,
}

impl PoolArgs {
    /// Returns the engine settings that these flags give, with the number of workers.
    pub fn compute(&self, app: &App) -> Result<Compute, Error> {
        Ok(self.engine.compute(app)?.workers(self.workers))
    }
}

/// The flags of a command whose work is still of use if it stops early.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::LIMITS)]
pub struct WorkArgs {
    /// Stop after this long, such as 90s, 8h or 2days
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    max_time: Option<Duration>,
    /// Stop before this command has searched more than this many nodes in all
    #[arg(long, value_name = "N")]
    max_nodes: Option<Nodes>,
    #[command(flatten)]
    pool: PoolArgs,
}

impl WorkArgs {
    /// Returns the engine settings that these flags give, with the limits on time and nodes.
    pub fn compute(&self, app: &App) -> Result<Compute, Error> {
        Ok(self.pool.compute(app)?.max_time(self.max_time).max_nodes(self.max_nodes))
    }
}

/// The flags of a command whose work can be split among machines.
#[derive(Debug, Args)]
#[command(next_help_heading = headings::CLUSTER)]
pub struct ClusterArgs {
    /// Split the work into N parts, and do only part I, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Submit the work to Slurm as this many tasks, and show their progress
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
    /// Returns the settings of `work`, restricted to one shard or sent to Slurm as these flags say.
    pub fn compute(&self, work: &WorkArgs, app: &App) -> Result<Compute, Error> {
        let compute = work.compute(app)?.shard(self.shard);
        let Some(tasks) = self.slurm else { return Ok(compute) };

        let mut slurm = Slurm::new(tasks, env::current_exe()?).dry_run(self.dry_run);
        for argument in &self.sbatch_arg {
            slurm = slurm.sbatch_arg(argument);
        }
        Ok(compute.slurm(slurm))
    }
}
