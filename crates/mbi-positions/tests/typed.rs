//! Positions as people type and paste them. The browser tests try the same cases on the pages.

use std::collections::BTreeMap;

use mbi_positions::{Pair, Sp, format_sp_list, parse_sp_list};

#[test]
fn each_way_to_write_a_start_gives_that_start() {
    let cases: BTreeMap<String, Option<Pair>> =
        serde_json::from_str(include_str!("typed.json")).unwrap();
    for (text, expected) in cases {
        let parsed = text.parse::<Sp>().map(Pair::from).or_else(|_| text.parse());
        assert_eq!(parsed.ok(), expected, "{text}");
    }
}

#[test]
fn the_dash_after_an_sp_prefix_does_not_start_a_range() {
    let starts = parse_sp_list("SP-518, SP-1-SP-3,7-8, R N B K Q B N R").unwrap();
    assert_eq!(format_sp_list(&starts), "1-3,7-8,518,534");
}
