//! Groups of flags that several commands take. A command flattens in the groups that it needs.
//!
//! In clap, a help heading holds until the next one. So each group names its heading, and a command
//! declares its own flags before its groups.
//!
//! Clap takes a flag's name from the name of its field, and its help from the field's doc comment.

mod engine;
mod filters;
mod global;
mod handout;
mod inputs;
mod keys;
mod per_program;
mod position;
mod source;

pub(crate) use filters::{FilterArgs, Purpose, parse_colour};
pub(crate) use handout::{HandoutArgs, PgnArgs};
pub(crate) use per_program::{PairsOnly, StartsOnly};
pub(crate) use source::{AtArg, CreditArg, EstimatesArg};
pub use {
    engine::{ClusterArgs, EngineArgs, PoolArgs, WorkArgs},
    global::GlobalArgs,
    inputs::InputArgs,
    keys::KeyArgs,
    position::{PositionArg, ShowArgs},
    source::{BuiltinArg, RankByArg, ReadingArg, SourceArgs, ValuesArgs, ViewArgs},
};

/// The headings under which `--help` lists the groups.
pub mod headings {
    pub const SOURCE: &str = "Which values";
    pub const FILE: &str = "Reading a file";
    pub const FILTERS: &str = "Filters";
    pub const ENGINE: &str = "The engine";
    pub const LIMITS: &str = "Limits";
    pub const CLUSTER: &str = "Many machines";
    pub const GLOBAL: &str = "Shared options";
}
