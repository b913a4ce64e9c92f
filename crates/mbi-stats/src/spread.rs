/// `count` distinct places spread evenly through `0..len`, in rising order, both ends included.
///
/// If `count` is `len` or more, these are all the places. A single place is the first.
///
/// ```
/// assert_eq!(mbi_stats::spread_evenly(960, 4), [0, 320, 639, 959]);
/// ```
pub fn spread_evenly(len: usize, count: usize) -> Vec<usize> {
    let count = count.min(len) as u128;
    let (last, steps) = (len.saturating_sub(1) as u128, count.saturating_sub(1).max(1));
    (0..count).map(|step| ((step * last + steps / 2) / steps) as usize).collect()
}

/// `count` distinct places of `0..len` in rising order, half from each end. An odd one is at the start.
///
/// ```
/// assert_eq!(mbi_stats::spread_to_ends(960, 5), [0, 1, 2, 958, 959]);
/// ```
pub fn spread_to_ends(len: usize, count: usize) -> Vec<usize> {
    let count = count.min(len);
    (0..count.div_ceil(2)).chain(len - count / 2..len).collect()
}
