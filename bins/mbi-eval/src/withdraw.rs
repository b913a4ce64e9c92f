//! `withdraw`: takes an unfinished budget out of a run's plan, and keeps the searches that were
//! already made with that budget.

use chess960_balance::{Budget, Error, runs::withdraw};
use clap::Args;
use mbi_cli::{App, Exit};
use serde_json::json;

#[derive(Args)]
pub(crate) struct WithdrawArgs {
    /// The node budget to take out, as it was given to `run`, `deepen` or `moves`
    #[arg(long, value_name = "N")]
    nodes: Budget,
}

impl WithdrawArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let nodes = self.nodes;
        let run = withdraw(app.folder(), nodes)?;
        app.print(&json!({ "withdrawn": nodes, "budgets": run.budgets() }), |out| {
            writeln!(out, "The work at {nodes} nodes is withdrawn, and its results stay stored.")?;
            writeln!(out, "The run is now {}", run.source())?;
            Ok(())
        })
    }
}
