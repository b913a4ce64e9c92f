//! `--verbose`.

use crate::support::{Scratch, assert_has};

#[test]
fn the_trail_names_the_engine_and_each_start_exit_retry_and_lock() {
    for command in
        ["mbi-eval run --nodes 7k --sp 0", "mbi-asym hunt --want 1 --nodes 7k --within 900"]
    {
        let scratch = Scratch::fake();
        let fault =
            "--engine-arg fault=illegal-variation --engine-arg nodes=7000 --engine-arg once=done";
        let (out, trail) = scratch.exits(0, &format!("{command} -v --json --workers 1 {fault}"));
        for words in ["fake-engine, because it was named", "passed the probe", "try 1 of 5"] {
            assert_has(&trail, words);
        }
        let count = |words: &str| trail.matches(words).count();
        assert_eq!((count("started engine"), count("has ended")), (2, 2), "{trail}");
        assert!(count("took the lock") > 0);
        assert_eq!(count("took the lock"), count("releasing the lock"));
        assert!(serde_json::from_str::<serde_json::Value>(&out).is_ok());
        assert!(!scratch.exits(0, &format!("{command} {fault}")).1.contains("started engine"));
    }
}
