//! Each lesson against small changes to its solution.

use std::fs;
use std::ops::Range;

use super::{lessons, root};
use crate::syntax::lexer::{Kind, tokens};

/// Each token of `kind`, with its place.
fn find(text: &str, kind: Kind) -> impl Iterator<Item = (&str, Range<usize>)> {
    let all = tokens(text).filter(move |token| token.kind == kind);
    all.map(move |token| (token.text(text), token.start as usize..token.end as usize))
}

/// Changes to one word of the function's body: another value, number, width or predicate.
fn mutants(text: &str) -> Vec<(Range<usize>, String)> {
    let mut values: Vec<_> = find(text, Kind::Local).map(|(name, _)| name).collect();
    values.extend(["0", "2", "null", "true", "false"]);
    values.sort_unstable();
    values.dedup();
    let body = text.find("{\n").unwrap();
    let mut mutants = Vec::new();
    for token in tokens(text).filter(|token| token.start as usize > body) {
        let (old, place) = (token.text(text), token.start as usize..token.end as usize);
        let (before, after) = (&text[..place.start], &text[place.end..]);
        // The id and the like of a statepoint are no part of any task.
        let is_boilerplate = before
            .rsplit("gc.statepoint")
            .next()
            .is_some_and(|rest| rest.len() < before.len() && !rest.contains("gc-live"));
        let new = match (old, old.parse::<i64>()) {
            _ if is_boilerplate || after.starts_with(" =") => continue,
            (_, Ok(number)) => vec![(number + 1).to_string(), (number - 1).to_string()],
            ("eq", _) => vec!["ne".into()],
            ("ne", _) => vec!["eq".into()],
            // A constant index means the same in any width.
            ("i64" | "i8", _) if !before.ends_with(", ") => vec!["i32".into()],
            _ if old.starts_with(['%', '@']) || old == "null" => {
                values.iter().filter(|&&new| new != old).map(|&new| new.to_owned()).collect()
            }
            _ => continue,
        };
        mutants.extend(new.into_iter().map(|new| (place.clone(), new)));
    }
    mutants
}

#[test]
fn the_only_mutants_that_pass_are_listed_as_harmless() {
    let mut unlisted = String::new();
    for lesson in lessons() {
        let (solution, mut passed) = (&lesson.task.solution, String::new());
        let mutants = mutants(solution);
        assert!(mutants.len() > 10, "{}", lesson.folder);
        for (place, new) in mutants {
            let mut text = solution.clone();
            text.replace_range(place.clone(), &new);
            if lesson.complaints(&text).is_empty() {
                let line = text.lines().nth(text[..place.start].matches('\n').count()).unwrap();
                passed.extend([line.trim(), "\n"]);
            }
        }
        let listed = fs::read_to_string(root().join(&lesson.folder).join("harmless.txt"));
        let listed = listed.unwrap_or_default();
        if passed != listed {
            unlisted += &format!("{} accepts these changed lines:\n{passed}", lesson.folder);
        }
    }
    assert!(unlisted.is_empty(), "{unlisted}");
}

#[test]
fn names_and_attributes_are_free() {
    for lesson in lessons() {
        let solution = &lesson.task.solution;
        let named = find(solution, Kind::Local).chain(find(solution, Kind::Global));
        let mut named: Vec<_> = named.chain(find(solution, Kind::Label)).collect();
        named.sort_by_key(|(_, place)| place.start);
        let mut renamed = solution.clone();
        let is_free = |name: &str| !name.starts_with("@llvm.") && name != "@gc.safepoint_poll";
        for (name, place) in named.into_iter().rev().filter(|it| is_free(it.0)) {
            renamed.insert_str(place.start + usize::from(!name.ends_with(':')), "my.");
        }
        let marked = solution.replace("    gc \"", "    nounwind gc \"");
        assert_ne!(marked, *solution);
        for text in [renamed, marked] {
            assert_eq!(lesson.complaints(&text), [""; 0], "{text}");
        }
    }
}
