//! The built-in screen: one short search of each of the 921,600 pairs, of which only the value is kept.
//!
//! Its file is one gzip stream. Each value has two bytes, in order of White's number and then Black's.
//! All low bytes come first and then all high bytes, because those pack to almost nothing.

use mbi_positions::Sp;
use mbi_records::{Budget, EngineOptions};

use crate::run::builtin::{DAMAGED, gunzip};

const PACKED: &[u8] = include_bytes!("../../data/screen/values.gz");
const PAIRS: usize = Sp::COUNT * Sp::COUNT;

/// Centipawns from White's side by the method's engine and reading, in the order of the file.
pub(crate) struct Screen(pub(crate) Vec<i16>);

impl Screen {
    pub(crate) const NODES: Budget = Budget::of(20_000);

    /// The smallest budget at which a search says more than an estimate.
    pub(crate) const NODES_TO_OUTRANK: Budget = Budget::of(Self::NODES.get() + 1);

    pub(crate) fn options() -> EngineOptions {
        let mut options = EngineOptions::default();
        options.hash_mb = 4;
        options
    }

    pub(crate) fn builtin() -> Self {
        Self::unpack(PACKED).expect(DAMAGED)
    }

    /// The screen, unless it lacks some pairs.
    fn unpack(packed: &[u8]) -> Option<Self> {
        let bytes = gunzip(packed);
        if bytes.len() != 2 * PAIRS {
            return None;
        }
        let (low, high) = bytes.split_at(PAIRS);
        Some(Self(
            low.iter().zip(high).map(|(low, high)| i16::from_le_bytes([*low, *high])).collect(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use flate2::{Compression, read::GzEncoder};

    use super::*;

    fn unpacked(bytes: &[u8]) -> Option<Screen> {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
        Screen::unpack(&packed)
    }

    #[test]
    fn values_are_read_as_documented_and_only_from_a_whole_screen() {
        let mut bytes = vec![0; 2 * PAIRS];
        (bytes[1], bytes[PAIRS + 1], bytes[960], bytes[PAIRS + 960]) = (0x2c, 0x01, 0xf9, 0xff);
        let screen = unpacked(&bytes).unwrap();
        let values = [1, 960, PAIRS - 1].map(|at| screen.0[at]);
        assert_eq!(values, [300, -7, 0]);
        assert!(unpacked(&bytes[2..]).is_none());
    }
}
