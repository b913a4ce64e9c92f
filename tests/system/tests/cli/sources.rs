//! Which values a command reads, and which of them a draw takes.

use crate::support::{Scratch, assert_has, column};

const CHOOSING: [&str; 4] =
    ["draw --seed x", "event new e.json --rounds 2", "export --format epd", "export --max-edge 9"];
const SHALLOW_PAIRS: &str = "mbi-asym run --sample 300 --stages 2k:50,5k:40,20k:35 --doublings 0";

fn edges(csv: &str) -> Vec<i32> {
    column(csv, "eval_cp").iter().map(|cp| cp.parse::<i32>().unwrap().abs()).collect()
}

#[test]
fn a_trial_never_takes_the_place_of_the_built_in_data_unasked() {
    let (scratch, without_a_run) = (Scratch::fake(), Scratch::fake());
    scratch.ok("mbi-eval run --nodes 1k");
    scratch.ok(SHALLOW_PAIRS);
    for (program, run) in [("mbi-eval", "mbi-run"), ("mbi-asym", "asym-run")] {
        for command in CHOOSING {
            let (_, refusal) = scratch.exits(2, &format!("{program} {command}"));
            assert_has(&refusal, "--builtin");
            assert_has(&refusal, &format!("--dir {run}"));
        }
        assert!(!scratch.path("e.json").exists());
        let draw = format!("{program} draw --seed x --max-edge 9");
        assert_eq!(scratch.json(&format!("{draw} --builtin")), without_a_run.json(&draw));
        let own = scratch.json(&format!("{draw} --dir {run}"));
        assert_has(own["source"].as_str().unwrap(), "Fake");
        assert_eq!(column(&scratch.ok(&format!("{program} export")), "engine")[0], "Fake");
    }

    let mut shown = scratch.json("mbi-eval show 226");
    assert_eq!(shown["own_run"].take()["engine"], "Fake");
    assert_eq!(shown, without_a_run.json("mbi-eval show 226"));
    assert_eq!(scratch.json("mbi-eval show 226 --dir mbi-run")["engine"], "Fake");
    assert_eq!(scratch.json("mbi-eval show 226 --at 1k")["engine"], "Fake");
}

#[test]
fn an_index_leads_once_it_has_every_start_as_deep_as_the_built_in_one() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-eval run --nodes 400M --sp 0-958");
    scratch.refuses("mbi-eval draw", "--dir mbi-run");
    scratch.ok("mbi-eval run --sp 959");
    assert_has(scratch.json("mbi-eval draw")["source"].as_str().unwrap(), "Fake");
    assert_eq!(scratch.json("mbi-eval show 0")["engine"], "Fake");
}

#[test]
fn for_one_pair_the_deepest_search_leads() {
    let scratch = Scratch::fake();
    let pair = scratch.json("mbi-asym draw --seed x")["drawn"][0]["name"].take();
    let show = format!("mbi-asym show {}", pair.as_str().unwrap());
    let builtin = scratch.json(&show);
    scratch.write("list.txt", pair.as_str().unwrap());
    scratch.ok("mbi-asym run --pairs list.txt --stages 30k:999 --doublings 0");
    assert_eq!(scratch.json(&show)["searched"], builtin["searched"]);
    assert_eq!(scratch.json(&format!("{show} --dir asym-run"))["searched"]["nodes"], 30_000);
}

#[test]
fn draws_and_books_take_even_pairs_unless_a_filter_asks_for_an_edge() {
    let scratch = Scratch::fake();
    scratch.ok(SHALLOW_PAIRS);
    let verified = edges(&scratch.ok("mbi-asym export --dir asym-run --min-nodes 20k"));
    let even = verified.iter().filter(|edge| **edge <= 10).count();
    assert!((1..verified.len()).contains(&even), "{verified:?}");
    for (flags, expected) in [("", even), ("--exclude 0/0", even), ("--min-edge 0", verified.len())]
    {
        let draw = scratch.json(&format!("mbi-asym draw --dir asym-run {flags}"));
        let book = scratch.ok(&format!("mbi-asym export --format epd --dir asym-run {flags}"));
        assert_eq!(draw["candidates"], expected);
        assert_eq!(book.lines().count(), expected);
    }
}

#[test]
fn a_source_is_called_even_only_if_all_its_rows_are() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym hunt --want 20 --nodes 5k --dir h");
    let (_, notes) = scratch.exits(0, "mbi-asym export --dir h -o all.csv");
    assert!(edges(&scratch.read("all.csv")).iter().any(|edge| *edge > 10));
    let uneven = scratch.ok("mbi-asym draw --dir h --min-edge 5 --seed x");
    assert!(!(notes + &uneven).contains("of even"), "{uneven}");
    assert_has(&scratch.ok("mbi-asym draw --dir h --seed x"), "within 10 cp of even");
}

#[test]
fn a_hash_of_other_filters_is_no_earlier_list() {
    let scratch = Scratch::fake();
    scratch.ok("mbi-asym hunt --want 20 --nodes 5k --dir h");
    let hash = scratch.json("mbi-asym draw --dir h --min-edge 0")["list_hash"].take();
    let repeat = format!("mbi-asym draw --dir h --seed x --expect-list {}", hash.as_str().unwrap());
    assert_eq!(scratch.exits(1, &repeat).0, "");
    scratch.ok(&format!("{repeat} --min-edge 0"));
}
