//! A run folder that is open for reading.
//!
//! A run is an *index* of the 960 starts, a *staged search* of pairs at rising budgets, or a *hunt*
//! for a given number of pairs that meet a goal.
//!
//! This layer holds the records. It does not rank or show them.

pub(crate) mod builtin;
pub(crate) mod outcome;
pub(crate) mod screen;

use std::{ops::Deref, path::Path, sync::Arc};

use mbi_dataset::{Journal, RecordPlace};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, EngineIdentity, EngineOptions, Reading};

use crate::base::error::{Error, ErrorKind, Refusal, Result, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::provenance::Origin;
use crate::engine::task::Task;
use crate::plan::index::{StoredIndex, list_budgets};
use crate::plan::kind::{Kind, Plan, StoredPlan};
use crate::plan::manifest::{Manifest, read_manifest};
use crate::plan::missing::Missing;
use crate::run::builtin::BuiltinPart;

/// The records of a run, as they stood when it was opened.
///
/// A `Run` needs no engine and takes no lock, so it can be opened while a search is still writing
/// to the folder. A clone shares the records, so it is cheap.
///
/// [`Run::values`] ranks the records. Most other methods that give results are shorthand for the
/// methods of [`Values`](crate::Values).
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
    /// The part of the built-in data that this run is, or `None` for a user's run.
    pub(crate) part: Option<BuiltinPart>,
    pub(crate) manifest: Arc<Manifest>,
    pub(crate) journal: Records,
    reading: Reading,
}

/// A run's journal. The journal of a built-in part is unpacked on first use, because most look-ups
/// need only the packed summary.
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

    /// Creates a run. A run of pairs gets the reading that it was searched by, and an index gets
    /// the default reading.
    pub(crate) fn new(
        origin: Origin,
        manifest: impl Into<Arc<Manifest>>,
        journal: impl Into<Records>,
    ) -> Self {
        let manifest = manifest.into();
        let reading = manifest.run.plan.steering_reading().unwrap_or_default();
        Self { origin, part: None, manifest, journal: journal.into(), reading }
    }

    /// Sets the rule that picks each value from an engine's output.
    ///
    /// An index can be read by either rule. In a run of pairs, the reading decided which pairs were
    /// searched, so it cannot change.
    ///
    /// # Errors
    ///
    /// Fails for a run of pairs that was searched by another reading.
    pub fn with_reading(self, reading: Reading) -> Result<Self> {
        if let Some(stored) = self.stored_plan().steering_reading()
            && stored != reading
        {
            refuse!(
                InvalidSetting,
                [Setting::Reading.omitted()],
                "the reading cannot change: the {stored} reading chose which of these pairs were \
                 searched, so keep to that, or start another run"
            );
        }
        Ok(Self { reading, ..self })
    }

    /// Returns the `wanted` budget, or the [default budget](Run::default_budget) if none is wanted.
    /// Fails if the run has no ranking at the wanted budget.
    pub(crate) fn budget_to_read(&self, wanted: Option<Budget>) -> Result<Budget> {
        let Some(nodes) = wanted else { return Ok(self.default_budget()) };
        let budgets = self.budgets();
        if budgets.contains(&nodes) {
            return Ok(nodes);
        }
        let problem = format!("there is no ranking at {nodes} nodes in {}", self.location());
        if self.has_pairs() {
            refuse!(
                MissingData,
                [Setting::MinNodes],
                "{problem}: each pair is read at its deepest stage, so filter by the budget"
            );
        }
        if budgets.is_empty() {
            refuse!(
                MissingData,
                [Action::SearchIndex],
                "{problem}: it has only rated moves, so search its starts first"
            );
        }
        refuse!(MissingData, [Setting::At], "{problem}: take one of {}", list_budgets(&budgets));
    }

    /// Returns the budgets that an index has planned, the smallest first. A run of pairs has stages
    /// instead, and returns none.
    pub fn budgets(&self) -> Vec<Budget> {
        self.stored_plan().budgets()
    }

    /// Returns the work that the run has planned but not done. A
    /// [doubling](crate::pairs::Doublings) counts once its pairs are chosen.
    ///
    /// # Errors
    ///
    /// Fails if a record can no longer be read from the folder.
    pub fn missing(&self) -> Result<Missing> {
        let validation = self.manifest.run.validation.as_ref();
        let games = validation.map_or(0, |plan| plan.jobs().left(self.games_journal()));
        Ok(Missing { games, ..self.stored_plan().missing(&self.journal)? })
    }

    /// Returns the run's folder, or `None` for built-in data and for a search that was not stored.
    pub fn folder(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    /// Returns whether this is the built-in shortlist, whose pairs were chosen for seeming even.
    pub(crate) fn is_shortlist(&self) -> bool {
        self.part == Some(BuiltinPart::Pairs)
    }

    /// Returns the kind of run, such as an index or a hunt.
    pub fn kind(&self) -> Kind {
        self.manifest.run.plan.kind()
    }

    /// Returns the engine. If several binaries with the same fingerprint did the work, this is the
    /// first by name.
    pub fn engine(&self) -> &EngineIdentity {
        self.manifest.engine()
    }

    /// Returns the engine's options.
    pub fn options(&self) -> &EngineOptions {
        &self.manifest.options
    }

    /// Returns the rule that picks each value from the engine's output.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Returns one line on where the numbers come from: the folder, the engine, the budget, the
    /// options, and the reading unless it is the default.
    pub fn source(&self) -> String {
        format!("{}: {}", self.origin, self.setting(self.default_budget()))
    }

    /// Describes the engine, the budget `nodes` and the options, without the folder's path.
    pub(crate) fn setting(&self, nodes: Budget) -> String {
        self.setting_with_hunt_label(nodes, "pairs that a hunt tried")
    }

    /// Like [`Run::setting`], but describes the pairs of a hunt as `hunt_label`.
    pub(crate) fn setting_with_hunt_label(&self, nodes: Budget, hunt_label: &str) -> String {
        let budget = match self.stored_plan() {
            Plan::Index(plan) if plan.nodes.is_none() => describe_moves_only(plan).into(),
            Plan::Index(_) => format!("{nodes} nodes"),
            Plan::Pairs(_) if self.origin == Origin::Unstored => format!("{nodes} nodes"),
            Plan::Pairs(_) if self.is_shortlist() => {
                format!("a shortlist of likely even pairs, full depth from {nodes} nodes")
            }
            Plan::Pairs(_) => format!("full depth from {nodes} nodes"),
            Plan::Hunt(_) => format!("{nodes} nodes, {hunt_label}"),
        };

        let mut setting = format!("{}, {budget}, {}", self.engine().name, self.options());
        if self.reading != Reading::default() {
            setting += &format!(", {} reading", self.reading);
        }
        setting
    }

    /// Returns a note that names the damaged records in the folder, which count as never stored.
    ///
    /// Returns `None` if no record is damaged, or if the run is complete without the damaged
    /// records.
    pub fn damage_note(&self) -> Option<String> {
        // Return early for a run without a folder. It cannot be damaged, and looking at a built-in
        // journal would unpack it.
        self.folder()?;
        let note = damage_note(self.journal.damaged())?;
        let is_complete = self.missing().is_ok_and(|missing| missing == Missing::default());
        if is_complete { None } else { Some(note) }
    }

    /// Returns a start's name in this run: `518` in an index, and `518/534` in a run of pairs.
    pub fn name_of(&self, start: Pair) -> String {
        if self.has_pairs() { start.to_string() } else { start.name() }
    }

    /// Returns a start's number, or `None` in a run of pairs.
    pub(crate) fn number_of(&self, start: Pair) -> Option<Sp> {
        if self.has_pairs() { None } else { start.symmetric() }
    }

    /// Returns whether the run's starts may have two different back ranks.
    pub(crate) fn has_pairs(&self) -> bool {
        match self.stored_plan() {
            Plan::Index(_) => false,
            Plan::Pairs(_) | Plan::Hunt(_) => true,
        }
    }

    /// Returns the stored plan, whatever its kind.
    pub(crate) fn stored_plan(&self) -> &Plan {
        &self.manifest.run.plan
    }

    /// Returns the stored plan if it is of the kind `P`, and fails for any other kind of run.
    pub(crate) fn plan<P: StoredPlan>(&self) -> Result<&P> {
        P::from_plan(self.stored_plan()).ok_or_else(|| self.wrong_kind_error(P::KIND))
    }

    /// Returns the budget at which the run is read by default.
    ///
    /// For an index, that is the deepest complete budget, or the budget with the most results if
    /// none is complete. For pairs, it is the smallest budget at which a pair counts as verified.
    pub(crate) fn default_budget(&self) -> Budget {
        match self.stored_plan() {
            // A built-in part is complete or has a single budget, so take its deepest budget
            // without unpacking its journal.
            Plan::Index(_) if self.part.is_some() => self.stored_plan().deepest_budget(),
            Plan::Index(plan) => plan.fullest_budget(&self.journal),
            Plan::Pairs(plan) => plan.stages.verified_nodes(),
            Plan::Hunt(plan) => plan.nodes,
        }
    }

    /// Returns the error for an operation that needs a run of the `wanted` kind.
    pub(crate) fn wrong_kind_error(&self, wanted: Kind) -> Error {
        let mut hints = vec![Setting::Folder.into()];
        if self.kind().hint() != wanted.hint() {
            hints.push(self.kind().hint());
        }
        let message = format!(
            "this needs {wanted}, and {} holds {}: name another folder",
            self.location(),
            self.kind()
        );
        Refusal { kind: ErrorKind::Mismatch, message, hints }.into()
    }

    /// Returns where the records are, as a phrase that can follow "in".
    fn location(&self) -> String {
        match &self.origin {
            Origin::BuiltIn => builtin::NAME.into(),
            Origin::Unstored => "this search".into(),
            other => other.to_string(),
        }
    }
}

/// Says what an index holds when it has planned no search of the starts themselves.
fn describe_moves_only(plan: &StoredIndex) -> &'static str {
    let has_first_moves = !plan.moves.is_empty();
    let has_replies = !plan.replies.is_empty();
    match (has_first_moves, has_replies) {
        (false, false) => "no budget",
        (true, false) => "first moves only",
        (false, true) => "replies only",
        (true, true) => "first moves and replies only",
    }
}

/// Returns a note that names the first damaged record and counts the others, if there are any.
pub(crate) fn damage_note(damaged: &[RecordPlace]) -> Option<String> {
    let (first, others) = damaged.split_first()?;
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!(
        "ignoring the damaged record at {first}{more}; running again redoes whatever is missing"
    ))
}
