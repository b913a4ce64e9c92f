//! From the flags to a run folder, or to the sources that a command may read.

use std::path::{Path, PathBuf};

use chess960_balance::{ErrorKind, Run, Sources, Values, runs::Source, tables::StartList};

use super::{App, Failure, Program, refuse};

impl App {
    /// The folder that `--dir` names, or else `default`, for work that writes there.
    pub fn folder_or(&self, default: &str) -> PathBuf {
        self.dir.clone().unwrap_or(default.into())
    }

    /// The folder of the run that a command adds to.
    pub fn folder(&self) -> PathBuf {
        self.dir.clone().unwrap_or_else(|| self.default_folder().into())
    }

    fn default_folder(&self) -> &'static str {
        if self.program == Program::Eval {
            return "mbi-run";
        }
        match (Path::new("asym-run").exists(), Path::new("asym-hunt").exists()) {
            (false, true) => "asym-hunt",
            (true, true) => {
                self.note("taking asym-run; for the hunt beside it, give --dir asym-hunt");
                "asym-run"
            }
            (_, false) => "asym-run",
        }
    }

    /// The source that `--dir` or another flag has `named`, or else the usual ones.
    pub(crate) fn sources(&self, named: Option<Source>) -> Result<Sources, Failure> {
        let named = match (&self.dir, named) {
            (None, None) => return Ok(self.program.sources(self.default_folder())),
            (Some(folder), None) => Source::Folder(folder.clone()),
            (None, Some(source)) => source,
            (Some(_), Some(source)) => {
                let flag = match source {
                    Source::Table(_) => "--table",
                    Source::Estimates => "--estimates",
                    _ => "--builtin",
                };
                return refuse(ErrorKind::InvalidSetting, format!("give either --dir or {flag}"));
            }
        };
        Ok(self.loader().named(named))
    }

    /// Sources without a default folder, to load a run that the command has already.
    pub fn loader(&self) -> Sources {
        self.program.sources("")
    }

    /// The run for a command that is about a run.
    pub(crate) fn open_run(&self, sources: &Sources) -> Result<Run, Failure> {
        let run = sources.run()?;
        for gap in run.damage_note().into_iter().chain(run.unfinished_note()?) {
            self.warn(gap);
        }
        Ok(run)
    }

    /// The values for a command that is about a run or a table.
    pub fn open_values(&self, sources: &Sources) -> Result<Values, Failure> {
        let values = sources.values()?;
        self.warn_about(&values)?;
        Ok(values)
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
}
