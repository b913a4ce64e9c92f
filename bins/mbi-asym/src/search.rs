//! `run` and `deepen`: the published method's search for even pairs, in *stages* of rising node
//! budgets.
//!
//! A pair goes on to the next stage if its value is within the *window* of the stage that it has
//! just had, such as 50 centipawns either side of zero. After the last stage, each *doubling*
//! searches the most even pairs again with twice the nodes.

use std::{num::ParseIntError, path::PathBuf};

use chess960_balance::{Error, Ladder, PairPlan, Space, pairs::Doublings, runs::Outcome};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{ClusterArgs, KeyArgs, ReadingArg, WorkArgs},
};

use crate::{sides::SideArgs, status};

#[derive(Args)]
struct DoublingArgs {
    /// How many of the most even pairs are searched again with twice the nodes, in each doubling
    /// [default: 64]
    #[arg(long, value_name = "N")]
    keep: Option<usize>,
    /// Stop when the run has had this many doublings in all [default: endless]
    #[arg(long, value_name = "N|endless", value_parser = parse_doublings)]
    doublings: Option<Doublings>,
}

fn parse_doublings(text: &str) -> Result<Doublings, ParseIntError> {
    if text == "endless" { Ok(Doublings::Endless) } else { text.parse().map(Doublings::Total) }
}

fn parse_sample(text: &str) -> Result<usize, ParseIntError> {
    if text == "all" { Ok(usize::MAX) } else { text.parse() }
}

impl DoublingArgs {
    fn plan(&self) -> PairPlan {
        PairPlan::new().keep(self.keep).doublings(self.doublings)
    }
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// The nodes of each stage, and how many centipawns from zero a pair may be to reach the next
    /// [default: 100k:50,500k:40,2M:41,8M:32,32M:30,128M:35]
    #[arg(long, value_name = "NODES:CP,...")]
    stages: Option<Ladder>,
    /// Search only one of every two pairs that mirror each other (half: 460,800 pairs), or all
    /// 921,600 pairs (full) [default: half]
    #[arg(long, value_name = "half|full")]
    space: Option<Space>,
    /// Search only a random sample of this many pairs. Raise it later to search more
    #[arg(long, value_name = "N|all", value_parser = parse_sample)]
    sample: Option<usize>,
    /// The seed that decides the order in which pairs are searched, and so the sample [default:
    /// 20260825]
    #[arg(long)]
    seed: Option<u64>,
    /// Search the pairs in this file: lines such as 518/534, two columns of numbers or back ranks,
    /// or an EPD book
    #[arg(long, value_name = "FILE", group = "file_to_read")]
    #[arg(conflicts_with_all = ["space", "sample"])]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    sides: SideArgs,
    #[command(flatten)]
    doublings: DoublingArgs,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    work: WorkArgs,
    #[command(flatten)]
    keys: KeyArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl RunArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let listed_pairs = match &self.pairs {
            Some(file) => Some(self.keys.read_list(app, file)?),
            None => None,
        };
        let plan = self
            .doublings
            .plan()
            .stages(self.stages.clone())
            .reading(self.reading.value)
            .space(self.space)
            .sample(self.sample)
            .seed(self.seed)
            .pairs(listed_pairs)
            .white(self.sides.white()?)
            .black(self.sides.black()?);

        let folder = app.folder_or(App::PAIRS_FOLDER);
        let compute = self.cluster.compute(&self.work, app)?;
        print_outcome(app, plan.run(folder, &compute)?, &self.reading)
    }
}

#[derive(Args)]
pub(crate) struct DeepenArgs {
    #[command(flatten)]
    doublings: DoublingArgs,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    work: WorkArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl DeepenArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let folder = app.folder();
        let compute = self.cluster.compute(&self.work, app)?;
        print_outcome(app, self.doublings.plan().deepen(folder, &compute)?, &self.reading)
    }
}

fn print_outcome(app: &mut App, outcome: Outcome, reading: &ReadingArg) -> Result<Exit, Error> {
    app.show_outcome(
        outcome,
        |sources, _| sources.reading(reading.value),
        status::print_with_best_pairs,
    )
}
