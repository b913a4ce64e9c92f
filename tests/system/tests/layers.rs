//! The imports within each crate point one way. `docs/architecture.md` states the rules.
//!
//! These tests parse the source files, and build a graph with a node for each file.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit::Visit};

/// The layers of `chess960-balance`. Each may import only from itself and from those before it.
const LAYERS: [&str; 8] = ["base", "engine", "plan", "run", "results", "work", "publish", "topics"];

/// A path from the root of a crate, such as `["plan", "hunt"]`. The root itself is the empty path.
type ItemPath = Vec<String>;

/// For each file of a crate, the other files that it imports from. A file is named by its module.
type ImportGraph = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// Collects every path that a file names, in a `use` or elsewhere.
struct PathCollector {
    /// The module that is being visited, against which relative paths are resolved.
    module: ItemPath,
    paths: Vec<ItemPath>,
}

impl PathCollector {
    fn add_path(&mut self, segments: &[String]) {
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => {
                    path.pop();
                }
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.paths.push(path);
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_use_tree(&join(prefix, &path.ident), &path.tree),
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use_tree(prefix, item);
                }
            }
            UseTree::Name(name) => self.add_path(&join(prefix, &name.ident)),
            UseTree::Rename(rename) => self.add_path(&join(prefix, &rename.ident)),
            UseTree::Glob(_) => self.add_path(prefix),
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<String> =
            path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.add_path(&segments);
        syn::visit::visit_path(self, path);
    }

    /// Skips the path in `pub(crate)`, which imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn join(prefix: &[String], segment: &impl ToString) -> ItemPath {
    let mut path = prefix.to_vec();
    path.push(segment.to_string());
    path
}

/// The source files of one crate, each with the paths that it names.
#[derive(Default)]
struct CrateSources {
    paths_by_file: BTreeMap<ItemPath, Vec<ItemPath>>,
}

impl CrateSources {
    fn read(crate_folder: &Path) -> Self {
        let mut sources = Self::default();
        sources.read_folder(&crate_folder.join("src"), &[]);
        sources
    }

    /// Reads the files at any depth of `folder`, which holds the children of the module `parent`.
    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_string_lossy();
            if path.is_dir() {
                self.read_folder(&path, &join(parent, &name));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let is_root = parent.is_empty() && (name == "lib" || name == "main");
                let module =
                    if is_root || name == "mod" { parent.to_vec() } else { join(parent, &name) };
                self.add_file(module, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add_file(&mut self, module: ItemPath, code: &str) {
        let mut collector = PathCollector { module: module.clone(), paths: Vec::new() };
        collector.visit_file(&syn::parse_file(code).unwrap());
        self.paths_by_file.entry(module).or_default().extend(collector.paths);
    }

    fn is_file(&self, path: &[String]) -> bool {
        self.paths_by_file.contains_key(path)
    }

    /// Returns the file that defines the item at `path`.
    ///
    /// An item that the root re-exports by name counts for the file that it comes from. Any other
    /// item of the root counts for the root.
    fn file_of(&self, path: &[String]) -> ItemPath {
        let mut file = self.origin_of_reexport(path).unwrap_or(path).to_vec();
        while !file.is_empty() && !self.is_file(&file) {
            file.pop();
        }
        file
    }

    /// If `path` begins with a name that the root re-exports, returns that name's original path.
    fn origin_of_reexport(&self, path: &[String]) -> Option<&[String]> {
        let name = path.first()?;
        if self.is_file(&path[..1]) {
            return None;
        }
        self.paths_by_file[&ItemPath::new()]
            .iter()
            .find(|origin| origin.len() > 1 && origin.last() == Some(name))
            .map(Vec::as_slice)
    }

    /// Builds the graph. The root's own imports are left out, since it ties all the modules together.
    fn import_graph(&self) -> ImportGraph {
        let mut graph = ImportGraph::new();
        for (file, paths) in &self.paths_by_file {
            if !file.is_empty() {
                let imports = paths.iter().map(|path| self.file_of(path));
                graph.insert(file.clone(), imports.filter(|import| import != file).collect());
            }
        }
        graph
    }
}

/// Returns the files that `start` imports from, directly or through other files.
fn reachable_from<'a>(start: &'a ItemPath, graph: &'a ImportGraph) -> BTreeSet<&'a ItemPath> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(file) = pending.pop() {
        for import in graph.get(file).into_iter().flatten() {
            if reached.insert(import) {
                pending.push(import);
            }
        }
    }
    reached
}

/// Lists each group of files that import one another, unless it is a module with its descendants.
fn forbidden_cycles(graph: &ImportGraph) -> BTreeSet<String> {
    let mut cycles = BTreeSet::new();
    for file in graph.keys() {
        let cycle: Vec<&ItemPath> = reachable_from(file, graph)
            .into_iter()
            .filter(|other| reachable_from(other, graph).contains(file))
            .collect();

        // A module sorts before its descendants, so only the first file can contain the rest.
        let Some((first, rest)) = cycle.split_first() else {
            continue;
        };
        if !rest.iter().all(|other| other.starts_with(first)) {
            let names: Vec<String> = cycle.iter().map(|file| file.join("::")).collect();
            cycles.insert(names.join(", "));
        }
    }
    cycles
}

fn workspace_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Returns the index in [`LAYERS`] of the layer that holds `file`.
fn layer_of(file: &ItemPath) -> Option<usize> {
    let top_module = file.first()?;
    LAYERS.iter().position(|layer| layer == top_module)
}

#[test]
fn each_layer_of_the_main_library_imports_only_from_those_before_it() {
    let graph =
        CrateSources::read(&workspace_root().join("crates/chess960-balance")).import_graph();
    assert!(graph.values().flatten().count() > 300, "the imports were not found");

    for (file, imports) in &graph {
        for import in imports {
            assert!(layer_of(import).is_some(), "{file:?} must name the module that it takes from");
            assert!(layer_of(import) <= layer_of(file), "{file:?} imports from {import:?}");
        }
    }
}

#[test]
fn no_crate_has_an_import_cycle_beyond_a_module_and_its_descendants() {
    let mut crate_count = 0;
    let mut cycles = Vec::new();
    for parent in ["crates", "bins"] {
        for entry in fs::read_dir(workspace_root().join(parent)).unwrap() {
            let entry = entry.unwrap();
            if !entry.path().join("Cargo.toml").exists() {
                continue;
            }
            crate_count += 1;
            for cycle in forbidden_cycles(&CrateSources::read(&entry.path()).import_graph()) {
                cycles.push(format!("{}: {cycle}", entry.file_name().to_string_lossy()));
            }
        }
    }

    assert!(crate_count > 10, "the crates were not found");
    assert!(cycles.is_empty(), "these files import each other:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_between_siblings_is_found_even_through_a_reexport() {
    let mut sources = CrateSources::default();
    sources.add_file(ItemPath::new(), "pub use left::Left;");
    sources.add_file(vec!["left".into()], "use crate::right::Right;");
    sources.add_file(vec!["right".into()], "use crate::Left;");
    sources.add_file(vec!["parent".into()], "use child::Child;");
    sources.add_file(vec!["parent".into(), "child".into()], "use grandchild::Grandchild;");
    sources.add_file(
        vec!["parent".into(), "child".into(), "grandchild".into()],
        "use crate::parent::Parent;",
    );

    assert_eq!(forbidden_cycles(&sources.import_graph()), BTreeSet::from(["left, right".into()]));
}
