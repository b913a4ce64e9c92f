//! A run folder that is open for reading.
//!
//! This layer holds the records and the choices of the reader. It does not rank or show them.

pub(crate) mod builtin;
pub(crate) mod outcome;
pub(crate) mod screen;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mbi_dataset::{Journal, RecordPlace};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, EngineIdentity, EngineOptions, Reading};
use mbi_stats::RankBy;

use crate::base::consensus::Consensus;
use crate::base::error::{Error, Result, refusal};
use crate::base::study::Study;
use crate::engine::task::Task;
use crate::plan::index::list_budgets;
use crate::plan::kind::{Kind, Plan, StoredPlan};
use crate::plan::manifest::{Manifest, read_manifest};
use crate::plan::missing::Missing;
use crate::plan::moves::{MovesSetting, Turn};
use crate::run::builtin::BuiltinPart;

pub(crate) const BUILT_IN: &str = "the built-in data";

/// The results of a run as they stood when it was opened. It needs no engine and takes no lock, so
/// it works while the run goes on. A clone shares the records, so it is cheap.
///
/// ```
/// use chess960_balance::{Run, Sp};
///
/// let index = Run::builtin()?.index()?;
/// let classical = index.get(Sp::CLASSICAL).expect("the built-in data has all 960");
/// println!("{:?} centipawns, MBI {:?}", classical.eval_cp, classical.mbi);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Run {
    home: Home,
    pub(crate) manifest: Arc<Manifest>,
    pub(crate) journal: Arc<Journal>,
    reading: Reading,
    pub(crate) rank_by: RankBy,
    /// The budget that the reader has asked for, among those of an index.
    pub(crate) at: Option<Budget>,
    /// The search for first moves or replies that the reader has asked for.
    pub(crate) moves_of: Option<(Turn, MovesSetting)>,
    /// The real games that the reader has set against the run.
    pub(crate) study: Option<Arc<Study>>,
    /// The consensus that the reader has given to the run.
    pub(crate) consensus: Option<Arc<Consensus>>,
}

/// Where a run's results are.
#[derive(Debug, Clone)]
pub(crate) enum Home {
    Folder(PathBuf),
    BuiltIn(BuiltinPart),
    Memory,
}

impl Run {
    /// Opens a run folder.
    ///
    /// # Errors
    ///
    /// Fails if the folder holds no run, is of a later format, cannot be read, or holds records
    /// that disagree or are from another engine.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        Ok(Self::new(Home::Folder(folder.into()), read_manifest(folder)?, Journal::open(folder)?))
    }

    pub(crate) fn new(home: Home, manifest: impl Into<Arc<Manifest>>, journal: Journal) -> Self {
        let manifest = manifest.into();
        let reading = manifest.run.plan.steering_reading().unwrap_or_default();
        Self {
            home,
            manifest,
            journal: Arc::new(journal),
            reading,
            rank_by: RankBy::default(),
            at: None,
            moves_of: None,
            study: None,
            consensus: None,
        }
    }

    /// Reads an index by this rule. The reading of pairs steered their search, so it cannot change.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs that was searched by another reading.
    pub fn with_reading(self, reading: Reading) -> Result<Self> {
        match self.any_plan().steering_reading() {
            Some(own) if own != reading => Err(refusal!(
                InvalidSetting,
                "the reading cannot change: the {own} reading chose which of these pairs were \
                 searched, so leave out --reading, or start another run"
            )),
            _ => Ok(Self { reading, ..self }),
        }
    }

    /// Reads an index at this one of its [budgets](Run::budgets). Otherwise it is read at the
    /// deepest that is complete, or while none is, at the one with the most results.
    ///
    /// # Errors
    ///
    /// Fails if the run has no such budget, and for any run of pairs.
    pub fn at(self, nodes: Budget) -> Result<Self> {
        let budgets = self.budgets();
        if budgets.contains(&nodes) {
            return Ok(Self { at: Some(nodes), ..self });
        }
        let way_out = match &budgets[..] {
            [] if !self.has_pairs() => "it has only rated moves, so add a budget with `run`".into(),
            [] => "each pair is read at its deepest stage, so filter with --min-nodes".into(),
            budgets => format!("give --at with one of {}", list_budgets(budgets)),
        };
        Err(refusal!(
            MissingData,
            "there is no ranking at {nodes} nodes in {}: {way_out}",
            self.place().display()
        ))
    }

    /// The budgets that an index has planned, the smallest first. Pairs have stages instead.
    pub fn budgets(&self) -> Vec<Budget> {
        self.any_plan().budgets()
    }

    /// What the run has planned and not done. Doublings count once their members are chosen.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn missing(&self) -> Result<Missing> {
        let validation = self.manifest.run.validation.as_ref();
        let played = self.games()?;
        let games = validation.map_or(0, |plan| plan.jobs().left(played));
        Ok(Missing { games, ..self.any_plan().missing(&self.journal)? })
    }

    /// Ranks an index by this rule.
    #[must_use]
    pub fn with_rank_by(self, rank_by: RankBy) -> Self {
        Self { rank_by, ..self }
    }

    /// Gives its report a section on these real games.
    #[must_use]
    pub fn with_study(self, study: Study) -> Self {
        Self { study: Some(study.into()), ..self }
    }

    pub(crate) fn with_moves_of(self, turn: Turn, setting: MovesSetting) -> Self {
        Self { moves_of: Some((turn, setting)), ..self }
    }

    /// The run's folder. The built-in data has none, nor has a search that was not stored.
    pub fn folder(&self) -> Option<&Path> {
        if let Home::Folder(folder) = &self.home { Some(folder) } else { None }
    }

    pub(crate) fn is_builtin(&self) -> bool {
        matches!(self.home, Home::BuiltIn(_))
    }

    /// Whether it is the built-in index, which takes its moves and its consensus from other parts.
    pub(crate) fn is_builtin_index(&self) -> bool {
        matches!(self.home, Home::BuiltIn(BuiltinPart::Index))
    }

    pub(crate) fn is_builtin_pairs(&self) -> bool {
        matches!(self.home, Home::BuiltIn(BuiltinPart::Pairs))
    }

    /// What the run searches.
    pub fn kind(&self) -> Kind {
        self.manifest.run.plan.kind()
    }

    /// The engine. Where several binaries that search alike did the work, it is the first by name.
    pub fn engine(&self) -> &EngineIdentity {
        self.manifest.engine()
    }

    /// The engine's options.
    pub fn options(&self) -> &EngineOptions {
        &self.manifest.options
    }

    /// The rule by which its values are read.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// One line on where the numbers come from: folder, engine, budget, options, and the reading
    /// unless it is the usual one.
    pub fn source(&self) -> String {
        format!("{}: {}", self.home_in_words(), self.setting())
    }

    pub(crate) fn home_in_words(&self) -> String {
        match &self.home {
            Home::Folder(folder) => folder.display().to_string(),
            Home::BuiltIn(_) => "built-in data".into(),
            Home::Memory => "searched now".into(),
        }
    }

    /// The engine, budget and options, without the folder's path.
    pub(crate) fn setting(&self) -> String {
        self.setting_of("pairs that a hunt tried")
    }

    /// The same, with a hunt's pairs described in these words.
    pub(crate) fn setting_of(&self, hunted_pairs: &str) -> String {
        let nodes = self.full_budget();
        let budget = match self.any_plan() {
            Plan::Index(plan) if plan.nodes.is_none() => {
                match (plan.moves.is_empty(), plan.replies.is_empty()) {
                    (true, true) => "no budget",
                    (false, true) => "first moves only",
                    (true, false) => "replies only",
                    (false, false) => "first moves and replies only",
                }
                .into()
            }
            Plan::Index(_) => format!("{nodes} nodes"),
            Plan::Pairs(_) if matches!(self.home, Home::Memory) => format!("{nodes} nodes"),
            Plan::Pairs(_) if self.is_builtin_pairs() => {
                format!("a shortlist of likely even pairs, full depth from {nodes} nodes")
            }
            Plan::Pairs(_) => format!("full depth from {nodes} nodes"),
            Plan::Hunt(_) => format!("{nodes} nodes, {hunted_pairs}"),
        };
        let (engine, options, reading) = (&self.engine().name, self.options(), self.reading);
        let is_usual = reading == Reading::default();
        let reading = if is_usual { String::new() } else { format!(", {reading} reading") };
        format!("{engine}, {budget}, {options}{reading}")
    }

    /// Which records are damaged, if any are. They count as never stored.
    pub fn damage_note(&self) -> Option<String> {
        damage_note(self.journal.damaged())
    }

    /// How this run writes a start: `518` in an index, and `518/534` elsewhere.
    pub fn name_of(&self, start: Pair) -> String {
        if self.has_pairs() { start.to_string() } else { start.name() }
    }

    /// The number of a start, in a run that names its starts by number.
    pub(crate) fn number_of(&self, start: Pair) -> Option<Sp> {
        start.symmetric().filter(|_| !self.has_pairs())
    }

    /// Whether its starts may have two different ranks.
    pub(crate) fn has_pairs(&self) -> bool {
        match self.any_plan() {
            Plan::Index(_) => false,
            Plan::Pairs(_) | Plan::Hunt(_) => true,
        }
    }

    /// The stored plan, of whichever kind.
    pub(crate) fn any_plan(&self) -> &Plan {
        &self.manifest.run.plan
    }

    /// The plan, for what only one kind of run can do.
    pub(crate) fn plan<W: StoredPlan>(&self) -> Result<&W> {
        W::within(self.any_plan()).ok_or_else(|| self.wrong_kind(W::KIND))
    }

    /// The budget of an index, or the least at which a pair counts as verified.
    pub(crate) fn full_budget(&self) -> Budget {
        match self.any_plan() {
            Plan::Index(plan) => self.at.unwrap_or_else(|| plan.fullest_budget(&self.journal)),
            Plan::Pairs(plan) => plan.stages.verified_nodes(),
            Plan::Hunt(plan) => plan.nodes,
        }
    }

    pub(crate) fn wrong_kind(&self, wanted: Kind) -> Error {
        refusal!(
            Mismatch,
            "this needs {wanted}, and {} holds {}: name another folder with --dir",
            self.place().display(),
            self.kind()
        )
    }

    fn place(&self) -> &Path {
        match &self.home {
            Home::Folder(folder) => folder,
            Home::BuiltIn(_) => Path::new(BUILT_IN),
            Home::Memory => Path::new("this search"),
        }
    }
}

pub(crate) fn damage_note(damaged: &[RecordPlace]) -> Option<String> {
    let more = match damaged.len() {
        0 => return None,
        1 => String::new(),
        count => format!(" and {} more", count - 1),
    };
    Some(format!(
        "ignoring the damaged record at {}{more}; running again redoes whatever is missing",
        damaged[0]
    ))
}
