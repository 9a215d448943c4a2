//! The shape of the source: which folder of `src/` may use which.

use std::fs;
use std::path::{Path, PathBuf};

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
