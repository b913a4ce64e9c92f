//! `--max-time` and `--max-nodes`, and the forecast of how long work will take.

use crate::support::{Scratch, assert_has};

#[test]
fn an_index_stops_at_a_limit_and_resumes() {
    let scratch = Scratch::with_fake_engine();
    let run = "mbi-eval run --nodes 5k --sp 0-9";
    assert_eq!(scratch.json(&format!("{run} --max-time 0s"))["missing"], 10);
    assert_eq!(scratch.json(&format!("{run} --max-nodes 20k"))["missing"], 6);
    assert_eq!(scratch.json(&format!("{run} --max-time 48h"))["missing"], 0);
}

#[test]
fn a_limit_under_which_no_search_can_start_is_refused() {
    let scratch = Scratch::with_fake_engine();
    for command in ["hunt --want 1 --nodes 10k", "run --stages 10k:50 --sample 5"] {
        let line = format!("mbi-asym {command} --max-nodes 5k");
        scratch.refuses_and_changes_nothing(
            &line,
            "within a limit of 5k: raise the limit\nhint: see --max-nodes",
        );
    }

    let second_stage = "mbi-asym run --stages 1k:999,10k:999 --sample 1 --max-nodes 5k";
    scratch.ok(second_stage);
    scratch.refuses(second_stage, "the next search takes 10k nodes");
}

#[test]
fn long_work_says_at_once_what_it_will_take() {
    let scratch = Scratch::with_fake_engine();
    scratch.write("table.csv", "sp,eval_cp\n0,30\n");
    for (line, has_later_stages) in [
        ("mbi-eval run --sp 0-1 --nodes 900G", false),
        ("mbi-eval verify --against table.csv --nodes 900G", false),
        ("mbi-eval moves --replies --sp 0 --stages 800G,900G --dir replies", true),
        ("mbi-asym run --sample 2 --stages 900G:50 --doublings 0 --dir flat", false),
        ("mbi-asym run --sample 2 --stages 800G:50,900G:40 --doublings 0", true),
    ] {
        let messages = String::from_utf8(scratch.command(line).output().unwrap().stderr).unwrap();
        assert_has(&messages, "the searches that are due now take about");
        assert_eq!(messages.contains("many times as long"), has_later_stages, "{line}");
    }
}

#[test]
fn a_hunt_of_days_is_announced_before_its_first_search() {
    let hunt = "mbi-asym hunt --want 10000 --nodes 100M --max-nodes 0";
    let notes = Scratch::with_stockfish().exits(0, hunt).stderr;
    assert_has(&notes, " days. ");
    assert_has(&notes, "an hour");
    assert_has(&notes, "0 of 10,000 pairs within 10 cp of even, perhaps ");
}
