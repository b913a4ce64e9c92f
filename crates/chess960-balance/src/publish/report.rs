//! A run's tables, handed to the report.

mod downloads;
mod games;
mod index;
mod pairs;

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use mbi_positions::Pair;
use mbi_records::{DrawRate, Game, GameSpec, Nodes};
use mbi_report::{self as pages, About, Candidate as PageCandidate, ReportFile};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::filter::{Entry, Filter};
use crate::base::method;
use crate::publish::overwrite::{claim_report_folder, write_output};
use crate::publish::report::downloads::Download;
use crate::publish::report::games::validation_section;
use crate::results::rows::Rows;
use crate::run::Run;

/// More candidates would make a page too heavy.
const MOST_ON_A_PAGE: usize = 100_000;

/// The parts of a report that any kind of run can have.
pub(crate) struct SharedSections {
    pub(crate) about: About,
    pub(crate) validation: Option<pages::Validation>,
    pub(crate) playouts: Vec<(Pair, Game)>,
}

impl Run {
    /// Writes static pages and their downloads into `folder`, and returns the page to open. They work
    /// from the disk or any web host, and load nothing from elsewhere.
    ///
    /// An earlier report there is replaced. Any other file that is in the way is refused.
    ///
    /// # Errors
    ///
    /// Fails if a file that no report wrote is in the way, or if the folder cannot be written or is
    /// a part of a run.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.report_into(folder.as_ref(), false)
    }

    /// As [`Run::write_report`], but it replaces any file that is in the way.
    ///
    /// # Errors
    ///
    /// Fails if the folder cannot be written, or if a part of a run or an event file is in the way.
    pub fn write_report_by_force(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.report_into(folder.as_ref(), true)
    }

    /// Has this run's pages link to a report of the other kind: that of pairs for an index, and
    /// that of an index for pairs. `folder` leads there from this report's folder, as `pairs` or
    /// `..` does.
    ///
    /// # Errors
    ///
    /// Fails if `folder` is no relative path, since the link must hold wherever both are copied to.
    pub fn with_linked_report(mut self, folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let step = |part| match part {
            Component::Prefix(_) | Component::RootDir => None,
            part => part.as_os_str().to_str().filter(|name| !name.ends_with(':')),
        };
        let Some(steps) = folder.components().map(step).collect::<Option<Vec<_>>>() else {
            let message = format!(
                "--link takes the way from this report's folder to the other, such as pairs or .., and not {}",
                folder.display()
            );
            return Err(Error::Rejected(ErrorKind::Output, message));
        };
        self.linked_report = Some(steps.join("/"));
        Ok(self)
    }

    fn report_into(&self, folder: &Path, by_force: bool) -> Result<PathBuf> {
        let (rows, validation) = (self.rows()?, self.validation(method::RESAMPLES)?);
        let downloads = self.downloads(&rows, validation.as_ref())?;
        let mut about = self.about()?;
        let copies = Vec::from_iter(downloads.iter().map(Download::copy_for_the_page));
        for (Download { label, name, .. }, copy) in downloads.iter().zip(&copies) {
            about = about.with_download(label, name);
            about = copy.iter().fold(about, |about, contents| about.with_copy(name, contents));
        }
        let validation = validation.as_ref().map(validation_section);
        let shared = SharedSections { about, validation, playouts: self.playouts()? };
        let files = match &rows {
            Rows::Index(index) => self.index_report(index, shared)?.render(),
            Rows::Pairs(pairs) => pairs.report(shared, &pairs.rated(), |_| Vec::new())?.render(),
            Rows::Hunt(pairs, finds) => pairs.hunt_report(shared, finds)?.render(),
        };
        let files = files.map_err(Error::impossible)?;

        let names = downloads.iter().map(|download| download.name.clone());
        let names = names.chain(files.iter().map(|file| file.name.clone())).collect();
        let mut inputs = self.study.as_ref().map(|study| study.files.clone()).unwrap_or_default();
        inputs.extend(self.consensus.as_ref().and_then(|given| given.file.clone()));
        let stale = claim_report_folder(folder, &names, &inputs, by_force)?;
        for (Download { name, write, .. }, copy) in downloads.iter().zip(copies) {
            write_output(&folder.join(name), |out| match copy {
                Some(contents) => Ok(out.write_all(&contents)?),
                None => write(out),
            })?;
        }
        // The entry page comes first, and is written last so that it never lacks its files.
        for ReportFile { name, contents, .. } in files.iter().rev() {
            write_output(&folder.join(name), |out| Ok(out.write_all(contents.as_bytes())?))?;
        }
        // One that is gone already is as good as removed.
        stale.into_iter().for_each(|file| _ = fs::remove_file(file));
        Ok(folder.join(pages::ENTRY_PAGE))
    }

    fn about(&self) -> Result<About> {
        let (engine, (commands, unrepeatable)) = (self.engine(), self.commands()?);
        let notes = [self.unfinished_note()?, self.subset_note(), self.preview_note()];
        Ok(About::new(&engine.name, &engine.fingerprint, self.reading())
            .with_networks(&engine.networks)
            .with_options(self.options().to_string())
            .with_method_engine(method::is_method_engine(engine))
            .with_commands(commands)
            .with_commands_note(unrepeatable)
            .with_notes(notes.into_iter().flatten())
            .with_limits(format!("{} {}", method::LIMITS, method::SELF_PLAY_LIMITS))
            .with_candidates(self.candidates_for_page()?)
            .with_source(self.setting())
            .with_linked_report(self.linked_report.as_deref())
            .with_real_games(self.study.as_ref().map(|study| study.section()))
            .with_credit(method::CREDIT))
    }

    /// All that a page needs to make this run's draws, unless that is too much for a page.
    fn candidates_for_page(&self) -> Result<Option<Vec<PageCandidate>>> {
        let (plain, by_value) = (Filter::new(), Filter::new().min_edge(0));
        let by_draws = Filter::new().draw_rate("0-100".parse::<DrawRate>()?);
        if self.with_a_value(&plain)?.len() > MOST_ON_A_PAGE {
            return Ok(None);
        }
        let full_budget = self.full_budget();
        let verified = by_draws.clone().min_nodes(Nodes::new(full_budget.get()));
        let for_the_page = |entry: Entry| {
            let is_sought = [&plain, &by_value, &by_draws].map(|by| self.is_sought(entry, by));
            let (name, Entry { mbi, draws, .. }) = (self.name_of(entry.start), entry);
            let candidate = PageCandidate::new(name, entry.eval_cp?, mbi, draws, is_sought);
            Some(candidate.with_consensus(entry.consensus))
        };
        let entries = self.rows()?.entries(&verified)?.into_iter();
        let candidates = entries.filter(|one| one.nodes >= full_budget).filter_map(for_the_page);
        Ok(Some(candidates.collect()))
    }

    fn playouts(&self) -> Result<Vec<(Pair, Game)>> {
        let mut playouts = Vec::new();
        for (start, spec) in
            self.game_keys().filter(|(_, spec)| matches!(spec, GameSpec::Playout { .. }))
        {
            playouts.extend(self.journal.game(start, spec)?.map(|game| (start, game)));
        }
        Ok(playouts)
    }
}
