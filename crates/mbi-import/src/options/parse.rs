//! Parsing the values of the options from the text that a user gives.

use std::str::FromStr;

use super::{Numbering, Unit};
use crate::error::{Fault, ImportError, Problem, excerpt};

impl FromStr for Unit {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        Self::from_word(text.trim())
            .ok_or_else(|| Fault::from(Problem::NotAUnit(excerpt(text))).in_no_file())
    }
}

impl FromStr for Numbering {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        match text.trim() {
            "0" => Ok(Self::FromZero),
            "1" => Ok(Self::FromOne),
            _ => Err(Fault::from(Problem::NotANumbering(excerpt(text))).in_no_file()),
        }
    }
}
