use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use chess960_balance::{Round, Tournament, quote_for_shell};
use clap::Subcommand;
use serde_json::{Value, json};

use super::handout::HandoutArgs;
use crate::{
    Align::{Left, Right},
    App, Exit, Failure, TextTable, count,
    filter_args::FilterArgs,
};

#[derive(Debug, Subcommand)]
#[expect(private_interfaces, reason = "only clap looks inside")]
pub enum EventCommand {
    /// Fix the candidates in a new event file, and print the hash to publish
    New {
        /// The file to make, such as open.json
        file: PathBuf,
        /// How many rounds the event has
        #[arg(long, value_name = "N")]
        rounds: usize,
        /// The event's name, for its sheets
        #[arg(
            long,
            value_name = "TEXT",
            default_value = "",
            hide_default_value = true,
            allow_hyphen_values = true
        )]
        name: String,
        #[command(flatten)]
        filter: FilterArgs,
    },
    /// Draw the next round; a seed that was used prints its round again
    Draw {
        /// The event file
        file: PathBuf,
        /// Any text that nobody could know in advance
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seed: String,
    },
    /// Draw every round again from its seed; exit 1 if anything does not fit
    Check {
        /// The event file
        file: PathBuf,
        /// The hash that the organiser published
        #[arg(long, value_name = "HASH")]
        expect_list: Option<String>,
    },
    /// Write the rounds as sheets to print, or as PGN
    Sheet {
        /// The event file
        file: PathBuf,
        /// Only this round [default: all that are drawn]
        #[arg(long, value_name = "N")]
        round: Option<usize>,
        /// Sheets (.html) or games (.pgn)
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        handout: HandoutArgs,
    },
}

impl EventCommand {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        match self {
            Self::New { file, rounds, name, filter } => {
                let run = app.open_run_to_pick_from()?;
                let list = run.draw_list(&filter.filter(app, &run)?)?;
                let event = Tournament::create(file, name, *rounds, &list, &run.setting())?;
                let program = app.name();
                // A name that begins with a dash would be taken for a flag.
                let file = if file.to_string_lossy().starts_with('-') {
                    &Path::new(".").join(file)
                } else {
                    file
                };
                app.print(&describe(&event), |out| {
                    writeln!(out, "Source      {}", run.source())?;
                    write_event(&event, out)?;
                    writeln!(out, "\nPublish the hash now. Before each round, take a seed that nobody could have known:")?;
                    Ok(writeln!(out, "    {program} event draw {} --seed TEXT", quote_for_shell(&file.to_string_lossy()))?)
                })
            }
            Self::Draw { file, seed } => draw(app, file, seed),
            Self::Check { file, expect_list } => check(app, file, expect_list.as_deref()),
            Self::Sheet { file, round, output, handout } => {
                let event = Tournament::open(file)?;
                handout.write(app, Some(output), || {
                    round.iter().try_fold(event.handout()?, |all, round| all.only(*round))
                })?;
                app.print(&describe(&event), |_| Ok(()))
            }
        }
    }
}

fn draw(app: &mut App, file: &Path, seed: &str) -> Result<Exit, Failure> {
    let drawn_before = Tournament::open(file)?.rounds().len();
    let (event, round) = Tournament::draw(file, seed)?;
    if round.round <= drawn_before {
        app.warn(format!(
            "this seed has drawn round {} already, so nothing new is drawn",
            round.round
        ));
    }
    let mut json = describe(&event);
    json["round"] = json!(round.round);
    app.print(&json, |out| {
        let Round { round, pair, fen, .. } = &round;
        writeln!(
            out,
            "Round {round} of {}: {}\n",
            event.planned_rounds(),
            crate::start_name(*pair)
        )?;
        Ok(writeln!(out, "{}\n\nFEN  {fen}", crate::board(*pair))?)
    })
}

fn check(app: &mut App, file: &Path, expected: Option<&str>) -> Result<Exit, Failure> {
    let event = Tournament::open(file)?;
    let mut faults = event.faults();
    if expected.is_some_and(|hash| !hash.trim().eq_ignore_ascii_case(event.list_hash())) {
        faults.push("its list is not the one that was published".into());
    }
    let mut json = describe(&event);
    (json["matches"], json["faults"]) = (json!(faults.is_empty()), json!(faults));
    app.print_check(faults.is_empty(), &json, |out| {
        write_event(&event, out)?;
        let mut listing = TextTable::new([
            ("round", Right),
            ("start", Right),
            ("back rank", Left),
            ("seed", Left),
        ]);
        for Round { round, start, setup, seed, .. } in event.rounds() {
            listing.row([&round, &start, &setup, &printable(&seed)]);
        }
        writeln!(out, "\n{listing}")?;
        if faults.is_empty() {
            writeln!(
                out,
                "Everything fits. Compare the hash and the seeds with those that were published."
            )?;
        }
        Ok(faults.iter().try_for_each(|fault| writeln!(out, "DOES NOT FIT: {fault}."))?)
    })
}

fn describe(event: &Tournament) -> Value {
    json!({
        "name": event.name(), "planned_rounds": event.planned_rounds(), "list_hash": event.list_hash(),
        "candidates": event.candidates(), "rounds": event.rounds(),
    })
}

fn write_event(event: &Tournament, out: &mut dyn Write) -> io::Result<()> {
    if !event.name().is_empty() {
        writeln!(out, "Event       {}", printable(event.name()))?;
    }
    writeln!(out, "Rounds      {} of {} drawn", event.rounds().len(), event.planned_rounds())?;
    writeln!(
        out,
        "Candidates  {}\nList hash   {}",
        count(event.candidates()),
        printable(event.list_hash())
    )
}

/// Text from someone else's file, which must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() })
        .collect()
}
