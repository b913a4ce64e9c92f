//! A run's tables, handed to the report.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mbi_dataset::write_whole;
use mbi_positions::Pair;
use mbi_records::{Game, GameSpec};
use mbi_report::{self as pages, About, ReportFile};

use crate::{Error, ErrorKind, Filter, Format, Result, Run, method, workflow::Rows};

/// The names of a report's downloads, without their endings.
pub(crate) struct DownloadNames {
    pub(crate) table: &'static str,
    pub(crate) json: &'static str,
    /// OpenBench takes a book for Chess960 by the FRC in its name.
    pub(crate) book: &'static str,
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
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder).map_err(|cause| {
            ErrorKind::CannotCreateFolder
                .refusal(format!(" {}: {cause}; name another folder with -o", folder.display()))
        })?;
        let (rows, mut about) = (self.rows()?, self.about()?);
        for (label, name, format) in self.downloads(&*rows)? {
            self.export_to(format, &Filter::new(), folder.join(&name))?;
            about = about.with_download(label, name);
        }
        let (validation, playouts) = (self.validation_page()?, self.playouts()?);
        let files = rows.pages(SharedSections { about, validation, playouts });
        // The entry page comes first, and is written last so that it never lacks its files.
        for ReportFile { name, contents, .. } in files?.iter().rev() {
            write_whole(&folder.join(name), |out| {
                Ok::<_, Error>(out.write_all(contents.as_bytes())?)
            })?;
        }
        Ok(folder.join(pages::ENTRY_PAGE))
    }

    fn downloads(&self, rows: &dyn Rows) -> Result<Vec<(&'static str, String, Format)>> {
        let DownloadNames { table, json, book } = rows.download_names();
        let has_tables = cfg!(feature = "polars");
        let offers = [
            (has_tables, "Every start, as CSV", table, Format::Csv),
            (has_tables, "Every start, as Parquet", table, Format::Parquet),
            (true, "The ranking, as JSON", json, Format::Json),
            (
                !self.candidates(&Filter::new())?.is_empty(),
                "Opening book, as EPD",
                book,
                Format::Epd,
            ),
            (self.game_keys().next().is_some(), "Games, as PGN", "games", Format::Pgn),
        ];
        let offered = offers.into_iter().filter(|(is_offered, ..)| *is_offered);
        Ok(offered
            .map(|(_, label, stem, format)| (label, format!("{stem}.{format}"), format))
            .collect())
    }

    fn about(&self) -> Result<About> {
        let engine = self.engine();
        Ok(About::new(&engine.name, &engine.fingerprint, self.reading())
            .with_networks(&engine.networks)
            .with_options(self.options().to_string())
            .with_method_engine(method::is_method_engine(engine))
            .with_commands(self.commands()?)
            .with_notes(self.preview_note())
            .with_limits(format!("{} {}", method::LIMITS, method::SELF_PLAY_LIMITS))
            .with_credit(method::CREDIT))
    }

    fn validation_page(&self) -> Result<Option<pages::Validation>> {
        let finished = self.validation(method::RESAMPLES)?.filter(|found| found.missing_games == 0);
        Ok(finished.map(|found| {
            let starts = found.positions.iter().filter_map(|start| {
                let (games, score) = (start.score.games as usize, start.score.white_score?);
                let shown = pages::ValidatedStart::new(start.pair, start.eval_cp, games, score);
                Some(shown.with_interval(start.score.tally.interval()))
            });
            let page = pages::Validation::new(found.move_nodes, starts)
                .with_spearman(found.correlation.spearman)
                .with_interval(found.correlation.ci_low.zip(found.correlation.ci_high));
            found.verdict.iter().fold(page, |page, verdict| page.with_verdict(verdict.to_string()))
        }))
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
