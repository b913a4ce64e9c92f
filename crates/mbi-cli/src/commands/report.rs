//! `report`: writes a source's results as a static web site.

use std::path::PathBuf;

use chess960_balance::{Error, Report, Run, StudyPlan, Values};
use clap::Args;
use serde_json::json;

use super::games::study_games;
use crate::{
    App, Cli, Exit, Program,
    flags::{CreditArg, PgnArgs, ValuesArgs},
};

#[derive(Args)]
pub struct ReportArgs<C: Cli> {
    /// The folder to write the pages to [default: `report` in the run folder; for the built-in
    /// data, mbi-report or asym-report]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files in that folder even if no report wrote them, such as an index.html of your own
    #[arg(long)]
    force: bool,
    /// Link to the other program's report. Give its folder relative to this report, such as `pairs`
    /// or `..`
    #[arg(long, value_name = "PATH")]
    link: Option<String>,
    /// Add a section on the real games in these PGN files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// Count only games in which both players have at least this rating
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
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let mut report = Report::new().pgn_variant(self.pgn.pgn_variant).force(self.force);
        if let Some(link) = &self.link {
            report = report.link(link)?;
        }

        let sources = self.values.sources_with_credit(app, self.credit.text.clone())?;
        let mut values = app.open_values(&sources)?;
        if !self.games.is_empty() {
            let plan = StudyPlan::new().min_elo(self.min_elo).book_moves(self.with_book_moves);
            let study = study_games(app, &values, &self.games, plan)?;
            values = values.with_study(study);
        }

        let folder = self.output.clone().unwrap_or_else(|| default_folder(app.program, &values));
        let front_page = report.write(&values, &folder)?.display().to_string();
        let json = json!({ "report": front_page });
        app.print(&json, |out| Ok(writeln!(out, "Report: {front_page}")?))
    }
}

fn default_folder(program: Program, values: &Values) -> PathBuf {
    if let Some(run_folder) = values.run().and_then(Run::folder) {
        return run_folder.join("report");
    }
    match program {
        Program::Eval => "mbi-report".into(),
        Program::Asym => "asym-report".into(),
    }
}
