//! The parts of the sentence that says how fair a start is.

use mbi_positions::Sp;

/// Shares of the starts are stated in steps of this many percent, rounded toward the weaker claim.
const STEP: u8 = 5;
/// A smaller share tells a reader nothing.
const LEAST_SHARE: u8 = 25;

/// Completes "Engines give", as in `White about 0.3 pawns in SP 518 (RNBQKBNR)`.
pub(crate) fn edge(cp: f64, sp: Sp) -> String {
    let side = if cp < 0.0 { "Black" } else { "White" };
    let edge = match (cp.abs() / 10.0).round() / 10.0 {
        0.0 => "neither side a clear edge".into(),
        pawns => format!("{side} about {pawns:.1} pawns"),
    };
    format!("{edge} in {}", name(sp))
}

pub(crate) fn name(sp: Sp) -> String {
    format!("SP {sp} ({})", sp.setup())
}

/// The strongest claim that holds for every MBI from `low` to `high`. It never covers all other
/// starts, because a far deeper search can move a start from either end.
pub(crate) fn standing(low: u8, high: u8) -> String {
    let [worse, better] =
        [low, 100_u8.saturating_sub(high)].map(|share| (share / STEP * STEP).min(100 - STEP));
    let claim = match (worse >= LEAST_SHARE, better >= LEAST_SHARE) {
        (false, false) => return "but cannot tell whether it is fairer than most starts".into(),
        (true, true) if worse.max(better) < 50 => "about as fair as the average start".into(),
        _ if worse > better => format!("fairer than at least {worse}% of the starts"),
        _ => format!("less fair than at least {better}% of the starts"),
    };
    format!("and at their depth it is probably {claim}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_is_no_more_certain_than_its_range() {
        for (low, high, words) in [
            (100, 100, "fairer than at least 95% of"),
            (74, 100, "fairer than at least 70% of"),
            (50, 70, "fairer than at least 50% of"),
            (25, 76, "fairer than at least 25% of"),
            (25, 75, "about as fair as the average"),
            (24, 76, "cannot tell"),
            (0, 51, "less fair than at least 45% of"),
            (1, 7, "less fair than at least 90% of"),
            (0, 0, "less fair than at least 95% of"),
        ] {
            assert!(standing(low, high).contains(words), "{}", standing(low, high));
        }
    }

    #[test]
    fn an_edge_names_its_side_and_its_start() {
        let edges = [4.9, -12.0, 99.0].map(|cp| edge(cp, Sp::CLASSICAL));
        let expected =
            ["neither side a clear edge", "Black about 0.1 pawns", "White about 1.0 pawns"];
        assert_eq!(edges, expected.map(|edge| format!("{edge} in SP 518 (RNBQKBNR)")));
    }
}
