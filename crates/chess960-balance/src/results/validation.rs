//! The result of a validation, which tests by self-play whether a smaller starting edge gives White
//! a score nearer to 50%.

mod sample;

use std::collections::{BTreeMap, BTreeSet};

use mbi_dataset::Key;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, GameResult, GameSpec, Reading};
use mbi_stats::{Correlation, Slope, Tally, Verdict, WhiteScore};
use serde::Serialize;

use crate::base::error::{Error, Result, refuse};
use crate::base::study::serialize_verdict;
use crate::plan::validation::{Spread, StoredValidation};
use crate::run::Run;

/// The result of testing a run's values by self-play.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// The rank correlation between a start's value and White's score. It is undefined while games
    /// are missing.
    #[serde(flatten)]
    pub correlation: Correlation,
    /// Whether the correlation's confidence interval lies above zero, lies below zero, or contains
    /// zero. In JSON, `None` is `undefined`.
    #[serde(serialize_with = "serialize_verdict")]
    pub verdict: Option<Verdict>,
    /// The number of games played, over all starts.
    pub games: u32,
    /// The number of different games among them. Games of one start with the same moves count once.
    pub distinct_games: u32,
    /// The number of games that are planned but not played yet.
    pub missing_games: u32,
    /// The budget of each move.
    pub move_nodes: Budget,
    /// The seed from which the seeds of the games and of the bootstrap are derived.
    pub seed: u64,
    /// Whether games were adjudicated.
    pub adjudicate: bool,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the starting values.
    pub reading: Reading,
    /// The sampled starts, with their results.
    pub positions: Vec<ValidatedStart>,
    /// The top of a rating of pairs, with their results. These pairs count in the correlation only
    /// if they are also in the sample.
    pub top_rated: Vec<ValidatedStart>,
    /// White's score over all games of the top-rated pairs.
    pub top_rated_score: Option<WhiteScore>,
    /// The budget of the index that was sampled. It is `None` for pairs, which are each sampled at
    /// their deepest stage.
    pub nodes: Option<Budget>,
    /// The rise in White's score, in percentage points, for 100 centipawns, fitted over the
    /// sample's single games. It is undefined while games are missing.
    #[serde(flatten)]
    pub slope: Slope,
    /// How the sample was chosen.
    pub spread: Spread,
}

/// The self-play results of one start.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValidatedStart {
    /// The start's number, in the validation of an index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sp: Option<Sp>,
    /// The start.
    pub pair: Pair,
    /// The start's value when the validation began.
    pub eval_cp: i32,
    /// White's results.
    #[serde(flatten)]
    pub score: WhiteScore,
    /// The number of different move lists among the start's games.
    pub distinct_games: u32,
}

impl Run {
    /// Returns the result of the run's validation, or `None` if the run has none. The correlation's
    /// interval comes from this many bootstrap resamples.
    ///
    /// # Errors
    ///
    /// Fails if `resamples` is outside [`Correlation::RESAMPLES`], or if a record can no longer be
    /// read from the folder.
    pub fn validation(&self, resamples: u32) -> Result<Option<Validation>> {
        Validation::check_resamples(resamples)?;
        let Some(plan) = &self.manifest.run.validation else { return Ok(None) };
        let positions = self.tally_starts(plan, &plan.starts)?;
        let top_rated = self.tally_starts(plan, &plan.top_rated)?;

        let not_sampled = top_rated.iter().filter(|start| !positions.contains(start));
        let all: Vec<&ValidatedStart> = positions.iter().chain(not_sampled).collect();
        let missing_games = all.iter().map(|start| plan.games - start.score.games).sum();

        // A verdict from some of the games would look as final as the real one, so give none.
        let (slope, points) = if missing_games == 0 {
            (fit_slope(&positions), value_and_score_points(&positions))
        } else {
            (Slope::default(), Vec::new())
        };
        let correlation = Correlation::bootstrap(&points, resamples, plan.seed);

        let top_tally = top_rated.iter().map(|start| start.score.tally).sum();
        Ok(Some(Validation {
            correlation,
            verdict: correlation.verdict(),
            games: all.iter().map(|start| start.score.games).sum(),
            distinct_games: all.iter().map(|start| start.distinct_games).sum(),
            missing_games,
            move_nodes: plan.move_nodes,
            seed: plan.seed,
            adjudicate: plan.adjudicate,
            engine: self.engine().name.clone(),
            fingerprint: self.engine().fingerprint.clone(),
            reading: plan.reading,
            nodes: plan.nodes,
            slope,
            spread: plan.spread,
            top_rated_score: (!top_rated.is_empty()).then(|| WhiteScore::of(top_tally)),
            positions,
            top_rated,
        }))
    }

    /// Returns whether the run has planned a validation, or holds any game.
    pub(crate) fn has_games(&self) -> bool {
        self.manifest.run.validation.is_some()
            || self.games_journal().non_search_keys().any(|key| matches!(key, Key::Game(..)))
    }

    /// Returns the keys of the validation's games and of the play-outs, in order of start. The
    /// games of a validation that has been replaced are left out.
    pub(crate) fn game_keys(&self) -> Vec<(Pair, GameSpec)> {
        let plan = self.manifest.run.validation.as_ref();
        let mut keys = Vec::new();
        for key in self.games_journal().non_search_keys() {
            let Key::Game(pair, spec) = key else { continue };
            let is_current = match spec {
                GameSpec::Seeded { number, .. } => plan.is_some_and(|plan| {
                    let mut starts = plan.starts.iter().chain(&plan.top_rated);
                    number <= plan.games
                        && plan.spec(number) == spec
                        && starts.any(|(start, _)| *start == pair)
                }),
                _ => true,
            };
            if is_current {
                keys.push((pair, spec));
            }
        }
        keys
    }

    fn tally_starts(
        &self,
        plan: &StoredValidation,
        starts: &[(Pair, i32)],
    ) -> Result<Vec<ValidatedStart>> {
        starts.iter().map(|&(pair, eval_cp)| self.tally_start(plan, pair, eval_cp)).collect()
    }

    /// Counts the results of the games that one start has played so far.
    fn tally_start(
        &self,
        plan: &StoredValidation,
        pair: Pair,
        eval_cp: i32,
    ) -> Result<ValidatedStart> {
        let mut tally = Tally::default();
        let mut move_lists = BTreeSet::new();
        for number in 1..=plan.games {
            let Some(game) = self.games_journal().game(pair, plan.spec(number))? else { continue };
            match game.result {
                GameResult::WhiteWins => tally.wins += 1,
                GameResult::Draw => tally.draws += 1,
                GameResult::BlackWins => tally.losses += 1,
                GameResult::Unfinished => return Err(Error::impossible("a game without a result")),
            }
            move_lists.insert(game.moves.into_iter().map(|(uci, _)| uci).collect::<String>());
        }

        Ok(ValidatedStart {
            sp: self.number_of(pair),
            pair,
            eval_cp,
            score: WhiteScore::of(tally),
            distinct_games: move_lists.len() as u32,
        })
    }
}

fn fit_slope(starts: &[ValidatedStart]) -> Slope {
    // A study sums the starts in their order. Do the same, so that both agree to the last bit on
    // the same games.
    let by_start: BTreeMap<_, _> = starts
        .iter()
        .map(|start| (start.pair, (start.eval_cp, start.score.tally.into())))
        .collect();
    Slope::fit(&by_start.into_values().collect::<Vec<_>>())
}

/// Returns the value and White's score of each start that has games.
fn value_and_score_points(starts: &[ValidatedStart]) -> Vec<(f64, f64)> {
    starts
        .iter()
        .filter_map(|start| Some((start.eval_cp.into(), start.score.white_score?)))
        .collect()
}

impl Validation {
    /// Returns one sentence that gives the budget and the reading of the starting values, and the
    /// seed. The run may have been deepened since, so these need not be the values that it shows
    /// now.
    pub fn setting(&self) -> String {
        let depth = match self.nodes {
            Some(nodes) => format!("at {nodes} nodes"),
            None => "at each pair's deepest stage when self-play began".into(),
        };
        format!(
            "The values are those {depth}, by the {} reading; seed {}.",
            self.reading, self.seed
        )
    }

    /// Checks a number of resamples, so that a caller can reject it before any game is played.
    ///
    /// # Errors
    ///
    /// Fails if the number is outside [`Correlation::RESAMPLES`].
    pub fn check_resamples(resamples: u32) -> Result<()> {
        let allowed = Correlation::RESAMPLES;
        if !allowed.contains(&resamples) {
            refuse!(
                InvalidSetting,
                "the number of resamples must be from {} to {}",
                allowed.start(),
                allowed.end()
            );
        }
        Ok(())
    }
}
