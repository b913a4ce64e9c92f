//! `status`: how far a search in stages of rising node budgets has come. For the folder of a hunt
//! (a search for a number of pairs that meet a goal), it shows how many pairs are found.

use std::io::{self, Write};

use chess960_balance::{
    Error, Run, Values,
    pairs::PairStatus,
    runs::{Kind, Provenance},
};
use mbi_cli::{
    App, Exit,
    text::{TextTable, fields, or_dash, with_commas},
};
use serde_json::json;

use crate::{
    hunt::write_hunt_progress,
    rating::{best_pairs, write_rating},
};

/// How many of the most even pairs are listed when `run` or `deepen` ends.
const BEST_PAIRS_SHOWN: usize = 5;

/// Prints the status of a run or a table.
pub(crate) fn print(app: &mut App, values: &Values) -> Result<Exit, Error> {
    let status = values.pairs()?.status();
    let source = values.provenance();
    let Some(hunt) = values.run().filter(|run| run.kind() == Kind::Hunt) else {
        return app.print(&json!(status), |out| Ok(write_status(out, source, &status)?));
    };

    let finds = hunt.finds()?;
    let mut json = json!(status);
    json["goal"] = json!(finds.goal);
    json["want"] = json!(finds.want);
    json["found"] = json!(finds.pairs.len());
    app.print(&json, |out| Ok(write_hunt_progress(out, source, &finds)?))
}

/// Prints the status and the most even pairs, as the summary of `run` or `deepen`.
pub(crate) fn print_with_best_pairs(
    app: &mut App,
    _: &Run,
    values: &Values,
) -> Result<Exit, Error> {
    let pairs = values.pairs()?;
    let source = values.provenance();
    let status = pairs.status();
    let best = best_pairs(pairs, BEST_PAIRS_SHOWN)?;
    app.print(&status, |out| {
        write_status(out, source, &status)?;
        writeln!(out)?;
        write_rating(out, source, &best)?;
        Ok(())
    })
}

fn write_status(out: &mut dyn Write, source: &Provenance, status: &PairStatus) -> io::Result<()> {
    writeln!(out, "{source}\n\n{}", coverage_table(status))?;
    let totals = fields(&[
        ("Explored", describe_explored(status)),
        ("Searched at full depth", describe_verified(status)),
        ("Waiting to go deeper", with_commas(status.in_pipeline)),
        ("Without a value", describe_without_value(status)),
    ]);
    write!(out, "{totals}")
}

/// Counts each explored pair once, in the row of its deepest stage.
fn coverage_table(status: &PairStatus) -> TextTable<6> {
    let mut table = TextTable::right_aligned([
        "stage",
        "nodes",
        "pairs",
        "even",
        "White better",
        "Black better",
    ]);
    for row in &status.coverage {
        table.add_row([
            &format!("S{}", row.stage),
            &or_dash(row.nodes),
            &with_commas(row.pairs),
            &with_commas(row.even),
            &with_commas(row.white_better),
            &with_commas(row.black_better),
        ]);
    }
    table
}

fn describe_explored(status: &PairStatus) -> String {
    let planned = status.planned.unwrap_or(status.space);
    let mut text = format!("{} of {}", with_commas(status.explored), with_commas(planned));
    if planned < status.space {
        text += &format!(", a random sample from {}", with_commas(status.space));
    }
    text
}

/// Formats how many pairs are *verified*, that is, searched at full depth, and how many of those
/// are even.
fn describe_verified(status: &PairStatus) -> String {
    let even: usize = status
        .coverage
        .iter()
        .filter(|row| row.nodes >= Some(status.verified_nodes))
        .map(|row| row.even)
        .sum();
    format!("{}, with {} even", with_commas(status.verified), with_commas(even))
}

/// Returns an empty string if every pair has a value, so that the line is left out.
fn describe_without_value(status: &PairStatus) -> String {
    let pairs: usize = status
        .coverage
        .iter()
        .map(|row| row.pairs - row.even - row.white_better - row.black_better)
        .sum();
    if pairs == 0 {
        return String::new();
    }
    format!("{}, where the engine gave a mate score or no reading", with_commas(pairs))
}
