//! The best moves of a start, or of a position soon after it.

mod opening;
mod plan;
mod rated;
mod stored;

pub use opening::Opening;
pub use plan::{Lines, MovesPlan};
pub use rated::{Moves, RatedMove};
pub(crate) use stored::MovesSetting;
