//! Drawing starts from a seed, in a way that anyone can check.

use std::iter;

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
    /// Each start with its name, in order of number.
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
    /// The budget of its value, unless a table leaves it unsaid.
    pub nodes: Option<Budget>,
    /// Its consensus, where the run has one.
    pub consensus: Option<u8>,
    /// Its estimate in centipawns, in a draw from [estimates](crate::Estimates). It then has no
    /// `eval_cp`, and `nodes` is the budget of its screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_cp: Option<i32>,
}

impl Candidate {
    pub(crate) fn new((name, entry): &(String, Entry)) -> Self {
        let Entry { start: pair, cp, is_estimate, mbi, nodes, consensus, .. } = *entry;
        let (eval_cp, estimate_cp) = if is_estimate { (None, cp) } else { (cp, None) };
        let (name, setup, fen) = (name.clone(), pair.setup(), pair.fen());
        Self { pair, name, setup, fen, eval_cp, mbi, nodes, consensus, estimate_cp }
    }
}

impl From<Candidate> for mbi_events::Candidate {
    fn from(candidate: Candidate) -> Self {
        let Candidate { name, pair, eval_cp, mbi, consensus, estimate_cp, .. } = candidate;
        Self { name, pair, eval_cp, mbi, consensus, estimate_cp }
    }
}

impl Values {
    /// The starts that have a value and pass `filter`, for a draw, an event or a book.
    ///
    /// # Errors
    ///
    /// Fails if no start passes, if a bound of the filter is out of range or needs a figure that the
    /// values lack, or if a record can no longer be read from the folder.
    pub fn draw_list(&self, filter: &Filter) -> Result<DrawList> {
        let filter = self.with_defaults(filter);
        let mut valued = self.some_passing(&filter)?;
        valued.retain(|entry| entry.cp.is_some() || self.is_plain_list());
        if valued.is_empty() {
            refuse!(
                TooFewCandidates,
                "there is nothing to choose from, since no start has a value"
            );
        }
        let entries = valued.into_iter().map(|entry| (self.name_of(&entry), entry)).collect();
        Ok(DrawList {
            entries,
            provenance: self.provenance_of_list(&filter),
            consensus_provenance: self.consensus().map(|all| all.provenance().clone()),
            forces_seed: false,
        })
    }

    /// The list that was published under `hash`, if `filter` gives it. An index is tried at each of
    /// its budgets unless one was asked for, so a published draw still repeats after `deepen`.
    pub fn published_draw_list(&self, filter: &Filter, hash: &str) -> Option<DrawList> {
        let budgets = self.run().map(Run::budgets).filter(|_| self.choices.at.is_none());
        let at_each_budget = budgets.into_iter().flatten().map(|nodes| self.clone().at(nodes));
        let lists = iter::once(self.draw_list(filter))
            .chain(at_each_budget.map(|values| values?.draw_list(filter)));
        lists.flatten().find(|list| list.hash().eq_ignore_ascii_case(hash.trim()))
    }
}

impl Run {
    /// Short for [`Values::draw_list`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn draw_list(&self, filter: &Filter) -> Result<DrawList> {
        self.values()?.draw_list(filter)
    }
}

impl Estimates {
    /// Short for [`Values::draw_list`] on the estimates.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn draw_list(&'static self, filter: &Filter) -> Result<DrawList> {
        self.values().draw_list(filter)
    }
}

impl DrawList {
    /// The candidates, in order of number.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate> {
        self.entries.iter().map(Candidate::new)
    }

    /// How many candidates there are, which is at least one.
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Where the candidates' values come from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Where the candidates' consensus comes from, if they have one.
    pub fn consensus_provenance(&self) -> Option<&Provenance> {
        self.consensus_provenance.as_ref()
    }

    /// One line on where all the candidates' numbers come from, for a sheet or an event file.
    pub fn source(&self) -> String {
        self.provenance.with_consensus_from(self.consensus_provenance())
    }

    /// The list's SHA-256 in hexadecimal, for an organiser to publish before the seed exists.
    pub fn hash(&self) -> String {
        mbi_events::list_hash(self.entries.iter().map(|(name, _)| name.as_str()))
    }

    /// Lets a draw take a seed with a stray space, an invisible character or a detached accent.
    /// Such a seed draws another start than the same words do when a player types them.
    #[must_use]
    pub fn force_seed(self, forces_seed: bool) -> Self {
        Self { forces_seed, ..self }
    }

    /// `count` different starts, in the order drawn. The same list and seed give the same draw in
    /// every release.
    ///
    /// # Errors
    ///
    /// Fails if the seed is blank, has more than 1,000 characters or needs [`DrawList::force_seed`],
    /// or if `count` is zero, above 100,000 or above the number of candidates.
    pub fn draw(&self, count: usize, seed: &str) -> Result<Vec<Candidate>> {
        if !self.forces_seed {
            mbi_events::check_seed_is_plain(seed)?;
        }
        let drawn = mbi_events::draw(&self.entries, |(name, _)| name, count, seed)?;
        Ok(drawn.into_iter().map(Candidate::new).collect())
    }
}
