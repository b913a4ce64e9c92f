//! The quantiles that 95% confidence intervals need.
//!
//! statrs has them too, but computes them with logarithms, whose last bit differs between
//! platforms. Exports hold every digit of an interval, so these use only a constant and plain
//! arithmetic.

/// The 97.5% quantile of the normal distribution: the half-width of a 95% interval in standard
/// errors.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Returns the 97.5% quantile of Student's t, by its series expansion around the normal quantile.
pub(crate) fn t_95(degrees_of_freedom: f64) -> f64 {
    let z_squared = Z_95 * Z_95;
    let coefficients = [
        (z_squared + 1.0) / 4.0,
        ((5.0 * z_squared + 16.0) * z_squared + 3.0) / 96.0,
        (((3.0 * z_squared + 19.0) * z_squared + 17.0) * z_squared - 15.0) / 384.0,
    ];

    // Horner's rule, in powers of one over the degrees of freedom.
    let mut correction = 0.0;
    for coefficient in coefficients.iter().rev() {
        correction = (coefficient + correction) / degrees_of_freedom;
    }
    Z_95 * (1.0 + correction)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

    use super::*;

    #[test]
    fn the_normal_quantile_matches_statrs() {
        assert!((Normal::standard().inverse_cdf(0.975) - Z_95).abs() < 1e-12);
    }

    #[test]
    fn the_t_quantile_matches_statrs() {
        for degrees_of_freedom in [9.0, 19.0, 959.0] {
            let exact = StudentsT::new(0.0, 1.0, degrees_of_freedom).unwrap().inverse_cdf(0.975);
            assert!((t_95(degrees_of_freedom) - exact).abs() < 5e-4, "{degrees_of_freedom}");
        }
    }
}
