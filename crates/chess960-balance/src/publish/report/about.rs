//! What a report says about its own numbers: their sources, their engine and their limits.

use mbi_positions::Pair;
use mbi_records::{Game, GameSpec};
use mbi_report::{About, Source, Sources};

use super::games;
use crate::base::error::Result;
use crate::base::method;
use crate::base::pgn_variant::PgnVariant;
use crate::base::provenance::{Origin, Part, Provenance};
use crate::results::values::{Rows, Values};
use crate::run::Run;

/// Describes where `values` come from. The caller adds the downloads, the draw pool and the
/// self-play.
pub(super) fn describe(values: &Values, variant: PgnVariant) -> Result<About> {
    let sources = values.sources();
    let has_users_table = sources.iter().any(|(_, source)| source.file().is_some());
    // A user's table gets the shorter credit, since the full one says that the numbers are this
    // project's own computation.
    let method_credit = if has_users_table { method::METHOD_CREDIT } else { method::CREDIT };
    let provenance = values.provenance();
    let about = About {
        sources: Sources {
            parts: sources.iter().map(|(part, source)| describe_source(*part, source)).collect(),
            method_credit: method_credit.into(),
        },
        heading: values.heading(),
        is_builtin: provenance.origin == Origin::BuiltIn,
        real_games: values.study.as_deref().map(games::real_games),
        ..About::default()
    };

    let Some(run) = values.run() else {
        return Ok(About {
            engine: engine_of_table(values),
            is_table: true,
            notes: provenance.notes.clone(),
            limits: format!("{} {}", provenance.limits, method::LIMITS),
            ..about
        });
    };

    let engine = run.engine();
    let recipe = values.recipe(run, variant)?;
    let notes = [values.unfinished_note()?, values.subset_note(), provenance.preview_note.clone()];
    Ok(About {
        engine: engine.name.clone(),
        fingerprint: engine.fingerprint.clone(),
        reading: run.reading(),
        networks: engine.networks.to_vec(),
        options: run.options().to_string(),
        is_method_engine: method::is_method_engine(engine),
        commands: recipe.command_lines(),
        commands_note: recipe.note_on_gaps(),
        notes: notes.into_iter().flatten().collect(),
        limits: format!("{} {}", method::LIMITS, method::SELF_PLAY_LIMITS),
        playouts: playouts(run)?,
        ..about
    })
}

/// Returns what the pages call the engine of a user's table.
fn engine_of_table(values: &Values) -> String {
    match &values.rows {
        Rows::Starts(index) => index.engine_info.engine.clone(),
        Rows::Pairs(pairs) => pairs.engine_info.engine.clone(),
        _ => values.provenance().setting.clone(),
    }
}

/// Describes the source of one part of the values. A page is for other people, so it names no
/// folder.
fn describe_source(part: Part, source: &Provenance) -> Source {
    let part = match part {
        Part::Values => mbi_report::Part::Values,
        Part::Consensus => mbi_report::Part::Consensus,
        Part::Moves => mbi_report::Part::Moves,
        Part::Games => mbi_report::Part::Games,
        Part::Estimates => mbi_report::Part::Estimates,
    };
    let (origin, remark) = match &source.origin {
        Origin::BuiltIn => {
            let version = source.data_version().unwrap_or_default();
            let origin = format!("the built-in data of chess960-balance {version}");
            (origin, "That data is under CC BY 4.0.".into())
        }
        Origin::Folder(_) | Origin::Unstored => {
            ("this report's own run of chess960-balance".into(), String::new())
        }
        Origin::File(file) => {
            let origin = match &file.credit {
                Some(credit) => format!("the table {file} ({})", credit.trim_end_matches('.')),
                None => format!("the table {file}"),
            };
            (origin, "chess960-balance has not checked that table.".into())
        }
    };
    Source { part, origin, remark }
}

fn playouts(run: &Run) -> Result<Vec<(Pair, Game)>> {
    let mut playouts = Vec::new();
    for (start, spec) in run.game_keys() {
        if matches!(spec, GameSpec::Playout { .. })
            && let Some(game) = run.games_journal().game(start, spec)?
        {
            playouts.push((start, game));
        }
    }
    Ok(playouts)
}
