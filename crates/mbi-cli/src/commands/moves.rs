mod tree;

use std::path::PathBuf;

use chess960_balance::{
    Budget, Error, MovesPlan, Opening, Pair, method,
    moves::{Lines, Moves, TreePlan},
    runs::Origin,
    starts::Colour,
};
use clap::Args;
use serde::Serialize;

use crate::{
    App, Exit, Failure,
    flags::{BuiltinArg, WorkArgs, parse_colour},
    text::{
        Align::{Left, Right},
        PLIES_SHOWN, TextTable, or_dash, paragraph, start_name, write_labelled,
    },
};

#[derive(Debug, Args)]
pub struct MovesArgs {
    /// Go on from these moves, such as 'e4 c5' or '1. e2e4'
    #[arg(long, value_name = "MOVES", requires = "words")]
    after: Option<String>,
    /// Search with this budget, such as 1M [default: answer from what is stored]
    #[arg(long, value_name = "N", conflicts_with = "builtin")]
    nodes: Option<Budget>,
    /// How many moves to rate [default: as stored, else 5]
    #[arg(long, value_name = "N|all")]
    lines: Option<Lines>,
    /// Search an opening tree of this many positions, each with the budget of --nodes
    #[arg(long, value_name = "N", requires_all = ["words", "nodes"], conflicts_with = "lines")]
    tree: Option<usize>,
    /// The side that you play; the tree keeps only its best move in each position
    #[arg(long, value_name = "white|black", value_parser = parse_colour, requires = "tree")]
    side: Option<Colour>,
    /// Also write the moves as PGN, for a study or a database, or a tree's leaves as a book (.epd)
    #[arg(short, long, value_name = "FILE", requires = "words")]
    output: Option<PathBuf>,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    pub work: WorkArgs,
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
        if let Some((searches, nodes)) = self.tree.zip(self.nodes) {
            let plan = TreePlan::new(searches, nodes).side(self.side);
            return tree::run(app, &plan, &opening, &self.work, self.output.as_deref());
        }
        let (found, origin) = match self.nodes {
            Some(_) => (self.plan().search(&opening, &self.work.compute(app)?)?, Origin::Unstored),
            None => {
                let (found, source) = self.builtin.sources(app)?.moves(&opening, self.lines)?;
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
            writeln!(out, "{}\n\n{}", heading(&opening), listing(&found))?;
            let good = format!(
                "{}. A good move (*) loses at most {} cp. All values are for White.",
                found.good_count(),
                method::GOOD_MOVE_CP
            );
            write_labelled(out, "Good moves", &good)?;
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
            Ok(writeln!(out, "\n{}", paragraph(method::MOVES_LIMITS))?)
        })
    }
}

/// `SP 518  RNBQKBNR, after 1. e4. Black to move.`
fn heading(opening: &Opening) -> String {
    let played = opening.played();
    let after = if played.moves().is_empty() { String::new() } else { format!(", after {played}") };
    format!("{}{after}. {} to move.", start_name(opening.start()), opening.to_move())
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
