//! The two programs.

use chess960_balance::{BuiltinPart, Pair, Sources, Sp};
use clap::Parser;

use crate::{App, Exit, Failure, flags::GlobalArgs};

/// The whole command line of one program. The commands that both programs have take it as a type
/// parameter, so that each program offers only its own flags.
pub trait Cli: Parser {
    const PROGRAM: Program;

    fn global(&self) -> &GlobalArgs<Self>;

    fn run(&self, app: &mut App) -> Result<Exit, Failure>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    /// `mbi-eval`, which is about the 960 starts.
    Eval,
    /// `mbi-asym`, which is about pairs of back ranks.
    Asym,
}

impl Program {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Eval => "mbi-eval",
            Self::Asym => "mbi-asym",
        }
    }

    /// Parses the kind of start that this program takes.
    pub(crate) fn parse_start(self, text: &str) -> Result<Pair, Failure> {
        Ok(match self {
            Self::Eval => text.parse::<Sp>()?.into(),
            Self::Asym => text.parse()?,
        })
    }

    /// The name of the flag that gives such a start.
    pub(crate) fn start_flag(self) -> &'static str {
        match self {
            Self::Eval => "sp",
            Self::Asym => "pair",
        }
    }

    /// What this program reads where there is no run.
    pub(crate) fn builtin_part(self) -> BuiltinPart {
        match self {
            Self::Eval => BuiltinPart::Index,
            Self::Asym => BuiltinPart::Pairs,
        }
    }

    pub(crate) fn sources(self, default_folder: &str) -> Sources {
        match self {
            Self::Eval => Sources::of_starts(default_folder),
            Self::Asym => Sources::of_pairs(default_folder),
        }
    }
}
