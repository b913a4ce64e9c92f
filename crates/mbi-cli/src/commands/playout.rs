//! `playout`: lets the engine play one line against itself, and shows its value after each move.

use chess960_balance::{
    Budget, Error, Pair,
    engines::Score,
    games::{Game, PlayoutPlan},
    method, san,
};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::{
    App, Exit,
    flags::{EngineArgs, PositionArg},
    text::{
        Align::{Left, Right},
        TextTable, or_blank, or_dash, paragraph,
    },
};

#[derive(Debug, Args)]
pub struct PlayoutArgs {
    #[command(flatten)]
    position: PositionArg,
    /// How many nodes the engine searches for each move [default: 300k]
    #[arg(long, value_name = "N")]
    move_nodes: Option<Budget>,
    /// How many half-moves to play, unless the game ends sooner [default: 60]
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
}

/// One half-move of the line, with the score that the engine gave when it played the move.
#[derive(Serialize)]
struct Ply<'a> {
    uci: &'a str,
    san: String,
    score: Option<Score>,
}

impl PlayoutArgs {
    /// Plays the line, and stores it in the run folder if there is one.
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Error> {
        let plan = PlayoutPlan::new().move_nodes(self.move_nodes).plies(self.plies);
        let start = self.position.start(app)?;
        let compute = self.engine.compute(app)?;
        let game = match plan.run(start, app.folder(), &compute) {
            // A missing run is an error only if the user named its folder.
            Err(Error::NoRun(_)) if app.dir.is_none() => plan.play(start, &compute)?,
            result => result?,
        };

        let plies = plies_of(&game, start)?;
        let move_nodes = game.spec.move_nodes();
        let json = json!({
            "pair": start,
            "move_nodes": move_nodes,
            "result": game.result,
            "ending": game.ending,
            "moves": plies,
        });
        app.print(&json, |out| {
            writeln!(out, "{}", score_sheet(&plies))?;
            writeln!(out, "{} ({}), at {move_nodes} nodes a move.", game.result, game.ending)?;
            writeln!(out, "{}", paragraph(method::SELF_PLAY_LIMITS))?;
            Ok(())
        })
    }
}

/// Returns the moves of `game` in both UCI and SAN.
fn plies_of(game: &Game, start: Pair) -> Result<Vec<Ply<'_>>, Error> {
    let uci_moves: Vec<&str> = game.moves.iter().map(|(uci, _)| uci.as_str()).collect();
    let numbered_line = san(start, &uci_moves.join(" "))?;
    let san_moves = numbered_line.split(' ').filter(|word| !word.ends_with('.'));

    let mut plies = Vec::new();
    for (san, (uci, score)) in san_moves.zip(&game.moves) {
        plies.push(Ply { uci, san: san.into(), score: *score });
    }
    Ok(plies)
}

/// Lists the plies with one row for each full move.
fn score_sheet(plies: &[Ply<'_>]) -> TextTable<5> {
    let mut table = TextTable::new([
        ("", Right),
        ("White", Left),
        ("cp", Right),
        ("Black", Left),
        ("cp", Right),
    ]);
    for (number, full_move) in (1..).zip(plies.chunks(2)) {
        let white = &full_move[0];
        let black = full_move.get(1);
        table.add_row([
            &format!("{number}."),
            &white.san,
            &or_dash(white.score),
            &or_blank(black.map(|ply| &ply.san)),
            &or_blank(black.map(|ply| or_dash(ply.score))),
        ]);
    }
    table
}
