//! `event`: draws the starts of a tournament round by round, and keeps the record in an event file.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use chess960_balance::{
    Error, Tournament,
    draws::{DrawList, NextDraw, Round, VoidDraw},
    engines::quote_for_shell,
};
use clap::Subcommand;
use serde_json::{Value, json};

use super::draw::write_sources;
use crate::{
    App, Cli, Exit,
    flags::{CreditArg, FilterArgs, HandoutArgs, Purpose},
    text::{
        Align::{Left, Right},
        TextTable, board_beside, fields, start_name, with_commas,
    },
};

const CHECK_LIMITS: &str = "\
The check does not cover what only the organiser's announcements can show:
- that this hash and these seeds are the published ones
- that no last draw was removed, or replaced by one with another seed
- which draws are void, and their reasons
- the number of planned and added rounds
- the event's name, and the values and the source that sheets can show";

#[derive(Subcommand)]
#[expect(private_interfaces, reason = "only clap reads the fields")]
pub enum EventCommand<C: Cli> {
    /// Create an event file with a fixed list of candidate starts, and print the hash to publish
    New {
        /// The event file to create, such as open.json
        file: PathBuf,
        /// How many rounds the event has
        #[arg(long, value_name = "N")]
        rounds: usize,
        /// The name of the event, to show on its sheets
        #[arg(
            long,
            value_name = "TEXT",
            default_value = "",
            hide_default_value = true,
            allow_hyphen_values = true
        )]
        name: String,
        #[command(flatten)]
        filter: Box<FilterArgs<C>>,
        #[command(flatten)]
        credit: CreditArg,
    },
    /// Draw the start of the next round. A seed that was already used only prints its round again
    Draw {
        /// The event file
        file: PathBuf,
        /// The text that decides the draw, which nobody should know in advance
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seed: String,
        /// Draw only if this is the number of the next round
        #[arg(long, value_name = "N")]
        round: Option<usize>,
        /// Accept a seed even if it looks like an earlier one, or has a stray space or an invisible
        /// character
        #[arg(long)]
        force: bool,
    },
    /// Cancel the draw of a round, so that it can be drawn again. The void draw stays on record
    Void {
        /// The event file
        file: PathBuf,
        /// The round whose draw is cancelled
        #[arg(long, value_name = "N")]
        round: usize,
        /// Why the draw is cancelled. Checks and sheets show this text
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Add rounds, such as for tie-breaks. The event file records the change
    Extend {
        /// The event file
        file: PathBuf,
        /// How many rounds to add
        #[arg(long, value_name = "N")]
        rounds: usize,
    },
    /// Check an event by repeating each round's draw from its seed; exit 1 on a difference
    Check {
        /// The event file
        file: PathBuf,
        /// The hash that the organiser published
        #[arg(long, value_name = "HASH")]
        expect_list: Option<String>,
    },
    /// Write the drawn rounds as sheets to print, as PGN or as a book
    Sheet {
        /// The event file
        file: PathBuf,
        /// Write only this round [default: all rounds that are drawn]
        #[arg(long, value_name = "N")]
        round: Option<usize>,
        /// The file to write: sheets to print (.html), games (.pgn) or a book (.epd)
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        handout: HandoutArgs,
    },
}

impl<C: Cli> EventCommand<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        match self {
            Self::New { file, rounds, name, filter, credit } => {
                let (values, filter) = filter.load(app, Purpose::List, credit.text.clone())?;
                let list = values.draw_list(&filter)?;
                let event = Tournament::create(file, name, *rounds, &list, &list.source())?;
                print_new_event(app, &event, &list, file)
            }
            Self::Draw { file, seed, round, force } => {
                draw_round(app, file, &NextDraw::new(seed).round(*round).force(*force))
            }
            Self::Void { file, round, reason } => {
                print_corrected_event(app, &Tournament::void(file, *round, reason)?)
            }
            Self::Extend { file, rounds } => {
                print_corrected_event(app, &Tournament::extend(file, *rounds)?)
            }
            Self::Check { file, expect_list } => check_event(app, file, expect_list.as_deref()),
            Self::Sheet { file, round, output, handout } => {
                let event = Tournament::open(file)?;
                let mut sheets = event.handout()?;
                if let Some(round) = round {
                    sheets = sheets.only(*round)?;
                }
                handout.write(app, output, sheets)?;
                app.print(&event_json(&event), |_| Ok(()))
            }
        }
    }
}

fn print_new_event(
    app: &mut App,
    event: &Tournament,
    list: &DrawList,
    file: &Path,
) -> Result<Exit, Error> {
    let program = app.program.name();
    app.print(&event_json(event), |out| {
        write_sources(out, list)?;
        writeln!(out, "{}", event_summary(event))?;
        writeln!(
            out,
            "Publish the hash now. Then draw each round with a seed that nobody can foresee:"
        )?;
        writeln!(out, "    {program} event draw {} --seed TEXT", as_shell_argument(file))?;
        Ok(())
    })
}

/// Quotes a path for a shell, with `./` before a leading dash so that it is not taken for a flag.
fn as_shell_argument(file: &Path) -> String {
    let mut path = file.to_path_buf();
    if file.to_string_lossy().starts_with('-') {
        path = Path::new(".").join(file);
    }
    quote_for_shell(&path.to_string_lossy()).to_string()
}

fn print_corrected_event(app: &mut App, event: &Tournament) -> Result<Exit, Error> {
    app.print(&event_json(event), |out| {
        writeln!(out, "{}", event_summary(event))?;
        if let Some(round) = event.round_due() {
            write!(out, "Round {round} is due. ")?;
        }
        writeln!(out, "The published hash is still valid. Share the updated file.")?;
        Ok(())
    })
}

fn draw_round(app: &mut App, file: &Path, next_draw: &NextDraw) -> Result<Exit, Error> {
    let earlier_rounds = Tournament::open(file)?.rounds();
    let (event, round) = next_draw.draw(file)?;
    let number = round.round;
    if earlier_rounds.contains(&round) {
        app.warn(format!("this seed has drawn round {number} already, so nothing new is drawn"));
    }

    let mut json = event_json(&event);
    json["round"] = json!(number);
    app.print(&json, |out| {
        writeln!(
            out,
            "Round {number} of {}: {}\n",
            event.planned_rounds(),
            start_name(round.pair)
        )?;
        writeln!(out, "{}\n", board_beside(round.pair, &[]))?;
        writeln!(out, "FEN  {}", round.fen)?;
        Ok(())
    })
}

fn check_event(app: &mut App, file: &Path, expected_hash: Option<&str>) -> Result<Exit, Error> {
    let event = Tournament::open(file)?;
    let mut faults = event.faults();
    if expected_hash.is_some_and(|hash| !hash.trim().eq_ignore_ascii_case(event.list_hash())) {
        faults.push("its list is not the one that was published".into());
    }

    let has_passed = faults.is_empty();
    let mut json = event_json(&event);
    json["matches"] = json!(has_passed);
    json["faults"] = json!(faults);
    app.print_check(has_passed, &json, |out| Ok(write_check(out, &event, file, &faults)?))
}

fn write_check(
    out: &mut dyn Write,
    event: &Tournament,
    file: &Path,
    faults: &[String],
) -> io::Result<()> {
    writeln!(out, "{}\n{}", event_summary(event), rounds_table(event))?;
    if faults.is_empty() {
        let file = escape_controls(&file.display().to_string());
        writeln!(out, "In {file}, the candidates, the seeds and the starts fit together.")?;
        writeln!(out, "{CHECK_LIMITS}")?;
    }
    for fault in faults {
        writeln!(out, "DOES NOT FIT: {fault}.")?;
    }
    Ok(())
}

/// Lists the rounds that are drawn, and then the void draws.
fn rounds_table(event: &Tournament) -> TextTable<4> {
    let mut table =
        TextTable::new([("round", Right), ("start", Right), ("back rank", Left), ("seed", Left)]);
    for Round { round, start, setup, seed, .. } in event.rounds() {
        table.add_row([&round, &start, &setup, &escape_controls(&seed)]);
    }
    for VoidDraw { round, seed, start, .. } in event.voided() {
        table.add_row([&round, &escape_controls(&start), &"(void)", &escape_controls(&seed)]);
    }
    table
}

/// Returns the JSON fields that every subcommand prints.
fn event_json(event: &Tournament) -> Value {
    json!({
        "name": event.name(),
        "planned_rounds": event.planned_rounds(),
        "list_hash": event.list_hash(),
        "candidates": event.candidates(),
        "rounds": event.rounds(),
        "voided": event.voided(),
        "extensions": event.extensions(),
        "round_due": event.round_due(),
        "source": event.source(),
    })
}

fn event_summary(event: &Tournament) -> String {
    let corrections: String =
        event.corrections().iter().map(|correction| escape_controls(correction) + "\n").collect();
    fields(&[
        ("Event", escape_controls(event.name())),
        ("Rounds", format!("{} of {} drawn", event.rounds().len(), event.planned_rounds())),
        ("Correction", corrections),
        ("Candidates", with_commas(event.candidates())),
        ("List hash", escape_controls(event.list_hash())),
    ])
}

/// Escapes control characters, so that text from someone else's file cannot steer the terminal.
fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
