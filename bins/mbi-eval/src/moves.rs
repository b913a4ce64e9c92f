//! `moves`: rates the moves of one position, or those of every start in a run folder.
//!
//! Both programs share the first form, which is [`MovesArgs`]. This module adds the second.

use std::io::{self, Write};

use chess960_balance::{Budget, Error, Run, method, moves::Moves, parse_sp_list};
use clap::Args;
use mbi_cli::{
    App, Exit, MovesArgs,
    flags::{ClusterArgs, PositionArg},
    text::TextTable,
};
use serde_json::json;

#[derive(Args)]
#[command(mut_arg("position", |position| {
    position.required(false).conflicts_with_all(["replies", "sp", "shard", "slurm"])
}))]
#[command(mut_arg("builtin", |builtin| builtin.requires("position")))]
pub(crate) struct MovesCommand {
    #[command(flatten)]
    position: PositionArg,
    /// Rate Black's replies to each legal first move, for every start in the run
    #[arg(long)]
    replies: bool,
    /// Search the replies in stages, such as 400k,2M,8M nodes. Only good first moves get the deeper
    /// stages
    #[arg(
        long,
        value_name = "N,N,N",
        value_delimiter = ',',
        requires = "replies",
        conflicts_with = "nodes"
    )]
    stages: Option<Vec<Budget>>,
    /// Add these starts to the run, such as 0-9,518 [default for a new run: all 960]
    #[arg(long, value_name = "LIST")]
    sp: Option<String>,
    #[command(flatten)]
    search: MovesArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl MovesCommand {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        if self.position.is_given() {
            return self.search.run(app, self.position.start(app)?);
        }

        let positions = self.sp.as_deref().map(parse_sp_list).transpose()?;
        let plan = self
            .search
            .plan()
            .positions(positions)
            .replies(self.replies)
            .stages(self.stages.clone());
        let compute = self.cluster.compute(&self.search.work, app)?;
        let outcome = plan.run(app.folder(), &compute)?;

        let wording = if self.replies { &REPLIES } else { &FIRST_MOVES };
        app.show_outcome(
            outcome,
            |sources, _| sources,
            |app, run, _| print_summary(app, run, plan.results(run)?, wording),
        )
    }
}

/// The words of the summary that differ between first moves and replies.
struct Wording {
    title: &'static str,
    good_moves_header: &'static str,
    positions_header: &'static str,
    /// The arguments of `moves` that look up one of the rated positions.
    look_up_arguments: &'static str,
}

const FIRST_MOVES: Wording = Wording {
    title: "First moves",
    good_moves_header: "good moves",
    positions_header: "starts",
    look_up_arguments: "POSITION",
};

const REPLIES: Wording = Wording {
    title: "Replies",
    good_moves_header: "good replies",
    positions_header: "first moves",
    look_up_arguments: "POSITION --after MOVE",
};

/// Prints how many of the analysed positions have each number of good moves.
fn print_summary(
    app: &mut App,
    run: &Run,
    mut analyses: Vec<Moves>,
    wording: &Wording,
) -> Result<Exit, Error> {
    analyses.sort_by_key(|analysis| (analysis.good_moves, analysis.may_be_more));
    let json = json!({
        "engine": run.engine().name,
        "fingerprint": run.engine().fingerprint,
        "nodes": analyses.iter().map(|analysis| analysis.nodes).min(),
        "analysed": analyses.len(),
        "missing": run.missing()?.analyses,
    });
    app.print(&json, |out| Ok(write_summary(out, run, &analyses, wording)?))
}

/// Writes the summary of `analyses`, which must be sorted by their number of good moves.
fn write_summary(
    out: &mut dyn Write,
    run: &Run,
    analyses: &[Moves],
    wording: &Wording,
) -> io::Result<()> {
    let Some(nodes) = describe_budgets(analyses) else {
        return writeln!(
            out,
            "No moves are rated yet. If every position was searched, raise --nodes."
        );
    };

    let mut table = TextTable::right_aligned([wording.good_moves_header, wording.positions_header]);
    for group in analyses.chunk_by(|left, right| left.good_count() == right.good_count()) {
        table.add_row([&group[0].good_count(), &group.len()]);
    }
    writeln!(out, "{} by {} at {nodes} nodes\n\n{table}", wording.title, run.engine().name)?;
    writeln!(
        out,
        "`mbi-eval moves {}` lists the moves of one position.",
        wording.look_up_arguments
    )?;
    writeln!(out, "{}", method::MOVES_LIMITS)
}

/// Formats the budgets of `analyses` as `400k` or `400k to 8M`, or returns `None` if there are
/// none.
fn describe_budgets(analyses: &[Moves]) -> Option<String> {
    let smallest = analyses.iter().map(|analysis| analysis.nodes).min()?;
    let largest = analyses.iter().map(|analysis| analysis.nodes).max()?;
    Some(if smallest == largest {
        smallest.to_string()
    } else {
        format!("{smallest} to {largest}")
    })
}
