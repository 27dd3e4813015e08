use super::*;

const OBJECT: &str = "i64 addrspace(1)*";

/// A statepoint in the layout of 2015 to 2020, whose GC pointers are operands 11 and 12.
fn inline_statepoint(base: u32, derived: u32) -> String {
    in_function(&format!(
        "%field = getelementptr i64, {OBJECT} %object, i32 1
         %t = call token (i64, i32, i1 (i32)*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_i1i32f(i64 0, i32 0, i1 (i32)* @test, i32 1, i32 1, i32 signext %n, i32 1, i8 7, i32 2, i32 8, i32 9, {OBJECT} %object, {OBJECT} %field)
         %moved = call {OBJECT} @llvm.experimental.gc.relocate.p1i64(token %t, i32 {base}, i32 {derived})
         ret void"
    ))
}

#[test]
fn inline_operands_move_to_bundles() {
    let source = inline_statepoint(11, 12);
    assert_holds(
        &completed(&source),
        &[
            "ptr elementtype(i1 (i32)) @test, i32 1, i32 1, i32 signext %n, i32 0, i32 0) [ \"deopt\"(i32 8, i32 9), \"gc-transition\"(i8 7), \"gc-live\"(",
            "relocate.p1(token %t, i32 0, i32 1) ; (%object, %field)",
            "declare i1 @test(i32)",
        ],
    );
    assert_eq!(messages(&source, Code::OldSyntax).len(), 2);
}

#[test]
fn indices_are_checked_against_the_layout_as_written() {
    for (base, derived, wrong) in [(10, 11, "10"), (11, 13, "13"), (0, 1, "0")] {
        let source = inline_statepoint(base, derived);
        let message = format!("operand {wrong} of the statepoint is not one of its GC pointers");
        assert_eq!(only_error(&source, Mode::Lenient), (message, wrong));
    }
}

#[test]
fn strict_reading_leaves_the_layout_to_the_verifier() {
    let source = inline_statepoint(11, 12) + "declare i1 @test(i32)";
    let text = printed(&read_well(&source, Mode::Strict).module);
    assert!(!text.contains("gc-live") && !text.contains("elementtype"), "{text}");
}

#[test]
fn the_first_layout_gets_a_token_on_both_paths() {
    let source = in_function(&format!(
        "%t = invoke i32 (i8 (i32)*, i32, i32, ...)* @llvm.experimental.gc.statepoint.p0f_i8i32f(i8 (i32)* @work, i32 1, i32 0, i32 %n, i32 0, {OBJECT} %object) to label %done unwind label %pad
         done:
         %byte = call i8 @llvm.experimental.gc.result.int.i8(i32 %t)
         ret void
         pad:
         %thrown = landingpad {{ i8*, i32 }} personality i32 (...)* @handler cleanup
         %u = extractvalue {{ i8*, i32 }} %thrown, 1
         %moved = call {OBJECT} @llvm.experimental.gc.relocate.p1i64(i32 %u, i32 5, i32 5)
         resume {{ i8*, i32 }} %thrown"
    )) + "declare i32 @llvm.experimental.gc.statepoint.p0f_i8i32f(i8 (i32)*, i32, i32, ...)";
    let text = completed(&source);
    assert_holds(
        &text,
        &[
            "personality ptr @handler {",
            "(i64 2882400000, i32 0, ptr elementtype(i8 (i32)) @work, i32 1, i32 0, i32 %n, i32 0, i32 0)",
            "gc.result.i8(token %t)",
            "%thrown = landingpad token",
            "(token %thrown, i32 0, i32 0) ; (%object, %object)",
            "declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)",
        ],
    );
    assert!(!text.contains("extractvalue"));
    assert_eq!(messages(&source, Code::OldSyntax).len(), 5);
}

#[test]
fn a_missing_elementtype_has_a_fix() {
    let mut source = in_function(
        "%t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr null, i32 1, i32 0, i32 %n, i32 0, i32 0)
         call i8 @llvm.experimental.gc.result.i8(token %t)
         ret void",
    );
    let edit = &read(&source, Mode::Lenient).diagnostics[0].fixes[0].edits[0];
    source.replace_range(edit.span.range(), &edit.replacement);
    assert_holds(&source, &["ptr elementtype(i8 (i32)) null"]);
    assert_eq!(read(&source, Mode::Lenient).diagnostics, []);
}

#[test]
fn each_old_form_has_one_note_and_is_refused_when_strict() {
    for (old, today) in [
        ("load i64 addrspace(1)* %object", "load i64, ptr addrspace(1) %object"),
        (
            "getelementptr inbounds i8** null, i32 %n",
            "getelementptr inbounds ptr, ptr null, i32 %n",
        ),
        ("call void @f(i16* byval null)", "ptr byval(i16) null"),
        ("fence singlethread acquire", "fence syncscope(\"singlethread\") acquire"),
        ("freeze x86_mmx undef", "freeze <1 x i64> undef"),
        ("freeze i1 icmp eq (ptr @f, ptr null)", "icmp eq (ptr @f, ptr null)"),
    ] {
        let source = in_function(&format!("{old}\n{old}\nret void"));
        assert_holds(&printed(&read_well(&source, Mode::Lenient).module), &[today]);
        assert_eq!(messages(&source, Code::OldSyntax).len(), 1, "{old}");
        assert_holds(&only_error(&source, Mode::Strict).0, &["is old syntax; today"]);
    }
}

#[test]
fn a_pointer_to_a_function_is_the_callee_or_the_result_as_it_fits() {
    let source = "declare void ()* @get()\n".to_owned()
        + &in_function(
            "%count = call i32 (i8*, ...)* @printf(i8* null, i32 %n)
             %handler = call void ()* @get()
             %more = add i32 %count, 1
             ret void",
        );
    assert_holds(
        &completed(&source),
        &["call i32 (ptr, ...) @printf(", "%handler = call ptr @get()"],
    );
}

#[test]
fn lifetime_markers_lose_their_size() {
    let source = in_function(
        "%slot = alloca i64
         %bytes = bitcast i64* %slot to i8*
         call void @llvm.lifetime.start.p0i8(i64 8, i8* %bytes)
         call void @llvm.lifetime.end.p0i8(i64 8, i8* null)
         ret void",
    );
    let text = completed(&source);
    assert_holds(&text, &["call void @llvm.lifetime.start.p0(ptr %slot)"]);
    assert!(!text.contains("p0i8") && !text.contains("lifetime.end"), "{text}");
    assert_eq!(messages(&source, Code::OldSyntax).len(), 1);
}
