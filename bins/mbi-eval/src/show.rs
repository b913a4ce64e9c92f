//! `show`: all that is known of one start.

mod details;
mod summary;

use std::collections::BTreeMap;

use chess960_balance::{
    ErrorKind, Index, Pair, Run, Sp, Start, Values,
    index::IndexRow,
    moves::Advice,
    runs::{Part, Provenance},
    san,
    starts::Facts,
};
use clap::Args;
use mbi_cli::{
    App, Exit, Failure,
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

/// One start, with all that the text and the JSON say of it.
struct Answer<'a> {
    values: &'a Values,
    index: &'a Index,
    row: &'a IndexRow,
    /// The search's variation in SAN.
    variation: String,
    facts: Facts,
    advice: Option<Advice>,
    /// The built-in value at the method's budget, which not all starts have yet.
    full_budget_cp: Option<i32>,
    /// Where each part that is shown comes from.
    sources: BTreeMap<Part, Provenance>,
    own_run: Option<OwnRun<'a>>,
}

/// The start in the default folder's run, where that run is weaker than the built-in data.
struct OwnRun<'a> {
    index: &'a Index,
    row: &'a IndexRow,
    source: &'a Provenance,
}

#[derive(Serialize)]
struct Json<'a> {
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
    pub(crate) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let sp = self.show.position.start(app)?.white();
        let (values, weaker) = match self.show.nodes {
            Some(nodes) => {
                let loader = self.values.apply(app.loader())?;
                (loader.load(Run::of_start(sp, nodes, &self.engine.compute(app)?)?)?, None)
            }
            None => self.values.sources(app)?.look_up_start(sp)?,
        };
        app.warn_about(&values)?;
        app.warn_of_subset(&values);
        let index = values.index()?;
        let Some(row) = index.get(sp) else { return refuse_unsearched(sp, &values) };
        let own_index = weaker.as_ref().map(Values::index).transpose()?;
        let own_run = weaker.as_ref().zip(own_index.as_ref()).and_then(|(values, index)| {
            Some(OwnRun { index, row: index.get(sp)?, source: values.provenance() })
        });

        let answer = Answer::new(&values, &index, row, own_run)?;
        app.print(&answer.json(), |out| {
            summary::write(&answer, self.show.details, out)?;
            if self.show.details {
                details::write(&answer, out)?;
            }
            Ok(())
        })
    }
}

impl<'a> Answer<'a> {
    fn new(
        values: &'a Values,
        index: &'a Index,
        row: &'a IndexRow,
        own_run: Option<OwnRun<'a>>,
    ) -> Result<Self, Failure> {
        let advice = index.advice(row.sp)?;
        let mut sources = BTreeMap::from_iter(values.sources());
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
            own_run,
        })
    }

    fn json(&self) -> Json<'_> {
        Json {
            row: self.row,
            san: &self.variation,
            mirror: self.row.sp.mirror(),
            note: self.values.provenance().preview_note.as_deref(),
            sentence: self.index.sentence(self.row),
            facts: &self.facts,
            own_run: self.own_run.as_ref().map(|own| own.row),
            full_budget_cp: self.full_budget_cp,
            sources: self
                .sources
                .iter()
                .map(|(part, source)| (*part, source.to_string()))
                .collect(),
        }
    }
}

fn refuse_unsearched(sp: Sp, values: &Values) -> Result<Exit, Failure> {
    let add = values.run().map(|_| format!("add it with `run --sp {sp}`, ")).unwrap_or_default();
    let reason = format!(
        "SP {sp} is not searched in {}. You can {add}look it up with --builtin, or search it now \
         with --nodes 1M",
        values.provenance()
    );
    refuse(ErrorKind::MissingData, reason)
}
