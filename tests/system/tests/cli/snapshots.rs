//! The text of `show` and `moves`, word for word. `UPDATE_EXPECT=1` rewrites the snapshots.

use expect_test::expect_file;

use crate::support::{Scratch, fixture};

/// A command's output without the value at the full budget, which more starts get as that is searched.
fn output_of(scratch: &Scratch, command: &str) -> String {
    let output = scratch.ok(command);
    output.split_inclusive('\n').filter(|line| !line.starts_with("At the method's full")).collect()
}

fn assert_text(scratch: &Scratch, start: &str, name: &str) {
    let lines = ["show", "moves", "moves --after e4", "moves --lines all"].map(|command| {
        let line = format!("mbi-eval {command} {start}");
        format!("$ {line}\n{}", output_of(scratch, &line))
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
    expect_file!["snapshots/beside-a-trial.txt"]
        .assert_eq(&output_of(&scratch, "mbi-eval show 518"));
}
