use std::marker::PhantomData;

use chess960_balance::{
    Budget, Error,
    games::{Game, PlayoutPlan},
    method, san,
};
use clap::Args;
use serde_json::json;

use crate::{
    App, Cli, Exit, Failure,
    flags::{BuiltinArg, EngineArgs, PositionArg},
    text::{
        Align::{Left, Right},
        TextTable, or_dash, paragraph,
    },
};

#[derive(Args)]
pub struct ReplayArgs<C: Cli> {
    /// The game's start
    #[arg(long = C::PROGRAM.start_flag(), value_name = "START")]
    start: String,
    /// Which of that start's games, counting from 1
    #[arg(long, value_name = "K")]
    game: u32,
    #[command(flatten)]
    builtin: BuiltinArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[arg(skip)]
    program: PhantomData<C>,
}

impl<C: Cli> ReplayArgs<C> {
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let start = C::PROGRAM.parse_start(&self.start)?;
        let run = app.open_run(&self.builtin.sources(app)?)?;
        let replay = run.replay(start, self.game, &self.engine.compute(app)?)?;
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
    #[command(flatten)]
    engine: EngineArgs,
}

impl PlayoutArgs {
    /// Plays the line, and stores it if there is a run to store it in.
    pub(super) fn run(&self, app: &mut App) -> Result<Exit, Failure> {
        let plan = PlayoutPlan::new().move_nodes(self.move_nodes).plies(self.plies);
        let start = self.position.start(app)?;
        let compute = self.engine.compute(app)?;
        let game = match plan.run(start, app.folder(), &compute) {
            Err(Error::NoRun(_)) if app.dir.is_none() => plan.play(start, &compute)?,
            stored => stored?,
        };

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
