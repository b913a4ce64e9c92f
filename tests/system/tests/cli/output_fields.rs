//! The JSON fields and CSV columns that users' scripts rely on.
//!
//! `UPDATE_EXPECT=1` rewrites the snapshots. Removing a name needs a step in `docs/upgrading.md`.

use std::collections::BTreeSet;

use expect_test::expect_file;
use serde_json::Value;

use crate::support::Scratch;

/// The commands whose JSON is checked. They run in this order, since some read what others wrote.
const JSON_COMMANDS: [&str; 41] = [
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

/// The commands whose CSV is checked. They read the runs that the [`JSON_COMMANDS`] wrote.
const TABLE_COMMANDS: [&str; 7] = [
    "mbi-eval export",
    "mbi-eval combine builtin",
    "mbi-eval games games.pgn",
    "mbi-asym export",
    "mbi-asym export --dir asym-hunt",
    "mbi-asym export --estimates --white 0",
    "mbi-asym games games.pgn",
];

/// Returns the path of each leaf below `value`, such as `moves[].uci`. `path` leads to `value`.
fn field_paths(value: &Value, path: &str) -> BTreeSet<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| field_paths(field, &format!("{path}.{name}")))
            .collect(),
        Value::Array(items) if !items.is_empty() => {
            items.iter().flat_map(|item| field_paths(item, &format!("{path}[]"))).collect()
        }
        _ => BTreeSet::from([path.trim_start_matches('.').to_owned()]),
    }
}

#[test]
fn results_keep_their_fields_and_tables_their_columns() {
    let scratch = Scratch::with_inputs();

    let mut fields = String::new();
    for line in JSON_COMMANDS {
        let paths: Vec<String> = field_paths(&scratch.json(line), "").into_iter().collect();
        fields += &format!("{line}\n    {}\n", paths.join(" "));
    }

    expect_file!["snapshots/fields.txt"].assert_eq(&fields);

    let mut columns = String::new();
    for line in TABLE_COMMANDS {
        scratch.ok(&format!("{line} -o table.csv"));
        columns += &format!("{line}\n    {}\n", scratch.read("table.csv").lines().next().unwrap());
    }

    expect_file!["snapshots/columns.txt"].assert_eq(&columns);
}
