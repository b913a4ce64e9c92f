//! Recomputing values of the screen behind the estimates.

use mbi_positions::Space;
use mbi_records::Reading;

use crate::base::differences::Differences;
use crate::base::error::Result;
use crate::engine::compute::{Compute, OriginalEngine};
use crate::engine::unstored::search_all;
use crate::results::estimates::Estimates;
use crate::run::builtin::BuiltinPart;
use crate::run::screen::Screen;
use crate::work::verify::{Check, Pick, Verification};

impl Estimates {
    /// Searches some pairs of the screen again, and compares their values.
    ///
    /// # Errors
    ///
    /// Fails if the engine is missing, is not fit or keeps failing. A value that differs is a result,
    /// and no error.
    pub fn verify(&self, pick: &Pick, compute: &Compute) -> Result<Verification> {
        let picked = pick.from(&Vec::from_iter(Space::Full.pairs().map(|pair| (pair, ()))))?;
        // One engine has searched both the sample and the screen.
        let (sample, options) = (BuiltinPart::Sample.open()?, &Screen::options());
        let fingerprint = &sample.engine().fingerprint;
        let mut pool = compute.start_pool(Some(OriginalEngine { fingerprint, options }))?;
        let searches = picked.into_iter().map(|(pair, ())| (pair, Screen::NODES));
        let checks = search_all(&mut pool, searches, compute)?.into_iter().map(|(pair, new)| {
            Check::of_value(pair, Some(self.get(pair).screen_cp), &new, Reading::default())
        });
        let mut differences = Differences::default();
        differences.check_engine((sample.engine(), options), (pool.identity(), pool.options()));
        Ok(Verification::new(&pool, differences.0, checks.collect()))
    }
}
