//! Values, handed to the pages of a report.

mod data;
mod downloads;
mod folder;
mod games;
mod index;
mod pairs;

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use mbi_positions::Pair;
use mbi_records::{Game, GameSpec};
use mbi_report::{About, DrawPool, ENTRY_PAGE, ReportFile};

use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal};
use crate::base::filter::Filter;
use crate::base::method;
use crate::base::pgn_variant::PgnVariant;
use crate::base::setters::setters;
use crate::publish::preparation::PLIES_SHOWN;
use crate::publish::report::downloads::Download;
use crate::publish::report::folder::ReportFolder;
use crate::results::validation::Validation;
use crate::results::values::{Rows, Values};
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

    setters! {
        /// The `Variant` tag of the PGN among its downloads.
        pgn_variant: PgnVariant,
        /// Whether it replaces any file that is in the way, but for a part of a run or an event.
        force: bool,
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
                "--link takes the way from this report's folder to the other, such as pairs or \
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
        values.index().map(drop).or_else(|_| values.pairs().map(drop))?;
        let (run, variant) = (values.run(), self.pgn_variant.unwrap_or_default());
        let validation = run.map(|run| run.validation(method::RESAMPLES)).transpose()?.flatten();
        // A table has no moves, so the built-in ones stand beside it under their engines' names.
        let with_moves = values.index().is_ok().then(|| run.cloned().map_or_else(Run::builtin, Ok));
        let moves = with_moves
            .map(|run| run?.all_first_moves(PLIES_SHOWN))
            .transpose()?
            .unwrap_or_default();
        let downloads = downloads::of(values, &moves, variant, validation.as_ref())?;
        let about = About {
            downloads: downloads.iter().map(Download::for_the_page).collect(),
            pool: draw_pool(values)?,
            linked_folder: self.link.clone(),
            data_version: values.provenance().data_version,
            real_games: values.study.as_deref().map(games::real_games),
            ..match run {
                Some(run) => about(run, values.study.is_some(), variant, validation.as_ref())?,
                None => about_table(values)?,
            }
        };
        let full_budget = run.map(Run::full_budget_beside).transpose()?.flatten();
        let (kind, pages) = match &values.rows {
            Rows::Starts(index) => {
                ("starts", index::report(index, full_budget.as_ref(), &moves, &about).render())
            }
            Rows::Pairs(pairs) => ("pairs", pairs::report(pairs, &about)?.render()),
            Rows::Estimates(_) | Rows::List { .. } => return Err(values.lacks("searches")),
        };
        let pages = pages.map_err(Error::impossible)?;

        let names = downloads.iter().map(|download| &download.name);
        let names = names.chain(pages.iter().map(|page| &page.name)).map(String::as_str);
        let mut inputs = values.study.as_ref().map(|study| study.files.clone()).unwrap_or_default();
        inputs.extend(values.index().ok().and_then(|index| index.consensus()?.file.clone()));
        inputs.extend(values.file.clone());
        let (path, by_force) = (folder.as_ref(), self.force == Some(true));
        let mut folder =
            ReportFolder::claim(path, kind, &BTreeSet::from_iter(names), &inputs, by_force)?;
        for (Download { name, write, .. }, offered) in downloads.iter().zip(&about.downloads) {
            folder.write(name, |out| match &offered.copy {
                Some(contents) => Ok(out.write_all(contents)?),
                None => write(out),
            })?;
        }
        // The entry page comes first, and is written last so that it never lacks its files.
        for ReportFile { name, contents } in pages.iter().rev() {
            folder.write(name, |out| Ok(out.write_all(contents.as_bytes())?))?;
        }
        folder.finish().map(|()| path.join(ENTRY_PAGE))
    }
}

impl Run {
    /// Short for [`Report::write`] on this run's values.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        Report::new().write(&self.values()?, folder)
    }
}

fn about_table(values: &Values) -> Result<About> {
    let (maker, source) = (values.index().map(|index| &index.maker), values.provenance());
    let credit = source.credit.as_deref().unwrap_or_default().trim_end_matches('.');
    Ok(About {
        engine: maker.or_else(|_| values.pairs().map(|pairs| &pairs.maker))?.engine.clone(),
        is_table: true,
        notes: source.notes.clone(),
        limits: format!("{} {}", source.limits, method::LIMITS),
        credit: format!(
            "The values are from the table {credit}. {} {}",
            source.limits,
            method::AUTHOR
        ),
        ..About::default()
    })
}

fn about(
    run: &Run,
    has_games: bool,
    variant: PgnVariant,
    validation: Option<&Validation>,
) -> Result<About> {
    let (engine, (commands, commands_note)) = (run.engine(), run.commands(variant, has_games)?);
    let notes = [run.unfinished_note()?, run.subset_note(), run.preview_note()];
    Ok(About {
        engine: engine.name.clone(),
        fingerprint: engine.fingerprint.clone(),
        reading: run.reading(),
        networks: engine.networks.to_vec(),
        options: run.options().to_string(),
        is_method_engine: method::is_method_engine(engine),
        commands,
        commands_note,
        notes: notes.into_iter().flatten().collect(),
        limits: format!("{} {}", method::LIMITS, method::SELF_PLAY_LIMITS),
        credit: method::CREDIT.into(),
        self_play: validation.map(games::self_play),
        playouts: playouts(run)?,
        ..About::default()
    })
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
    Ok(DrawPool {
        candidates: fits_on_a_page.then(|| entries.iter().filter_map(candidate).collect()),
        default_lifted_by: serde_json::json!(values.default_goal().map_or(&[][..], |goal| goal.1)),
        default_source: values.provenance_of_list(true).versioned_setting(),
        source: values.provenance().versioned_setting(),
        credit: values.provenance().credit.clone(),
    })
}

fn playouts(run: &Run) -> Result<Vec<(Pair, Game)>> {
    let mut playouts = Vec::new();
    for (start, spec) in run.game_keys()? {
        if matches!(spec, GameSpec::Playout { .. }) {
            playouts.extend(run.games()?.game(start, spec)?.map(|game| (start, game)));
        }
    }
    Ok(playouts)
}
