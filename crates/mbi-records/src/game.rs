use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Budget, Score};

/// All that decides a game, given the engine, its options and the starting position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameSpec {
    /// A self-play game, whose first moves the seed picks among the near-best.
    Seeded {
        /// The budget of each move.
        move_nodes: Budget,
        /// The seed base that all games of a validation share.
        seed: u64,
        /// The game's number among those of its position, from 1.
        number: u32,
        /// Whether a clearly won or dead drawn game ends early.
        adjudicate: bool,
    },
    /// The engine's single line: its best move each time, with no seed and no adjudication.
    Playout {
        /// The budget of each move.
        move_nodes: Budget,
        /// The line stops after this many plies, unless the rules end it sooner.
        plies: u32,
    },
}

impl GameSpec {
    /// The budget of each move.
    pub fn move_nodes(self) -> Budget {
        match self {
            Self::Seeded { move_nodes, .. } | Self::Playout { move_nodes, .. } => move_nodes,
        }
    }
}

/// Who won. It reads and prints as in PGN.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GameResult {
    /// White won.
    #[serde(rename = "1-0")]
    WhiteWins,
    /// Drawn.
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Black won.
    #[serde(rename = "0-1")]
    BlackWins,
    /// A play-out that stopped at its length.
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
    /// The same position stood for the third time.
    Threefold,
    /// Fifty moves each without a capture or a pawn move.
    FiftyMoves,
    /// Neither side can mate.
    InsufficientMaterial,
    /// The scores of both sides agreed for several moves that one side wins.
    AdjudicatedWin,
    /// The scores of both sides stayed near zero for several moves, late in the game.
    AdjudicatedDraw,
    /// A play-out reached its length.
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

/// A game that was played to its end.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// What decided it.
    pub spec: GameSpec,
    /// Each ply as a UCI move (castling as king takes rook), with the score that the engine gave
    /// that move, if any.
    pub moves: Vec<(String, Option<Score>)>,
    /// Who won.
    pub result: GameResult,
    /// Why it ended.
    pub ending: Ending,
}

impl Game {
    /// A game with these moves and this end.
    pub fn new(
        spec: GameSpec,
        moves: Vec<(String, Option<Score>)>,
        result: GameResult,
        ending: Ending,
    ) -> Self {
        Self { spec, moves, result, ending }
    }
}
