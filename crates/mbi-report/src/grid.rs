//! Every pair's stage and exact value, packed small. `grid.js` unpacks it.
//!
//! Cells run through Black's numbers for each of White's. An explored cell is the number
//! `1 + stage + stages * value`, where `stage` counts through the report's stages and `value` is 0
//! for none, else 1 more than the zigzag code of the centipawns. A 0 and a count stand for that many
//! unexplored cells. The numbers are written as LEB128, and the bytes as base64.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use mbi_positions::{Pair, Sp};
use mbi_schedule::Standing;

use crate::PairEstimates;

const UNEXPLORED: u64 = 0;

pub(crate) struct PairGrid(Vec<u64>);

impl PairGrid {
    pub(crate) fn new(stages: usize, pairs: &[Standing<Pair>]) -> Self {
        let mut cells = vec![UNEXPLORED; Sp::COUNT * Sp::COUNT];
        for Standing { item, stage, value, .. } in pairs {
            cells[cell(*item)] = 1 + *stage as u64 + stages as u64 * value.map_or(0, value_code);
        }
        Self(cells)
    }

    /// The cells of these ranks of White.
    pub(crate) fn pack(&self, whites: Range<usize>) -> String {
        pack(rows(&self.0, whites))
    }
}

impl PairEstimates {
    /// The estimates of these ranks of White, as a grid with one stage.
    pub(crate) fn pack(&self, whites: Range<usize>) -> String {
        pack(&Vec::from_iter(rows(&self.values, whites).iter().map(|cp| 1 + value_code(*cp))))
    }
}

fn rows<T>(cells: &[T], whites: Range<usize>) -> &[T] {
    &cells[whites.start * Sp::COUNT..whites.end * Sp::COUNT]
}

fn value_code(cp: i32) -> u64 {
    1 + 2 * u64::from(cp.unsigned_abs()) - u64::from(cp < 0)
}

fn pack(cells: &[u64]) -> String {
    let mut bytes = Vec::new();
    for run in cells.chunk_by(|a, b| *a == UNEXPLORED && *b == UNEXPLORED) {
        push_leb128(&mut bytes, run[0]);
        if run[0] == UNEXPLORED {
            push_leb128(&mut bytes, run.len() as u64);
        }
    }
    BASE64_STANDARD.encode(bytes)
}

/// A pair's place in the order of White's number, then Black's.
pub(crate) fn cell(pair: Pair) -> usize {
    usize::from(pair.white().number()) * Sp::COUNT + usize::from(pair.black().number())
}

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
        let bytes = BASE64_STANDARD.decode(PairGrid::new(2, &pairs).pack(0..960)).unwrap();
        // 1, 6, a gap of 958, 403, and a gap of 920,639.
        assert_eq!(bytes, [1, 6, 0, 0xbe, 0x07, 0x93, 0x03, 0, 0xbf, 0x98, 0x38]);
    }
}
