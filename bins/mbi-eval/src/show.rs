//! All that is known of one start.

use std::io::{self, Write};

use chess960_balance::{
    BuiltinPart, ErrorKind, Facts, Index, IndexRow, Moves, Pair, RankBy, Run, Sp, method, san,
};
use mbi_cli::{
    App, Exit, Failure, PLIES_SHOWN, ShowArgs, board, centipawns, facts, labelled, paragraph,
    refuse, write_labelled,
};
use serde::Serialize;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: &'a str,
    mirror: Sp,
    note: Option<String>,
    sentence: String,
    #[serde(flatten)]
    facts: Facts,
    /// The start in the default folder's run, where that is weaker than the built-in data.
    own_run: Option<&'a IndexRow>,
    /// The built-in value at the method's budget, which only a few starts have.
    full_budget_cp: Option<i32>,
}

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let sp = args.position.start(app)?.white();
    let (values, weaker) = match args.search_now(app)? {
        Some(nodes) => {
            let reading = app.shared.reading.unwrap_or_default();
            (Run::of_start(sp, nodes, &app.compute()?)?.with_reading(reading)?.values()?, None)
        }
        None => app.sources()?.values_to_show()?,
    };
    app.warn_about(&values)?;
    values.run().into_iter().for_each(|run| app.warn_of_subset(run));
    let (index, source, start) = (values.index()?, values.provenance(), Pair::from(sp));
    let Some(row) = index.get(sp) else {
        let add =
            values.run().map(|_| format!("add it with `run --sp {sp}`, ")).unwrap_or_default();
        let reason = format!(
            "SP {sp} is not searched in {source}. You can {add}look it up with --builtin, or search \
             it now with --nodes 1M"
        );
        return refuse(ErrorKind::MissingData, reason);
    };
    let own_index = weaker.as_ref().map(Run::index).transpose()?;
    let own_run = own_index.as_ref().and_then(|index| index.get(sp));
    let (line, mirror) = (san(start, &row.pv)?, sp.mirror());
    // A table has no moves, so the built-in ones stand beside it under their engines' names.
    let moves = values.run().cloned().map_or_else(Run::builtin, Ok)?.moves(&sp.into(), None)?;
    let (note, sentence) = (source.preview_note.clone(), index.sentence(row));
    let consensus_by = index.consensus().and_then(|all| Some(all.get(sp)?.rank_by));
    let deepest = BuiltinPart::FullBudget.open()?.with_reading(row.reading.unwrap_or_default())?;
    let full_budget_cp = deepest.index()?.get(sp).and_then(|row| row.eval_cp);
    let shown = Shown {
        row,
        san: &line,
        mirror,
        note,
        sentence,
        facts: start.facts(),
        own_run,
        full_budget_cp,
    };
    app.print(&shown, |out| {
        writeln!(out, "{}\n", paragraph(&shown.sentence))?;
        match consensus_by {
            Some(rank_by) => write_consensus(row, rank_by, out)?,
            None if row.mbi.is_some() => writeln!(out, "{}\n", labelled("MBI", &mbi(index, row)))?,
            None => {}
        }
        writeln!(out, "{}\n", board(start))?;
        moves.iter().try_for_each(|found| write_advice(found, out))?;
        writeln!(out, "{}\n{}\n", facts(start), labelled("FEN", &row.fen))?;

        writeln!(
            out,
            "{}",
            values.run().map_or("What the table says", |_| "The method's own search")
        )?;
        write_value(row, out)?;
        if consensus_by.is_some() {
            write_labelled(out, "MBI", &mbi(index, row))?;
        }
        let mirror_value =
            index.get(mirror).map_or("not searched".into(), |row| centipawns(row.eval_cp) + " cp");
        if !line.is_empty() {
            write_labelled(out, "Variation", &line)?;
        }
        write_labelled(
            out,
            "Mirror",
            &format!("SP {mirror} ({}), {mirror_value}", mirror.setup()),
        )?;
        write_labelled(out, "Source", &source.to_string())?;
        if full_budget_cp.is_some() {
            let value =
                format!("{} cp for White ({})", centipawns(full_budget_cp), deepest.source());
            write_labelled(out, "Full budget", &value)?;
        }
        if let (Some(own), Some(index), Some(row)) = (&weaker, &own_index, own_run) {
            writeln!(out, "\nYour own run, which is smaller or shallower")?;
            writeln!(
                out,
                "{}\n{}",
                labelled("Value", &value(row)),
                labelled("MBI", &mbi(index, row))
            )?;
            write_labelled(out, "Source", &own.source())?;
        }
        Ok(writeln!(out, "\n{}", source.limits)?)
    })
}

/// What the top of a scale from 0 to 100 stands for.
fn top_of_scale(rank_by: RankBy) -> &'static str {
    if rank_by == RankBy::Distance { "higher is fairer" } else { "higher is better for Black" }
}

fn write_consensus(row: &IndexRow, rank_by: RankBy, out: &mut dyn Write) -> io::Result<()> {
    let [Some(consensus), Some(low), Some(high)] =
        [row.consensus, row.consensus_low, row.consensus_high]
    else {
        return Ok(());
    };
    let text = format!(
        "{consensus} of 100, where {} (range {low} to {high})\n\
         A search a few times deeper should land in that range four times in five. A far deeper one may not.",
        top_of_scale(rank_by)
    );
    writeln!(out, "{}\n", labelled("Consensus", &text))
}

fn mbi(index: &Index, row: &IndexRow) -> String {
    let Some((mbi, rank)) = row.mbi.zip(row.rank) else {
        return "none, because it takes a value and other starts to compare with".into();
    };
    // Starts that tie have the mean of their places as their rank.
    let tied = index.rows().iter().filter(|other| other.rank == row.rank).count();
    let (shared, place) = (if tied > 1 { "shared " } else { "" }, rank - (tied - 1) as f64 / 2.0);
    format!(
        "{mbi} of 100, where {} ({shared}place {place} of {})",
        top_of_scale(row.rank_by),
        row.ranked
    )
}

fn value(row: &IndexRow) -> String {
    match (row.eval_cp, row.depth) {
        (Some(_), Some(depth)) => {
            let cut_short = if row.cut_short == Some(true) {
                " (the last step of the search was cut short)"
            } else {
                ""
            };
            format!("{} cp for White, at depth {depth}{cut_short}", centipawns(row.eval_cp))
        }
        (Some(_), None) => format!("{} cp for White", centipawns(row.eval_cp)),
        _ => "none, because the engine gave a mate score or no reading".into(),
    }
}

fn write_value(row: &IndexRow, out: &mut dyn Write) -> io::Result<()> {
    write_labelled(out, "Value", &value(row))?;
    if let [Some(win), Some(draw), Some(loss)] =
        [row.win, row.draw, row.loss].map(|n| n.map(|n| f64::from(n) / 10.0))
    {
        let shares = format!("White wins {win:.1}%, draw {draw:.1}%, Black wins {loss:.1}%");
        write_labelled(out, "Engine's model", &format!("{shares}\n{}", method::DRAW_RATE_LIMITS))?;
    }
    Ok(())
}

fn write_advice(found: &Moves, out: &mut dyn Write) -> io::Result<()> {
    let good = found.moves.iter().filter(|rated| rated.good).map(|rated| rated.first.san());
    let more = if found.may_be_more { " and perhaps more" } else { "" };
    write_labelled(
        out,
        "Good moves",
        &format!("{}{more} (by {})", Vec::from_iter(good).join(", "), found.engines()),
    )?;
    let line = found.moves[0].pv.beginning(PLIES_SHOWN);
    write_labelled(out, "Best line", &line.to_string())
}
