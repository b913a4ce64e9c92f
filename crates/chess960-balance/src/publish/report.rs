//! Values, handed to the pages of a report.

mod about;
mod data;
mod downloads;
mod folder;
mod games;
mod index;
mod pairs;

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
};

use mbi_report::{About, DrawPool, ENTRY_PAGE, ReportFile};

use crate::base::consensus::Consensus;
use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal};
use crate::base::filter::Filter;
use crate::base::hint::Setting;
use crate::base::method;
use crate::base::pgn_variant::PgnVariant;
use crate::publish::preparation::PLIES_SHOWN;
use crate::publish::report::downloads::{Download, Spooled};
use crate::publish::report::folder::ReportFolder;
use crate::results::values::Values;
use crate::run::Run;

/// More candidates would make a page too heavy.
const MOST_ON_A_PAGE: usize = 100_000;

/// A small site of static pages, with their downloads. The pages work from the disk or any web
/// host, and load nothing from elsewhere.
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
    /// A report that stands alone, and replaces only an earlier report of its kind.
    pub fn new() -> Self {
        Self::default()
    }

    /// The `Variant` tag of the PGN among its downloads.
    #[must_use]
    pub fn pgn_variant(mut self, pgn_variant: impl Into<Option<PgnVariant>>) -> Self {
        self.pgn_variant = pgn_variant.into();
        self
    }

    /// Whether it replaces any file that is in the way, but for a part of a run or an event.
    #[must_use]
    pub fn force(mut self, force: impl Into<Option<bool>>) -> Self {
        self.force = force.into();
        self
    }

    /// Links the pages to a report of the other kind: that of pairs for starts, and that of starts
    /// for pairs. `folder` leads there from this report's folder, as `pairs` or `..` does.
    ///
    /// # Errors
    ///
    /// Fails if `folder` is no relative path, since the link must hold wherever both are copied to.
    pub fn link(self, folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let step = |part| match part {
            Component::Prefix(_) | Component::RootDir => None,
            part => part.as_os_str().to_str().filter(|name| !name.ends_with(':')),
        };
        match folder.components().map(step).collect::<Option<Vec<_>>>() {
            Some(steps) => Ok(Self { link: Some(steps.join("/")), ..self }),
            None => Err(refusal!(
                InvalidSetting,
                [Setting::Link],
                "a link is the way from this report's folder to the other, such as pairs or \
                 .., and not {}",
                folder.display()
            )),
        }
    }

    /// Writes the pages and their downloads into `folder`, and returns the page to open.
    ///
    /// # Errors
    ///
    /// Fails for the estimates or a plain list, if a file is in the way that no report of this kind wrote, or if
    /// the folder cannot be written or is a part of a run.
    pub fn write(&self, values: &Values, folder: impl AsRef<Path>) -> Result<PathBuf> {
        if values.ranking().is_none() {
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
        let downloads = downloads::of(values, &moves, variant, validation.as_ref())?;
        let mut downloads =
            downloads.into_iter().map(Download::spool).collect::<Result<Vec<_>>>()?;
        let about = About {
            downloads: downloads.iter().map(|download| download.offer.clone()).collect(),
            pool: draw_pool(values)?,
            linked_folder: self.link.clone(),
            self_play: validation.as_ref().map(games::self_play),
            ..about::of(values, variant)?
        };
        let (kind, pages) = match values.ranking() {
            Some(index) => ("starts", index::report(values, index, &moves, &about)?.render()),
            None => ("pairs", pairs::report(values, values.pairs()?, &about)?.render()),
        };
        let pages = pages.map_err(Error::impossible)?;

        let names = downloads.iter().map(|download| &download.offer.file);
        let names = names.chain(pages.iter().map(|page| &page.name)).map(String::as_str);
        let inputs = values.input_files();
        let (path, by_force) = (folder.as_ref(), self.force == Some(true));
        let mut folder =
            ReportFolder::claim(path, kind, &BTreeSet::from_iter(names), &inputs, by_force)?;
        for Spooled { offer, contents } in &mut downloads {
            folder.write(&offer.file, |out| {
                io::copy(contents, out)?;
                Ok(())
            })?;
        }
        // The entry page comes first, and is written last so that it never lacks its files.
        for ReportFile { name, contents } in pages.iter().rev() {
            folder.write(name, |out| Ok(out.write_all(contents.as_bytes())?))?;
        }
        folder.finish().map(|()| path.join(ENTRY_PAGE))
    }
}

impl Values {
    /// Short for [`Report::write`] with the default options.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        Report::new().write(self, folder)
    }
}

impl Run {
    /// Short for [`Report::write`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.values()?.write_report(folder)
    }
}

/// All that a page needs to make the same draws as the programs.
fn draw_pool(values: &Values) -> Result<DrawPool> {
    let by_default = values.with_defaults(&Filter::new());
    let mut entries = values.passing(&Filter::new().min_nodes(by_default.min_nodes))?;
    let fits_on_a_page = entries.len() <= MOST_ON_A_PAGE;
    entries.retain(|_| fits_on_a_page);
    values.read_draw_rates(&mut entries)?;
    let candidate = |entry: &Entry| {
        let Entry { cp, mbi, draws, consensus, .. } = *entry;
        Some((values.name_of(entry), cp?, mbi, draws, by_default.takes(*entry), consensus))
    };
    let consensus = values.consensus().map(Consensus::provenance);
    Ok(DrawPool {
        candidates: fits_on_a_page.then(|| entries.iter().filter_map(candidate).collect()),
        default_lifted_by: serde_json::json!(values.default_goal().map_or(&[][..], |goal| goal.1)),
        default_source: values.provenance_of_list(&by_default).with_consensus_from(consensus),
        source: values.provenance().with_consensus_from(consensus),
        credit: values.provenance().credit(),
    })
}
