//! The parts of the sentence that says how fair a start is.

use mbi_positions::Pair;
use mbi_records::Budget;

/// Shares of the starts are stated in steps of this many percent, rounded toward the weaker claim.
const STEP: u8 = 5;
/// A smaller share tells a reader nothing.
const LEAST_SHARE: u8 = 25;

/// Completes "Engines give", as in `White about 0.3 pawns in SP 518 (RNBQKBNR)`.
pub(crate) fn edge(cp: f64, start: Pair) -> String {
    let side = if cp < 0.0 { "Black" } else { "White" };
    let edge = match (cp.abs() / 10.0).round() / 10.0 {
        0.0 => "neither side a clear edge".into(),
        pawns => format!("{side} about {pawns:.1} pawns"),
    };
    format!("{edge} in {}", name(start))
}

fn name(start: Pair) -> String {
    match start.symmetric() {
        Some(sp) => format!("SP {sp} ({})", sp.setup()),
        None => format!("{start} ({} against {})", start.white().setup(), start.black().setup()),
    }
}

/// The whole sentence on one search.
pub(crate) fn of_search(start: Pair, engine: &str, nodes: Budget, cp: Option<i32>) -> String {
    match cp {
        Some(cp) => format!("At {nodes} nodes, {engine} gives {}.", edge(cp.into(), start)),
        None => format!("At {nodes} nodes, {engine} finds no value for {}.", name(start)),
    }
}

/// The whole sentence on an estimate. It names a better side only if its whole range does.
pub(crate) fn of_estimate(start: Pair, [low, cp, high]: [i32; 3]) -> String {
    let verdict = match (low > 0, high < 0) {
        (true, _) => "so White is probably better",
        (_, true) => "so Black is probably better",
        _ => "and either side may be better",
    };
    format!("A quick estimate gives {}, {verdict}.", edge(cp.into(), start))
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
    use mbi_positions::Sp;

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

    /// The pages' script passes the same cases.
    #[test]
    fn a_pair_s_sentence_is_that_of_its_case() {
        #[derive(serde::Deserialize)]
        struct Case {
            pair: Pair,
            estimate: Option<[i32; 3]>,
            search: Option<(String, String, Option<i32>)>,
            sentence: String,
        }
        let cases = include_str!("../../tests/cases/sentences.json");
        for case in serde_json::from_str::<Vec<Case>>(cases).unwrap() {
            let sentence = match (case.estimate, case.search) {
                (Some(range), _) => of_estimate(case.pair, range),
                (_, Some((engine, nodes, cp))) => {
                    of_search(case.pair, &engine, nodes.parse().unwrap(), cp)
                }
                _ => panic!("the case of {} has neither a search nor an estimate", case.pair),
            };
            assert_eq!(sentence, case.sentence);
        }
    }

    #[test]
    fn an_edge_names_its_side_and_its_start() {
        let edges = [4.9, -12.0, 99.0].map(|cp| edge(cp, Sp::CLASSICAL.into()));
        let expected =
            ["neither side a clear edge", "Black about 0.1 pawns", "White about 1.0 pawns"];
        assert_eq!(edges, expected.map(|edge| format!("{edge} in SP 518 (RNBQKBNR)")));
    }
}
