//! The text of `show` and `moves`, word for word. `UPDATE_EXPECT=1` rewrites the snapshots.

use expect_test::expect_file;

use crate::support::{Scratch, fixture};

fn assert_text(scratch: &Scratch, start: &str, name: &str) {
    let lines = ["show", "moves", "moves --after e4", "moves --lines all"].map(|command| {
        let line = format!("mbi-eval {command} {start}");
        format!("$ {line}\n{}", scratch.ok(&line))
    });
    expect_file![format!("snapshots/{name}.txt")].assert_eq(&lines.join("\n"));
}

#[test]
fn built_in_starts_read_as_they_should() {
    let scratch = Scratch::with_flags(&[]);
    for (sp, name) in [("44", "fair"), ("7", "middling"), ("80", "unfair")] {
        assert_text(&scratch, sp, name);
    }
}

#[test]
fn a_run_of_one_s_own_reads_as_it_should() {
    let scratch = Scratch::with_flags(&[]);
    scratch.copy_in(&fixture("format-2/replies"), "mbi-run");
    assert_text(&scratch, "518 --dir mbi-run", "own-run");
    expect_file!["snapshots/beside-a-trial.txt"].assert_eq(&scratch.ok("mbi-eval show 518"));
}
