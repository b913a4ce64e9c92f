//! The starts of a PGN file's games, as a list.

use std::collections::BTreeMap;

use mbi_positions::Pair;

use super::StartList;
use crate::{
    StartKind,
    error::Problem,
    note::counted,
    pgn::{self, ListEntry},
    starts::counted_starts,
};

impl StartList {
    /// Lists the starts of the games in `pgn`. `unread_members` are the other files of its zip
    /// file.
    pub(crate) fn of_games(
        pgn: &[u8],
        unread_members: &[String],
        kind: StartKind,
    ) -> Result<Self, Problem> {
        let games = GameStarts::read(pgn, kind)?;
        let left_out = games.describe_left_out();
        if games.starts.is_empty() {
            return Err(Problem::NoGameWithStart(left_out));
        }

        let mut list = Self { starts: games.starts, ..Self::default() };
        if !left_out.is_empty() {
            list.notes.push(format!("its games {left_out} are not used"));
        }
        for name in unread_members {
            list.notes.push(format!("{name:?} is not read, because it is not named as a PGN file"));
        }

        let used_games = counted(list.starts.len(), "game");
        list.remove_repeats();
        let starts = counted_starts(list.starts.iter().copied());
        list.summary = format!("Read {starts} from {used_games}.");
        Ok(list)
    }
}

/// The starts of a file's games, and a count of the games that have none.
#[derive(Default)]
struct GameStarts {
    starts: Vec<Pair>,
    /// The number of games that are left out, for each cause.
    left_out: BTreeMap<&'static str, usize>,
}

impl GameStarts {
    /// Reads all games. Fails if a game may have a start that cannot be identified.
    fn read(mut pgn: &[u8], kind: StartKind) -> Result<Self, Problem> {
        let mut games = Self::default();
        let mut game_number = 0;
        let mut first_problem = None;
        pgn::scan(&mut pgn, false, &mut |game, _| {
            game_number += 1;
            match game.list_entry {
                ListEntry::Start(start) => games.add_start(start, kind),
                ListEntry::LeftOut(cause) => games.leave_out(cause),
                ListEntry::Unclear(cause) => {
                    first_problem.get_or_insert(Problem::UnclearGame(game_number, cause));
                }
            }
        })?;
        match first_problem {
            Some(problem) => Err(problem),
            None => Ok(games),
        }
    }

    fn add_start(&mut self, start: Pair, kind: StartKind) {
        if kind == StartKind::Pairs || start.symmetric().is_some() {
            self.starts.push(start);
        } else {
            self.leave_out("with two different back ranks");
        }
    }

    fn leave_out(&mut self, cause: &'static str) {
        *self.left_out.entry(cause).or_insert(0) += 1;
    }

    /// Returns a text such as `of another variant (2), of classical chess (5)`.
    fn describe_left_out(&self) -> String {
        let causes: Vec<String> =
            self.left_out.iter().map(|(cause, games)| format!("{cause} ({games})")).collect();
        causes.join(", ")
    }
}
