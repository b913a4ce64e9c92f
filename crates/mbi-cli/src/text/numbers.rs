//! Formats counts and values, including values that may be missing.

use std::fmt::Display;

use chess960_balance::{Budget, engines::Score};
use indicatif::HumanCount;

/// Formats a count as `1,234,567`.
pub fn with_commas(number: impl TryInto<u64>) -> String {
    HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// Formats a count with its noun, as `1 game` or `1,200 games`.
pub fn count_of(number: impl TryInto<u64>, noun: &str) -> String {
    let number = with_commas(number);
    let plural_ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural_ending}")
}

/// Formats a value in centipawns as `+26` or `0`, and a missing value as a dash.
pub fn centipawns(value: Option<i32>) -> String {
    or_dash(value.map(Score::Cp))
}

/// Formats the value of a search as `+26 cp for White, at 8M nodes`.
pub fn value_at(value: Option<i32>, budget: Option<Budget>) -> String {
    let value = centipawns(value);
    match budget {
        Some(nodes) => format!("{value} cp for White, at {nodes} nodes"),
        None => format!("{value} cp for White"),
    }
}

/// Formats an engine's win, draw or loss rate, which is in thousandths, as `94.4%`.
pub fn per_mille_as_percent(per_mille: impl Into<f64>) -> String {
    format!("{:.1}%", per_mille.into() / 10.0)
}

/// Formats a value, or returns a dash if it is missing.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

/// Formats a value, or returns an empty string if it is missing.
pub fn or_blank(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}
