//! Maps each error, including those of the lower crates, to the hints that would fix it.

use mbi_dataset::DatasetError;
use mbi_events::{EventError, TextField};
use mbi_positions::PositionError;
use mbi_runner::{PoolError, slurm::SlurmError};
use mbi_uci::EngineError;

use super::Error;
use crate::base::hint::{Action, Hint, Setting};

impl Error {
    /// Returns the settings and actions that would fix this error. A program can translate them
    /// into its own flags and commands.
    ///
    /// ```
    /// use chess960_balance::errors::{Hint, Setting};
    /// use chess960_balance::{Filter, Run};
    ///
    /// let error = Run::builtin()?.draw_list(&Filter::new().min_mbi(101)).unwrap_err();
    /// assert_eq!(error.hints(), [Hint::Change(Setting::MinMbi)]);
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Refused(refusal) => refusal.hints.clone(),
            Self::NoRun(_) => vec![Setting::Folder.into()],
            Self::Event(error) => event_hints(error),
            Self::Engine(error) | Self::Pool(PoolError::KeepsFailing(_, error)) => {
                engine_hints(error)
            }
            Self::Pool(PoolError::TooManyWorkers(_)) => vec![Setting::Workers.into()],
            Self::Slurm(SlurmError::NeverStarts { .. }) => vec![Setting::SbatchArg.into()],
            Self::Dataset(error) => dataset_hints(error),
            #[cfg(feature = "import")]
            Self::Import(error) => error.remedies().into_iter().map(remedy_hint).collect(),
            Self::Position(PositionError::Asymmetric(_)) => vec![Action::UsePairs.into()],
            _ => Vec::new(),
        }
    }
}

fn event_hints(error: &EventError) -> Vec<Hint> {
    use EventError as E;
    match error {
        E::TooLong { text: TextField::Seed, .. } | E::BlankSeed | E::SeedUsed(_) => {
            vec![Setting::Seed.into()]
        }
        E::TooLong { text: TextField::Name, .. } => vec![Setting::Name.into()],
        E::TooLong { text: TextField::Reason, .. } | E::BlankReason => vec![Setting::Reason.into()],
        E::CountOutOfRange => vec![Setting::Count.into(), Action::Export.into()],
        E::TooFewCandidates { .. } => vec![Setting::Count.into()],
        E::RoundsOutOfRange { .. } | E::NoRoundsAdded => vec![Setting::Rounds.into()],
        E::NoSpareCandidates(_) => vec![Setting::ExcludeFile.into()],
        E::Unreadable(_) => vec![Action::CreateEvent.into()],
        E::AllDrawn(_) => vec![Action::ExtendEvent.into()],
        E::NotDue { .. } | E::NotDrawn(_) => vec![Action::CheckEvent.into()],
        E::SeedLooksUsed(_) | E::SeedNotPlain => vec![Setting::Force.into()],
        E::NewerFormat(_) | E::Unsound(_) => Vec::new(),
    }
}

fn engine_hints(error: &EngineError) -> Vec<Hint> {
    match error {
        EngineError::NoEngine => vec![Action::InstallEngine.into(), Setting::Engine.into()],
        EngineError::NotFound(_) => vec![Setting::Engine.into(), Setting::EngineArg.into()],
        EngineError::Frozen { .. } => vec![Setting::EngineTimeout.into()],
        EngineError::BadOption { name, .. } if name.eq_ignore_ascii_case("Hash") => {
            vec![Setting::Hash.into()]
        }
        EngineError::BadOption { name, .. } if name.eq_ignore_ascii_case("Threads") => {
            vec![Setting::Workers.into()]
        }
        _ => Vec::new(),
    }
}

fn dataset_hints(error: &DatasetError) -> Vec<Hint> {
    match error {
        DatasetError::Foreign(_) => vec![Setting::Folder.into()],
        DatasetError::Busy(..) => vec![Setting::Shard.to("I/N")],
        error if error.is_repairable() => vec![Action::Repair.into()],
        DatasetError::Conflict(..) => vec![Action::Verify.into()],
        _ => Vec::new(),
    }
}

#[cfg(feature = "import")]
fn remedy_hint(remedy: mbi_import::Remedy) -> Hint {
    use mbi_import::Remedy;

    fn set_or_change(setting: Setting, value: Option<impl ToString>) -> Hint {
        match value {
            Some(value) => setting.to(value),
            None => Hint::Change(setting),
        }
    }

    match remedy {
        Remedy::Key(column) => set_or_change(Setting::Key, column),
        Remedy::Column(column) => set_or_change(Setting::Column, column),
        Remedy::Unit(unit) => set_or_change(Setting::Unit, unit),
        Remedy::Numbering(first) => set_or_change(Setting::Numbering, first),
        Remedy::ReadAsPairs => Action::UsePairs.into(),
    }
}
