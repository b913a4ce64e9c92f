//! Drawing starts from a seed, in a way that anyone can check.

use mbi_positions::Pair;
use mbi_records::Budget;
use serde::Serialize;

use crate::base::entry::Entry;
use crate::base::error::{Result, refuse};
use crate::base::filter::Filter;
use crate::base::provenance::Provenance;
use crate::results::estimates::Estimates;
use crate::results::values::Values;
use crate::run::Run;

/// The starts that a draw chooses from.
///
/// Anyone can check a draw without this program. A start's name is `518`, or `518/534` for a pair.
/// The list's hash is the SHA-256 of the names in order, each followed by a line feed. A start's
/// lot is the SHA-256 of `SEED:NAME`, and the lowest lots are drawn.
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
    /// Each start with its name, in order of SP number.
    pub(crate) entries: Vec<(String, Entry)>,
    provenance: Provenance,
    consensus_provenance: Option<Provenance>,
    forces_seed: bool,
}

/// A start that a draw may choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The start.
    pub pair: Pair,
    /// The start's name as it is hashed, such as `518` or `518/534`.
    pub name: String,
    /// The back rank, or two different back ranks as `WHITE/BLACK`.
    pub setup: String,
    /// The start's FEN.
    pub fen: String,
    /// The start's value in centipawns from White's side.
    pub eval_cp: Option<i32>,
    /// The start's MBI, in a draw from an index.
    pub mbi: Option<u8>,
    /// The budget of the search behind the value. A user's table may not state it.
    pub nodes: Option<Budget>,
    /// The start's consensus, if the values have one.
    pub consensus: Option<u8>,
    /// The pair's estimate in centipawns, in a draw from [estimates](crate::Estimates). Then
    /// `eval_cp` is `None`, and `nodes` is the budget of the very short search behind the estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_cp: Option<i32>,
}

impl Candidate {
    pub(crate) fn new((name, entry): &(String, Entry)) -> Self {
        let (eval_cp, estimate_cp) =
            if entry.is_estimate { (None, entry.cp) } else { (entry.cp, None) };
        Self {
            pair: entry.start,
            name: name.clone(),
            setup: entry.start.setup(),
            fen: entry.start.fen(),
            eval_cp,
            mbi: entry.mbi,
            nodes: entry.nodes,
            consensus: entry.consensus,
            estimate_cp,
        }
    }
}

impl From<Candidate> for mbi_events::Candidate {
    fn from(candidate: Candidate) -> Self {
        let Candidate { name, pair, eval_cp, mbi, consensus, estimate_cp, .. } = candidate;
        Self { name, pair, eval_cp, mbi, consensus, estimate_cp }
    }
}

impl Values {
    /// Returns the starts that have a value and pass `filter`, for a draw, an event or a book.
    ///
    /// # Errors
    ///
    /// Fails if no start passes, if a bound of the filter is out of range or needs a figure that
    /// the values lack, or if a record can no longer be read from the folder.
    pub fn draw_list(&self, filter: &Filter) -> Result<DrawList> {
        let filter = self.with_defaults(filter);
        let mut entries = self.filtered_entries_or_explain(&filter)?;
        entries.retain(|entry| entry.cp.is_some() || self.is_plain_list());
        if entries.is_empty() {
            refuse!(
                TooFewCandidates,
                "there is nothing to choose from, since no start has a value"
            );
        }
        Ok(DrawList {
            entries: entries.into_iter().map(|entry| (self.name_of(&entry), entry)).collect(),
            provenance: self.provenance_of_list(&filter),
            consensus_provenance: self.consensus().map(|consensus| consensus.provenance().clone()),
            forces_seed: false,
        })
    }

    /// Returns the list that was published under `hash`, if `filter` reproduces it.
    ///
    /// Unless a budget was chosen, an index is tried at each of its budgets. So a published draw
    /// can still be repeated after the index has been deepened.
    pub fn published_draw_list(&self, filter: &Filter, hash: &str) -> Option<DrawList> {
        let matching_list = |values: &Self| {
            let list = values.draw_list(filter).ok()?;
            list.hash().eq_ignore_ascii_case(hash.trim()).then_some(list)
        };
        if let Some(list) = matching_list(self) {
            return Some(list);
        }
        if self.choices.at.is_some() {
            return None;
        }
        let budgets = self.run()?.budgets();
        budgets.into_iter().find_map(|nodes| matching_list(&self.clone().at(nodes).ok()?))
    }
}

impl Run {
    /// Shorthand for [`Values::draw_list`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::draw_list`] does.
    pub fn draw_list(&self, filter: &Filter) -> Result<DrawList> {
        self.values()?.draw_list(filter)
    }
}

impl Estimates {
    /// Shorthand for [`Values::draw_list`] on the estimates.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::draw_list`] does.
    pub fn draw_list(&'static self, filter: &Filter) -> Result<DrawList> {
        self.values().draw_list(filter)
    }
}

impl DrawList {
    /// Returns the candidates, in order of SP number.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate> {
        self.entries.iter().map(Candidate::new)
    }

    /// Returns the number of candidates, which is at least one.
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Returns where the candidates' values come from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Returns where the candidates' consensus comes from, if they have one.
    pub fn consensus_provenance(&self) -> Option<&Provenance> {
        self.consensus_provenance.as_ref()
    }

    /// Returns one line on where all the candidates' numbers come from, for a sheet or an event
    /// file.
    pub fn source(&self) -> String {
        self.provenance.setting_with_consensus(self.consensus_provenance())
    }

    /// Returns the list's SHA-256 in hexadecimal, for an organiser to publish before the seed
    /// exists.
    pub fn hash(&self) -> String {
        mbi_events::list_hash(self.entries.iter().map(|(name, _)| name.as_str()))
    }

    /// Allows a seed with a stray space, an invisible character or a detached accent.
    ///
    /// Such seeds are refused by default, because a player who types the same words gets a
    /// different draw.
    #[must_use]
    pub fn force_seed(self, forces_seed: bool) -> Self {
        Self { forces_seed, ..self }
    }

    /// Draws `count` different starts, and returns them in the order drawn. The same list and seed
    /// give the same draw in every release.
    ///
    /// # Errors
    ///
    /// Fails if the seed is blank, has more than 1,000 characters or needs
    /// [`DrawList::force_seed`], or if `count` is zero, above 100,000 or above the number of
    /// candidates.
    pub fn draw(&self, count: usize, seed: &str) -> Result<Vec<Candidate>> {
        if !self.forces_seed {
            mbi_events::check_seed_is_plain(seed)?;
        }
        let drawn = mbi_events::draw(&self.entries, |(name, _)| name, count, seed)?;
        Ok(drawn.into_iter().map(Candidate::new).collect())
    }
}
