//! `statepoint reduce`, on generated modules with one fault planted.

use std::process::{Command, Output};

use statepoint_playground::api::{Settings, Severity};
use statepoint_playground::{check, rewrite};

use crate::generator::{Shape, generate};

const MOST_LINES: usize = 15;
const OPT: &str = "opt-22 -disable-output";

/// The file's name would do harm if it reached a shell.
fn run(source: &str, flags: &[&str]) -> Output {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("it's $(exit 1); a \"module\".ll");
    std::fs::write(&file, source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_statepoint"));
    command.arg("reduce").arg(file).args(flags).output().unwrap()
}

fn reduce(source: &str, flags: &[&str]) -> String {
    let output = run(source, flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn problems(source: &str) -> Vec<String> {
    let found = check(source, &Settings::default()).diagnostics.into_iter();
    found.filter(|found| found.severity != Severity::Note).map(|found| found.code).collect()
}

/// At least 2,000 lines: many functions for an even seed, and one long function for an odd one.
fn large(seed: u64) -> String {
    let (shape, step) =
        if seed.is_multiple_of(2) { (Shape::Module, 0.01) } else { (Shape::Long, 0.1) };
    let mut growing = (1..).map(|steps| generate(shape, seed, step * f64::from(steps)));
    growing.find(|text| text.lines().count() >= 2000).unwrap()
}

/// Changes the first line past the middle for which that gives the module a problem.
fn plant(source: &str, change: impl Fn(&str) -> Option<String>) -> String {
    let lines: Vec<_> = source.lines().collect();
    let changed = |at: usize| {
        Some([&lines[..at], &[&change(lines[at])?], &lines[at + 1..]].concat().join("\n"))
    };
    (lines.len() / 2..lines.len())
        .filter_map(changed)
        .find(|text| !problems(text).is_empty())
        .unwrap()
}

fn around_a_poll(source: &str, before: &str, after: &str) -> String {
    let made = "%secret = call ptr addrspace(1) @allocate(i64 8)";
    let planted = |line: &str| format!("{made}\n{before}\n{line}\n{after}");
    plant(source, |line| line.contains("call void @poll()").then(|| planted(line)))
}

fn rewritten(seed: u64) -> String {
    rewrite(&large(seed), &Settings::default()).module.unwrap()
}

#[track_caller]
fn assert_reduces(source: &str) -> String {
    let (reduced, wanted) = (reduce(source, &[]), problems(source));
    assert!(reduced.lines().count() <= MOST_LINES, "{reduced}");
    assert_eq!(problems(&reduced), wanted[..1], "{reduced}");
    reduced
}

#[test]
fn a_stale_use_among_statepoints() {
    let forget_relocation = |line: &str| {
        let (start, pointer) = line.split_once(" = load ")?.1.split_once(", ptr addrspace(1) ")?;
        let (original, _) = pointer.split_once(".relocated")?;
        Some(format!("{} = load {start}, ptr addrspace(1) {original}", line.split(" = ").next()?))
    };
    for seed in 0..2 {
        assert_reduces(&plant(&rewritten(seed), forget_relocation));
    }
}

#[test]
fn a_phi_with_one_stale_input() {
    let forget_relocation = |line: &str| {
        let (start, rest) = line.split_once(".relocated").filter(|_| line.contains("= phi"))?;
        Some(format!("{start}{}", rest.trim_start_matches(|it: char| it.is_ascii_digit())))
    };
    assert_reduces(&plant(&rewritten(8), forget_relocation));
}

#[test]
fn a_relocate_with_a_wrong_index() {
    let wrong = |line: &str| {
        let (start, _) = line.rsplit_once(", i32 ").filter(|_| line.contains("gc.relocate"))?;
        Some(format!("{start}, i32 99)"))
    };
    assert_reduces(&plant(&rewritten(2), wrong));
}

#[test]
fn a_pointer_hidden_in_a_struct() {
    let before = "%box = insertvalue { ptr addrspace(1) } poison, ptr addrspace(1) %secret, 0";
    let after =
        "%out = extractvalue { ptr addrspace(1) } %box, 0\nstore i8 0, ptr addrspace(1) %out";
    for seed in 3..5 {
        assert_reduces(&around_a_poll(&large(seed), before, after));
    }
}

#[test]
fn a_use_before_its_definition() {
    assert_reduces(&around_a_poll(&large(5), "%early = add i8 %late, 1", "%late = add i8 1, 1"));
}

#[test]
fn a_syntax_error() {
    let source = generate(Shape::Module, 6, 0.01);
    assert!(assert_reduces(&around_a_poll(&source, "%x = frobnicate", "")).contains("frobnicate"));
}

const PRIVATE: &str = r#"source_filename = "secret.c"
; gc-strategy: secret-gc addrspaces=3
; gc-strategy: unused
%secret.type = type { ptr addrspace(3) }
@secret.text = constant [7 x i8] c"secret\00"
declare void @"secret poll"(ptr, i32) #0
define internal i8 @secret(%secret.type %secret.box, i32 %secret.n) gc "secret-gc" !secret !0 {
secret.entry:
  call void @"secret poll"(ptr @secret.text, i32 %secret.n) [ "deopt"(i32 1) ] ; a secret
  %secret.out = extractvalue %secret.type %secret.box, 0
  %secret.byte = load i8, ptr addrspace(3) %secret.out, !secret !0
  ret i8 %secret.byte
}
attributes #0 = { "secret"="yes" }
!0 = !{!"secret"}
"#;

#[test]
fn only_what_the_finding_needs_stays() {
    let reduced = assert_reduces(PRIVATE);
    assert!(reduced.starts_with("; gc-strategy: secret-gc addrspaces=3\n"), "{reduced}");
    for dropped in ["unused", "source_filename", "text", "yes", "internal", "deopt", "!", "i32"] {
        assert!(!reduced.contains(dropped), "{dropped} in {reduced}");
    }
}

#[test]
fn neutral_names_leak_nothing() {
    let needs_everything = "test $(grep -cE '^!0|^source| c\"|^attr|load.*!0' {}) = 5";
    for flags in [&["--neutral-names"][..], &["--neutral-names", "--while", needs_everything]] {
        let reduced = reduce(PRIVATE, flags);
        assert!(reduced.contains("define") && !reduced.contains("secret"), "{reduced}");
    }
    assert_eq!(problems(&reduce(PRIVATE, &["--neutral-names"])), problems(PRIVATE));
}

#[test]
fn a_strategy_stays_and_is_renamed_however_its_comment_is_spaced() {
    for comment in ["; gc-strategy: secret", ";gc-strategy:secret", ";\tgc-strategy:  \"secret\""] {
        let source = format!("{comment}\ndefine void @f() gc \"secret\" {{\n  ret void\n}}\n");
        let reduced = reduce(&source, &["--neutral-names", "--while", "grep -q 'gc \"' {}"]);
        assert_eq!(reduced.matches("name1").count(), 2, "{reduced}");
        assert!(!reduced.contains("secret") && problems(&reduced).is_empty(), "{reduced}");
    }
}

#[test]
fn a_name_that_must_stay_is_reported() {
    let output = run(PRIVATE, &["--neutral-names", "--while", "grep -q secret.out {}"]);
    assert!(String::from_utf8_lossy(&output.stderr).ends_with("depends on it: %secret.out\n"));
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("secret").count(), 1);
}

#[test]
fn a_condition_that_does_not_hold_is_refused() {
    for (flags, reason) in [
        (["--code", "syntax"], "has no `syntax` to keep"),
        (["--while", "false {}"], "must succeed on the input"),
        (["--while", "true"], "write {} where"),
    ] {
        let output = run(PRIVATE, &flags);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[test]
fn a_crash_of_opt_is_kept_and_opt_accepts_every_candidate() {
    if Command::new("opt-22").arg("--version").output().is_err() {
        return eprintln!("skipped: opt-22 is not installed");
    }
    let rejected = tempfile::NamedTempFile::new().unwrap();
    let crashes = format!(
        "{OPT} {{}} 2>>'{}' && ! {OPT} -disable-symbolication -passes=rewrite-statepoints-for-gc {{}}",
        rejected.path().display()
    );
    let slot = "%slot = alloca i8, align 1, addrspace(1)";
    let source = generate(Shape::Mixed, 7, 6.0);
    let source = around_a_poll(&source, slot, "call void @show(ptr addrspace(1) %slot)");
    let reduced = reduce(&source, &["--while", &crashes]);
    assert!(reduced.contains(slot) && reduced.lines().count() <= MOST_LINES, "{reduced}");
    assert_eq!(std::fs::read_to_string(rejected).unwrap(), "");
}
