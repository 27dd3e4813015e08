use super::*;

const CLEAN: &str = r#"@text = constant [13 x i8] c"“a” // > "
declare void @poll()

define ptr addrspace(1) @keep(ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  call void @poll() ; it's “safe”
  br label %0
0:
  %lanes = freeze <2 x i8> undef
  ret ptr addrspace(1) %obj
}
"#;

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    CLEAN.lines().enumerate().map(|(index, line)| change(index + 1, line) + "\n").collect()
}

fn prefixed(prefix: &str) -> String {
    each_line(|_, line| format!("{prefix}{line}"))
}

fn disguises() -> Vec<String> {
    let diff = |line: &str| match line.trim_start().starts_with("ret") {
        true => format!("-  ret void\n+{line}\n\\ No newline at end of file"),
        false => format!(" {line}"),
    };
    vec![
        format!(
            "Steps:\n1. define a function, and call it\n\n```llvm\n{CLEAN}```\n\nOutput:\n\n@you, why \"this?"
        ),
        format!("~~~\n{CLEAN}~~~\n```c\nint main() {{\n  return 0;\n}}\n```"),
        format!("<pre><code>{}</code></pre>", CLEAN.trim_end()),
        format!("On Monday, someone wrote:\n{}\nIt crashes.\n-- \nA. N. Other", prefixed("> ")),
        prefixed(">> >"),
        prefixed("> +"),
        prefixed("AB> "),
        prefixed("| "),
        format!("{CLEAN}\nThe line\n\n    ret ptr addrspace(1) %obj\n\nis wrong."),
        CLEAN.replace("-example\"", "-example”"),
        prefixed("// "),
        prefixed("[INFO] [12:00:01] "),
        prefixed("12:00:01.250 "),
        prefixed("#12 0.532 "),
        prefixed("  Ada> "),
        prefixed("> ").replace("> 0:", "\nWhy a second block?\n\n> 0:"),
        each_line(|number, line| format!("test.ll-{number}-{line}")),
        format!("Repro: ```{}``` thanks", CLEAN.trim_end().split_once('\n').unwrap().1)
            + "\n"
            + CLEAN.lines().next().unwrap(),
        CLEAN.replace("  %lanes", "=> %lanes").replace("\n0:", "\n0: ; preds =\n%entry"),
        CLEAN.replace("%lanes = freeze <2 x i8> undef", "**%lanes = freeze <2 x i8> undef**"),
        CLEAN.replace("undef", "undef, ...").replace("entry:\n", "entry:\n  --snip--\n"),
        prefixed("# | "),
        prefixed("2024-05-01T12:00:00.1234567Z "),
        each_line(|number, line| format!("{number:6}\t{line}")),
        each_line(|number, line| format!("{number:3} | {line}")),
        each_line(|number, line| format!("test.ll:{number}:{line}")),
        format!(
            "diff --git a/t.ll b/t.ll\nindex 1a..2b 100644\n--- a/t.ll\n+++ b/t.ll\n@@ -1,9 +1,9 @@\n{}-- \n2.39.2",
            each_line(|_, line| diff(line))
        ),
        format!("1c1,11\n< declare void @old()\n---\n{}", prefixed("> ")),
        format!(
            "*** IR Dump Before Something (on keep) ***\n{CLEAN}PLEASE submit a bug report\nStack dump:\n0.\tProgram arguments: opt\n #0 0x00007f00 (lib.so+0x4b)\n"
        ),
        format!(
            "$ cat t.ll\n{CLEAN}$ opt t.ll\nopt: t.ll:2:1: error: no\ndeclare void @poll()\n^\nBad use!\n  %x = load i8, ptr %obj\nDef: ptr %p\nUse:   ret ptr %p\n"
        ),
        format!(
            "...\n{}[...]\n",
            CLEAN.replace("entry:\n", "entry:\n  <snip>\n  … 3 more lines …\n")
        ),
        format!("\u{200b}{}", CLEAN.replace('\n', "\r\n")),
        format!("Hello\r{}", CLEAN.replace('\n', "\r")),
        CLEAN.replace("\n  ", "\n\u{a0}\u{2003}").replace("@keep", "@\u{200b}ke\u{ad}ep"),
        CLEAN.replace("\"statepoint-example\"", "“statepoint-example”"),
        CLEAN
            .replace("\"statepoint-example\"", "&quot;statepoint-example&quot;")
            .replace("<2 x i8>", "&lt;2 x i8&gt;"),
        CLEAN.replace("define", "\u{1b}[1;32mdefine\u{1b}[0m"),
        CLEAN.replace("label %0", "label %0   <-- here\n  ^~~~").replace("undef", "undef // why"),
        prefixed("> ").replace(" gc ", "\n> gc ").replace("declare void ", "declare void\n"),
    ]
}

#[test]
fn html_entities_are_decoded_once_and_never_in_plain_quotes() {
    let source = "&#64;a&nbsp;=&#xa0;global [5 x i8] c&quot;&lt;&amp;lt;&#34;\n\
                  @b = global [5 x i8] c\"&amp;\"";
    assert_holds(&completed(source), &["@a = global [5 x i8] c\"<&lt;\"", "c\"&amp;\""]);
}

#[test]
fn every_disguise_gives_the_same_module_with_one_note() {
    let expected = completed(CLEAN);
    assert_eq!(read(CLEAN, Mode::Lenient).diagnostics, []);
    for source in disguises() {
        assert_eq!(completed(&source), expected, "{source}");
        let codes: Vec<_> =
            read(&source, Mode::Lenient).diagnostics.iter().map(|found| found.code).collect();
        assert_eq!(codes, [Code::SnippetCompleted], "{source}");
        assert!(read(&source, Mode::Strict).has_errors(), "{source}");
    }
}

#[test]
fn places_point_into_the_pasted_text() {
    for source in disguises() {
        let module = read(&source, Mode::Lenient).module;
        let function = first_definition(&module).function;
        let last = function.body.insts.values().next_back().unwrap();
        let written = |span| &source[function.place(span).range()];
        assert_eq!(written(last.span), "ret ptr addrspace(1) %obj", "{source}");
        assert_eq!(written(last.operands[0].span), "%obj");
        let broken = source.replace("br label", "br lable");
        assert_eq!(only_error(&broken, Mode::Lenient).1, "lable", "{broken}");
    }
}

#[test]
fn declarations_are_inferred_from_uses() {
    let source = in_function(
        "%made = call ptr addrspace(1) @make(i32 %n) #3, !prof !1, !is_base_value !2
         store i16 1, ptr addrspace(2) @count
         %slot = getelementptr %Table, ptr null, i64 0, i32 1, i32 %n, i32 2
         call void (i8, ...) @log(i8 0, %Handle* null)
         ret void",
    );
    assert_holds(
        &completed(&source),
        &[
            "%Table = type { i64, [1 x { i64, i64, i64 }] }\n%Handle = type opaque",
            "@count = external addrspace(2) global i16",
            "@make(i32 %n), !is_base_value !0\n",
            "declare ptr addrspace(1) @make(i32)",
            "declare void @log(i8, ...)",
        ],
    );
    assert_eq!(
        messages(&source, Code::SnippetCompleted),
        [
            "read as a snippet: declared `@make`, `@count` and `@log`; made up a type for `%Table` and \
          `%Handle`; took `#3` as empty; did without `!1` and `!2`"
        ]
    );
}

#[test]
fn loose_instructions_get_a_function() {
    for (source, parts) in [
        (
            "%7 = add i32 %a, %3\nret i32 %7",
            &["define i32 @snippet(i32 %a, i32 %0) gc \"statepoint-example\""][..],
        ),
        ("`store i8 0, ptr %p`", &["@snippet(ptr %p)", "ret void"]),
        ("%p = ...\nstore i8 0, ptr %p", &["@snippet()", "%p = load ptr, ptr poison"]),
        ("call i8 @llvm.experimental.gc.result.i8(token %t)", &["(token poison)"]),
        (
            "invoke void @f()\n  to label %ok unwind label %bad",
            &["personality ptr @personality", "landingpad token"],
        ),
        (
            "loop:\n  %i = phi i8 [ 0, %before ], [ %i, %loop ]\n  br label %loop",
            &["{\nbefore:\n  br label %loop"],
        ),
        (
            "%t = landingpad token\n  cleanup\ncall void @f(token %t)",
            &["{\n  call void @f(token poison)"],
        ),
        ("call i8 @llvm.experimental.gc.result.i8(i32 %t)", &["(token poison)"]),
        ("again:\n  br i1 %c, label %again, label %out", &["{\n  br label %again", "out:"]),
        ("@@ -7,2 +7,2 @@ define void @f() {\n-  ret void\n+  unreachable\n }", &["unreachable"]),
    ] {
        assert_holds(&completed(source), parts);
    }
}

#[test]
fn lines_that_may_be_code_are_never_skipped() {
    let beside = format!("{CLEAN}\nBut this fails:\n  store i8 0, ptr %p\n");
    assert_holds(&completed(&beside), &["@snippet(ptr %p)"]);
    assert_holds(&completed("first: store i8 0, ptr %p"), &["first:\n  store"]);
    for source in
        [in_function("...\nwrite i8 %n\nret void"), "fence acquire\nwrite i8 %n\nret void".into()]
    {
        assert_eq!(only_error(&source, Mode::Lenient).1, "write");
    }
}

#[test]
fn omitted_lines_may_hold_definitions_and_branches() {
    let source =
        "define i8 @f() {\na:\n  ...\nb:\n  %x = add i8 %gone, 1\n  br label %far\n  ...\n";
    assert_holds(&completed(source), &["@f(i8 %gone)", "a:\n  br label %b", "far:"]);
}

#[test]
fn omitted_lines_after_a_statepoint_may_hold_its_relocates() {
    let statepoint = "call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(\
        i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)";
    let after = |between| completed(&format!("{statepoint}\n{between}store i8 0, ptr %moved"));
    assert_holds(&after("...\n"), &["@snippet()", "%moved = load ptr, ptr poison"]);
    assert_holds(&after(""), &["@snippet(ptr %moved)"]);
}

#[test]
fn an_old_label_comment_numbers_its_block_after_a_gap() {
    let source = in_function("br label %14\n...\n; <label>:14 ; preds = %0\nunreachable");
    assert_holds(&completed(&source), &["br label %1\n\n1:"]);
    assert!(!completed(&source).contains("ret void"));
}

#[test]
fn two_versions_of_loose_instructions_get_a_function_each() {
    let code = "%v = load i8, ptr %p\n";
    for (first, second) in [("This", "becomes"), ("Before:", "After:"), ("; before", "; after")] {
        let source = format!("{first}\n{code}{second}\n%w = add i8 1, 1\n{code}");
        assert_holds(&completed(&source), &["@snippet(ptr %p)", "@snippet.2(ptr %p)"]);
    }
    let remark = completed(&format!("{code}and then\n%w = add i8 %v, 1"));
    assert_eq!(remark.matches("define").count(), 1);
}

#[test]
fn a_module_may_be_shown_twice_but_not_defined_twice() {
    let module = |attribute| {
        format!(
            "%T = type {{}}\ndeclare void @g()\ndefine void @f() #0 {{\n  ret void\n}}\nattributes #0 = {{ {attribute} }}\n"
        )
    };
    let text = completed(&format!("Before:\n{}\nAfter:\n{}", module("cold"), module("hot")));
    assert_holds(&text, &["cold\ndefine void @f()", "hot\ndefine void @f.2()"]);
    assert_eq!(
        only_error(&in_function("ret void").repeat(2), Mode::Lenient).0,
        "`@f` is defined twice"
    );
}

#[test]
fn guesses_that_could_hide_a_fault_are_kept_with_their_places() {
    let leaf = "declare void @leaf() #1\n".to_owned();
    for (source, expected) in [
        ("call void @poll(ptr %p)\nbr label %on".to_owned(), None),
        (format!("...\n{}...\n", in_function("ret void")), None),
        (in_function("<snip>\nret void"), Some((Guess::OmittedLines, "<snip>"))),
        ("call void @f(i8 0, ...)".into(), Some((Guess::OmittedOperands, "..."))),
        ("3:fence acquire\n9:ret void".into(), Some((Guess::OmittedLines, "fence acquire"))),
        ("fence acquire\n; ...\nret void".into(), Some((Guess::OmittedLines, "; ..."))),
        ("store i8 0, ...".into(), Some((Guess::OmittedOperands, "store i8 0, ..."))),
        ("define void @f() ... {\nret void\n}".into(), Some((Guess::MissingAttributes, "..."))),
        ("%p = ...".into(), Some((Guess::OmittedOperands, "%p = ..."))),
        ("call void @f() #3".into(), Some((Guess::MissingAttributes, "call void @f() #3"))),
        (leaf + "call void @leaf()", Some((Guess::MissingAttributes, "call void @leaf()"))),
        ("define void @f() #2 {\nret void\n}".into(), Some((Guess::MissingAttributes, "@f"))),
        ("call void @f(token %t)".into(), Some((Guess::MissingStatepoint, "%t"))),
        ("load %T, ptr null".into(), Some((Guess::MissingType, "load %T, ptr null"))),
        (
            "@@ -1 +1 @@\n+define void @f() {\n+fence acquire".into(),
            Some((Guess::MissingEnd, "fence acquire")),
        ),
    ] {
        let guesses = read_well(&source, Mode::Lenient).guesses;
        let found = guesses.iter().map(|&(guess, span)| (guess, &source[span.range()]));
        assert_eq!(Vec::from_iter(found), expected.as_slice(), "{source}");
    }
}

#[test]
fn a_byte_order_mark_is_not_worth_a_note() {
    let source = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    assert_eq!(read_well(&source, Mode::Lenient).diagnostics, []);
}
