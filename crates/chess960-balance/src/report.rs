//! A run's tables, handed to the report.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use mbi_positions::Pair;
use mbi_records::{Game, GameSpec, Score};
use mbi_report::{self as pages, About, ReportFile, count};

use crate::{
    Filter, Format, Result, Run, ValidatedStart, Validation,
    export::write_json,
    method,
    overwrite::{claim_report_folder, write_output},
    workflow::Rows,
};

/// The names of a report's downloads, without their endings.
pub(crate) struct DownloadNames {
    pub(crate) table: &'static str,
    pub(crate) json: &'static str,
    /// OpenBench takes a book for Chess960 by the FRC in its name.
    pub(crate) book: &'static str,
}

/// A file that a report offers.
pub(crate) struct Download<'a> {
    label: String,
    name: String,
    write: WriteFile<'a>,
}

type WriteFile<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

impl<'a> Download<'a> {
    pub(crate) fn new(
        label: impl Into<String>,
        name: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> Result<()> + 'a,
    ) -> Self {
        Self { label: label.into(), name: name.into(), write: Box::new(write) }
    }
}

/// The parts of a report that any kind of run can have.
pub(crate) struct SharedSections {
    pub(crate) about: About,
    pub(crate) validation: Option<pages::Validation>,
    pub(crate) playouts: Vec<(Pair, Game)>,
}

impl Run {
    /// Writes static pages and their downloads into `folder`, and returns the page to open. They work
    /// from the disk or any web host, and load nothing from the network.
    ///
    /// An earlier report there is replaced. Any other file that is in the way is refused.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.report_into(folder.as_ref(), false)
    }

    /// As [`Run::write_report`], but it replaces any file that is in the way.
    pub fn write_report_by_force(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.report_into(folder.as_ref(), true)
    }

    fn report_into(&self, folder: &Path, by_force: bool) -> Result<PathBuf> {
        let (rows, validation) = (self.rows()?, self.validation(method::RESAMPLES)?);
        let downloads = self.downloads(&*rows, validation.as_ref())?;
        let names = downloads.iter().map(|download| download.name.clone());
        let names = names.chain([pages::ENTRY_PAGE.into()]).collect();
        let stale = claim_report_folder(folder, &names, by_force)?;

        let mut about = self.about()?;
        for Download { label, name, write } in &downloads {
            let path = folder.join(name);
            write_output(&path, write)?;
            about = about.with_download(label, name);
            if About::wants_copy_of(name, fs::metadata(&path)?.len()) {
                about = about.with_copy(name, &fs::read(&path)?);
            }
        }
        let validation = validation.as_ref().map(validation_section);
        let files = rows.pages(SharedSections { about, validation, playouts: self.playouts()? })?;
        // The entry page comes first, and is written last so that it never lacks its files.
        for ReportFile { name, contents, .. } in files.iter().rev() {
            write_output(&folder.join(name), |out| Ok(out.write_all(contents.as_bytes())?))?;
        }
        // One that is gone already is as good as removed.
        stale.into_iter().for_each(|file| _ = fs::remove_file(file));
        Ok(folder.join(pages::ENTRY_PAGE))
    }

    fn downloads<'a>(
        &'a self,
        rows: &'a dyn Rows,
        validation: Option<&'a Validation>,
    ) -> Result<Vec<Download<'a>>> {
        let DownloadNames { table, json, book } = rows.download_names();
        let export = |label: &str, stem: &str, format: Format| {
            let write = move |out: &mut dyn Write| self.export(format, &Filter::new(), out);
            Download::new(label, format!("{stem}.{format}"), write)
        };
        let mut downloads = Vec::new();
        if cfg!(feature = "polars") {
            downloads.push(export("Every start, as CSV", table, Format::Csv));
            downloads.push(export("Every start, as Parquet", table, Format::Parquet));
        }
        downloads.push(export("The ranking, as JSON", json, Format::Json));
        downloads.extend(self.describe_book()?.map(|label| export(&label, book, Format::Epd)));
        let has_moves = !self.first_moves_to(1)?.is_empty();
        downloads.extend(has_moves.then(|| {
            let write = |out: &mut dyn Write| self.export(Format::Moves, &Filter::new(), out);
            Download::new("First moves, as JSON", "moves.json", write)
        }));
        downloads.extend(rows.own_downloads());
        downloads.extend(validation.map(|found| {
            Download::new("Self-play, as JSON", "validation.json", |out| write_json(found, out))
        }));
        downloads.extend(self.study.as_deref().map(|study| {
            Download::new("Real games by start, as JSON", "real-games.json", |out| {
                write_json(study, out)
            })
        }));
        let has_games = self.game_keys().next().is_some();
        downloads.extend(has_games.then(|| export("Games, as PGN", "games", Format::Pgn)));
        Ok(downloads)
    }

    /// What the book holds, unless it would be empty.
    fn describe_book(&self) -> Result<Option<String>> {
        let book = self.candidates(&Filter::new())?;
        let values = || book.iter().filter_map(|entry| entry.eval_cp);
        let starts = if book.len() == 1 { "1 start".into() } else { count(book.len()) + " starts" };
        Ok(values().min().zip(values().max()).map(|(low, high)| {
            format!("A book of {starts}, from {} to {} cp, as EPD", Score::Cp(low), Score::Cp(high))
        }))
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
            .with_real_games(self.study.as_ref().map(|study| study.section()))
            .with_credit(method::CREDIT))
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

fn validation_section(found: &Validation) -> pages::Validation {
    let shown = |start: &ValidatedStart| {
        let (score, tally) = (start.score, start.score.tally);
        let white_score = score.white_score.unwrap_or(f64::NAN);
        pages::ValidatedStart::new(start.pair, start.eval_cp, score.games as usize, white_score)
            .with_interval(tally.interval())
            .with_results([tally.wins, tally.draws, tally.losses], start.distinct_games)
    };
    let section = pages::Validation::new(found.move_nodes, found.positions.iter().map(shown))
        .with_spearman(found.correlation.spearman)
        .with_interval(found.correlation.ci_low.zip(found.correlation.ci_high))
        .with_games(found.games, found.distinct_games, found.missing_games)
        .with_slope(found.slope.slope, found.slope.slope_low.zip(found.slope.slope_high))
        .with_setting(found.setting());
    let section = found.top_rated_score.iter().fold(section, |section, all| {
        section.with_top_rated(
            found.top_rated.iter().map(shown),
            all.white_score,
            all.tally.interval(),
        )
    });
    found.verdict.iter().fold(section, |section, verdict| section.with_verdict(verdict.to_string()))
}
