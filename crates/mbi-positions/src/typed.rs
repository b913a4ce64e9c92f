//! Positions as people type and paste them. The pages' `typed.js` follows the same rules, and both
//! are tested on `tests/typed.json`.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];
const FIGURINES: [(&str, char); 5] =
    [("♔♚", 'K'), ("♕♛", 'Q'), ("♖♜", 'R'), ("♗♝", 'B'), ("♘♞", 'N')];
/// Phones put this after a symbol, to say how it is drawn.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The position inside quotes, a PGN's `[FEN "…"]` line or the address of an analysis board.
pub(crate) fn unwrapped(text: &str) -> Cow<'_, str> {
    // Journals hold millions of plain pairs.
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/') {
        return text.into();
    }
    let text = text.trim();
    let tag = text.strip_prefix("[FEN").and_then(|rest| rest.strip_suffix(']'));
    let text = tag.unwrap_or(text).trim().trim_matches(QUOTES).trim();
    position_in_address(text).map_or(text.into(), Into::into)
}

/// The FEN in an address's `fen` field or at the end of its path, or else the number in its
/// `position` field.
fn position_in_address(text: &str) -> Option<String> {
    let (host, rest) = text.rsplit("://").next()?.split_once('/')?;
    if !host.contains('.') {
        return None;
    }
    let rest = rest.split('#').next()?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let field = |name: &str| query.split('&').find_map(|field| field.strip_prefix(name));
    let decoded =
        percent_decode_str(field("fen=").unwrap_or(path)).decode_utf8_lossy().replace('+', " ");
    let ranks: Vec<&str> = decoded.split('/').collect();
    match ranks.len().checked_sub(8) {
        Some(first) => Some(ranks[first..].join("/")),
        None => field("position=").and_then(digits).map(String::from),
    }
}

/// The digits of `518`, `SP 518`, `SP-518` or `#518`.
pub(crate) fn digits(text: &str) -> Option<&str> {
    let unlabelled = match text.split_at_checked(2) {
        Some((label, rest)) if label.eq_ignore_ascii_case("sp") => {
            rest.trim_start_matches(['-', '–', '_', ':', '.'])
        }
        _ => text,
    };
    let digits = unlabelled.trim_start_matches([' ', '\u{a0}', '#']);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// The eight letters of a back rank, whose pieces may be figurines or have spaces between them.
pub(crate) fn letters(text: &str) -> Option<String> {
    let letter = |piece: char| {
        let figurine = FIGURINES.iter().find(|(both_colours, _)| both_colours.contains(piece));
        Some(figurine.map_or(piece, |(_, letter)| *letter)).filter(char::is_ascii_alphabetic)
    };
    let pieces = text.chars().filter(|c| !c.is_whitespace() && !VARIATION_SELECTORS.contains(c));
    pieces.take(9).map(letter).collect::<Option<String>>().filter(|letters| letters.len() == 8)
}
