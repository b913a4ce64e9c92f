//! The style sheet and script of each page, and the policy that admits nothing else.
//!
//! Both go inside the page. Browsers disagree on what a file's own origin is under `file://`, but
//! all of them honour a hash.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// Each file's name with its text.
type Sources = [(&'static str, &'static str)];

macro_rules! sources {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../assets/", $folder, "/", $name)))),+]
    };
}

const STYLES: &Sources = sources!("css":
    "theme.css", "page.css", "tables.css", "look-up.css", "charts.css", "events.css", "sheets.css"
);
const SHEET_STYLES: &Sources = sources!("css": "theme.css", "sheets.css");
const MODULES: &Sources = sources!("js":
    "atlas.js", "board.js", "board-input.js", "candidates.js", "choices.js", "colours.js",
    "data.js", "details.js", "dom.js", "event.js", "event-check.js", "event-store.js",
    "events-page.js", "filters.js", "find-page.js", "finder.js", "first-moves.js", "found-pairs.js",
    "grid.js", "hall.js", "lines.js", "lots.js", "map-page.js", "method-page.js", "offers.js",
    "organiser.js", "painter.js", "pairs.js", "pairs-page.js", "parts.js", "patches.js",
    "plain-draw.js", "position.js", "ranking-page.js", "rounds.js", "route.js", "search.js",
    "sentence.js", "setup.js", "sheets.js", "starts.js", "starts-page.js", "table.js", "typed.js",
    "viewer.js"
);

pub(crate) struct Assets {
    pub(crate) style: String,
    pub(crate) script: String,
}

impl Assets {
    /// Those of a page that this module starts.
    pub(crate) fn of_page(module: &str) -> Self {
        Self { style: join(STYLES), script: bundle(MODULES, module) }
    }

    pub(crate) fn of_sheets() -> Self {
        Self { style: join(SHEET_STYLES), script: String::new() }
    }

    /// The page's Content-Security-Policy. `'strict-dynamic'` lets its script load the report's parts.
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

/// Browsers hash text with LF line ends, whatever a checkout has made of them.
fn join(sources: &Sources) -> String {
    sources.iter().flat_map(|(_, text)| text.lines()).flat_map(|line| [line, "\n"]).collect()
}

/// A module and all that it imports as one classic script, since a page on the disk may load no modules.
fn bundle(modules: &Sources, entry: &str) -> String {
    // In a strict block, two modules that declare one name are an error, not a surprise.
    let mut script = String::from("\"use strict\";\n{\n");
    append_module(modules, entry, &mut BTreeSet::new(), &mut script);
    script + "}\n"
}

fn append_module<'a>(
    modules: &Sources,
    name: &'a str,
    included: &mut BTreeSet<&'a str>,
    script: &mut String,
) {
    if !included.insert(name) {
        return;
    }
    let (_, source) = modules.iter().find(|(own, _)| *own == name).expect("every module is listed");
    let (mut code, mut in_import) = (String::new(), false);
    for line in source.lines() {
        if !in_import && !line.starts_with("import ") {
            code.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
            continue;
        }
        let imported = line.strip_suffix("\";").and_then(|line| line.rsplit_once("\"./"));
        in_import = imported.is_none();
        if let Some((_, imported)) = imported {
            append_module(modules, imported, included, script);
        }
    }
    script.push_str(&code);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_follows_those_that_it_imports_and_each_comes_once() {
        let modules = [
            ("a.js", "export const a = 1;\r\n"),
            ("b.js", "import { a } from \"./a.js\";\nexport const b = a;\n"),
            (
                "c.js",
                "import {\n  b,\n} from \"./b.js\";\nimport { a } from \"./a.js\";\nuse(a, b);\n",
            ),
            ("unused.js", "never();\n"),
        ];
        let expected = "\"use strict\";\n{\nconst a = 1;\nconst b = a;\nuse(a, b);\n}\n";
        assert_eq!(bundle(&modules, "c.js"), expected);
    }
}
