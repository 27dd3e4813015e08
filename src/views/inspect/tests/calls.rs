use super::*;

#[test]
fn a_call_says_why_it_is_a_safepoint_or_not() {
    let body = "  call void @poll()
  call void @poll() \"gc-leaf-function\"
  call void @quick()
  call void @free(ptr null)
  call void @llvm.donothing()
  call void %code()
  ret void";
    let text = function("ptr %code", body)
        + "declare void @quick() \"gc-leaf-function\"\ndeclare void @free(ptr)\ndeclare void @llvm.donothing()";
    for (line, badge, why) in [
        ("call void @poll()", "@poll [safepoint]", "Neither @poll nor the call is marked"),
        ("@poll() \"gc", "[not a safepoint]", "The call is marked"),
        ("call void @quick", "[not a safepoint]", "@quick is marked"),
        ("call void @free", "[not a safepoint]", "library function"),
        ("call void @llvm", "[not a safepoint]", "is an intrinsic"),
        ("call void %code", "%code [safepoint]", "The callee is not known"),
    ] {
        assert_says(&before(&text, line), &[badge, why]);
    }
}

#[test]
fn a_call_that_is_not_wrapped_says_what_kept_it_plain() {
    let text = function("", "  call void @poll()\n  ret void");
    let unmanaged = text.replace("gc \"coreclr\"", "");
    assert_says(&before(&unmanaged, "call"), &["[not wrapped]", "names no gc strategy"]);
    let settings = Settings { allow_no_deopt: false, ..Settings::default() };
    let answer = ask(&Session::new(&text, &settings, Limits::PAGE), "call");
    assert_says(&answer, &["[not wrapped]", "no \"deopt\" bundle"]);
    let dead = function("", "  ret void\ndead:\n  call void @poll()\n  ret void");
    assert_says(&before(&dead, "call"), &["[removed]", "No path from the entry"]);
}

#[test]
fn each_live_value_has_its_reason() {
    let body = "  %inner = getelementptr i8, P %base, i64 8
  call void %code(P %passed) [\"deopt\"(P %kept)]
  store P %used, P %inner
  ret void";
    let text = function("ptr %code, P %base, P %passed, P %kept, P %used, P %dead", body);
    let answer = before(&text, "call void");
    assert_says(
        &answer,
        &[
            "Live across it [5 pointers]",
            "%used [relocated]: Used later, on line 4.",
            "%kept [relocated]: A \"deopt\" operand",
            "%passed [relocated]: An operand of the call itself",
            "%base [relocated]: The base of %inner.",
            "%inner [recomputed]: Used later, on line 4. Recomputing it from %base after the call costs 0",
        ],
    );
    assert_says(&before(&text, "%dead"), &["Across no safepoint"]);
}

#[test]
fn a_use_above_the_call_is_explained_by_the_loop_or_the_sunk_compare() {
    let answer = before(&example("loop"), "call void @poll");
    assert_says(&answer, &["%array [relocated]: Used on line 13, on the loop's next trip."]);
    let body = "  %c = icmp eq P %p, null\n  call void @poll()\n  br i1 %c, label %a, label %b
a:\n  ret void\nb:\n  ret void";
    let text = function("P %p", body);
    assert_says(&before(&text, "call"), &["compare on line 2, which is moved down"]);
    assert_says(&before(&text, "icmp"), &["This compare [moved]"]);
}

#[test]
fn a_use_of_the_next_trips_value_is_no_reason() {
    let body = "  br label %loop
loop:
  %base = load P, ptr %root
  store i8 0, P %base
  %inner = getelementptr i8, P %base, i64 8
  call void @poll()
  store i8 0, P %inner
  br label %loop";
    let text = function("ptr %root", body).replace("load P,", "load ptr addrspace(1),");
    assert_says(&before(&text, "call"), &["%base [relocated]: The base of %inner."]);
}

#[test]
fn costs_stand_against_the_threshold() {
    let text = example("derived-pointer");
    let costly = "%cell [relocated]: Used later, on line 21. Recomputing it from %cube would cost 6, \
                  which is not below the threshold of 6.";
    assert_says(&before(&text, "%k\n  ^call"), &[costly]);
    let copy = after(&text, "%field.remat = ");
    assert_says(
        &copy,
        &["Computes %field again after the call to @do_work", "costs 0, below the threshold of 6"],
    );
    let settings = Settings { remat_threshold: 9, ..Settings::default() };
    let session = Session::new(&text, &settings, Limits::PAGE);
    let target = in_output(&session, "%row.remat = ", None);
    let step = written(&Inspector::default().inspect(&session, &Inspect { target, stage: None }));
    assert_says(&step, &["A step in computing %cell again", "costs 6, below the threshold of 9"]);
}

#[test]
fn a_statepoint_names_each_operand() {
    assert_says(
        &after(&example("deopt"), "statepoint @"),
        &[
            "ID: 2882400000.",
            "Patch bytes: 0.",
            "Callee: @speculate.",
            "Argument count: 1.",
            "Flags: 0. None is set.",
            "Arguments: 7.",
            "Last two: 0 and 0.",
            "\"deopt\": 42 and %receiver.",
            "\"gc-live\" 0: The collector may update %obj. It comes back as %obj.relocated.",
        ],
    );
    let written = before(&example("stale-use"), "ptr elementtype");
    assert_says(&written, &["Statepoint %token", "is used after it: %obj on line 12."]);
}

#[test]
fn a_relocate_resolves_its_indices() {
    assert_says(
        &after(&example("derived-pointer"), "%cell.relocated = "),
        &["Base index: 1 picks %cube", "Derived index: 0 picks %cell", "Why %cell: Used later"],
    );
    assert_says(&after(&example("invoke"), "gc.relocate(%pad"), &["its landing pad stands for it"]);
    let broken = example("stale-use").replace("%token, i32 0, i32 0", "%token, i32 0, i32 5");
    assert_says(
        &before(&broken, "%obj.moved = "),
        &["Derived index [out of range]: 5 picks nothing"],
    );
}

#[test]
fn inserted_instructions_say_why() {
    let twin = after(&example("base-phi"), "%field.base = ");
    assert_says(&twin, &["Base phi %field.base [inserted]", "From %left: %a", "From %right: %b"]);
    assert_says(
        &after(&example("loop"), "%.0 = "),
        &["copies of %array meet", "From %entry: %array"],
    );
    let body = "  br i1 %c, label %try, label %done
try:
  invoke void @poll() to label %done unwind label %threw
done:
  store i8 0, P %p
  ret void
threw:
  %pad = landingpad token cleanup
  ret void";
    let text = function("i1 %c, P %p", body);
    let why = ["Split edge [inserted]", "@poll on line 4", "%done has other predecessors"];
    assert_says(&after(&text, "br label %done"), &why);
    assert_says(&before(&text, "done:"), &why);
}

#[test]
fn removed_promises_say_why() {
    let body = "  %v = load i8, P %p, !invariant.load !{}\n  call void @poll() nofree\n  ret void";
    let text = function("P noalias nonnull dereferenceable(8) %p", body);
    let prototype = before(&text, "define");
    assert_says(&prototype, &["noalias: The collector", "dereferenceable: It lets a load"]);
    assert!(!prototype.contains("nonnull"));
    assert_says(&before(&text, "load"), &["!invariant.load: The collector may change"]);
    assert_says(&before(&text, "call"), &["nofree: A collection frees memory."]);
}

#[test]
fn long_lists_are_cut_and_the_costliest_statepoint_comes_first() {
    let params: Vec<_> = (0..40).map(|n| format!("P %p{n}")).collect();
    let body: String =
        (0..40).map(|n| format!("  call void @poll()\n  store i8 0, P %p{n}\n")).collect();
    let text = function(&params.join(", "), &(body + "  ret void"));
    assert_says(
        &before(&text, "call"),
        &[
            "[40 pointers]",
            "(16 more)",
            "40 statepoints and 820 relocates.",
            "cost most:\nline 2 [40 relocates]: @poll\nline 4 [39 relocates]",
            "(32 more)",
        ],
    );
    let limits = Limits { relocates_in_function: 100, ..Limits::PAGE };
    let refused = ask(&Session::new(&text, &Settings::default(), limits), "define");
    assert_says(&refused, &["[too large]", "line 2: 40 relocates here"]);
    assert_says(&before(&example("invoke"), "define"), &["1 statepoint and 2 relocates."]);
}
