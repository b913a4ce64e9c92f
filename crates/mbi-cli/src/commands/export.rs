use std::{io::IsTerminal, path::PathBuf};

use chess960_balance::{Error, ErrorKind, Filter, Report, Run, StudyPlan, tables::Format};
use clap::Args;
use serde_json::json;

use super::{handout::PgnArgs, study};
use crate::{
    App, Cli, Exit, Failure, Program,
    flags::{CreditArg, FilterArgs, Purpose, ValuesArgs},
    refuse,
};

#[derive(Args)]
pub struct ExportArgs<C: Cli> {
    /// csv, json, parquet, epd, pgn (self-play games), pgn-book, or for an index raw, moves or replies [default: by the file's name, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Write this file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a book for engines without Chess960, of starts whose back ranks are R???K??R
    #[arg(long, value_name = "KQkq", value_parser = ["KQkq"], hide_possible_values = true)]
    #[arg(conflicts_with = "pgn_variant")]
    castling: Option<String>,
    #[command(flatten)]
    pgn: PgnArgs,
    #[command(flatten)]
    filter: FilterArgs<C>,
}

impl<C: Cli> ExportArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let file = self.output.as_ref().filter(|file| file.as_os_str() != "-");
        let by_name = file.and_then(|file| file.extension()?.to_str()?.parse().ok());
        if self.castling.is_some() {
            let of_book =
                if by_name == Some(Format::Pgn) { Some(Format::PgnBook) } else { by_name };
            return self.write_classical(app, self.format.or(of_book).unwrap_or(Format::Epd), file);
        }
        if self.format.is_none() && by_name == Some(Format::Pgn) && self.filter.is_given() {
            let choice = "give --format pgn-book for a book of these starts, or --format pgn for their \
                 self-play games";
            return refuse(ErrorKind::WrongFormat, choice);
        }
        let plain = if app.prints_json() { Format::Json } else { Format::Csv };
        let format = self.format.or(by_name).unwrap_or(plain);
        let is_book = matches!(format, Format::Epd | Format::PgnBook);
        let variant = self.pgn.pgn_variant;
        let (values, filter) = if is_book {
            self.filter.choose(app, Purpose::List, None)?
        } else if self.filter.is_given() {
            self.filter.choose(app, Purpose::Table, None)?
        } else {
            (self.filter.values.open(app)?, Filter::new())
        };
        if let Some(file) = file {
            let source = values.export_to(format, variant, &filter, file)?;
            app.note(format!("wrote {} from {source}", file.display()));
        } else if format == Format::Parquet && app.out.get_ref().is_terminal() {
            return refuse(ErrorKind::WrongFormat, "Parquet is not text: name a file with -o");
        } else {
            values.export(format, variant, &filter, &mut app.out).map_err(Error::while_writing)?;
        }
        Ok(Exit::Success)
    }

    fn write_classical(
        &self,
        app: &mut App,
        format: Format,
        file: Option<&PathBuf>,
    ) -> Result<Exit, Failure> {
        let (values, filter) = self.filter.choose(app, Purpose::List, None)?;
        let list = values.draw_list(&filter)?;
        let book = list.classical_book(format)?;
        if let Some(file) = file {
            book.write_to(file)?;
            app.note(format!("wrote {} from {}", file.display(), list.provenance()));
        } else {
            book.write(&mut app.out).map_err(Error::while_writing)?;
        }
        Ok(Exit::Success)
    }
}

#[derive(Args)]
pub struct ReportArgs<C: Cli> {
    /// The folder to write [default: report in the run folder; for the built-in data, mbi-report or
    /// asym-report]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files there that no report wrote, such as an index.html of your own
    #[arg(long)]
    force: bool,
    /// Link to the other program's report, by its folder's path from this one, such as pairs or ..
    #[arg(long, value_name = "PATH")]
    link: Option<String>,
    /// Add a section on the real games of these PGN files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// Only games in which both players have at least this rating
    #[arg(long, value_name = "N", requires = "games")]
    min_elo: Option<u16>,
    /// Also count games whose first move came from an opening book
    #[arg(long, requires = "games")]
    with_book_moves: bool,
    #[command(flatten)]
    pgn: PgnArgs,
    #[command(flatten)]
    values: ValuesArgs<C>,
    #[command(flatten)]
    credit: CreditArg,
}

impl<C: Cli> ReportArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let report = Report::new().pgn_variant(self.pgn.pgn_variant).force(self.force);
        let report = self.link.iter().try_fold(report, Report::link)?;
        let sources = self.values.sources_crediting(app, self.credit.text.clone())?;
        let mut values = app.open_values(&sources)?;
        if !self.games.is_empty() {
            let plan = StudyPlan::new().min_elo(self.min_elo).book_moves(self.with_book_moves);
            let study = study::read(app, &values, &self.games, plan)?;
            values = values.with_study(study);
        }
        let of_builtin = if app.program == Program::Asym { "asym-report" } else { "mbi-report" };
        let beside_run = values
            .run()
            .and_then(Run::folder)
            .map_or(of_builtin.into(), |folder| folder.join("report"));
        let folder = self.output.as_ref().unwrap_or(&beside_run);
        let page = report.write(&values, folder)?.display().to_string();
        app.print(&json!({ "report": page }), |out| Ok(writeln!(out, "Report: {page}")?))
    }
}
