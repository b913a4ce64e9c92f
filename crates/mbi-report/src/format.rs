//! Formatting of the numbers, links and game endings that the pages print.

use mbi_positions::Pair;
pub(crate) use mbi_records::format_count;
use mbi_records::{Game, GameResult};

use crate::file::ENTRY_PAGE;

/// The dash that is printed in place of a missing figure.
pub(crate) const UNDEFINED: &str = "–";

/// Formats a number with at most two decimals, such as `26` or `26.5`.
pub(crate) fn plain(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Formats a number like an engine's score: `+26.5`, `0` or `-7`.
pub(crate) fn signed(number: f64) -> String {
    format!("{}{}", if number > 0.0 { "+" } else { "" }, plain(number))
}

/// Formats a correlation with two decimals, such as `0.76`.
pub(crate) fn correlation(number: f64) -> String {
    format!("{number:.2}")
}

/// Formats 0.545 as `54.5%`. A share between 0 and 1 is never rounded to `0%` or `100%`.
pub(crate) fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.001 {
        "<0.1%".to_owned()
    } else if share > 0.999 && share < 1.0 {
        ">99.9%".to_owned()
    } else {
        format!("{}%", plain((share * 1000.0).round() / 10.0))
    }
}

/// Formats a number with the function `style`, or returns a dash if it is missing or not finite.
pub(crate) fn figure(number: Option<f64>, style: fn(f64) -> String) -> String {
    number.filter(|number| number.is_finite()).map_or_else(|| UNDEFINED.to_owned(), style)
}

/// Formats a range such as `0.63 to 0.85`, or returns a dash if an end is missing or not finite.
pub(crate) fn range(ends: Option<(f64, f64)>, style: fn(f64) -> String) -> String {
    match ends.filter(|(low, high)| low.is_finite() && high.is_finite()) {
        Some((low, high)) => format!("{} to {}", style(low), style(high)),
        None => UNDEFINED.to_owned(),
    }
}

/// Formats a range of centipawns, such as `-7 to +83`.
pub(crate) fn value_range(min_cp: i32, max_cp: i32) -> String {
    range(Some((min_cp.into(), max_cp.into())), signed)
}

/// Says in words how a play-out ended.
pub(crate) fn ending(game: &Game) -> String {
    match game.result {
        GameResult::Unfinished => format!("stopped at the {}", game.ending),
        result => format!("{result}, {}", game.ending),
    }
}

/// Returns the address that shows `start` on the board. `route.js` parses it.
pub(crate) fn link(start: Pair) -> String {
    match start.symmetric() {
        Some(sp) => format!("{ENTRY_PAGE}#sp={sp}"),
        None => format!("{ENTRY_PAGE}#pair={start}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_share_is_never_rounded_to_0_or_100_per_cent() {
        let shares = [0.0, 1e-6, 0.545, 0.999_99, 1.0].map(percent);
        assert_eq!(shares, ["0%", "<0.1%", "54.5%", ">99.9%", "100%"]);
    }

    #[test]
    fn every_number_but_zero_has_a_sign() {
        assert_eq!([-7.0, -0.0, 26.5].map(signed), ["-7", "0", "+26.5"]);
    }
}
