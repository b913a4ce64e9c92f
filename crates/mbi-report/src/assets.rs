//! The style sheet and script of each page, and the policy that admits nothing else.
//!
//! Both go inside the page. Browsers disagree on what a file's own origin is under `file://`, but
//! all of them honour a hash.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

macro_rules! sources {
    ($folder:literal: $($name:literal),+) => {
        [$(include_str!(concat!("../assets/", $folder, "/", $name))),+]
    };
}

const STYLES: &[&str] = &sources!("css": "theme.css", "page.css", "tables.css", "viewer.css", "charts.css", "draw.css", "sheets.css");
const SHEET_STYLES: &[&str] = &sources!("css": "theme.css", "sheets.css");

// In each list, a module comes after those that it imports.
const SHARED_MODULES: &[&str] = &sources!("js":
    "dom.js", "data.js", "typed.js", "starts.js", "route.js", "board.js", "preparation.js",
    "stepper.js", "downloads.js", "viewer.js", "table.js",
    "lots.js", "candidates.js", "event.js", "sheets.js", "draw.js"
);
const INDEX_MODULES: &[&str] = &sources!("js": "search.js", "index-page.js");
const PAIRS_MODULES: &[&str] =
    &sources!("js": "grid.js", "colours.js", "patches.js", "painter.js", "map.js", "pairs-page.js");

pub(crate) struct Assets {
    pub(crate) style: String,
    pub(crate) script: String,
}

impl Assets {
    pub(crate) fn of_index() -> Self {
        Self::with_modules(INDEX_MODULES)
    }

    pub(crate) fn of_pairs() -> Self {
        Self::with_modules(PAIRS_MODULES)
    }

    pub(crate) fn of_sheets() -> Self {
        Self {
            style: lines(SHEET_STYLES).map(|line| format!("{line}\n")).collect(),
            script: String::new(),
        }
    }

    fn with_modules(own: &[&str]) -> Self {
        Self {
            style: lines(STYLES).map(|line| format!("{line}\n")).collect(),
            script: bundle(lines(SHARED_MODULES).chain(lines(own))),
        }
    }

    /// The page's Content-Security-Policy.
    pub(crate) fn policy(&self) -> String {
        let hash = |source: &str| BASE64_STANDARD.encode(Sha256::digest(source));
        format!(
            "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; \
             base-uri 'none'; form-action 'none'",
            hash(&self.script),
            hash(&self.style),
        )
    }
}

/// Browsers hash text with LF line ends, whatever a checkout has made of them.
fn lines<'a>(sources: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    sources.iter().flat_map(|source| source.lines())
}

/// The lines of JavaScript modules as one classic script, without `import` and `export`.
fn bundle<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    // In a strict block, two modules that declare one name are an error, not a surprise.
    let mut script = String::from("\"use strict\";\n{\n");
    let mut in_import = false;
    for line in lines {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    script + "}\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_become_one_script() {
        let modules = ["export const a = 1;\r\n", "import {\n  a,\n} from \"./a.js\";\nuse(a);\n"];
        assert_eq!(bundle(lines(&modules)), "\"use strict\";\n{\nconst a = 1;\nuse(a);\n}\n");
    }
}
