use std::path::PathBuf;

use chess960_balance::{
    Budget, Error, MovesPlan, Opening, Pair, method,
    moves::{Lines, Moves},
    runs::Origin,
};
use clap::Args;
use serde::Serialize;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, PLIES_SHOWN, TextTable, or_dash, start_name, write_labelled,
};

#[derive(Debug, Args)]
pub struct MovesArgs {
    /// Go on from these moves, such as 'e4 c5' or '1. e2e4'
    #[arg(long, value_name = "MOVES", requires = "words")]
    after: Option<String>,
    /// Search with this budget, such as 1M [default: answer from what is stored]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// How many moves to rate [default: as stored, else 5]
    #[arg(long, value_name = "N|all")]
    lines: Option<Lines>,
    /// Also write the good moves and their replies as PGN, for a study or a database
    #[arg(short, long, value_name = "FILE", requires = "words")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    found: &'a Moves,
    source: String,
}

impl MovesArgs {
    pub fn plan(&self) -> MovesPlan {
        MovesPlan::new().nodes(self.nodes).lines(self.lines)
    }

    /// Rates the moves of one position.
    pub fn run(&self, app: &mut App, start: Pair) -> Result<Exit, Failure> {
        let opening = Opening::after(start, self.after.as_deref().unwrap_or_default())?;
        let (found, origin) = match self.nodes {
            Some(_) => (self.plan().search(&opening, &app.compute()?)?, Origin::Unstored),
            None => {
                let (found, source) = app.sources()?.moves(&opening, self.lines)?;
                (found, source.origin)
            }
        };
        let answer = Answer { source: format!("{origin}: {}", found.source()), found: &found };
        match &self.output {
            Some(file) if file.as_os_str() == "-" => {
                found.write_pgn(&mut app.out).map_err(Error::while_writing)?;
                return Ok(Exit::Success);
            }
            Some(file) => {
                found.write_to(file)?;
                app.note(format!("wrote {}", file.display()));
            }
            None => {}
        }
        app.print(&answer, |out| {
            let Moves { after, to_move, .. } = &found;
            let after =
                if after.moves().is_empty() { String::new() } else { format!(", after {after}") };
            writeln!(
                out,
                "{}{after}. {to_move} to move.\n\n{}",
                start_name(start),
                listing(&found)
            )?;
            writeln!(
                out,
                "Good moves (*)  {}. A good move loses at most {} cp, and all values are for \
                 White.",
                found.good_count(),
                method::GOOD_MOVE_CP
            )?;
            if found.moves.iter().any(|rated| rated.rough) {
                write_labelled(
                    out,
                    "Rough (~)",
                    "Only one search of its replies has rated the move.",
                )?;
            }
            let threats = found
                .moves
                .iter()
                .filter_map(|one| Some(format!("{} {}.", one.first, one.threat()?)));
            if let threats @ [_, ..] = &Vec::from_iter(threats)[..] {
                write_labelled(out, "Threats", &threats.join("\n"))?;
            }
            write_labelled(out, "Source", &answer.source)?;
            Ok(writeln!(out, "\n{}", method::MOVES_LIMITS)?)
        })
    }
}

fn listing(found: &Moves) -> TextTable<5> {
    let mut listing = TextTable::new([
        ("", Left),
        ("move", Left),
        ("cp", Right),
        ("loses", Right),
        ("line", Left),
    ]);
    for rated in &found.moves {
        let (mark, line) = (if rated.good { "*" } else { "" }, rated.pv.beginning(PLIES_SHOWN));
        let value = format!("{}{}", if rated.rough { "~" } else { "" }, rated.score);
        listing.row([&mark, &rated.first, &value, &or_dash(rated.loss_cp), &line]);
    }
    listing
}
