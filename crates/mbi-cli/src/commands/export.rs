use std::{io::IsTerminal, path::PathBuf};

use chess960_balance::{Filter, Format, Run, StudyPlan};
use clap::Args;
use serde_json::json;

use super::{handout::PgnArgs, study};
use crate::{App, Exit, Failure, Program, app::refuse, choices::Choices, filter_args::FilterArgs};

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// csv, json, parquet, epd, pgn (self-play games), pgn-book, or for an index raw, moves or replies [default: by the file's name, else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Write this file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pgn: PgnArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

impl ExportArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let file = self.output.as_ref().filter(|file| file.as_os_str() != "-");
        let by_name = file.and_then(|file| file.extension()?.to_str()?.parse().ok());
        let by_flag = app.shared.json.then_some(Format::Json);
        let format = self.format.or(by_name).or(by_flag).unwrap_or(Format::Csv);
        match file {
            Some(file) if self.format.or(by_name).or(by_flag).is_none() => app.note(format!(
                "the name {} tells no format, so it is written as CSV; --format names another",
                file.display()
            )),
            _ if app.shared.json && format != Format::Json => {
                app.note(format!("the format is {format}, so --json has no use"));
            }
            _ => {}
        }
        let is_book = matches!(format, Format::Epd | Format::PgnBook);
        let variant = self.pgn.variant(app, matches!(format, Format::Pgn | Format::PgnBook));
        let (choices, filter) = self.filter.choose(app, |app| {
            let run = if is_book { app.open_run_to_pick_from() } else { app.open_run() }?;
            Ok(run.with_pgn_variant(variant))
        })?;
        match (&choices, file) {
            (_, None) if format == Format::Parquet && app.out.get_ref().is_terminal() => {
                refuse("Parquet is not text: name a file with -o")
            }
            (Choices::Searched(run), None) => run.export(format, &filter, &mut app.out),
            (Choices::Searched(run), Some(file)) => run.export_to(format, &filter, file),
            (Choices::Estimated(all), None) => all.export(format, variant, &filter, &mut app.out),
            (Choices::Estimated(all), Some(file)) => all.export_to(format, variant, &filter, file),
        }?;
        if let Some(file) = file {
            app.note(format!("wrote {} from {}", file.display(), choices.source()));
        }
        if format == Format::Pgn {
            app.note("this PGN holds the run's self-play games; for a book of starts, give --format pgn-book");
        }
        if !is_book && filter != Filter::new() {
            choices.empty_filter_note(&filter)?.into_iter().for_each(|note| app.warn(note + "."));
        }
        Ok(Exit::Success)
    }
}

#[derive(Debug, Args)]
pub struct ReportArgs {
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
}

impl ReportArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let mut run = app.open_run()?.with_pgn_variant(self.pgn.variant(app, true));
        run = self.link.iter().try_fold(run, Run::with_linked_report)?;
        if !self.games.is_empty() {
            let plan = StudyPlan::new().min_elo(self.min_elo).book_moves(self.with_book_moves);
            let study = study::read(app, &run, &self.games, plan)?;
            run = run.with_study(study);
        }
        let of_builtin = if app.program == Program::Asym { "asym-report" } else { "mbi-report" };
        let beside_run = run.folder().map_or(of_builtin.into(), |folder| folder.join("report"));
        let folder = self.output.as_ref().unwrap_or(&beside_run);
        let page =
            if self.force { run.write_report_by_force(folder) } else { run.write_report(folder) }?;
        let page = page.display().to_string();
        app.print(&json!({ "report": page }), |out| Ok(writeln!(out, "Report: {page}")?))
    }
}
