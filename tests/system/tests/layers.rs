//! The imports of the facade and of `mbi-dataset` point one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{UseTree, visit::Visit};

/// Each layer of the facade may import only from those before it.
const LAYERS: [&str; 8] = ["base", "engine", "plan", "run", "results", "work", "publish", "topics"];

/// A path from the root of a crate, such as `["plan", "hunt"]`.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// Collects every path that a file names, in `use` or elsewhere, as a path from the crate's root.
struct Paths {
    inside: Module,
    found: Vec<Module>,
}

impl Paths {
    fn note(&mut self, path: &[String]) {
        let mut whole = self.inside.clone();
        for part in path {
            match part.as_str() {
                "crate" => whole.clear(),
                "super" => _ = whole.pop(),
                "self" => {}
                _ => whole.push(part.clone()),
            }
        }
        self.found.push(whole);
    }

    fn note_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.note_tree(&longer(&step.ident), &step.tree),
            UseTree::Group(group) => group.items.iter().for_each(|one| self.note_tree(prefix, one)),
            UseTree::Name(last) => self.note(&longer(&last.ident)),
            UseTree::Rename(last) => self.note(&longer(&last.ident)),
            UseTree::Glob(_) => self.note(prefix),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.inside.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.inside.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&Vec::from_iter(path.segments.iter().map(|part| part.ident.to_string())));
        syn::visit::visit_path(self, path);
    }

    /// `pub(crate)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read_folder(folder: &Path, parent: &[String], files: &mut BTreeMap<Module, Vec<Module>>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let module = if name == "lib" { Vec::new() } else { [parent, &[name]].concat() };
        if path.is_dir() {
            read_folder(&path, &module, files);
        } else {
            let mut paths = Paths { inside: module.clone(), found: Vec::new() };
            paths.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
            files.insert(module, paths.found);
        }
    }
}

/// For each file of a crate, the other files that it imports from. A name that `lib.rs` re-exports
/// one by one counts for the file that defines it, and any other name of the root for `lib.rs`.
fn imports_of(name: &str) -> Graph {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates").join(name).join("src");
    let mut files = BTreeMap::new();
    read_folder(&source, &[], &mut files);
    let file_of = |path: &Module| {
        let is_origin = |full: &&Module| full.len() > 1 && full.last() == path.first();
        let origin = files[&Module::new()].iter().find(is_origin);
        let path = origin.filter(|_| !files.contains_key(&path[..1])).unwrap_or(path);
        (0..=path.len()).rev().map(|length| path[..length].to_vec()).find(|m| files.contains_key(m))
    };
    let modules = files.iter().filter(|(module, _)| !module.is_empty());
    let imports = modules.map(|(module, paths)| {
        (module.clone(), paths.iter().filter_map(file_of).filter(|to| to != module).collect())
    });
    imports.collect()
}

fn reached_from<'a>(start: &'a Module, graph: &'a Graph) -> BTreeSet<&'a Module> {
    let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(module) = open.pop() {
        open.extend(graph.get(module).into_iter().flatten().filter(|next| reached.insert(*next)));
    }
    reached
}

#[test]
fn each_layer_of_the_facade_imports_only_from_those_before_it() {
    let graph = imports_of("chess960-balance");
    assert!(graph.values().flatten().count() > 300, "the imports were not found");
    let layer = |module: &Module| {
        LAYERS.iter().position(|name| module.first().is_some_and(|top| top == name))
    };
    for (module, imports) in &graph {
        for import in imports {
            assert!(layer(import).is_some(), "{module:?} must name the module that it takes from");
            assert!(layer(import) <= layer(module), "{module:?} imports from {import:?}");
        }
    }
}

#[test]
fn no_circle_is_larger_than_a_module_and_its_own_children() {
    for graph in ["chess960-balance", "mbi-dataset"].map(imports_of) {
        for module in graph.keys() {
            let leads_back = |other: &&Module| reached_from(other, &graph).contains(module);
            let circle =
                Vec::from_iter(reached_from(module, &graph).into_iter().filter(leads_back));
            if let [parent, rest @ ..] = &circle[..] {
                let is_child = |other: &&Module| other[..other.len() - 1] == parent[..];
                assert!(rest.iter().all(is_child), "these import each other: {circle:?}");
            }
        }
    }
}
