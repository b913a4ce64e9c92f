//! `show`: all that is known of one start.

mod details;
mod summary;

use std::collections::BTreeMap;

use chess960_balance::{
    Error, ErrorKind, Index, Pair, Run, Sp, Start, Values,
    index::IndexRow,
    moves::Advice,
    runs::{Part, Provenance},
    san,
    starts::Facts,
};
use clap::Args;
use mbi_cli::{
    App, Exit,
    flags::{EngineArgs, ShowArgs, ValuesArgs},
    refuse,
};
use serde::Serialize;

use crate::Cli;

#[derive(Args)]
pub(crate) struct ShowCommand {
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    values: ValuesArgs<Cli>,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Everything that the text and the JSON say about one start. `index` is the ranking of all the
/// source's starts, and `row` is this start's entry in it.
struct StartReport<'a> {
    values: &'a Values,
    index: &'a Index,
    row: &'a IndexRow,
    /// The search's variation in SAN.
    variation: String,
    facts: Facts,
    /// The good first moves and the best line, if the source has rated moves.
    advice: Option<Advice>,
    /// The built-in value at the published method's budget of 400M nodes. Not all starts have one
    /// yet.
    full_budget_cp: Option<i32>,
    /// Where each part that is shown comes from.
    sources: BTreeMap<Part, Provenance>,
    user_run: Option<UserRun<'a>>,
}

/// The start's result in the user's default run folder. It is shown beside the built-in data when
/// that run is smaller or shallower, and so is not the answer's main source.
struct UserRun<'a> {
    index: &'a Index,
    row: &'a IndexRow,
    source: &'a Provenance,
}

#[derive(Serialize)]
struct StartJson<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: &'a str,
    mirror: Sp,
    note: Option<&'a str>,
    sentence: String,
    #[serde(flatten)]
    facts: &'a Facts,
    own_run: Option<&'a IndexRow>,
    full_budget_cp: Option<i32>,
    sources: BTreeMap<Part, String>,
}

impl ShowCommand {
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let sp = self.show.position.start(app)?.white();
        let (values, user_values) = self.search_or_look_up(app, sp)?;
        app.report_on_values(&values)?;
        app.warn_if_subset(&values);

        let index = values.index()?;
        let Some(row) = index.get(sp) else { return refuse_unsearched(sp, &values) };

        let user_index = user_values.as_ref().map(Values::index).transpose()?;
        let mut user_run = None;
        if let (Some(values), Some(index)) = (&user_values, &user_index) {
            user_run = index.get(sp).map(|row| UserRun { index, row, source: values.provenance() });
        }

        let report = StartReport::new(&values, &index, row, user_run)?;
        app.print(&report.json(), |out| {
            summary::write(out, &report, self.show.details)?;
            if self.show.details {
                details::write(out, &report)?;
            }
            Ok(())
        })
    }

    /// Searches `sp` now if `--nodes` was given, and otherwise loads the stored values.
    ///
    /// Returns the values of the answer's main source, and those of a [`UserRun`] if there is one.
    fn search_or_look_up(&self, app: &App, sp: Sp) -> Result<(Values, Option<Values>), Error> {
        let Some(nodes) = self.show.nodes else {
            return self.values.sources(app)?.look_up_start(sp);
        };
        let loader = self.values.apply(app.loader())?;
        let run = Run::of_start(sp, nodes, &self.engine.compute(app)?)?;
        Ok((loader.load(run)?, None))
    }
}

impl<'a> StartReport<'a> {
    fn new(
        values: &'a Values,
        index: &'a Index,
        row: &'a IndexRow,
        user_run: Option<UserRun<'a>>,
    ) -> Result<Self, Error> {
        let advice = index.advice(row.sp)?;
        let mut sources: BTreeMap<Part, Provenance> = values.sources().into_iter().collect();
        sources.retain(|part, _| match part {
            Part::Values => true,
            Part::Consensus => row.consensus.is_some(),
            Part::Moves => advice.is_some(),
            _ => false,
        });

        Ok(Self {
            values,
            index,
            row,
            variation: san(row.sp.into(), &row.pv)?,
            facts: Pair::from(row.sp).facts(),
            advice,
            full_budget_cp: Start::of(row.sp).full_budget_cp(row.reading.unwrap_or_default()),
            sources,
            user_run,
        })
    }

    fn json(&self) -> StartJson<'_> {
        StartJson {
            row: self.row,
            san: &self.variation,
            mirror: self.row.sp.mirror(),
            note: self.values.provenance().preview_note.as_deref(),
            sentence: self.index.sentence(self.row),
            facts: &self.facts,
            own_run: self.user_run.as_ref().map(|run| run.row),
            full_budget_cp: self.full_budget_cp,
            sources: self
                .sources
                .iter()
                .map(|(part, source)| (*part, source.to_string()))
                .collect(),
        }
    }
}

fn refuse_unsearched(sp: Sp, values: &Values) -> Result<Exit, Error> {
    let add_to_run = match values.run() {
        Some(_) => format!("add it with `run --sp {sp}`, "),
        None => String::new(),
    };
    let reason = format!(
        "SP {sp} is not searched in {}. You can {add_to_run}look it up with --builtin, or search it \
         now with --nodes 1M",
        values.provenance()
    );
    refuse(ErrorKind::MissingData, reason)
}
