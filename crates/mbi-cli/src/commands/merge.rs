//! `merge`: adds the records of other run folders to this one, and says what is still missing.

use std::path::PathBuf;

use chess960_balance::{Error, Run, merge, runs::Missing};
use clap::Args;
use serde_json::json;

use crate::{
    App, Exit,
    text::{count_of, with_commas},
};

#[derive(Debug, Args)]
pub struct MergeArgs {
    /// The run folders to copy results from. They are not changed
    #[arg(required = true, value_name = "DIR")]
    sources: Vec<PathBuf>,
}

impl MergeArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let target = app.folder();
        let merged = merge(&target, &self.sources)?;
        if let Some(damage) = &merged.damage_note {
            app.warn(damage);
        }

        let run = Run::open(&target)?;
        let missing = run.missing()?;
        app.print(&json!({ "added": merged.added, "missing": missing }), |out| {
            writeln!(out, "Added {} to {}", count_of(merged.added, "record"), run.source())?;
            writeln!(out, "{}", describe_missing(&missing))?;
            Ok(())
        })
    }
}

fn describe_missing(missing: &Missing) -> String {
    let mut items = Vec::new();
    for (count, noun) in [
        (missing.searches, "searches"),
        (missing.games, "games"),
        (missing.finds, "pairs to find"),
        (missing.analyses, "searches for moves"),
    ] {
        if count > 0 {
            items.push(format!("{} {noun}", with_commas(count)));
        }
    }

    if items.is_empty() {
        return "Nothing is missing.".into();
    }
    format!("Still missing: {}. Merge more folders, or resume the run here.", items.join(" and "))
}
