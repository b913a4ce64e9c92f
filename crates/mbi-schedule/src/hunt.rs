//! The rules of a hunt, which looks for a few pairs with a wanted value without searching them all.
//!
//! - An [`Aim`] is the range of values that the hunt wants.
//! - An [`Order`] chooses which pairs to search next, by their estimated values.
//! - A [`Corridor`] says when to abandon a search whose score has strayed too far from the aim.
//!
//! A *find* is a pair whose finished search meets the user's condition, such as "at most 10
//! centipawns from zero". Any change to what these rules decide needs a new [`SCHEME`].

mod aim;
mod corridor;
mod order;
mod untried;

pub use aim::Aim;
pub use corridor::Corridor;
pub use order::Order;

/// The version of a hunt's rules. With other rules, the same seed gives other pairs.
pub const SCHEME: u32 = 2;
