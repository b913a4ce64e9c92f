//! A journal loses only the lines that were cut off or damaged, and never returns a damaged record.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mbi_dataset::{DatasetError, Journal, Record};
use mbi_positions::{Pair, Sp};
use mbi_records::{Budget, Line, Score, Search};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use tempfile::TempDir;

fn search(number: u16, cp: i32, raw: &str) -> Record {
    let search = Search::from_lines(Budget::MIN, [Line::new(3, Score::Cp(cp), 700)]);
    Record::Search { pair: Pair::from(Sp::new(number).unwrap()), search, raw: vec![raw.into()] }
}

fn records() -> [Record; 3] {
    let doubling =
        Record::Doubling { number: 1, members: vec![(Sp::CLASSICAL.into(), Budget::MIN)] };
    [search(0, 10, "é\n"), doubling, search(1, -20, "")]
}

/// Creates a run folder with these records, and returns it with the path of its only journal file.
fn folder_with(records: &[Record]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let mut journal = Journal::open(folder.path()).unwrap();
    for record in records {
        journal.append(record).unwrap();
    }
    journal.sync().unwrap();
    let file = fs::read_dir(folder.path().join("journal")).unwrap().next().unwrap().unwrap().path();
    (folder, file)
}

/// Returns which of `records()` the folder holds, and how many lines are damaged. Panics if a
/// record has changed.
fn survivors(folder: &Path) -> ([bool; 3], usize) {
    let journal = Journal::open(folder).unwrap();
    let kept = records().map(|record| {
        journal.get(record.key()).unwrap().inspect(|stored| assert_eq!(*stored, record)).is_some()
    });
    (kept, journal.damaged().len())
}

#[test]
fn a_file_cut_at_any_byte_keeps_exactly_its_complete_records() {
    let (folder, file) = folder_with(&records());
    let bytes = fs::read(&file).unwrap();
    for length in 0..=bytes.len() {
        fs::write(&file, &bytes[..length]).unwrap();
        let complete_lines = bytes[..length].iter().filter(|byte| **byte == b'\n').count();
        assert_eq!(
            survivors(folder.path()),
            ([0, 1, 2].map(|index| index < complete_lines), 0),
            "{length}"
        );
    }
}

#[test]
fn a_reader_picks_up_a_record_that_was_half_written() {
    let (folder, file) = folder_with(&records());
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 9]).unwrap();
    let mut reader = Journal::open(folder.path()).unwrap();
    assert!(!reader.contains(records()[2].key()));
    fs::write(&file, &bytes).unwrap();
    reader.refresh().unwrap();
    assert!(reader.contains(records()[2].key()) && reader.damaged().is_empty());
}

#[test]
fn crlf_line_ends_lose_nothing() {
    let (folder, file) = folder_with(&records());
    fs::write(&file, fs::read_to_string(&file).unwrap().replace('\n', "\r\n")).unwrap();
    assert_eq!(survivors(folder.path()), ([true; 3], 0));
}

#[test]
fn merging_ignores_raw_lines_and_names_both_sides_of_a_conflict() {
    let (target, target_file) = folder_with(&[search(0, 10, "time 1")]);
    let (agreeing, _) = folder_with(&[search(0, 10, "time 2"), search(1, 5, "")]);
    let (faulty, faulty_file) = folder_with(&[search(2, 0, ""), search(0, 11, "")]);
    let merge = |source: &TempDir| {
        Journal::open(target.path())?
            .merge_from(&[source.path().into()], || Ok::<_, DatasetError>(()))
    };

    let message = merge(&faulty).unwrap_err().to_string();
    assert!(message.contains(&format!("{} line 1", target_file.display())), "{message}");
    assert!(message.contains(&format!("{} line 2", faulty_file.display())), "{message}");
    assert!(!Journal::open(target.path()).unwrap().contains(search(2, 0, "").key()));

    let (added, _) = merge(&agreeing).unwrap();
    assert_eq!(added, 1);
    let (added_again, _) = merge(&agreeing).unwrap();
    assert_eq!(added_again, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(960), cases: 100, ..Default::default() })]

    #[test]
    fn any_changed_byte_is_reported_and_costs_at_most_two_records(index: Index, flip in 1..=255_u8) {
        let (folder, file) = folder_with(&records());
        let mut bytes = fs::read(&file).unwrap();
        // Leave the last byte alone. Without its newline, the last line would count as half-written
        // and not as damaged.
        let index = index.index(bytes.len() - 1);
        bytes[index] ^= flip;
        fs::write(&file, bytes).unwrap();
        let (kept, damaged) = survivors(folder.path());
        prop_assert!(damaged > 0 && kept.contains(&true) && kept.contains(&false));
    }
}
