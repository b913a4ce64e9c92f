//! Assertions on text, CSV and JSON.

use serde_json::Value;

/// The JSON fields that hold sentences for people, which a release may reword.
const PROSE_FIELDS: [&str; 7] = ["source", "note", "sentence", "a", "b", "differences", "report"];

/// Checks that `text` contains `expected`, even if a line break falls between its words.
#[track_caller]
pub(crate) fn assert_has(text: &str, expected: &str) {
    let is_present = text.contains(expected) || single_line(text).contains(expected);
    assert!(is_present, "expected {expected:?} in:\n{text}");
}

#[track_caller]
pub(crate) fn assert_starts_with(text: &str, prefix: &str) {
    assert!(text.starts_with(prefix), "expected {prefix:?} at the start of {text:?}");
}

/// Returns `text` with each run of white space replaced by one space.
pub(crate) fn single_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Checks that the table `new` equals `old`, apart from columns added on the right.
#[track_caller]
pub(crate) fn assert_csv_extends(new: &str, old: &str) {
    assert_eq!(new.lines().count(), old.lines().count());
    for (new_line, old_line) in new.lines().zip(old.lines()) {
        let added = new_line.strip_prefix(old_line);
        assert!(
            added.is_some_and(|added| added.is_empty() || added.starts_with(',')),
            "{new_line}\n{old_line}"
        );
    }
}

/// Checks that `new` has every field of `old` with the same value, apart from reworded prose.
///
/// `path` names the two values in a failure's message.
#[track_caller]
pub(crate) fn assert_json_extends(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(old_fields) => {
            for (name, old_field) in old_fields {
                let new_field = new.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                if !PROSE_FIELDS.contains(&name.as_str()) {
                    assert_json_extends(new_field, old_field, &format!("{path}.{name}"));
                }
            }
        }
        Value::Array(old_items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(old_items.len()), "{path}");
            for (index, old_item) in old_items.iter().enumerate() {
                assert_json_extends(&new[index], old_item, path);
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}
