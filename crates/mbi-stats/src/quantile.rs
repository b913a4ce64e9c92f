//! The median and other quantiles of a sample.

/// Returns the middle value, or the mean of the middle two. Returns `None` if there are no values,
/// or if any value is NaN.
///
/// ```
/// assert_eq!(mbi_stats::median(&[83.0, -7.0, 26.0, 27.0]), Some(26.5));
/// ```
pub fn median(values: &[f64]) -> Option<f64> {
    quantile(&mut values.to_vec(), 0.5)
}

/// Returns the quantile at `share`, from 0 to 1, and reorders `values` in doing so. Between two
/// values it interpolates linearly (type 7, as in NumPy and R).
pub(crate) fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    if values.iter().any(|value| value.is_nan()) {
        return None;
    }
    let position = values.len().checked_sub(1)? as f64 * share;
    let (_, &mut below, higher) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = higher.iter().copied().min_by(f64::total_cmp).unwrap_or(below);
    let weight = position.fract();
    if weight == 0.0 || below == above {
        return Some(below);
    }

    let interpolated = below * (1.0 - weight) + above * weight;
    // Interpolating between the two infinities gives NaN.
    if interpolated.is_nan() { None } else { Some(interpolated) }
}
