//! Which texts may serve as the seed of a draw. The JavaScript of the generated site applies the
//! same rules.

use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::error::{EventError, TextField};

/// Refuses a seed that is too long, or has no visible character.
pub(crate) fn check_seed(seed: &str) -> Result<(), EventError> {
    TextField::Seed.check_length(seed)?;
    if normalize_seed(seed).is_empty() {
        return Err(EventError::BlankSeed);
    }
    Ok(())
}

/// Refuses a seed that a player could not type again from a printed sheet: one with a stray or
/// unusual space, an invisible character, or an accent that is stored apart from its letter.
pub fn check_seed_is_plain(seed: &str) -> Result<(), EventError> {
    check_seed(seed)?;
    let has_plain_spaces =
        seed.split(' ').all(|word| !word.is_empty() && !word.contains(is_invisible));
    if has_plain_spaces && is_nfc(seed) { Ok(()) } else { Err(EventError::SeedNotPlain) }
}

/// Returns the seed in lower case and Unicode's form NFKD, without spaces and invisible characters.
/// Two seeds that are equal in this form could be mistaken for one another.
pub(crate) fn normalize_seed(seed: &str) -> String {
    let visible: String = seed.nfkd().filter(|c| !is_invisible(*c)).collect();
    visible.to_lowercase()
}

fn is_invisible(c: char) -> bool {
    let is_variation_selector = ('\u{fe00}'..='\u{fe0f}').contains(&c);
    let is_unprinted =
        matches!(c.general_category(), GeneralCategory::Format | GeneralCategory::Control);
    c.is_whitespace() || is_unprinted || is_variation_selector
}
