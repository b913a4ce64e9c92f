//! The log that `--verbose` writes to stderr.

use std::{io::Write, time::SystemTime};

use log::LevelFilter;

/// Prints what our libraries log, each line with its time. Dependencies stay silent.
pub(crate) fn start() {
    env_logger::Builder::new()
        .filter_module("mbi_", LevelFilter::Debug)
        .filter_module("chess960_balance", LevelFilter::Debug)
        .format(|out, entry| {
            let time = humantime::format_rfc3339_millis(SystemTime::now());
            writeln!(out, "{time} {}", entry.args())
        })
        .init();
}
