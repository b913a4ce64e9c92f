//! `moves`: of one position, or of every start of a folder.

use chess960_balance::{Budget, Run, method, moves::Moves, parse_sp_list};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::{ClusterArgs, PositionArg},
    text::{Align::Right, TextTable},
};
use serde_json::json;

#[derive(Args)]
#[command(mut_arg("words", |position| {
    position.required(false).conflicts_with_all(["replies", "sp", "shard", "slurm"])
}))]
#[command(mut_arg("builtin", |builtin| builtin.requires("words")))]
pub(crate) struct MovesCommand {
    #[command(flatten)]
    position: PositionArg,
    /// Rate Black's replies to each legal first move, for every start of the folder
    #[arg(long)]
    replies: bool,
    /// Search the replies to good moves deeper, through budgets such as 400k,2M,8M
    #[arg(
        long,
        value_name = "N,N,N",
        value_delimiter = ',',
        requires = "replies",
        conflicts_with = "nodes"
    )]
    stages: Option<Vec<Budget>>,
    /// Starts that join those of the folder, such as 0-9,518 [default for a new folder: all 960]
    #[arg(long, value_name = "LIST")]
    sp: Option<String>,
    #[command(flatten)]
    search: mbi_cli::MovesArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl MovesCommand {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        if self.position.is_given() {
            return self.search.run(app, self.position.start(app)?);
        }
        let plan = self.search.plan().positions(self.sp.as_deref().map(parse_sp_list).transpose()?);
        let plan = plan.replies(self.replies).stages(self.stages.clone());
        let compute = self.cluster.split(self.search.work.compute(app)?)?;
        let outcome = plan.run(app.folder(), &compute)?;
        app.conclude(
            outcome,
            |sources, _| sources,
            |app, run, _| summarise(app, run, plan.results(run)?, self.replies),
        )
    }
}

fn summarise(
    app: &mut App,
    run: &Run,
    mut all: Vec<Moves>,
    of_replies: bool,
) -> Result<Exit, Failure> {
    let [what, good, positions, look_up] = if of_replies {
        ["Replies", "good replies", "first moves", "POSITION --after MOVE"]
    } else {
        ["First moves", "good moves", "starts", "POSITION"]
    };
    all.sort_by_key(|found| (found.good_moves, found.may_be_more));
    let budgets = || all.iter().map(|found| found.nodes);
    let json = json!({
        "engine": run.engine().name, "fingerprint": run.engine().fingerprint,
        "nodes": budgets().min(), "analysed": all.len(), "missing": run.missing()?.analyses,
    });
    app.print(&json, |out| {
        let Some((least, most)) = budgets().min().zip(budgets().max()) else {
            return Ok(writeln!(
                out,
                "No moves are rated yet. If every position was searched, raise --nodes."
            )?);
        };
        let mut listing = TextTable::new([(good, Right), (positions, Right)]);
        for alike in all.chunk_by(|one, other| one.good_count() == other.good_count()) {
            listing.row([&alike[0].good_count(), &alike.len()]);
        }
        let nodes = if least == most { least.to_string() } else { format!("{least} to {most}") };
        writeln!(out, "{what} by {} at {nodes} nodes\n\n{listing}", run.engine().name)?;
        Ok(writeln!(
            out,
            "`mbi-eval moves {look_up}` lists those of one position.\n{}",
            method::MOVES_LIMITS
        )?)
    })
}
