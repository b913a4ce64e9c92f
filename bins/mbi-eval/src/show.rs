//! All that is known of one start.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use chess960_balance::{
    ErrorKind, Index, Pair, Run, Sp, Start, Values,
    consensus::ConsensusRow,
    index::{IndexRow, RankBy},
    method,
    moves::Advice,
    runs::{Part, Provenance},
    san,
    starts::Facts,
};
use mbi_cli::{
    App, Exit, Failure, ShowArgs, board, centipawns, facts, labelled, paragraph, refuse,
    write_labelled,
};
use serde::Serialize;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: String,
    mirror: Sp,
    note: Option<String>,
    sentence: String,
    #[serde(flatten)]
    facts: Facts,
    /// The start in the default folder's run, where that is weaker than the built-in data.
    own_run: Option<&'a IndexRow>,
    /// The built-in value at the method's budget, which not all starts have yet.
    full_budget_cp: Option<i32>,
    /// Where each part that is shown comes from.
    sources: BTreeMap<Part, String>,
}

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let sp = args.position.start(app)?.white();
    let (values, weaker) = match args.search_now(app)? {
        Some(nodes) => {
            let reading = app.shared.reading.unwrap_or_default();
            (Run::of_start(sp, nodes, &app.compute()?)?.with_reading(reading)?.values()?, None)
        }
        None => app.sources()?.look_up_start(sp)?,
    };
    app.warn_about(&values)?;
    app.warn_of_subset(&values);
    let index = values.index()?;
    let Some(row) = index.get(sp) else { return refuse_unsearched(sp, &values) };
    let advice = index.advice(sp)?;
    let own_index = weaker.as_ref().map(Values::index).transpose()?;

    let is_shown = |part: Part| match part {
        Part::Values => true,
        Part::Consensus => row.consensus.is_some(),
        Part::Moves => advice.is_some(),
        _ => false,
    };
    let mut sources = BTreeMap::from_iter(values.sources());
    sources.retain(|part, _| is_shown(*part));
    let shown = Shown {
        row,
        san: san(sp.into(), &row.pv)?,
        mirror: sp.mirror(),
        note: values.provenance().preview_note.clone(),
        sentence: index.sentence(row),
        facts: Pair::from(sp).facts(),
        own_run: own_index.as_ref().and_then(|index| index.get(sp)),
        full_budget_cp: Start::of(sp).full_budget_cp(row.reading.unwrap_or_default()),
        sources: sources.iter().map(|(part, source)| (*part, source.to_string())).collect(),
    };
    app.print(&shown, |out| {
        write_verdict(&shown, &index, sources.get(&Part::Consensus), out)?;
        writeln!(out, "{}\n", board(sp.into()))?;
        if let Some((advice, source)) = advice.as_ref().zip(sources.get(&Part::Moves)) {
            write_advice(advice, source, out)?;
        }
        writeln!(out, "{}\n{}\n", facts(sp.into()), labelled("FEN", &row.fen))?;
        write_search(&shown, &index, &values, out)?;
        if let (Some(own), Some(index), Some(row)) = (&weaker, &own_index, shown.own_run) {
            writeln!(out, "\nYour own run, which is smaller or shallower")?;
            write_labelled(out, "Value", &value(row))?;
            write_labelled(out, "MBI", &mbi(index, row))?;
            write_labelled(out, "Source", &own.provenance().to_string())?;
        }
        Ok(writeln!(out, "\n{}", values.provenance().limits)?)
    })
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

/// The sentence, and the number to go by.
fn write_verdict(
    shown: &Shown<'_>,
    index: &Index,
    consensus_source: Option<&Provenance>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", paragraph(&shown.sentence))?;
    if shown.full_budget_cp.is_some() {
        let sentence = format!(
            "At the method's full budget of {} nodes, one built-in search gives {} cp for White.",
            method::INDEX_NODES,
            centipawns(shown.full_budget_cp)
        );
        writeln!(out, "{}", paragraph(&sentence))?;
    }
    writeln!(out)?;
    let agreed = index.consensus().and_then(|all| all.get(shown.row.sp));
    match agreed.zip(consensus_source) {
        Some((agreed, source)) => write_consensus(agreed, source, out),
        None if shown.row.mbi.is_some() => {
            writeln!(out, "{}\n", labelled("MBI", &mbi(index, shown.row)))
        }
        None => Ok(()),
    }
}

/// The one search or the row of a table behind the value.
fn write_search(
    shown: &Shown<'_>,
    index: &Index,
    values: &Values,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Shown { row, mirror, .. } = *shown;
    writeln!(out, "{}", values.heading())?;
    write_value(row, out)?;
    if row.consensus.is_some() {
        write_labelled(out, "MBI", &mbi(index, row))?;
    }
    if !shown.san.is_empty() {
        write_labelled(out, "Variation", &shown.san)?;
    }
    let mirror_value =
        index.get(mirror).map_or("not searched".into(), |row| centipawns(row.eval_cp) + " cp");
    write_labelled(out, "Mirror", &format!("SP {mirror} ({}), {mirror_value}", mirror.setup()))?;
    write_labelled(out, "Source", &values.provenance().to_string())
}

/// What the top of a scale from 0 to 100 stands for.
fn top_of_scale(rank_by: RankBy) -> &'static str {
    if rank_by == RankBy::Distance { "higher is fairer" } else { "higher is better for Black" }
}

fn write_consensus(row: &ConsensusRow, source: &Provenance, out: &mut dyn Write) -> io::Result<()> {
    let ConsensusRow { consensus, consensus_low, consensus_high, rank_by, .. } = *row;
    let text = format!(
        "{consensus} of 100, where {} (range {consensus_low} to {consensus_high})\n\
         A search a few times deeper should land in that range four times in five. A far deeper one may not.",
        top_of_scale(rank_by)
    );
    write_labelled(out, "Consensus", &text)?;
    writeln!(out, "{}\n", labelled("Source", &source.to_string()))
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

fn write_advice(advice: &Advice, source: &Provenance, out: &mut dyn Write) -> io::Result<()> {
    let good = Vec::from_iter(advice.good_moves.iter().map(|one| one.san())).join(", ");
    let more = if advice.may_be_more { " and perhaps more" } else { "" };
    write_labelled(out, "Good moves", &format!("{good}{more}"))?;
    write_labelled(out, "Best line", &advice.best_line.to_string())?;
    let source = format!("{}: moves by {}", source.origin, advice.engines);
    writeln!(out, "{}\n", labelled("Source", &source))
}
