use mbi_positions::Pair;
use mbi_records::Budget;

/// How well the starting values predicted White's score in self-play.
#[derive(Debug, Clone)]
pub struct Validation {
    pub(crate) move_nodes: Budget,
    pub(crate) starts: Vec<ValidatedStart>,
    pub(crate) spearman: Option<f64>,
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) slope: Option<f64>,
    pub(crate) slope_interval: Option<(f64, f64)>,
    pub(crate) verdict: Option<String>,
    pub(crate) games: Option<GameCounts>,
    pub(crate) setting: String,
    pub(crate) is_of_the_ends: bool,
    pub(crate) top_rated: Option<TopRated>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct GameCounts {
    pub(crate) played: usize,
    pub(crate) distinct: usize,
    pub(crate) missing: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct TopRated {
    pub(crate) starts: Vec<ValidatedStart>,
    pub(crate) white_score: Option<f64>,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Validation {
    /// Games from `starts` at `move_nodes` a move, with no statistic yet.
    pub fn new(move_nodes: Budget, starts: impl IntoIterator<Item = ValidatedStart>) -> Self {
        let starts = starts.into_iter().collect();
        Self {
            move_nodes,
            starts,
            spearman: None,
            interval: None,
            slope: None,
            slope_interval: None,
            verdict: None,
            games: None,
            setting: String::new(),
            is_of_the_ends: false,
            top_rated: None,
        }
    }

    /// Sets Spearman's correlation between value and score.
    pub fn with_spearman(mut self, spearman: impl Into<Option<f64>>) -> Self {
        self.spearman = spearman.into();
        self
    }

    /// Sets the low and high end of the correlation's 95% interval.
    pub fn with_interval(mut self, interval: impl Into<Option<(f64, f64)>>) -> Self {
        self.interval = interval.into();
        self
    }

    /// Sets the rise in White's score for 100 centipawns, and its 95% interval.
    pub fn with_slope(self, slope: Option<f64>, slope_interval: Option<(f64, f64)>) -> Self {
        Self { slope, slope_interval, ..self }
    }

    /// Sets how many games are played over all starts, how many of those differ in their moves, and
    /// how many are planned but not played.
    pub fn with_games(mut self, played: u32, distinct: u32, missing: u32) -> Self {
        let [played, distinct, missing] = [played, distinct, missing].map(|count| count as usize);
        self.games = Some(GameCounts { played, distinct, missing });
        self
    }

    /// Sets a sentence on where the starting values come from.
    pub fn with_setting(mut self, setting: impl Into<String>) -> Self {
        self.setting = setting.into();
        self
    }

    /// Sets whether the starts were taken only from the two ends of the ranking.
    pub fn with_only_the_ends(self, is_of_the_ends: bool) -> Self {
        Self { is_of_the_ends, ..self }
    }

    /// Sets the best-rated pairs that played beside the sample, with White's score over them all.
    pub fn with_top_rated(
        mut self,
        starts: impl IntoIterator<Item = ValidatedStart>,
        white_score: Option<f64>,
        interval: Option<(f64, f64)>,
    ) -> Self {
        self.top_rated =
            Some(TopRated { starts: starts.into_iter().collect(), white_score, interval });
        self
    }

    /// Sets the verdict, such as `validated`.
    pub fn with_verdict(mut self, verdict: impl Into<String>) -> Self {
        self.verdict = Some(verdict.into());
        self
    }
}

/// The self-play games of one start.
#[derive(Debug, Clone)]
pub struct ValidatedStart {
    pub(crate) start: Pair,
    pub(crate) eval_cp: i32,
    pub(crate) games: usize,
    pub(crate) white_score: f64,
    /// Wins, draws, losses and distinct games.
    pub(crate) counts: Option<[u32; 4]>,
    pub(crate) interval: Option<(f64, f64)>,
}

impl ValidatedStart {
    /// A start valued at `eval_cp`, where White scored `white_score`, from 0 to 1, in `games`.
    pub fn new(start: Pair, eval_cp: i32, games: usize, white_score: f64) -> Self {
        Self { start, eval_cp, games, white_score, counts: None, interval: None }
    }

    /// Sets White's wins, draws and losses, and how many of the games differ in their moves.
    pub fn with_results(mut self, [wins, draws, losses]: [u32; 3], distinct: u32) -> Self {
        self.counts = Some([wins, draws, losses, distinct]);
        self
    }

    /// Sets the low and high end of the score's interval.
    pub fn with_interval(mut self, interval: impl Into<Option<(f64, f64)>>) -> Self {
        self.interval = interval.into();
        self
    }
}
