//! Writing values as a report: a small static site with downloads.
//!
//! `mbi-report` renders the pages from plain data. The modules here collect that data and the
//! downloads, and put the files into the report's folder.

mod about;
mod csv_tables;
mod downloads;
mod draw_pool;
mod folder;
mod games;
mod index;
mod pairs;

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
};

use mbi_report::{About, ENTRY_PAGE, ReportFile};

use crate::base::error::{Error, Result, refuse};
use crate::base::hint::Setting;
use crate::base::method;
use crate::base::pgn_variant::PgnVariant;
use crate::publish::annotated_pgn::PLIES_SHOWN;
use crate::publish::report::downloads::{Download, SpooledDownload};
use crate::publish::report::folder::ReportFolder;
use crate::results::values::Values;
use crate::run::Run;

/// The settings of a report, which is a small site of static pages with their downloads.
///
/// The pages work from the disk or from any web host, and load nothing from elsewhere. This type
/// needs the feature `site`.
///
/// Each setter but `link` takes a value or an `Option`. Passing `None` restores the default.
///
/// ```no_run
/// use chess960_balance::{Report, Run};
///
/// let page = Report::new().link("pairs")?.write(&Run::builtin()?.values()?, "site")?;
/// println!("Open {}", page.display());
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Report {
    link: Option<String>,
    pgn_variant: Option<PgnVariant>,
    force: Option<bool>,
}

impl Report {
    /// Returns the default settings: the report links to no other, and replaces only the files of
    /// an earlier report of its kind.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the `Variant` tag of the PGN files among the downloads.
    #[must_use]
    pub fn pgn_variant(mut self, pgn_variant: impl Into<Option<PgnVariant>>) -> Self {
        self.pgn_variant = pgn_variant.into();
        self
    }

    /// Sets whether the report replaces any file that is in its way. Even then, it never replaces a
    /// part of a run, an event file, one of its own inputs or a read-only file.
    #[must_use]
    pub fn force(mut self, force: impl Into<Option<bool>>) -> Self {
        self.force = force.into();
        self
    }

    /// Links the pages to a report of the other kind: a report of starts to one of pairs, or the
    /// reverse. `folder` is the other report's folder relative to this one's, such as `pairs` or
    /// `..`.
    ///
    /// # Errors
    ///
    /// Fails if `folder` is not a relative path, since the link must work wherever both are copied
    /// to.
    pub fn link(self, folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let Some(link) = relative_url(folder) else {
            refuse!(
                InvalidSetting,
                [Setting::Link],
                "a link is the relative path from this report's folder to the other's, such as \
                 pairs or .., and not {}",
                folder.display()
            );
        };
        Ok(Self { link: Some(link), ..self })
    }

    /// Writes the pages and their downloads into `folder`, and returns the path of the page to
    /// open.
    ///
    /// # Errors
    ///
    /// Fails if the values are the estimates or a plain list, if a file is in the way that no
    /// report of this kind wrote, or if the folder cannot be written or is a part of a run.
    pub fn write(&self, values: &Values, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let path = folder.as_ref();
        let Site { kind, pages, mut downloads } = self.render(values)?;

        let download_names = downloads.iter().map(|download| download.info.file.as_str());
        let page_names = pages.iter().map(|page| page.name.as_str());
        let names: BTreeSet<&str> = download_names.chain(page_names).collect();
        let force = self.force.unwrap_or(false);
        let mut folder = ReportFolder::claim(path, kind, &names, &values.input_files(), force)?;

        for SpooledDownload { info, contents } in &mut downloads {
            folder.write(&info.file, |out| {
                io::copy(contents, out)?;
                Ok(())
            })?;
        }
        // Write the pages in reverse. The entry page is the first of the list, so it appears only
        // once all the files that it needs are there.
        for ReportFile { name, contents } in pages.iter().rev() {
            folder.write(name, |out| Ok(out.write_all(contents.as_bytes())?))?;
        }
        folder.finish()?;
        Ok(path.join(ENTRY_PAGE))
    }

    /// Makes all the files of the report, without touching its folder.
    fn render(&self, values: &Values) -> Result<Site> {
        // Refuse values that are neither an index nor searched pairs before doing any work.
        // `pairs()` is called only for its error.
        if values.as_index().is_none() {
            values.pairs()?;
        }

        let variant = self.pgn_variant.unwrap_or_default();
        let validation = match values.run() {
            Some(run) => run.validation(method::RESAMPLES)?,
            None => None,
        };
        let moves = match &values.moves {
            Some(store) => store.all_first_moves(PLIES_SHOWN)?,
            None => Vec::new(),
        };
        let downloads: Vec<SpooledDownload> =
            downloads::list(values, &moves, variant, validation.as_ref())?
                .into_iter()
                .map(Download::spool)
                .collect::<Result<_>>()?;

        let about = About {
            downloads: downloads.iter().map(|download| download.info.clone()).collect(),
            pool: draw_pool::draw_pool(values)?,
            linked_folder: self.link.clone(),
            self_play: validation.as_ref().map(games::self_play),
            ..about::describe(values, variant)?
        };
        let (kind, pages) = match values.as_index() {
            Some(index) => ("starts", index::report(values, index, &moves, &about)?.render()),
            None => ("pairs", pairs::report(values, values.pairs()?, &about)?.render()),
        };
        Ok(Site { kind, pages: pages.map_err(Error::impossible)?, downloads })
    }
}

/// All the files of a report, before they are written into its folder.
struct Site {
    /// `starts` or `pairs`.
    kind: &'static str,
    pages: Vec<ReportFile>,
    downloads: Vec<SpooledDownload>,
}

/// Returns a relative path with `/` between its components. Returns `None` if the path is absolute,
/// is not Unicode, or has a component such as `https:` or `C:`.
fn relative_url(path: &Path) -> Option<String> {
    let mut segments = Vec::new();
    for component in path.components() {
        let segment = component.as_os_str().to_str()?;
        if matches!(component, Component::Prefix(_) | Component::RootDir) || segment.ends_with(':')
        {
            return None;
        }
        segments.push(segment);
    }
    Some(segments.join("/"))
}

impl Values {
    /// Calls [`Report::write`] on these values, with the default settings.
    ///
    /// # Errors
    ///
    /// Fails as [`Report::write`] does.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        Report::new().write(self, folder)
    }
}

impl Run {
    /// Calls [`Report::write`] on this run's values, with the default settings.
    ///
    /// # Errors
    ///
    /// Fails as [`Run::values`] and [`Report::write`] do.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.values()?.write_report(folder)
    }
}
