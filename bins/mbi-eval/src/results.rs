//! The commands that only read an index.

use chess960_balance::{Error, IndexRow, Sp, san};
use mbi_cli::{Align::Right, App, Exit, Failure, TextTable, board, centipawns, or_dash, paragraph};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: &'a str,
    mirror: Sp,
    note: Option<String>,
}

pub(crate) fn show(app: &mut App, sp: Sp) -> Result<Exit, Failure> {
    let run = app.open_run_to_pick_from()?;
    let index = run.index()?;
    let row = index.get(sp).ok_or_else(|| {
        Error::Refused(format!(
            "SP {sp} is not searched in {}. Add it with `run --sp {sp}`, or look it up with --builtin",
            run.source()
        ))
    })?;
    let (line, mirror) = (san(sp.into(), &row.pv)?, sp.mirror());
    app.print(&Shown { row, san: &line, mirror, note: run.preview_note() }, |out| {
        writeln!(out, "SP {sp}  {}\n\n{}\n", row.setup, board(sp.into()))?;
        match (row.eval_cp, row.depth) {
            (Some(_), Some(depth)) => {
                let cut_short =
                    if row.cut_short { " (the last step of the search was cut short)" } else { "" };
                writeln!(
                    out,
                    "Value            {} cp for White, at depth {depth}{cut_short}",
                    centipawns(row.eval_cp)
                )
            }
            _ => writeln!(out, "Value            none: the engine gave a mate score or no reading"),
        }?;
        match row.mbi.zip(row.rank) {
            Some((mbi, rank)) => writeln!(
                out,
                "Index            {mbi} (place {rank} of {}; 100 is the most balanced)",
                row.ranked
            ),
            None => {
                writeln!(
                    out,
                    "Index            none: it takes a value, and other starts to compare with"
                )
            }
        }?;
        if let [Some(win), Some(draw), Some(loss)] =
            [row.win, row.draw, row.loss].map(|n| n.map(|n| f64::from(n) / 10.0))
        {
            writeln!(
                out,
                "Between engines  White wins {win:.1}%, draw {draw:.1}%, Black wins {loss:.1}%"
            )?;
        }
        writeln!(out, "Engine's line    {line}")?;
        let its_value =
            index.get(mirror).map_or("not searched".into(), |row| centipawns(row.eval_cp) + " cp");
        writeln!(out, "Mirror           SP {mirror} {}, {its_value}", mirror.setup())?;
        writeln!(out, "FEN              {}\nSource           {}\n", row.fen, run.source())?;
        Ok(writeln!(out, "{}", run.limits())?)
    })
}

pub(crate) fn convergence(app: &mut App) -> Result<Exit, Failure> {
    let run = app.open_run()?;
    let index = run.index()?;
    let rows = index.convergence();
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
            "Each row is the exact result of a smaller budget: the median distance from there to the \
             value and the index at {} nodes, and how well its order agrees. These are no error bars: \
             the last iterations barely predict how far a deeper search will move a value.",
            index.nodes()
        );
        Ok(writeln!(out, "{}\n\n{listing}\n{}", run.source(), paragraph(&legend))?)
    })
}
