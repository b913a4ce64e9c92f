//! Parsing one tag, such as `[Result "1-0"]`.

/// A bound on the work for each `[`, which keeps a line full of them from taking quadratic time.
const MAX_QUOTES_IN_VALUE: usize = 64;

/// A tag, and the text that follows it.
pub(super) struct Tag<'t> {
    pub(super) name: &'t [u8],
    pub(super) value: &'t [u8],
    pub(super) rest: &'t [u8],
}

/// Parses the tag that `text` begins with, if it begins with one.
pub(super) fn parse(text: &[u8]) -> Option<Tag<'_>> {
    let inside = text.strip_prefix(b"[")?.trim_ascii_start();
    let name_end = inside.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')?;
    let (name, after_name) = inside.split_at(name_end);
    if name.is_empty() {
        return None;
    }
    let quoted = after_name.trim_ascii_start().strip_prefix(b"\"")?;

    // Players' names often hold quotes that nobody escaped, so a value ends only at a quote that is
    // followed by the closing bracket.
    for quote in memchr::memchr_iter(b'"', quoted).take(MAX_QUOTES_IN_VALUE) {
        let value = &quoted[..quote];
        let Some(rest) = quoted[quote + 1..].trim_ascii_start().strip_prefix(b"]") else {
            continue;
        };
        let rest = rest.trim_ascii_start();
        let is_escaped = value.ends_with(b"\\") && !rest.is_empty();
        if !is_escaped {
            return Some(Tag { name, value, rest });
        }
    }
    None
}

/// Returns the offsets at which tags begin in `text`, which may have several lines.
pub(super) fn offsets_in(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'[', text)
        .filter(|&offset| parse(&text[offset..]).is_some_and(|tag| !tag.value.contains(&b'\n')))
}
