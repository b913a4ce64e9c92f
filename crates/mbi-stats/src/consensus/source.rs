//! A source's values, their scale, and how two sources compare on the starts that they share.

/// Two sources need this many starts in common to be compared.
const MIN_SHARED_STARTS: usize = 3;

/// The result of one search of all starts: a value for each start, or `None` where it has none.
pub(super) type Source = Vec<Option<f64>>;

/// Returns the number of starts for which `source` has a value.
pub(super) fn value_count(source: &Source) -> usize {
    source.iter().flatten().count()
}

/// Returns all of `sources` but the one at `index`.
pub(super) fn all_except(sources: &[Source], index: usize) -> Vec<&Source> {
    sources[..index].iter().chain(&sources[index + 1..]).collect()
}

/// The mean and the standard deviation of some values.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    mean: f64,
    pub(super) std_dev: f64,
}

impl Scale {
    pub(super) fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let sum_of_squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Self { mean, std_dev: (sum_of_squares / count).sqrt() }
    }

    pub(super) fn of_source(source: &Source) -> Self {
        Self::of(source.iter().flatten().copied())
    }

    /// Returns how many standard deviations `value` lies above the mean.
    pub(super) fn z_score(self, value: f64) -> f64 {
        (value - self.mean) / self.std_dev
    }

    /// Returns the value that has this z-score.
    pub(super) fn value_at(self, z_score: f64) -> f64 {
        self.mean + z_score * self.std_dev
    }
}

/// The statistics of two sources on the starts for which both have a value.
pub(super) struct Overlap {
    /// The scale of the first source.
    pub(super) first: Scale,
    /// The scale of the second source.
    pub(super) second: Scale,
    /// Pearson's correlation.
    pub(super) correlation: f64,
    /// The number of shared starts.
    pub(super) count: usize,
}

impl Overlap {
    /// Compares two sources. Returns `None` if they share too few starts, or if either source is
    /// constant on the shared starts.
    pub(super) fn of(first: &[Option<f64>], second: &[Option<f64>]) -> Option<Self> {
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for values in first.iter().zip(second) {
            if let (Some(x), Some(y)) = values {
                xs.push(*x);
                ys.push(*y);
            }
        }
        let count = xs.len();
        if count < MIN_SHARED_STARTS {
            return None;
        }

        let first = scale_if_varying(&xs)?;
        let second = scale_if_varying(&ys)?;
        let products = xs.iter().zip(&ys).map(|(&x, &y)| first.z_score(x) * second.z_score(y));
        let correlation = products.sum::<f64>() / count as f64;
        Some(Self { first, second, correlation, count })
    }

    /// Returns how many standard errors the correlation lies above zero.
    pub(super) fn significance(&self) -> f64 {
        self.correlation * (self.count as f64).sqrt()
    }
}

/// Returns the scale of `values`, unless their standard deviation is unfit to divide by.
fn scale_if_varying(values: &[f64]) -> Option<Scale> {
    // Rounding can give equal values a tiny standard deviation, so they are compared directly.
    if values.iter().all(|value| *value == values[0]) {
        return None;
    }
    let scale = Scale::of(values.iter().copied());
    scale.std_dev.is_normal().then_some(scale)
}
