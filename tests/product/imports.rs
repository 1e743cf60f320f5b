//! Keeps the shape of the code: imports point down the floors, and no files import each other in a circle.

use std::collections::BTreeMap;
use std::fs;

use petgraph::Graph;
use petgraph::algo::tarjan_scc;
use syn::visit::{self, Visit};

use crate::support::{files_under, project_file};

/// The segments of a path. For a module they start below the crate's root.
type Path = Vec<String>;

/// What one file says of others.
#[derive(Default)]
struct File {
    /// The names that `use` brings in, with the path of each.
    names: BTreeMap<String, Path>,
    /// The paths that it depends on. A `pub use` alone is not one.
    paths: Vec<Path>,
}

impl File {
    fn read_use(&mut self, prefix: &[String], tree: &syn::UseTree, is_public: bool) {
        let with = |last: &syn::Ident| prefix.iter().cloned().chain((last != "self").then(|| last.to_string()));
        let (path, rename): (Path, _) = match tree {
            syn::UseTree::Path(step) => {
                return self.read_use(&[prefix, &[step.ident.to_string()]].concat(), &step.tree, is_public);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(prefix, tree, is_public));
            }
            syn::UseTree::Glob(_) => return self.paths.push(prefix.to_vec()),
            syn::UseTree::Name(name) => (with(&name.ident).collect(), None),
            syn::UseTree::Rename(name) => (with(&name.ident).collect(), Some(name.rename.to_string())),
        };
        self.paths.extend((!is_public).then(|| path.clone()));
        self.names.insert(rename.unwrap_or_else(|| path.last().unwrap().clone()), path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.read_use(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's arguments have no fixed grammar, so they are searched as text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|character: char| !character.is_alphanumeric() && !"_:".contains(character));
        let paths = words.filter(|word| word.contains("::"));
        self.paths.extend(paths.map(|path| path.split("::").map(str::to_owned).collect()));
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Crate(BTreeMap<Path, File>);

impl Crate {
    /// From each file's name under `src`, and its text.
    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(name, text): (&str, &str)| {
            let parts = name.trim_end_matches(".rs").split(['/', '\\']).filter(|part| !["mod", "lib"].contains(part));
            let mut file = File::default();
            file.visit_file(&syn::parse_file(text).unwrap_or_else(|error| panic!("{name}: {error}")));
            (parts.map(str::to_owned).collect::<Path>(), file)
        };
        let is_product = |(module, _): &(Path, File)| !module.iter().any(|part| part == "tests" || part == "main");
        Self(files.into_iter().map(read).filter(is_product).collect())
    }

    fn of_project() -> Self {
        let read = |path: std::path::PathBuf| {
            let name = path.strip_prefix(project_file("src")).unwrap().display().to_string();
            (name, fs::read_to_string(path).unwrap())
        };
        let files: Vec<_> = files_under("src", "rs").into_iter().map(read).collect();
        Self::new(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// The module that defines what a path in `module` names, by way of any re-exports.
    fn resolve(&self, module: &[String], path: &[String]) -> Path {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, &path[..1]].concat();
        match (first.as_str(), self.0[module].names.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("self", _) => self.resolve(module, rest),
            ("super", _) => self.resolve(&module[..module.len().saturating_sub(1)], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(source)) if source[0] != *first => self.resolve(module, &[source, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each module with each other that it depends on.
    fn imports(&self) -> impl Iterator<Item = (&Path, Path)> {
        let all = self.0.iter().flat_map(move |(module, file)| {
            // A lone word that no `use` brought in is a variable, even if a module has its name.
            let paths = file.paths.iter().filter(|path| {
                path.len() > 1 || path.first().is_some_and(|word| word == "super" || file.names.contains_key(word))
            });
            paths.map(move |path| (module, self.resolve(module, path)))
        });
        all.filter(|(module, used)| *module != used)
    }

    /// The groups of modules that import each other, sorted.
    fn circles(&self) -> Vec<Vec<String>> {
        let mut graph = Graph::new();
        let nodes: BTreeMap<_, _> = self.0.keys().map(|module| (module, graph.add_node(module.join("::")))).collect();
        graph.extend_with_edges(self.imports().map(|(module, used)| (nodes[module], nodes[&used], ())));
        let groups = tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1);
        let mut groups: Vec<Vec<_>> = groups.map(|group| group.iter().map(|&at| graph[at].clone()).collect()).collect();
        groups.iter_mut().for_each(|group| group.sort());
        groups.sort();
        groups
    }
}

#[test]
fn imports_point_down_the_floors() {
    let architecture = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let rows = architecture.lines().filter(|line| {
        line.strip_prefix("| ").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    });
    let order: Vec<&str> = rows.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)).collect();
    let rank = |module: &Path| {
        let rank = order.iter().position(|known| module.first().is_some_and(|top| top == known));
        rank.unwrap_or_else(|| panic!("docs/architecture.md gives {module:?} no floor"))
    };
    for (module, used) in Crate::of_project().imports().filter(|(module, _)| !module.is_empty()) {
        assert!(rank(&used) <= rank(module), "{} imports {}", module.join("::"), used.join("::"));
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Crate::of_project().circles();
    assert!(circles.is_empty(), "{}", circles.iter().map(|group| group.join(" ") + "\n").collect::<String>());
}

#[test]
fn a_circle_is_found_through_a_re_export_which_is_not_one_itself() {
    let circles = |one: &str| {
        let parent = ("part/mod.rs", "mod one; mod two; pub use one::One; pub use two::Two as Second;");
        Crate::new([("lib.rs", "mod part;"), parent, ("part/one.rs", one), ("part/two.rs", "use super::One;")])
            .circles()
    };
    assert!(circles("pub struct One; mod tests { use crate::part::Second; }").is_empty());
    for one in [
        "use super::{Second as Other};",
        "use super::two::*;",
        "use crate::part; struct One(Vec<part::Second>);",
        "fn one() { println!(\"{}\", crate::part::Second::NAME) }",
    ] {
        assert_eq!(circles(one), [["part::one", "part::two"]], "{one}");
    }
}
