//! The commands that search.

use std::{num::ParseIntError, path::PathBuf};

use chess960_balance::{
    Budget, HuntPlan, Ladder, PairPlan, Sp, Space,
    pairs::{Doublings, DrawRate},
    parse_sp_list,
};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::{ClusterArgs, KeyArgs, ReadingArg, WorkArgs},
};

use crate::results;

#[derive(Args)]
struct DoublingArgs {
    /// How many of the best pairs each doubling takes [default: 64]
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
struct SideArgs {
    /// Give White only these ranks, such as 518 or 0-9,RNBKQBNR
    #[arg(long, value_name = "LIST")]
    white: Option<String>,
    /// Give Black only these ranks
    #[arg(long, value_name = "LIST")]
    black: Option<String>,
}

fn ranks(list: &Option<String>) -> Result<Option<Vec<Sp>>, Failure> {
    Ok(list.as_deref().map(parse_sp_list).transpose()?)
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Each stage's budget and window in centipawns
    /// [default: 100k:50,500k:40,2M:41,8M:32,32M:30,128M:35]
    #[arg(long, value_name = "NODES:CP,...")]
    stages: Option<Ladder>,
    /// One pair of each mirror couple (460,800), or all 921,600 [default: half]
    #[arg(long, value_name = "half|full")]
    space: Option<Space>,
    /// Search only this many pairs of the space; raise it later to go on
    #[arg(long, value_name = "N|all", value_parser = parse_sample)]
    sample: Option<usize>,
    /// Decides the order of screening, and so the sample [default: 20260825]
    #[arg(long)]
    seed: Option<u64>,
    /// A file of pairs: white/black lines, two columns of numbers or ranks, or an EPD book
    #[arg(long, value_name = "FILE", conflicts_with_all = ["space", "sample"], group = "file_to_read")]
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
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let listed = self.pairs.as_ref().map(|file| self.keys.read_list(app, file)).transpose()?;
        let plan = self.doublings.plan().stages(self.stages.clone()).reading(self.reading.value);
        let plan = plan.space(self.space).sample(self.sample).seed(self.seed).pairs(listed);
        let plan = plan.white(ranks(&self.sides.white)?).black(ranks(&self.sides.black)?);
        let folder = app.folder_or("asym-run");
        let outcome = plan.run(folder, &self.cluster.split(self.work.compute(app)?)?)?;
        app.conclude(
            outcome,
            |sources, _| sources.reading(self.reading.value),
            results::status_and_best,
        )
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
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let folder = app.folder();
        let outcome =
            self.doublings.plan().deepen(folder, &self.cluster.split(self.work.compute(app)?)?)?;
        app.conclude(
            outcome,
            |sources, _| sources.reading(self.reading.value),
            results::status_and_best,
        )
    }
}

#[derive(Args)]
pub(crate) struct HuntArgs {
    /// How many pairs to find; raise it later to go on
    #[arg(long, value_name = "N")]
    want: Option<usize>,
    /// The budget at which a pair must meet the goal [default: 128M]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// The value to hunt for, from White's side, such as 100 or -50 [default: 0]
    #[arg(long, value_name = "CP", allow_negative_numbers = true)]
    target: Option<i32>,
    /// The greatest distance from the target [default: 10]
    #[arg(long, value_name = "CP")]
    within: Option<u32>,
    /// Hunt for pairs whose draw rate lies in this range, in per cent, as Stockfish's books are chosen.
    /// That is Stockfish's model of its own games. It follows from the edge, and real games draw far less
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
    #[command(flatten)]
    sides: SideArgs,
    /// Decides which pairs are tried [default: 20260825]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    reading: ReadingArg,
    #[command(flatten)]
    work: WorkArgs,
}

impl HuntArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let plan = HuntPlan::new().want(self.want).nodes(self.nodes).within(self.within);
        let plan = plan.seed(self.seed).reading(self.reading.value);
        let plan = plan.target(self.target).draw_rate(self.draw_rate);
        let plan = plan.white(ranks(&self.sides.white)?).black(ranks(&self.sides.black)?);
        let folder = app.folder_or("asym-hunt");
        let outcome = plan.run(folder, &self.work.compute(app)?)?;
        app.conclude(outcome, |sources, _| sources.reading(self.reading.value), results::finds)
    }
}
