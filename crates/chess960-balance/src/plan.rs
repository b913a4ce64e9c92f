//! The plans that run folders store in their manifests, and the tasks that follow from each plan.
//!
//! A `Stored…` type here is the complete plan as it is serialized, so its fields' names are a file
//! format. The public builders in `work`, such as `IndexPlan`, hold only what the caller has set.
//!
//! Each plan has a `merge`, which extends it to cover another plan of its kind. Wherever the two
//! conflict, `merge` adds an entry to a `Differences`, and the merged plan must then not be used.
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
