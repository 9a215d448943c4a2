//! The shape of the source: which folder of `src/` may use which, and that no files use each other in a circle.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::{Item, UseTree, Visibility};

use crate::support::project;

/// Each may use only those before it. `docs/architecture.md` says what each is for.
const LAYERS: [&str; 11] =
    ["text", "stats", "rules", "sim", "exact", "tactics", "scenario", "report", "study", "questions", "cli"];

/// These may not use these, though they come later.
const KNOW_NOTHING_OF: [(&str, &[&str]); 2] =
    [("rules", &["text"]), ("report", &["rules", "sim", "exact", "tactics", "scenario"])];

/// The files below `dir` that go into the program. Tests may build their cases with any layer.
fn sources(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    let paths = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The first name of every path that starts at the crate's root, in a module that is `depth` below that.
fn roots_used(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let name =
        |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let paths = code.split("crate::").skip(1);
    // A braced list gives the empty name, which no layer has.
    paths.map(name).collect()
}

fn may_use(layer: &str, used: &str) -> bool {
    let place = |name| LAYERS.iter().position(|layer| *layer == name);
    let is_barred = KNOW_NOTHING_OF.iter().any(|(own, barred)| *own == layer && barred.contains(&used));
    !is_barred && place(used).zip(place(layer)).is_some_and(|(used, layer)| used <= layer)
}

#[test]
fn a_layer_uses_only_those_before_it() {
    let (src, mut faults) = (PathBuf::from(project("src")), Vec::new());
    for path in sources(&src).iter().filter(|path| path.parent() != Some(&src)) {
        let within = path.strip_prefix(&src).unwrap();
        let layer = within.iter().next().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&layer), "src/{layer} needs a place among the layers");
        let depth = within.iter().count() - usize::from(within.ends_with("mod.rs"));
        let used = roots_used(&fs::read_to_string(path).unwrap().replace('\r', ""), depth);
        let barred = used.iter().filter(|used| !may_use(layer, used));
        faults.extend(barred.map(|used| format!("src/{} uses crate::{used}", within.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_way_of_reaching_another_layer_is_seen() {
    let source = "use crate::cli::Error;\n// crate::study\nfn f() { super::super::report::g(); super::h() }\n\
                  use crate::{sim, stats};\n#[cfg(test)]\nmod tests {\n use crate::scenario; }";
    assert_eq!(roots_used(source, 2), ["cli", "report", ""]);
    assert!(may_use("sim", "rules") && may_use("sim", "sim"));
    assert!(!may_use("sim", "scenario") && !may_use("report", "rules") && !may_use("cli", ""));
}

/// What each file imports, by module. Paths start at the crate's root, as `rules::duel`.
struct Imports(BTreeMap<String, Vec<Import>>);

struct Import {
    path: String,
    is_passed_on: bool,
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

fn paths(from: &str, tree: &UseTree) -> Vec<String> {
    let step = |name: &syn::Ident| match &*name.to_string() {
        "crate" => String::new(),
        "self" => from.into(),
        "super" => split(from).0.into(),
        name => format!("{from}::{name}").trim_start_matches(':').into(),
    };
    match tree {
        UseTree::Path(path) => paths(&step(&path.ident), &path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(|item| paths(from, item)).collect(),
        UseTree::Name(name) => vec![step(&name.ident)],
        UseTree::Rename(name) => vec![step(&name.ident)],
        UseTree::Glob(_) => vec![from.into()],
    }
}

impl Imports {
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let read = |(module, source): (String, String)| {
            let mut imports = Vec::new();
            for item in syn::parse_file(&source).unwrap().items {
                let Item::Use(item) = item else { continue };
                let is_passed_on = !matches!(item.vis, Visibility::Inherited);
                imports
                    .extend(paths(&module, &item.tree).into_iter().map(|path| Import { path, is_passed_on }));
            }
            (module, imports)
        };
        Imports(files.into_iter().map(read).collect())
    }

    /// The file that defines what is at a path, however many pass it on.
    fn home<'a>(&'a self, path: &'a str) -> &'a str {
        if path.is_empty() || self.0.contains_key(path) {
            return path;
        }
        let (module, name) = split(path);
        let mut imports = self.0.get(module).into_iter().flatten();
        let source = imports.find(|import| split(&import.path).1 == name && import.path != path);
        self.home(source.map_or(module, |import| &import.path))
    }

    /// A part of a folder may use its `mod.rs`.
    fn used_by(&self, module: &str) -> Vec<&str> {
        let used = self.0[module].iter().filter(|it| !it.is_passed_on).map(|it| self.home(&it.path));
        used.filter(|used| !format!("{module}::").starts_with(&format!("{used}::"))).collect()
    }

    /// What is left once every file is taken away that uses none of the rest, or that none of them uses.
    fn knot(&self) -> Vec<&str> {
        let mut left: BTreeMap<&str, Vec<&str>> = self.0.keys().map(|it| (&**it, self.used_by(it))).collect();
        loop {
            let is_tied = |module: &str| {
                left[module].iter().any(|used| left.contains_key(used))
                    && left.values().any(|used| used.contains(&module))
            };
            let Some(loose) = left.keys().copied().find(|module| !is_tied(module)) else {
                return left.into_keys().collect();
            };
            left.remove(loose);
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let src = PathBuf::from(project("src"));
    let read = |path: PathBuf| {
        let within = path.strip_prefix(&src).unwrap().with_extension("");
        let parts: Vec<_> =
            within.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        (parts.join("::"), fs::read_to_string(&path).unwrap())
    };
    let imports = Imports::new(sources(&src).into_iter().map(read));
    assert_eq!(imports.knot(), [""; 0]);
}

#[test]
fn a_circle_is_seen_through_a_name_that_is_passed_on() {
    let files = |last: &str| {
        let files =
            [("a", "pub use b::B; pub struct A;"), ("a::b", "use crate::a::{A, c::C};"), ("a::c", last)];
        Imports::new(files.map(|(module, source)| (module.into(), source.into())))
    };
    assert_eq!(files("use super::B;").knot(), ["a::b", "a::c"]);
    assert_eq!(files("use super::A; use std::fmt;").knot(), [""; 0]);
}
