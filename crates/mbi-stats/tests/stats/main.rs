//! The statistics against their definitions, other implementations and simulated data.

mod consensus;
mod correlation;
mod draws;
mod estimates;
mod ranking;
mod tally;

use proptest::test_runner::{Config, RngSeed};

/// Makes proptest try the same cases in every run.
fn seeded_cases() -> Config {
    Config { rng_seed: RngSeed::Fixed(960), failure_persistence: None, ..Config::default() }
}
