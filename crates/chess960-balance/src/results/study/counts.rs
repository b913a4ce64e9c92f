//! Counts the games of a study as they are read.

use std::collections::{BTreeMap, BTreeSet};

use mbi_import::PgnGame;
use mbi_positions::Pair;
use mbi_stats::StartGames;

use crate::base::study::{Players, SkipCause};

/// Players with at least this rating are taken to be engines. No person has had this rating, and
/// the engines that are tested on Chess960 are far above it.
const MIN_ENGINE_RATING: u16 = 3000;

/// The start and the result of a game that counts.
#[derive(Clone, Copy)]
pub(super) struct CountedGame {
    pub(super) start: Pair,
    /// White's score in half points: 2 for a win, 1 for a draw and 0 for a loss.
    pub(super) half_points: u8,
}

/// The totals of the games that count, over all files.
#[derive(Clone, Default)]
pub(super) struct GameCounts {
    pub(super) by_start: BTreeMap<Pair, StartGames>,
    years: BTreeSet<u16>,
    /// The number of games for each kind of player. Games without both ratings are under `None`.
    by_players: BTreeMap<Option<Players>, u64>,
}

impl GameCounts {
    fn add(&mut self, game: &PgnGame, counted: CountedGame) {
        let (rating_lead, players) = match game.elo {
            [Some(white), Some(black)] => {
                let are_engines = white.min(black) >= MIN_ENGINE_RATING;
                let players = if are_engines { Players::Engines } else { Players::People };
                (Some(i32::from(white) - i32::from(black)), Some(players))
            }
            _ => (None, None),
        };
        self.by_start.entry(counted.start).or_default().add(counted.half_points, rating_lead);
        self.years.extend(game.year);
        *self.by_players.entry(players).or_default() += 1;
    }

    /// Returns the kind of players who played more than half of the games, if that is known.
    pub(super) fn majority_players(&self) -> Option<Players> {
        let total: u64 = self.by_players.values().sum();
        let (players, _) = self.by_players.iter().find(|(_, games)| 2 * **games > total)?;
        *players
    }

    pub(super) fn first_and_last_year(&self) -> Option<[u16; 2]> {
        Some([*self.years.first()?, *self.years.last()?])
    }
}

/// Adds the games of one file to the totals, and keeps that file's own counts.
///
/// A game that has a result but no moves can mean two things. Some files keep only the results of
/// all their games, and then such a game counts. In a file that has moves, such a game was not
/// played. So these games count provisionally, and are taken back when the file's first game with
/// moves is read.
pub(super) struct FileCounts<'a> {
    totals: &'a mut GameCounts,
    pub(super) counted: u64,
    pub(super) skipped: BTreeMap<SkipCause, u64>,
    has_moves: bool,
    provisional: Option<ProvisionalGames>,
}

/// The games without moves that have been counted, and may have to be taken back.
struct ProvisionalGames {
    count: u64,
    /// What the totals would be without these games.
    totals_without: GameCounts,
}

impl<'a> FileCounts<'a> {
    pub(super) fn new(totals: &'a mut GameCounts) -> Self {
        Self { totals, counted: 0, skipped: BTreeMap::new(), has_moves: false, provisional: None }
    }

    /// Adds the next game of the file, as it was classified without regard to its moves.
    pub(super) fn add(&mut self, game: &PgnGame, classified: Result<CountedGame, SkipCause>) {
        if game.has_moves {
            self.has_moves = true;
            self.take_back_provisional_games();
        }
        match classified {
            Ok(_) if game.ends_at_once && self.has_moves => self.skip(SkipCause::Unplayed, 1),
            Ok(counted) => self.count(game, counted),
            Err(cause) => self.skip(cause, 1),
        }
    }

    fn count(&mut self, game: &PgnGame, counted: CountedGame) {
        if game.ends_at_once {
            let provisional = self.provisional.get_or_insert_with(|| ProvisionalGames {
                count: 0,
                totals_without: self.totals.clone(),
            });
            provisional.count += 1;
        } else if let Some(provisional) = &mut self.provisional {
            provisional.totals_without.add(game, counted);
        }
        self.totals.add(game, counted);
        self.counted += 1;
    }

    fn skip(&mut self, cause: SkipCause, games: u64) {
        *self.skipped.entry(cause).or_default() += games;
    }

    fn take_back_provisional_games(&mut self) {
        if let Some(provisional) = self.provisional.take() {
            *self.totals = provisional.totals_without;
            self.counted -= provisional.count;
            self.skip(SkipCause::Unplayed, provisional.count);
        }
    }
}
