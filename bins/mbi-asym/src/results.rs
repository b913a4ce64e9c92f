//! Showing what a pair search or a hunt has found.

use std::io::{self, Write};

use chess960_balance::{
    Run, Values,
    engines::Nodes,
    method,
    pairs::{Finds, PairRow, PairStatus},
    runs::{Kind, Provenance},
};
use mbi_cli::{
    App, Exit, Failure,
    text::{
        Align::{Left, Right},
        TextTable, centipawns, count, counted, fields, or_dash, paragraph,
    },
};
use serde_json::json;

const BEST_AFTER_A_RUN: usize = 5;
const FINDS_SHOWN: usize = 100;

pub(crate) fn status(app: &mut App, values: &Values) -> Result<Exit, Failure> {
    let (status, source) = (values.pairs()?.status(), values.provenance());
    let finds = values.run().filter(|run| run.kind() == Kind::Hunt).map(Run::finds).transpose()?;
    let mut json = json!(status);
    if let Some(Finds { goal, want, pairs, .. }) = &finds {
        (json["goal"], json["want"], json["found"]) =
            (json!(goal), json!(want), json!(pairs.len()));
    }
    app.print(&json, |out| match &finds {
        Some(finds) => Ok(write_hunt(source, finds, out)?),
        None => Ok(write_status(source, &status, out)?),
    })
}

pub(crate) fn status_and_best(app: &mut App, _: &Run, values: &Values) -> Result<Exit, Failure> {
    let (pairs, source) = (values.pairs()?, values.provenance());
    let status = pairs.status();
    let best: Vec<PairRow> = pairs.rating().take(BEST_AFTER_A_RUN).collect::<Result<_, _>>()?;
    app.print(&status, |out| {
        write_status(source, &status, out)?;
        writeln!(out)?;
        Ok(write_rating(source, &best, out)?)
    })
}

fn write_status(source: &Provenance, status: &PairStatus, out: &mut dyn Write) -> io::Result<()> {
    let headers = ["stage", "nodes", "pairs", "even", "White better", "Black better"];
    let mut listing = TextTable::new(headers.map(|header| (header, Right)));
    let mut without_value = 0;
    for row in &status.coverage {
        let [pairs, even, white, black] =
            [row.pairs, row.even, row.white_better, row.black_better].map(count);
        listing.row([
            &format!("S{}", row.stage),
            &or_dash(row.nodes),
            &pairs,
            &even,
            &white,
            &black,
        ]);
        without_value += row.pairs - row.even - row.white_better - row.black_better;
    }
    writeln!(out, "{source}\n\n{listing}")?;
    let planned = status.planned.unwrap_or(status.space);
    let origin = match planned < status.space {
        true => format!(", a random sample from {}", count(status.space)),
        false => String::new(),
    };
    let at_full_depth =
        status.coverage.iter().filter(|row| row.nodes >= Some(status.verified_nodes));
    let even: usize = at_full_depth.map(|row| row.even).sum();
    let without_value = Some(without_value).filter(|pairs| *pairs > 0).map(count);
    let without_value = without_value.map(|pairs| pairs + ", for a mate score or no reading");
    let summary = fields([
        ("Explored", format!("{} of {}{origin}", count(status.explored), count(planned))),
        (
            "Searched at full depth",
            format!("{}, of which even  {}", count(status.verified), count(even)),
        ),
        ("Waiting to go deeper", count(status.in_pipeline)),
        ("Without a value", without_value.unwrap_or_default()),
    ]);
    write!(out, "{summary}")
}

pub(crate) fn rating(app: &mut App, values: &Values, top: usize) -> Result<Exit, Failure> {
    let source = values.provenance();
    let best: Vec<PairRow> = values.pairs()?.rating().take(top).collect::<Result<_, _>>()?;
    app.print(&json!({ "source": source.to_string(), "rating": best }), |out| {
        writeln!(out, "{source}\n")?;
        Ok(write_rating(source, &best, out)?)
    })
}

fn write_rating(source: &Provenance, rows: &[PairRow], out: &mut dyn Write) -> io::Result<()> {
    if rows.is_empty() {
        return writeln!(out, "No pair is rated yet, since none is searched at full depth.");
    }
    let mut listing = TextTable::new([
        ("#", Right),
        ("pair", Right),
        ("White", Left),
        ("Black", Left),
        ("cp", Right),
        ("draws", Right),
        ("stage", Right),
        ("nodes", Right),
    ]);
    for (place, row) in (1..).zip(rows) {
        let (value, stage) = (centipawns(row.eval_cp), format!("S{}", row.stage));
        listing.row([
            &place,
            &row.pair(),
            &row.white_setup,
            &row.black_setup,
            &value,
            &or_dash(row.draw.map(|draws| format!("{:.1}%", f64::from(draws) / 10.0))),
            &stage,
            &or_dash(row.nodes),
        ]);
    }
    writeln!(out, "{listing}\n{}", source.limits)?;
    if rows.iter().any(|row| row.draw.is_some()) {
        writeln!(out, "{}", paragraph(method::DRAW_RATE_LIMITS))?;
    }
    Ok(())
}

pub(crate) fn finds(app: &mut App, run: &Run, values: &Values) -> Result<Exit, Failure> {
    let finds = run.finds()?;
    let source = values.provenance();
    app.print(&finds, |out| {
        write_hunt(source, &finds, out)?;
        writeln!(out)?;
        let (shown, rest) = finds.pairs.split_at(finds.pairs.len().min(FINDS_SHOWN));
        if !rest.is_empty() {
            writeln!(
                out,
                "The best {FINDS_SHOWN}; `rating --top N` and `export -o book.epd` give the rest:"
            )?;
        }
        Ok(write_rating(source, shown, out)?)
    })
}

fn write_hunt(source: &Provenance, finds: &Finds, out: &mut dyn Write) -> io::Result<()> {
    let Finds { want, goal, distinct_ranks, .. } = finds;
    let (found, nodes) = (finds.pairs.len(), Nodes::new(finds.nodes_spent).rounded());
    writeln!(out, "{source}\n")?;
    writeln!(
        out,
        "Found {found} of {} {goal}, using {}.",
        counted(*want, "pair"),
        counted(*distinct_ranks, "different back rank")
    )?;
    if finds.ran_out {
        writeln!(
            out,
            "The pairs ran out: all {} are searched, and only these {found} fit.",
            count(finds.space)
        )?;
    }
    write!(out, "Tried {} for {nodes} nodes", counted(finds.tried, "pair"))?;
    if let Some(each) = finds.nodes_spent.checked_div(found as u64) {
        write!(out, ", {} for each find", Nodes::new(each).rounded())?;
    }
    writeln!(out, ".")
}
