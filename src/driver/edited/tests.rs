//! Edits that are followed, beside a fresh analysis of each text.

use super::*;
use crate::generator::{Shape, generate};

const HELPERS: &str = r#"
define i64 @word_of(ptr addrspace(1) %p) "gc-leaf-function" {
  %w = ptrtoint ptr addrspace(1) %p to i64
  %none = add i64 0, 0
  ret i64 %none
}

define void @quiet() "gc-leaf-function" gc "statepoint-example" {
  ; call void @elsewhere()
  ret void
}

declare void @elsewhere()

define i64 @user(ptr addrspace(1) %p) gc "statepoint-example" {
  %w = call i64 @word_of(ptr addrspace(1) %p)
  call void @quiet()
  call void @elsewhere()
  %q = inttoptr i64 %w to ptr addrspace(1)
  %v = load i64, ptr addrspace(1) %p
  ret i64 %v
}
"#;

fn module() -> String {
    generate(Shape::Module, 1, 0.008) + HELPERS
}

/// The functions that it judged, after it has given what a fresh analysis gives.
fn follow(edited: EditedText, text: &str, settings: &Settings) -> (EditedText, Vec<String>) {
    let (mut edited, mut judged) = (edited.edit(text.into(), settings.clone()), Vec::new());
    let findings = edited.findings(|id| judged.push(id));
    let fresh = Session::new(text, settings, Limits::PAGE).report();
    assert_eq!(edited.session.locate(findings), fresh, "{text}");
    let names =
        judged.into_iter().map(|id| edited.session.module.view(id).name().to_owned()).collect();
    (edited, names)
}

#[test]
fn an_edit_redoes_its_function_and_only_the_callers_that_can_tell() {
    let (mut text, settings) = (module(), Settings::default());
    let (mut edited, _) =
        follow(EditedText::new(String::new(), settings.clone()), &text, &settings);
    for (old, new, expected) in [
        ("add i64 0, 0", "add i64 0, 1", &["word_of"][..]),
        ("%v = load i64,", "%v = load i64", &["user"]),
        ("%v = load i64", "%v = load i64,", &["user"]),
        ("ret i64 %none", "ret i64 %w", &["word_of", "user"]),
        ("ret i64 %w", "ret i64 %none", &["word_of", "user"]),
        ("; call void @elsewhere()", "call void @elsewhere()", &["quiet", "user"]),
    ] {
        let judged;
        text = text.replace(old, new);
        (edited, judged) = follow(edited, &text, &settings);
        assert_eq!(judged, expected, "{new}");
    }
}

#[test]
fn any_edits_give_the_report_of_a_fresh_analysis() {
    let (original, mut followed) = (module(), 0);
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let settings = Settings { mem2reg: seed % 2 == 1, ..Settings::default() };
        let (mut text, mut edited) =
            (original.clone(), EditedText::new(original.clone(), settings.clone()));
        for _ in 0..20 {
            let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
            let first = if random.bool() { lines.len() - HELPERS.lines().count() } else { 0 };
            let (at, other) =
                (random.usize(first..lines.len()), lines[random.usize(first..lines.len())].clone());
            let cut = random.usize(..=lines[at].len());
            match random.u8(..5) {
                0 => lines[at].truncate(cut),
                1 => lines[at].insert(cut, random.choice(['x', ';', '1', '}', ' ']).unwrap()),
                2 => lines.insert(at, other),
                3 => lines[at] += " ; a remark",
                _ => _ = lines.remove(at),
            }
            let judged;
            let changed = lines.join("\n") + "\n";
            (edited, judged) = follow(edited, &changed, &settings);
            followed += usize::from(judged.len() < 4);
            if edited.session.diagnostics.is_empty() {
                text = changed;
            } else {
                edited = follow(edited, &text, &settings).0;
            }
        }
    }
    assert!(followed > 30, "{followed}");
}
