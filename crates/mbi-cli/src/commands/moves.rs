//! `moves POSITION`: rates the best moves of one position, from stored searches or a new one.

mod tree;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use chess960_balance::{
    Budget, Error, MovesPlan, Opening, Pair, method,
    moves::{Lines, Moves, TreePlan},
    runs::Origin,
    starts::Colour,
};
use clap::Args;
use serde::Serialize;

use crate::{
    App, Exit,
    flags::{BuiltinArg, WorkArgs, parse_colour},
    text::{
        Align::{Left, Right},
        TextTable, or_dash, paragraph, start_name, write_labelled,
    },
};

/// The length of each move's line that fits into the table.
const PLIES_SHOWN: usize = 10;

/// The flags of `moves` that both programs have. Each program adds the argument `position`.
#[derive(Debug, Args)]
pub struct MovesArgs {
    /// Play these moves first, such as 'e4 c5' or '1. e2e4'
    #[arg(long, value_name = "MOVES", requires = "position")]
    after: Option<String>,
    /// Search now with this many nodes, such as 1M [default: answer from stored searches]
    #[arg(long, value_name = "N", conflicts_with = "builtin")]
    nodes: Option<Budget>,
    /// How many moves to rate [default: as many as are stored, else 5]
    #[arg(long, value_name = "N|all")]
    lines: Option<Lines>,
    /// Search an opening tree of this many positions, each with the budget of --nodes
    #[arg(long, value_name = "N", requires_all = ["position", "nodes"], conflicts_with = "lines")]
    tree: Option<usize>,
    /// The side that you play. The tree keeps only the best move for that side in each position
    #[arg(long, value_name = "white|black", value_parser = parse_colour, requires = "tree")]
    side: Option<Colour>,
    /// Also write the moves to this file as PGN, for a study or a database. With --tree, an .epd
    /// file gets the last position of each line, as an opening book
    #[arg(short, long, value_name = "FILE", requires = "position")]
    output: Option<PathBuf>,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    pub work: WorkArgs,
}

#[derive(Serialize)]
struct MovesAnswer<'a> {
    #[serde(flatten)]
    analysis: &'a Moves,
    source: String,
}

impl MovesArgs {
    /// Returns the search that `--nodes` and `--lines` ask for.
    pub fn plan(&self) -> MovesPlan {
        MovesPlan::new().nodes(self.nodes).lines(self.lines)
    }

    /// Rates the moves of `start`, or of the position that `--after` reaches from it.
    pub fn run(&self, app: &mut App, start: Pair) -> Result<Exit, Error> {
        let opening = Opening::after(start, self.after.as_deref().unwrap_or_default())?;
        if let (Some(searches), Some(nodes)) = (self.tree, self.nodes) {
            let plan = TreePlan::new(searches, nodes).side(self.side);
            return tree::run(app, &plan, &opening, &self.work, self.output.as_deref());
        }

        let (analysis, origin) = self.search_or_look_up(app, &opening)?;
        if let Some(file) = &self.output {
            if file.as_os_str() == "-" {
                analysis.write_pgn(&mut app.out).map_err(Error::while_writing)?;
                return Ok(Exit::Success);
            }
            analysis.write_to(file)?;
            app.note_written(file);
        }

        let source = format!("{origin}: {}", analysis.source());
        let answer = MovesAnswer { analysis: &analysis, source };
        app.print(&answer, |out| Ok(write_answer(out, &answer, &opening)?))
    }

    fn search_or_look_up(&self, app: &App, opening: &Opening) -> Result<(Moves, Origin), Error> {
        if self.nodes.is_some() {
            let analysis = self.plan().search(opening, &self.work.compute(app)?)?;
            return Ok((analysis, Origin::Unstored));
        }
        let (analysis, source) = self.builtin.sources(app)?.moves(opening, self.lines)?;
        Ok((analysis, source.origin))
    }
}

fn write_answer(
    out: &mut dyn Write,
    answer: &MovesAnswer<'_>,
    opening: &Opening,
) -> io::Result<()> {
    let analysis = answer.analysis;
    writeln!(out, "{}\n\n{}", heading(opening), moves_table(analysis))?;

    let good_moves = format!(
        "{}. A good move (*) loses at most {} cp. All values are for White.",
        analysis.good_count(),
        method::GOOD_MOVE_CP
    );
    write_labelled(out, "Good moves", &good_moves)?;
    if analysis.moves.iter().any(|rated_move| rated_move.rough) {
        write_labelled(
            out,
            "Rough (~)",
            "This value rests on a single search of the move's replies.",
        )?;
    }

    let mut threats = Vec::new();
    for rated_move in &analysis.moves {
        if let Some(threat) = rated_move.threat() {
            threats.push(format!("{} {threat}.", rated_move.first));
        }
    }
    if !threats.is_empty() {
        write_labelled(out, "Threats", &threats.join("\n"))?;
    }

    write_labelled(out, "Source", &answer.source)?;
    writeln!(out, "\n{}", paragraph(method::MOVES_LIMITS))
}

/// Names a position, as in `SP 518  RNBQKBNR, after 1. e4. Black to move.`
fn heading(opening: &Opening) -> String {
    let played = opening.played();
    let after = if played.moves().is_empty() { String::new() } else { format!(", after {played}") };
    format!("{}{after}. {} to move.", start_name(opening.start()), opening.to_move())
}

fn moves_table(analysis: &Moves) -> TextTable<5> {
    let mut table = TextTable::new([
        ("", Left),
        ("move", Left),
        ("cp", Right),
        ("loses", Right),
        ("line", Left),
    ]);
    for rated_move in &analysis.moves {
        let good_mark = if rated_move.good { "*" } else { "" };
        let rough_mark = if rated_move.rough { "~" } else { "" };
        table.add_row([
            &good_mark,
            &rated_move.first,
            &format!("{rough_mark}{}", rated_move.score),
            &or_dash(rated_move.loss_cp),
            &rated_move.pv.beginning(PLIES_SHOWN),
        ]);
    }
    table
}
