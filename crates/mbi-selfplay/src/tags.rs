//! Formatting PGN tags so that any value is safe to put in them.

/// The PGN standard allows 255 characters in a string, and its characters are single bytes.
const MAX_VALUE_BYTES: usize = 255;
const ALPHABET_LENGTH: usize = 26;

/// Whether `name` consists of ASCII letters. The standard also allows digits, but Lichess refuses
/// them.
pub(crate) fn is_valid_tag_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Formats a tag as one line, or as several tags if its value is too long for one.
pub(crate) fn format_tag(name: &str, value: &str) -> String {
    escape_and_split(value)
        .iter()
        .enumerate()
        .map(|(index, part)| format!("[{name}{} \"{part}\"]\n", continuation_suffix(index)))
        .collect()
}

/// Escapes `value` and splits it into one or more parts of at most [`MAX_VALUE_BYTES`], never in
/// the middle of a character or an escape.
fn escape_and_split(value: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    for character in value.chars() {
        let escaped = escape(character);
        if part.len() + escaped.len() > MAX_VALUE_BYTES {
            parts.push(std::mem::take(&mut part));
        }
        part += &escaped;
    }
    parts.push(part);
    parts
}

fn escape(character: char) -> String {
    if matches!(character, '\\' | '"') {
        format!("\\{character}")
    } else if character.is_control() || character.is_whitespace() {
        // Some readers also break lines at Unicode's separators, which count as white space.
        String::from(" ")
    } else {
        character.to_string()
    }
}

/// Returns what follows a tag's name in each part of a long value: nothing, then `B` to `Z`, `BA`
/// and so on. That is `index` in base 26, with `A` for zero.
fn continuation_suffix(index: usize) -> String {
    if index == 0 {
        return String::new();
    }
    let last_letter = char::from(b'A' + (index % ALPHABET_LENGTH) as u8);
    format!("{}{last_letter}", continuation_suffix(index / ALPHABET_LENGTH))
}
