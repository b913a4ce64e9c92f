//! What a run folder says it is: its stored plan, and the work that follows from that plan.
//!
//! This layer does not know how results are read, ranked or shown.

pub(crate) mod hunt;
pub(crate) mod index;
pub(crate) mod kind;
pub(crate) mod manifest;
pub(crate) mod missing;
pub(crate) mod moves;
pub(crate) mod pairs;
pub(crate) mod scheme;
pub(crate) mod stages;
pub(crate) mod validation;
