//! `run`, `deepen` and `withdraw`, and the summary that ends a search.

use std::path::PathBuf;

use chess960_balance::{
    Budget, Compute, IndexPlan, Pair, Run, Sources, Sp, Values, index::IndexRow, parse_sp_list,
    runs::withdraw, starts::format_sp_list,
};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::{ClusterArgs, KeyArgs, RankByArg, ReadingArg, WorkArgs},
    text::{
        Align::{Left, Right},
        TextTable, centipawns, or_dash,
    },
};
use serde_json::json;

const SHOWN_AT_EACH_END: usize = 5;

// What `run` and `deepen` share.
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
    fn compute(&self, app: &App) -> Result<Compute, Failure> {
        self.cluster.split(self.work.compute(app)?)
    }

    fn view(&self, sources: Sources) -> Sources {
        sources.reading(self.reading.value).rank_by(self.rank_by.value)
    }
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// The budget of each search [default: the run's, else 400M]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// The starts to search, such as 0-9,518; they join those of the run [default: all 960]
    #[arg(long, value_name = "LIST")]
    sp: Option<String>,
    /// A file of starts, as numbers, back ranks or FENs
    #[arg(long, value_name = "FILE", conflicts_with = "sp", group = "file_to_read")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    keys: KeyArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl RunArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let positions = match (&self.sp, &self.positions) {
            (Some(list), _) => Some(parse_sp_list(list)?),
            (_, Some(file)) => {
                Some(self.keys.read_list(app, file)?.into_iter().map(Pair::white).collect())
            }
            _ => None,
        };
        let plan = IndexPlan::new().nodes(self.nodes).positions(positions);
        let outcome = plan.run(app.folder(), &self.search.compute(app)?)?;
        app.conclude(outcome, |sources, _| self.search.view(sources).at(self.nodes), summarise)
    }
}

#[derive(Args)]
pub(crate) struct DeepenArgs {
    /// The budget to add [default: the deepest that was added]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    #[command(flatten)]
    search: SearchArgs,
}

impl DeepenArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let plan = IndexPlan::new().nodes(self.nodes);
        let outcome = plan.deepen(app.folder(), &self.search.compute(app)?)?;
        let view =
            |sources, run: &Run| self.search.view(sources).at(self.nodes.or(run.budgets().pop()));
        app.conclude(outcome, view, summarise)
    }
}

#[derive(Args)]
pub(crate) struct WithdrawArgs {
    /// The budget of the ranking or of the moves to take out
    #[arg(long, value_name = "N")]
    nodes: Budget,
}

impl WithdrawArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let run = withdraw(app.folder(), self.nodes)?;
        app.print(&json!({ "withdrawn": self.nodes, "budgets": run.budgets() }), |out| {
            writeln!(
                out,
                "The work at {} nodes is withdrawn, and its results stay stored.",
                self.nodes
            )?;
            Ok(writeln!(out, "The run is now {}", run.source())?)
        })
    }
}

fn summarise(app: &mut App, run: &Run, values: &Values) -> Result<Exit, Failure> {
    let index = values.index()?;
    let missing = run.missing()?.searches;
    let ranking = index.ranking();
    let shown = SHOWN_AT_EACH_END.min(ranking.len().div_ceil(2));
    let most = &ranking[..shown];
    let least: Vec<_> = ranking[shown..].iter().rev().take(shown).copied().collect();
    let without_value: Vec<Sp> =
        index.rows().iter().filter(|row| row.eval_cp.is_none()).map(|row| row.sp).collect();
    let (min_cp, max_cp) = index.range().unzip();
    let json = json!({
        "engine": run.engine().name, "fingerprint": run.engine().fingerprint, "reading": run.reading(),
        "nodes": index.nodes(), "ranked": ranking.len(), "missing": missing, "without_value": without_value,
        "min_cp": min_cp, "max_cp": max_cp, "median_cp": index.median(),
        "most_balanced": most, "least_balanced": least,
    });
    app.print(&json, |out| {
        writeln!(out, "{}", values.provenance())?;
        values.subset_note().iter().try_for_each(|note| writeln!(out, "{note}"))?;
        if let (Some((low, high)), Some(median), 2..) =
            (index.range(), index.median(), ranking.len())
        {
            writeln!(out, "Values run from {low:+} to {high:+} cp, with a median of {median:+}.")?;
        }
        if !without_value.is_empty() {
            writeln!(
                out,
                "Left out, with a mate score or no reading: SP {}",
                format_sp_list(&without_value)
            )?;
        }
        for (title, rows) in [("Top of this ranking", most), ("Bottom of this ranking", &least)] {
            if !rows.is_empty() && ranking.len() > 1 {
                write!(out, "\n{title}\n{}", listing(rows))?;
            }
        }
        Ok(writeln!(out, "\n{}", values.provenance().limits)?)
    })
}

fn listing(rows: &[&IndexRow]) -> TextTable<4> {
    let mut listing =
        TextTable::new([("  SP", Right), ("back rank", Left), ("cp", Right), ("MBI", Right)]);
    for row in rows {
        listing.row([&row.sp, &row.setup, &centipawns(row.eval_cp), &or_dash(row.mbi)]);
    }
    listing
}
