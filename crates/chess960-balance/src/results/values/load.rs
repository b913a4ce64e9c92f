//! Loading values from a run or the estimates, and the choices of a reader.
//!
//! This is the one place that knows which other parts stand beside the built-in index.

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
use crate::results::index::Index;
use crate::results::moves::MoveStore;
use crate::results::summary::Summary;
use crate::run::Run;
use crate::run::builtin::BuiltinPart;

impl Run {
    /// The run's starts or pairs with their values. An index is read at its deepest budget that is
    /// complete, and each pair at its deepest search.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn values(&self) -> Result<Values> {
        self.load(Choices::default())
    }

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
        refuse_consensus(choices)?;
        let values = Values::new(Rows::Pairs(self.pairs()?.into()), self.provenance(nodes));
        // The shortlist stands for all built-in searches of pairs, and other parts may have deeper ones.
        let precedence = if self.is_shortlist() { Precedence::Deepest } else { Precedence::Own };
        Ok(Values { precedence, ..values })
    }

    fn load_index(&self, nodes: Budget, choices: &Choices) -> Result<Values> {
        let moves = MoveStore::of(self);
        let index = Index::new(
            self.searches_at(nodes)?.into(),
            Some(nodes),
            self.into(),
            moves.summaries()?,
            choices.rank_by,
            choices.consensus.clone(),
        );
        Ok(Values {
            moves: Some(moves),
            ..Values::new(Rows::Starts(index), self.provenance(nodes))
        })
    }

    fn load_builtin_index(&self, nodes: Budget, choices: &Choices) -> Result<Values> {
        let is_summarised = nodes == self.full_budget() && self.reading() == Reading::default();
        let searches = if is_summarised {
            Summary::packed().searches(nodes)
        } else {
            self.searches_at(nodes)?
        };
        // The built-in consensus depends on neither the budget nor the reading.
        let consensus = match &choices.consensus {
            Some(own) => Arc::clone(own),
            None => builtin_consensus(choices.rank_by)?,
        };
        let moves = MoveStore::builtin();
        let index = Index::new(
            searches.into(),
            Some(nodes),
            self.into(),
            moves.summaries()?,
            choices.rank_by,
            Some(consensus),
        );
        Ok(Values {
            moves: Some(moves),
            second_index: Some(BuiltinPart::SecondIndex.run()),
            full_budget: Some(BuiltinPart::FullBudget.run().with_reading(self.reading())?),
            ..Values::new(Rows::Starts(index), self.provenance(nodes))
        })
    }

    /// Short for [`Values::at`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn at(&self, nodes: Budget) -> Result<Values> {
        self.load(Choices { at: Some(nodes), ..Choices::default() })
    }

    /// Short for [`Values::with_consensus`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn with_consensus(&self, consensus: Consensus) -> Result<Values> {
        self.load(Choices { consensus: Some(consensus.into()), ..Choices::default() })
    }

    /// Short for [`Values::with_study`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::values`] does.
    pub fn with_study(&self, study: Study) -> Result<Values> {
        Ok(self.values()?.with_study(study))
    }

    /// Short for [`Values::index`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs, or if a record can no longer be read from the folder.
    pub fn index(&self) -> Result<Index> {
        self.plan::<StoredIndex>()?;
        self.values()?.index()
    }

    /// Short for [`Values::moves`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn moves(&self, opening: &Opening, lines: Option<Lines>) -> Result<Option<Moves>> {
        MoveStore::of(self).moves(opening, lines)
    }

    /// Short for [`Values::answer`] on this run's values.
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
    /// Fails as that does.
    pub fn answer(&self, pair: Pair) -> Result<PairAnswer> {
        self.values()?.answer(pair)
    }
}

impl Estimates {
    /// All 921,600 pairs, each with its estimate in the place of a value.
    pub fn values(&'static self) -> Values {
        Values::new(Rows::Estimates(self), self.provenance())
    }
}

impl Values {
    /// Reads an index at this one of its [budgets](Run::budgets).
    ///
    /// # Errors
    ///
    /// Fails if the run has no such budget, for any run of pairs, and for values that are no run's.
    pub fn at(self, nodes: Budget) -> Result<Self> {
        let choices = Choices { at: Some(nodes), ..self.choices.clone() };
        self.choose(choices)
    }

    /// Ranks an index by this rule.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn with_rank_by(self, rank_by: RankBy) -> Result<Self> {
        let choices = Choices { rank_by, ..self.choices.clone() };
        self.choose(choices)
    }

    /// Puts this consensus beside an index, for its rows, pages and filters.
    ///
    /// # Errors
    ///
    /// Fails for pairs, or if a record can no longer be read from the folder.
    pub fn with_consensus(self, consensus: Consensus) -> Result<Self> {
        let choices = Choices { consensus: Some(consensus.into()), ..self.choices.clone() };
        self.choose(choices)
    }

    /// The same records, read by other choices.
    pub(crate) fn choose(mut self, choices: Choices) -> Result<Self> {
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
                *index = index.ranked(choices.rank_by, choices.consensus.clone())
            }
            Rows::List { has_pairs: false, .. } | Rows::Unranked(_) => {}
            _ => refuse_consensus(&choices)?,
        }
        Ok(Self { choices, ..self })
    }

    /// The same values with other moves beside them.
    pub(crate) fn with_moves(mut self, moves: MoveStore) -> Result<Self> {
        if let Rows::Starts(index) = &mut self.rows {
            *index = index.with_moves(moves.summaries()?);
        }
        Ok(Self { moves: Some(moves), ..self })
    }
}

fn refuse_consensus(choices: &Choices) -> Result<()> {
    if choices.consensus.is_some() {
        refuse!(
            MissingData,
            [Setting::Consensus.omitted()],
            "only the 960 starts have a consensus"
        );
    }
    Ok(())
}
