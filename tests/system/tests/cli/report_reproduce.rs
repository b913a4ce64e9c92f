//! The commands under "Reproduce" on a report's method page give the report's results again. Where
//! no commands can, the page says so.

use crate::support::{Scratch, assert_has, files_under};

const STAGED_RUN: &str = "mbi-asym run --stages 1k:70,3k:60 --sample 80 --keep 6";

/// Runs a command, and gives a hunt only one worker. With more workers, a hunt would search a few
/// pairs beyond its last find.
fn run_repeatably(scratch: &Scratch, line: &str) {
    scratch.ok(&line.replacen(" hunt ", " hunt --workers 1 ", 1));
}

/// Writes a run's report, and runs the commands on its method page. Returns the page's caveat about
/// what they cannot repeat, if it has one.
fn reproduce(scratch: &Scratch, program: &str, run: &str) -> Option<String> {
    scratch.ok(&format!("{program} report --dir {run}"));
    let page = scratch.read(&format!("{run}/report/method.html"));
    for block in page.split("<pre><code>").skip(1) {
        let (command, _) = block.split_once("</code>").unwrap();
        run_repeatably(scratch, &command.replace("&#39;", ""));
    }

    let (_, rest) = page.split_once("<p id=\"unrepeatable\">")?;
    let (caveat, _) = rest.split_once("</p>").unwrap();
    Some(caveat.into())
}

/// Makes `run` with the commands in `work`, and checks that its page's commands give the same downloads.
#[track_caller]
fn assert_reproduced(program: &str, run: &str, work: &[&str]) {
    let scratch = Scratch::with_fake_engine();
    for line in work {
        run_repeatably(&scratch, line);
    }

    assert_eq!(reproduce(&scratch, program, run), None);

    let downloads = |run: &str| {
        let mut files = files_under(&scratch.path(run).join("report"));
        files.retain(|name, _| name.extension().is_none_or(|extension| extension != "html"));
        files
    };
    assert!(downloads("reproduced") == downloads(run), "{work:?}");
}

#[test]
fn an_index_is_reproduced_with_its_budgets_options_self_play_and_play_outs() {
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
fn doublings_that_kept_different_numbers_of_pairs_are_reproduced() {
    let run = format!("{STAGED_RUN} --doublings 1");
    let validate = "mbi-asym validate --sample 3 --games 1 --move-nodes 1k";
    assert_reproduced(
        "mbi-asym",
        "asym-run",
        &[&run, "mbi-asym deepen --keep 2 --doublings 3", validate],
    );
}

#[test]
fn a_hunt_beside_a_run_is_reproduced() {
    let run = format!("{STAGED_RUN} --doublings 0");
    assert_reproduced("mbi-asym", "asym-hunt", &[&run, "mbi-asym hunt --want 3 --nodes 9k"]);
}

#[test]
fn the_page_names_what_no_command_can_reproduce() {
    let stopped = format!("{STAGED_RUN} --doublings 0 --max-nodes 60k");
    let validate = "mbi-asym validate --sample 3 --games 1 --move-nodes 1k";
    for (work, expected) in [
        (vec![stopped.as_str()], "the point at which this run was stopped"),
        (vec![&stopped, "mbi-asym deepen --doublings 1", "mbi-asym run"], "its doublings"),
        (vec![&stopped, validate, "mbi-asym run"], "its self-play"),
    ] {
        let scratch = Scratch::with_fake_engine();
        for line in work {
            scratch.ok(line);
        }

        assert_has(&reproduce(&scratch, "mbi-asym", "asym-run").unwrap(), expected);
    }
}

#[test]
fn the_commands_of_an_unfinished_run_give_what_finishing_it_gives() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok(&format!("{STAGED_RUN} --doublings 2 --max-nodes 60k"));
    assert_has(&reproduce(&scratch, "mbi-asym", "asym-run").unwrap(), "these finish it");

    scratch.ok("mbi-asym run");
    assert_eq!(scratch.ok("mbi-asym export --dir reproduced"), scratch.ok("mbi-asym export"));
}
