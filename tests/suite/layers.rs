//! A module uses only those above it in the table of docs/architecture.md.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const INDEPENDENT: [&str; 3] = ["passes", "verify", "machine"];
const SEEN_BY_THE_PAGE: [&str; 3] = ["wording", "api", "share"];

/// The modules in the first column, from the top.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let (_, section) = page.split_once("## Modules").unwrap();
    let rows =
        section.split("\n## ").next().unwrap().lines().filter_map(|line| line.strip_prefix("| `"));
    rows.map(|row| row.split('`').next().unwrap().to_owned()).collect()
}

pub fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|end| *end == "rs").map(|_| path.into())),
    }
}

/// The first segment of each path from the crate's root, outside unit tests.
fn modules_used(code: &str) -> BTreeSet<String> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let word = |text: &str| {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut used = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        for (at, character) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => used.extend([word(&path[at + 1..])]),
                _ => {}
            }
        }
        used.insert(word(path));
    }
    used.remove("");
    used
}

#[test]
fn grouped_imports_are_seen() {
    let code = "use crate::{ir::{A, B}, verify};\nfn f() { crate::api::g() }";
    assert_eq!(Vec::from_iter(modules_used(code)), ["api", "ir", "verify"]);
}

#[test]
fn modules_use_only_those_above_them() {
    let (layers, source) = (layers(), Path::new(ROOT).join("src"));
    let rank = |module: &str| layers.iter().position(|layer| layer == module);
    let mut breaches = Vec::new();
    for file in rust_files(&source) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let user = top.trim_end_matches(".rs");
        let is_test = file.iter().any(|part| part == "tests" || part == "tests.rs");
        if user == "lib" || is_test {
            continue;
        }
        assert!(rank(user).is_some(), "`{user}` is missing from docs/architecture.md");
        for used in
            modules_used(&fs::read_to_string(&file).unwrap()).iter().filter(|used| *used != user)
        {
            let is_allowed = rank(used).is_some_and(|above| Some(above) < rank(user))
                && !(INDEPENDENT.contains(&user) && INDEPENDENT.contains(&used.as_str()))
                && (user != "ui" || SEEN_BY_THE_PAGE.contains(&used.as_str()));
            if !is_allowed {
                breaches.push(format!("{} uses `{used}`", file.display()));
            }
        }
    }
    assert_eq!(breaches, Vec::<String>::new());
}
