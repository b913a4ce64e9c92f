//! The commands under "Reproduce" on a page give its results, or the page says that none does.

use crate::support::{Scratch, assert_has, files_under};

const LADDER: &str = "mbi-asym run --stages 1k:70,3k:60 --sample 80 --keep 6";

/// With more workers, a hunt would search a few pairs beyond its last find.
fn with_one_worker(scratch: &Scratch, line: &str) {
    scratch.ok(&line.replacen(" hunt ", " hunt --workers 1 ", 1));
}

/// Runs the commands of a run's page in the same place, and returns the page's word on them.
fn reproduce(scratch: &Scratch, program: &str, run: &str) -> Option<String> {
    scratch.ok(&format!("{program} report --dir {run}"));
    let page = scratch.read(&format!("{run}/report/method.html"));
    for block in page.split("<pre><code>").skip(1) {
        let command = block.split_once("</code>").unwrap().0.replace("&#39;", "");
        with_one_worker(scratch, &command);
    }
    let word = page.split_once("<p id=\"unrepeatable\">")?.1;
    Some(word.split_once("</p>").unwrap().0.into())
}

#[track_caller]
fn assert_reproduced(program: &str, run: &str, work: &[&str]) {
    let scratch = Scratch::fake();
    work.iter().for_each(|line| with_one_worker(&scratch, line));
    assert_eq!(reproduce(&scratch, program, run), None);
    let downloads = |run: &str| {
        let mut files = files_under(&scratch.path(run).join("report"));
        files.retain(|name, _| name.extension().is_none_or(|ending| ending != "html"));
        files
    };
    assert!(downloads("reproduced") == downloads(run), "{work:?}");
}

#[test]
fn an_index_with_its_budgets_options_self_play_and_play_outs() {
    assert_reproduced(
        "mbi-eval",
        "mbi-run",
        &[
            "mbi-eval run --nodes 2k --sp 0-5,518 --hash 32 --option Style=2",
            "mbi-eval validate --sample 3 --games 1 --move-nodes 1k --reading completed",
            "mbi-eval deepen --nodes 9k",
            "mbi-eval playout 518 --plies 3",
        ],
    );
}

#[test]
fn pairs_whose_doublings_kept_different_numbers() {
    let run = format!("{LADDER} --doublings 1");
    let validate = "mbi-asym validate --sample 3 --games 1 --move-nodes 1k";
    assert_reproduced(
        "mbi-asym",
        "asym-run",
        &[&run, "mbi-asym deepen --keep 2 --doublings 3", validate],
    );
}

#[test]
fn a_hunt_beside_a_run() {
    let run = format!("{LADDER} --doublings 0");
    assert_reproduced("mbi-asym", "asym-hunt", &[&run, "mbi-asym hunt --want 3 --nodes 9k"]);
}

#[test]
fn what_no_command_gives_is_said() {
    let stopped = format!("{LADDER} --doublings 0 --max-nodes 60k");
    let validate = "mbi-asym validate --sample 3 --games 1 --move-nodes 1k";
    for (work, words) in [
        (&[&*stopped][..], "the point at which this run was stopped"),
        (&[&stopped, "mbi-asym deepen --doublings 1", "mbi-asym run"], "its doublings"),
        (&[&stopped, validate, "mbi-asym run"], "its self-play"),
    ] {
        let scratch = Scratch::fake();
        work.iter().for_each(|line| drop(scratch.ok(line)));
        assert_has(&reproduce(&scratch, "mbi-asym", "asym-run").unwrap(), words);
    }
}

#[test]
fn the_commands_of_an_unfinished_run_give_what_finishing_it_gives() {
    let scratch = Scratch::fake();
    scratch.ok(&format!("{LADDER} --doublings 2 --max-nodes 60k"));
    assert_has(&reproduce(&scratch, "mbi-asym", "asym-run").unwrap(), "these finish it");
    scratch.ok("mbi-asym run");
    assert_eq!(scratch.ok("mbi-asym export --dir reproduced"), scratch.ok("mbi-asym export"));
}
