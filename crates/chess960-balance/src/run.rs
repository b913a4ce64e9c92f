//! A run folder that is open for reading.
//!
//! This layer holds the records. It does not rank or show them.

pub(crate) mod builtin;
pub(crate) mod outcome;
pub(crate) mod screen;

use std::{ops::Deref, path::Path, sync::Arc};

use mbi_dataset::{Journal, RecordPlace};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, EngineIdentity, EngineOptions, Reading};

use crate::base::error::{Error, ErrorKind, Refusal, Result, refusal};
use crate::base::hint::{Action, Setting};
use crate::base::provenance::Origin;
use crate::engine::task::Task;
use crate::plan::index::list_budgets;
use crate::plan::kind::{Kind, Plan, StoredPlan};
use crate::plan::manifest::{Manifest, read_manifest};
use crate::plan::missing::Missing;
use crate::run::builtin::BuiltinPart;

/// The records of a run as they stood when it was opened. It needs no engine and takes no lock, so
/// it works while the run goes on. A clone shares the records, so it is cheap.
///
/// [`Run::values`] ranks the records, and the methods that show results are short for those of
/// [`Values`](crate::Values).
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
    pub(crate) origin: Origin,
    /// Which part of the built-in data it is, if it is one.
    pub(crate) part: Option<BuiltinPart>,
    pub(crate) manifest: Arc<Manifest>,
    pub(crate) journal: Records,
    reading: Reading,
}

/// A run's journal. That of a built-in part is unpacked when it is first used, since most look-ups
/// need only the summary.
#[derive(Debug, Clone)]
pub(crate) enum Records {
    Open(Arc<Journal>),
    Packed(BuiltinPart),
}

impl Deref for Records {
    type Target = Journal;

    fn deref(&self) -> &Journal {
        match self {
            Self::Open(journal) => journal,
            Self::Packed(part) => part.journal(),
        }
    }
}

impl From<Journal> for Records {
    fn from(journal: Journal) -> Self {
        Self::Open(journal.into())
    }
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
        let manifest = read_manifest(folder)?;
        Ok(Self::new(Origin::Folder(folder.into()), manifest, Journal::open(folder)?))
    }

    pub(crate) fn new(
        origin: Origin,
        manifest: impl Into<Arc<Manifest>>,
        journal: impl Into<Records>,
    ) -> Self {
        let manifest = manifest.into();
        let reading = manifest.run.plan.steering_reading().unwrap_or_default();
        Self { origin, part: None, manifest, journal: journal.into(), reading }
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
                [Setting::Reading.omitted()],
                "the reading cannot change: the {own} reading chose which of these pairs were \
                 searched, so keep to that, or start another run"
            )),
            _ => Ok(Self { reading, ..self }),
        }
    }

    /// The budget that a reader has asked for, if the run has it, or else the [full one](Run::full_budget).
    pub(crate) fn budget_to_read(&self, wanted: Option<Budget>) -> Result<Budget> {
        let Some(nodes) = wanted else { return Ok(self.full_budget()) };
        let budgets = self.budgets();
        if budgets.contains(&nodes) {
            return Ok(nodes);
        }
        let lack = format!("there is no ranking at {nodes} nodes in {}", self.place());
        Err(if self.has_pairs() {
            refusal!(
                MissingData,
                [Setting::MinNodes],
                "{lack}: each pair is read at its deepest stage, so filter by the budget"
            )
        } else if budgets.is_empty() {
            refusal!(
                MissingData,
                [Action::SearchIndex],
                "{lack}: it has only rated moves, so search its starts first"
            )
        } else {
            refusal!(MissingData, [Setting::At], "{lack}: take one of {}", list_budgets(&budgets))
        })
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
        let games = validation.map_or(0, |plan| plan.jobs().left(self.games()));
        Ok(Missing { games, ..self.any_plan().missing(&self.journal)? })
    }

    /// The run's folder. The built-in data has none, nor has a search that was not stored.
    pub fn folder(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    /// Whether its pairs were chosen because they seemed even, as the built-in ones were.
    pub(crate) fn is_shortlist(&self) -> bool {
        self.part == Some(BuiltinPart::Pairs)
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
        format!("{}: {}", self.origin, self.setting(self.full_budget()))
    }

    /// The engine, the budget `nodes` and the options, without the folder's path.
    pub(crate) fn setting(&self, nodes: Budget) -> String {
        self.setting_of(nodes, "pairs that a hunt tried")
    }

    /// The same, with a hunt's pairs described in these words.
    pub(crate) fn setting_of(&self, nodes: Budget, hunted_pairs: &str) -> String {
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
            Plan::Pairs(_) if self.origin == Origin::Unstored => format!("{nodes} nodes"),
            Plan::Pairs(_) if self.is_shortlist() => {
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

    /// Which records are damaged, as long as the run lacks work that may have been theirs. They count as
    /// never stored.
    pub fn damage_note(&self) -> Option<String> {
        let note = damage_note(self.folder().map_or(&[], |_| self.journal.damaged()))?;
        let is_complete = self.missing().is_ok_and(|missing| missing == Missing::default());
        (!is_complete).then_some(note)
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

    /// For an index, its deepest budget that is complete, or while none is, the one with the most
    /// results. For pairs, the least budget at which one counts as verified.
    pub(crate) fn full_budget(&self) -> Budget {
        match self.any_plan() {
            // A built-in part is complete or has a single budget, so it need not be unpacked for this.
            Plan::Index(_) if self.part.is_some() => self.any_plan().deepest_budget(),
            Plan::Index(plan) => plan.fullest_budget(&self.journal),
            Plan::Pairs(plan) => plan.stages.verified_nodes(),
            Plan::Hunt(plan) => plan.nodes,
        }
    }

    pub(crate) fn wrong_kind(&self, wanted: Kind) -> Error {
        let mut hints = vec![Setting::Folder.into()];
        if self.kind().hint() != wanted.hint() {
            hints.push(self.kind().hint());
        }
        let message = format!(
            "this needs {wanted}, and {} holds {}: name another folder",
            self.place(),
            self.kind()
        );
        Refusal { kind: ErrorKind::Mismatch, message, hints }.into()
    }

    /// Where the records are, in words that can follow "in".
    fn place(&self) -> String {
        match &self.origin {
            Origin::BuiltIn => builtin::NAME.into(),
            Origin::Unstored => "this search".into(),
            other => other.to_string(),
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
