use std::{collections::BTreeSet, fmt, num::NonZeroU8, path::Path, str::FromStr};

use mbi_dataset::Record;
use mbi_positions::Sp;
use mbi_records::Budget;
use mbi_uci::Abilities;
use serde::{Deserialize, Serialize};

use super::{Moves, MovesSetting, Opening};
use crate::{
    Compute, Error, ErrorKind, Outcome, Result,
    index::StoredIndex,
    setters::setters,
    work::{Request, perform_all},
};

/// How many moves to rate: a number from 1, or `all`. The default is 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines(NonZeroU8);

impl Lines {
    /// Every legal move. No position has more than 218.
    pub const ALL: Self = Self(NonZeroU8::MAX);

    /// The best `count` moves, or all where there are no more.
    pub fn best(count: usize) -> Result<Self> {
        let count = NonZeroU8::new(count.try_into().unwrap_or(u8::MAX));
        count.map(Self).ok_or_else(|| ErrorKind::NoLines.refusal(""))
    }

    /// How many that is in this position.
    pub(crate) fn count_in(self, opening: &Opening) -> u32 {
        u32::from(self.0.get()).min(opening.position.legal_move_count() as u32)
    }
}

impl Default for Lines {
    fn default() -> Self {
        Self(const { NonZeroU8::new(5).unwrap() })
    }
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("all") {
            Ok(Self::ALL)
        } else {
            Self::best(text.parse().unwrap_or(0))
        }
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL { f.pad("all") } else { self.0.fmt(f) }
    }
}

/// A search for the best moves: of one position now, or of every start of a run folder.
///
/// ```
/// use chess960_balance::{Budget, Compute, MovesPlan, Opening, Sp};
///
/// let opening = Opening::after(Sp::CLASSICAL.into(), "e4 c5")?;
/// let found = MovesPlan::new().nodes(Budget::new(20_000)?).search(&opening, &Compute::new())?;
/// for rated in &found.moves {
///     println!("{} is {}: {}", rated.first, rated.score, rated.pv);
/// }
/// assert_eq!(found.moves.len(), 5);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct MovesPlan {
    nodes: Option<Budget>,
    lines: Option<Lines>,
    positions: Option<Vec<Sp>>,
}

impl MovesPlan {
    /// Five moves, or what the folder has planned.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The budget of each search. Only a folder that has first moves planned does without it.
        nodes: Budget,
        /// How many moves to rate.
        lines: Lines,
        /// Starts that join those of the folder. Without them, a new folder gets all 960.
        positions: Vec<Sp>,
    }

    /// Searches one position now, and stores nothing.
    pub fn search(&self, opening: &Opening, compute: &Compute) -> Result<Moves> {
        let setting = self.setting(&BTreeSet::new())?;
        let mut pool = compute.start_pool(None)?;
        check_engine(pool.abilities(), setting.lines.count_in(opening))?;
        let records = perform_all(&mut pool, "searches", &[setting.job(opening)], compute)?;
        let [Record::Analysis { analysis, .. }] = &records[..] else {
            return Err(Error::impossible("an analysis gave another record"));
        };
        Moves::read(opening, analysis, pool.identity(), usize::MAX)?.ok_or_else(|| {
            ErrorKind::TooFewNodes.refusal(format!(" {} moves: raise --nodes", analysis.lines))
        })
    }

    /// Analyses each start of the folder's index that lacks it, storing each result as it comes. A
    /// folder without a run gets an index that has no budget yet. See [`Run::moves`](crate::Run::moves).
    pub fn run(&self, folder: impl AsRef<Path>, compute: &Compute) -> Result<Outcome> {
        let request = || {
            Request::new(folder.as_ref(), compute).planning(|own: Option<&StoredIndex>, _| {
                let mut plan = StoredIndex::joined_by(own, self.positions.as_deref())?;
                plan.moves.insert(self.setting(&plan.moves)?);
                Ok(plan)
            })
        };
        let plan: StoredIndex = request().plan()?;
        let setting = self.setting(&plan.moves)?;
        let most_lines =
            plan.starts().map(|sp| setting.lines.count_in(&sp.into())).max().unwrap_or(1);
        let task = setting.task_name();
        let request =
            request().in_charge_of(&task).needing(move |engine| check_engine(engine, most_lines));
        let outcome = request.perform(&task, |session| session.work(&task))?;
        outcome.map_run(|run| Ok(run.with_moves_of(setting)))
    }

    /// The deepest of those `planned` that agrees with what is set here, or else a new one.
    fn setting(&self, planned: &BTreeSet<MovesSetting>) -> Result<MovesSetting> {
        let agrees = |known: &&MovesSetting| {
            self.nodes.is_none_or(|nodes| nodes == known.nodes)
                && self.lines.is_none_or(|lines| lines == known.lines)
        };
        let new =
            self.nodes.map(|nodes| MovesSetting { nodes, lines: self.lines.unwrap_or_default() });
        let setting = planned.iter().rfind(agrees).copied().or(new);
        setting.ok_or_else(|| ErrorKind::NoMovesBudget.refusal(", such as --nodes 1M"))
    }
}

fn check_engine(engine: Abilities, lines: u32) -> Result<()> {
    let lack = match engine.most_lines {
        most if most >= lines => return Ok(()),
        1 => "has no MultiPV option".into(),
        most => format!("takes a MultiPV of at most {most}"),
    };
    Err(ErrorKind::NoMultiPv
        .refusal(format!(" {lines} moves, because it {lack}: use Stockfish, or lower --lines")))
}
