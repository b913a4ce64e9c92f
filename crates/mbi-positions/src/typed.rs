//! Normalises positions as people type and paste them.
//!
//! The site's `typed.js` follows the same rules, and both are tested on `tests/typed.json`.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::back_rank::FILES;

/// The number of ranks in the board field of a FEN.
const RANKS: usize = 8;
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];
/// Phones put one of these after a symbol, to choose between its text and its emoji form.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Strips what may surround a position: quotes, a PGN `[FEN "…"]` tag, or an analysis board's URL.
pub(crate) fn extract_position(text: &str) -> Cow<'_, str> {
    // The fast path: the stored results of a run hold millions of plain pairs such as `518/534`.
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/') {
        return Cow::Borrowed(text);
    }

    let unquoted = strip_fen_tag(text.trim()).trim().trim_matches(QUOTES).trim();
    match position_in_url(unquoted) {
        Some(position) => Cow::Owned(position),
        None => Cow::Borrowed(unquoted),
    }
}

fn strip_fen_tag(text: &str) -> &str {
    text.strip_prefix("[FEN").and_then(|rest| rest.strip_suffix(']')).unwrap_or(text)
}

/// Returns the FEN in a URL's `fen` parameter or at the end of its path, or else the number in its
/// `position` parameter.
fn position_in_url(url: &str) -> Option<String> {
    let without_scheme = url.rsplit("://").next()?;
    let (host, after_host) = without_scheme.split_once('/')?;
    if !host.contains('.') {
        return None;
    }
    let without_fragment = after_host.split('#').next()?;
    let (path, query) = without_fragment.split_once('?').unwrap_or((without_fragment, ""));
    let parameter = |prefix: &str| query.split('&').find_map(|field| field.strip_prefix(prefix));

    let encoded = parameter("fen=").unwrap_or(path);
    let decoded = percent_decode_str(encoded).decode_utf8_lossy().replace('+', " ");
    let segments: Vec<&str> = decoded.split('/').collect();
    if segments.len() >= RANKS {
        Some(segments[segments.len() - RANKS..].join("/"))
    } else {
        parameter("position=").and_then(sp_digits).map(String::from)
    }
}

/// Returns the digits of `518`, `SP 518`, `SP-518` or `#518`.
pub(crate) fn sp_digits(text: &str) -> Option<&str> {
    let without_prefix = match text.split_at_checked("sp".len()) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("sp") => {
            rest.trim_start_matches(['-', '–', '_', ':', '.'])
        }
        _ => text,
    };
    let digits = without_prefix.trim_start_matches([' ', '\u{a0}', '#']);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(digits)
}

/// Returns the eight letters of a back rank, whose pieces may be figurines or be spaced apart.
pub(crate) fn piece_letters(text: &str) -> Option<String> {
    let mut letters = String::new();
    for symbol in text.chars() {
        if symbol.is_whitespace() || VARIATION_SELECTORS.contains(&symbol) {
            continue;
        }
        if letters.len() == FILES {
            return None;
        }
        letters.push(piece_letter(symbol)?);
    }
    (letters.len() == FILES).then_some(letters)
}

/// Returns the letter of a figurine. Any ASCII letter passes, so that the caller can say what is
/// wrong with it.
fn piece_letter(symbol: char) -> Option<char> {
    match symbol {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        'A'..='Z' | 'a'..='z' => Some(symbol),
        _ => None,
    }
}
