use std::path::PathBuf;

use chess960_balance::{Run, Study, StudyPlan, Values, engines::Score};
use clap::Args;

use crate::{
    App, Cli, Exit, Failure, Program,
    flags::ValuesArgs,
    hints,
    text::{
        Align::{Left, Right},
        TextTable, count, counted, fields, paragraph, slope, white_score,
    },
};

#[derive(Args)]
pub struct GamesArgs<C: Cli> {
    /// PGN files, which may be packed as .gz, .zst, .xz, .bz2 or .zip; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only games in which both players have at least this rating
    #[arg(long, value_name = "N")]
    min_elo: Option<u16>,
    /// Also count games whose first move came from an opening book
    #[arg(long)]
    with_book_moves: bool,
    /// Also write the table by start, as CSV, JSON or Parquet
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    values: ValuesArgs<C>,
}

pub(super) fn read(
    app: &App,
    values: &Values,
    files: &[PathBuf],
    plan: StudyPlan,
) -> Result<Study, Failure> {
    let plan = plan.pairs(app.program == Program::Asym);
    let study = plan.read_against(values, files, |progress| app.show_progress(&progress))?;
    study.notes.iter().for_each(|note| app.warn(note));
    Ok(study)
}

impl<C: Cli> GamesArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let mut values = self.values.open(app)?;
        // Real games are far likelier to have equal ranks than one of the few built-in pairs.
        if app.program == Program::Asym
            && values.run().and_then(Run::folder).is_none()
            && !self.values.names_a_source()
        {
            app.note("there is no run of pairs, so only starts of two equal ranks have values");
            values = self.values.apply(app.loader())?.load(Run::builtin()?)?;
        }
        let plan = StudyPlan::new().min_elo(self.min_elo).book_moves(self.with_book_moves);
        let study =
            read(app, &values, &self.files, plan.by_consensus(self.values.has_consensus()))?;
        let source = match values.consensus().filter(|_| self.values.has_consensus()) {
            Some(consensus) => format!("The consensus of the {}", consensus.provenance()),
            None => values.provenance().to_string(),
        };
        let program = app.program.name();
        if let Some(file) = &self.output {
            study.write_table(file)?;
            app.note(format!("wrote {}", file.display()));
        }
        app.print(&study, |out| {
            let mut listing = TextTable::new([
                ("fifth", Right),
                ("values (cp)", Left),
                ("games", Right),
                ("White's score (95% interval)", Left),
            ]);
            for (number, fifth) in (1..).zip(&study.fifths) {
                let values = format!("{} to {}", Score::Cp(fifth.min_cp), Score::Cp(fifth.max_cp));
                listing.row([
                    &number,
                    &values,
                    &count(fifth.score.games),
                    &white_score(fifth.score),
                ]);
            }
            writeln!(out, "{source}\n\n{listing}")?;
            let mut games =
                format!("{} from {}", count(study.games), counted(study.positions.len(), "start"));
            if study.without_value > 0 {
                let unfitted = count(study.without_value);
                games += &format!(
                    "\n{unfitted} of them from starts without a value, and so not in the fit"
                );
            }
            let mut fit = slope(study.slope);
            if study.rated > 0 {
                fit +=
                    &format!("\nnet of the players' ratings in {}", counted(study.rated, "game"));
            }
            let skipped = study.skipped_by_cause.iter().map(|(cause, games)| {
                let advice = hints::advice(cause.hint().as_slice(), program);
                let advice = String::from_iter(advice.iter().map(|piece| format!(" ({piece})")));
                format!("{} {cause}{advice}\n", count(*games))
            });
            let summary = fields([
                ("Games", games),
                ("Skipped", skipped.collect()),
                ("Slope", fit),
                (
                    "Verdict",
                    study.verdict.map_or("undefined".into(), |verdict| verdict.to_string()),
                ),
            ]);
            Ok(writeln!(out, "{summary}\n{}", paragraph(&study.conclusion()))?)
        })
    }
}
