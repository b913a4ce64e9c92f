//! Replies in stages: which first moves get a deeper search, and the work that follows from that.
//!
//! A first move is rated by searching Black's replies to it, at up to three rising budgets:
//!
//! 1. Every legal first move gets the first stage.
//! 2. A move gets the second stage if it is good (within 15 centipawns of the best move), or if the
//!    *first-moves search* found it good. That is the MultiPV search of the start itself.
//! 3. The best move gets the third stage. So does a good move whose value is far from the score of
//!    its deepest reply.
//!
//! The rule is applied to each start separately, one search at a time. Only the searches that the
//! rule asks for count, so no result depends on the order of the work.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use mbi_dataset::{Journal, Record};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Shard};
use serde::{Deserialize, Serialize};

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::base::first_move::{FirstMove, FirstMovesSearch, is_good, sort_by_value};
use crate::base::hint::Setting;
use crate::base::moves::Lines;
use crate::base::progress::Progress;
use crate::engine::job::Job;
use crate::engine::task::{Feed, Task};
use crate::plan::moves::{AnalysisKind, MovesSetting};

/// The name of the stages' task.
pub(crate) const TASK: &str = "stages";
/// A good move gets the third stage if its value is further than this from its deepest reply.
const MAX_GAP_CP: u32 = 20;

/// The plan of replies in stages, as the manifest stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredStages {
    /// Two or three budgets, the smallest first.
    pub(crate) nodes: Vec<Budget>,
    pub(crate) lines: Lines,
    /// The first-moves search of each start that goes through the stages. The plan keeps these
    /// because the rule depends on them, and the run may get a deeper first-moves search later.
    pub(crate) first_moves: Arc<BTreeMap<Pair, FirstMovesSearch>>,
}

/// How far one start has come through the stages.
#[derive(Default)]
pub(crate) struct StartState {
    /// Every legal first move, the best first, once the first stage is complete.
    pub(crate) moves: Option<Vec<FirstMove>>,
    /// The searches that the rule has asked for and that are stored.
    pub(crate) done: Vec<Job>,
    /// The searches that the rule asks for next. After the first stage there is at most one.
    pub(crate) due: Vec<Job>,
}

impl StoredStages {
    /// Returns the setting of the first stage.
    pub(crate) fn first_stage(&self) -> MovesSetting {
        self.stage(0)
    }

    fn stage(&self, index: usize) -> MovesSetting {
        MovesSetting { nodes: self.nodes[index], lines: self.lines }
    }

    /// Lists the budgets as a command line takes them, such as `400k,2M,8M`.
    pub(crate) fn budget_list(&self) -> String {
        self.nodes.iter().map(Budget::to_string).collect::<Vec<_>>().join(",")
    }

    /// Returns the first-moves search of `sp`, if that start goes through the stages.
    pub(crate) fn first_moves_search(&self, sp: Sp) -> Option<&FirstMovesSearch> {
        self.first_moves.get(&sp.into())
    }

    fn starts(&self) -> impl Iterator<Item = Sp> {
        self.first_moves.keys().map(|start| start.white())
    }

    /// Applies the rule to the stored searches of `sp`, until it asks for a search that is missing.
    pub(crate) fn state_of(&self, sp: Sp, journal: &Journal) -> Result<StartState> {
        let Some(first_moves_search) = self.first_moves_search(sp) else {
            return Ok(StartState::default());
        };

        let first_stage = self.first_stage();
        let (mut done, due): (Vec<Job>, Vec<Job>) = AnalysisKind::Replies
            .positions_of(sp)
            .iter()
            .map(|position| first_stage.job(position))
            .partition(|job| journal.contains(job.key()));
        let Some(mut moves) = first_stage.first_moves(sp, Some(first_moves_search), journal)?
        else {
            return Ok(StartState { moves: None, done, due });
        };

        while let Some(index) = self.next_to_deepen(&moves, first_moves_search) {
            let first_move = &mut moves[index];
            let next_stage = self.stage(first_move.reply_searches.len());
            let job = next_stage.job(&first_move.after);
            let Some(reply_search) = next_stage.stored_analysis(&first_move.after, journal)? else {
                return Ok(StartState { moves: Some(moves), done, due: vec![job] });
            };
            done.push(job);
            first_move.reply_searches.push(reply_search);
            sort_by_value(&mut moves);
        }
        Ok(StartState { moves: Some(moves), done, due })
    }

    /// Returns the index of the first of `moves` that needs another stage. `moves` are sorted, the
    /// best first.
    fn next_to_deepen(
        &self,
        moves: &[FirstMove],
        first_moves_search: &FirstMovesSearch,
    ) -> Option<usize> {
        let best_value = moves[0].value();
        moves.iter().enumerate().position(|(index, first_move)| {
            let stages_done = first_move.reply_searches.len();
            let is_good_now = is_good(first_move.value(), best_value);
            if stages_done == self.nodes.len() {
                false
            } else if stages_done == 1 {
                is_good_now || first_moves_search.rates_as_good(first_move.uci())
            } else {
                index == 0 || (is_good_now && is_far_from_deepest_reply(first_move))
            }
        })
    }

    /// Returns how many searches beyond the first stage are due now. Their results may call for
    /// more.
    pub(crate) fn deeper_searches_left(&self, journal: &Journal) -> Result<usize> {
        let mut left = 0;
        for sp in self.starts() {
            let state = self.state_of(sp, journal)?;
            if state.moves.is_some() {
                left += state.due.len();
            }
        }
        Ok(left)
    }

    /// Merges `other` into this plan, and records conflicts. Only the set of starts may differ.
    pub(crate) fn merge(&mut self, other: &Self, differences: &mut Differences) {
        let describe = |plan: &Self| format!("{} with {} lines", plan.budget_list(), plan.lines);
        differences.check_setting(
            Setting::Stages,
            "plan of replies",
            describe(self),
            describe(other),
        );

        let first_moves_searches = Arc::make_mut(&mut self.first_moves);
        for (start, other_search) in other.first_moves.iter() {
            let search = first_moves_searches.entry(*start).or_insert_with(|| other_search.clone());
            if search != other_search {
                let sp = start.white();
                differences
                    .descriptions
                    .push(format!("its stages of SP {sp} rest on other first moves"));
                return;
            }
        }
    }
}

/// Returns whether a move's value and the best score of its deepest reply search differ by more
/// than [`MAX_GAP_CP`].
fn is_far_from_deepest_reply(first_move: &FirstMove) -> bool {
    let reply_score = first_move.deepest_reply_search().best[0].score;
    match (first_move.value().cp(), reply_score.cp()) {
        (Some(value_cp), Some(reply_cp)) => value_cp.abs_diff(reply_cp) > MAX_GAP_CP,
        _ => false,
    }
}

impl Task for StoredStages {
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed> {
        let mut feed = StagesFeed {
            plan: self.clone(),
            due: VecDeque::new(),
            unfinished: BTreeMap::new(),
            ready_starts: Vec::new(),
            progress: Progress { may_deepen: true, ..Progress::new("searches for replies", 0, 0) },
        };

        // A shard holds whole starts, so it never waits for another shard.
        let starts: Vec<Sp> = self.starts().collect();
        for &sp in shard.select(&starts) {
            match self.state_of(sp, journal) {
                Ok(state) => {
                    feed.progress.done += state.done.len() as u64;
                    feed.progress.total += (state.done.len() + state.due.len()) as u64;
                    feed.unfinished.insert(sp, state.due.len());
                    feed.due.extend(state.due);
                }
                // `feed` cannot return an error, so count the start as work, so that `next_job`
                // meets the error again and reports it.
                Err(_) => {
                    feed.progress.total += 1;
                    feed.ready_starts.push(sp);
                }
            }
        }
        Box::new(feed)
    }
}

struct StagesFeed {
    plan: StoredStages,
    /// The searches that have not been handed out yet.
    due: VecDeque<Job>,
    /// How many searches of each start are due or running.
    unfinished: BTreeMap<Sp, usize>,
    /// The starts whose searches have all finished, so that the rule may ask for another.
    ready_starts: Vec<Sp>,
    progress: Progress,
}

impl Feed for StagesFeed {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        while let Some(sp) = self.ready_starts.pop() {
            let due = self.plan.state_of(sp, journal)?.due;
            self.progress.total += due.len() as u64;
            self.unfinished.insert(sp, due.len());
            // A start that is under way goes first, so that a stopped run has complete starts.
            for job in due {
                self.due.push_front(job);
            }
        }
        Ok(self.due.pop_front())
    }

    fn on_result(&mut self, record: &Record) {
        let Record::Analysis { pair, .. } = record else { return };
        self.progress.done += 1;

        let sp = pair.white();
        let unfinished = self.unfinished.entry(sp).or_insert(1);
        *unfinished -= 1;
        if *unfinished == 0 {
            self.ready_starts.push(sp);
        }
    }

    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn nodes_due(&self) -> f64 {
        self.due.iter().map(|job| job.budget().get() as f64).sum()
    }
}
