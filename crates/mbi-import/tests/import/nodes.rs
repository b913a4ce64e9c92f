//! The nodes behind a table's values.

use mbi_import::Effort;

use super::*;

#[test]
fn reads_nodes_as_people_write_them() {
    for written in [
        "128000000",
        "128.000.000",
        "128,000,000",
        "128 000 000",
        "128'000'000",
        "128_000_000",
        "128000000.0",
        "128.000.000,00",
        "128,000,000.00",
        "128000000.000",
        "128M",
        "128 M",
        "1.28e8",
        "1,28E+08",
        "0,128G",
        "128M nodes",
    ] {
        let table =
            table(&format!("pair;nodes;eval_cp\n0/7;{written};-10\n1/8;100.000;-9\n2/9;;4\n"));
        let nodes = [0, 1, 2].map(|index| table.nodes_at(index));
        assert_eq!(nodes, [Some(128_000_000), Some(100_000), None], "{written}");
        assert_eq!((table.effort(), table.nodes()), (Effort::Budgets, None));
    }
    let invalid = "pair,nodes,eval_cp\n0/7,100k,-10\n1/8,many,-9\n";
    assert_refused(read_values, &[(invalid, Some(3), "no count of nodes")]);
}

#[test]
fn tells_budgets_from_counted_nodes() {
    for (header, first, second, effort) in [
        ("nodes", "128000884,40", "100870,15", Effort::CountedNodes),
        ("nodes", "2343861,20", "491863,20", Effort::FixedDepth(20)),
        ("nodes", "2500,9", "5000,9", Effort::Budgets),
        ("nodes", "1234,9", "1234,8", Effort::Budgets),
        ("node_limit", "1234,9", "2468,9", Effort::Budgets),
        ("nodes", ",9", "n/a,9", Effort::Unstated),
        ("budget", "5 s,9", "5 s,9", Effort::Unstated),
    ] {
        let table = table(&format!("pair,eval,{header},depth\n0/7,-10,{first}\n1/8,-9,{second}\n"));
        assert_eq!(table.effort(), effort, "{header} {first}");
    }
}

#[test]
fn notes_starts_that_are_ranked_across_budgets() {
    let mixed = table("sp,nodes,eval\n518,1000,26\n0,8000000,31\n");
    assert!(matches!(mixed.notes(), [note] if note.contains("searches of 1k to 8M nodes")));
    let in_stages = table("pair,nodes,eval\n518/0,1000,26\n0/518,8000000,31\n");
    assert!(in_stages.notes().is_empty());
}
