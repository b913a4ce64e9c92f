//! Formats the statistics of comparisons and games, each with its 95% interval.

use std::fmt::Display;

use chess960_balance::games::{Correlation, Slope, WhiteScore};

/// Stands for a statistic that the data does not determine.
const UNDEFINED: &str = "undefined";

/// Formats Spearman's correlation as `0.76 (95% interval 0.63 to 0.85)`.
pub(crate) fn format_correlation(correlation: Correlation) -> String {
    let Some(rho) = correlation.spearman else { return UNDEFINED.into() };
    match (correlation.ci_low, correlation.ci_high) {
        (Some(low), Some(high)) => format!("{rho:.2} (95% interval {low:.2} to {high:.2})"),
        _ => format!("{rho:.2} (too few starts for an interval)"),
    }
}

/// Formats the rise in White's score with a start's value, as `+8.1 points of White's score for
/// 100 cp (95% interval +2.0 to +14.2)`. The points are percentage points.
pub(crate) fn format_slope(fit: Slope) -> String {
    let Some(slope) = fit.slope else { return UNDEFINED.into() };
    let interval = match (fit.slope_low, fit.slope_high) {
        (Some(low), Some(high)) => format!("95% interval {low:+.1} to {high:+.1}"),
        _ => "these games give no interval".into(),
    };
    format!("{slope:+.1} points of White's score for 100 cp ({interval})")
}

/// Formats White's score and its interval as `55.0% (44 to 65)`, or as a dash if there are no
/// games.
pub(crate) fn format_white_score(score: WhiteScore) -> String {
    match (score.white_score, score.score_low, score.score_high) {
        (Some(mean), Some(low), Some(high)) => {
            format!("{:.1}% ({:.0} to {:.0})", mean * 100.0, low * 100.0, high * 100.0)
        }
        _ => "-".into(),
    }
}

/// Formats the verdict of a test on games, or returns `undefined` if the games give none.
pub(crate) fn format_verdict(verdict: Option<impl Display>) -> String {
    verdict.map_or(UNDEFINED.into(), |verdict| verdict.to_string())
}
