//! A start and the moves played from it.

use mbi_positions::{Colour, Pair, Sp};
use mbi_uci::{Position, PositionError, Variation};

use crate::base::error::{Error, Result, refusal, refuse};

/// A start and the moves played from it. The game is not over.
///
/// ```
/// use chess960_balance::{Opening, Sp, starts::Colour};
///
/// let opening = Opening::after(Sp::CLASSICAL.into(), "1.e4 c7c5 2.Nf3")?;
/// assert_eq!(opening.played().to_string(), "1. e4 c5 2. Nf3");
/// assert_eq!(opening.to_move(), Colour::Black);
/// # Ok::<(), chess960_balance::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Opening {
    start: Pair,
    played: Variation,
    pub(crate) position: Position,
}

impl Opening {
    /// Returns the position after some moves from `start`. The moves are read as people type them:
    /// SAN or UCI, with or without move numbers, and castling as `O-O` or `0-0`.
    ///
    /// # Errors
    ///
    /// Fails if a move is illegal or fits several legal ones, or if the moves end the game.
    pub fn after(start: Pair, typed: &str) -> Result<Self> {
        Self::from(start).then(typed)
    }

    /// Returns the position after one or more further moves, typed as for [`Opening::after`].
    ///
    /// ```
    /// use chess960_balance::{Opening, Sp};
    ///
    /// let sicilian = Opening::from(Sp::CLASSICAL).then("e4")?.then("c7c5")?;
    /// assert_eq!(sicilian.played().to_string(), "1. e4 c5");
    /// # Ok::<(), chess960_balance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Opening::after`] does.
    pub fn then(&self, typed: &str) -> Result<Self> {
        let moves = self.position.read_moves(typed).map_err(illegal_move_error)?;
        let next = self.followed_by(moves);
        if let Some(ending) = next.position.ending() {
            refuse!(IllegalMove, "these moves end the game by {ending}: leave out the last move");
        }
        Ok(next)
    }

    /// Returns the position after `variation`, which must be legal from this position.
    pub(crate) fn followed_by(&self, variation: Variation) -> Self {
        let mut position = self.position.clone();
        for next_move in variation.moves() {
            position.play(next_move.uci()).expect("a variation is legal");
        }
        Self { start: self.start, played: self.played.followed_by(&variation), position }
    }

    /// Returns the start.
    pub fn start(&self) -> Pair {
        self.start
    }

    /// Returns the moves played from the start.
    pub fn played(&self) -> &Variation {
        &self.played
    }

    /// Returns the side to move.
    pub fn to_move(&self) -> Colour {
        if self.position.white_to_move() { Colour::White } else { Colour::Black }
    }

    /// Returns the position after each legal move.
    pub(crate) fn after_each_move(&self) -> Vec<Self> {
        let play = |uci: &String| self.followed_by(self.variation(uci).expect("the move is legal"));
        self.position.legal_moves().iter().map(play).collect()
    }

    /// Parses a line of UCI moves from this position, as an engine prints it.
    pub(crate) fn variation(&self, uci_moves: &str) -> Result<Variation> {
        self.position.variation(uci_moves).map_err(illegal_move_error)
    }
}

impl From<Pair> for Opening {
    fn from(start: Pair) -> Self {
        let position = Position::from_fen(&start.fen()).expect("a start is legal");
        Self { start, played: Variation::default(), position }
    }
}

impl From<Sp> for Opening {
    fn from(sp: Sp) -> Self {
        Pair::from(sp).into()
    }
}

fn illegal_move_error(cause: PositionError) -> Error {
    match cause {
        PositionError::Ambiguous(..) => {
            refusal!(IllegalMove, "cannot tell which move is meant: {cause}")
        }
        _ => refusal!(IllegalMove, "cannot play these moves: {cause}"),
    }
}

/// Converts a line of UCI moves from a start to standard algebraic notation, with move numbers.
///
/// ```
/// use chess960_balance::{Sp, san};
///
/// assert_eq!(san(Sp::CLASSICAL.into(), "e2e4 c7c5 g1f3")?, "1. e4 c5 2. Nf3");
/// # Ok::<(), chess960_balance::Error>(())
/// ```
///
/// # Errors
///
/// Fails if a move is illegal.
pub fn san(start: Pair, variation: &str) -> Result<String> {
    Ok(Opening::from(start).variation(variation)?.to_string())
}
