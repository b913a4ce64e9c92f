//! The screen, which is a shallow search of every pair, and the predictors that follow from it.
//!
//! This crate knows no chess, so it speaks of two *players*. The first player stands for White's
//! back rank and the second for Black's. Values are in centipawns for the first player.

/// Surprises are clamped to this size, so that one blunder of a shallow search moves no estimate
/// far.
const MAX_SURPRISE_CP: f64 = 100.0;

/// The shallow value of every pair of players, with each player's strength.
///
/// A pair's *expected* value is the mean of all values, plus the first player's strength, minus the
/// second player's. Its *surprise* is how far its shallow value lies above that.
#[derive(Debug, Clone, PartialEq)]
pub struct ScreenTable<'a> {
    table: &'a [[u8; 2]],
    neighbours: Vec<Vec<usize>>,
    /// The mean of all values, which is the first player's advantage between equal players.
    mean: f64,
    strengths: Vec<f64>,
}

impl<'a> ScreenTable<'a> {
    /// Computes the strengths from a square `table` that has a row for each first player.
    ///
    /// Each entry is an `i16` as little-endian bytes, so that a file can be used without a copy.
    /// `neighbours` lists, for each player, the players that are most similar, such as the back
    /// ranks in which two pieces have changed places.
    pub fn new(table: &'a [[u8; 2]], neighbours: Vec<Vec<usize>>) -> Self {
        let players = neighbours.len();

        // For each player, the sum of its row minus the sum of its column.
        let mut net_sums = vec![0_i64; players];
        let mut total = 0;
        for (first, row) in table.chunks_exact(players.max(1)).take(players).enumerate() {
            let mut row_sum = 0;
            for (net_sum, bytes) in net_sums.iter_mut().zip(row) {
                let value = i64::from(i16::from_le_bytes(*bytes));
                *net_sum -= value;
                row_sum += value;
            }
            net_sums[first] += row_sum;
            total += row_sum;
        }

        let strengths = net_sums.into_iter().map(|sum| sum as f64 / (2 * players) as f64).collect();
        let mean = total as f64 / table.len().max(1) as f64;
        Self { table, neighbours, mean, strengths }
    }

    /// Returns each player's strength: half the difference between its mean value as the first
    /// player and as the second.
    pub fn strengths(&self) -> &[f64] {
        &self.strengths
    }

    /// Returns the shallow value of a pair. Both players must be in the table.
    pub fn value(&self, [first, second]: [usize; 2]) -> i32 {
        i16::from_le_bytes(self.table[first * self.strengths.len() + second]).into()
    }

    /// Returns the inputs of an [`Estimator`](crate::Estimator) for a pair: its expected value, its
    /// surprise, and the mean surprise of the pairs in which a neighbour replaces one player.
    pub fn predictors(&self, pair: [usize; 2]) -> [f64; 3] {
        [self.expected(pair), self.surprise(pair), self.mean_surprise_of_neighbours(pair)]
    }

    fn expected(&self, [first, second]: [usize; 2]) -> f64 {
        self.mean + self.strengths[first] - self.strengths[second]
    }

    fn surprise(&self, pair: [usize; 2]) -> f64 {
        let surprise = f64::from(self.value(pair)) - self.expected(pair);
        surprise.clamp(-MAX_SURPRISE_CP, MAX_SURPRISE_CP)
    }

    fn mean_surprise_of_neighbours(&self, [first, second]: [usize; 2]) -> f64 {
        let near_first = &self.neighbours[first];
        let near_second = &self.neighbours[second];
        let sum = near_first.iter().map(|&other| self.surprise([other, second])).sum::<f64>()
            + near_second.iter().map(|&other| self.surprise([first, other])).sum::<f64>();
        let count = near_first.len() + near_second.len();
        sum / count.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strengths_explain_a_table_of_two_players_without_surprise() {
        let table = [30, 70, -10, 30].map(i16::to_le_bytes);
        let screen = ScreenTable::new(&table, vec![vec![1], vec![0]]);
        assert_eq!(screen.strengths(), [20.0, -20.0]);
        assert_eq!(screen.predictors([0, 1]), [70.0, 0.0, 0.0]);
    }
}
