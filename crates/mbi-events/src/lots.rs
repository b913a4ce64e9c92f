//! The rule of every draw. Each candidate gets a *lot*, which is a hash of the seed and the
//! candidate's name, and the lowest lots win. The rule never changes, so that published draws can
//! be repeated.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::error::{EventError, MAX_DRAWN};
use crate::seed::check_seed;

/// Returns the SHA-256 of a list, in hexadecimal. The hash covers the names in order, each followed
/// by a line feed.
pub fn list_hash<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let lines: String = names.flat_map(|name| [name, "\n"]).collect();
    Sha256::digest(lines).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns a start's lot, which is the SHA-256 of `SEED:NAME`, such as `test:518`. Lots are
/// compared as big-endian numbers.
pub(crate) fn lot(seed: &str, name: &str) -> [u8; 32] {
    Sha256::new().chain_update(seed).chain_update(":").chain_update(name).finalize().into()
}

/// Returns the `count` candidates whose names have the lowest lots, the lowest first.
pub fn draw<'a, T: Sync>(
    candidates: &'a [T],
    name_of: impl Fn(&T) -> &str + Sync,
    count: usize,
    seed: &str,
) -> Result<Vec<&'a T>, EventError> {
    check_seed(seed)?;
    if !(1..=MAX_DRAWN).contains(&count) {
        return Err(EventError::CountOutOfRange);
    }
    if count > candidates.len() {
        return Err(EventError::TooFewCandidates { count, candidates: candidates.len() });
    }

    let mut lots: Vec<_> =
        candidates.par_iter().map(|candidate| (lot(seed, name_of(candidate)), candidate)).collect();
    lots.select_nth_unstable_by_key(count - 1, |(lot, _)| *lot);
    lots.truncate(count);
    lots.sort_unstable_by_key(|(lot, _)| *lot);
    Ok(lots.into_iter().map(|(_, candidate)| candidate).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_from_all_960_never_changes() {
        let names: Vec<_> = (0..960).map(|number| number.to_string()).collect();
        assert_eq!(draw(&names, String::as_str, 3, "test").unwrap(), ["90", "929", "339"]);
    }
}
