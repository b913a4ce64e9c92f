//! Tests of a pool of real engines.

use std::{num::NonZeroUsize, panic};

use mbi_runner::{Pool, PoolError, Workload};
use mbi_uci::{EngineConfig, Stop};

/// A workload whose jobs are numbers, and have no output.
struct Numbers(std::ops::Range<u32>);

impl Workload for Numbers {
    type Job = u32;
    type Output = ();
    type Error = PoolError;

    fn next_job(&mut self) -> Result<Option<u32>, PoolError> {
        Ok(self.0.next())
    }

    fn finish(&mut self, _: u32, (): ()) -> Result<(), PoolError> {
        Ok(())
    }
}

#[test]
fn a_panic_in_a_job_reaches_the_caller_without_hanging_the_pool() {
    let config = EngineConfig::find(None).unwrap();
    let mut pool = Pool::start(config, NonZeroUsize::new(2), &Stop::new()).unwrap();
    let run = panic::AssertUnwindSafe(|| {
        pool.run(
            &mut Numbers(0..u32::MAX),
            |_, job| if *job == 3 { panic!("job 3") } else { Ok(()) },
        )
    });
    assert_eq!(panic::catch_unwind(run).unwrap_err().downcast_ref(), Some(&"job 3"));
}
