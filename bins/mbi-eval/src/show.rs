//! All that is known of one start.

use std::io::{self, Write};

use chess960_balance::{ConsensusRow, Error, Facts, IndexRow, Moves, Pair, Run, Sp, method, san};
use mbi_cli::{App, Exit, Failure, ShowArgs, board, centipawns, facts, paragraph, start_name};
use serde::Serialize;

const LABEL_WIDTH: usize = 17;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    row: &'a IndexRow,
    san: &'a str,
    mirror: Sp,
    note: Option<String>,
    sentence: Option<String>,
    #[serde(flatten)]
    facts: Facts,
}

pub(crate) fn show(app: &mut App, args: &ShowArgs) -> Result<Exit, Failure> {
    let sp: Sp = args.position.parse()?;
    let run = match args.nodes {
        Some(nodes) => {
            let reading = app.shared.reading.unwrap_or_default();
            Run::of_start(sp, nodes, &app.compute()?)?.with_reading(reading)?
        }
        None => app.open_run_to_pick_from()?,
    };
    let (index, start) = (run.index()?, Pair::from(sp));
    let row = index.get(sp).ok_or_else(|| {
        Error::Refused(format!(
            "SP {sp} is not searched in {}. Add it with `run --sp {sp}`, look it up with --builtin, \
             or search it now with --nodes 1M",
            run.source()
        ))
    })?;
    let (line, mirror) = (san(start, &row.pv)?, sp.mirror());
    let moves = run.first_moves_of(sp)?;
    let consensus = run.consensus()?;
    let agreed = consensus.as_ref().and_then(|all| all.get(sp));
    let (note, sentence) = (run.preview_note(), agreed.map(ConsensusRow::sentence));
    let shown = Shown { row, san: &line, mirror, note, sentence, facts: start.facts() };
    app.print(&shown, |out| {
        writeln!(out, "{}\n\n{}\n", start_name(start), board(start))?;
        shown
            .sentence
            .iter()
            .try_for_each(|sentence| writeln!(out, "{}\n", paragraph(sentence)))?;
        agreed.iter().try_for_each(|agreed| write_consensus(agreed, out))?;
        write_value(row, out)?;
        writeln!(out, "Engine's line    {line}")?;
        moves.iter().try_for_each(|found| write_good_moves(found, out))?;
        writeln!(out, "\n{}\n", facts(start, LABEL_WIDTH))?;
        let its_value =
            index.get(mirror).map_or("not searched".into(), |row| centipawns(row.eval_cp) + " cp");
        writeln!(out, "Mirror           SP {mirror} {}, {its_value}", mirror.setup())?;
        writeln!(out, "FEN              {}\nSource           {}\n", row.fen, run.source())?;
        Ok(writeln!(out, "{}", run.limits())?)
    })
}

fn write_consensus(row: &ConsensusRow, out: &mut dyn Write) -> io::Result<()> {
    let ConsensusRow {
        consensus, consensus_low: low, consensus_high: high, consensus_cp: cp, ..
    } = row;
    writeln!(
        out,
        "Consensus        {consensus} (range {low} to {high}), from {cp:+.0} cp by several searches together"
    )?;
    writeln!(
        out,
        "                 A deeper search's index should fall in that range four times in five"
    )
}

fn write_value(row: &IndexRow, out: &mut dyn Write) -> io::Result<()> {
    let value = match (row.eval_cp, row.depth) {
        (Some(_), Some(depth)) => {
            let cut_short =
                if row.cut_short { " (the last step of the search was cut short)" } else { "" };
            format!("{} cp for White, at depth {depth}{cut_short}", centipawns(row.eval_cp))
        }
        _ => "none: the engine gave a mate score or no reading".into(),
    };
    let index = match row.mbi.zip(row.rank) {
        Some((mbi, rank)) => {
            format!("{mbi} (place {rank} of {}; 100 is the most balanced)", row.ranked)
        }
        None => "none: it takes a value, and other starts to compare with".into(),
    };
    writeln!(out, "Value            {value}\nIndex            {index}")?;
    if let [Some(win), Some(draw), Some(loss)] =
        [row.win, row.draw, row.loss].map(|n| n.map(|n| f64::from(n) / 10.0))
    {
        writeln!(
            out,
            "Engine's model   White wins {win:.1}%, draw {draw:.1}%, Black wins {loss:.1}%\n{}",
            paragraph(method::DRAW_RATE_LIMITS)
        )?;
    }
    Ok(())
}

fn write_good_moves(found: &Moves, out: &mut dyn Write) -> io::Result<()> {
    let good = found.moves.iter().filter(|rated| rated.good).map(|rated| rated.first.san());
    let more = if found.may_be_more { " and perhaps more" } else { "" };
    writeln!(out, "Good moves       {}{more} ({})", Vec::from_iter(good).join(", "), found.source())
}
