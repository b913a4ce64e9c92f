//! Builds the sentence that says how fair a start or a pair is.
//!
//! The report's JavaScript builds the same sentences, so the wording must change in both places.

use std::ops::RangeInclusive;

use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_schedule::Band;

/// Returns the phrase that follows "Engines give", such as
/// `White about 0.3 pawns in SP 518 (RNBQKBNR)`.
pub(crate) fn edge(cp: f64, start: Pair) -> String {
    let name = describe_start(start);
    if Band::of(cp.round() as i32) == Band::Even {
        return format!("neither side a clear edge in {name}");
    }
    let side = if cp < 0.0 { "Black" } else { "White" };
    let pawns = (cp.abs() / 10.0).round() / 10.0;
    format!("{side} about {pawns:.1} pawns in {name}")
}

fn describe_start(start: Pair) -> String {
    match start.symmetric() {
        Some(sp) => format!("SP {sp} ({})", sp.setup()),
        None => format!("{start} ({} against {})", start.white().setup(), start.black().setup()),
    }
}

/// Returns the sentence that reports one search.
pub(crate) fn of_search(
    start: Pair,
    engine: &str,
    nodes: Option<Budget>,
    cp: Option<i32>,
) -> String {
    let budget = nodes.map(|nodes| format!("At {nodes} nodes, ")).unwrap_or_default();
    match cp {
        Some(cp) => format!("{budget}{engine} gives {}.", edge(cp.into(), start)),
        None => format!("{budget}{engine} finds no value for {}.", describe_start(start)),
    }
}

/// Returns the sentence that reports an estimate. The sentence calls a side better only if the
/// whole range favours that side.
pub(crate) fn of_estimate(start: Pair, cp: i32, range: RangeInclusive<i32>) -> String {
    let verdict = if *range.start() > 0 {
        "so White is probably better"
    } else if *range.end() < 0 {
        "so Black is probably better"
    } else {
        "and either side may be better"
    };
    format!("A quick estimate gives {}, {verdict}.", edge(cp.into(), start))
}

/// Returns the sentence that gives a start's consensus and its range as percentages. The consensus
/// is 100 for the fairest start, so 76 reads as "fairer than about 76%".
pub(crate) fn fairness(consensus: u8, range: RangeInclusive<u8>) -> String {
    // "Fairer than 100% of the starts" would claim a certainty that no search gives.
    let percent = consensus.clamp(1, 99);
    let low = percent.min(*range.start());
    let high = percent.max(*range.end());
    format!(
        "That is fairer than about {percent}% of the starts, though a deeper search could put it \
         anywhere from {low} to {high}%."
    )
}

#[cfg(test)]
mod tests {
    use mbi_positions::Sp;

    use super::*;

    #[test]
    fn fairness_is_never_0_or_100_percent_and_comes_with_its_whole_range() {
        assert!(fairness(76, 44..=93).contains("about 76% of the starts, though"));
        assert!(fairness(76, 44..=93).ends_with("anywhere from 44 to 93%."));
        assert!(fairness(100, 88..=100).contains("about 99%"));
        assert!(fairness(100, 88..=100).contains("from 88 to 100%"));
        assert!(fairness(0, 0..=7).contains("about 1%"));
        assert!(fairness(0, 0..=7).contains("from 0 to 7%"));
        assert!(fairness(0, 0..=0).contains("from 0 to 1%"));
    }

    /// The report's JavaScript is tested on the same cases.
    #[test]
    fn sentences_about_pairs_match_the_shared_cases() {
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
                (Some([low, cp, high]), _) => of_estimate(case.pair, cp, low..=high),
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
        let phrase = |cp| edge(cp, Sp::CLASSICAL.into());
        assert_eq!(phrase(10.0), "neither side a clear edge in SP 518 (RNBQKBNR)");
        assert_eq!(phrase(-12.0), "Black about 0.1 pawns in SP 518 (RNBQKBNR)");
        assert_eq!(phrase(99.0), "White about 1.0 pawns in SP 518 (RNBQKBNR)");
    }
}
