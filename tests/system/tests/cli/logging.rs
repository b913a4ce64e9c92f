//! `--verbose`, which logs to stderr.

use serde_json::Value;

use crate::support::{CommandOutput, Scratch, assert_has};

#[test]
fn the_log_names_the_engine_and_each_start_exit_retry_and_lock() {
    for command in
        ["mbi-eval run --nodes 7k --sp 0", "mbi-asym hunt --want 1 --nodes 7k --within 900"]
    {
        let scratch = Scratch::with_fake_engine();
        let fault =
            "--engine-arg fault=illegal-variation --engine-arg nodes=7000 --engine-arg once=done";
        let CommandOutput { stdout: json, stderr: log } =
            scratch.exits(0, &format!("{command} -v --json --workers 1 {fault}"));
        for expected in ["fake-engine, because it was named", "passed the probe", "try 1 of 5"] {
            assert_has(&log, expected);
        }

        let count = |text: &str| log.matches(text).count();
        assert_eq!(count("started engine"), 2, "{log}");
        assert_eq!(count("has ended"), 2, "{log}");
        assert!(count("took the lock") > 0);
        assert_eq!(count("took the lock"), count("releasing the lock"));
        assert!(serde_json::from_str::<Value>(&json).is_ok());
        assert!(!scratch.exits(0, &format!("{command} {fault}")).stderr.contains("started engine"));
    }
}
