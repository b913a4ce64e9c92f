//! The parts of the sentence that says how fair a start is.

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_schedule::Band;

/// Completes "Engines give", as in `White about 0.3 pawns in SP 518 (RNBQKBNR)`.
pub(crate) fn edge(cp: f64, start: Pair) -> String {
    let side = if cp < 0.0 { "Black" } else { "White" };
    let edge = match Band::of(cp.round() as i32) {
        Band::Even => "neither side a clear edge".into(),
        _ => format!("{side} about {:.1} pawns", (cp.abs() / 10.0).round() / 10.0),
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
pub(crate) fn of_search(
    start: Pair,
    engine: &str,
    nodes: Option<Budget>,
    cp: Option<i32>,
) -> String {
    let budget = nodes.map(|nodes| format!("At {nodes} nodes, ")).unwrap_or_default();
    match cp {
        Some(cp) => format!("{budget}{engine} gives {}.", edge(cp.into(), start)),
        None => format!("{budget}{engine} finds no value for {}.", name(start)),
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

/// The whole sentence on a start's place and its range. No share is 0 or 100%, because a far deeper
/// search can move a start from either end.
pub(crate) fn standing(indexes: [u8; 3]) -> String {
    let [low, own, high] = indexes.map(|share| share.clamp(1, 99));
    format!(
        "That is fairer than about {own}% of the starts, though a deeper search could put it \
         anywhere from {low} to {high}%."
    )
}

#[cfg(test)]
mod tests {
    use mbi_positions::Sp;

    use super::*;

    #[test]
    fn a_place_comes_with_its_range_and_is_never_the_very_end() {
        assert!(standing([44, 76, 93]).contains("about 76% of the starts, though"));
        assert!(standing([44, 76, 93]).ends_with("anywhere from 44 to 93%."));
        assert!(
            standing([88, 100, 100]).contains("about 99%")
                && standing([0, 0, 7]).contains("from 1 to 7%")
        );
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
                    of_search(case.pair, &engine, nodes.parse().ok(), cp)
                }
                _ => panic!("the case of {} has neither a search nor an estimate", case.pair),
            };
            assert_eq!(sentence, case.sentence);
        }
    }

    #[test]
    fn an_edge_names_its_side_and_its_start() {
        let edges = [10.0, -12.0, 99.0].map(|cp| edge(cp, Sp::CLASSICAL.into()));
        let expected =
            ["neither side a clear edge", "Black about 0.1 pawns", "White about 1.0 pawns"];
        assert_eq!(edges, expected.map(|edge| format!("{edge} in SP 518 (RNBQKBNR)")));
    }
}
