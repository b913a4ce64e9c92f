//! The hints of the errors that come from the other crates.

use mbi_dataset::DatasetError;
use mbi_events::{EventError, Text};
use mbi_positions::PositionError;
use mbi_runner::{PoolError, slurm::SlurmError};
use mbi_uci::EngineError;

use super::Error;
use crate::base::hint::{Action, Hint, Setting};

impl Error {
    /// The settings and jobs that would mend this error, for a program to put into its own words.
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
            Self::Event(error) => of_event(error),
            Self::Engine(error) | Self::Pool(PoolError::KeepsFailing(_, error)) => of_engine(error),
            Self::Pool(PoolError::TooManyWorkers(_)) => vec![Setting::Workers.into()],
            Self::Slurm(SlurmError::NeverStarts { .. }) => vec![Setting::SbatchArg.into()],
            Self::Dataset(error) => of_dataset(error),
            #[cfg(feature = "import")]
            Self::Import(error) => error.remedies().into_iter().map(of_remedy).collect(),
            Self::Position(PositionError::Asymmetric(_)) => vec![Action::UsePairs.into()],
            _ => Vec::new(),
        }
    }
}

fn of_event(error: &EventError) -> Vec<Hint> {
    use EventError as E;
    let hint = match error {
        E::TooLong { text: Text::Seed, .. } | E::BlankSeed | E::SeedUsed(_) => Setting::Seed.into(),
        E::TooLong { text: Text::Name, .. } => Setting::Name.into(),
        E::TooLong { text: Text::Reason, .. } | E::BlankReason => Setting::Reason.into(),
        E::CountOutOfRange => return vec![Setting::Count.into(), Action::Export.into()],
        E::TooFewCandidates { .. } => Setting::Count.into(),
        E::RoundsOutOfRange { .. } | E::NoRoundsAdded => Setting::Rounds.into(),
        E::NoSpareCandidates(_) => Setting::ExcludeFile.into(),
        E::Unreadable(_) => Action::CreateEvent.into(),
        E::AllDrawn(_) => Action::ExtendEvent.into(),
        E::NotDue { .. } | E::NotDrawn(_) => Action::CheckEvent.into(),
        E::SeedLooksUsed(_) | E::SeedNotPlain => Setting::Force.into(),
        E::NewerFormat(_) | E::Unsound(_) => return Vec::new(),
    };
    vec![hint]
}

fn of_engine(error: &EngineError) -> Vec<Hint> {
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

fn of_dataset(error: &DatasetError) -> Vec<Hint> {
    match error {
        DatasetError::Foreign(_) => vec![Setting::Folder.into()],
        DatasetError::Busy(..) => vec![Setting::Shard.to("I/N")],
        error if error.is_repairable() => vec![Action::Repair.into()],
        DatasetError::Conflict(..) => vec![Action::Verify.into()],
        _ => Vec::new(),
    }
}

#[cfg(feature = "import")]
fn of_remedy(remedy: mbi_import::Remedy) -> Hint {
    use mbi_import::Remedy;

    fn set_or_change(setting: Setting, value: Option<impl ToString>) -> Hint {
        value.map_or(setting.into(), |value| setting.to(value))
    }
    match remedy {
        Remedy::Key(column) => set_or_change(Setting::Key, column),
        Remedy::Column(column) => set_or_change(Setting::Column, column),
        Remedy::Unit(unit) => set_or_change(Setting::Unit, unit),
        Remedy::Numbering(first) => set_or_change(Setting::Numbering, first),
        Remedy::ReadAsPairs => Action::UsePairs.into(),
    }
}
