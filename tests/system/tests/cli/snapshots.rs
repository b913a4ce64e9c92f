//! The text of `show` and `moves`, word for word. `UPDATE_EXPECT=1` rewrites the snapshots.

use expect_test::expect_file;

use crate::support::{Scratch, fixture};

/// Returns a command's output without the line about the full budget. That line would change the
/// snapshots whenever more starts are searched at the full budget.
fn stable_output(scratch: &Scratch, command: &str) -> String {
    let output = scratch.ok(command);
    output.split_inclusive('\n').filter(|line| !line.starts_with("At the method's full")).collect()
}

/// Checks what `show` and `moves` say about `start` against the snapshot `name`.
fn assert_matches_snapshot(scratch: &Scratch, start: &str, name: &str) {
    let mut transcript = Vec::new();
    for command in ["show", "moves", "moves --after e4", "moves --lines all"] {
        let line = format!("mbi-eval {command} {start}");
        transcript.push(format!("$ {line}\n{}", stable_output(scratch, &line)));
    }

    expect_file![format!("snapshots/{name}.txt")].assert_eq(&transcript.join("\n"));
}

#[test]
fn the_text_for_built_in_starts_matches_its_snapshots() {
    let scratch = Scratch::new();
    for (sp, name) in [("44", "fair"), ("7", "middling"), ("80", "unfair")] {
        assert_matches_snapshot(&scratch, sp, name);
    }
}

#[test]
fn the_text_for_a_user_s_run_matches_its_snapshots() {
    let scratch = Scratch::new();
    scratch.copy_in(&fixture("format-2/replies"), "mbi-run");
    assert_matches_snapshot(&scratch, "518 --dir mbi-run", "own-run");

    expect_file!["snapshots/beside-a-trial.txt"]
        .assert_eq(&stable_output(&scratch, "mbi-eval show 518"));
}
