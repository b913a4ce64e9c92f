//! Cancelling work from another thread or from a signal handler.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A cancellation token: requesting a stop on one clone requests it on all. A wait for an engine's
/// output checks for the request at least once every `deadline::POLL_INTERVAL` (50 ms).
#[derive(Debug, Clone, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// Creates a token on which no stop has been requested.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a token that stops when this one does, and can also be stopped without affecting
    /// this one.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// Asks all work that holds this token to end.
    pub fn request(&self) {
        self.flag.store(true, Ordering::SeqCst);
    }

    /// Whether a stop has been requested, on this token or on a parent.
    pub fn is_requested(&self) -> bool {
        self.flag.load(Ordering::SeqCst) || self.parent.as_deref().is_some_and(Self::is_requested)
    }
}

/// Creates a token that stops when the flag is set, for example by a signal handler.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, parent: None }
    }
}
