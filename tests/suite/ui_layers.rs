//! The files of `src/ui` do not import each other in a ring.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::layers::rust_files;

/// A path from the crate's root, such as `["ui", "panels", "run"]`.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Every path in `code` with more than one segment. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut found, mut path, mut groups) = (Vec::new(), Vec::new(), Vec::<Vec<&str>>::new());
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    for piece in lines.flat_map(|line| line.split_inclusive(move |next| !is_in_word(next))) {
        let (word, end) = piece.split_at(piece.trim_end_matches(|it| !is_in_word(it)).len());
        path.extend(Some(word).filter(|word| !word.is_empty()));
        match end {
            ":" => continue,
            "{" if word.is_empty() && !path.is_empty() => groups.push(std::mem::take(&mut path)),
            _ if path.is_empty() => {}
            _ => found.push([groups.concat(), std::mem::take(&mut path)].concat()),
        }
        if end == "}" {
            groups.pop();
        }
    }
    found.retain(|path| path.len() > 1);
    found
}

/// For each module, the others that it names. A name that a module re-exports counts as its own.
fn imports(sources: &BTreeMap<Module, String>) -> Imports {
    let named_by = |user: &Module, path: Vec<&str>| {
        let mut module = user.clone();
        for segment in path {
            match segment {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                name => module.push(name.into()),
            }
        }
        let mut ancestors = (1..=module.len()).rev().map(|length| module[..length].to_vec());
        ancestors.find(|it| sources.contains_key(it)).filter(|it| it != user)
    };
    let used = |user, code| paths(code).into_iter().filter_map(|it| named_by(user, it)).collect();
    sources.iter().map(|(user, code)| (user.clone(), used(user, code))).collect()
}

/// What is left once all that imports nothing, or that nothing imports, has been peeled away.
fn in_rings(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|it| before.contains_key(it))
                && before.values().any(|others| others.contains(module))
        });
        if imports.len() == before.len() {
            return imports.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn a_ring_is_found_however_its_imports_are_spelled() {
    let sources = [
        ("ui", "mod a; fn start() { a::run() }"),
        ("ui::a", "pub use b::run;"),
        ("ui::a::b", "use crate::ui::{\n    c::{self, C},\n    leaf,\n};"),
        ("ui::c", "fn f() { super::a::run() }"),
        ("ui::leaf", "/// See [`super::a`].\nuse std::rc::Rc;"),
    ];
    let sources =
        sources.map(|(module, code)| (module.split("::").map(Into::into).collect(), code.into()));
    assert_eq!(in_rings(imports(&sources.into())), ["ui::a", "ui::a::b", "ui::c"]);
}

#[test]
fn the_files_of_the_page_form_no_ring() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = rust_files(&source.join("ui")).into_iter().map(|file| {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let module = path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod");
        (module.map(Into::into).collect(), fs::read_to_string(&file).unwrap())
    });
    let imports = imports(&sources.collect());
    assert!(imports[&vec!["ui".into()]].contains(&vec!["ui".into(), "app".into()]));
    assert_eq!(in_rings(imports), Vec::<String>::new());
}
