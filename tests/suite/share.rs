//! `statepoint link` and `statepoint report`. CI also runs their output through LLVM.

use crate::command_line::run;
use crate::generator::{Shape, generate};

const SOURCE: &str = include_str!("../fixtures/share/source.ll");
const HOSTILE: &str = include_str!("../fixtures/share/hostile.ll");

/// The text of each code block, and all that stands outside them. It is stricter than CommonMark:
/// a fence of enough backticks closes a block wherever it stands in a line.
fn blocks_and_rest(markdown: &str) -> (Vec<String>, String) {
    let (mut blocks, mut rest, mut lines) =
        (Vec::new(), String::new(), markdown.split_inclusive('\n'));
    while let Some(line) = lines.next() {
        match line.split(|character| character != '`').next().filter(|fence| fence.len() >= 3) {
            Some(fence) => {
                blocks.push(lines.by_ref().take_while(|it| !it.contains(fence)).collect())
            }
            None => rest += line,
        }
    }
    (blocks, rest)
}

#[test]
fn a_link_holds_the_text_and_the_view() {
    let view = ["--rules", "llvm", "--function", "@second", "--panel", "graph"];
    let made =
        run(&[&["link", "-", "--base", "https://example.org/p/"], &view[..]].concat(), SOURCE);
    assert!(made.out.starts_with("https://example.org/p/#v1."), "{}", made.out);
    let opened = run(&["link", "--decode", made.out.trim()], "");
    assert_eq!((opened.status, opened.out.as_str()), (0, SOURCE));
    assert!(opened.messages.contains("--rules llvm --function=second --panel=graph"));

    let cut = run(&["link", "--decode", "-"], &made.out[..100]);
    assert_eq!((cut.status, cut.out.as_str()), (2, ""));
    assert!(cut.messages.contains("this link was cut short"));
}

#[test]
fn a_long_link_is_made_with_a_warning() {
    let module = generate(Shape::Module, 1, 0.02);
    let made = run(&["link", "-"], &module);
    assert!(made.messages.contains("too long for an issue tracker; `statepoint reduce`"));
    assert_eq!(run(&["link", "--decode", "-"], &made.out).out, module);
}

#[test]
fn a_report_is_complete_and_hostile_text_stays_in_its_code_blocks() {
    let strategy = "\"<script>```'\" addrspaces=2";
    let report = run(&["report", "-", "--strategy", strategy], HOSTILE);
    assert_eq!(report.status, 1);
    let (blocks, rest) = blocks_and_rest(&report.out);
    let [input, findings, rewrite, verify, rewritten] = &blocks[..] else { panic!("{blocks:?}") };
    assert_eq!(input, HOSTILE);
    assert!(findings.contains("input.ll:21:") && findings.contains("error[unrelocated-use]"));
    assert_eq!(rewrite, "opt -S -passes=rewrite-statepoints-for-gc input.ll\n");
    assert!(verify.contains("-passes='verify<safepoint-ir>'"));
    assert_eq!(rewritten, run(&["rewrite", "-", "--strategy", strategy], HOSTILE).out.trim_start());
    assert!(rest.contains(env!("CARGO_PKG_VERSION")) && rest.contains("<summary>Rewritten IR"));
    let link = rest.split(['(', ')']).nth(1).unwrap();
    let rest = rest.replace(link, "");
    for hostile in ["script", "onerror", "octocat", "echo"] {
        assert!(!rest.contains(hostile), "{hostile}");
    }
    assert_eq!(run(&["link", "--decode", link], "").out, HOSTILE);
}

#[test]
fn a_report_gives_opt_a_module_that_it_can_read() {
    let snippet = "; gc-strategy: toy\ndefine void @f(i8 addrspace(1)* %p) gc \"toy\" {\n  call void @poll()\n  ret void\n}\n";
    let (blocks, _) = blocks_and_rest(&run(&["report", "-"], snippet).out);
    assert_eq!(blocks[3], "opt -S -passes=rewrite-statepoints-for-gc for-opt.ll\n");
    let strict = run(&["opt", "-S", "-passes=rewrite-statepoints-for-gc"], &blocks[2]);
    assert!(strict.out.contains("gc.statepoint"), "{}", strict.messages);
}

#[test]
fn a_test_holds_no_directive_of_the_user_s_and_no_generated_name() {
    let test = run(&["report", "--as-test", "-"], HOSTILE).out;
    let with = |text| test.lines().filter(move |line| line.contains(text));
    assert_eq!(with("RUN:").count(), 2);
    assert!(with("RUN:").all(|line| line.starts_with("; RUN: opt ")));
    assert!(with("CHECK:").all(|line| line.rfind("CHECK:") == Some(2)));
    for absent in ["XFAIL:", "COM:", "%statepoint_token", ".relocated", ".remat"] {
        assert_eq!(with(absent).count(), 0, "{absent}");
    }
    let rewrite = |text| run(&["rewrite", "-"], text).out;
    assert_eq!(rewrite(&test), rewrite(HOSTILE), "the module is the same");
}

#[test]
fn an_unreadable_text_gets_a_report_but_no_test() {
    let broken = "define void @f() {\n  retrun void\n}\n";
    assert!(run(&["report", "-"], broken).out.contains("error[syntax]"));
    let test = run(&["report", "--as-test", "-"], broken);
    assert_eq!((test.status, test.out.as_str()), (1, ""));
    assert!(
        test.messages.contains("<stdin>:2:3") && test.messages.contains("no test can be written")
    );
}

#[test]
fn a_report_fits_an_issue_and_says_what_it_left_out() {
    let faulty = |n| format!("define i8 @f{n}() {{\n  ret i8 %{}\n}}\n", "x".repeat(1100));
    for (source, left_out, kept) in [
        (generate(Shape::Growing, 0, 0.3), "- The rewritten IR", "### Input"),
        (generate(Shape::Module, 1, 0.05), "- The input", "### Findings"),
        ((0..50).map(faulty).collect(), "- Findings", "### Input"),
    ] {
        let report = run(&["report", "-"], &source);
        assert!(report.out.chars().count() <= 65_536);
        assert!(report.out.contains(left_out) && report.out.contains(kept), "{}", report.out);
        assert!(report.messages.contains("parts were left out"));
    }
    assert!(!run(&["report", "-"], SOURCE).out.contains("Left out"));
}

#[test]
fn a_test_does_not_expect_the_old_spelling_of_an_intrinsic() {
    let source = "define void @f(i8* %a, i8* %b) gc \"coreclr\" {\n  call void @poll()
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %a, i8* %b, i64 8, i1 false)\n  ret void\n}\n";
    let test = run(&["report", "--as-test", "-"], source).out;
    assert!(test.contains("call {{.*}}@llvm.memcpy{{.*}}%a,{{.*}}%b,\n"), "{test}");
}
