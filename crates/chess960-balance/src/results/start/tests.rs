//! Checks that the packed summary matches the built-in records. If it is stale, run `make data`.

use std::collections::BTreeMap;

use expect_test::expect_file;
use mbi_records::Reading;
use mbi_stats::RankBy;
use serde::Serialize;

use super::Start;
use crate::base::consensus::Consensus;
use crate::base::method;
use crate::results::index::Index;
use crate::results::index::row::IndexRow;
use crate::results::moves::MoveStore;
use crate::results::summary::{PairSummary, StartSummary};
use crate::results::values::{Rows, Values};
use crate::run::builtin::BuiltinPart;

fn to_csv(rows: impl IntoIterator<Item = impl Serialize>) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        table.serialize(row).unwrap();
    }
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

fn start_summary(row: &IndexRow) -> StartSummary {
    let at_full_budget = |reading| {
        let journal = BuiltinPart::FullBudget.journal();
        journal.value(row.sp.into(), method::INDEX_NODES, reading).flatten()
    };
    StartSummary {
        sp: row.sp,
        eval_cp: row.eval_cp.unwrap(),
        mbi: row.mbi.unwrap(),
        depth: row.depth.unwrap(),
        line_nodes: row.line_nodes.unwrap(),
        cut_short: row.cut_short.unwrap(),
        win: row.win.unwrap(),
        draw: row.draw.unwrap(),
        loss: row.loss.unwrap(),
        consensus_cp: row.consensus_cp.unwrap(),
        consensus_low: row.consensus_low.unwrap(),
        consensus: row.consensus.unwrap(),
        consensus_high: row.consensus_high.unwrap(),
        full_budget_cp: at_full_budget(Reading::Published),
        full_budget_completed_cp: at_full_budget(Reading::Completed),
        pv: row.pv.clone(),
    }
}

#[test]
fn the_packed_summary_of_starts_matches_the_built_in_records() {
    let run = BuiltinPart::Index.run();
    let nodes = run.default_budget();
    let moves = MoveStore::builtin().compute_summaries().unwrap();
    let searches = run.searches_at(nodes).unwrap().into();
    let index =
        Index::new(searches, Some(nodes), (&run).into(), moves.clone(), RankBy::Distance, None);
    let mut values = Values::new(Rows::Starts(index.clone()), run.provenance(nodes));
    values.moves = Some(MoveStore::builtin());
    values.second_index = Some(BuiltinPart::SecondIndex.run());
    let consensus = Consensus::of_builtin(&values, RankBy::Distance).unwrap();
    assert!(consensus.notes.is_empty(), "the summary cannot store {:?}", consensus.notes);

    let sources = to_csv(&consensus.sources);
    let index = index.reranked(RankBy::Distance, Some(consensus.into()));
    expect_file!["../../../data/summary/moves.csv"].assert_eq(&to_csv(moves.iter()));
    expect_file!["../../../data/summary/sources.csv"].assert_eq(&sources);
    expect_file!["../../../data/summary/starts.csv"]
        .assert_eq(&to_csv(index.rows().iter().map(start_summary)));
}

#[test]
fn the_packed_summary_of_pairs_matches_the_built_in_records() {
    let mut rows = Vec::new();
    for part in [BuiltinPart::Pairs, BuiltinPart::Sample] {
        let is_of_the_sample = part == BuiltinPart::Sample;
        // A pair's budgets come in rising order, so its deepest search overwrites the others.
        let mut deepest = BTreeMap::new();
        for (pair, nodes, eval_cp) in part.journal().values(part.run().reading()) {
            deepest.insert(pair, PairSummary { pair, is_of_the_sample, nodes, eval_cp });
        }
        rows.extend(deepest.into_values());
    }
    expect_file!["../../../data/summary/pairs.csv"].assert_eq(&to_csv(rows));
}

#[test]
fn the_shortlist_has_the_same_searches_by_its_summary_as_by_its_records() {
    let by_summary = BuiltinPart::Pairs.run().pairs().unwrap();
    let mut ordinary_run = BuiltinPart::Pairs.run();
    ordinary_run.part = None;
    assert_eq!(by_summary.standings, ordinary_run.pairs().unwrap().standings);
}

#[test]
fn every_start_agrees_with_the_built_in_records() {
    let run = BuiltinPart::Index.run();
    let index = run.index().unwrap();
    assert!(*index.searches == run.searches_at(run.default_budget()).unwrap());
    assert_eq!(Start::all().count(), index.rows().len());
    for (start, row) in Start::all().zip(index.rows()) {
        assert_eq!(Some(start.mbi()), row.mbi);
        assert_eq!(Some(start.nodes()), row.nodes);
        assert!(start.consensus_range().contains(&start.consensus()));
        assert_eq!(start.sentence(), index.sentence(row));
        assert_eq!(Some(start.best_move()), row.best_move);
    }
    for start in Start::all().step_by(40) {
        let moves = run.moves(&start.sp().into(), None).unwrap().unwrap().moves;
        let good = moves.iter().filter(|rated| rated.good).map(|rated| &rated.first);
        assert!(good.eq(&start.good_moves()), "{start}");
        assert_eq!(start.best_line(), moves[0].pv.beginning(10));
    }
}
