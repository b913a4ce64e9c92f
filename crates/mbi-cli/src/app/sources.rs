//! Finds the run folder or other source that a command reads, and reports on what was read.
//!
//! A *source* is where [`Values`], the evaluations of the starts, come from: a run folder, the
//! built-in data, the estimates or a user's table.

use std::path::{Path, PathBuf};

use chess960_balance::{Error, ErrorKind, Run, Sources, Values, runs::Source, tables::StartList};

use super::{App, Program, refuse};

const INDEX_FOLDER: &str = "mbi-run";

impl App {
    /// The default folder of `mbi-asym run`.
    pub const PAIRS_FOLDER: &str = "asym-run";
    /// The default folder of `mbi-asym hunt`.
    pub const HUNT_FOLDER: &str = "asym-hunt";

    /// Returns the folder that `--dir` names, or else `default`.
    pub fn folder_or(&self, default: &str) -> PathBuf {
        self.dir.clone().unwrap_or_else(|| default.into())
    }

    /// Returns the folder that `--dir` names, or else the program's default folder.
    pub fn folder(&self) -> PathBuf {
        self.dir.clone().unwrap_or_else(|| self.default_folder().into())
    }

    /// Returns the default folder. `mbi-asym` has two, and takes that of the `hunt` command only if
    /// it exists and that of `run` does not.
    fn default_folder(&self) -> &'static str {
        if self.program == Program::Eval {
            return INDEX_FOLDER;
        }
        if !Path::new(Self::HUNT_FOLDER).exists() {
            return Self::PAIRS_FOLDER;
        }
        if !Path::new(Self::PAIRS_FOLDER).exists() {
            return Self::HUNT_FOLDER;
        }
        self.note("using the folder asym-run; to use the hunt instead, give --dir asym-hunt");
        Self::PAIRS_FOLDER
    }

    /// Returns the sources that a command may read.
    ///
    /// `named` is the source that a flag such as `--table` names. Without it and without `--dir`,
    /// the library chooses between the default folder and the built-in data.
    pub(crate) fn sources(&self, named: Option<Source>) -> Result<Sources, Error> {
        let source = match (&self.dir, named) {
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
        Ok(self.loader().named(source))
    }

    /// Returns [`Sources`] that only serve to load the values of a run that is already open, and so
    /// need no default folder.
    pub fn loader(&self) -> Sources {
        self.program.sources("")
    }

    /// Opens the run of `sources`, and warns if the run is damaged or unfinished.
    pub(crate) fn open_run(&self, sources: &Sources) -> Result<Run, Error> {
        let run = sources.run()?;
        let unfinished = run.unfinished_note()?;
        self.warn_all(run.damage_note());
        self.warn_all(unfinished);
        Ok(run)
    }

    /// Loads the values of `sources`, and prints the notes and warnings about them.
    pub fn open_values(&self, sources: &Sources) -> Result<Values, Error> {
        let values = sources.values()?;
        self.report_on_values(&values)?;
        Ok(values)
    }

    /// Notes how a list of starts was read, and warns about the parts of its file that were not
    /// used.
    pub(crate) fn report_on_list(&self, list: &StartList) {
        // An event file has no columns to choose from, so its summary is empty.
        if !list.summary().is_empty() {
            self.note(list.summary());
        }
        self.warn_all(&list.notes);
    }

    /// Notes how a table was read, and warns about anything that the run or the table lacks.
    pub fn report_on_values(&self, values: &Values) -> Result<(), Error> {
        if let Some(how_read) = &values.provenance().how_read {
            self.note(how_read);
        }

        let unfinished = values.unfinished_note()?;
        self.warn_all(&values.provenance().notes);
        self.warn_all(values.run().and_then(Run::damage_note));
        self.warn_all(unfinished);
        Ok(())
    }

    /// Warns if the values are from a run of fewer than 960 starts, whose places and draws would
    /// otherwise be mistaken for those among all starts.
    pub fn warn_if_subset(&self, values: &Values) {
        if let Some(note) = values.subset_note()
            && let Some(folder) = values.run().and_then(Run::folder)
        {
            let folder = folder.display();
            self.warn(format!("{note} The run is in {folder}. Give --builtin for all 960 starts."));
        }
    }
}
