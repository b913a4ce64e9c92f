//! Replies in stages: which first moves get a deeper search, and the work that follows from that.
//!
//! Each start works the rule out by itself from its first stage, one search at a time. Only the
//! searches that it asks for count, so no result depends on the order of the work.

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
use crate::base::first_move::{FirstMove, OwnSearch, is_good, sort_by_value};
use crate::base::hint::Setting;
use crate::base::moves::Lines;
use crate::base::progress::Progress;
use crate::engine::job::Job;
use crate::engine::task::{Feed, Task};
use crate::plan::moves::{MovesSetting, Turn};

pub(crate) const TASK: &str = "stages";
/// A good move gets the third stage if its value is further than this from its deepest reply.
const MOST_GAP_CP: u32 = 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredStages {
    /// Two or three budgets, the smallest first.
    pub(crate) nodes: Vec<Budget>,
    pub(crate) lines: Lines,
    /// The starts that go through the stages. Their first moves steer the rule, so the plan keeps them.
    pub(crate) first_moves: Arc<BTreeMap<Pair, OwnSearch>>,
}

/// How far one start has come.
#[derive(Default)]
pub(crate) struct Staged {
    /// Every legal first move, the best first, once the first stage is whole.
    pub(crate) moves: Option<Vec<FirstMove>>,
    /// The searches that count and are stored.
    pub(crate) done: Vec<Job>,
    pub(crate) due: Vec<Job>,
}

impl StoredStages {
    pub(crate) fn first(&self) -> MovesSetting {
        MovesSetting { nodes: self.nodes[0], lines: self.lines }
    }

    /// As `--stages` takes them.
    pub(crate) fn budgets_in_words(&self) -> String {
        Vec::from_iter(self.nodes.iter().map(Budget::to_string)).join(",")
    }

    /// The first moves' own search, if the start goes through the stages.
    pub(crate) fn own_search(&self, sp: Sp) -> Option<&OwnSearch> {
        self.first_moves.get(&sp.into())
    }

    fn starts(&self) -> impl Iterator<Item = Sp> {
        self.first_moves.keys().map(|start| start.white())
    }

    /// Follows the rule through one start's stored searches, up to the first that is missing.
    pub(crate) fn follow(&self, sp: Sp, journal: &Journal) -> Result<Staged> {
        let Some(own) = self.own_search(sp) else { return Ok(Staged::default()) };
        let jobs = Turn::Replies.positions_of(sp).into_iter().map(|after| self.first().job(&after));
        let (mut done, due): (Vec<_>, Vec<_>) = jobs.partition(|job| journal.contains(job.key()));
        let Some(mut moves) = self.first().first_moves(sp, Some(own), journal)? else {
            return Ok(Staged { moves: None, done, due });
        };
        while let Some(at) = self.next_to_deepen(&moves, own) {
            let deeper =
                MovesSetting { nodes: self.nodes[moves[at].replies.len()], ..self.first() };
            let job = deeper.job(&moves[at].after);
            let Some(found) = deeper.find(&moves[at].after, journal)? else {
                return Ok(Staged { moves: Some(moves), done, due: vec![job] });
            };
            done.push(job);
            moves[at].replies.push(found);
            sort_by_value(&mut moves);
        }
        Ok(Staged { moves: Some(moves), done, due })
    }

    /// The place of the best of the sorted `moves` that the rule gives another stage.
    fn next_to_deepen(&self, moves: &[FirstMove], own: &OwnSearch) -> Option<usize> {
        let best = moves[0].value();
        (0..moves.len()).find(|&at| {
            let (one, value) = (&moves[at], moves[at].value());
            let reply = one.deepest_replies().best[0].score.cp();
            let gap = value.cp().zip(reply).map(|(value, reply)| value.abs_diff(reply));
            match one.replies.len() {
                stages if stages == self.nodes.len() => false,
                1 => is_good(value, best) || own.finds_good(one.uci()),
                _ => at == 0 || is_good(value, best) && gap > Some(MOST_GAP_CP),
            }
        })
    }

    /// How many searches after the first stage are due now. Their results may call for more.
    pub(crate) fn deeper_left(&self, journal: &Journal) -> Result<usize> {
        self.starts().try_fold(0, |left, sp| {
            let staged = self.follow(sp, journal)?;
            Ok(left + staged.moves.map_or(0, |_| staged.due.len()))
        })
    }

    pub(crate) fn join(&mut self, other: &Self, differences: &mut Differences) {
        let describe = |own: &Self| format!("{} with {} lines", own.budgets_in_words(), own.lines);
        differences.check_setting(
            Setting::Stages,
            "plan of replies",
            describe(self),
            describe(other),
        );
        let own = Arc::make_mut(&mut self.first_moves);
        for (start, others) in other.first_moves.iter() {
            if own.entry(*start).or_insert_with(|| others.clone()) != others {
                let difference =
                    format!("its stages of SP {} rest on other first moves", start.white());
                return differences.descriptions.push(difference);
            }
        }
    }
}

impl Task for StoredStages {
    fn feed(&self, shard: Shard, journal: &Journal) -> Box<dyn Feed> {
        let mut feed = StagesFeed {
            plan: self.clone(),
            due: VecDeque::new(),
            open: BTreeMap::new(),
            to_follow: Vec::new(),
            progress: Progress { may_deepen: true, ..Progress::new("searches for replies", 0, 0) },
        };
        // A shard holds whole starts, so it never waits for another.
        for sp in shard.select(&Vec::from_iter(self.starts())) {
            match self.follow(*sp, journal) {
                Ok(staged) => {
                    feed.progress.done += staged.done.len() as u64;
                    feed.progress.total += (staged.done.len() + staged.due.len()) as u64;
                    feed.open.insert(*sp, staged.due.len());
                    feed.due.extend(staged.due);
                }
                // The start counts as work, so that the feed meets the error again and reports it.
                Err(_) => {
                    feed.progress.total += 1;
                    feed.to_follow.push(*sp);
                }
            }
        }
        Box::new(feed)
    }
}

struct StagesFeed {
    plan: StoredStages,
    due: VecDeque<Job>,
    /// How many searches of each start are due or under way.
    open: BTreeMap<Sp, usize>,
    /// The starts whose searches have all come in, so that the rule may ask for another.
    to_follow: Vec<Sp>,
    progress: Progress,
}

impl Feed for StagesFeed {
    fn next_job(&mut self, journal: &mut Journal) -> Result<Option<Job>> {
        while let Some(sp) = self.to_follow.pop() {
            let due = self.plan.follow(sp, journal)?.due;
            self.progress.total += due.len() as u64;
            self.open.insert(sp, due.len());
            // A start that is under way goes first, so that a stopped run has whole starts.
            due.into_iter().for_each(|job| self.due.push_front(job));
        }
        Ok(self.due.pop_front())
    }

    fn on_result(&mut self, record: &Record) {
        let Record::Analysis { pair, .. } = record else { return };
        self.progress.done += 1;
        let open = self.open.entry(pair.white()).or_insert(1);
        *open -= 1;
        self.to_follow.extend((*open == 0).then(|| pair.white()));
    }

    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn nodes_due(&self) -> f64 {
        self.due.iter().map(|job| job.budget().get() as f64).sum()
    }
}
