//! All that is known of one pair.

use std::io::Write;

use chess960_balance::{
    Budget, Estimates, Pair, PairAnswer, Run,
    engines::Score,
    pairs::{Estimate, PairRow, Reason, SearchedPair},
    runs::{Origin, Provenance},
    san,
    starts::Facts,
};
use mbi_cli::{
    Align::{Left, Right},
    App, Exit, Failure, ShowArgs, TextTable, board, centipawns, facts, labelled, or_dash,
    paragraph, write_labelled,
};
use serde::Serialize;

#[derive(Serialize)]
struct Shown {
    pair: Pair,
    fen: String,
    stages: Vec<PairRow>,
    san: Option<String>,
    twin: Option<PairRow>,
    reasons: Vec<Reason>,
    #[serde(flatten)]
    facts: Facts,
    #[serde(flatten)]
    answer: PairAnswer,
}

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let pair = args.position.start(app)?;
    let values = match args.search_now(app)? {
        Some(nodes) => {
            let reading = app.shared.reading.unwrap_or_default();
            Run::of_pair(pair, nodes, reading, &app.compute()?)?.values()?
        }
        None => app.sources()?.look_up_pairs()?,
    };
    app.warn_about(&values)?;
    let answer = values.answer(pair)?;
    let pairs = values.pairs()?;
    let source = values.provenance();
    let (stages, twin) = (pairs.history(pair)?, pairs.history(pair.twin())?.pop());
    let san = stages.last().map(|deepest| san(pair, &deepest.pv)).transpose()?;
    let reasons = Estimates::builtin()?.reasons(pair);
    let shown =
        Shown { pair, fen: pair.fen(), stages, san, twin, reasons, facts: pair.facts(), answer };
    // An estimate has its FEN too, so the fields are joined before they are written.
    app.print(&serde_json::json!(shown), |out| {
        let Shown { answer, fen, .. } = &shown;
        writeln!(out, "{}\n", paragraph(&answer.sentence))?;
        writeln!(out, "{}", number_to_go_by(answer))?;
        writeln!(out, "{}\n\n{}\n", labelled("Source", &answer.source.to_string()), board(pair))?;
        write_strengths(pair, out)?;
        writeln!(out, "{}\n{}", facts(pair), labelled("FEN", fen))?;
        let twin =
            shown.twin.as_ref().map_or(format!("not explored in {}", place_of(source)), |twin| {
                format!(
                    "{} cp{} in {}",
                    centipawns(twin.eval_cp),
                    at_budget(twin.nodes),
                    place_of(source)
                )
            });
        writeln!(out, "{}\n", labelled("Mirror", &format!("{}, {twin}", pair.twin())))?;

        if let Some(line) = &shown.san {
            writeln!(out, "{source}")?;
            match &shown.stages[..] {
                // One search on its own has no stages, and so no confidence.
                [row] if args.nodes.is_some() => write_labelled(out, "Depth", &or_dash(row.depth)),
                stages => write!(out, "{}", listing(stages)),
            }?;
            writeln!(out, "{}\n", labelled("Engine's line", line))?;
        }
        Ok(writeln!(out, "{}", paragraph(&answer.source.limits))?)
    })
}

/// Words that follow "in".
fn place_of(source: &Provenance) -> String {
    match &source.origin {
        Origin::BuiltIn => "the built-in shortlist".into(),
        Origin::File(_) => "the table".into(),
        Origin::Unstored => "this search".into(),
        folder => folder.to_string(),
    }
}

fn at_budget(nodes: Option<Budget>) -> String {
    nodes.map(|nodes| format!(" at {nodes} nodes")).unwrap_or_default()
}

fn number_to_go_by(answer: &PairAnswer) -> String {
    if let Some(SearchedPair { eval_cp, nodes, .. }) = answer.searched {
        let budget = nodes.map(|nodes| format!(", from one search of {nodes} nodes"));
        let value = format!("{} cp for White{}", centipawns(eval_cp), budget.unwrap_or_default());
        return labelled("Value", &value);
    }
    let Estimate { estimate_low, estimate_cp, estimate_high, .. } = answer.estimate;
    let [low, cp, high] = [estimate_low, estimate_cp, estimate_high].map(Score::Cp);
    let text =
        format!("{cp} cp for White (range {low} to {high}). --nodes 1M searches this pair now.");
    labelled("Estimate", &text)
}

fn write_strengths(pair: Pair, out: &mut dyn Write) -> Result<(), Failure> {
    for (label, sp) in [("White's rank", pair.white()), ("Black's rank", pair.black())] {
        let rank = Estimates::builtin()?.rank(sp);
        let worth = centipawns(Some(rank.strength_cp.round() as i32));
        let text = format!(
            "{worth} cp for its side against the average rank (place {} of 960 by strength)",
            rank.place
        );
        write_labelled(out, label, &text)?;
    }
    if let reasons @ [_, ..] = &Estimates::builtin()?.reasons_in_words(pair)[..] {
        let text = format!("{} Such places are tendencies over all ranks.", reasons.join(" "));
        write_labelled(out, "Reasons", &text)?;
    }
    Ok(writeln!(out, "{}\n", labelled("Source", &Estimates::builtin()?.provenance().to_string()))?)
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
        listing.row([&stage, &or_dash(row.nodes), &value, &depth, &side, &band, &row.confidence]);
    }
    listing
}
