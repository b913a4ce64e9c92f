//! One line of a journal file: a record's JSON, which this crate calls its body, and a checksum.

use crate::Record;

const BEFORE_SUM: &str = r#"{"crc32":""#;
const SUM_DIGITS: usize = 8;
const AFTER_SUM: &str = r#"","record":"#;

/// The line that holds `body`.
pub(crate) fn seal(body: &str) -> String {
    format!("{BEFORE_SUM}{:08x}{AFTER_SUM}{body}}}\n", crc32fast::hash(body.as_bytes()))
}

/// The body of a whole line, unless the line is damaged.
pub(crate) fn unseal(line: &[u8]) -> Option<&str> {
    // Checking the text once is quicker than letting the JSON parser check each string.
    let text = str::from_utf8(line).ok()?;
    let (sum, rest) = text.strip_prefix(BEFORE_SUM)?.split_at_checked(SUM_DIGITS)?;
    // A copy through Windows or git may have turned the line ends into CRLF.
    let body = rest.strip_prefix(AFTER_SUM)?.trim_ascii_end().strip_suffix('}')?;
    let is_as_written = sum.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    let is_sound = u32::from_str_radix(sum, 16) == Ok(crc32fast::hash(body.as_bytes()));
    (is_as_written && is_sound).then_some(body)
}

pub(crate) fn body_of(record: &Record) -> String {
    serde_json::to_string(record).expect("records hold nothing that JSON cannot")
}

/// The record in a body, unless its kind is unknown, or a field is missing or spoiled.
pub(crate) fn record_in(body: &str) -> Option<Record> {
    serde_json::from_str(body).ok()
}
