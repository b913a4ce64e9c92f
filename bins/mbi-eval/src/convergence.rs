//! How an index moved as its budget grew.

use chess960_balance::Values;
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
    flags::{BuiltinArg, ViewArgs},
    text::{Align::Right, TextTable, or_dash, paragraph},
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
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let values = app.open_values(&self.view.apply(self.builtin.sources(app)?))?;
        show(app, &values)
    }
}

fn show(app: &mut App, values: &Values) -> Result<Exit, Failure> {
    let run = values.run().expect("this command takes no table");
    let index = values.index()?;
    let rows = values.convergence()?;
    let json = json!({
        "engine": run.engine().name, "fingerprint": run.engine().fingerprint, "reading": run.reading(),
        "nodes": index.nodes(), "budgets": rows,
    });
    app.print(&json, |out| {
        let headers = ["nodes", "starts", "median cp", "cp moved", "MBI moved", "Spearman"];
        let mut listing = TextTable::new(headers.map(|header| (header, Right)));
        for row in &rows {
            let medians = [row.median_cp, row.median_change_cp, row.median_change_mbi].map(or_dash);
            let spearman = or_dash(row.spearman.map(|rho| format!("{rho:.2}")));
            listing.row([&row.nodes, &row.positions, &medians[0], &medians[1], &medians[2], &spearman]);
        }
        let legend = format!(
            "Each row is the exact result of a smaller budget. It shows how far a typical value and \
             MBI moved from there to {} nodes. Spearman is 1 where the order stayed the same. These \
             are no error bars, because the last steps of a search barely predict a deeper one.",
            or_dash(index.nodes())
        );
        Ok(writeln!(out, "{}\n\n{listing}\n{}", values.provenance(), paragraph(&legend))?)
    })
}
