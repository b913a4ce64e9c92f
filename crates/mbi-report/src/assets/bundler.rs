//! Joins JavaScript modules into one classic script, because a page on the disk may not load
//! modules.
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
//! The bundler does not parse JavaScript. To be safe, it refuses every other line that holds the
//! word `import` or `export`, unless the whole line is a comment.

use std::collections::BTreeSet;

use super::SourceFile;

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
}

/// A module, split into what it imports and what it runs.
struct ParsedModule {
    /// The file names of the imported modules, in the order of the source.
    imports: Vec<String>,
    /// The source without `import` statements and `export` keywords, with LF line endings.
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
    let mut lines = file.text.lines().enumerate();

    while let Some((index, line)) = lines.next() {
        let unsupported = || BundleError::UnsupportedSyntax { module: file.name, line: index + 1 };

        if line.starts_with("import {") {
            // The formatter spreads a long list of names over several lines.
            let mut statement = line.to_owned();
            while !statement.contains('}') {
                let (_, next_line) = lines.next().ok_or_else(unsupported)?;
                statement.push_str(next_line);
            }
            imports.push(imported_module(&statement).ok_or_else(unsupported)?.to_owned());
        } else {
            let line = strip_export(line);
            if has_module_keyword(line) && !is_comment(line) {
                return Err(unsupported());
            }
            code.push_str(line);
            code.push('\n');
        }
    }
    Ok(ParsedModule { imports, code })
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

/// Returns whether the line holds nothing but a comment, such as JSDoc that imports a type.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_in_block = line.starts_with("/*") || line.starts_with("* ");
    let has_code_after = line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
    line.starts_with("//") || (is_in_block && !has_code_after)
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
        for text in [
            "// We export nothing.",
            "/** @import { A } from \"./a.js\" */",
            "/**\n * @param {import(\"./a.js\").A} a\n */",
            "const important = exported;",
        ] {
            assert_eq!(bundle_main(text).unwrap(), format!("\"use strict\";\n{{\n{text}\n}}\n"));
        }
    }
}
