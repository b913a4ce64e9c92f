//! Sets up the log that `--verbose` writes to stderr.

use std::{io::Write, time::SystemTime};

use log::LevelFilter;

/// Prints the log records of our own crates from now on, each with its time. Dependencies stay
/// silent.
pub(crate) fn init() {
    env_logger::Builder::new()
        .filter_module("mbi_", LevelFilter::Debug)
        .filter_module("chess960_balance", LevelFilter::Debug)
        .format(|out, record| {
            let time = humantime::format_rfc3339_millis(SystemTime::now());
            writeln!(out, "{time} {}", record.args())
        })
        .init();
}
