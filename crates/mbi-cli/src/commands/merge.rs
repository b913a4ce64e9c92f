use std::path::PathBuf;

use chess960_balance::{Run, merge};
use clap::Args;
use serde_json::json;

use crate::{
    App, Exit, Failure,
    text::{count, counted},
};

#[derive(Debug, Args)]
pub struct MergeArgs {
    /// The folders to take results from; they are not changed
    #[arg(required = true, value_name = "DIR")]
    sources: Vec<PathBuf>,
}

impl MergeArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let target = app.folder();
        let merged = merge(&target, &self.sources)?;
        if let Some(damage) = &merged.damage_note {
            app.warn(damage);
        }
        let run = Run::open(&target)?;
        let missing = run.missing()?;
        let lacks = [
            (missing.searches, "searches"),
            (missing.games, "games"),
            (missing.finds, "finds"),
            (missing.analyses, "searches for moves"),
        ];
        let lacks: Vec<String> = lacks
            .iter()
            .filter(|(n, _)| *n > 0)
            .map(|(n, what)| format!("{} {what}", count(*n)))
            .collect();
        app.print(&json!({ "added": merged.added, "missing": missing }), |out| {
            writeln!(out, "Added {} to {}", counted(merged.added, "record"), run.source())?;
            Ok(match &lacks[..] {
                [] => writeln!(out, "Nothing is missing."),
                lacks => writeln!(
                    out,
                    "Still missing: {}. Merge more, or resume here.",
                    lacks.join(" and ")
                ),
            }?)
        })
    }
}
