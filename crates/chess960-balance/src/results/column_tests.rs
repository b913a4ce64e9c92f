//! Checks that each public row has the same columns in a table as it has fields in JSON.

use mbi_dataset::Cell;
use mbi_positions::{Pair, Sp};
use mbi_stats::StartGames;
use serde::Serialize;
use serde_json::Value;

use crate::base::row::Row;
use crate::base::study::StudiedStart;
use crate::results::estimates::Estimates;
use crate::run::builtin::BuiltinPart;

/// Returns the names of a row's JSON fields in their order, which a parsed [`Value`] does not keep.
fn json_field_names(row: &impl Serialize) -> Vec<String> {
    // A row is flat, so each line between the braces begins with one quoted name.
    let json = serde_json::to_string_pretty(row).unwrap();
    json.lines().filter_map(|line| line.split('"').nth(1)).map(String::from).collect()
}

/// Asserts that the columns have the names and the order of the JSON fields, and the same values.
fn assert_columns_match_json<R: Row + Serialize>(row: &R) {
    let column_names: Vec<&str> = R::COLUMNS.iter().map(|(name, _)| *name).collect();
    assert_eq!(column_names, json_field_names(row));

    let json = serde_json::to_value(row).unwrap();
    for (name, cell) in R::COLUMNS {
        match cell(Some(row)) {
            // A table cannot tell missing text from empty text.
            Cell::Text(text) if json[name] == Value::Null => assert_eq!(text, "", "{name}"),
            cell => assert_eq!(serde_json::to_value(cell).unwrap(), json[name], "{name}"),
        }
    }
}

#[test]
fn the_columns_of_an_index_row_are_its_json_fields() {
    let index = BuiltinPart::Index.run().index().unwrap();
    assert_columns_match_json(index.get(Sp::CLASSICAL).unwrap());
}

#[test]
fn the_columns_of_a_consensus_row_are_its_json_fields() {
    let index = BuiltinPart::Index.run().index().unwrap();
    assert_columns_match_json(index.consensus().unwrap().get(Sp::CLASSICAL).unwrap());
}

#[test]
fn the_columns_of_a_pair_row_are_its_json_fields() {
    let pairs = BuiltinPart::Pairs.run().pairs().unwrap();
    assert_columns_match_json(&pairs.rating().next().unwrap().unwrap());
}

#[test]
fn the_columns_of_an_estimate_are_its_json_fields() {
    // Only the second pair has a deeper search.
    for pair in ["123/777", "518/518"] {
        assert_columns_match_json(&Estimates::fitted().get(pair.parse().unwrap()));
    }
}

#[test]
fn the_columns_of_a_rank_strength_are_its_json_fields() {
    assert_columns_match_json(&Estimates::fitted().rank(Sp::CLASSICAL));
}

#[test]
fn the_columns_of_a_studied_start_are_its_json_fields() {
    let mut games = StartGames::default();
    for (half_points, rating_lead) in
        [(2, Some(80)), (2, Some(-30)), (2, None), (1, Some(10)), (1, None), (0, Some(5))]
    {
        games.add(half_points, rating_lead);
    }
    let sp = Sp::CLASSICAL;
    assert_columns_match_json(&StudiedStart::new(Pair::from(sp), Some(sp), Some(30), &games));
}
