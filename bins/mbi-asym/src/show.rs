//! All that is known of one pair.

use chess960_balance::{Castling, Facts, Pair, PairRow, Run, san};
use mbi_cli::{
    Align::{Left, Right},
    App, Exit, Failure, ShowArgs, TextTable, board, centipawns, facts, or_dash, start_name,
};
use serde_json::json;

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let pair: Pair = args.position.parse()?;
    let run = match args.nodes {
        Some(nodes) => {
            Run::of_pair(pair, nodes, app.shared.reading.unwrap_or_default(), &app.compute()?)
        }
        None => app.open_run(),
    }?;
    let pairs = run.pairs()?;
    let (history, twin) = (pairs.history(pair)?, pairs.history(pair.twin())?.pop());
    let line = history.last().map(|deepest| san(pair, &deepest.pv)).transpose()?;
    let (fen, Facts { undefended, castling, .. }) = (pair.fen(Castling::Files), pair.facts());
    let json = json!({
        "pair": pair, "fen": fen, "stages": history, "san": line, "twin": twin,
        "undefended": undefended, "castling": castling,
    });
    app.print(&json, |out| {
        writeln!(out, "{}\n\n{}\n", start_name(pair), board(pair))?;
        match &line {
            // One search on its own has no stages, and so no confidence.
            Some(line) if let (Some(nodes), [row]) = (args.nodes, &history[..]) => {
                let (value, depth) = (centipawns(row.eval_cp), or_dash(row.depth));
                writeln!(
                    out,
                    "Value           {value} cp for White, at {nodes} nodes and depth {depth}"
                )?;
                writeln!(out, "Engine's line   {line}")
            }
            Some(line) => writeln!(out, "{}\nEngine's line   {line}", listing(&history)),
            None => writeln!(out, "Value           not explored; --nodes 1M searches it now"),
        }?;
        writeln!(out, "\n{}\n", facts(pair))?;
        let twin_value = twin.as_ref().map_or("not explored".into(), |twin| {
            format!("{} cp at {} nodes", centipawns(twin.eval_cp), twin.nodes)
        });
        writeln!(out, "Mirror          {}, {twin_value}\nFEN             {fen}", pair.twin())?;
        Ok(writeln!(out, "Source          {}\n\n{}", run.source(), run.limits())?)
    })
}

fn listing(history: &[PairRow]) -> TextTable<7> {
    let mut listing = TextTable::new([
        ("stage", Right),
        ("nodes", Right),
        ("cp", Right),
        ("depth", Right),
        ("side", Left),
        ("band", Left),
        ("confidence", Left),
    ]);
    for row in history {
        let (stage, value) = (format!("S{}", row.stage), centipawns(row.eval_cp));
        let (depth, side, band) = (or_dash(row.depth), or_dash(row.side), or_dash(row.band));
        listing.row([&stage, &row.nodes, &value, &depth, &side, &band, &row.confidence]);
    }
    listing
}
