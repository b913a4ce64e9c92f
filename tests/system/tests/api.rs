//! What the library's source promises: the names at its root, and errors that name no flag.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit::Visit};

/// These files write command lines on purpose: the programs' for a report, and Slurm's own.
const WRITE_COMMANDS: [&str; 9] = [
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

fn workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

/// A file without its comments and its unit tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    Vec::from_iter(lines).join("\n")
}

/// Each `--flag` in a text.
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
    let crates = fs::read_dir(workspace("crates")).unwrap().map(|entry| entry.unwrap().path());
    let libraries = crates.filter(|folder| !folder.ends_with("mbi-cli"));
    let files = Vec::from_iter(libraries.flat_map(|folder| rust_files(&folder.join("src"))));
    assert!(files.len() > 200, "the sources were not found");
    for file in files.iter().filter(|file| !WRITE_COMMANDS.iter().any(|name| file.ends_with(name)))
    {
        let code = code_of(file);
        assert_eq!(flags_in(&code), BTreeSet::new(), "{}", file.display());
        assert!(!code.contains("mbi-eval") && !code.contains("mbi-asym"), "{}", file.display());
    }
}

#[test]
fn every_hint_names_a_flag_that_exists() {
    let hints = code_of(&workspace("crates/mbi-cli/src/hints.rs"));
    let offered = include_str!("cli/snapshots/flags.txt");
    let hinted = flags_in(&hints);
    assert!(hinted.len() > 50);
    assert_eq!(&hinted - &flags_in(offered), BTreeSet::new());
}

#[derive(Default)]
struct ImportedNames(BTreeSet<String>);

impl Visit<'_> for ImportedNames {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        if let UseTree::Name(name) = tree {
            self.0.insert(name.ident.to_string());
        }
        syn::visit::visit_use_tree(self, tree);
    }
}

#[test]
fn the_root_holds_only_names_that_the_user_docs_show() {
    let front_page = fs::read_to_string(workspace("crates/chess960-balance/src/lib.rs")).unwrap();
    let mut root = ImportedNames::default();
    root.visit_file(&syn::parse_file(&front_page).unwrap());
    assert!(root.0.contains("Start"));

    let mut docs = String::from_iter(front_page.lines().filter(|line| line.starts_with("//!")));
    let examples = rust_files(&workspace("crates/chess960-balance/examples"));
    for file in examples.iter().chain([&workspace("docs/library.md")]) {
        docs += &fs::read_to_string(file).unwrap();
    }
    let shown = BTreeSet::from_iter(docs.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let unshown = Vec::from_iter(root.0.iter().filter(|name| !shown.contains(name.as_str())));
    assert!(unshown.is_empty(), "{unshown:?}");
}
