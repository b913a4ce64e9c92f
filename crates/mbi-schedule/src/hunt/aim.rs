//! The range of values that a hunt (the search for a number of pairs with a wanted value) steers
//! toward.

use mbi_records::DrawRate;

/// The width of the range of edges in [`Aim::at_draw_rate`], if no sample has too few draws and so
/// none marks the range's far end.
const OPEN_END_CP: u32 = 200;

/// A range of values, in centipawns for White.
///
/// The aim only steers the hunt. The caller decides which results meet the user's condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    centre: i32,
    /// The distance from the centre to either end of the range.
    within: u32,
    /// Whether the range with the opposite sign, which favours Black, is wanted as well.
    either_colour: bool,
}

impl Aim {
    /// Aims at the values that are at most `within` centipawns from `centre`.
    pub fn at(centre: i32, within: u32) -> Self {
        Self { centre, within, either_colour: false }
    }

    /// Aims at the values for which an engine's draw rate lies in `rate`, whichever side is better.
    ///
    /// Every start has the same material, so an engine's draw rate depends only on the edge, which
    /// is the value's distance from zero, and it falls as the edge grows. `samples` are values from
    /// that engine, each with its draws per 1,000 games.
    pub fn at_draw_rate(rate: DrawRate, samples: &[(i32, u16)]) -> Self {
        let largest_edge_with_too_many_draws = samples
            .iter()
            .filter(|(_, draws)| *draws > rate.high())
            .map(|(cp, _)| cp.unsigned_abs())
            .max();
        let smallest_edge_with_too_few_draws = samples
            .iter()
            .filter(|(_, draws)| *draws < rate.low())
            .map(|(cp, _)| cp.unsigned_abs())
            .min();

        let min_edge = largest_edge_with_too_many_draws.map_or(0, |edge| edge + 1);
        let max_edge = match smallest_edge_with_too_few_draws {
            Some(edge) => edge.saturating_sub(1).max(min_edge),
            None => min_edge + OPEN_END_CP,
        };

        // White's range and Black's meet at zero, and so form a single range.
        if min_edge == 0 {
            return Self::at(0, max_edge);
        }
        Self {
            centre: min_edge.midpoint(max_edge).try_into().unwrap_or(i32::MAX),
            within: (max_edge - min_edge).div_ceil(2),
            either_colour: true,
        }
    }

    /// Returns the distance from the centre to either end of the range.
    pub fn within(self) -> u32 {
        self.within
    }

    /// Returns the distance of a value from the centre of the range. If either colour may be
    /// better, the value's sign is ignored.
    pub fn distance(self, cp: f64) -> f64 {
        let value = if self.either_colour { cp.abs() } else { cp };
        (value - f64::from(self.centre)).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The aim for an engine whose draw rate falls from 95% by half a point for each centipawn.
    fn aim(rate: &str) -> Aim {
        let samples: Vec<_> =
            (-150..=150).map(|cp: i32| (cp, (950 - 5 * cp.abs()) as u16)).collect();
        Aim::at_draw_rate(rate.parse().unwrap(), &samples)
    }

    #[test]
    fn a_draw_rate_is_one_range_for_each_colour() {
        let half = aim("48-52");
        assert_eq!(half, Aim { centre: 90, within: 4, either_colour: true });
        assert_eq!([90.0, -90.0, 0.0].map(|cp| half.distance(cp)), [0.0, 0.0, 90.0]);
        assert_eq!(Aim::at(90, 4).distance(-90.0), 180.0);
    }

    #[test]
    fn a_range_may_reach_zero_or_extend_beyond_all_samples() {
        assert_eq!(aim("90-100"), Aim::at(0, 10));
        assert_eq!(aim("0-25"), Aim { centre: 240, within: 100, either_colour: true });
    }
}
