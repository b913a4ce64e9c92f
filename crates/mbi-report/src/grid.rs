//! A compact encoding of every pair's deepest search: its *stage* (which of the run's ever larger
//! budgets it had) and its exact value in centipawns. `grid.js` decodes it.
//!
//! The grid has a row for each back rank of White and a column for each back rank of Black, and is
//! written row by row. The cell of a searched pair is the number `1 + stage + stage_count * value`.
//! There `stage` is an index into the report's stages, and `value` is 0 if the search has no value,
//! or else 1 plus the zigzag code of the centipawns. Consecutive pairs without a search are written
//! as a 0 followed by their count. The numbers are written as LEB128, and the bytes as base64.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use mbi_positions::{Pair, Sp};
use mbi_schedule::Standing;

/// The code of a pair that has not been searched.
const UNEXPLORED: u64 = 0;

/// The code of every pair's deepest search.
pub(crate) struct SearchGrid(Vec<u64>);

impl SearchGrid {
    pub(crate) fn new(stage_count: usize, explored: &[Standing<Pair>]) -> Self {
        let mut cells = vec![UNEXPLORED; Sp::COUNT * Sp::COUNT];
        for standing in explored {
            let value = standing.value.map_or(0, value_code);
            cells[cell_index(standing.item)] =
                1 + standing.stage as u64 + stage_count as u64 * value;
        }
        Self(cells)
    }

    /// Encodes the rows in which the number of White's back rank is in `whites`.
    pub(crate) fn pack(&self, whites: Range<usize>) -> String {
        pack_cells(rows(&self.0, whites))
    }
}

/// Encodes the same rows of the estimates as [`SearchGrid::pack`] does of the searches. The
/// estimates are written as a grid with a single stage.
pub(crate) fn pack_estimates(estimates_cp: &[i32], whites: Range<usize>) -> String {
    let cells: Vec<_> = rows(estimates_cp, whites).iter().map(|cp| 1 + value_code(*cp)).collect();
    pack_cells(&cells)
}

/// Returns a pair's index in the order of White's number, then Black's.
pub(crate) fn cell_index(pair: Pair) -> usize {
    usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number())
}

fn rows<T>(cells: &[T], whites: Range<usize>) -> &[T] {
    &cells[whites.start * Sp::COUNT..whites.end * Sp::COUNT]
}

/// Returns 1 plus the zigzag code of `cp`, which counts 0, -1, 1, -2, 2, … as 0, 1, 2, 3, 4, …
fn value_code(cp: i32) -> u64 {
    1 + 2 * u64::from(cp.unsigned_abs()) - u64::from(cp < 0)
}

fn pack_cells(cells: &[u64]) -> String {
    let mut bytes = Vec::new();
    for run in cells.chunk_by(|a, b| *a == UNEXPLORED && *b == UNEXPLORED) {
        push_leb128(&mut bytes, run[0]);
        if run[0] == UNEXPLORED {
            push_leb128(&mut bytes, run.len() as u64);
        }
    }
    BASE64_STANDARD.encode(bytes)
}

/// Appends `number` seven bits at a time, the lowest first. A set top bit means that more follow.
fn push_leb128(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packs_as_documented() {
        let pairs = [("0/0", 0, None), ("0/1", 1, Some(-1)), ("1/0", 0, Some(100))]
            .map(|(pair, stage, cp)| Standing::new(pair.parse().unwrap(), stage, cp));
        let bytes = BASE64_STANDARD.decode(SearchGrid::new(2, &pairs).pack(0..960)).unwrap();
        // 1, 6, a gap of 958, 403, and a gap of 920,639.
        assert_eq!(bytes, [1, 6, 0, 0xbe, 0x07, 0x93, 0x03, 0, 0xbf, 0x98, 0x38]);
    }
}
