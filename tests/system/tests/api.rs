//! Rules for the libraries' source code: no library names a flag or a program, and the root of
//! `chess960-balance` exports only names that its user docs show.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit::Visit};

/// These files write command lines on purpose, either for a report's readers or for Slurm.
const EXEMPT_FILES: [&str; 9] = [
    "mbi-report/src/about.rs",
    "work/request.rs",
    "publish/reproduce.rs",
    "publish/reproduce/recipe.rs",
    "slurm/options.rs",
    "slurm/queue.rs",
    "slurm/submission.rs",
    "slurm/work.rs",
    "slurm/client.rs",
];

fn workspace_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Returns the files at any depth of `folder`.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_below(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// Returns a file's code, without its comments and its unit tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> =
        before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// Returns each `--flag` that occurs in `text`.
fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let is_flag = |word: &&str| {
        word.strip_prefix("--")
            .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
    };
    words.filter(is_flag).collect()
}

#[test]
fn no_library_names_a_flag_or_a_program() {
    let crates = fs::read_dir(workspace_path("crates")).unwrap().map(|entry| entry.unwrap().path());
    let libraries = crates.filter(|folder| !folder.ends_with("mbi-cli"));
    let files: Vec<_> = libraries.flat_map(|folder| files_below(&folder.join("src"))).collect();
    assert!(files.len() > 200, "the sources were not found");

    for file in &files {
        if EXEMPT_FILES.iter().any(|name| file.ends_with(name)) {
            continue;
        }
        let code = code_of(file);
        assert_eq!(flags_in(&code), BTreeSet::new(), "{}", file.display());
        assert!(!code.contains("mbi-eval"), "{}", file.display());
        assert!(!code.contains("mbi-asym"), "{}", file.display());
    }
}

#[test]
fn every_hint_names_a_flag_that_exists() {
    let hints = code_of(&workspace_path("crates/mbi-cli/src/hints.rs"));
    let offered = include_str!("cli/snapshots/flags.txt");
    let hinted = flags_in(&hints);
    assert!(hinted.len() > 50);
    assert_eq!(&hinted - &flags_in(offered), BTreeSet::new());
}

/// Collects the names that a file's `use` items import.
#[derive(Default)]
struct ImportedNames {
    names: BTreeSet<String>,
}

impl Visit<'_> for ImportedNames {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        if let UseTree::Name(name) = tree {
            self.names.insert(name.ident.to_string());
        }
        syn::visit::visit_use_tree(self, tree);
    }
}

#[test]
fn the_root_exports_only_names_that_the_user_docs_show() {
    let front_page =
        fs::read_to_string(workspace_path("crates/chess960-balance/src/lib.rs")).unwrap();
    let mut root = ImportedNames::default();
    root.visit_file(&syn::parse_file(&front_page).unwrap());
    assert!(root.names.contains("Start"));

    let mut docs: String = front_page.lines().filter(|line| line.starts_with("//!")).collect();
    let examples = files_below(&workspace_path("crates/chess960-balance/examples"));
    for file in examples.iter().chain([&workspace_path("docs/library.md")]) {
        docs += &fs::read_to_string(file).unwrap();
    }

    let words_in_docs: BTreeSet<_> =
        docs.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let undocumented: Vec<_> =
        root.names.iter().filter(|name| !words_in_docs.contains(name.as_str())).collect();
    assert!(undocumented.is_empty(), "the user docs do not show {undocumented:?}");
}
