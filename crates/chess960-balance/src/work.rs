//! Adding to a run folder, and checking what it holds by searching again.
//!
//! This layer does not know about exports, pages or events.

pub(crate) mod cluster;
pub(crate) mod folder;
pub(crate) mod games;
pub(crate) mod hunt;
pub(crate) mod index;
pub(crate) mod merge;
pub(crate) mod moves;
pub(crate) mod new_folder;
pub(crate) mod now;
pub(crate) mod pairs;
pub(crate) mod repair;
pub(crate) mod request;
pub(crate) mod session;
pub(crate) mod sides;
pub(crate) mod tree;
pub(crate) mod validation;
pub(crate) mod verify;
pub(crate) mod withdraw;
