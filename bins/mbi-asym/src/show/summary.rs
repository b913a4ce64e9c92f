//! The answer at a glance, which fits a terminal of 80 by 24.

use std::io::{self, Write};

use chess960_balance::{
    Estimates, PairAnswer, Sp,
    engines::Score,
    pairs::{Estimate, SearchedPair},
};
use mbi_cli::text::{
    board_beside, centipawns, origins, paragraph, undefended_pawns, write_castlings, write_labelled,
};

use super::Shown;

pub(super) fn write(
    shown: &Shown,
    estimates: &Estimates,
    has_details: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Shown { pair, fen, answer, .. } = shown;
    let mut facts = vec![
        number_to_go_by(answer),
        ("White's rank", strength(estimates, pair.white())),
        ("Black's rank", strength(estimates, pair.black())),
        ("Undefended", undefended_pawns(&shown.facts)),
    ];
    if !has_details {
        let sources = origins(&[("value", &answer.source), ("ranks", &estimates.provenance())]);
        facts.push(("Source", format!("{sources} (see --details)")));
    }
    writeln!(out, "{}\n", paragraph(&answer.sentence))?;
    writeln!(out, "{}\n", board_beside(*pair, &facts))?;
    write_castlings(out, &shown.facts.castling)?;
    write_labelled(out, "FEN", fen)?;
    writeln!(out, "\n{}", paragraph(&answer.source.limits))
}

/// The label and the text of the pair's search, or else of its estimate.
pub(super) fn number_to_go_by(answer: &PairAnswer) -> (&'static str, String) {
    if let Some(SearchedPair { eval_cp, nodes, .. }) = answer.searched {
        let budget = nodes.map(|nodes| format!(", at {nodes} nodes")).unwrap_or_default();
        return ("Value", format!("{} cp for White{budget}", centipawns(eval_cp)));
    }
    let Estimate { estimate_low, estimate_cp, estimate_high, .. } = answer.estimate;
    let [low, cp, high] = [estimate_low, estimate_cp, estimate_high].map(Score::Cp);
    let text =
        format!("{cp} cp for White (range {low} to {high})\n--nodes 1M searches this pair now");
    ("Estimate", text)
}

fn strength(estimates: &Estimates, sp: Sp) -> String {
    let back_rank = estimates.rank(sp);
    let worth = centipawns(Some(back_rank.strength_cp.round() as i32));
    format!("{worth} cp, place {} of 960 by strength", back_rank.place)
}
