//! Text for people to read.

mod board;
mod layout;
mod table;

use std::{fmt::Display, io};

use chess960_balance::{
    Pair,
    engines::Score,
    games::{Slope, WhiteScore},
    runs::Provenance,
    starts::{Castle, Facts, Square},
};
pub use {
    board::board_beside,
    layout::{fields, paragraph, write_labelled},
    table::{Align, TextTable},
};

/// As much of an advised line as fits beside the numbers.
pub const PLIES_SHOWN: usize = 10;

/// `1,234,567`.
pub fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// `1 game`, or `1,200 games`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `+26`, `0`, or a dash for no value.
pub fn centipawns(value: Option<i32>) -> String {
    or_dash(value.map(Score::Cp))
}

pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// `0.76 (95% interval 0.63 to 0.85)`.
pub(crate) fn correlation(correlation: chess960_balance::games::Correlation) -> String {
    match (correlation.spearman, correlation.ci_low.zip(correlation.ci_high)) {
        (Some(rho), Some((low, high))) => format!("{rho:.2} (95% interval {low:.2} to {high:.2})"),
        (Some(rho), None) => format!("{rho:.2} (too few starts for an interval)"),
        (None, _) => "undefined".into(),
    }
}

/// `+8.1 points of White's score for 100 cp (95% interval +2.0 to +14.2)`.
pub(crate) fn slope(fit: Slope) -> String {
    let Some(slope) = fit.slope else { return "undefined".into() };
    let interval = match fit.slope_low.zip(fit.slope_high) {
        Some((low, high)) => format!("95% interval {low:+.1} to {high:+.1}"),
        None => "these games give no interval".into(),
    };
    format!("{slope:+.1} points of White's score for 100 cp ({interval})")
}

/// `55.0% (44 to 65)`.
pub(crate) fn white_score(score: WhiteScore) -> String {
    match [score.white_score, score.score_low, score.score_high]
        .map(|share| share.map(|s| s * 100.0))
    {
        [Some(score), Some(low), Some(high)] => format!("{score:.1}% ({low:.0} to {high:.0})"),
        _ => "-".into(),
    }
}

/// `SP 518 RNBQKBNR`, or `518/534 RNBQKBNR against RNBKQBNR`.
pub fn start_name(start: Pair) -> String {
    let white = start.white().setup();
    match start.symmetric() {
        Some(sp) => format!("SP {sp}  {white}"),
        None => format!("{start}  {white} against {}", start.black().setup()),
    }
}

/// `b7, g2`, or `no pawn`.
pub fn undefended_pawns(facts: &Facts) -> String {
    if facts.undefended.is_empty() {
        return "no pawn".into();
    }
    Vec::from_iter(facts.undefended.iter().map(Square::to_string)).join(", ")
}

/// Writes a line for each of these castlings.
pub fn write_castlings(out: &mut dyn io::Write, castlings: &[Castle]) -> io::Result<()> {
    for castling in castlings {
        let label = format!("{} {}", castling.colour, castling.side);
        write_labelled(out, &label, &castling.to_string())?;
    }
    Ok(())
}

/// Where the parts of an answer come from, in short. Each part is given with its name.
pub fn origins(parts: &[(&str, &Provenance)]) -> String {
    let groups = parts.chunk_by(|(_, one), (_, next)| one.origin == next.origin);
    let sentences = groups.map(|group| {
        let names = Vec::from_iter(group.iter().map(|(name, _)| *name)).join(" and ");
        let subject = if group.len() == parts.len() { "all" } else { &names };
        format!("{subject} from {}", group[0].1.origin_name())
    });
    Vec::from_iter(sentences).join("; ")
}
