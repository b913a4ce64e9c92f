use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mbi_dataset::{Journal, RecordPlace};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, EngineIdentity, EngineOptions, Reading};
use mbi_stats::RankBy;

use crate::{
    Consensus, Error, ErrorKind, Kind, PgnVariant, Result, Study,
    builtin::Companions,
    moves::MovesSetting,
    registry::Registered,
    stored::{Manifest, read_manifest},
    workflow::{Rows, Workflow},
};

pub(crate) const BUILT_IN: &str = "the built-in data";

/// The results of a run as they stood when it was opened. It needs no engine and takes no lock, so
/// it works while the run goes on.
///
/// ```
/// use chess960_balance::{Run, Sp};
///
/// let index = Run::builtin()?.index()?;
/// let classical = index.get(Sp::CLASSICAL).expect("the built-in data has all 960");
/// println!("{:?} centipawns, index {:?}", classical.eval_cp, classical.mbi);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug)]
pub struct Run {
    home: Home,
    pub(crate) manifest: Manifest,
    pub(crate) journal: Arc<Journal>,
    reading: Reading,
    pub(crate) rank_by: RankBy,
    /// The budget that the reader has asked for, among those of an index.
    pub(crate) at: Option<Budget>,
    /// The search for first moves that the reader has asked for.
    pub(crate) moves_of: Option<MovesSetting>,
    pub(crate) pgn_variant: PgnVariant,
    pub(crate) study: Option<Arc<Study>>,
    /// One that the reader has given it.
    pub(crate) consensus: Option<Arc<Consensus>>,
    /// Only the built-in index has them.
    pub(crate) companions: Option<&'static Companions>,
}

/// Where a run's results are.
#[derive(Debug, Clone)]
pub(crate) enum Home {
    Folder(PathBuf),
    BuiltIn,
    Memory,
}

impl Run {
    /// Opens a run folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        Ok(Self::new(Home::Folder(folder.into()), read_manifest(folder)?, Journal::open(folder)?))
    }

    pub(crate) fn new(home: Home, manifest: Manifest, journal: Journal) -> Self {
        let reading = manifest.run.workflow().steering_reading().unwrap_or_default();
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
            companions: None,
            pgn_variant: PgnVariant::default(),
        }
    }

    /// The same results, to be read in another way.
    pub(crate) fn view(&self) -> Self {
        let (home, manifest) = (self.home.clone(), self.manifest.clone());
        Self {
            home,
            manifest,
            journal: Arc::clone(&self.journal),
            study: self.study.clone(),
            consensus: self.consensus.clone(),
            ..*self
        }
    }

    /// Reads an index by this rule. The reading of pairs steered their search, so it cannot change.
    pub fn with_reading(self, reading: Reading) -> Result<Self> {
        match self.workflow().steering_reading() {
            Some(own) if own != reading => Err(ErrorKind::FixedReading.refusal(format!(
                ": the {own} reading chose which of these pairs were searched, so leave out \
                 --reading, or start another run"
            ))),
            _ => Ok(Self { reading, ..self }),
        }
    }

    /// Reads an index at this one of its [budgets](Run::budgets). Otherwise it is read at the
    /// deepest that is complete, or while none is, at the one with the most results.
    pub fn at(self, nodes: Budget) -> Result<Self> {
        let budgets = self.budgets();
        if budgets.contains(&nodes) {
            return Ok(Self { at: Some(nodes), ..self });
        }
        let way_out = match &budgets[..] {
            [] if !self.has_pairs() => "it has only first moves, so add a budget with `run`".into(),
            [] => "each pair is read at its deepest stage, so filter with --min-nodes".into(),
            budgets => format!("give --at with one of {}", list_budgets(budgets)),
        };
        let rest = format!(" {nodes} nodes in {}: {way_out}", self.place().display());
        Err(ErrorKind::BudgetNotInRun.refusal(rest))
    }

    /// The budgets that an index has planned, the smallest first. Pairs have stages instead.
    pub fn budgets(&self) -> Vec<Budget> {
        self.workflow().budgets()
    }

    /// Ranks an index by this rule.
    #[must_use]
    pub fn with_rank_by(self, rank_by: RankBy) -> Self {
        Self { rank_by, ..self }
    }

    /// Names Chess960 so in the PGN that it writes.
    #[must_use]
    pub fn with_pgn_variant(self, pgn_variant: PgnVariant) -> Self {
        Self { pgn_variant, ..self }
    }

    /// Gives its report a section on these real games.
    #[must_use]
    pub fn with_study(self, study: Study) -> Self {
        Self { study: Some(study.into()), ..self }
    }

    pub(crate) fn with_moves_of(self, setting: MovesSetting) -> Self {
        Self { moves_of: Some(setting), ..self }
    }

    /// The run's folder. The built-in data has none, nor has a search that was not stored.
    pub fn folder(&self) -> Option<&Path> {
        if let Home::Folder(folder) = &self.home { Some(folder) } else { None }
    }

    /// What it searches.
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
        format!("{}: {}", self.place_in_words(), self.setting())
    }

    pub(crate) fn place_in_words(&self) -> String {
        match &self.home {
            Home::Folder(folder) => folder.display().to_string(),
            Home::BuiltIn => "built-in data".into(),
            Home::Memory => "searched now".into(),
        }
    }

    /// The same without the folder, for what is handed to others.
    pub fn setting(&self) -> String {
        let budget = self.workflow().describe_budget(self);
        let (engine, options, reading) = (&self.engine().name, self.options(), self.reading);
        let is_usual = reading == Reading::default();
        let reading = if is_usual { String::new() } else { format!(", {reading} reading") };
        format!("{engine}, {budget}, {options}{reading}")
    }

    /// Which records failed their checksum, if any did. They count as never stored.
    pub fn damage_note(&self) -> Option<String> {
        damage_note(self.journal.damaged())
    }

    /// How this run writes a start: `518` in an index, and `518/534` elsewhere.
    pub fn name_of(&self, start: Pair) -> String {
        self.workflow().number_of(start).map_or_else(|| start.to_string(), |sp| sp.to_string())
    }

    /// Whether its starts may have two different ranks.
    pub(crate) fn has_pairs(&self) -> bool {
        self.workflow().number_of(Sp::CLASSICAL.into()).is_none()
    }

    pub(crate) fn workflow(&self) -> &dyn Workflow {
        self.manifest.run.workflow()
    }

    pub(crate) fn rows(&self) -> Result<Box<dyn Rows + '_>> {
        self.workflow().rows(self)
    }

    /// The plan, for what only one workflow can do.
    pub(crate) fn plan<W: Registered>(&self) -> Result<&W> {
        W::within(&self.manifest.run.plan).ok_or_else(|| self.is_not(W::KIND))
    }

    /// The budget of an index, or the least at which a pair counts as verified.
    pub(crate) fn full_budget(&self) -> Budget {
        self.workflow().full_budget(self)
    }

    pub(crate) fn is_not(&self, wanted: Kind) -> Error {
        ErrorKind::WrongKindOfRun.refusal(format!(
            " {wanted}, and {} holds {}: name another folder with --dir",
            self.place().display(),
            self.kind()
        ))
    }

    fn place(&self) -> &Path {
        match &self.home {
            Home::Folder(folder) => folder,
            Home::BuiltIn => Path::new(BUILT_IN),
            Home::Memory => Path::new("this search"),
        }
    }
}

/// `1M, 8M`.
pub(crate) fn list_budgets(budgets: &[Budget]) -> String {
    Vec::from_iter(budgets.iter().map(Budget::to_string)).join(", ")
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
