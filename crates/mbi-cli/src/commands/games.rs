//! `games`: tests a source's values against the results of real games. The library calls this a
//! study.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{Error, Run, Study, StudyPlan, Values, engines::Score};
use clap::Args;

use crate::{
    App, Cli, Exit, Program,
    flags::ValuesArgs,
    hints,
    text::{
        Align::{Left, Right},
        TextTable, count_of, fields, format_slope, format_verdict, format_white_score, paragraph,
        with_commas,
    },
};

#[derive(Args)]
pub struct GamesArgs<C: Cli> {
    /// The PGN files, which may be compressed as .gz, .zst, .xz, .bz2 or .zip. Give - for standard
    /// input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count only games in which both players have at least this rating
    #[arg(long, value_name = "N")]
    min_elo: Option<u16>,
    /// Also count games whose first move came from an opening book
    #[arg(long)]
    with_book_moves: bool,
    /// Also write the results of each start to this file, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    values: ValuesArgs<C>,
}

impl<C: Cli> GamesArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let values = self.load_values(app)?;
        let by_consensus = self.values.has_consensus();
        let plan = StudyPlan::new()
            .min_elo(self.min_elo)
            .book_moves(self.with_book_moves)
            .by_consensus(by_consensus);
        let study = study_games(app, &values, &self.files, plan)?;
        if let Some(file) = &self.output {
            study.write_table(file)?;
            app.note_written(file);
        }

        let source = match values.consensus() {
            Some(consensus) if by_consensus => {
                format!("The consensus of the {}", consensus.provenance())
            }
            _ => values.provenance().to_string(),
        };
        app.print(&study, |out| Ok(write_study(out, &study, &source, C::PROGRAM)?))
    }

    /// Loads the values to test.
    ///
    /// Without a source of its own, `mbi-asym` tests the built-in index. Real games are far
    /// likelier to give both sides the same back rank than to begin from one of the few built-in
    /// pairs.
    fn load_values(&self, app: &App) -> Result<Values, Error> {
        let values = self.values.open(app)?;
        let has_run_folder = values.run().and_then(Run::folder).is_some();
        if app.program == Program::Eval || has_run_folder || self.values.names_a_source() {
            return Ok(values);
        }

        app.note(
            "there is no run of pairs, so only games in which both sides have the same back rank \
             have a value",
        );
        self.values.apply(app.loader())?.load(Run::builtin()?)
    }
}

/// Reads the games in `files` and fits their results to `values`, with progress and warnings.
pub(super) fn study_games(
    app: &App,
    values: &Values,
    files: &[PathBuf],
    plan: StudyPlan,
) -> Result<Study, Error> {
    let plan = plan.pairs(app.program == Program::Asym);
    let study = plan.read_against(values, files, |progress| app.show_progress(&progress))?;
    app.warn_all(&study.notes);
    Ok(study)
}

fn write_study(
    out: &mut dyn Write,
    study: &Study,
    source: &str,
    program: Program,
) -> io::Result<()> {
    let summary = fields(&[
        ("Games", describe_games(study)),
        ("Skipped", describe_skipped(study, program)),
        ("Slope", describe_slope(study)),
        ("Verdict", format_verdict(study.verdict)),
    ]);
    writeln!(out, "{source}\n")?;
    writeln!(out, "{}", fifths_table(study))?;
    writeln!(out, "{summary}")?;
    writeln!(out, "{}", paragraph(&study.conclusion()))
}

/// Lists White's score in each fifth of the starts, which are grouped by their values.
fn fifths_table(study: &Study) -> TextTable<4> {
    let mut table = TextTable::new([
        ("fifth", Right),
        ("values (cp)", Left),
        ("games", Right),
        ("White's score (95% interval)", Left),
    ]);
    for (number, fifth) in (1..).zip(&study.fifths) {
        let range = format!("{} to {}", Score::Cp(fifth.min_cp), Score::Cp(fifth.max_cp));
        let games = with_commas(fifth.score.games);
        table.add_row([&number, &range, &games, &format_white_score(fifth.score)]);
    }
    table
}

fn describe_games(study: &Study) -> String {
    let starts = count_of(study.positions.len(), "start");
    let mut text = format!("{} from {starts}", with_commas(study.games));
    if study.without_value > 0 {
        let games = with_commas(study.without_value);
        text +=
            &format!("\n{games} of them from starts without a value, which the slope leaves out");
    }
    text
}

/// Returns a line for each reason why games were skipped, with the flag or program that would count
/// those games.
fn describe_skipped(study: &Study, program: Program) -> String {
    let mut text = String::new();
    for (cause, games) in &study.skipped_by_cause {
        text += &format!("{} {cause}", with_commas(*games));
        for advice in hints::advice(cause.hint().as_slice(), program.name()) {
            text += &format!(" ({advice})");
        }
        text.push('\n');
    }
    text
}

fn describe_slope(study: &Study) -> String {
    let mut text = format_slope(study.slope);
    if study.rated > 0 {
        let games = count_of(study.rated, "game");
        text += &format!("\nafter allowing for the players' ratings in {games}");
    }
    text
}
