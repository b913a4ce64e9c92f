use std::collections::BTreeSet;

use crate::{PositionError, Sp, error::excerpt};

/// Reads a list such as `0-9,518,RNBKQBNR` into starts in order of number, each once. A pattern such
/// as `R??????R` stands for the ranks that begin so, with `?` for any piece.
///
/// ```
/// let starts = mbi_positions::parse_sp_list("518, 0-2,rnbqkbnr")?;
/// assert_eq!(mbi_positions::format_sp_list(&starts), "0-2,518");
/// # Ok::<(), mbi_positions::PositionError>(())
/// ```
///
/// # Errors
///
/// Fails if an item is no start, no range in order, or no pattern that fits a back rank.
pub fn parse_sp_list(text: &str) -> Result<Vec<Sp>, PositionError> {
    let mut starts = BTreeSet::new();
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        if item.contains('?') {
            starts.extend(matching(item)?);
            continue;
        }
        let (first, last) = match item.parse::<Sp>() {
            Ok(sp) => (sp, sp),
            Err(error) => parse_range(item).unwrap_or(Err(error))?,
        };
        if first > last {
            return Err(PositionError::BackwardRange(excerpt(item)));
        }
        starts.extend(Sp::all().filter(|sp| (first..=last).contains(sp)));
    }
    if starts.is_empty() {
        return Err(PositionError::NotAPosition(excerpt(text)));
    }
    Ok(starts.into_iter().collect())
}

fn matching(pattern: &str) -> Result<Vec<Sp>, PositionError> {
    let pieces = pattern.replace(' ', "").to_ascii_uppercase();
    let fits = |sp: &Sp| {
        let mut both = pieces.bytes().zip(sp.setup().bytes());
        pieces.len() <= 8 && both.all(|(wanted, piece)| wanted == b'?' || wanted == piece)
    };
    let starts = Vec::from_iter(Sp::all().filter(fits));
    if starts.is_empty() { Err(PositionError::NoMatch(excerpt(pattern))) } else { Ok(starts) }
}

/// The ends of `0-9` or `SP-0-SP-9`, if the text has the look of a range.
fn parse_range(text: &str) -> Option<Result<(Sp, Sp), PositionError>> {
    let is_label = |before: &str| before.trim().eq_ignore_ascii_case("sp");
    let (dash, _) = text.match_indices('-').find(|(at, _)| !is_label(&text[..*at]))?;
    let (first, last) = (&text[..dash], &text[dash + 1..]);
    (!text.contains('/') && !first.is_empty() && !last.is_empty())
        .then(|| Ok((first.parse()?, last.parse()?)))
}

/// Writes starts as [`parse_sp_list`] reads them, with neighbours joined into ranges.
pub fn format_sp_list(starts: &[Sp]) -> String {
    let runs = starts.chunk_by(|left, right| left.number() + 1 == right.number());
    let items: Vec<String> = runs
        .map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        })
        .collect();
    items.join(",")
}
