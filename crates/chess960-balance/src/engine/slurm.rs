//! How work is to be split on Slurm.

use std::path::PathBuf;

/// Work as Slurm job arrays, whose tasks write into the run folder. The folder, the program and the
/// engine must have the same paths on all nodes.
#[derive(Debug, Clone)]
pub struct Slurm {
    pub(crate) tasks: u32,
    pub(crate) program: PathBuf,
    pub(crate) sbatch_args: Vec<String>,
    pub(crate) is_dry_run: bool,
}

impl Slurm {
    /// Splits the work among this many tasks. Each runs `program task NAME …`, so `program` is the
    /// path of `mbi-eval` or `mbi-asym`.
    pub fn new(tasks: u32, program: impl Into<PathBuf>) -> Self {
        Self { tasks, program: program.into(), sbatch_args: Vec::new(), is_dry_run: false }
    }

    /// Adds an argument for `sbatch`, such as `--partition=long`.
    #[must_use]
    pub fn sbatch_arg(mut self, arg: impl Into<String>) -> Self {
        self.sbatch_args.push(arg.into());
        self
    }

    /// Only returns the script, as [`Outcome::DryRun`](crate::runs::Outcome::DryRun), and touches nothing.
    #[must_use]
    pub fn dry_run(mut self, is_dry_run: bool) -> Self {
        self.is_dry_run = is_dry_run;
        self
    }
}
