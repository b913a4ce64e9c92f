//! `positions`, and the facts about a start that follow from its pieces alone.

use serde_json::json;

use crate::support::{Scratch, assert_has};

#[test]
fn the_960_starts_are_counted_and_listed_by_number() {
    let scratch = Scratch::new();
    assert_has(&scratch.ok("mbi-eval positions --count"), "4 x 4 x 20 x 3 = 960");

    let listing = scratch.ok("mbi-eval positions");
    assert!(listing.lines().nth(518).unwrap().starts_with("518\tRNBQKBNR"));
}

#[test]
fn undefended_pawns_and_castlings_need_no_engine_and_no_run() {
    let scratch = Scratch::with_flags(&["--engine", "nowhere"]);
    let shown = scratch.json("mbi-eval show 80");
    let listed = scratch.json("mbi-eval positions");
    for facts in [&shown, &listed[80], &scratch.json("mbi-asym show 80/80")] {
        assert_eq!(facts["undefended"], json!(["d2", "d7"]));

        let expected = json!({
            "colour": "black",
            "side": "queenside",
            "king_from": "f8",
            "king_to": "c8",
            "rook_from": "e8",
            "rook_to": "d8",
            "method": "double",
            "clear": ["c8", "d8"],
            "first_move": false,
        });
        assert_eq!(facts["castling"][3], expected);
    }

    assert_has(&scratch.ok("mbi-asym show 518/80"), "King f8 and rook g8 change places");
}
