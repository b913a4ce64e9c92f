//! Numbers and links as the pages print them.

use mbi_positions::Pair;
pub(crate) use mbi_records::count;

use crate::ENTRY_PAGE;

/// Stands for a figure that does not exist.
pub(crate) const UNDEFINED: &str = "–";

/// `26` or `26.5`, for ranks and medians.
pub(crate) fn plain(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// `+26.5`, `0` or `-7`, as scores print.
pub(crate) fn signed(number: f64) -> String {
    format!("{}{}", if number > 0.0 { "+" } else { "" }, plain(number))
}

/// `0.76`, for correlations.
pub(crate) fn correlation(number: f64) -> String {
    format!("{number:.2}")
}

/// `54.5%` for 0.545. Only none reads `0%`, and only all reads `100%`.
pub(crate) fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.001 {
        "<0.1%".to_owned()
    } else if share > 0.999 && share < 1.0 {
        ">99.9%".to_owned()
    } else {
        format!("{}%", plain((share * 1000.0).round() / 10.0))
    }
}

/// A figure in `style`, unless it is missing or not finite.
pub(crate) fn figure(number: Option<f64>, style: fn(f64) -> String) -> String {
    number.filter(|number| number.is_finite()).map_or_else(|| UNDEFINED.to_owned(), style)
}

/// `0.63 to 0.85`, unless an end is missing or not finite.
pub(crate) fn range(ends: Option<(f64, f64)>, style: fn(f64) -> String) -> String {
    match ends.filter(|(low, high)| low.is_finite() && high.is_finite()) {
        Some((low, high)) => format!("{} to {}", style(low), style(high)),
        None => UNDEFINED.to_owned(),
    }
}

/// The address that puts `start` on the board. `route.js` reads it.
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
    fn rounding_never_claims_none_or_all() {
        let shares = [0.0, 1e-6, 0.545, 0.999_99, 1.0].map(percent);
        assert_eq!(shares, ["0%", "<0.1%", "54.5%", ">99.9%", "100%"]);
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([-7.0, -0.0, 26.5].map(signed), ["-7", "0", "+26.5"]);
    }
}
