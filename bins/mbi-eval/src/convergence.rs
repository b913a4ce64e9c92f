//! How an index moved as its budget grew.

use mbi_cli::{Align::Right, App, Exit, Failure, TextTable, or_dash, paragraph};
use serde_json::json;

pub(crate) fn convergence(app: &mut App) -> Result<Exit, Failure> {
    let values = app.open_values()?;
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
