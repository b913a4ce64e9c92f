//! The form of one tag, such as `[Result "1-0"]`.

/// A bound on the work for each `[`, which keeps a line full of them from taking quadratic time.
const MOST_QUOTES_IN_A_VALUE: usize = 64;

/// The name and value of the tag that `text` begins with, and what follows it.
pub(super) fn split(text: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let inside = text.strip_prefix(b"[")?.trim_ascii_start();
    let length = inside.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')?;
    let (name, rest) = inside.split_at(length);
    let quoted = rest.trim_ascii_start().strip_prefix(b"\"").filter(|_| length > 0)?;
    // Names often hold quotes that nobody escaped, so a value ends only at one that closes the tag.
    memchr::memchr_iter(b'"', quoted).take(MOST_QUOTES_IN_A_VALUE).find_map(|end| {
        let after = quoted[end + 1..].trim_ascii_start().strip_prefix(b"]")?.trim_ascii_start();
        let is_escaped = quoted[..end].ends_with(b"\\") && !after.is_empty();
        (!is_escaped).then_some((name, &quoted[..end], after))
    })
}

/// Where tags begin in `text`, which may have several lines.
pub(super) fn places_in(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'[', text)
        .filter(|at| split(&text[*at..]).is_some_and(|(_, value, _)| !value.contains(&b'\n')))
}
