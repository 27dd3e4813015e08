use super::*;

#[test]
fn errors_say_what_was_expected_and_point_at_what_was_found() {
    for (body, message, place) in [
        ("%x = add i32 %n 1", "expected `,`, found `1`", "1"),
        ("%x = add i64 %n, 1", "`%n` has type `i32`, but is used here as `i64`", "%n"),
        ("%x = add i32 null, 1", "expected a value of type `i32`, found `null`", "null"),
        ("%x = fadd float 0.1, 1.0", "expected a value of type `float`, found `0.1`", "0.1"),
        ("%x = add exact i32 1, 1", "`exact` does not apply to this instruction", "exact"),
        ("%x = load i8, i32 %n", "expected a pointer, found a value of type `i32`", "%n"),
        ("%x = zext i32 %n to i8", "`zext` cannot turn `i32` into `i8`", "zext i32 %n to i8"),
        (
            "%x = getelementptr {}, ptr null, i32 0, i32 0",
            "this index selects no member of `{}`",
            "0",
        ),
        (
            "%x = store i8 0, ptr null",
            "this instruction has no result, so it cannot have a name",
            "%x",
        ),
        ("%n = freeze i8 0", "`%n` is defined twice", "%n"),
        ("call void (i8) @f()", "expected 1 argument for `void (i8)`, found 0", "()"),
        ("call void @f(i8 0 i8 1)", "expected `,` or `)`, found `i8`", "i8"),
        ("br label %gone", "this function has no block `%gone`", "%gone"),
        ("ret i32 %n", "the function returns `void`, but this returns `i32`", "i32 %n"),
        (
            "freeze i8 0\nnext:",
            "expected an instruction that ends the block, found `next:`",
            "next:",
        ),
        ("these are words", "expected an instruction, found `these`", "these"),
    ] {
        let source = in_function(&format!("{body}\nret void"));
        for mode in [Mode::Strict, Mode::Lenient] {
            assert_eq!(only_error(&source, mode), (message.to_owned(), place), "{mode:?}");
        }
    }
}

#[test]
fn slips_of_the_hand_are_errors_with_a_fix_and_never_pass_for_prose() {
    let right = format!(
        "declare void @g()\n{}",
        in_function("load i8, ptr addrspace(1) %object\nret void")
    );
    for (word, slip) in [
        ("declare", "declrae"),
        ("define", "defin"),
        ("void @g", "viod @g"),
        ("load", "laod"),
        ("addrspace(1) %object\n", "addrspce(1) %object\n"),
        ("%object\n", "%objet\n"),
    ] {
        let mut source = right.replace(word, slip);
        let error = read(&source, Mode::Lenient)
            .diagnostics
            .into_iter()
            .find(Diagnostic::is_error)
            .unwrap();
        let edit = &error.fixes.first().unwrap_or_else(|| panic!("{error:?}")).edits[0];
        source.replace_range(edit.span.range(), &edit.replacement);
        assert_eq!(source, right);
    }
}

#[test]
fn a_function_that_is_not_closed_is_an_error_unless_it_is_the_last() {
    let source = "define void @f() {\n  ret void\n";
    assert_eq!(only_error(source, Mode::Strict).0, "expected `}`, found the end of the text");
    assert_eq!(read_well(source, Mode::Lenient).guesses[0].0, Guess::MissingEnd);
    assert_eq!(only_error(&format!("{source}declare void @g()"), Mode::Lenient).1, "declare");
    assert!(read("declare void @f() {\n  ret void\n}", Mode::Lenient).has_errors());
}

#[test]
fn a_header_that_breaks_off_gets_an_error_that_quotes_only_what_was_written() {
    let header = "define { i8 } @f(ptr addrspace(1) %p, { i8, i8 } %pair) gc \"erlang\"";
    for end in "define ".len()..=header.len() {
        let found = read(&header[..end], Mode::Lenient).diagnostics;
        assert!(found.iter().any(|it| it.is_error()), "{}", &header[..end]);
        assert!(found.iter().all(|it| !it.message.contains("...")), "{found:?}");
    }
}

#[test]
fn one_bad_function_does_not_hide_the_others() {
    let source = "define void @a() {\n  %x = add i32\n  ret void\n}
define void @b(i32 {\n  ret void\n}
define void @c() {\n  call void @a()\n  ret void\n}";
    let reading = read(source, Mode::Lenient);
    assert_eq!(reading.diagnostics.iter().filter(|found| found.is_error()).count(), 2);
    let functions = reading.module.functions.values();
    let states: Vec<_> = functions.map(|found| (found.unreadable, found.is_defined())).collect();
    assert_eq!(states, [(true, false), (false, true)]);
    assert_eq!(only_error(source, Mode::Strict).1, "ret");
}

#[test]
fn strict_reading_wants_every_name_defined() {
    for (source, place) in [
        ("@a = global ptr @b", "@b"),
        ("@a = external global %T", "%T"),
        ("@a = global i8 0, comdat($c)", "$c"),
        ("!0 = !{!1}", "!1"),
    ] {
        assert_eq!(only_error(source, Mode::Strict), (format!("`{place}` is not defined"), place));
        completed(source);
    }
    let slip = "@table = global ptr @tabel";
    assert_eq!(read(slip, Mode::Strict).diagnostics[0].help, ["did you mean `@table`?"]);
    assert_holds(&read(slip, Mode::Lenient).diagnostics[0].help[0], &["did you mean `@table`?"]);
}

#[test]
fn what_is_not_ir_is_named() {
    let bitcode = String::from_utf8_lossy(b"BC\xC0\xDE5\x14\0\0\x05\0\0\0");
    for (source, what) in [
        ("", "is empty"),
        (" \n\u{feff}", "is empty"),
        ("; a comment", "no LLVM IR"),
        ("Why does this crash?", "no LLVM IR"),
        (&bitcode, "LLVM bitcode"),
        ("\u{7f}ELF\u{2}\u{1}\u{1}\0\0\0", "a binary file"),
        ("d\0e\0f\0i\0n\0e\0", "UTF-16"),
        (
            "#include <stdio.h>\nint main(void) {\n  switch (1) {\n  default:\n    return 0;\n  }\n}",
            "C or C++",
        ),
        ("fn main() {}", "Rust source"),
        ("func.func @f() {\n  %0 = arith.constant 1 : i32\n}", "MLIR"),
        ("\t.text\nf:\n\tcall g\n\tret", "assembly"),
    ] {
        assert_holds(&messages(source, Code::NotIr).concat(), &[what]);
    }
    assert_holds(&only_error(&bitcode, Mode::Strict).0, &["LLVM bitcode"]);
    assert_eq!(read("", Mode::Strict).diagnostics, []);
}
