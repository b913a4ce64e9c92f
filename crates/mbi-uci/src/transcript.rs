//! The output of one search, and the results that follow from it.
//!
//! An *exact line* is an `info` line with a depth, a node count and a score that is not a bound. A
//! *full set* is a run of exact lines at one depth, with the MultiPV numbers 1 to N in order.
//! Without MultiPV, every exact line is a full set. A [`Line`] is the parsed form of an exact line:
//! a variation with its score, depth and node count.

use mbi_records::{Budget, Iteration, Line, Search};

use crate::Info;

/// The most characters of an invalid line that are kept for the error message.
const MAX_EXCERPT_CHARS: usize = 200;

/// Parses the saved output of one search of a position with White to move.
///
/// ```
/// use mbi_records::Reading;
///
/// let output = "info depth 9 score cp 31 nodes 800 pv e2e4\n\
///               info depth 10 score cp 55 lowerbound nodes 1001 pv d2d4\n\
///               bestmove d2d4";
/// let search = mbi_uci::read_transcript(output, "1k".parse()?);
/// assert_eq!(search.value(Reading::Published), Some(31));
/// # Ok::<(), mbi_records::ParseError>(())
/// ```
pub fn read_transcript(output: &str, budget: Budget) -> Search {
    let mut transcript = Transcript::new(true);
    for line in output.lines() {
        transcript.push(line.to_owned());
    }
    transcript.to_search(budget)
}

/// The lines that an engine has printed during one search.
#[derive(Debug)]
pub(crate) struct Transcript {
    white_to_move: bool,
    exact: Vec<ExactLine>,
    /// The highest MultiPV number seen, which is the size of a full set.
    max_multipv: u32,
    /// The greatest depth of any line with a score, exact or not.
    max_depth: u32,
    /// The highest node count of any line.
    pub(crate) max_nodes: u64,
    /// The beginning of the first `info` line that was garbled or had an impossible number.
    pub(crate) first_invalid_line: Option<String>,
    /// Every line, as the engine printed it.
    pub(crate) raw_lines: Vec<String>,
}

#[derive(Debug)]
struct ExactLine {
    /// Which variation this is, from 1 for the best.
    multipv: u32,
    line: Line,
}

impl Transcript {
    pub(crate) fn new(white_to_move: bool) -> Self {
        Self {
            white_to_move,
            exact: Vec::new(),
            max_multipv: 1,
            max_depth: 0,
            max_nodes: 0,
            first_invalid_line: None,
            raw_lines: Vec::new(),
        }
    }

    /// Adds one line of output, and returns its iteration if it is an exact line.
    pub(crate) fn push(&mut self, text: String) -> Option<Iteration> {
        let iteration = self.record_info(&text);
        self.raw_lines.push(text);
        iteration
    }

    fn record_info(&mut self, text: &str) -> Option<Iteration> {
        let info = Info::parse(text)?;
        if info.is_invalid() {
            self.first_invalid_line
                .get_or_insert_with(|| text.chars().take(MAX_EXCERPT_CHARS).collect());
            return None;
        }

        let multipv = info.multipv.unwrap_or(1);
        self.max_multipv = self.max_multipv.max(multipv);
        self.max_nodes = self.max_nodes.max(info.nodes.unwrap_or(0));
        if info.score.is_some() {
            self.max_depth = self.max_depth.max(info.depth.unwrap_or(0));
        }

        let line = info.exact_line(self.white_to_move)?;
        let iteration = line.iteration();
        self.exact.push(ExactLine { multipv, line });
        Some(iteration)
    }

    /// Returns the exact lines of all variations, in the order printed.
    pub(crate) fn exact_lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.exact.iter().map(|exact| &exact.line)
    }

    /// Returns the last exact line of the best variation.
    pub(crate) fn latest_best_line(&self) -> Option<&Line> {
        self.exact.iter().rfind(|exact| exact.multipv == 1).map(|exact| &exact.line)
    }

    fn full_sets(&self) -> impl DoubleEndedIterator<Item = &[ExactLine]> {
        self.exact.windows(self.max_multipv as usize).filter(|lines| is_full_set(lines))
    }

    /// Returns the last full set whose iteration is known to have finished within the budget,
    /// because a deeper iteration began. The result is empty if there is none.
    ///
    /// After three seconds, Stockfish 15 also prints sets in mid-iteration that can look full.
    /// Taking one of those would make a game depend on the machine's speed.
    pub(crate) fn last_finished_set(&self, budget: Budget) -> Vec<Line> {
        let is_finished = |exact: &ExactLine| {
            exact.line.depth < self.max_depth && exact.line.nodes < budget.get()
        };
        let set = self.full_sets().rfind(|set| set.iter().all(is_finished)).unwrap_or_default();
        set.iter().map(|exact| exact.line.clone()).collect()
    }

    /// Builds the record of the search from the best line of each full set.
    pub(crate) fn to_search(&self, budget: Budget) -> Search {
        Search::from_lines(budget, self.full_sets().map(|set| set[0].line.clone()))
    }
}

/// Whether `lines` have the MultiPV numbers 1 to N in order, all at one depth. The depths must be
/// equal because an iteration that is cut short ends with lines of mixed depths, whose scores
/// cannot be compared.
fn is_full_set(lines: &[ExactLine]) -> bool {
    let depth = lines[0].line.depth;
    (1..).zip(lines).all(|(multipv, exact)| exact.multipv == multipv && exact.line.depth == depth)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_only_a_slow_machine_prints_changes_nothing() {
        // Each set is the depth of its first line, the depth of its second, and the node count.
        let finished_depth = |sets: &[(u32, u32, u64)]| {
            let mut transcript = Transcript::new(true);
            for (first, second, nodes) in sets {
                transcript.push(format!("info depth {first} multipv 1 score cp 9 nodes {nodes}"));
                transcript.push(format!("info depth {second} multipv 2 score cp 5 nodes {nodes}"));
            }
            transcript.last_finished_set(Budget::MIN)[0].depth
        };
        assert_eq!(finished_depth(&[(7, 7, 500), (8, 7, 1001)]), 7);
        assert_eq!(finished_depth(&[(7, 7, 500), (8, 8, 900), (8, 8, 1001)]), 7);
        assert_eq!(finished_depth(&[(7, 7, 500), (8, 8, 900), (9, 8, 1001)]), 8);
    }
}
