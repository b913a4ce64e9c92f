use chess960_balance::{Budget, Lines, Moves, MovesPlan, Opening, Pair, method};
use clap::Args;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, TextTable,
    app::refuse,
    or_dash, start_name,
};

/// As much of a line as fits beside the numbers.
const PLIES_SHOWN: usize = 10;

#[derive(Debug, Args)]
pub struct MovesArgs {
    /// Go on from these moves, such as 'e4 c5' or '1. e2e4'
    #[arg(long, value_name = "MOVES", requires = "words")]
    after: Option<String>,
    /// Search with this budget, such as 1M [default: answer from what is stored]
    #[arg(long, value_name = "N")]
    nodes: Option<Budget>,
    /// How many moves to rate [default: 5, or as stored]
    #[arg(long, value_name = "N|all")]
    lines: Option<Lines>,
}

impl MovesArgs {
    pub fn plan(&self) -> MovesPlan {
        MovesPlan::new().nodes(self.nodes).lines(self.lines)
    }

    /// Rates the moves of one position.
    pub fn run(&self, app: &mut App, start: Pair) -> Result<Exit, Failure> {
        let opening = Opening::after(start, self.after.as_deref().unwrap_or_default())?;
        let found = match self.nodes {
            Some(_) => self.plan().search(&opening, &app.compute()?)?,
            None => self.look_up(app, &opening)?,
        };
        app.print(&found, |out| {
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
                "Good moves (*)  {}. A good move loses at most {} cp; values are for White.",
                found.good_count(),
                method::GOOD_MOVE_CP
            )?;
            Ok(writeln!(out, "Source          {}\n\n{}", found.source(), method::MOVES_LIMITS)?)
        })
    }

    fn look_up(&self, app: &App, opening: &Opening) -> Result<Moves, Failure> {
        for run in app.runs_to_look_in()? {
            if let Some(found) = run.moves(opening, self.lines)? {
                return Ok(found);
            }
        }
        refuse("no stored analysis answers that: add --nodes 1M to search now, which takes seconds")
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
        listing.row([&mark, &rated.first, &rated.score, &or_dash(rated.loss_cp), &line]);
    }
    listing
}
