//! Games that an engine plays against itself: their settings, moves and endings.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Budget, Score};

/// The settings that determine a game, given the engine, its options and the starting position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameSpec {
    /// A self-play game, in which the seed picks each opening move from among the best few.
    Seeded {
        /// The budget of each move.
        move_nodes: Budget,
        /// The seed that a whole series of games shares. It is combined with the starting position
        /// and `number`, so each game has its own random choices.
        seed: u64,
        /// The number of this game among the games of its starting position, from 1.
        number: u32,
        /// Whether a clearly won or dead drawn game ends early.
        adjudicate: bool,
    },
    /// A play-out, in which the engine always plays its best move, with no seed and no
    /// adjudication.
    Playout {
        /// The budget of each move.
        move_nodes: Budget,
        /// The play-out stops after this many plies, unless the rules end it sooner.
        plies: u32,
    },
}

impl GameSpec {
    /// Returns the budget of each move.
    pub fn move_nodes(self) -> Budget {
        match self {
            Self::Seeded { move_nodes, .. } | Self::Playout { move_nodes, .. } => move_nodes,
        }
    }
}

/// The result of a game. It is printed and serialised in PGN notation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GameResult {
    /// White won.
    #[serde(rename = "1-0")]
    WhiteWins,
    /// The game was drawn.
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Black won.
    #[serde(rename = "0-1")]
    BlackWins,
    /// A play-out stopped at its ply limit.
    #[serde(rename = "*")]
    Unfinished,
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
            Self::Unfinished => "*",
        })
    }
}

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Checkmate.
    Checkmate,
    /// Stalemate.
    Stalemate,
    /// The same position occurred for the third time.
    Threefold,
    /// Each side made fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// Neither side can mate.
    InsufficientMaterial,
    /// The scores of both sides agreed for several moves that one side wins.
    AdjudicatedWin,
    /// The scores of both sides stayed near zero for several moves, late in the game.
    AdjudicatedDraw,
    /// A play-out reached its ply limit.
    PlyLimit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Threefold => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::InsufficientMaterial => "insufficient material",
            Self::AdjudicatedWin => "adjudicated win",
            Self::AdjudicatedDraw => "adjudicated draw",
            Self::PlyLimit => "ply limit",
        })
    }
}

/// The record of a game that has ended, whether by the rules, by adjudication or at a ply limit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The settings that the game was played with.
    pub spec: GameSpec,
    /// Each ply as a UCI move, with the engine's score for that move if it gave one. Castling is
    /// written as king takes rook.
    pub moves: Vec<(String, Option<Score>)>,
    /// Who won.
    pub result: GameResult,
    /// Why the game ended.
    pub ending: Ending,
}

impl Game {
    /// Creates a game from its fields.
    pub fn new(
        spec: GameSpec,
        moves: Vec<(String, Option<Score>)>,
        result: GameResult,
        ending: Ending,
    ) -> Self {
        Self { spec, moves, result, ending }
    }
}
