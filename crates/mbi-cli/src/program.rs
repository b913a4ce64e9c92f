//! Describes the two programs, and the few ways in which a shared command differs between them.

use chess960_balance::{BuiltinPart, Error, Pair, Sources, Sp};
use clap::Parser;

/// The whole command line of one program.
///
/// The commands that both programs have take this type as their parameter `C`, so that each program
/// offers only the flags that work in it.
pub trait Cli: Parser {
    const PROGRAM: Program;
}

/// One of the two programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    /// `mbi-eval`, which is about the 960 starts.
    Eval,
    /// `mbi-asym`, which is about pairs of back ranks.
    Asym,
}

impl Program {
    /// Returns the name of the executable.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Eval => "mbi-eval",
            Self::Asym => "mbi-asym",
        }
    }

    /// Parses a starting position: one back rank for `mbi-eval`, and a pair for `mbi-asym`.
    pub(crate) fn parse_start(self, text: &str) -> Result<Pair, Error> {
        match self {
            Self::Eval => Ok(text.parse::<Sp>()?.into()),
            Self::Asym => Ok(text.parse::<Pair>()?),
        }
    }

    /// Returns the name of the flag that gives a starting position, without its dashes.
    pub(crate) fn start_flag(self) -> &'static str {
        match self {
            Self::Eval => "sp",
            Self::Asym => "pair",
        }
    }

    /// Returns the part of the built-in data that the program reads if there is no run.
    pub(crate) fn builtin_part(self) -> BuiltinPart {
        match self {
            Self::Eval => BuiltinPart::Index,
            Self::Asym => BuiltinPart::Pairs,
        }
    }

    /// Returns the program's usual sources: `default_folder` and the built-in data.
    pub(crate) fn sources(self, default_folder: &str) -> Sources {
        match self {
            Self::Eval => Sources::of_starts(default_folder),
            Self::Asym => Sources::of_pairs(default_folder),
        }
    }
}
