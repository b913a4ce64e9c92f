use std::path::{Path, PathBuf};

use chess960_balance::{
    Tournament,
    draws::{NextDraw, Round, VoidDraw},
    engines::quote_for_shell,
};
use clap::Subcommand;
use serde_json::{Value, json};

use super::{draw::write_sources, handout::HandoutArgs};
use crate::{
    App, Cli, Exit, Failure,
    flags::{CreditArg, FilterArgs, Purpose},
    text::{
        Align::{Left, Right},
        TextTable, board_beside, count, fields, start_name,
    },
};

#[derive(Subcommand)]
#[expect(private_interfaces, reason = "only clap looks inside")]
pub enum EventCommand<C: Cli> {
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
        filter: Box<FilterArgs<C>>,
        #[command(flatten)]
        credit: CreditArg,
    },
    /// Draw the next round; a seed that was used prints its round again
    Draw {
        /// The event file
        file: PathBuf,
        /// Any text that nobody could know in advance
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seed: String,
        /// Refuse unless this is the round that is due
        #[arg(long, value_name = "N")]
        round: Option<usize>,
        /// Take a seed that could pass for a used one, or has a stray space or an invisible character
        #[arg(long)]
        force: bool,
    },
    /// Set a drawn round aside, on record, so that it is drawn anew
    Void {
        /// The event file
        file: PathBuf,
        /// The round whose draw is void
        #[arg(long, value_name = "N")]
        round: usize,
        /// Why it is void; checks and sheets show this
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Add rounds, on record, such as for tie-breaks
    Extend {
        /// The event file
        file: PathBuf,
        /// How many rounds to add
        #[arg(long, value_name = "N")]
        rounds: usize,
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
        /// Sheets (.html), games (.pgn) or a book (.epd)
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        handout: HandoutArgs,
    },
}

impl<C: Cli> EventCommand<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        match self {
            Self::New { file, rounds, name, filter, credit } => {
                let (values, filter) = filter.choose(app, Purpose::List, credit.text.clone())?;
                let list = values.draw_list(&filter)?;
                let event = Tournament::create(file, name, *rounds, &list, &list.source())?;
                let program = app.program.name();
                // A name that begins with a dash would be taken for a flag.
                let file = if file.to_string_lossy().starts_with('-') {
                    &Path::new(".").join(file)
                } else {
                    file
                };
                app.print(&describe(&event), |out| {
                    write_sources(&list, out)?;
                    write!(out, "{}", summary(&event))?;
                    writeln!(
                        out,
                        "\nPublish the hash now. Before each round, take a seed that nobody \
                         could have known:"
                    )?;
                    Ok(writeln!(
                        out,
                        "    {program} event draw {} --seed TEXT",
                        quote_for_shell(&file.to_string_lossy())
                    )?)
                })
            }
            Self::Draw { file, seed, round, force } => {
                draw(app, file, &NextDraw::new(seed).round(*round).force(*force))
            }
            Self::Void { file, round, reason } => {
                corrected(app, &Tournament::void(file, *round, reason)?)
            }
            Self::Extend { file, rounds } => corrected(app, &Tournament::extend(file, *rounds)?),
            Self::Check { file, expect_list } => check(app, file, expect_list.as_deref()),
            Self::Sheet { file, round, output, handout } => {
                let event = Tournament::open(file)?;
                let rounds = round.iter().try_fold(event.handout()?, |all, round| all.only(*round));
                handout.write(app, output, rounds?)?;
                app.print(&describe(&event), |_| Ok(()))
            }
        }
    }
}

fn corrected(app: &mut App, event: &Tournament) -> Result<Exit, Failure> {
    app.print(&describe(event), |out| {
        write!(out, "{}", summary(event))?;
        let due = event.round_due().map(|round| format!("Round {round} is due. "));
        Ok(writeln!(
            out,
            "\n{}The hash still holds. Hand out the file again.",
            due.unwrap_or_default()
        )?)
    })
}

fn draw(app: &mut App, file: &Path, next: &NextDraw) -> Result<Exit, Failure> {
    let drawn_before = Tournament::open(file)?.rounds();
    let (event, round) = next.draw(file)?;
    if drawn_before.contains(&round) {
        app.warn(format!(
            "this seed has drawn round {} already, so nothing new is drawn",
            round.round
        ));
    }
    let mut json = describe(&event);
    json["round"] = json!(round.round);
    app.print(&json, |out| {
        let Round { round, pair, fen, .. } = &round;
        writeln!(out, "Round {round} of {}: {}\n", event.planned_rounds(), start_name(*pair))?;
        Ok(writeln!(out, "{}\n\nFEN  {fen}", board_beside(*pair, &[]))?)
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
        write!(out, "{}", summary(&event))?;
        let mut listing = TextTable::new([
            ("round", Right),
            ("start", Right),
            ("back rank", Left),
            ("seed", Left),
        ]);
        for Round { round, start, setup, seed, .. } in event.rounds() {
            listing.row([&round, &start, &setup, &printable(&seed)]);
        }
        for VoidDraw { round, seed, start, .. } in event.voided() {
            listing.row([&round, &printable(&start), &"(void)", &printable(&seed)]);
        }
        writeln!(out, "\n{listing}")?;
        if faults.is_empty() {
            writeln!(
                out,
                "In {}, the candidates, the seeds and the starts fit together.\n\
                 The check does not cover what only the organiser's announcements can show:\n\
                 - that this hash and these seeds are the published ones\n\
                 - that no last draw was removed, or replaced by one with another seed\n\
                 - which draws are void, and their reasons\n\
                 - the number of planned and added rounds\n\
                 - the event's name, and the values and the source that sheets can show",
                printable(&file.display().to_string())
            )?;
        }
        Ok(faults.iter().try_for_each(|fault| writeln!(out, "DOES NOT FIT: {fault}."))?)
    })
}

fn describe(event: &Tournament) -> Value {
    json!({
        "name": event.name(), "planned_rounds": event.planned_rounds(), "list_hash": event.list_hash(),
        "candidates": event.candidates(), "rounds": event.rounds(),
        "voided": event.voided(), "extensions": event.extensions(), "round_due": event.round_due(),
        "source": event.source(),
    })
}

fn summary(event: &Tournament) -> String {
    fields([
        ("Event", printable(event.name())),
        ("Rounds", format!("{} of {} drawn", event.rounds().len(), event.planned_rounds())),
        ("Correction", event.corrections().iter().map(|words| printable(words) + "\n").collect()),
        ("Candidates", count(event.candidates())),
        ("List hash", printable(event.list_hash())),
    ])
}

/// Text from someone else's file, which must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() })
        .collect()
}
