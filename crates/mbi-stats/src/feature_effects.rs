//! Explaining values as sums of the effects of features, such as "the king stands on the d-file".

/// Enough rounds for the fit to converge. Each round leaves about 0.8 of the error.
const ROUNDS: usize = 60;

/// Each round moves an effect by `STEP_SIZE / N` times the mean residual of its items. All `N`
/// features of an item move at once, so with a step size of 2 the fit would oscillate for ever.
const STEP_SIZE: f64 = 1.6;

/// Fits an effect to each feature by least squares, so that an item's value is the sum of the
/// effects of its `N` features. Returns the effects in the order of the features.
///
/// Each item is a list of features, numbered below `feature_count`, and a value. Of several fits
/// that are equally good, this function finds the one with the smallest effects.
pub fn fit_feature_effects<const N: usize>(
    items: &[([usize; N], f64)],
    feature_count: usize,
) -> Vec<f64> {
    let mut effects = vec![0.0; feature_count];
    for _ in 0..ROUNDS {
        let mut residual_sums = vec![0.0; feature_count];
        let mut item_counts = vec![0.0_f64; feature_count];
        for (features, value) in items {
            let fitted: f64 = features.iter().map(|&feature| effects[feature]).sum();
            for &feature in features {
                residual_sums[feature] += value - fitted;
                item_counts[feature] += 1.0;
            }
        }

        for (feature, effect) in effects.iter_mut().enumerate() {
            let item_count = item_counts[feature].max(1.0);
            *effect += STEP_SIZE / N as f64 * residual_sums[feature] / item_count;
        }
    }
    effects
}
