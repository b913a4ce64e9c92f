//! `moves --tree`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Scratch, Signal, assert_has, wait_until};

const TREE: &str = "--tree 14 --nodes 8k";

fn positions(answer: &Value) -> BTreeMap<&str, &Vec<Value>> {
    let listed = answer["tree"].as_array().unwrap().iter();
    listed
        .map(|position| {
            (position["after"].as_str().unwrap(), position["moves"].as_array().unwrap())
        })
        .collect()
}

#[test]
fn one_worker_and_several_give_the_same_bytes() {
    let scratch = Scratch::with_stockfish();
    for command in ["mbi-eval moves 80", "mbi-asym moves 80/518 --after e4"] {
        let outputs = [1, 3].map(|workers| {
            let json =
                scratch.ok(&format!("{command} {TREE} --workers {workers} --json -o tree.pgn"));
            (json, scratch.read("tree.pgn"))
        });
        assert_eq!(outputs[0], outputs[1]);
    }
}

#[test]
fn each_position_has_the_moves_of_a_plain_search_with_values_from_below() {
    let scratch = Scratch::with_stockfish();
    let answer = scratch.json(&format!("mbi-eval moves 80 {TREE}"));
    let tree = positions(&answer);
    assert_eq!((tree.len(), &answer["ending"]), (14, &"finished".into()));
    for (after, moves) in &tree {
        for rated in *moves {
            let next = format!("{after} {}", rated["uci"].as_str().unwrap());
            if let Some(replies) = tree.get(next.trim()) {
                assert_eq!(rated["eval_cp"], replies[0]["eval_cp"], "{next}");
            }
        }
    }
    let (after, moves) = tree.iter().max_by_key(|(after, _)| after.len()).unwrap();
    let plain =
        format!("mbi-eval moves 80 --after {} --nodes 8k --lines 4", after.replace(' ', "~"));
    let mut plain = scratch.json(&plain)["moves"].as_array().unwrap().clone();
    plain.retain(|rated| rated["loss_cp"].as_u64() <= Some(20));
    assert_eq!(**moves, plain);
}

#[test]
fn the_user_s_side_has_one_move_in_each_position() {
    const WHITE: usize = 0;
    const BLACK: usize = 1;
    let answer = Scratch::with_stockfish().json(&format!("mbi-eval moves 518 {TREE} --side black"));
    let tree = positions(&answer);
    let most_moves = |to_move: usize| {
        tree.iter()
            .filter(|(after, _)| after.split_whitespace().count() % 2 == to_move)
            .map(|(_, moves)| moves.len())
            .max()
    };
    assert_eq!(most_moves(BLACK), Some(1));
    assert!(most_moves(WHITE) > Some(1));
}

#[test]
fn the_text_begins_with_the_main_line_and_the_book_has_the_leaves() {
    let scratch = Scratch::with_stockfish();
    let text = scratch.ok(&format!("mbi-eval moves 80 {TREE} -o leaves.epd"));
    let best = &scratch.json(&format!("mbi-eval moves 80 {TREE}"))["tree"][0]["moves"][0];
    let lines: Vec<&str> = text.lines().skip(3).take_while(|line| !line.is_empty()).collect();
    assert_has(lines[0], &format!("{}  1. {}", best["eval_cp"], best["san"].as_str().unwrap()));
    let leaves = scratch.read("leaves.epd").lines().count();
    assert!((lines.len() / 2..=lines.len()).contains(&leaves), "{leaves} of {text}");
}

#[test]
fn a_limit_or_an_interrupt_gives_the_tree_so_far() {
    let scratch = Scratch::with_stockfish();
    let answer = scratch.json(&format!("mbi-eval moves 80 {TREE} --max-nodes 24k"));
    assert_eq!((positions(&answer).len(), &answer["ending"]), (3, &"limit_reached".into()));

    let running =
        scratch.spawn("mbi-eval moves 80 --tree 10000 --nodes 20k --workers 1 -o tree.pgn");
    wait_until("a search is done", || {
        let log = scratch.read("spawned.log");
        log.lines().any(|line| line.contains(" of 10") && !line.starts_with("0 "))
    });
    assert_eq!(running.end_with(Signal::Interrupt), Some(130));
    assert_has(&scratch.read("spawned.log"), "the tree so far");
    assert_has(&scratch.read("tree.pgn"), "[%eval ");
}

#[test]
fn a_request_that_cannot_work_is_refused_before_any_engine_starts() {
    let scratch = Scratch::with_flags(&["--engine", "absent"]);
    scratch.refuses("mbi-eval moves 80 --tree 10001 --nodes 1k", "from 1 to 10,000 searches");
    scratch.refuses("mbi-eval moves 80 --tree 0 --nodes 1k", "from 1 to 10,000 searches");
    scratch.refuses("mbi-eval moves 80 --tree 9 --nodes 1k -o tree.csv", "pgn");
    scratch.refuses("mbi-eval moves 80 --tree 9", "--nodes");
    scratch.refuses("mbi-eval moves 80 --side white", "--tree");
}
