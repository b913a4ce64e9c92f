//! Loads [`Values`] from a run or from the estimates, and applies the user's choices.
//!
//! This file attaches the other built-in parts that go with the built-in index, except for its
//! moves, which [`MoveStore::of`] finds.

use std::sync::Arc;

use mbi_positions::Pair;
use mbi_records::{Budget, Reading};
use mbi_stats::RankBy;

use super::{Choices, Precedence, Rows, Values};
use crate::base::consensus::Consensus;
use crate::base::error::{Result, refuse};
use crate::base::hint::Setting;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::study::Study;
use crate::plan::index::StoredIndex;
use crate::results::answer::PairAnswer;
use crate::results::consensus::builtin_consensus;
use crate::results::estimates::Estimates;
use crate::results::index::{Index, SearchedStart};
use crate::results::moves::MoveStore;
use crate::results::summary::Summary;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Run {
    /// Returns the run's starts or pairs with their values. An index is read at its deepest
    /// complete budget, and each pair at its deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn values(&self) -> Result<Values> {
        self.load(Choices::default())
    }

    /// Loads the run's values as `choices` asks.
    pub(crate) fn load(&self, choices: Choices) -> Result<Values> {
        let nodes = self.budget_to_read(choices.at)?;
        let values = if self.has_pairs() {
            self.load_pairs(nodes, &choices)?
        } else if self.part == Some(BuiltinPart::Index) {
            self.load_builtin_index(nodes, &choices)?
        } else {
            self.load_index(nodes, &choices)?
        };
        Ok(Values { run: Some(self.clone()), choices, ..values })
    }

    fn load_pairs(&self, nodes: Budget, choices: &Choices) -> Result<Values> {
        check_no_consensus(choices)?;
        let values = Values::new(Rows::Pairs(self.pairs()?.into()), self.provenance(nodes));
        // The built-in shortlist of likely even pairs stands for all the built-in pairs, so let a
        // deeper search in another part override it.
        let precedence = if self.is_shortlist() { Precedence::Deepest } else { Precedence::Named };
        Ok(Values { precedence, ..values })
    }

    fn load_index(&self, nodes: Budget, choices: &Choices) -> Result<Values> {
        self.rank_searches(
            self.searches_at(nodes)?,
            nodes,
            choices.rank_by,
            choices.consensus.clone(),
        )
    }

    fn load_builtin_index(&self, nodes: Budget, choices: &Choices) -> Result<Values> {
        let is_in_summary = nodes == self.default_budget() && self.reading() == Reading::default();
        let searches = if is_in_summary {
            Summary::builtin().searches(nodes)
        } else {
            self.searches_at(nodes)?
        };
        // The built-in consensus depends on neither the budget nor the reading.
        let consensus = match &choices.consensus {
            Some(consensus) => Arc::clone(consensus),
            None => builtin_consensus(choices.rank_by)?,
        };

        let values = self.rank_searches(searches, nodes, choices.rank_by, Some(consensus))?;
        Ok(Values {
            second_index: Some(BuiltinPart::SecondIndex.run()),
            full_budget_run: Some(BuiltinPart::FullBudget.run().with_reading(self.reading())?),
            ..values
        })
    }

    /// Ranks this run's searches at the budget `nodes`, and attaches the run's moves.
    fn rank_searches(
        &self,
        searches: Vec<SearchedStart>,
        nodes: Budget,
        rank_by: RankBy,
        consensus: Option<Arc<Consensus>>,
    ) -> Result<Values> {
        let moves = MoveStore::of(self);
        let summaries = moves.summaries()?;
        let index =
            Index::new(searches.into(), Some(nodes), self.into(), summaries, rank_by, consensus);
        let values = Values::new(Rows::Starts(index), self.provenance(nodes));
        Ok(Values { moves: Some(moves), ..values })
    }

    /// Shorthand for [`Values::at`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::at`] does.
    pub fn at(&self, nodes: Budget) -> Result<Values> {
        self.load(Choices { at: Some(nodes), ..Choices::default() })
    }

    /// Shorthand for [`Values::with_consensus`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::with_consensus`] does.
    pub fn with_consensus(&self, consensus: Consensus) -> Result<Values> {
        self.load(Choices { consensus: Some(consensus.into()), ..Choices::default() })
    }

    /// Shorthand for [`Values::with_study`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::values`] does.
    pub fn with_study(&self, study: Study) -> Result<Values> {
        Ok(self.values()?.with_study(study))
    }

    /// Shorthand for [`Values::index`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, or if a record can no longer be read from the folder.
    pub fn index(&self) -> Result<Index> {
        // Fail for a run of pairs before loading it.
        self.plan::<StoredIndex>()?;
        self.values()?.index()
    }

    /// Shorthand for [`Values::moves`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Values::moves`] does.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        MoveStore::of(self).moves(opening, lines)
    }

    /// Shorthand for [`Values::answer`] on this run's values.
    ///
    /// ```
    /// use chess960_balance::BuiltinPart;
    ///
    /// let answer = BuiltinPart::Pairs.open()?.answer("518/518".parse()?)?;
    /// assert!(answer.sentence.contains("SP 518") && answer.searched.is_some());
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Values::answer`] does.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        self.values()?.answer(pair)
    }
}

impl Estimates {
    /// Returns all 921,600 pairs as [`Values`], each with its estimate instead of a searched value.
    pub fn values(&'static self) -> Values {
        Values::new(Rows::Estimates(self), self.provenance())
    }
}

impl Values {
    /// Reads an index at one of its [budgets](Run::budgets).
    ///
    /// # Errors
    ///
    /// Fails if the run has no such budget, for a run of pairs, and for values that are not from a
    /// run.
    pub fn at(self, nodes: Budget) -> Result<Self> {
        let choices = Choices { at: Some(nodes), ..self.choices.clone() };
        self.with_choices(choices)
    }

    /// Ranks an index by this rule.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn with_rank_by(self, rank_by: RankBy) -> Result<Self> {
        let choices = Choices { rank_by, ..self.choices.clone() };
        self.with_choices(choices)
    }

    /// Attaches a consensus to an index. The index's rows, its report and filters then use it.
    ///
    /// # Errors
    ///
    /// Fails for pairs, or if a record can no longer be read from the folder.
    pub fn with_consensus(self, consensus: Consensus) -> Result<Self> {
        let choices = Choices { consensus: Some(consensus.into()), ..self.choices.clone() };
        self.with_choices(choices)
    }

    /// Returns the same values read with other choices. Values from a run are loaded again.
    pub(crate) fn with_choices(mut self, choices: Choices) -> Result<Self> {
        if let Some(run) = &self.run {
            return Ok(Self {
                study: self.study,
                precedence: self.precedence,
                ..run.load(choices)?
            });
        }
        if choices.at.is_some() {
            refuse!(
                InvalidSetting,
                [Setting::At.omitted()],
                "these values have one number for each start, so there is no budget to choose"
            );
        }
        match &mut self.rows {
            Rows::Starts(index) => {
                *index = index.reranked(choices.rank_by, choices.consensus.clone());
            }
            Rows::List { has_pairs: false, .. } | Rows::Unranked(_) => {}
            _ => check_no_consensus(&choices)?,
        }
        Ok(Self { choices, ..self })
    }

    /// Returns the same values with their moves taken from another store.
    pub(crate) fn with_moves(mut self, moves: MoveStore) -> Result<Self> {
        if let Rows::Starts(index) = &mut self.rows {
            *index = index.with_moves(moves.summaries()?);
        }
        Ok(Self { moves: Some(moves), ..self })
    }
}

/// Fails if the user supplied a consensus. Call it for pairs, which cannot have one.
fn check_no_consensus(choices: &Choices) -> Result<()> {
    if choices.consensus.is_some() {
        refuse!(
            MissingData,
            [Setting::Consensus.omitted()],
            "only the 960 starts have a consensus"
        );
    }
    Ok(())
}
