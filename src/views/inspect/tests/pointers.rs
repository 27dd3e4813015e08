use super::*;

#[test]
fn a_pointer_has_a_base_and_a_chain() {
    assert_says(
        &before(&example("derived-pointer"), "%cell = "),
        &[
            "%cell points into the object at %cube",
            "%cell: An offset from %row.\n%row: An offset from %plane.\n%plane: An offset from %cube.\n\
         %cube: An argument.",
        ],
    );
    let merged = ["object at %field.base", "The phi of %in.a (base %a) and %in.b (base %b)."];
    assert_says(&before(&example("base-phi"), "%field = "), &merged);
    let never_live = example("base-phi").replace("call void @do_work()", "");
    assert_says(&before(&never_live, "%field = "), &["No value holds the base of %field"]);
    let copy = after(&example("derived-pointer"), "%cell.relocated = ");
    assert_says(&copy, &["%cell.relocated is a later copy of %cell", "object at %cube"]);
}

#[test]
fn names_mislead_nothing() {
    let body = "  %p.base = getelementptr i8, P %p.relocated, i64 8\n  ret void";
    let answer = before(&function("P %p.relocated", body), "%p.base");
    assert_says(&answer, &["%p.base points into the object at %p.relocated"]);
    assert!(!answer.contains("copy"));
}

#[test]
fn a_deopt_operand_is_taken_for_a_base() {
    let body =
        "  %d = getelementptr i8, P %p, i64 8\n  call void @poll() [\"deopt\"(P %d)]\n  ret void";
    assert_says(&before(&function("P %p", body), "%d = "), &["[taken for a base]"]);
}

#[test]
fn a_use_in_the_source_says_what_the_rewrite_reads_instead() {
    let text = example("first-relocate");
    assert_says(
        &before(&text, "%after = load i64, ptr addrspace(1) ^%obj"),
        &[
            "%obj here [replaced]",
            "stale here: the call to @do_work on line 14",
            "read %obj.relocated",
        ],
    );
    assert_says(&before(&text, "i8, ptr addrspace(1) ^%obj"), &["%obj here [relocated]"]);
}

#[test]
fn each_pane_has_its_own_numbers() {
    let body = "  %2 = call P %code()\n  call void @poll()\n  %3 = getelementptr i8, P %2, i64 8
  store P %3, P %0\n  ret void";
    let text = function("ptr %code, P %0", body);
    assert_says(&before(&text, "%3 = "), &["%3 points into the object at %2"]);
    assert_says(&after(&text, "= ^getelementptr"), &["%6 points into the object at %2"]);
}

#[test]
fn an_unrelocated_use_has_a_history_and_a_way_out() {
    assert_says(
        &before(&example("stale-use"), "%value = ^load"),
        &[
            "%obj here [unrelocated]",
            "This use is illegal. Use %obj.moved instead.",
            "line 4: %obj is defined, up to date.\nline 6: A statepoint may move its object.",
        ],
    );
    let compared =
        example("stale-use").replace("  ret", "  %c = icmp eq ptr addrspace(1) %obj, null\n  ret");
    assert_says(&before(&compared, "icmp"), &["[unrelocated]", "This compare is legal"]);
}

#[test]
fn poison_is_traced_to_its_edges() {
    let load = "%value = load i64, ptr addrspace(1) %merged";
    let derived = "%d = getelementptr i8, ptr addrspace(1) %merged, i64 8\n%value = load i64, ptr addrspace(1) %d";
    let text = example("poisoned-phi").replace(load, derived);
    assert_says(
        &before(&text, "%value = ^load"),
        &[
            "%d here [poisoned]",
            "It is made from %merged",
            "%merged is relocated on the edge from %entry and unrelocated on the edge from %slow, so it is poisoned.",
            "From %slow [unrelocated]: %obj is from before the call to @do_work on line 9. %obj.moved is up",
        ],
    );
    let inputs = [
        ("[ ^%obj, %entry", "%obj here [relocated]"),
        ("[ ^%obj, %slow", "%obj here [unrelocated]"),
    ];
    for (input, state) in inputs {
        assert_says(&before(&text, input), &[state]);
    }
}

#[test]
fn stripping_stops_at_a_change_of_representation() {
    let body = "  %cast = addrspacecast ptr %raw to P \n  %zero = getelementptr i8, P %cast, i64 0
  %same = getelementptr i8, ptr %raw, i64 0
  store i8 0, P addrspacecast (ptr null to P )\n  ret void";
    let text = function("ptr nonnull %raw", body);
    assert_says(
        &before(&text, "%zero = "),
        &[
            "Any cast: %raw",
            "Same representation: %cast",
            "although %raw is nonnull, %zero may or may not be null",
        ],
    );
    assert_says(
        &before(&text, "%same = "),
        &["[not tracked]", "%same is null exactly when %raw is"],
    );
    assert_says(&before(&text, "(ptr null"), &["Any cast: null", "may or may not be null"]);
    assert_says(&before(&text, "%raw)"), &["strips to itself"]);
}

const TWO_MERGES: &str = "entry:\n  %a8 = getelementptr i8, P %a, i64 8
  %s = select i1 %c, P %a8, P %b\n  br label %loop
loop:\n  %p = phi P [ %s, %entry ], [ %q, %loop ]\n  call void @poll()
  %q = getelementptr i8, P %p, i64 8\n  br label %loop";

#[test]
fn a_pointer_that_is_never_live_has_the_base_that_the_rewrite_chose() {
    let text = function("i1 %c, P %a, P %b", TWO_MERGES);
    assert_says(&before(&text, "%q = "), &["%q points into the object at %p.base"]);
}

#[test]
fn no_base_is_explained_by_itself() {
    let text = function("i1 %c, P %a, P %b", TWO_MERGES);
    assert_says(
        &before(&text, "call void @poll"),
        &["%p.base [relocated]: It holds the base of %p for the loop's next trip."],
    );
    assert_says(
        &before(&text, "%p = "),
        &["The phi of %s (base %s.base) and %q (from an earlier trip round the loop)."],
    );
}

#[test]
fn a_hidden_root_is_not_called_relocated() {
    let body = "  %slot = alloca P \n  store P %a, ptr %slot\n  %bits = ptrtoint P %b to i64
  call void @poll()\n  %from = load P , ptr %slot\n  %to = inttoptr i64 %bits to P \n  \
  %field = getelementptr i8, P %from, i64 8\n  store P %to, P %field\n  ret void";
    let text = function("P %a, P %b", body);
    for place in ["%from = ", "%to = ", "%field = ", "store ptr addrspace(1) ^%to"] {
        assert_says(&before(&text, place), &["here [hidden root]", "Problems says of line"]);
    }
    assert_says(&before(&text, "call void @poll"), &["crosses it unseen"]);
    for place in ["^%a, ptr %slot", "^%b to i64"] {
        assert_says(&before(&text, place), &["here [relocated]", "A copy of its address does"]);
    }
    let harmless = before(&text.replace("  call void @poll()\n", ""), "%to = ");
    assert!(!harmless.contains("hidden root"), "{harmless}");
}

#[test]
fn a_pointer_from_an_integer_is_only_taken_for_a_base() {
    let body = "  %p = inttoptr i64 %n to P \n  %d = getelementptr i8, P %p, i64 8\n  ret void";
    let (text, caveat) = (function("i64 %n", body), "%p is made from an integer");
    assert_says(&before(&text, "%p = "), &["[taken for a base]", caveat]);
    assert_says(&before(&text, "%d = "), &["object at %p", caveat]);
}
