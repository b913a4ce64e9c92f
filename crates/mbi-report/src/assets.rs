//! The style sheet and the script of each page, and the Content-Security-Policy that allows only
//! these two.
//!
//! Both are written into the page itself. Browsers disagree on what the policy's `'self'` allows
//! under `file://`, but all of them honour the hash of an inline script or style.

mod bundler;
mod scanner;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// A file of the `assets` folder that is compiled into the crate.
struct SourceFile {
    name: &'static str,
    text: &'static str,
}

/// Embeds the file `assets/$folder/$name` as a [`SourceFile`].
macro_rules! embed {
    ($folder:literal, $name:literal) => {
        SourceFile { name: $name, text: include_str!(concat!("../assets/", $folder, "/", $name)) }
    };
}

/// The style sheets of a report's pages, in the order of the cascade.
const PAGE_STYLES: &[SourceFile] = &[
    embed!("css", "theme.css"),
    embed!("css", "page.css"),
    embed!("css", "tables.css"),
    embed!("css", "look-up.css"),
    embed!("css", "charts.css"),
    embed!("css", "events.css"),
    embed!("css", "sheets.css"),
];

/// The style sheets of the printable page of an event's rounds.
const SHEET_STYLES: &[SourceFile] = &[embed!("css", "theme.css"), embed!("css", "sheets.css")];

/// Every JavaScript module that a page may import.
const MODULES: &[SourceFile] = &[
    embed!("js", "board-input.js"),
    embed!("js", "board-moves.js"),
    embed!("js", "board.js"),
    embed!("js", "candidates.js"),
    embed!("js", "data.js"),
    embed!("js", "details.js"),
    embed!("js", "dom.js"),
    embed!("js", "event-check.js"),
    embed!("js", "event-store.js"),
    embed!("js", "event.js"),
    embed!("js", "events-page.js"),
    embed!("js", "filters.js"),
    embed!("js", "find-page.js"),
    embed!("js", "find-pairs.js"),
    embed!("js", "first-moves.js"),
    embed!("js", "forms.js"),
    embed!("js", "grid.js"),
    embed!("js", "hall.js"),
    embed!("js", "lines.js"),
    embed!("js", "lots.js"),
    embed!("js", "map-colours.js"),
    embed!("js", "map-layout.js"),
    embed!("js", "map-page.js"),
    embed!("js", "map-painter.js"),
    embed!("js", "map-patches.js"),
    embed!("js", "method-page.js"),
    embed!("js", "move-lists.js"),
    embed!("js", "organiser.js"),
    embed!("js", "pairs-page.js"),
    embed!("js", "pairs.js"),
    embed!("js", "parts.js"),
    embed!("js", "plain-draw.js"),
    embed!("js", "position.js"),
    embed!("js", "ranking-page.js"),
    embed!("js", "ranking-query.js"),
    embed!("js", "rounds.js"),
    embed!("js", "route.js"),
    embed!("js", "search-box.js"),
    embed!("js", "sentence.js"),
    embed!("js", "setup.js"),
    embed!("js", "sheets.js"),
    embed!("js", "starts-page.js"),
    embed!("js", "starts.js"),
    embed!("js", "table.js"),
    embed!("js", "typed.js"),
    embed!("js", "viewer.js"),
];

/// The inline style sheet and script of one page.
pub(crate) struct Assets {
    pub(crate) style: String,
    pub(crate) script: String,
}

impl Assets {
    /// Returns the assets of the page whose script begins in `entry_module`.
    pub(crate) fn for_page(entry_module: &str) -> Self {
        let script = bundler::bundle(MODULES, entry_module)
            .expect("the modules are compiled in, and a test bundles each of them");
        Self { style: concatenate(PAGE_STYLES), script }
    }

    /// Returns the assets of the printable sheets, which need no script.
    pub(crate) fn for_sheets() -> Self {
        Self { style: concatenate(SHEET_STYLES), script: String::new() }
    }

    /// Returns the page's Content-Security-Policy. `'strict-dynamic'` lets the page's script load
    /// the report's data files.
    pub(crate) fn policy(&self) -> String {
        let hash = |source: &str| BASE64_STANDARD.encode(Sha256::digest(source));
        format!(
            "default-src 'none'; script-src 'sha256-{}' 'strict-dynamic'; style-src 'sha256-{}'; \
             img-src data:; base-uri 'none'; form-action 'none'",
            hash(&self.script),
            hash(&self.style),
        )
    }
}

/// Joins the files with LF line endings. A checkout may have CRLF, but browsers convert that to LF
/// before they compute the hash.
fn concatenate(files: &[SourceFile]) -> String {
    let mut text = String::new();
    for line in files.iter().flat_map(|file| file.text.lines()) {
        text.push_str(line);
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_uses_only_syntax_that_the_bundler_handles() {
        for module in MODULES {
            if let Err(error) = bundler::bundle(MODULES, module.name) {
                panic!("{error}");
            }
        }
    }
}
