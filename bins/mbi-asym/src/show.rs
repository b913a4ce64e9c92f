//! All that is known of one pair.

use std::io::Write;

use chess960_balance::{Castling, Estimates, Facts, Pair, PairAnswer, PairRow, Run, method, san};
use mbi_cli::{
    Align::{Left, Right},
    App, Exit, Failure, ShowArgs, TextTable, board, centipawns, facts, labelled, or_dash,
    paragraph,
};
use serde::Serialize;

#[derive(Serialize)]
struct Shown {
    pair: Pair,
    fen: String,
    stages: Vec<PairRow>,
    san: Option<String>,
    twin: Option<PairRow>,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    answer: PairAnswer,
}

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let pair: Pair = args.position.parse()?;
    let run = match args.nodes {
        Some(nodes) => {
            Run::of_pair(pair, nodes, app.shared.reading.unwrap_or_default(), &app.compute()?)
        }
        None => app.open_run(),
    }?;
    let pairs = run.pairs()?;
    let (stages, twin) = (pairs.history(pair)?, pairs.history(pair.twin())?.pop());
    let san = stages.last().map(|deepest| san(pair, &deepest.pv)).transpose()?;
    let (fen, answer) = (pair.fen(Castling::Files), run.answer(pair)?);
    let shown = Shown { pair, fen, stages, san, twin, facts: pair.facts(), answer };
    // An estimate has its FEN too, so the fields are joined before they are written.
    app.print(&serde_json::json!(shown), |out| {
        let Shown { answer, fen, .. } = &shown;
        writeln!(out, "{}\n", paragraph(&answer.sentence))?;
        write_numbers(answer, out)?;
        writeln!(out, "\n{}\n", board(pair))?;
        write_strengths(pair, out)?;
        writeln!(out, "{}\n{}", facts(pair), labelled("FEN", fen))?;
        let twin = shown
            .twin
            .as_ref()
            .map(|twin| format!(", {} cp at {} nodes", centipawns(twin.eval_cp), twin.nodes));
        writeln!(
            out,
            "{}\n",
            labelled(
                "Mirror",
                &format!("{}{}", pair.twin(), twin.unwrap_or(", not explored by this run".into()))
            )
        )?;

        if let Some(line) = &shown.san {
            writeln!(out, "{}", run.source())?;
            match &shown.stages[..] {
                // One search on its own has no stages, and so no confidence.
                [row] if args.nodes.is_some() => {
                    writeln!(out, "{}", labelled("Depth", &or_dash(row.depth)))
                }
                stages => write!(out, "{}", listing(stages)),
            }?;
            writeln!(out, "{}\n", labelled("Engine's line", line))?;
        }
        Ok(match answer.searched {
            Some(_) => writeln!(out, "{}", run.limits()),
            None => writeln!(out, "{}", paragraph(method::ESTIMATE_LIMITS)),
        }?)
    })
}

fn write_numbers(answer: &PairAnswer, out: &mut dyn Write) -> Result<(), Failure> {
    let signed = |cp| centipawns(Some(cp));
    let (label, text) = match &answer.searched {
        Some(found) => {
            let origin = if found.is_builtin { ", from the built-in data" } else { "" };
            (
                "Value",
                format!(
                    "{} cp for White, at {} nodes{origin}",
                    centipawns(found.eval_cp),
                    found.nodes
                ),
            )
        }
        None => {
            let estimate = &answer.estimate;
            let [low, cp, high] =
                [estimate.estimate_low, estimate.estimate_cp, estimate.estimate_high].map(signed);
            (
                "Estimate",
                format!(
                    "{cp} cp for White (range {low} to {high}). --nodes 1M searches this pair now."
                ),
            )
        }
    };
    Ok(writeln!(out, "{}", labelled(label, &text))?)
}

fn write_strengths(pair: Pair, out: &mut dyn Write) -> Result<(), Failure> {
    for (label, sp) in [("White's rank", pair.white()), ("Black's rank", pair.black())] {
        let rank = Estimates::builtin()?.rank(sp);
        let worth = centipawns(Some(rank.strength_cp.round() as i32));
        let text = format!(
            "{worth} cp for its side against the average rank (place {} of 960)",
            rank.place
        );
        writeln!(out, "{}", labelled(label, &text))?;
    }
    Ok(())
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
