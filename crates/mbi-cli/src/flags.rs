//! Groups of flags that several commands take.
//!
//! In clap, a heading holds until the next one. So each group names its heading, and a command
//! declares its own flags before its groups.

mod engine;
mod files;
mod filters;
mod global;
mod inputs;
mod only;
mod position;
mod source;

pub(crate) use filters::{FilterArgs, Purpose, parse_colour};
pub(crate) use only::{PairsOnly, StartsOnly};
pub(crate) use source::{AtArg, CreditArg, EstimatesArg};
pub use {
    engine::{ClusterArgs, EngineArgs, PoolArgs, WorkArgs},
    files::KeyArgs,
    global::GlobalArgs,
    inputs::InputArgs,
    position::{PositionArg, ShowArgs},
    source::{BuiltinArg, RankByArg, ReadingArg, SourceArgs, ValuesArgs, ViewArgs},
};

/// The headings of the groups in `--help`.
pub mod headings {
    pub const SOURCE: &str = "Which values";
    pub const FILE: &str = "Reading a file";
    pub const FILTERS: &str = "Filters";
    pub const ENGINE: &str = "The engine";
    pub const LIMITS: &str = "Limits";
    pub const CLUSTER: &str = "Many machines";
    pub const GLOBAL: &str = "Shared options";
}
