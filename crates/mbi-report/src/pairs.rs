use mbi_positions::Pair;
use mbi_records::{Budget, Game, Line};

use crate::{
    About, Estimates, Figure, OtherSearch, ReportError, ReportFile, Validation, figure::Figures,
    pairs_pages,
};

/// The report of a search through the pairs, at any point of its progress.
///
/// ```
/// use mbi_records::{Budget, Line, Reading, Score};
/// use mbi_report::{About, Bands, ExploredPair, PairsReport, RatedPair, Stage};
///
/// let about = About::new("Stockfish 17.1", "3f9a1c", Reading::Published);
/// let bands = Bands::new([("even", 10), ("slight", 30), ("clear", 70)], "large");
/// let (pair, deep) = ("518/534".parse()?, Budget::new(128_000_000)?);
///
/// let files = PairsReport::new(about, 460_800, deep, bands)
///     .with_progress(1, 1, 0)
///     .with_stages([Stage::new(5, deep, "verified").with_coverage(1, 1, 0, 0)])
///     .with_explored([ExploredPair::new(pair, 5, Some(4))])
///     .with_rating([RatedPair::new(pair, 5, Line::new(40, Score::Cp(4), 99_000_000))], 1)
///     .render()?;
/// assert!(files[0].contents.contains("518/534"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct PairsReport {
    pub(crate) about: About,
    pub(crate) space: usize,
    pub(crate) verified_nodes: Budget,
    pub(crate) bands: Bands,
    pub(crate) progress: Progress,
    pub(crate) sample: Option<usize>,
    pub(crate) hunt: Option<Hunt>,
    pub(crate) stages: Vec<Stage>,
    pub(crate) explored: Vec<ExploredPair>,
    pub(crate) rating: Vec<RatedPair>,
    pub(crate) rating_total: usize,
    pub(crate) estimates: Option<Estimates>,
    pub(crate) other_searches: Vec<(Pair, OtherSearch)>,
    pub(crate) validation: Option<Validation>,
    pub(crate) playouts: Vec<(Pair, Game)>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Progress {
    pub(crate) explored: usize,
    pub(crate) verified: usize,
    pub(crate) in_pipeline: usize,
}

impl PairsReport {
    /// A report of a search through `space` pairs, which count as verified from `verified_nodes`.
    pub fn new(about: About, space: usize, verified_nodes: Budget, bands: Bands) -> Self {
        Self {
            about,
            space,
            verified_nodes,
            bands,
            progress: Progress::default(),
            sample: None,
            hunt: None,
            stages: Vec::new(),
            explored: Vec::new(),
            rating: Vec::new(),
            rating_total: 0,
            estimates: None,
            other_searches: Vec::new(),
            validation: None,
            playouts: Vec::new(),
        }
    }

    /// Sets how many pairs are explored, verified, and still candidates in the pipeline.
    pub fn with_progress(mut self, explored: usize, verified: usize, in_pipeline: usize) -> Self {
        self.progress = Progress { explored, verified, in_pipeline };
        self
    }

    /// Sets how many pairs of the space are to be searched, where that is not all of them.
    pub fn with_sample(mut self, sample: impl Into<Option<usize>>) -> Self {
        self.sample = sample.into();
        self
    }

    /// Makes it the report of a hunt, whose rating is its finds.
    pub fn with_hunt(mut self, hunt: Hunt) -> Self {
        self.hunt = Some(hunt);
        self
    }

    /// Adds stages, the shallowest first. They must include each one that a pair names.
    pub fn with_stages(mut self, stages: impl IntoIterator<Item = Stage>) -> Self {
        self.stages.extend(stages);
        self
    }

    /// Adds explored pairs, in any order, for the map and the look-up. Rated pairs belong here too.
    pub fn with_explored(mut self, pairs: impl IntoIterator<Item = ExploredPair>) -> Self {
        self.explored.extend(pairs);
        self
    }

    /// Sets the first rows of a rating of `total` pairs, the best first. A row takes about 1 kB.
    pub fn with_rating(mut self, top: impl IntoIterator<Item = RatedPair>, total: usize) -> Self {
        self.rating = top.into_iter().collect();
        self.rating_total = total;
        self
    }

    /// Sets an estimate for every pair, for the map and the look-up.
    pub fn with_estimates(mut self, estimates: Estimates) -> Self {
        self.estimates = Some(estimates);
        self
    }

    /// Adds searches from outside the run, which the look-up gives first.
    pub fn with_other_searches(
        mut self,
        searches: impl IntoIterator<Item = (Pair, OtherSearch)>,
    ) -> Self {
        self.other_searches.extend(searches);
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
    /// If a pair is listed twice or names an unknown stage, a row of the rating is not among the
    /// explored pairs, or a line holds an illegal move.
    pub fn render(&self) -> Result<Vec<ReportFile>, ReportError> {
        pairs_pages::render(self)
    }
}

/// A search for a wanted number of pairs, which gives up those that stray from its goal.
#[derive(Debug, Clone)]
pub struct Hunt {
    pub(crate) goal: String,
    pub(crate) want: usize,
    pub(crate) tried: usize,
    pub(crate) given_up: Option<Vec<Pair>>,
    pub(crate) ran_out: bool,
}

impl Hunt {
    /// A hunt for `want` pairs that has tried `tried`. `goal` completes "pairs …", as `within 10 cp
    /// of even` does.
    pub fn new(goal: impl Into<String>, want: usize, tried: usize) -> Self {
        Self { goal: goal.into(), want, tried, given_up: None, ran_out: false }
    }

    /// Names the pairs whose searches were given up early.
    pub fn with_given_up(self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        Self { given_up: Some(pairs.into_iter().collect()), ..self }
    }

    /// Sets whether it has searched every pair that it may choose from, and found too few.
    pub fn with_ran_out(self, ran_out: bool) -> Self {
        Self { ran_out, ..self }
    }
}

/// The names for a value's distance from zero.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Bands {
    pub(crate) limits: Vec<(String, u32)>,
    pub(crate) beyond: String,
}

impl Bands {
    /// Each band with the most centipawns that it holds, the narrowest first, then the name for
    /// all beyond. Within the first band, neither side is better.
    pub fn new(
        limits: impl IntoIterator<Item = (impl Into<String>, u32)>,
        beyond: impl Into<String>,
    ) -> Self {
        let limits = limits.into_iter().map(|(name, cp)| (name.into(), cp)).collect();
        Self { limits, beyond: beyond.into() }
    }
}

/// One stage of the search, with the pairs that went no deeper.
#[derive(Debug, Clone)]
pub struct Stage {
    pub(crate) number: usize,
    pub(crate) nodes: Budget,
    pub(crate) confidence: String,
    pub(crate) leads: bool,
    pub(crate) pairs: usize,
    pub(crate) even: usize,
    pub(crate) white_better: usize,
    pub(crate) black_better: usize,
}

impl Stage {
    /// Stage `number`, from 0, whose results have this `confidence`, such as `screened`.
    pub fn new(number: usize, nodes: Budget, confidence: impl Into<String>) -> Self {
        let confidence = confidence.into();
        let (pairs, even, white_better, black_better) = Default::default();
        Self { number, nodes, confidence, leads: true, pairs, even, white_better, black_better }
    }

    /// Sets whether its results come before a pair's estimate. Unless this is set, they do.
    pub fn with_lead(self, leads: bool) -> Self {
        Self { leads, ..self }
    }

    /// Sets its row of the coverage. Those of `pairs` that are in no other count have no value.
    pub fn with_coverage(
        self,
        pairs: usize,
        even: usize,
        white_better: usize,
        black_better: usize,
    ) -> Self {
        Self { pairs, even, white_better, black_better, ..self }
    }
}

/// A pair's result at its deepest stage.
#[derive(Debug, Clone, Copy)]
pub struct ExploredPair {
    pub(crate) pair: Pair,
    pub(crate) stage: usize,
    pub(crate) eval_cp: Option<i32>,
}

impl ExploredPair {
    /// A pair searched up to `stage`. A mate score, or a search without a reading, has no value.
    pub fn new(pair: Pair, stage: usize, eval_cp: Option<i32>) -> Self {
        Self { pair, stage, eval_cp }
    }
}

/// One row of the rating.
#[derive(Debug, Clone)]
pub struct RatedPair {
    pub(crate) pair: Pair,
    pub(crate) stage: usize,
    pub(crate) line: Line,
    pub(crate) figures: Figures,
}

impl RatedPair {
    /// A pair with the engine's line at its deepest stage.
    pub fn new(pair: Pair, stage: usize, line: Line) -> Self {
        Self { pair, stage, line, figures: Figures::default() }
    }

    /// Adds figures, each of which gets a column.
    pub fn with_figures(mut self, figures: impl IntoIterator<Item = Figure>) -> Self {
        self.figures.0.extend(figures);
        self
    }
}
