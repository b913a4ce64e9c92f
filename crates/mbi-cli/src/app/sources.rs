//! From the flags to a run folder, or to the sources that a command may read.

use std::path::{Path, PathBuf};

use chess960_balance::{
    BuiltinPart, Consensus, ErrorKind, Run, Sources, Table, Values, errors::DatasetError,
    index::RankBy, runs::Source, tables::StartList,
};

use super::{App, Failure, Program, refuse};

impl App {
    /// The folder that `--dir` names, or else `default`, for work that writes there.
    pub fn folder_or(&self, default: &str) -> Result<PathBuf, Failure> {
        if self.shared.builtin {
            return Err(DatasetError::ReadOnly.into());
        }
        Ok(self.global.dir.clone().unwrap_or(default.into()))
    }

    /// The folder of the run that a command adds to.
    pub fn folder(&self) -> Result<PathBuf, Failure> {
        self.folder_or(self.default_folder())
    }

    pub(crate) fn names_a_source(&self) -> bool {
        self.global.dir.is_some() || self.shared.builtin || self.shared.table.is_some()
    }

    fn default_folder(&self) -> &'static str {
        let is_named = self.names_a_source();
        let has = |folder: &str| !is_named && Path::new(folder).exists();
        match self.program {
            Program::Eval => "mbi-run",
            Program::Asym if has("asym-hunt") && !has("asym-run") => "asym-hunt",
            Program::Asym if has("asym-hunt") => {
                self.note("taking asym-run; for the hunt beside it, give --dir asym-hunt");
                "asym-run"
            }
            Program::Asym => "asym-run",
        }
    }

    /// What this program reads where there is no run.
    pub(crate) fn builtin_part(&self) -> BuiltinPart {
        if self.program == Program::Asym { BuiltinPart::Pairs } else { BuiltinPart::Index }
    }

    /// The sources as the flags name them.
    pub fn sources(&self) -> Result<Sources, Failure> {
        let table = self.shared.table.as_ref().map(|file| {
            let mut options = self.shared.keys.options(0);
            (options.column, options.unit) = (self.shared.column.clone(), self.shared.unit);
            Source::Table(Table::new(file).options(options).credit(self.shared.credit.clone()))
        });
        let named =
            match (&self.global.dir, table.or(self.shared.builtin.then_some(Source::BuiltIn))) {
                (Some(_), Some(_)) => {
                    return refuse(
                        ErrorKind::InvalidSetting,
                        "give either --dir or --builtin or --table",
                    );
                }
                (dir, other) => dir.clone().map(Source::Folder).or(other),
            };
        let consensus = self.shared.consensus.as_deref().map(|file| self.read_consensus(file));
        Ok(self.sources_in(self.default_folder()).named(named).consensus(consensus.transpose()?))
    }

    pub(super) fn sources_in(&self, folder: &str) -> Sources {
        let sources = match self.program {
            Program::Eval => Sources::of_starts(folder),
            Program::Asym => Sources::of_pairs(folder),
        };
        sources.reading(self.shared.reading).rank_by(self.shared.rank_by).at(self.shared.at)
    }

    /// The run for a command that is about a run.
    pub fn open_run(&self) -> Result<Run, Failure> {
        let run = self.sources()?.run()?;
        run.damage_note().into_iter().chain(run.unfinished_note()?).for_each(|gap| self.warn(gap));
        Ok(run)
    }

    /// The values for a command that is about a run or a table.
    pub fn open_values(&self) -> Result<Values, Failure> {
        let values = self.sources()?.values()?;
        self.warn_about(&values).map(|()| values)
    }

    /// Says how a list was read, and warns of what was not used.
    pub(crate) fn tell_how_read(&self, list: &StartList) {
        // An event's draws are no columns, so they have no summary.
        if !list.summary().is_empty() {
            self.note(list.summary());
        }
        list.notes.iter().for_each(|note| self.warn(note));
    }

    /// Says how a table was read, and warns of what a run or a table lacks.
    pub fn warn_about(&self, values: &Values) -> Result<(), Failure> {
        if let Some(how_read) = &values.provenance().how_read {
            self.note(how_read);
        }
        let damage = values.run().and_then(Run::damage_note);
        let gaps = damage.into_iter().chain(values.unfinished_note()?);
        for warning in values.provenance().notes.iter().cloned().chain(gaps) {
            self.warn(warning);
        }
        Ok(())
    }

    /// The values of a run that came another way, by `--reading`, `--rank-by` and `--at`.
    pub fn load(&self, run: Run) -> Result<Values, Failure> {
        let values = self.sources_in("").load(run)?;
        self.warn_about(&values).map(|()| values)
    }

    /// Warns of an index that lacks starts, for a command that picks starts or places one among them.
    pub fn warn_of_subset(&self, values: &Values) {
        if let Some((subset, folder)) = values.subset_note().zip(values.run().and_then(Run::folder))
        {
            self.warn(format!(
                "{subset} That is the run in {}; --builtin has all 960.",
                folder.display()
            ));
        }
    }

    fn read_consensus(&self, file: &Path) -> Result<Consensus, Failure> {
        let (consensus, file) = (Consensus::read(file)?, file.display());
        let is_signed = consensus.positions.iter().any(|row| row.rank_by != RankBy::Distance);
        if is_signed && self.shared.rank_by != Some(RankBy::Signed) {
            let reason = format!(
                "{file} is ranked by signed value, so a consensus of 100 is the best start for Black, and \
                 not the fairest. Give --rank-by signed if you mean that, or run `combine` without it"
            );
            return refuse(ErrorKind::InvalidSetting, reason);
        }
        Ok(consensus)
    }
}
