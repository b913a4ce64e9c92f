//! Merging is set union, however the records are spread over folders.

use std::{collections::BTreeSet, fs, path::Path};

use chess960_balance::merge;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::support::{files_under, fixture};

const FOLDERS: usize = 4;

fn records_in(folder: &Path) -> Vec<String> {
    let journal = folder.join("journal");
    let files = if journal.exists() { files_under(&journal) } else { Default::default() };
    let text = String::from_utf8(files.into_values().flatten().collect()).unwrap();
    text.split_inclusive('\n').map(String::from).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(960),
        ..Default::default()
    })]

    #[test]
    fn the_result_holds_each_record_of_any_folder_once(
        name in prop::sample::select(&["pairs", "hunt", "index"][..]),
        holders in prop::collection::vec(any::<[bool; FOLDERS]>(), 60),
        order in Just(Vec::from_iter(0..FOLDERS)).prop_shuffle(),
        targets in any::<[Index; FOLDERS - 1]>(),
    ) {
        let (scratch, original) = (tempfile::tempdir()?, fixture(&format!("format-2/{name}")));
        let folders = Vec::from_iter(order.iter().map(|at| scratch.path().join(at.to_string())));
        let (records, mut union) = (records_in(&original), BTreeSet::new());
        for (folder, at) in folders.iter().zip(order) {
            let own = records.iter().zip(&holders).filter(|(_, is_held)| is_held[at]);
            let own = Vec::from_iter(own.map(|(record, _)| record.clone()));
            fs::create_dir_all(folder.join("journal"))?;
            fs::copy(original.join("manifest.json"), folder.join("manifest.json"))?;
            fs::write(folder.join("journal/own.jsonl"), own.concat())?;
            union.extend(own);
        }

        // Each folder goes into any later one, so the merges form a random tree.
        for (at, target) in targets.iter().enumerate() {
            merge(target.get(&folders[at + 1..]), &folders[at..=at])?;
        }
        let (last, fresh) = (&folders[FOLDERS - 1], scratch.path().join("fresh"));
        prop_assert_eq!(merge(last, &folders[..FOLDERS - 1])?.added, 0);
        prop_assert_eq!(merge(&fresh, &folders)?.added, union.len());
        for merged in [last, &fresh] {
            let mut records = records_in(merged);
            records.sort();
            prop_assert!(records.iter().eq(&union));
        }
    }
}
