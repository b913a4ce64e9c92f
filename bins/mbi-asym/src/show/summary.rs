//! The short answer of `show`, which fits a terminal of 80 columns by 24 lines.

use std::io::{self, Write};

use chess960_balance::{
    Estimates, PairAnswer, Sp,
    engines::Score,
    pairs::{Estimate, SearchedPair},
};
use mbi_cli::text::{
    board_beside, paragraph, summarise_origins, undefended_pawns, value_at, write_castlings,
    write_labelled,
};

use super::PairReport;

/// Writes the short answer. If details follow, they name the sources, so the summary does not.
pub(super) fn write(
    out: &mut dyn Write,
    report: &PairReport,
    estimates: &Estimates,
    details_follow: bool,
) -> io::Result<()> {
    let PairReport { pair, fen, answer, .. } = report;
    let white_strength = describe_strength(estimates, pair.white());
    let black_strength = describe_strength(estimates, pair.black());
    let mut panel = vec![
        value_or_estimate(answer),
        ("Back ranks", format!("White's {white_strength}\nBlack's {black_strength}")),
        ("Undefended", undefended_pawns(&report.facts)),
    ];
    if !details_follow {
        let parts = [("value", &answer.source), ("back ranks", &estimates.provenance())];
        panel.push(("Source", format!("{} (see --details)", summarise_origins(&parts))));
    }

    writeln!(out, "{}\n", paragraph(&answer.sentence))?;
    writeln!(out, "{}\n", board_beside(*pair, &panel))?;
    write_castlings(out, &report.facts.castling)?;
    write_labelled(out, "FEN", fen)?;
    writeln!(out, "\n{}", paragraph(&answer.source.limits))
}

/// Returns a label and a text for the pair's searched value, or for its estimate if it has no
/// search.
pub(super) fn value_or_estimate(answer: &PairAnswer) -> (&'static str, String) {
    if let Some(SearchedPair { eval_cp, nodes, .. }) = answer.searched {
        return ("Value", value_at(eval_cp, nodes));
    }

    let Estimate { estimate_low, estimate_cp, estimate_high, .. } = answer.estimate;
    let text = format!(
        "{} cp for White (range {} to {})\nAdd --nodes 1M to search this pair now.",
        Score::Cp(estimate_cp),
        Score::Cp(estimate_low),
        Score::Cp(estimate_high)
    );
    ("Estimate", text)
}

/// Formats a back rank's strength as `is worth +23 cp (place 278 of 960)`.
fn describe_strength(estimates: &Estimates, sp: Sp) -> String {
    let back_rank = estimates.rank(sp);
    let strength = Score::Cp(back_rank.strength_cp.round() as i32);
    format!("is worth {strength} cp (place {} of {})", back_rank.place, Sp::COUNT)
}
