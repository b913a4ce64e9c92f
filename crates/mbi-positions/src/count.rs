//! Why there are 960 back ranks: 4 × 4 × 20 × 3.

use crate::back_rank::FILES;

/// The factors of the formula that counts the back ranks.
///
/// ```
/// let count = mbi_positions::Count::new();
/// assert_eq!(count.rooks_by_king, [4, 6, 6, 4]);
/// assert_eq!(count.total(), 960);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of squares for the light-squared bishop.
    pub light_bishop: usize,
    /// The number of squares for the dark-squared bishop.
    pub dark_bishop: usize,
    /// The number of ways to place the rooks, with the king on the second, third, fourth and fifth
    /// of the six squares that the bishops leave.
    pub rooks_by_king: [usize; 4],
    /// The number of squares left for the queen. The knights fill the rest.
    pub queen: usize,
}

impl Count {
    /// Computes the factors for a board of eight files.
    pub fn new() -> Self {
        const AFTER_BISHOPS: usize = FILES - 2;
        const AFTER_KING_AND_ROOKS: usize = AFTER_BISHOPS - 3;

        Self {
            light_bishop: FILES / 2,
            dark_bishop: FILES / 2,
            // One rook takes any square to the king's left, and the other any to its right.
            rooks_by_king: [2, 3, 4, 5].map(|king| (king - 1) * (AFTER_BISHOPS - king)),
            queen: AFTER_KING_AND_ROOKS,
        }
    }

    /// Returns the number of ways to place the king and both rooks.
    pub fn king_and_rooks(&self) -> usize {
        self.rooks_by_king.iter().sum()
    }

    /// Returns the product of the factors, which is the number of back ranks.
    pub fn total(&self) -> usize {
        self.light_bishop * self.dark_bishop * self.king_and_rooks() * self.queen
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::new()
    }
}
