//! Groups of flags that several commands take.

use std::{env, path::Path};

use chess960_balance::{
    Budget, Compute, ErrorKind, Pair,
    engines::{Shard, Slurm},
    tables::{Numbering, ReadOptions, StartList},
};
use clap::Args;

use crate::{App, Failure, Program, refuse};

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
    pub fn start(&self, app: &App) -> Result<Pair, Failure> {
        app.program.start(&self.words.join(" "))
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

impl ShowArgs {
    /// The budget, if the position is to be searched now.
    pub fn search_now(&self, app: &App) -> Result<Option<Budget>, Failure> {
        if self.nodes.is_some() && app.shared.table.is_some() {
            return refuse(
                ErrorKind::InvalidSetting,
                "give either --table, or --nodes to search now",
            );
        }
        Ok(self.nodes)
    }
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

// A command that has these puts the arguments that name its files into the group `file_to_read`.
#[derive(Debug, Clone, Default, PartialEq, Args)]
#[command(next_help_heading = "Reading a file")]
pub struct KeyArgs {
    /// The column that names the start, by header or number; for pairs, two joined by a comma
    #[arg(long, value_name = "COLUMN", requires = "file_to_read")]
    pub(crate) key: Vec<String>,
    /// Whether the file numbers the starts from 0 or from 1
    #[arg(long, value_name = "0|1", requires = "file_to_read")]
    pub(crate) numbered_from: Vec<Numbering>,
}

impl KeyArgs {
    /// The starts that a file lists, of the kind that the program searches.
    pub fn read_list(&self, app: &App, file: &Path) -> Result<Vec<Pair>, Failure> {
        let read = if app.program == Program::Eval {
            StartList::of_positions
        } else {
            StartList::of_pairs
        };
        let list = read(file, &self.options(0))?;
        app.tell_how_read(&list);
        Ok(list.starts)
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
