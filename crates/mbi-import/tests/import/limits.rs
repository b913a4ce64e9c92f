//! Files that are too large, or no tables at all.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn refusal(path: &Path) -> String {
    read_starts(path, &ReadOptions::default()).unwrap_err().to_string()
}

#[test]
fn refuses_a_file_past_the_limit() {
    let sparse = NamedTempFile::new().unwrap();
    sparse.as_file().set_len(512_000_001).unwrap();
    assert!(refusal(sparse.path()).contains("limit of 512 MB"));
}

#[cfg(unix)]
#[test]
fn stops_reading_an_endless_file() {
    assert!(refusal(Path::new("/dev/zero")).contains("limit of 512 MB"));
}

#[test]
fn refuses_rows_past_the_limits() {
    let wide = "1,".repeat(1_001);
    let long = format!("518\n{}\n", "x".repeat(1_000_001));
    let long_json = format!("[518,\n\"{}\"]", "x".repeat(1_000_001));
    assert_refused(
        read_starts,
        &[
            (&wide, Some(1), "1000 columns"),
            (&long, Some(2), "1 MB in one row"),
            (&long_json, Some(2), "1 MB in one row"),
        ],
    );
}

#[test]
fn names_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(refusal(&folder.path().join("absent.csv")).contains("absent.csv: cannot read it"));
}

#[test]
fn refuses_what_is_no_table() {
    let cases = [("PK\x03\x04abc", None, "unpack it"), ("PAR1abc", None, "Parquet")];
    assert_refused(read_starts, &cases);
    let xml = read_bytes(read_starts, b"<?xml version='1.0'?>\n<sp>518</sp>\n", "").unwrap_err();
    assert!(xml.to_string().contains("XML or HTML. The formats that are read are CSV"), "{xml}");
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "518", "0", "960", "-0.07", "1,234", "RNBQKBNR", "<0/959>", "sp", "eval", "white", "black",
    "ce", "cp", "é", "#", "/", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "[", "]", "{", "}", ":",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1_000)
    })]

    #[test]
    fn any_text_gives_rows_or_an_error_within_the_file(
        fragments in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..16),
    ) {
        let text = fragments.concat();
        let lines = text.split(['\n', '\r']).count();
        let starts = read(read_starts, &text, "").map(|starts| starts.len());
        let values = read(read_values, &text, "").map(|table| table.values().len());
        for result in [starts, values] {
            match result {
                Ok(count) => prop_assert!(count > 0),
                Err(error) => {
                    prop_assert!(error.line().is_none_or(|n| (1..=lines).contains(&n)));
                    prop_assert!(!error.to_string().contains(" --"), "{error}");
                }
            }
        }
    }
}
