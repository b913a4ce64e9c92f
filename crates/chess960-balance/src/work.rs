//! Adding to a run folder, and checking what it holds by searching again.
//!
//! Every call that adds to a folder takes the same steps:
//!
//! 1. A public builder, such as [`IndexPlan`](index::IndexPlan), holds what the caller has set.
//! 2. The builder makes a [`Request`](request::Request), which merges those settings into the
//!    stored plan, starts the engine, checks both against the manifest, and takes the lock.
//! 3. The request opens a [`Session`](session::Session), which runs tasks on the local pool of
//!    engines or on Slurm.
//!
//! This layer does not know about exports, pages or events.

pub(crate) mod cluster;
pub(crate) mod folder;
pub(crate) mod games;
pub(crate) mod hunt;
pub(crate) mod in_memory;
pub(crate) mod index;
pub(crate) mod merge;
pub(crate) mod moves;
pub(crate) mod new_folder;
pub(crate) mod pairs;
pub(crate) mod repair;
pub(crate) mod request;
pub(crate) mod session;
pub(crate) mod sides;
pub(crate) mod tree;
pub(crate) mod validation;
pub(crate) mod verify;
pub(crate) mod withdraw;
