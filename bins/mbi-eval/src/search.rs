//! `run` and `deepen`, which search the starts and store the results in a run folder.

mod summary;

use std::path::PathBuf;

use chess960_balance::{Budget, Compute, Error, IndexPlan, Pair, Run, Sources, Sp, parse_sp_list};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{ClusterArgs, KeyArgs, RankByArg, ReadingArg, WorkArgs},
};

/// The flags that `run` and `deepen` share.
#[derive(Args)]
struct SearchArgs {
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    rank_by: RankByArg,
    #[command(flatten)]
    work: WorkArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl SearchArgs {
    fn compute(&self, app: &App) -> Result<Compute, Error> {
        self.cluster.compute(&self.work, app)
    }

    /// Makes `sources` read the finished run as these flags say.
    fn view(&self, sources: Sources) -> Sources {
        sources.reading(self.reading.value).rank_by(self.rank_by.value)
    }
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// How many nodes to search in each start [default: the run's own budget, else 400M]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// The starts to search, such as 0-9,518. They are added to any that the run already has
    /// [default: all 960]
    #[arg(long, value_name = "LIST")]
    sp: Option<String>,
    /// Search the starts in this file, given as numbers, back ranks or FENs
    #[arg(long, value_name = "FILE", conflicts_with = "sp", group = "file_to_read")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    keys: KeyArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl RunArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let plan = IndexPlan::new().nodes(self.nodes).positions(self.chosen_starts(app)?);
        let outcome = plan.run(app.folder(), &self.search.compute(app)?)?;
        let view = |sources, _: &Run| self.search.view(sources).at(self.nodes);
        app.show_outcome(outcome, view, summary::print)
    }

    /// Returns the starts of `--sp` or `--positions`, if either was given.
    fn chosen_starts(&self, app: &App) -> Result<Option<Vec<Sp>>, Error> {
        if let Some(list) = &self.sp {
            return Ok(Some(parse_sp_list(list)?));
        }
        let Some(file) = &self.positions else { return Ok(None) };
        let starts = self.keys.read_list(app, file)?;
        Ok(Some(starts.into_iter().map(Pair::white).collect()))
    }
}

#[derive(Args)]
pub(crate) struct DeepenArgs {
    /// How many nodes to search in each start [default: resume the deepest budget added so far]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    #[command(flatten)]
    search: SearchArgs,
}

impl DeepenArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let plan = IndexPlan::new().nodes(self.nodes);
        let outcome = plan.deepen(app.folder(), &self.search.compute(app)?)?;
        let view = |sources, run: &Run| {
            let deepest = run.budgets().last().copied();
            self.search.view(sources).at(self.nodes.or(deepest))
        };
        app.show_outcome(outcome, view, summary::print)
    }
}
