//! The settings for running on a Slurm cluster. `work::cluster` submits and follows the jobs.

use std::path::PathBuf;

/// The settings for running work as Slurm job arrays. See
/// [`Compute::slurm`](crate::Compute::slurm).
///
/// Each task of an array does one shard, and writes straight into the run folder. The folder, the
/// program and the engine must therefore have the same paths on all nodes of the cluster.
#[derive(Debug, Clone)]
pub struct Slurm {
    pub(crate) tasks: u32,
    pub(crate) program: PathBuf,
    pub(crate) sbatch_args: Vec<String>,
    pub(crate) is_dry_run: bool,
}

impl Slurm {
    /// Returns settings that split the work into `tasks` tasks.
    ///
    /// Each task runs `program task NAME …`, so `program` is the path of `mbi-eval` or `mbi-asym`,
    /// or of a program of your own that calls [`run_task`](crate::engines::run_task).
    pub fn new(tasks: u32, program: impl Into<PathBuf>) -> Self {
        Self { tasks, program: program.into(), sbatch_args: Vec::new(), is_dry_run: false }
    }

    /// Adds an argument for `sbatch`, such as `--partition=long`.
    #[must_use]
    pub fn sbatch_arg(mut self, arg: impl Into<String>) -> Self {
        self.sbatch_args.push(arg.into());
        self
    }

    /// Sets whether to submit and store nothing, and only return the batch script as
    /// [`Outcome::DryRun`](crate::runs::Outcome::DryRun).
    #[must_use]
    pub fn dry_run(mut self, is_dry_run: bool) -> Self {
        self.is_dry_run = is_dry_run;
        self
    }
}
