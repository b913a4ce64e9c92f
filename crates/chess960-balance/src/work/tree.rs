//! Searching an opening tree.

use std::{collections::HashMap, mem};

use mbi_dataset::{Journal, Record};
use mbi_positions::Colour;
use mbi_records::{Analysis, Budget, EngineIdentity};

use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::base::moves::{Lines, Moves};
use crate::base::opening::Opening;
use crate::base::progress::Progress;
use crate::base::tree::growth::{Growth, Leaf};
use crate::base::tree::{Tree, TreeEnding};
use crate::engine::compute::Compute;
use crate::engine::driver::Completion;
use crate::engine::job::Job;
use crate::engine::task::Feed;
use crate::engine::unstored::{limit_reached_error, run_feed};
use crate::plan::moves::MovesSetting;
use crate::work::moves::{budget_too_small, check_multipv};

/// An opening tree, which spends many short searches on the positions that a game is most likely to
/// reach. The tree is the same for any number of workers, and is stored nowhere.
///
/// ```
/// use chess960_balance::{Budget, Compute, Sp, moves::TreePlan, starts::Colour};
///
/// let plan = TreePlan::new(6, Budget::new(10_000)?).side(Colour::White);
/// let tree = plan.search(&Sp::CLASSICAL.into(), &Compute::new().hash_mb(16))?;
/// for line in tree.lines() {
///     println!("{}: {}", line.score, line.moves);
/// }
/// assert_eq!(tree.positions.len(), 6);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct TreePlan {
    searches: usize,
    nodes: Budget,
    side: Option<Colour>,
}

impl TreePlan {
    /// The most searches that a tree may have.
    pub const MAX_SEARCHES: usize = 10_000;

    /// Plans a tree of this many searches, each with the budget `nodes`.
    pub fn new(searches: usize, nodes: Budget) -> Self {
        Self { searches, nodes, side: None }
    }

    /// Sets the side that the user plays. The tree keeps only that side's best move in each position.
    #[must_use]
    pub fn side(mut self, side: impl Into<Option<Colour>>) -> Self {
        self.side = side.into();
        self
    }

    /// Searches the tree that begins at `root`. A limit or a stop gives the tree so far: see
    /// [`Tree::ending`].
    ///
    /// # Errors
    ///
    /// Fails for no searches or more than [`TreePlan::MAX_SEARCHES`], or if the budget or the engine
    /// cannot rate four moves. It also fails if the engine is missing, is not fit or keeps failing,
    /// or if a stop or a limit comes before the first result.
    pub fn search(&self, root: &Opening, compute: &Compute) -> Result<Tree> {
        if !(1..=Self::MAX_SEARCHES).contains(&self.searches) {
            refuse!(
                InvalidSetting,
                [Setting::Tree],
                "a tree takes from 1 to 10,000 searches, and not {}",
                self.searches
            );
        }
        let setting = MovesSetting { nodes: self.nodes, lines: Lines::best(method::TREE_LINES)? };
        let mut pool = compute.start_pool(None)?;
        check_multipv(pool.capabilities(), method::TREE_LINES as u32)?;
        let mut feed = Waves::new(self, root, setting, pool.identity().clone());
        let ending = match run_feed(&mut pool, &mut feed, compute) {
            Ok(Completion::Finished) => TreeEnding::Finished,
            Ok(Completion::LimitReached) => TreeEnding::LimitReached,
            Err(Error::Interrupted) => TreeEnding::Interrupted,
            Err(error) => return Err(error),
        };
        feed.end_wave()?;
        let Some((positions, branches)) = feed.growth.finish() else {
            return Err(match ending {
                TreeEnding::Finished => budget_too_small(method::TREE_LINES as u32),
                TreeEnding::LimitReached => limit_reached_error(),
                TreeEnding::Interrupted => Error::Interrupted,
            });
        };
        Ok(Tree {
            pair: root.start(),
            after: root.played().clone(),
            side: self.side,
            engine: feed.engine.name,
            fingerprint: feed.engine.fingerprint,
            nodes: self.nodes,
            ending,
            positions,
            branches,
        })
    }

    /// How many positions are chosen at a time. A small wave follows the values more closely, and a
    /// large one keeps more workers busy. It must not depend on the workers, or the tree would.
    fn wave_size(&self) -> usize {
        4 * (self.searches / 64).clamp(1, 16)
    }
}

/// Hands out a tree's searches, a wave at a time.
struct Waves {
    growth: Growth,
    setting: MovesSetting,
    engine: EngineIdentity,
    wave_size: usize,
    wave: Vec<Leaf>,
    /// How many positions of the wave have been handed out.
    handed_out: usize,
    /// The wave's results so far, by the UCI moves to their positions.
    results: HashMap<String, Analysis>,
    progress: Progress,
}

impl Waves {
    fn new(plan: &TreePlan, root: &Opening, setting: MovesSetting, engine: EngineIdentity) -> Self {
        Self {
            growth: Growth::new(root.clone(), plan.side),
            setting,
            engine,
            wave_size: plan.wave_size(),
            wave: Vec::new(),
            handed_out: 0,
            results: HashMap::new(),
            progress: Progress::new("searches", 0, plan.searches),
        }
    }

    fn searches_left(&self) -> usize {
        (self.progress.total - self.progress.done) as usize
    }

    /// Gives the tree the wave's results in the wave's order, and not in the order in which they arrived.
    fn end_wave(&mut self) -> Result<()> {
        self.handed_out = 0;
        for leaf in mem::take(&mut self.wave) {
            let Some(analysis) = self.results.remove(&leaf.opening.played().uci()) else {
                continue;
            };
            if let Some(moves) = Moves::read(&leaf.opening, &analysis, &self.engine, usize::MAX)? {
                self.growth.add_search(leaf, moves);
            }
        }
        Ok(())
    }
}

impl Feed for Waves {
    fn next_job(&mut self, _: &mut Journal) -> Result<Option<Job>> {
        if self.results.len() == self.wave.len() {
            self.end_wave()?;
            self.wave = self.growth.take_likeliest(self.wave_size.min(self.searches_left()));
        }
        let Some(leaf) = self.wave.get(self.handed_out) else { return Ok(None) };
        self.handed_out += 1;
        Ok(Some(self.setting.job(&leaf.opening)))
    }

    fn on_result(&mut self, record: &Record) {
        if let Record::Analysis { analysis, .. } = record {
            self.results.insert(analysis.after.clone(), analysis.clone());
            self.progress.done += 1;
        }
    }

    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn nodes_due(&self) -> f64 {
        self.searches_left() as f64 * self.setting.nodes.get() as f64
    }
}
