//! Drawing starts from a seed, in a way that anyone can check.

use mbi_positions::{Castling, Pair};
use mbi_records::Budget;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::base::digest::hex;
use crate::base::error::{Result, refusal};
use crate::base::filter::{Entry, Filter};
use crate::run::Run;

/// The starts that a draw chooses from.
///
/// Anyone can check a draw without this program. A start's name is `518`, or `518/534` for a pair.
/// The list's hash is the SHA-256 of the names in order, each followed by a line feed. A start's lot
/// is the SHA-256 of `SEED:NAME`, and the lowest lots are drawn.
///
/// ```
/// use chess960_balance::{Filter, Run};
///
/// let list = Run::builtin()?.draw_list(&Filter::new().min_mbi(50))?;
/// println!("publish {} before the seed exists", list.hash());
/// assert_eq!(list.draw(7, "Club championship 2027")?.len(), 7);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrawList {
    candidates: Vec<Candidate>,
    /// Why there are no candidates, if there are none.
    pub(crate) why_empty: Option<String>,
}

/// A start that a draw may choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The start.
    pub pair: Pair,
    /// Its name, as it is hashed.
    pub name: String,
    /// Its back rank, or for two different ones `WHITE/BLACK`.
    pub setup: String,
    /// Its FEN.
    pub fen: String,
    /// Its value in centipawns.
    pub eval_cp: Option<i32>,
    /// Its index, in a draw from an index.
    pub mbi: Option<u8>,
    /// The budget of its value.
    pub nodes: Budget,
    /// Its consensus, where the run has one.
    pub consensus: Option<u8>,
    /// Its estimate in centipawns, in a draw from [estimates](crate::Estimates). It then has no
    /// `eval_cp`, and `nodes` is the budget of its screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_cp: Option<i32>,
}

impl Candidate {
    pub(crate) fn new(name: String, entry: Entry) -> Self {
        let Entry { start: pair, eval_cp, mbi, nodes, consensus, .. } = entry;
        let (setup, fen) = (pair.setup(), pair.fen(Castling::Files));
        Self { pair, name, setup, fen, eval_cp, mbi, nodes, consensus, estimate_cp: None }
    }
}

impl Run {
    /// The starts that have a value and pass `filter`.
    ///
    /// # Errors
    ///
    /// Fails if a bound of the filter is out of range or needs a figure that the run lacks, or if a
    /// record can no longer be read from the folder.
    pub fn draw_list(&self, filter: &Filter) -> Result<DrawList> {
        let list = self.list_of(self.candidates(filter)?);
        let why_empty =
            list.candidates.is_empty().then(|| self.why_no_candidates(filter)).transpose()?;
        Ok(DrawList { why_empty, ..list })
    }

    /// The list that was published under `hash`, if this run and `filter` give it or once gave it.
    ///
    /// So a published draw still repeats after an index was deepened, in which case the run is read
    /// at the list's budget from here on. So does one that release 1.0.0 made from a hunt, whose list
    /// held every pair that was searched to the end.
    ///
    /// # Errors
    ///
    /// Fails if a bound of the filter is out of range or needs a figure that the run lacks, or if a
    /// record can no longer be read from the folder.
    pub fn published_draw_list(&mut self, filter: &Filter, hash: &str) -> Result<Option<DrawList>> {
        let asked_for = self.at;
        let others = self.budgets().into_iter().filter(|_| asked_for.is_none()).map(Some);
        for at in [asked_for].into_iter().chain(others) {
            self.at = at;
            for entries in [self.candidates(filter)?, self.with_a_value(filter)?] {
                let list = self.list_of(entries);
                if list.hash().eq_ignore_ascii_case(hash.trim()) {
                    return Ok(Some(list));
                }
            }
        }
        self.at = asked_for;
        Ok(None)
    }

    fn list_of(&self, entries: Vec<Entry>) -> DrawList {
        let named = |entry: Entry| Candidate::new(self.name_of(entry.start), entry);
        DrawList::new(entries.into_iter().map(named).collect(), None)
    }
}

impl DrawList {
    pub(crate) fn new(candidates: Vec<Candidate>, why_empty: Option<String>) -> Self {
        Self { candidates, why_empty }
    }

    /// The candidates, in order of number.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The list's SHA-256 in hexadecimal, for an organiser to publish before the seed exists.
    pub fn hash(&self) -> String {
        list_hash(self.candidates.iter().map(|candidate| candidate.name.as_str()))
    }

    /// `count` different starts, in the order drawn. The same list and seed give the same draw in
    /// every release.
    ///
    /// # Errors
    ///
    /// Fails if the seed is empty, or if `count` is zero or above the number of candidates.
    pub fn draw(&self, count: usize, seed: &str) -> Result<Vec<&Candidate>> {
        if count == 0 || seed.is_empty() {
            return Err(refusal::empty_draw());
        }
        if let Some(reason) = &self.why_empty {
            return Err(refusal::no_candidates(reason));
        }
        if count > self.candidates.len() {
            return Err(refusal::too_few_candidates(count, self.candidates.len()));
        }
        let mut drawn: Vec<&Candidate> = self.candidates.iter().collect();
        drawn.sort_by_cached_key(|candidate| lot(seed, &candidate.name));
        drawn.truncate(count);
        Ok(drawn)
    }
}

pub(crate) fn list_hash<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let lines: String = names.flat_map(|name| [name, "\n"]).collect();
    hex(&Sha256::digest(lines))
}

pub(crate) fn lot(seed: &str, name: &str) -> [u8; 32] {
    Sha256::new().chain_update(seed).chain_update(":").chain_update(name).finalize().into()
}
