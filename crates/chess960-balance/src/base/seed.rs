//! The one rule for the seed of any draw. `lots.js` of the pages has the same.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::base::error::{Result, refuse};

/// This is what a sheet has room for.
const MAX_CHARS: usize = 1000;

pub(crate) fn check(seed: &str) -> Result<()> {
    if seed.chars().count() > MAX_CHARS {
        refuse!(
            InvalidSetting,
            "this text is too long for a sheet: give a --seed of at most {MAX_CHARS} characters"
        );
    }
    if looks(seed).is_empty() {
        refuse!(InvalidSetting, "give a --seed with text that nobody could know in advance");
    }
    Ok(())
}

/// What a reader takes in of a seed. Seeds that are equal in this would pass for one another.
pub(crate) fn looks(seed: &str) -> String {
    let is_invisible = |c: &char| {
        let is_variation_selector = ('\u{fe00}'..='\u{fe0f}').contains(c);
        let is_unprinted =
            matches!(c.general_category(), GeneralCategory::Format | GeneralCategory::Control);
        c.is_whitespace() || is_unprinted || is_variation_selector
    };
    String::from_iter(seed.nfkd().filter(|c| !is_invisible(c))).to_lowercase()
}
