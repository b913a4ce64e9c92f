//! Self-play: does a small starting edge really give results nearer 50%?

mod sample;

use std::collections::{BTreeMap, BTreeSet};

use mbi_dataset::Key;
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, GameResult, GameSpec, Reading};
use mbi_stats::{Correlation, Slope, Tally, Verdict, WhiteScore};
use serde::Serialize;

use crate::base::error::{Error, Result, refusal};
use crate::base::study::verdict_name;
use crate::plan::validation::{Spread, StoredValidation};
use crate::run::Run;

/// The result of a run's validation.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// Between starting value and White's score. It is undefined while games are missing.
    #[serde(flatten)]
    pub correlation: Correlation,
    /// On which side of zero the interval lies. In JSON, none is `undefined`.
    #[serde(serialize_with = "verdict_name")]
    pub verdict: Option<Verdict>,
    /// The games that are played, over all starts.
    pub games: u32,
    /// How many of those differ in their moves from all others of their start.
    pub distinct_games: u32,
    /// The games that are planned but not played yet.
    pub missing_games: u32,
    /// The budget of each move.
    pub move_nodes: Budget,
    /// The seed base.
    pub seed: u64,
    /// Whether games were adjudicated.
    pub adjudicate: bool,
    /// The engine's name.
    pub engine: String,
    /// The engine's search fingerprint.
    pub fingerprint: String,
    /// The rule that picked the starting values.
    pub reading: Reading,
    /// The sample.
    pub positions: Vec<ValidatedStart>,
    /// The best of a rating of pairs. They take no part in the correlation unless sampled too.
    pub top_rated: Vec<ValidatedStart>,
    /// White's score over all games of the top-rated pairs.
    pub top_rated_score: Option<WhiteScore>,
    /// The budget of the index that was sampled. Pairs are sampled each at its deepest stage.
    pub nodes: Option<Budget>,
    /// The rise in White's score over the sample's single games. It is undefined while games are missing.
    #[serde(flatten)]
    pub slope: Slope,
    /// How the sample was chosen.
    pub spread: Spread,
}

/// The games of one start.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValidatedStart {
    /// Its number, in the validation of an index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sp: Option<Sp>,
    /// The start.
    pub pair: Pair,
    /// Its value when the validation began.
    pub eval_cp: i32,
    /// The results.
    #[serde(flatten)]
    pub score: WhiteScore,
    /// How many different move lists its games have.
    pub distinct_games: u32,
}

impl Run {
    /// The run's validation, if it has one, with an interval from this many resamples.
    ///
    /// # Errors
    ///
    /// Fails if the number of resamples gives no interval, or if a record can no longer be read
    /// from the folder.
    pub fn validation(&self, resamples: u32) -> Result<Option<Validation>> {
        Validation::check_resamples(resamples)?;
        let Some(plan) = &self.manifest.run.validation else { return Ok(None) };
        let tally_all = |starts: &[(Pair, i32)]| -> Result<Vec<_>> {
            starts.iter().map(|start| self.tally(plan, *start)).collect()
        };
        let (positions, top_rated) = (tally_all(&plan.starts)?, tally_all(&plan.top_rated)?);
        let only_top = top_rated.iter().filter(|top| !positions.contains(top));
        let all: Vec<&ValidatedStart> = positions.iter().chain(only_top).collect();
        let missing_games = all.iter().map(|start| plan.games - start.score.games).sum();

        // In order of start, as a study of the same games has them, so that both agree to the last bit.
        let games = BTreeMap::from_iter(
            positions.iter().map(|start| (start.pair, (start.eval_cp, start.score.tally.into()))),
        );
        let games = Vec::from_iter(games.into_values());
        let slope = if missing_games == 0 { Slope::fit(&games) } else { Slope::default() };
        // Part of the games would give a verdict that looks as final as the real one.
        let points: Vec<(f64, f64)> = positions
            .iter()
            .filter(|_| missing_games == 0)
            .filter_map(|start| Some((start.eval_cp.into(), start.score.white_score?)))
            .collect();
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

    /// Whether it has planned self-play, or holds a play-out.
    pub(crate) fn has_games(&self) -> bool {
        self.manifest.run.validation.is_some()
            || self.games().other_keys().any(|key| matches!(key, Key::Game(..)))
    }

    /// The validation's games and the play-outs, by start. Games of a replaced validation are left out.
    pub(crate) fn game_keys(&self) -> Vec<(Pair, GameSpec)> {
        let plan = self.manifest.run.validation.as_ref();
        let keys = self.games().other_keys().filter_map(|key| match key {
            Key::Game(pair, spec @ GameSpec::Seeded { number, .. }) => {
                let plan = plan.filter(|plan| number <= plan.games && plan.spec(number) == spec)?;
                let mut starts = plan.starts.iter().chain(&plan.top_rated);
                starts.any(|(start, _)| *start == pair).then_some((pair, spec))
            }
            Key::Game(pair, spec) => Some((pair, spec)),
            _ => None,
        });
        keys.collect()
    }

    fn tally(
        &self,
        plan: &StoredValidation,
        (pair, eval_cp): (Pair, i32),
    ) -> Result<ValidatedStart> {
        let (mut tally, mut move_lists) = (Tally::default(), BTreeSet::new());
        for number in 1..=plan.games {
            let Some(game) = self.games().game(pair, plan.spec(number))? else { continue };
            match game.result {
                GameResult::WhiteWins => tally.wins += 1,
                GameResult::Draw => tally.draws += 1,
                GameResult::BlackWins => tally.losses += 1,
                GameResult::Unfinished => return Err(Error::impossible("a game without a result")),
            }
            move_lists.insert(game.moves.into_iter().map(|(uci, _)| uci).collect::<String>());
        }
        let sp = self.number_of(pair);
        let (score, distinct_games) = (WhiteScore::of(tally), move_lists.len() as u32);
        Ok(ValidatedStart { sp, pair, eval_cp, score, distinct_games })
    }
}

impl Validation {
    /// One sentence on where the starting values come from, and on the seed. They need not be the
    /// values that the run shows now.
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

    /// Refuses a count of resamples that gives no interval, so that a caller can ask before it plays.
    ///
    /// # Errors
    ///
    /// Fails if the number is outside [`Correlation::RESAMPLES`].
    pub fn check_resamples(resamples: u32) -> Result<()> {
        let allowed = Correlation::RESAMPLES;
        if allowed.contains(&resamples) {
            return Ok(());
        }
        Err(refusal!(
            InvalidSetting,
            "the number of resamples must be from {} to {}",
            allowed.start(),
            allowed.end()
        ))
    }
}
