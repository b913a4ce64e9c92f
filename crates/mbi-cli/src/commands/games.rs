use chess960_balance::{
    Budget, Error,
    games::{Game, PlayoutPlan},
    method, san,
};
use clap::Args;
use serde_json::json;

use crate::{
    Align::{Left, Right},
    App, Exit, Failure, PositionArg, TextTable, or_dash, paragraph,
};

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// The game's start
    #[arg(long, value_name = "N")]
    sp: String,
    /// Which of that start's games, counting from 1
    #[arg(long, value_name = "K")]
    game: u32,
}

impl ReplayArgs {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let (start, run) = (app.program.start(&self.sp)?, app.open_run()?);
        let replay = run.replay(start, self.game, &app.compute()?)?;
        let name = format!("Game {} of {}", self.game, run.name_of(start));
        app.print_check(replay.divergence.is_none(), &replay, |out| {
            let Some(at) = &replay.divergence else {
                let Game { moves, result, ending, .. } = &replay.stored;
                let plies = moves.len();
                return Ok(writeln!(
                    out,
                    "{name} replays move for move: {plies} plies, {result} by {ending}."
                )?);
            };
            writeln!(
                out,
                "{name} DIFFERS at ply {}: stored {}, replayed {}.",
                at.ply, at.stored, at.replayed
            )?;
            if !replay.differences.is_empty() {
                writeln!(out, "What else differs: {}.", replay.differences.join("; "))?;
            }
            Ok(())
        })
    }
}

#[derive(Debug, Args)]
pub struct PlayoutArgs {
    #[command(flatten)]
    position: PositionArg,
    /// The budget of each move [default: 300k]
    #[arg(long, value_name = "N")]
    move_nodes: Option<Budget>,
    /// The line's length, unless the game ends sooner [default: 60]
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
}

impl PlayoutArgs {
    /// Plays the line, and stores it if there is a run to store it in.
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let plan = PlayoutPlan::new().move_nodes(self.move_nodes).plies(self.plies);
        let (start, compute) = (self.position.start(app)?, app.compute()?);
        let stored = (!app.shared.builtin).then(|| plan.run(start, app.folder()?, &compute));
        let game = match stored {
            Some(Err(Error::NoRun(_))) if app.global.dir.is_none() => plan.play(start, &compute),
            Some(stored) => stored,
            None => plan.play(start, &compute),
        }?;

        let ucis: Vec<&str> = game.moves.iter().map(|(uci, _)| uci.as_str()).collect();
        let line = san(start, &ucis.join(" "))?;
        let sans = line.split(' ').filter(|word| !word.ends_with('.'));
        let plies: Vec<_> = sans.zip(&game.moves).collect();
        let moves: Vec<_> = plies
            .iter()
            .map(|(san, (uci, score))| json!({ "uci": uci, "san": san, "score": score }))
            .collect();
        let move_nodes = game.spec.move_nodes();
        let json = json!({
            "pair": start, "move_nodes": move_nodes, "result": game.result, "ending": game.ending, "moves": moves,
        });
        app.print(&json, |out| {
            let mut listing = TextTable::new([
                ("", Right),
                ("White", Left),
                ("cp", Right),
                ("Black", Left),
                ("cp", Right),
            ]);
            for (number, both) in (1..).zip(plies.chunks(2)) {
                let [white, black] = [0, 1].map(|side| {
                    both.get(side)
                        .map_or(("", String::new()), |(san, (_, score))| (*san, or_dash(*score)))
                });
                listing.row([&format!("{number}."), &white.0, &white.1, &black.0, &black.1]);
            }
            writeln!(
                out,
                "{listing}\n{} ({}), at {move_nodes} nodes a move.",
                game.result, game.ending
            )?;
            Ok(writeln!(out, "{}", paragraph(method::SELF_PLAY_LIMITS))?)
        })
    }
}
