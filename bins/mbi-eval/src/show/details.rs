//! What `--details` adds: a section for each part of the answer, which ends with its source.

use std::io::{self, Write};

use chess960_balance::{
    Index,
    index::{IndexRow, Measure},
    method,
    runs::Part,
};
use mbi_cli::text::{centipawns, write_labelled};

use super::{
    Answer,
    summary::{top_of_scale, value},
};

const RANGE: &str = "A search a few times deeper should land in that range four times in five. A far \
    deeper one may not.";

pub(super) fn write(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_search(answer, out)?;
    if let Some(source) = answer.sources.get(&Part::Consensus) {
        writeln!(out, "\nThe consensus")?;
        if let Some(place) = place(answer.index, answer.row, Measure::Consensus) {
            write_labelled(out, "Place", &place)?;
        }
        write_labelled(out, "Range", RANGE)?;
        write_labelled(out, "Source", &source.to_string())?;
    }
    if let Some((advice, source)) = answer.advice.as_ref().zip(answer.sources.get(&Part::Moves)) {
        writeln!(out, "\nThe moves")?;
        write_labelled(out, "Best line", &advice.best_line.to_string())?;
        write_labelled(out, "Source", &format!("{}: moves by {}", source.origin, advice.engines))?;
    }
    if let Some(own) = &answer.own_run {
        writeln!(out, "\nYour own run, which is smaller or shallower")?;
        write_labelled(out, "Value", &value_and_depth(own.row))?;
        write_labelled(out, "MBI", &mbi(own.index, own.row))?;
        write_labelled(out, "Source", &own.source.to_string())?;
    }
    Ok(())
}

/// The one search or the row of a table behind the value.
fn write_search(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Answer { values, index, row, variation, .. } = answer;
    writeln!(out, "\n{}", values.heading())?;
    write_labelled(out, "Value", &value_and_depth(row))?;
    write_labelled(out, "MBI", &mbi(index, row))?;
    if let (Some(win), Some(draw), Some(loss)) = (row.win, row.draw, row.loss) {
        let [win, draw, loss] = [win, draw, loss].map(|per_mille| f64::from(per_mille) / 10.0);
        let shares = format!("White wins {win:.1}%, draw {draw:.1}%, Black wins {loss:.1}%");
        write_labelled(out, "Its model", &format!("{shares}\n{}", method::DRAW_RATE_LIMITS))?;
    }
    if !variation.is_empty() {
        write_labelled(out, "Variation", variation)?;
    }
    let mirror = row.sp.mirror();
    let mirror_value =
        index.get(mirror).map_or("not searched".into(), |row| centipawns(row.eval_cp) + " cp");
    write_labelled(out, "Mirror", &format!("SP {mirror} ({}), {mirror_value}", mirror.setup()))?;
    write_labelled(out, "Source", &values.provenance().to_string())
}

fn value_and_depth(row: &IndexRow) -> String {
    let mut text = value(row);
    if let Some(depth) = row.eval_cp.and(row.depth) {
        text += &format!(", depth {depth}");
        if row.cut_short == Some(true) {
            text += " (the last step of the search was cut short)";
        }
    }
    text
}

fn mbi(index: &Index, row: &IndexRow) -> String {
    match row.mbi.zip(place(index, row, Measure::Mbi)) {
        Some((mbi, place)) => {
            format!("{mbi} of 100, where {} ({place})", top_of_scale(row.rank_by))
        }
        None => "none, because it takes a value and other starts to compare with".into(),
    }
}

/// `place 3 of 960`, or `shared place 663 of 960`.
fn place(index: &Index, row: &IndexRow, measure: Measure) -> Option<String> {
    let all = index.places(measure).ok()?;
    let own = all.iter().find(|placed| placed.row.sp == row.sp)?;
    let kind = if own.is_shared { "shared place" } else { "place" };
    Some(format!("{kind} {} of {}", own.place, all.len()))
}
