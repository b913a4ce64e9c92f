//! Lists of starts as text, such as `0-9,518,R??????R`.

use std::{collections::BTreeSet, ops::RangeInclusive};

use crate::{PositionError, Sp, back_rank::FILES, error::excerpt};

/// Parses a list such as `0-9,518,RNBKQBNR` into starts, sorted by number and without duplicates.
///
/// A pattern such as `R??????R` stands for all back ranks that begin with those pieces, where `?`
/// is any piece.
///
/// ```
/// let starts = mbi_positions::parse_sp_list("518, 0-2,rnbqkbnr")?;
/// assert_eq!(mbi_positions::format_sp_list(&starts), "0-2,518");
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
///
/// # Errors
///
/// Fails if the list is empty, or if an item is not a start, an ascending range, or a pattern that
/// fits some back rank.
pub fn parse_sp_list(text: &str) -> Result<Vec<Sp>, PositionError> {
    let mut starts = BTreeSet::new();
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        if item.contains('?') {
            starts.extend(expand_pattern(item)?);
        } else {
            let range = parse_start_or_range(item)?;
            starts.extend(Sp::all().filter(|sp| range.contains(sp)));
        }
    }

    if starts.is_empty() {
        return Err(PositionError::NotAPosition(excerpt(text)));
    }
    Ok(starts.into_iter().collect())
}

/// Returns the starts whose back rank fits `pattern`.
fn expand_pattern(pattern: &str) -> Result<Vec<Sp>, PositionError> {
    let wanted_pieces = pattern.replace(' ', "").to_ascii_uppercase();
    let fits = |sp: &Sp| {
        wanted_pieces
            .bytes()
            .zip(sp.setup().bytes())
            .all(|(wanted, piece)| wanted == b'?' || wanted == piece)
    };

    let starts: Vec<Sp> = Sp::all().filter(fits).collect();
    if wanted_pieces.len() > FILES || starts.is_empty() {
        return Err(PositionError::NoMatch(excerpt(pattern)));
    }
    Ok(starts)
}

/// Parses a range such as `0-9`. A single start is a range of length one.
fn parse_start_or_range(item: &str) -> Result<RangeInclusive<Sp>, PositionError> {
    let not_a_start = match item.parse::<Sp>() {
        Ok(sp) => return Ok(sp..=sp),
        Err(error) => error,
    };

    let (first, last) = split_range(item).ok_or(not_a_start)?;
    let range = first.parse::<Sp>()?..=last.parse()?;
    if range.is_empty() {
        return Err(PositionError::BackwardRange(excerpt(item)));
    }
    Ok(range)
}

/// Splits `0-9` or `SP-0-SP-9` into its two ends, if the text looks like a range.
fn split_range(text: &str) -> Option<(&str, &str)> {
    // The dashes of a FEN are empty fields.
    if text.contains('/') {
        return None;
    }

    let follows_sp_prefix = |offset: usize| text[..offset].trim().eq_ignore_ascii_case("sp");
    let (dash, _) = text.match_indices('-').find(|(offset, _)| !follows_sp_prefix(*offset))?;
    let first = &text[..dash];
    let last = &text[dash + 1..];
    if first.is_empty() || last.is_empty() { None } else { Some((first, last)) }
}

/// Formats starts in the notation of [`parse_sp_list`], with consecutive numbers joined into
/// ranges.
pub fn format_sp_list(starts: &[Sp]) -> String {
    let items: Vec<String> = starts
        .chunk_by(|left, right| left.number() + 1 == right.number())
        .map(|consecutive| match consecutive {
            [first, .., last] => format!("{first}-{last}"),
            _ => consecutive[0].to_string(),
        })
        .collect();
    items.join(",")
}
