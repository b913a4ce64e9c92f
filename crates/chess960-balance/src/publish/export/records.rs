//! The exports that come from a run's records and not from its values: raw lines, moves and games.

use std::io::{self, Write};

use mbi_dataset::{Key, Record};
use mbi_positions::Pair;
use mbi_selfplay::Pgn;
use serde::{Serializer, ser::SerializeSeq};

use crate::base::entry::Entry;
use crate::base::error::{Error, Result, refusal, refuse};
use crate::base::hint::{Action, Setting};
use crate::base::moves::Moves;
use crate::base::pgn_variant::PgnVariant;
use crate::publish::tables::Format;
use crate::results::moves::MoveStore;
use crate::run::Run;

/// Writes the engine's raw output for the search behind each of `entries`, after the UCI commands
/// that began that search.
pub(super) fn write_raw(run: &Run, entries: &[Entry], out: &mut dyn Write) -> Result<()> {
    if run.has_pairs() || run.folder().is_none() {
        refuse!(MissingData, "only an index run of your own keeps the engine's raw lines");
    }

    writeln!(out, "# {}, {}", run.engine().name, run.options())?;
    for entry in entries {
        if let Some(nodes) = entry.nodes
            && let Some(Record::Search { raw, .. }) =
                run.journal.get(Key::Search(entry.start, nodes))?
        {
            writeln!(out, "\n# SP {}", entry.start.white())?;
            writeln!(out, "position fen {}", entry.start.fen())?;
            writeln!(out, "go nodes {}", nodes.get())?;
            for line in raw {
                writeln!(out, "{line}")?;
            }
        }
    }
    Ok(())
}

/// Writes the first moves of the selected starts as one JSON list, or their replies if `format` is
/// [`Format::Replies`].
pub(super) fn write_moves(
    store: &MoveStore,
    is_selected: impl Fn(Pair) -> bool,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let nothing_to_export = |what: &str, remedy: Action| {
        refusal!(MissingData, [remedy], "this run has no {what} to export: search them first")
    };
    if format == Format::Replies {
        let error = nothing_to_export("replies", Action::RateReplies);
        write_batches(store.replies_by_batch(), is_selected, error, out)
    } else {
        let error = nothing_to_export("first moves", Action::RateMoves);
        write_batches([store.first_moves()], is_selected, error, out)
    }
}

/// Writes the moves of the selected starts as one JSON list, with only one batch in memory at a
/// time. If there are none, it writes nothing and returns `error_if_empty`.
fn write_batches(
    batches: impl IntoIterator<Item = Result<Vec<Moves>>>,
    is_selected: impl Fn(Pair) -> bool,
    error_if_empty: Error,
    out: &mut dyn Write,
) -> Result<()> {
    let select = |batch: Result<Vec<Moves>>| -> Result<Vec<Moves>> {
        let mut batch = batch?;
        batch.retain(|moves| is_selected(moves.pair));
        Ok(batch)
    };
    let mut batches = batches
        .into_iter()
        .map(select)
        .filter(|batch| !matches!(batch, Ok(moves) if moves.is_empty()))
        .peekable();
    if batches.peek().is_none() {
        return Err(error_if_empty);
    }

    let mut serializer = serde_json::Serializer::pretty(&mut *out);
    let mut list = serializer.serialize_seq(None).map_err(io::Error::from)?;
    for batch in batches {
        for moves in batch? {
            list.serialize_element(&moves).map_err(io::Error::from)?;
        }
    }
    list.end().map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Writes the self-play games and play-outs from the selected starts as PGN.
pub(super) fn write_games(
    run: &Run,
    is_selected: impl Fn(Pair) -> bool,
    variant: PgnVariant,
    out: &mut dyn Write,
) -> Result<()> {
    let mut keys = run.game_keys();
    keys.retain(|(start, _)| is_selected(*start));
    if keys.is_empty() {
        refuse!(
            MissingData,
            [Action::Validate, Action::PlayOut, Setting::Format.to(Format::PgnBook)],
            "this run has no games to export from these starts: play some first, or write the \
             starts as a book"
        );
    }

    let engine = run.engine();
    for (start, spec) in keys {
        let Some(game) = run.games_journal().game(start, spec)? else { continue };
        let name_tag = if run.number_of(start).is_some() { "SP" } else { "Pair" };
        let pgn = Pgn::new(&start.fen(), &game)
            .tag("Variant", variant)
            .tag("White", &engine.name)
            .tag("Black", &engine.name)
            .tag(name_tag, run.name_of(start))
            .tag("Fingerprint", &engine.fingerprint)
            .tag("EngineOptions", run.options());
        out.write_all(pgn.render().map_err(Error::impossible)?.as_bytes())?;
    }
    Ok(())
}
