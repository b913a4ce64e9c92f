//! `convergence`: how the values and their order changed as the node budget grew.
//!
//! A stored search holds the exact result of every smaller budget, so this needs no engine.

use chess960_balance::Error;
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{BuiltinArg, ViewArgs},
    text::{TextTable, or_dash, paragraph},
};
use serde_json::json;

use crate::Cli;

#[derive(Args)]
pub(crate) struct ConvergenceArgs {
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    view: ViewArgs<Cli>,
}

impl ConvergenceArgs {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let values = app.open_values(&self.view.apply(self.builtin.sources(app)?))?;
        let run = values.run().expect("this command takes no table");
        let full_budget = values.index()?.nodes();
        let rows = values.convergence()?;
        let json = json!({
            "engine": run.engine().name,
            "fingerprint": run.engine().fingerprint,
            "reading": run.reading(),
            "nodes": full_budget,
            "budgets": rows,
        });

        let mut table = TextTable::right_aligned([
            "nodes",
            "starts",
            "median cp",
            "cp moved",
            "MBI moved",
            "Spearman",
        ]);
        for row in &rows {
            table.add_row([
                &row.nodes,
                &row.positions,
                &or_dash(row.median_cp),
                &or_dash(row.median_change_cp),
                &or_dash(row.median_change_mbi),
                &or_dash(row.spearman.map(|rho| format!("{rho:.2}"))),
            ]);
        }
        let legend = format!(
            "Each row is the exact result of a search with fewer nodes. It shows how far a typical \
             value and MBI moved between there and {} nodes. Spearman is 1 if the order stayed the \
             same. Do not read the changes as error bars: the last steps of a search say little \
             about what a deeper search would find.",
            or_dash(full_budget)
        );

        app.print(&json, |out| {
            writeln!(out, "{}\n\n{table}", values.provenance())?;
            writeln!(out, "{}", paragraph(&legend))?;
            Ok(())
        })
    }
}
