//! The names that users' scripts rely on: columns and JSON fields.
//!
//! `UPDATE_EXPECT=1` rewrites the snapshots. A name that goes needs an upgrade step in the
//! changelog.

use std::collections::BTreeSet;

use expect_test::expect_file;
use serde_json::Value;

use crate::support::Scratch;

fn fields_of(value: &Value, path: &str) -> BTreeSet<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, inner)| fields_of(inner, &format!("{path}.{name}")))
            .collect(),
        Value::Array(items) if !items.is_empty() => {
            items.iter().flat_map(|item| fields_of(item, &format!("{path}[]"))).collect()
        }
        _ => [path.trim_start_matches('.').to_owned()].into(),
    }
}

const WITH_JSON: [&str; 41] = [
    "mbi-eval engine",
    "mbi-eval positions",
    "mbi-eval positions --count",
    "mbi-eval show 518",
    "mbi-eval ranking --top 1",
    "mbi-eval moves 80 --tree 3 --nodes 5k",
    "mbi-eval moves 80",
    "mbi-eval moves 80 --after e4 --nodes 5k --lines 3",
    "mbi-eval combine builtin",
    "mbi-eval games games.pgn",
    "mbi-eval draw --count 2 --seed x --min-consensus 50",
    "mbi-eval event new open.json --rounds 3",
    "mbi-eval event draw open.json --seed first",
    "mbi-eval event void open.json --round 1 --reason Leaked",
    "mbi-eval event check open.json",
    "mbi-asym show 518/534",
    "mbi-asym games games.pgn",
    "mbi-asym draw --seed x",
    "mbi-eval run --nodes 3k --sp 0-9",
    "mbi-eval deepen --nodes 7k",
    "mbi-eval moves --nodes 5k --lines 3",
    "mbi-eval convergence",
    "mbi-eval verify",
    "mbi-eval validate --games 1 --move-nodes 1k",
    "mbi-eval playout 0 --plies 4",
    "mbi-eval replay --sp 0 --game 1",
    "mbi-eval export",
    "mbi-eval compare ten-starts.csv",
    "mbi-eval merge mbi-run --dir merged",
    "mbi-eval repair",
    "mbi-eval report",
    "mbi-asym ranks",
    "mbi-asym hunt --want 3 --nodes 20k --workers 1",
    "mbi-asym run --stages 1k:60,3k:40 --sample 80 --keep 2 --doublings 1",
    "mbi-asym deepen --doublings 2",
    "mbi-asym status",
    "mbi-asym status --dir asym-hunt",
    "mbi-asym rating",
    "mbi-asym validate --sample 3 --games 1 --move-nodes 1k",
    "mbi-asym export",
    "mbi-asym report",
];

#[test]
fn results_keep_their_fields_and_tables_their_columns() {
    let scratch = Scratch::with_inputs();
    let fields = WITH_JSON.map(|line| {
        format!("{line}\n    {}\n", Vec::from_iter(fields_of(&scratch.json(line), "")).join(" "))
    });
    expect_file!["snapshots/fields.txt"].assert_eq(&fields.concat());

    let columns = [
        "mbi-eval export",
        "mbi-eval combine builtin",
        "mbi-eval games games.pgn",
        "mbi-asym export",
        "mbi-asym export --dir asym-hunt",
        "mbi-asym export --estimates --white 0",
        "mbi-asym games games.pgn",
    ]
    .map(|line| {
        scratch.ok(&format!("{line} -o table.csv"));
        format!("{line}\n    {}\n", scratch.read("table.csv").lines().next().unwrap())
    });
    expect_file!["snapshots/columns.txt"].assert_eq(&columns.concat());
}
