//! Choosing some indices of a ranked list, so that they cover it evenly or cover its ends.

/// Returns `count` distinct indices spread evenly through `0..len`, in rising order and with both
/// ends.
///
/// If `count` is `len` or more, all indices are returned. If `count` is 1, the index is 0.
///
/// ```
/// assert_eq!(mbi_stats::spread_evenly(960, 4), [0, 320, 639, 959]);
/// ```
pub fn spread_evenly(len: usize, count: usize) -> Vec<usize> {
    let count = count.min(len) as u128;
    let last = len.saturating_sub(1) as u128;
    let steps = count.saturating_sub(1).max(1);
    // Adding half of the divisor rounds to the nearest index.
    (0..count).map(|step| ((step * last + steps / 2) / steps) as usize).collect()
}

/// Returns `count` distinct indices of `0..len` in rising order, half from each end. If `count` is
/// odd, the front gets one more.
///
/// ```
/// assert_eq!(mbi_stats::spread_to_ends(960, 5), [0, 1, 2, 958, 959]);
/// ```
pub fn spread_to_ends(len: usize, count: usize) -> Vec<usize> {
    let count = count.min(len);
    let front = 0..count.div_ceil(2);
    let back = len - count / 2..len;
    front.chain(back).collect()
}
