//! A start and the moves played from it.

use mbi_positions::{Colour, Pair, Sp};
use mbi_uci::{Position, PositionError, Variation};

use crate::base::error::{Error, Result, refusal};

/// A start and the moves played from it, in a game that goes on.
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
    /// The position after moves as people type them: SAN or UCI, with or without move numbers, and
    /// castling as `O-O` or `0-0`.
    ///
    /// # Errors
    ///
    /// Fails if a move is illegal or fits several legal ones, or if the moves end the game.
    pub fn after(start: Pair, typed: &str) -> Result<Self> {
        Self::from(start).then(typed)
    }

    /// The position after one more move, or several, typed as for [`Opening::after`].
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
        let next = self.playing(self.position.read_moves(typed).map_err(refusal_of)?);
        match next.position.ending() {
            Some(ending) => Err(refusal!(
                IllegalMove,
                "these moves end the game by {ending}: leave out the last move"
            )),
            None => Ok(next),
        }
    }

    /// The position after `more`, which must be a variation from here.
    pub(crate) fn playing(&self, more: Variation) -> Self {
        let mut position = self.position.clone();
        more.moves().iter().for_each(|one| position.play(one.uci()).expect("a variation is legal"));
        Self { start: self.start, played: self.played.followed_by(&more), position }
    }

    /// The start.
    pub fn start(&self) -> Pair {
        self.start
    }

    /// The moves played.
    pub fn played(&self) -> &Variation {
        &self.played
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        if self.position.white_to_move() { Colour::White } else { Colour::Black }
    }

    /// The position after each legal move.
    pub(crate) fn after_each_move(&self) -> Vec<Self> {
        let then = |uci: &String| self.playing(self.variation(uci).expect("the move is legal"));
        self.position.legal_moves().iter().map(then).collect()
    }

    /// An engine's UCI moves from here.
    pub(crate) fn variation(&self, ucis: &str) -> Result<Variation> {
        self.position.variation(ucis).map_err(refusal_of)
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

fn refusal_of(cause: PositionError) -> Error {
    match cause {
        PositionError::Ambiguous(..) => {
            refusal!(IllegalMove, "cannot tell which move is meant: {cause}")
        }
        _ => refusal!(IllegalMove, "cannot play these moves: {cause}"),
    }
}

/// A variation of UCI moves from a start, in numbered standard algebraic notation.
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
