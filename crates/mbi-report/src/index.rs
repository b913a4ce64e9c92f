use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Game, Line};

use crate::{
    About, Consensus, Figure, FirstMoves, ReportError, ReportFile, Validation, figure::Figures,
    index_pages,
};

/// The report of the balance index: all 960 starts, some of them, or none.
#[derive(Debug, Clone)]
pub struct IndexReport {
    pub(crate) about: About,
    pub(crate) budget: Budget,
    pub(crate) rank_by: String,
    pub(crate) starts: Vec<Start>,
    pub(crate) consensus_sources: Vec<(String, f64)>,
    pub(crate) convergence: Vec<Convergence>,
    pub(crate) validation: Option<Validation>,
    pub(crate) playouts: Vec<(Pair, Game)>,
}

impl IndexReport {
    /// A report of searches at `budget`. `rank_by` completes "ranked by …", as `distance from
    /// zero` does.
    pub fn new(about: About, budget: Budget, rank_by: impl Into<String>) -> Self {
        Self {
            about,
            budget,
            rank_by: rank_by.into(),
            starts: Vec::new(),
            consensus_sources: Vec::new(),
            convergence: Vec::new(),
            validation: None,
            playouts: Vec::new(),
        }
    }

    /// Adds starts, in any order. With fewer than 960 ranked, the index is labelled "of n".
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = Start>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Names the sources of the starts' consensus, each with its weight from 0 to 1.
    pub fn with_consensus_sources(
        mut self,
        sources: impl IntoIterator<Item = (String, f64)>,
    ) -> Self {
        self.consensus_sources.extend(sources);
        self
    }

    /// Adds rows that compare smaller budgets with the final one, the smallest first.
    pub fn with_convergence(mut self, rows: impl IntoIterator<Item = Convergence>) -> Self {
        self.convergence.extend(rows);
        self
    }

    /// Sets the self-play validation.
    pub fn with_validation(mut self, validation: impl Into<Option<Validation>>) -> Self {
        self.validation = validation.into();
        self
    }

    /// Adds play-outs, each with its start.
    pub fn with_playouts(mut self, playouts: impl IntoIterator<Item = (Pair, Game)>) -> Self {
        self.playouts.extend(playouts);
        self
    }

    /// The report's files, the entry page first.
    ///
    /// # Errors
    ///
    /// If a start is listed twice, or a line holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, ReportError> {
        index_pages::render(self)
    }
}

/// One row of the index.
#[derive(Debug, Clone)]
pub struct Start {
    pub(crate) sp: Sp,
    pub(crate) line: Option<Line>,
    pub(crate) rank: Option<f64>,
    pub(crate) mbi: Option<u8>,
    pub(crate) figures: Figures,
    pub(crate) moves: Option<FirstMoves>,
    pub(crate) consensus: Option<Consensus>,
    pub(crate) sentence: Option<String>,
}

impl Start {
    /// A start without a value.
    pub fn new(sp: Sp) -> Self {
        Self {
            sp,
            line: None,
            rank: None,
            mbi: None,
            figures: Figures::default(),
            moves: None,
            consensus: None,
            sentence: None,
        }
    }

    /// Sets the engine's line. One with a mate score is shown, but is no value.
    pub fn with_line(mut self, line: impl Into<Option<Line>>) -> Self {
        self.line = line.into();
        self
    }

    /// Sets the rank, from 1. Ties share their mean rank.
    pub fn with_rank(mut self, rank: impl Into<Option<f64>>) -> Self {
        self.rank = rank.into();
        self
    }

    /// Sets the index, from 0 to 100.
    pub fn with_mbi(mut self, mbi: impl Into<Option<u8>>) -> Self {
        self.mbi = mbi.into();
        self
    }

    /// Sets its rated first moves.
    pub fn with_moves(mut self, moves: impl Into<Option<FirstMoves>>) -> Self {
        self.moves = moves.into();
        self
    }

    /// Sets what several searches say of it together.
    pub fn with_consensus(mut self, consensus: impl Into<Option<Consensus>>) -> Self {
        self.consensus = consensus.into();
        self
    }

    /// Sets the sentence to quote for a start that has no consensus.
    pub fn with_sentence(mut self, sentence: impl Into<String>) -> Self {
        self.sentence = Some(sentence.into());
        self
    }

    /// Adds figures. Those named `rank` and `mbi` have places of their own on the page, and any
    /// other gets a column.
    pub fn with_figures(mut self, figures: impl IntoIterator<Item = Figure>) -> Self {
        for figure in figures {
            match figure.name.as_str() {
                "rank" => self.rank = figure.value,
                "mbi" => self.mbi = figure.value.map(|mbi| mbi as u8),
                _ => self.figures.0.push(figure),
            }
        }
        self
    }

    pub(crate) fn value(&self) -> Option<i32> {
        self.line.as_ref()?.score.cp()
    }
}

/// How the results at one budget compare with the final ones.
#[derive(Debug, Clone)]
pub struct Convergence {
    pub(crate) budget: Budget,
    pub(crate) spearman: Option<f64>,
    pub(crate) value_change: Option<f64>,
    pub(crate) index_change: Option<f64>,
    pub(crate) median_value: Option<f64>,
}

impl Convergence {
    /// A row for `budget`, with every figure undefined.
    pub fn new(budget: Budget) -> Self {
        Self { budget, spearman: None, value_change: None, index_change: None, median_value: None }
    }

    /// Sets Spearman's correlation with the final order.
    pub fn with_spearman(mut self, spearman: impl Into<Option<f64>>) -> Self {
        self.spearman = spearman.into();
        self
    }

    /// Sets the median absolute change from a value to the final one, in centipawns.
    pub fn with_value_change(mut self, cp: impl Into<Option<f64>>) -> Self {
        self.value_change = cp.into();
        self
    }

    /// Sets the median absolute change from an index to the final one, in points.
    pub fn with_index_change(mut self, points: impl Into<Option<f64>>) -> Self {
        self.index_change = points.into();
        self
    }

    /// Sets the median value at this budget, in centipawns.
    pub fn with_median_value(mut self, cp: impl Into<Option<f64>>) -> Self {
        self.median_value = cp.into();
        self
    }
}
