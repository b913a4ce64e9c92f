//! The decisions of a hunt: which pairs to try next, and when to give up on a search.
//!
//! Any change to what they decide needs a new [`SCHEME`].

mod aim;
mod corridor;
mod order;

pub use aim::Aim;
pub use corridor::Corridor;
pub use order::Order;

/// The version of a hunt's rules. With other rules, the same seed gives other pairs.
pub const SCHEME: u32 = 2;
