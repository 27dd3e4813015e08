//! Small programs, each with the sentence that its run must end in.

use crate::api::Settings;
use crate::api::run::{Setup, Story};
use crate::driver::{Limits, Session};
use crate::story::Obstacle;

const MAX_STEPS: u64 = 2_000;

/// Spells out `REF`, `GC`, `POINT` (a statepoint on `@poll`) and `MOVED` (a relocate).
pub fn open(text: &str) -> Session {
    let point = "call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(\
        i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)";
    let text = (text.replace("POINT", point))
        .replace("MOVED", "call REF @llvm.experimental.gc.relocate.p1")
        .replace("REF", "ptr addrspace(1)")
        .replace("GC", r#"gc "statepoint-example""#);
    Session::new(text + "\ndeclare void @poll()", &Settings::default(), Limits::COMMAND_LINE)
}

fn story(text: &str, as_written: bool, choices: &[(&str, &str)]) -> Story {
    let choices = choices.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let setup = Setup { function: None, as_written, choices };
    crate::story::PreparedRun::with(&open(text), &setup, MAX_STEPS, |prepared| {
        prepared.story(&setup.choices, 100)
    })
    .unwrap()
}

#[track_caller]
fn ends(text: &str, expected: &str) {
    let message = story(text, false, &[]).outcome.message;
    assert!(message.contains(expected), "{message}");
}

#[track_caller]
fn computes(ty: &str, body: &str, expected: &str) {
    ends(&format!("define {ty} @f() {{\n{body}\nret {ty} %r\n}}"), &format!("returns {expected}."));
}

#[test]
fn numbers_wrap_convert_and_compare() {
    computes("i8", "%r = add i8 127, 2", "-127");
    computes("i8", "%r = sdiv i8 -7, 2", "-3");
    computes("i8", "%r = lshr i8 -1, 4", "15");
    computes("i8", "%r = shl i8 1, 8", "undef");
    computes("i128", "%a = sext i8 -2 to i128\n%r = mul i128 %a, 3", "-6");
    computes("i1", "%r = icmp ult i32 -1, 1", "false");
    computes("i1", "%n = fdiv double 0.0, 0.0\n%r = fcmp une double %n, %n", "true");
    computes("i32", "%a = fmul float 1.5, -3.0\n%r = fptosi float %a to i32", "-4");
    computes(
        "{ i8, i1 }",
        "%r = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 -1, i8 3)",
        "(2, true)",
    );
    computes("i16", "%r = call i16 @llvm.ctlz.i16(i16 5, i1 false)", "13");
}

#[test]
fn vectors_and_aggregates_keep_their_members_apart() {
    let shuffle = "%r = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> splat (i8 9), <3 x i32> <i32 1, i32 3, i32 poison>";
    computes("<3 x i8>", shuffle, "(2, 9, undef)");
    computes("i16", "%r = bitcast <2 x i8> <i8 1, i8 2> to i16", "513");
    let nested = "%s = insertvalue { i8, [2 x i32] } zeroinitializer, i32 7, 1, 1\n%r = extractvalue { i8, [2 x i32] } %s, 1";
    computes("[2 x i32]", nested, "(0, 7)");
}

#[test]
fn memory_follows_the_data_layout() {
    let function = "define i16 @f() {
        %s = alloca { i8, i32 }
        store { i8, i32 } { i8 9, i32 16909060 }, ptr %s
        %at = getelementptr i8, ptr %s, i64 5
        store i8 0, ptr %at
        %r = load i16, ptr %at
        ret i16 %r
    }";
    ends(function, "returns 512.");
    ends(&format!("target datalayout = \"E\"\n{function}"), "returns 3.");
    let copied = r#"@text = constant { i64, [3 x i8] } { i64 0, [3 x i8] c"a\0Ab" }
    define i8 @f(ptr %to) {
        call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr @text, i64 11, i1 false)
        %at = getelementptr i8, ptr %to, i64 9
        %r = load i8, ptr %at
        ret i8 %r
    }"#;
    ends(copied, "returns 10.");
    let exchange = "%s = alloca i8\nstore i8 1, ptr %s\n%a = atomicrmw add ptr %s, i8 4 seq_cst\n\
        %r = cmpxchg ptr %s, i8 5, i8 6 seq_cst seq_cst";
    computes("{ i8, i1 }", exchange, "(5, true)");
}

#[test]
fn phis_take_effect_together() {
    let swap = "entry:\nbr label %loop\nloop:
        %r = phi i8 [ 1, %entry ], [ %b, %loop ]
        %b = phi i8 [ 2, %entry ], [ %r, %loop ]
        %n = phi i8 [ 0, %entry ], [ %m, %loop ]
        %m = add i8 %n, 1
        switch i8 %m, label %loop [ i8 3, label %done ]\ndone:";
    computes("i8", swap, "1");
}

const READ_AFTER_CALL: &str = "define i64 @f(REF %p) GC {
    %field = getelementptr i8, REF %p, i64 8
    store i64 41, REF %field
    call void @poll()
    %r = load i64, REF %field
    ret i64 %r
}";

#[test]
fn the_rewrite_is_what_keeps_a_pointer_good() {
    let sentences = |as_written| -> Vec<_> {
        story(READ_AFTER_CALL, as_written, &[])
            .steps
            .into_iter()
            .map(|step| step.sentence)
            .collect()
    };
    assert_eq!(
        sentences(false)[2..],
        [
            "At the call to `@poll()` the collector moves 1 object.",
            "`%p.relocated` picks up the address that the collector left for it, a pointer to object A.",
            "`%field.remat` is computed again from its base, as a pointer to offset 8 of object A.",
            "`%r` reads 41 from offset 8 of object A.",
            "`@f` returns 41.",
        ]
    );
    assert_eq!(
        sentences(true)[2..],
        [
            "At the call to `@poll()` the collector finds nothing in use, and frees 1 object.",
            "Reads through `%field`, which is stale: the safepoint on line 4 did not update it, and object A has been freed.",
        ]
    );
}

/// `%p` is relocated to `%q`, and `after` goes on from there.
pub fn after_statepoint(before: &str, live: &str, after: &str) -> String {
    format!(
        "define void @f(REF %p, REF %other) GC {{\n{before}
        %t = POINT [ \"gc-live\"(REF %p{live}) ]
        %q = MOVED(token %t, i32 0, i32 0)\n{after}\nret void\n}}"
    )
}

#[test]
fn a_stale_pointer_faults_only_where_it_does_harm() {
    let check = |after, expected| ends(&after_statepoint("", "", after), expected);
    check(
        "store i8 0, REF %p",
        "Writes through `%p`, which is stale: the safepoint on line 3 moved object A.",
    );
    check("store REF %p, REF %q", "Stores `%p`");
    check("call void @keep(REF %p)", "Passes `%p`");
    check("call void @poll() [ \"deopt\"(REF %p) ]", "Passes `%p`");
    check("%same = icmp eq REF %p, %q", "The compare gives false instead of true");
    check(
        "%u = POINT [ \"gc-live\"(REF %p) ]\n%r = MOVED(token %u, i32 0, i32 0)",
        "Asks the collector to relocate `%p`",
    );
    check(
        "%a = ptrtoint REF %p to i64\n%b = ptrtoint REF %q to i64\n%d = sub i64 %b, %a",
        "The difference is wrong",
    );
    check("%null = icmp eq REF %p, null\n%both = icmp eq REF %p, %other", "`@f` returns.");
}

#[test]
fn provenance_survives_integers_memory_and_casts() {
    let check = |before, after, expected| ends(&after_statepoint(before, "", after), expected);
    let packed = "%a = ptrtoint REF %p to i64\n%b = lshr i64 %a, 3\n%c = trunc i64 %b to i32";
    let unpacked = "%d = zext i32 %c to i64\n%e = shl i64 %d, 3\n%x = inttoptr i64 %e to REF\n%v = load i8, REF %x";
    check(packed, unpacked, "Reads through `%x`");
    let hidden = "%a = ptrtoint REF %other to i64\nstore i64 %a, REF %p";
    check(hidden, "%x = load REF, REF %q\n%v = load i8, REF %x", "object B has been freed");
    let cast = "%raw = addrspacecast REF %p to ptr\n%a = ptrtoint ptr %raw to i64\n%b = ptrtoint REF %p to i64";
    computes(
        "i1",
        &format!("%p = call REF @new()\n{cast}\n%d = xor i64 %a, %b\n%r = icmp eq i64 %d, 0"),
        "false",
    );
}

#[test]
fn the_roots_are_pairs_listed_slots_globals_and_fields() {
    let reload = |from| format!("%x = load REF, {from}\n%v = load i8, REF %x");
    let slot = "%slot = alloca REF\nstore REF %other, ptr %slot";
    ends(&after_statepoint(slot, ", ptr %slot", &reload("ptr %slot")), "`@f` returns.");
    ends(&after_statepoint(slot, "", &reload("ptr %slot")), "Reads through `%x`");
    ends(&after_statepoint("store REF %other, REF %p", "", &reload("REF %q")), "`@f` returns.");
    let global = after_statepoint("store REF %other, ptr @root", "", &reload("ptr @root"));
    ends(&format!("@root = global REF null\n{global}"), "`@f` returns.");
    let listed_only = story(&after_statepoint("", ", REF %other", ""), false, &[]);
    assert!(listed_only.steps[0].sentence.contains("moves 1 object and frees 1"));
}

#[test]
fn a_pair_must_name_the_start_of_its_own_object() {
    let inside = "%d = getelementptr i8, REF %other, i64 8";
    let pair =
        |indices| after_statepoint(inside, ", REF %d", &format!("%e = MOVED(token %t, {indices})"));
    ends(&pair("i32 0, i32 1"), "told to move `%d` along with `%p`");
    ends(&pair("i32 1, i32 1"), "told that `%d` is the start of an object");
}

#[test]
fn an_exception_unwinds_through_frames_whose_pointers_keep_moving() {
    let text = "define void @inner() GC {\ncall void @poll()\ncall void @poll()\nret void\n}
    define REF @outer(REF %p) GC personality ptr @poll {
        invoke void @inner() to label %fine unwind label %pad
    fine:
        ret REF null
    pad:
        %caught = landingpad token cleanup
        ret REF %p
    }";
    assert_eq!(story(text, false, &[]).outcome.message, "`@outer` returns null.");
    let unwound = story(text, false, &[("unwind#2", "true")]);
    assert_eq!(unwound.outcome.message, "`@outer` returns a pointer to object A.");
    assert_eq!(unwound.collections, 3);
    let kinds: Vec<_> = unwound.choices.iter().map(|it| (it.name.as_str(), it.unwind)).collect();
    assert_eq!(kinds, [("%p", false), ("unwind#1", true), ("unwind#2", true)]);
}

#[test]
fn a_list_comes_to_an_end_unless_the_user_extends_it() {
    let text = "define i64 @length(REF %head) GC {\nentry:\nbr label %loop\nloop:
        %node = phi REF [ %head, %entry ], [ %next, %loop ]
        %count = phi i64 [ 0, %entry ], [ %more, %loop ]
        %more = add i64 %count, 1
        %next = load REF, REF %node
        call void @poll()
        %end = icmp eq REF %next, null
        br i1 %end, label %done, label %loop\ndone:\nret i64 %more\n}";
    ends(text, "returns 3.");
    assert!(story(text, false, &[("load#3", "new")]).outcome.message.contains("returns 6."));
}

#[test]
fn a_flag_that_would_loop_for_ever_is_false_by_default() {
    let spin = "define i1 @f(i1 %again, i1 %other) {\nbr label %loop\nloop:
        br i1 %again, label %loop, label %done\ndone:\nret i1 %other\n}";
    ends(spin, "returns true.");
}

#[test]
fn what_cannot_be_decided_is_said_to_be_so() {
    let check =
        |body, expected| ends(&format!("define void @f() {{\n{body}\nret void\n}}"), expected);
    check("call void asm \"nop\", \"\"()", "Not modelled: inline assembly.");
    check("%x = add i256 1, 1", "Not modelled: a value of type `i256`.");
    check(
        "%x = call double @llvm.sin.f64(double 1.0)",
        "Not modelled: the intrinsic `@llvm.sin.f64`.",
    );
    check("%x = load [100000 x i8], ptr @poll", "Not modelled");
    check("%x = udiv i8 1, 0", "a division by zero");
    check("store i8 0, ptr null", "a null pointer");
    check("call void @f()", "Stopped after");
}

#[test]
fn a_long_run_is_told_by_its_two_ends() {
    let endless = story("define void @f() {\nbr label %loop\nloop:\nbr label %loop\n}", false, &[]);
    let numbers = endless.steps.iter().map(|step| step.number);
    assert!(numbers.eq((1..=50).chain(MAX_STEPS - 49..=MAX_STEPS)));
}

#[test]
fn the_search_finds_the_one_path_to_a_fault() {
    let guarded = "%n = call i64 @count() \"gc-leaf-function\"
        %rare = icmp eq i64 %n, 1234\nbr i1 %rare, label %next, label %out\nnext:
        %ok = call i1 @check() \"gc-leaf-function\"\nbr i1 %ok, label %out, label %bad\nbad:
        store i8 0, REF %p\nbr label %out\nout:";
    let found = crate::story::PreparedRun::with(
        &open(&after_statepoint("", "", guarded)),
        &Setup::default(),
        100_000,
        |prepared| {
            prepared
                .search(&Default::default())
                .find(|_, choices| Some(Vec::from_iter(choices.clone())))
        },
    );
    assert_eq!(
        found,
        Ok(Some(vec![("@check#1".into(), "false".into()), ("@count#1".into(), "1234".into())]))
    );
}

#[test]
fn an_ill_formed_function_does_not_run() {
    let session = open("define i8 @f() {\n%a = add i8 %b, 1\n%b = add i8 %a, 1\nret i8 %b\n}");
    assert_eq!(
        crate::story::PreparedRun::with(&session, &Setup::default(), 9, |_| ()),
        Err(Obstacle::IllFormed("f".into()))
    );
}

#[test]
fn a_declared_function_may_fill_a_slot_again() {
    let text = "declare void @fill(ptr)
        define i8 @f() GC {
          %out = alloca REF
          call void @fill(ptr %out)
          %first = load REF, ptr %out
          call void @fill(ptr %out)
          %second = load REF, ptr %out
          store i8 7, REF %second
          ret i8 7
        }";
    ends(text, "returns 7");
    ends(
        &text.replace(
            "%first = load REF, ptr %out",
            "%new = call REF @make()\nstore REF %new, ptr %out",
        ),
        "stale",
    );
}

#[test]
fn a_select_takes_an_undefined_condition_as_its_written_twin_did() {
    let text = r#"define void @f(REF %a, REF %b) GC {
        %in.a = getelementptr i8, REF %a, i64 8
        %field.base = select i1 undef, REF %a, REF %b, !is_base_value !{}
        %field = select i1 undef, REF %in.a, REF %b
        %token = POINT [ "gc-live"(REF %field.base, REF %field) ]
        %moved = MOVED(token %token, i32 0, i32 1)
        ret void
    }"#;
    let story = story(text, true, &[("undef#1", "true"), ("undef#2", "false")]);
    assert!(story.outcome.message.contains("returns"), "{}", story.outcome.message);
}
