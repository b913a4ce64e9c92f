//! What an engine printed for one search, and the results that it holds.

use mbi_records::{Budget, Iteration, Line, Search};

use crate::Info;

/// Reads both readings from the saved output of one search with White to move.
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
    transcript.search(budget)
}

#[derive(Debug)]
pub(crate) struct Transcript {
    white_to_move: bool,
    /// The exact lines, each with its MultiPV number.
    exact: Vec<(u32, Line)>,
    /// The highest MultiPV number seen.
    width: u32,
    /// The greatest depth of any line with a score, exact or not.
    deepest: u32,
    pub(crate) most_nodes: u64,
    /// The first line that made no sense.
    pub(crate) nonsense: Option<String>,
    pub(crate) raw: Vec<String>,
}

impl Transcript {
    pub(crate) fn new(white_to_move: bool) -> Self {
        Self {
            white_to_move,
            exact: Vec::new(),
            width: 1,
            deepest: 0,
            most_nodes: 0,
            nonsense: None,
            raw: Vec::new(),
        }
    }

    /// Takes one line of output, and returns its iteration if it is an exact line.
    pub(crate) fn push(&mut self, text: String) -> Option<Iteration> {
        let iteration = Info::parse(&text).and_then(|info| {
            if info.is_nonsense() {
                self.nonsense.get_or_insert_with(|| text.chars().take(200).collect());
                return None;
            }
            let number = info.multipv.unwrap_or(1);
            self.width = self.width.max(number);
            self.deepest = self.deepest.max(info.score.and(info.depth).unwrap_or(0));
            self.most_nodes = self.most_nodes.max(info.nodes.unwrap_or(0));
            let line = info.exact_line(self.white_to_move)?;
            let iteration = line.iteration();
            self.exact.push((number, line));
            Some(iteration)
        });
        self.raw.push(text);
        iteration
    }

    pub(crate) fn exact_lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.exact.iter().map(|(_, line)| line)
    }

    /// The last exact line of the best variation.
    pub(crate) fn latest_best_line(&self) -> Option<&Line> {
        self.exact.iter().rfind(|(number, _)| *number == 1).map(|(_, line)| line)
    }

    /// The full sets of variations at one depth. A cut-off iteration ends in a set of mixed depths,
    /// whose scores cannot be compared.
    fn full_sets(&self) -> impl DoubleEndedIterator<Item = &[(u32, Line)]> {
        self.exact.windows(self.width as usize).filter(|set| {
            let depth = set[0].1.depth;
            set.iter().zip(1..).all(|((number, line), due)| *number == due && line.depth == depth)
        })
    }

    /// The last full set of an iteration that is known to have finished, because a deeper one began.
    ///
    /// After three seconds, Stockfish 15 also prints sets in mid-iteration that can look full.
    /// Taking one would make a game depend on the machine's speed.
    pub(crate) fn last_finished_set(&self, budget: Budget) -> Vec<Line> {
        let is_finished =
            |(_, line): &(u32, Line)| line.depth < self.deepest && line.nodes < budget.get();
        let set = self.full_sets().rfind(|set| set.iter().all(is_finished)).unwrap_or_default();
        set.iter().map(|(_, line)| line.clone()).collect()
    }

    pub(crate) fn search(&self, budget: Budget) -> Search {
        Search::from_lines(budget, self.full_sets().map(|set| set[0].1.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_only_a_slow_machine_prints_changes_nothing() {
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
