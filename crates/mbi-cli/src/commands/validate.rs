use std::io::{self, Write};

use chess960_balance::{
    Budget, ErrorKind, Run, ValidationPlan,
    games::{Spread, ValidatedStart, Validation},
    method,
    runs::Source,
};
use clap::Args;

use crate::{
    App, Cli, Exit, Failure,
    flags::{ClusterArgs, PairsOnly, StartsOnly, ViewArgs, WorkArgs},
    refuse,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, correlation, count, paragraph, slope, white_score,
    },
};

#[derive(Args)]
pub struct ValidateArgs<C: Cli> {
    /// How many starts play [default: 60]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Take them evenly from the ranking, or from its two ends, which needs fewer games [default: ranks]
    #[arg(long, value_name = "ranks|ends")]
    spread: Option<Spread>,
    /// Games for each start; raise it later to extend the validation [default: 50]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// The budget of each move [default: 300k]
    #[arg(long, value_name = "N")]
    move_nodes: Option<Budget>,
    /// The seed base [default: 20260825]
    #[arg(long)]
    seed: Option<u64>,
    /// Bootstrap resamples for the interval
    #[arg(long, value_name = "N", default_value_t = method::RESAMPLES)]
    resamples: u32,
    /// Play every game to its end by the rules
    #[arg(long)]
    no_adjudication: bool,
    /// Plan anew in place of the folder's validation; stored games are kept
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
    /// How many of the top-rated pairs play besides [default: a sixth of the sample]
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
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        Validation::check_resamples(self.resamples)?;
        if self.builtin.is_given {
            let run = app.sources(Some(Source::BuiltIn))?.run()?;
            return self.show(app, &run);
        }
        let plan = ValidationPlan::new()
            .sample(self.sample)
            .spread(self.spread)
            .top(self.top.count)
            .games(self.games)
            .move_nodes(self.move_nodes)
            .seed(self.seed)
            .adjudicate(self.no_adjudication.then_some(false))
            .reading(self.view.reading())
            .rank_by(self.view.rank_by())
            .at(self.view.at())
            .replace(self.replace);
        let outcome = plan.run(app.folder(), &self.cluster.split(self.work.compute(app)?)?)?;
        app.conclude(
            outcome,
            |sources, _| self.view.apply(sources),
            |app, run, _| self.show(app, run),
        )
    }

    fn show(&self, app: &mut App, run: &Run) -> Result<Exit, Failure> {
        let Some(found) = run.validation(self.resamples)? else {
            return refuse(ErrorKind::MissingData, format!("{} has no games", run.source()));
        };
        app.print(&found, |out| Ok(write_validation(run, &found, out)?))
    }
}

fn write_validation(run: &Run, found: &Validation, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n\n{}", run.source(), starts(run, &found.positions))?;
    if let Some(score) = found.top_rated_score {
        writeln!(out, "The top-rated pairs:\n{}", starts(run, &found.top_rated))?;
        writeln!(
            out,
            "White's score over them: {} in {} games\n",
            white_score(score),
            score.games
        )?;
    }
    writeln!(out, "{}\n", paragraph(&found.setting()))?;
    writeln!(out, "Engine    {}, {}", found.engine, run.options())?;
    let (games, distinct) = (count(found.games), count(found.distinct_games));
    let Validation { move_nodes, .. } = found;
    writeln!(out, "Games     {games}, {distinct} of them distinct, at {move_nodes} nodes a move")?;
    if found.missing_games > 0 {
        let missing = count(found.missing_games);
        return writeln!(
            out,
            "No verdict yet. Games that are missing: {missing}. Resume, or merge the other shards."
        );
    }
    writeln!(out, "Spearman  {}", correlation(found.correlation))?;
    writeln!(out, "Slope     {}", slope(found.slope))?;
    let verdict = found.verdict.map_or("undefined".into(), |verdict| verdict.to_string());
    writeln!(out, "Verdict   {verdict}, by Spearman\n\n{}", paragraph(method::SELF_PLAY_LIMITS))
}

fn starts(run: &Run, starts: &[ValidatedStart]) -> TextTable<7> {
    let mut listing = TextTable::new([
        ("start", Right),
        ("cp", Right),
        ("wins", Right),
        ("draws", Right),
        ("losses", Right),
        ("distinct", Right),
        ("White's score (95% interval)", Left),
    ]);
    for start in starts {
        let (name, value, tally) =
            (run.name_of(start.pair), centipawns(Some(start.eval_cp)), start.score.tally);
        let score = white_score(start.score);
        listing.row([
            &name,
            &value,
            &tally.wins,
            &tally.draws,
            &tally.losses,
            &start.distinct_games,
            &score,
        ]);
    }
    listing
}
