//! The starts of a PGN file's games, as a list.

use std::collections::BTreeMap;

use super::StartList;
use crate::{
    StartKind,
    error::Problem,
    note::counted,
    pgn::{self, InAList},
    starts::counted_starts,
};

impl StartList {
    /// `unread_members` are the files that stood beside the games in a zip file.
    pub(crate) fn of_games(
        mut bytes: &[u8],
        unread_members: &[String],
        kind: StartKind,
    ) -> Result<Self, Problem> {
        let mut list = Self::default();
        let mut left_out = BTreeMap::new();
        let mut unclear = None;
        let mut games = 0;
        pgn::scan(&mut bytes, false, &mut |game, _| {
            games += 1;
            match game.in_a_list {
                InAList::Start(start)
                    if kind == StartKind::Pairs || start.symmetric().is_some() =>
                {
                    list.starts.push(start);
                }
                InAList::Start(_) => {
                    *left_out.entry("with two different back ranks").or_insert(0) += 1;
                }
                InAList::LeftOut(cause) => *left_out.entry(cause).or_insert(0) += 1,
                InAList::Unclear(cause) => {
                    unclear.get_or_insert(Problem::UnclearGame(games, cause));
                }
            }
        })?;
        if let Some(problem) = unclear {
            return Err(problem);
        }
        let causes = left_out.iter().map(|(cause, games)| format!("{cause} ({games})"));
        let causes = causes.collect::<Vec<_>>().join(", ");
        if list.starts.is_empty() {
            return Err(Problem::NoGameWithStart(causes));
        }
        if !causes.is_empty() {
            list.notes.push(format!("its games {causes} are not used"));
        }
        let unread = unread_members.iter();
        list.notes.extend(unread.map(|name| format!("{name:?} is not read, as it is no PGN")));

        let used = counted(list.starts.len(), "game");
        list.merge_repeats();
        list.summary = format!("Read {} from {used}.", counted_starts(list.starts.iter().copied()));
        Ok(list)
    }
}
