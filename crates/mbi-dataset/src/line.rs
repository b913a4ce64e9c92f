//! The format of one line of a journal file: `{"crc32":"CHECKSUM","record":BODY}`.
//!
//! The *body* is the record as JSON, and the checksum covers exactly its bytes.

use crate::Record;

const BEFORE_CHECKSUM: &str = r#"{"crc32":""#;
const CHECKSUM_DIGITS: usize = 8;
const AFTER_CHECKSUM: &str = r#"","record":"#;

/// Returns the line that holds `body`, with its checksum and its line end.
pub(crate) fn encode(body: &str) -> String {
    let checksum = crc32fast::hash(body.as_bytes());
    format!("{BEFORE_CHECKSUM}{checksum:08x}{AFTER_CHECKSUM}{body}}}\n")
}

/// Returns the body of a line, or `None` if the line is damaged.
pub(crate) fn decode(line: &[u8]) -> Option<&str> {
    // Validating the text once is quicker than letting the JSON parser validate each string.
    let text = str::from_utf8(line).ok()?;
    let (checksum, rest) = text.strip_prefix(BEFORE_CHECKSUM)?.split_at_checked(CHECKSUM_DIGITS)?;
    // A copy through Windows or git may have turned the line ends into CRLF.
    let body = rest.strip_prefix(AFTER_CHECKSUM)?.trim_ascii_end().strip_suffix('}')?;

    // `from_str_radix` also takes capitals and a plus sign, which only damage could have put there.
    let is_lower_hex = checksum.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    let matches_body = u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(body.as_bytes()));
    (is_lower_hex && matches_body).then_some(body)
}

/// Serializes a record. The body does not yet have the `origin` field, which names the engine and
/// its options.
pub(crate) fn to_body(record: &Record) -> String {
    serde_json::to_string(record).expect("every record can be written as JSON")
}

/// Parses a body. Returns `None` if its kind is unknown, or if a field is missing or invalid.
pub(crate) fn parse_body(body: &str) -> Option<Record> {
    serde_json::from_str(body).ok()
}
