//! Joins JavaScript modules into one classic script, because a page that is opened from `file://`
//! may not load modules.
//!
//! The bundler pastes each module after the modules that it imports, removes the `import`
//! statements, and removes the keyword `export`. All modules then share one scope, so their
//! top-level names must be unique. That is correct for only two forms, each at the start of a line:
//!
//! ```js
//! import { first, second } from "./module.js";
//! export const name = 1; // or let, function, async function, class
//! ```
//!
//! Every page embeds its script, so the bundler also leaves out blank lines and the comments that
//! fill whole lines. A comment that shares a line with code stays.
//!
//! The bundler does not parse JavaScript, so it refuses what it cannot be sure of:
//!
//! - any other line of code that holds the word `import` or `export`;
//! - a line of code that may end inside a string, a template literal or a block comment. The next
//!   line could then look like a comment, a blank line or an import without being one.

use std::collections::BTreeSet;

use super::{SourceFile, scanner};

/// What may follow `export `.
const DECLARATIONS: [&str; 5] = ["const ", "let ", "function ", "async function ", "class "];

/// The reason why modules cannot be bundled.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BundleError {
    #[error("the module {0} is not listed in assets.rs")]
    UnknownModule(String),
    #[error(
        "{module}:{line}: the bundler handles only `import {{ a, b }} from \"./module.js\";` with \
         nothing after it, and `export` before a declaration"
    )]
    UnsupportedSyntax { module: &'static str, line: usize },
    #[error(
        "{module}:{line}: a string or a template literal must end on the line where it begins, \
         and a comment of several lines may not share a line with code"
    )]
    UnfinishedLine { module: &'static str, line: usize },
}

/// A line of a module that holds code.
struct CodeLine {
    /// The line's number in its file, from 1.
    number: usize,
    text: &'static str,
}

/// A module, split into what it imports and what it runs.
struct ParsedModule {
    /// The file names of the imported modules, in the order of the source.
    imports: Vec<String>,
    /// The lines of code, without `import` statements and `export` keywords, with LF line endings.
    code: String,
}

/// Returns the module `entry` and everything that it imports as one script.
pub(super) fn bundle(modules: &[SourceFile], entry: &str) -> Result<String, BundleError> {
    // In a strict block, a name that two modules declare is a syntax error. Elsewhere the later
    // function would silently replace the earlier one.
    let mut script = String::from("\"use strict\";\n{\n");
    append_module(modules, entry, &mut BTreeSet::new(), &mut script)?;
    script.push_str("}\n");
    Ok(script)
}

/// Appends the module `name` to `script` after its imports, unless it is already `included`.
fn append_module(
    modules: &[SourceFile],
    name: &str,
    included: &mut BTreeSet<&'static str>,
    script: &mut String,
) -> Result<(), BundleError> {
    let Some(file) = modules.iter().find(|file| file.name == name) else {
        return Err(BundleError::UnknownModule(name.into()));
    };
    if !included.insert(file.name) {
        return Ok(());
    }

    let module = parse_module(file)?;
    for import in &module.imports {
        append_module(modules, import, included, script)?;
    }
    script.push_str(&module.code);
    Ok(())
}

fn parse_module(file: &SourceFile) -> Result<ParsedModule, BundleError> {
    let mut imports = Vec::new();
    let mut code = String::new();
    let mut lines = code_lines(file)?.into_iter();

    while let Some(CodeLine { number, text }) = lines.next() {
        let unsupported = || BundleError::UnsupportedSyntax { module: file.name, line: number };

        if text.starts_with("import {") {
            // The formatter spreads a long list of names over several lines.
            let mut statement = text.to_owned();
            while !statement.contains('}') {
                statement.push_str(lines.next().ok_or_else(unsupported)?.text);
            }
            imports.push(imported_module(&statement).ok_or_else(unsupported)?.to_owned());
        } else {
            let text = strip_export(text);
            if has_module_keyword(text) {
                return Err(unsupported());
            }
            code.push_str(text);
            code.push('\n');
        }
    }
    Ok(ParsedModule { imports, code })
}

/// Returns the lines of `file` that hold code, which are all but blank lines and whole-line
/// comments. Each keeps a line of its own, so automatic semicolons fall where they did before.
fn code_lines(file: &SourceFile) -> Result<Vec<CodeLine>, BundleError> {
    let mut code = Vec::new();
    let mut lines = file.text.lines().zip(1..);

    while let Some((text, number)) = lines.next() {
        let unfinished = || BundleError::UnfinishedLine { module: file.name, line: number };
        let trimmed = text.trim();
        if trimmed.is_empty() || trimmed.starts_with("//") {
            continue;
        }

        if let Some(comment) = trimmed.strip_prefix("/*") {
            match text_after_comment(comment) {
                Some("") => continue,
                // Code follows the comment, so the whole line stays.
                Some(_) => {}
                // The comment has further lines. This skips them, up to the one that closes it.
                None => match lines.find_map(|(next, _)| text_after_comment(next)) {
                    Some("") => continue,
                    _ => return Err(unfinished()),
                },
            }
        }

        if scanner::may_continue_on_next_line(text) {
            return Err(unfinished());
        }
        code.push(CodeLine { number, text });
    }
    Ok(code)
}

/// Returns the trimmed text after the first `*/`, or `None` if `line` has no `*/`.
fn text_after_comment(line: &str) -> Option<&str> {
    line.split_once("*/").map(|(_, rest)| rest.trim())
}

/// Returns `module.js` for `import { a, b } from "./module.js";`, and `None` for any other form.
fn imported_module(statement: &str) -> Option<&str> {
    let (names, rest) = statement.strip_prefix("import {")?.split_once("} from \"./")?;
    let (module, rest) = rest.split_once('"')?;
    let has_plain_names = names.split(',').all(|name| name.trim().chars().all(is_identifier_char));
    if has_plain_names && rest == ";" { Some(module) } else { None }
}

/// Removes `export ` from the start of a declaration, and returns any other line as it is.
fn strip_export(line: &str) -> &str {
    match line.strip_prefix("export ") {
        Some(rest) if DECLARATIONS.iter().any(|keyword| rest.starts_with(keyword)) => rest,
        _ => line,
    }
}

fn has_module_keyword(line: &str) -> bool {
    line.split(|c| !is_identifier_char(c)).any(|word| word == "import" || word == "export")
}

fn is_identifier_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bundles `text` as the module `main.js`, which may import `a.js`.
    fn bundle_main(text: &'static str) -> Result<String, BundleError> {
        let modules = [
            SourceFile { name: "a.js", text: "export const a = 1;\n" },
            SourceFile { name: "main.js", text },
        ];
        bundle(&modules, "main.js")
    }

    #[track_caller]
    fn assert_refused(text: &'static str) {
        let expected = BundleError::UnsupportedSyntax { module: "main.js", line: 1 };
        assert_eq!(bundle_main(text), Err(expected), "{text}");
    }

    #[track_caller]
    fn assert_unfinished(text: &'static str, line: usize) {
        let expected = BundleError::UnfinishedLine { module: "main.js", line };
        assert_eq!(bundle_main(text), Err(expected), "{text}");
    }

    #[track_caller]
    fn assert_bundled_as(text: &'static str, code: &str) {
        assert_eq!(bundle_main(text).unwrap(), format!("\"use strict\";\n{{\n{code}}}\n"));
    }

    #[test]
    fn each_module_comes_once_and_after_its_imports() {
        let modules = [
            SourceFile { name: "a.js", text: "export const a = 1;\r\n" },
            SourceFile {
                name: "b.js",
                text: "import { a } from \"./a.js\";\nexport const b = a;\n",
            },
            SourceFile {
                name: "c.js",
                text: "import {\n  b,\n} from \"./b.js\";\nimport { a } from \"./a.js\";\nuse(a, b);\n",
            },
            SourceFile { name: "unused.js", text: "never();\n" },
        ];
        let expected = "\"use strict\";\n{\nconst a = 1;\nconst b = a;\nuse(a, b);\n}\n";
        assert_eq!(bundle(&modules, "c.js").unwrap(), expected);
    }

    #[test]
    fn an_import_with_a_comment_is_refused() {
        assert_refused("import { a } from \"./a.js\"; // why\nuse(a);");
        assert_refused("import { a } from \"./a.js\"; /* why */");
        assert_refused("import {\n  a, // why\n} from \"./a.js\";");
        assert_refused("/* why */ import { a } from \"./a.js\";");
    }

    #[test]
    fn every_other_form_of_import_is_refused() {
        assert_refused("import { a as b } from \"./a.js\";");
        assert_refused("import a from \"./a.js\";");
        assert_refused("import * as all from \"./a.js\";");
        assert_refused("import \"./a.js\";");
        assert_refused("import { a } from './a.js';");
        assert_refused("import { a } from \"./a.js\"");
        assert_refused("import { a } from \"./a.js\"; use(\"a\");");
        assert_refused("import { a } from \"./a.js\" with { type: \"json\" };");
        assert_refused("import { a } from \"a-package\";");
        assert_refused("import{a}from\"./a.js\";");
        assert_refused("  import { a } from \"./a.js\";");
        assert_refused("import {\n  a,");
        assert_refused("const { a } = await import(\"./a.js\");");
        assert_refused("export const address = import.meta.url;");
    }

    #[test]
    fn an_export_that_is_not_a_declaration_is_refused() {
        assert_refused("export default function main() {}");
        assert_refused("export { a };");
        assert_refused("export { a } from \"./a.js\";");
        assert_refused("export * from \"./a.js\";");
        assert_refused("export var b = 1;");
        assert_refused("  export const b = 1;");
        assert_refused("export const b = 1; export const c = 2;");
    }

    #[test]
    fn an_import_of_an_unlisted_module_is_refused() {
        let expected = BundleError::UnknownModule("b.js".into());
        assert_eq!(bundle_main("import { b } from \"./b.js\";"), Err(expected));
    }

    #[test]
    fn comments_and_longer_names_may_hold_the_keywords() {
        assert_bundled_as("// We export nothing.", "");
        assert_bundled_as("/** @import { A } from \"./a.js\" */", "");
        assert_bundled_as("/**\n * @param {import(\"./a.js\").A} a\n */", "");
        assert_bundled_as("const important = exported;", "const important = exported;\n");
    }

    #[test]
    fn blank_lines_and_whole_line_comments_are_left_out() {
        assert_bundled_as(
            "// A lone ` or /* opens nothing.\none();\n\n  \ntwo();",
            "one();\ntwo();\n",
        );
        assert_bundled_as("  /** One line. */ \r\n  one();", "  one();\n");
        assert_bundled_as("/**\n * A lone `\n\n// and a last line */\none();", "one();\n");
        assert_bundled_as("/*/ one(); */\n/**/\ntwo();", "two();\n");
        assert_bundled_as("return\n/* why */\nvalue", "return\nvalue\n");
    }

    #[test]
    fn a_line_with_any_code_stays_whole() {
        for text in [
            "one(); // why\n",
            "/** @type {A} */ (a).use();\n",
            "/* first */ one(); /* second */\n",
            "const address = \"https://example.org/*\";\n",
            "const product = a\n  * b;\n",
        ] {
            assert_bundled_as(text, text);
        }
    }

    #[test]
    fn a_literal_of_several_lines_is_refused() {
        assert_unfinished("// Why.\nconst text = `\n// not a comment\n\n`;", 2);
        assert_unfinished("const text = \"first\\\n// not a comment\";", 1);
        assert_unfinished("/* why */ use(`\n`);", 1);
    }

    #[test]
    fn a_comment_of_several_lines_beside_code_is_refused() {
        assert_unfinished("one(); /* first\n// last */ two();", 1);
        assert_unfinished("one();\n/* first\n last */ two();", 2);
        assert_unfinished("/* never closed\none();", 1);
    }
}
