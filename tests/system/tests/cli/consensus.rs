//! The consensus in the commands that show it or filter by it. `combine.rs` tests how it is made.

use std::collections::BTreeSet;

use crate::support::{Scratch, assert_has, column, parse_column};

const CONSENSUS_FIELDS: [&str; 4] =
    ["consensus_cp", "consensus", "consensus_low", "consensus_high"];

#[test]
fn the_built_in_consensus_is_shown_exported_and_used_by_filters() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval combine builtin -o consensus.csv");
    let combined = scratch.read("consensus.csv");
    let index = scratch.ok("mbi-eval export --at 1M");
    let shown = scratch.json("mbi-eval show 518");
    for field in CONSENSUS_FIELDS {
        let exported: Vec<f64> = parse_column(&index, field);
        assert_eq!(exported, parse_column::<f64>(&combined, field));
        assert_eq!(shown[field].as_f64(), Some(exported[518]));
    }

    let text = scratch.ok("mbi-eval show 518");
    let low = &shown["consensus_low"];
    assert_has(&text, &format!("Consensus {} of 100 (range {low}-", shown["consensus"]));
    assert_has(&text.replace('\n', " "), shown["sentence"].as_str().unwrap());

    let consensus: Vec<f64> = parse_column(&index, "consensus");
    let passing = consensus.iter().filter(|score| **score >= 70.0).count();
    assert_eq!(scratch.json("mbi-eval draw --min-consensus 70")["candidates"], passing);
    assert_eq!(
        scratch.json("mbi-eval event new e.json --rounds 1 --min-consensus 70")["candidates"],
        passing
    );
    assert_eq!(
        scratch.ok("mbi-eval export --format epd --min-consensus 70").lines().count(),
        passing
    );
    scratch.refuses("mbi-eval draw --min-consensus 101", "see --min-consensus");
}

#[test]
fn an_upper_bound_on_the_consensus_picks_lopsided_starts() {
    let scratch = Scratch::new();
    let consensus =
        |filter: &str| column(&scratch.ok(&format!("mbi-eval export {filter}")), "consensus");
    let mut lopsided = consensus("");
    lopsided.retain(|score| score.parse::<u8>().unwrap() <= 10);
    assert!(!lopsided.is_empty());
    assert_eq!(consensus("--max-consensus 10"), lopsided);

    let draw = scratch.json("mbi-eval draw --max-consensus 10 --seed x");
    assert_eq!(draw["candidates"], lopsided.len());
    assert_eq!(scratch.json(draw["command"].as_str().unwrap())["drawn"], draw["drawn"]);
}

#[test]
fn filtering_a_user_s_run_by_consensus_needs_a_file_from_combine() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval run --nodes 5k --sp 0-9");
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o c.csv");
    let scores: Vec<f64> = parse_column(&scratch.read("c.csv"), "consensus");
    assert!(scratch.json("mbi-eval show 0 --dir mbi-run")["consensus"].is_null());
    scratch.refuses("mbi-eval draw --dir mbi-run --min-consensus 50", "see --consensus");

    for file in ["c.csv", "c.json", "c.parquet"] {
        scratch.ok(&format!("mbi-eval combine quick-5k.csv quick-6k.csv -o {file}"));
        let draw = scratch
            .json(&format!("mbi-eval draw --dir mbi-run --min-consensus 50 --consensus {file}"));
        assert_eq!(draw["candidates"], scores[..10].iter().filter(|score| **score >= 50.0).count());
        assert_has(draw["command"].as_str().unwrap(), &format!("--consensus {file}"));
        assert_eq!(
            scratch.json(&format!("mbi-eval show 1 --consensus {file}"))["consensus"].as_f64(),
            Some(scores[1])
        );
    }

    scratch.refuses("mbi-eval show 0 --consensus quick-5k.csv", "see `mbi-eval combine -o FILE`");

    for row in ["0,10,50,60,70", "0,10,50,40,101", "0,10,50.5,40,60", "0,10,,40,60"] {
        let table = format!("sp,{}\n1,10,50,40,60\n{row}\n", CONSENSUS_FIELDS.join(","));
        scratch.write("edited.csv", table);
        scratch.refuses("mbi-eval show 0 --consensus edited.csv", "SP 0 needs");
    }
}

#[test]
fn a_consensus_by_signed_value_calls_no_start_fair() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine signed-a.csv signed-b.csv --rank-by signed -o s.csv");
    scratch.refuses("mbi-eval draw --consensus s.csv --min-consensus 50", "ranked by signed value");

    for line in
        ["mbi-eval show 44 --consensus s.csv --rank-by signed", "mbi-eval show 44 --rank-by signed"]
    {
        let shown = scratch.json(line);
        assert!(!shown["sentence"].as_str().unwrap().contains("fair"), "{}", shown["sentence"]);
    }

    scratch.write(
        "edited.csv",
        "sp,consensus_cp,consensus,consensus_low,consensus_high\n0,5,0,0,9\n1,50,100,9,100\n",
    );
    scratch.refuses("mbi-eval show 0 --consensus edited.csv", "does not follow");
}

#[test]
fn each_start_s_sentence_names_the_start_and_is_the_same_in_export_and_show() {
    let scratch = Scratch::new();
    let exported = scratch.json("mbi-eval export");
    let rows = exported["positions"].as_array().unwrap();
    let mut claims = BTreeSet::new();
    for row in rows {
        let sentence = row["sentence"].as_str().unwrap();
        let name = format!("SP {} ({})", row["sp"], row["setup"].as_str().unwrap());
        let (_, claim) = sentence.split_once(&name).unwrap();
        assert!(!claim.contains("fairest"), "{sentence}");
        assert!(!claim.contains("least fair"), "{sentence}");

        claims.insert(claim);
    }

    assert!(claims.len() > 25, "{claims:?}");

    let shown = scratch.json("mbi-eval show 776");
    assert_eq!(shown["sentence"], rows[776]["sentence"]);
    assert_eq!(shown["san"], rows[776]["san"]);
}
