//! A random number generator whose output never changes between platforms or releases.

use std::iter;

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use sha2::{Digest, Sha256};

/// A random number generator that is seeded by a *purpose*, which is a label such as `"bootstrap"`,
/// and some numbers. The same seed gives the same stream on every platform and in every release.
///
/// The stream is ChaCha20 with a zero nonce, read as little-endian 64-bit words. Its key is the
/// SHA-256 of the purpose's length in bytes, the purpose, and the numbers, with each integer as
/// eight little-endian bytes. Ranges and shuffles are our own, because those of `rand` change
/// between its versions.
///
/// ```
/// let roll = || mbi_stats::SeededRng::new("dice", &[20260825]).below(6);
/// assert_eq!(roll(), roll());
/// ```
#[derive(Debug, Clone)]
pub struct SeededRng(ChaCha20Rng);

impl SeededRng {
    /// Creates the generator that `numbers` seed. The `purpose` keeps two uses of one seed
    /// independent.
    pub fn new(purpose: &str, numbers: &[u64]) -> Self {
        let mut key = Sha256::new();
        key.update((purpose.len() as u64).to_le_bytes());
        key.update(purpose);
        for number in numbers {
            key.update(number.to_le_bytes());
        }
        Self(ChaCha20Rng::from_seed(key.finalize().into()))
    }

    /// Returns a uniformly distributed number in `0..bound`.
    ///
    /// The number is the high half of the product of the next word and `bound`. The few words that
    /// would bias it are skipped: those whose low half is below `2^64 % bound` (Lemire's method).
    ///
    /// # Panics
    ///
    /// If `bound` is zero.
    pub fn below(&mut self, bound: u64) -> u64 {
        assert!(bound > 0, "no number is below zero");
        take_digit(&mut self.unbiased_word(bound), bound)
    }

    /// Puts `items` in random order, working from the front (Fisher-Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 0..items.len().saturating_sub(1) {
            let remaining = (items.len() - index) as u64;
            items.swap(index, index + self.below(remaining) as usize);
        }
    }

    /// Returns an endless stream of uniformly distributed numbers in `0..bound`, which must be at
    /// least 2.
    ///
    /// The cipher is most of the cost of a small number, so each word serves for several. They are
    /// the digits, in base `bound`, of a number below the highest power of `bound` that fits 56
    /// bits. With so small a power, a word is seldom skipped.
    pub(crate) fn many_below(mut self, bound: u64) -> impl Iterator<Item = u64> {
        let digits = (1_u64 << 56).ilog(bound).max(1);
        let power = bound.pow(digits);
        iter::repeat_with(move || self.unbiased_word(power))
            .flat_map(move |mut word| (0..digits).map(move |_| take_digit(&mut word, bound)))
    }

    /// Returns the next 64-bit word, skipping the few that would bias a number in `0..bound`.
    fn unbiased_word(&mut self, bound: u64) -> u64 {
        loop {
            let word = self.0.next_u64();
            let low = word.wrapping_mul(bound);
            // The first test almost always holds, and spares the division.
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return word;
            }
        }
    }
}

/// Reads `word` as a fraction between 0 and 1, and removes and returns its first digit in `base`.
fn take_digit(word: &mut u64, base: u64) -> u64 {
    let product = u128::from(*word) * u128::from(base);
    *word = product as u64;
    (product >> 64) as u64
}
