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
        (["--while", "! no-such-program {}"], "also succeeds on an empty file"),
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

#[cfg(unix)]
#[test]
fn a_command_that_hangs_is_stopped_with_its_children() {
    // The pipe stays open for as long as any `sleep` lives, so reading it to its end waits for all.
    let hangs = |condition: &str| {
        let command = format!("{condition} || {{ sleep 1000 & sleep 1000; }} >&3");
        let script = r#"echo "$1" | "$0" reduce - --timeout 1 --while "$2" 3>&1"#;
        let source = "declare void @kept()\ndeclare void @dropped()";
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_statepoint"), source, &command];
        let output = Command::new("sh").args(arguments).output().unwrap();
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    let [reduced, messages] = hangs("false {}");
    assert!(reduced.is_empty() && messages.contains("did not end within 1 s"), "{messages}");
    let [reduced, messages] = hangs("grep -q kept {}");
    assert_eq!(reduced, "declare void @kept()\n");
    assert!(messages.contains("of the command; --timeout allows longer"), "{messages}");
}

/// A function with a collector. `P` stands for a GC pointer's type.
fn function(header: &str, body: &str) -> String {
    format!("define {header} gc \"statepoint-example\" {{\n{body}\n}}\n")
        .replace("P ", "ptr addrspace(1) ")
}

const STATEPOINT: &str = "%token = call token (i64, i32, ptr, i32, i32, ...) \
    @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)";

#[test]
fn what_a_failure_of_opt_hangs_on_stays() {
    let sized = "call void @make(ptr %x, ptr %x, i64 8) allocsize(2)\nret void";
    let reduced = reduce(&function("void @f(ptr %x)", sized), &[]);
    assert!(reduced.contains("declare void @make(ptr, ptr, i64)"), "{reduced}");

    let offset = "%n = call i64 @llvm.experimental.gc.get.pointer.offset.p1(P %p)\nret i64 %n";
    let narrow =
        "target datalayout = \"p1:32:32\"\n".to_owned() + &function("i64 @f(P %p)", offset);
    let reduced = reduce(&narrow, &[]);
    assert!(reduced.contains("offset.p1(ptr addrspace(1) %p)\n  ret i64 %n"), "{reduced}");
}

#[test]
fn a_bundle_whose_inputs_llvm_counts_stays_whole() {
    let body = r#"call void %code() [ "deopt"(i32 1), "kcfi"(i32 7), "other"(i32 2) ]"#;
    let reduced = reduce(&function("void @f(ptr %code)", &format!("{body}\nret void")), &[]);
    assert!(reduced.contains(r#"%code() [ "kcfi"(i32 7) ]"#), "{reduced}");
}

#[test]
fn a_use_that_llvm_misses_is_not_reduced_to_one_that_it_reports() {
    let body = format!("%p = inttoptr i64 %n to P \n{STATEPOINT}\nstore i8 0, P %p\nret void");
    let reduced = reduce(&function("void @f(i64 %n)", &body), &[]);
    assert!(reduced.contains("inttoptr"), "{reduced}");
}

#[test]
fn neutral_names_spare_the_strings_that_are_syntax() {
    let body = r#"call void asm "secret $0, $1", "r,~{memory}"(i32 1)
        call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
        ret void"#;
    let both = "grep -q asm {} && grep -q 'assume.*%' {}";
    let reduced = reduce(&function("void @f(ptr %p)", body), &["--neutral-names", "--while", both]);
    assert!(reduced.contains(r#"asm "name1", "r,~{memory}""#), "{reduced}");
    assert!(reduced.contains(r#""nonnull"("#), "{reduced}");
}

#[test]
fn a_chain_ten_times_as_long_takes_few_more_tests() {
    let tests = |links: usize| {
        let link = |n| format!("%p{} = getelementptr i8, P %p{n}, i64 8\n", n + 1);
        let chain: String = (0..links).map(link).collect();
        let body = format!("{STATEPOINT}\n{chain}store i8 0, P %p{links}\nret void");
        let output = run(&function("void @f(P %p0)", &body), &[]);
        assert!(output.stdout.split(|&byte| byte == b'\n').count() <= MOST_LINES, "{output:?}");
        let messages = String::from_utf8(output.stderr).unwrap();
        messages.split(' ').nth_back(1).unwrap().parse::<usize>().unwrap()
    };
    assert!(tests(500) < 2 * tests(50));
}

#[test]
fn an_excess_of_relocates_is_kept_only_under_a_low_limit() {
    let source = generate(Shape::Growing, 0, 1.0);
    let refused = run(&source, &["--max-relocates", "10001"]);
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("of 10000 or less"), "{refused:?}");
    assert!(reduce(&source, &["--max-relocates", "2"]).lines().count() <= MOST_LINES);
}
