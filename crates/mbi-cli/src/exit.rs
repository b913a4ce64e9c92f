//! Turns the result of a command into an exit code, with a message on stderr if the command failed.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use chess960_balance::{Error, errors::DatasetError};

use crate::{Program, hints};

const DIFFERENCE_CODE: u8 = 1;
const ERROR_CODE: u8 = 2;
/// The exit code that shells give to a program that Ctrl-C has ended.
pub(crate) const INTERRUPTED_CODE: u8 = 130;

/// How a command ended, if it did not fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success,
    /// A check found a difference.
    Difference,
    /// The command was interrupted, and has printed its partial result.
    Interrupted,
}

/// Prints the error of a command that failed, and returns the exit code for `result`.
pub(crate) fn report(result: Result<Exit, Error>, program: Program) -> ExitCode {
    match result {
        Ok(Exit::Success) => ExitCode::SUCCESS,
        Ok(Exit::Difference) => ExitCode::from(DIFFERENCE_CODE),
        Ok(Exit::Interrupted) => ExitCode::from(INTERRUPTED_CODE),
        // Some commands, such as `export`, bypass `App::print`, so their closed pipe shows up here.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(Error::Interrupted) => fail(
            INTERRUPTED_CODE,
            "Interrupted. A run keeps its finished work, and the same command resumes it.",
        ),
        Err(Error::Detached(jobs)) => fail(INTERRUPTED_CODE, &format!("Interrupted. {jobs}.")),
        Err(error) => fail(ERROR_CODE, &error_with_hints(&error, program)),
    }
}

/// Returns whether the reader of our output, such as `head`, has stopped reading.
pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    match error {
        // The second form comes from an output that is named by a path, such as `/dev/stdout`.
        Error::Output(cause) | Error::Dataset(DatasetError::Io { cause, .. }) => {
            cause.kind() == io::ErrorKind::BrokenPipe
        }
        _ => false,
    }
}

fn fail(code: u8, message: &str) -> ExitCode {
    // If stderr is closed too, the exit code is all that is left to report with.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}

fn error_with_hints(error: &Error, program: Program) -> String {
    let mut message = format!("error: {error}");
    for line in hints::advice(&error.hints(), program.name()) {
        message += &format!("\nhint: {line}");
    }
    message
}
