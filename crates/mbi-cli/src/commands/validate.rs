//! `validate`: tests a run's values against the results of seeded self-play games.

use std::io::{self, Write};

use chess960_balance::{
    Budget, Error, ErrorKind, Run, ValidationPlan,
    games::{Spread, ValidatedStart, Validation},
    method,
    runs::Source,
};
use clap::Args;

use crate::{
    App, Cli, Exit,
    flags::{ClusterArgs, PairsOnly, StartsOnly, ViewArgs, WorkArgs},
    refuse,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, format_correlation, format_slope, format_verdict,
        format_white_score, paragraph, with_commas,
    },
};

#[derive(Args)]
pub struct ValidateArgs<C: Cli> {
    /// How many starts to play games from [default: 60]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Pick the starts evenly through the ranking (ranks), or only from its two ends (ends), which
    /// needs fewer games [default: ranks]
    #[arg(long, value_name = "ranks|ends")]
    spread: Option<Spread>,
    /// How many games to play from each start. Raise it later to add games [default: 50]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// How many nodes the engine searches for each move [default: 300k]
    #[arg(long, value_name = "N")]
    move_nodes: Option<Budget>,
    /// The seed from which the seed of each game is derived [default: 20260825]
    #[arg(long)]
    seed: Option<u64>,
    /// How many bootstrap resamples the 95% interval is computed from
    #[arg(long, value_name = "N", default_value_t = method::RESAMPLES)]
    resamples: u32,
    /// Play every game until the rules end it, even if the result is already clear
    #[arg(long)]
    no_adjudication: bool,
    /// Replace the folder's earlier plan of games with this one. Stored games are kept
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    top: PairsOnly<TopArg, C>,
    #[command(flatten)]
    builtin: StartsOnly<BuiltinGamesArg, C>,
    #[command(flatten)]
    view: ViewArgs<C>,
    #[command(flatten)]
    work: WorkArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

#[derive(Default, Args)]
struct TopArg {
    /// How many of the top-rated pairs to play in addition to the sample [default: a sixth of the
    /// sample]
    #[arg(id = "top", long = "top", value_name = "N")]
    count: Option<usize>,
}

#[derive(Default, Args)]
struct BuiltinGamesArg {
    /// Play nothing, and show the result of the built-in games
    #[arg(
        id = "builtin",
        long = "builtin",
        conflicts_with_all = [
            "sample", "spread", "games", "move_nodes", "seed", "no_adjudication", "replace",
            "reading", "rank_by", "at", "shard", "slurm",
        ]
    )]
    is_given: bool,
}

impl<C: Cli> ValidateArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        Validation::check_resamples(self.resamples)?;
        if self.builtin.is_given {
            let run = app.sources(Some(Source::BuiltIn))?.run()?;
            return self.show(app, &run);
        }

        // Without the flag the setting stays unset, so that a resumed validation keeps its stored
        // setting.
        let adjudicate = if self.no_adjudication { Some(false) } else { None };
        let plan = ValidationPlan::new()
            .sample(self.sample)
            .spread(self.spread)
            .top(self.top.count)
            .games(self.games)
            .move_nodes(self.move_nodes)
            .seed(self.seed)
            .adjudicate(adjudicate)
            .reading(self.view.reading())
            .rank_by(self.view.rank_by())
            .at(self.view.at())
            .replace(self.replace);
        let outcome = plan.run(app.folder(), &self.cluster.compute(&self.work, app)?)?;
        app.show_outcome(
            outcome,
            |sources, _| self.view.apply(sources),
            |app, run, _| self.show(app, run),
        )
    }

    fn show(&self, app: &mut App, run: &Run) -> Result<Exit, Error> {
        let Some(validation) = run.validation(self.resamples)? else {
            return refuse(ErrorKind::MissingData, format!("{} has no games", run.source()));
        };
        app.print(&validation, |out| Ok(write_validation(out, run, &validation)?))
    }
}

fn write_validation(out: &mut dyn Write, run: &Run, validation: &Validation) -> io::Result<()> {
    writeln!(out, "{}\n\n{}", run.source(), results_table(run, &validation.positions))?;
    if let Some(score) = validation.top_rated_score {
        writeln!(out, "The top-rated pairs:\n{}", results_table(run, &validation.top_rated))?;
        let white_score = format_white_score(score);
        writeln!(out, "White's score in these pairs: {white_score} in {} games\n", score.games)?;
    }

    let games = with_commas(validation.games);
    let distinct = with_commas(validation.distinct_games);
    let move_nodes = validation.move_nodes;
    writeln!(out, "{}\n", paragraph(&validation.setting()))?;
    writeln!(out, "Engine    {}, {}", validation.engine, run.options())?;
    writeln!(out, "Games     {games}, {distinct} of them distinct, at {move_nodes} nodes a move")?;
    write_verdict(out, validation)
}

fn write_verdict(out: &mut dyn Write, validation: &Validation) -> io::Result<()> {
    if validation.missing_games > 0 {
        let missing = with_commas(validation.missing_games);
        writeln!(out, "No verdict yet. Games that are missing: {missing}.")?;
        return writeln!(out, "Run the command again to play them, or merge the other shards.");
    }

    writeln!(out, "Spearman  {}", format_correlation(validation.correlation))?;
    writeln!(out, "Slope     {}", format_slope(validation.slope))?;
    writeln!(out, "Verdict   {}, by Spearman's correlation\n", format_verdict(validation.verdict))?;
    writeln!(out, "{}", paragraph(method::SELF_PLAY_LIMITS))
}

/// Lists each start's value beside the results of its games, from White's side.
fn results_table(run: &Run, starts: &[ValidatedStart]) -> TextTable<7> {
    let mut table = TextTable::new([
        ("start", Right),
        ("cp", Right),
        ("wins", Right),
        ("draws", Right),
        ("losses", Right),
        ("distinct", Right),
        ("White's score (95% interval)", Left),
    ]);
    for start in starts {
        let tally = start.score.tally;
        table.add_row([
            &run.name_of(start.pair),
            &centipawns(Some(start.eval_cp)),
            &tally.wins,
            &tally.draws,
            &tally.losses,
            &start.distinct_games,
            &format_white_score(start.score),
        ]);
    }
    table
}
