//! The values that a hunt steers toward.

use mbi_records::DrawRate;

/// How far past the last value seen a range is taken to reach, where no value was seen beyond it.
const OPEN_END_CP: u32 = 200;

/// A range of values, in centipawns for White. It only steers: what a find is, its caller decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    centre: i32,
    within: u32,
    /// Whether the same range for Black will do.
    either_colour: bool,
}

impl Aim {
    /// The values at most `within` from `centre`.
    pub fn at(centre: i32, within: u32) -> Self {
        Self { centre, within, either_colour: false }
    }

    /// The values at which an engine's draw rate lies in `rate`, whichever colour is better.
    ///
    /// Every start has the same material, so an engine's draw rate falls with the distance from zero
    /// alone. `seen` are some of its values, each with its draws in 1,000 games.
    pub fn at_draw_rate(rate: DrawRate, seen: &[(i32, u16)]) -> Self {
        let edges = |is_taken: &dyn Fn(u16) -> bool| {
            Vec::from_iter(
                seen.iter().filter(|(_, draws)| is_taken(*draws)).map(|(cp, _)| cp.unsigned_abs()),
            )
        };
        let nearest = edges(&|draws| draws > rate.high()).into_iter().max().map_or(0, |cp| cp + 1);
        let beyond = edges(&|draws| draws < rate.low()).into_iter().min();
        let farthest = beyond.map_or(nearest + OPEN_END_CP, |cp| cp.saturating_sub(1)).max(nearest);
        if nearest == 0 {
            return Self::at(0, farthest);
        }
        let centre = nearest.midpoint(farthest).try_into().unwrap_or(i32::MAX);
        Self { centre, within: (farthest - nearest).div_ceil(2), either_colour: true }
    }

    /// How far the range reaches to each side of its middle.
    pub fn within(self) -> u32 {
        self.within
    }

    /// How far a value is from the middle of the range.
    pub fn distance(self, cp: f64) -> f64 {
        (if self.either_colour { cp.abs() } else { cp } - f64::from(self.centre)).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aim(rate: &str) -> Aim {
        let seen = Vec::from_iter((-150..=150).map(|cp: i32| (cp, (950 - 5 * cp.abs()) as u16)));
        Aim::at_draw_rate(rate.parse().unwrap(), &seen)
    }

    #[test]
    fn a_draw_rate_is_one_range_for_each_colour() {
        let half = aim("48-52");
        assert_eq!(half, Aim { centre: 90, within: 4, either_colour: true });
        assert_eq!([90.0, -90.0, 0.0].map(|cp| half.distance(cp)), [0.0, 0.0, 90.0]);
        assert_eq!(Aim::at(90, 4).distance(-90.0), 180.0);
    }

    #[test]
    fn a_range_may_reach_to_zero_or_past_all_that_was_seen() {
        assert_eq!(aim("90-100"), Aim::at(0, 10));
        assert_eq!(aim("0-25"), Aim { centre: 240, within: 100, either_colour: true });
    }
}
