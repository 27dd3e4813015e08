//! Answers that a learner might give, and what each is told.

use super::{Lesson, lessons};
use crate::api::page::VetFixes;
use crate::lessons::live::{apply, complaints, vet_fixes};

fn lesson(name: &str) -> Lesson {
    lessons().into_iter().find(|it| it.folder.ends_with(name)).unwrap()
}

/// The complaints about the solution with these replacements. `P` stands for a GC pointer's type.
fn told(name: &str, changes: &[(&str, &str)]) -> String {
    let lesson = lesson(name);
    let change = |text: String, &(old, new): &(&str, &str)| {
        let [old, new] = [old, new].map(|it| it.replace("P ", "ptr addrspace(1) "));
        assert!(text.contains(&old), "{old}");
        text.replace(&old, &new)
    };
    lesson.complaints(&changes.iter().fold(lesson.task.solution.clone(), change)).join("\n")
}

#[test]
fn another_right_answer_passes_and_a_wrong_one_is_explained() {
    let lesson = lesson("rematerialisation");
    let call = "  call void @do_work()\n";
    let by_hand =
        lesson.start.replace(call, "").replace("  %plane =", &format!("{call}  %plane ="));
    assert_eq!(lesson.complaints(&by_hand.replace("%cell", "%spot")), [""; 0]);
    assert_eq!(
        lesson.complaints(&by_hand.replace("%row, i64 %z", "%row, i64 %y")),
        ["With `%x=1` `%y=2` `%z=3`, it would store 7 in offset 82 of \
          object A where it should store 7 in offset 83 of object A."]
    );
}

#[test]
fn a_copy_must_carry_the_whole_word() {
    let stored = |new| told("statepoint-and-relocate", &[("store i64 %word,", new)]);
    assert_eq!(
        stored("store i64 2,"),
        "With `load#1=7`, it would store 2 in object B where it should store 7 in object B."
    );
    assert_eq!(
        stored("%low = trunc i64 %word to i32\nstore i32 %low,"),
        "It would store `i32 2` in `B` where it should store `i64 2` in `B`."
    );
    let widened = "%low = trunc i64 %word to i32\n%all = sext i32 %low to i64\nstore i64 %all,";
    assert!(stored(widened).starts_with("With `load#1="));
    let fill = "call void @llvm.memset.p1.i64(P %to.new, i8 0, i64 8, i1 false)\nret void";
    assert!(told("statepoint-and-relocate", &[("ret void", fill)]).contains("fill memory"));
}

#[test]
fn a_relocate_is_not_saved_by_hiding_the_pointer() {
    let hidden = "%bits = ptrtoint P %obj to i64\ncall void @do_work()
        %old = inttoptr i64 %bits to P \n%same = icmp eq P %old, %obj
        %either = select i1 %same, P %old, P %obj\n%at = getelementptr i8, P %either, i64 8";
    let changes = [("call void @do_work()", hidden), ("P %field", "P %at")];
    assert!(told("base-phis", &changes).starts_with("See line"));
}

#[test]
fn each_compare_must_be_of_the_right_pointers() {
    let told = |old, new| told("comparing-stale-pointers", &[(old, new)]);
    assert_eq!(
        told("i1 %empty)", "i1 false)"),
        "With `%b=@empty`, it would call `@report(false, false, false)` as a leaf \
         where it should call `@report(false, false, true)` as a leaf."
    );
    assert!(told("%b, @empty", "%a, @empty").starts_with("With `%a=@empty`"));
    assert!(told("freeze P %b", "freeze P %a").starts_with("With `%a=null`"));
    assert_eq!(told("\"gc-live\"(P %a)", "\"gc-live\"(P %b)"), "`%b` is relocated.");
}

#[test]
fn the_null_test_that_decides_must_come_before_the_cast() {
    let test = "%missing = icmp eq P %text, null";
    let unused = "%unused = icmp eq P %text, null
        %early = addrspacecast P %text to ptr\n%missing = icmp eq ptr %early, null";
    assert_eq!(
        told("address-spaces-and-null", &[(test, unused)]).split(", it ").next().unwrap(),
        "With `%text=null`, on a target where `addrspacecast` changes null"
    );
    let as_integer = "%bits = ptrtoint P %text to i64\n%missing = icmp eq i64 %bits, 0";
    assert_eq!(told("address-spaces-and-null", &[(test, as_integer)]), "");
}

#[test]
fn only_accesses_that_cannot_meet_may_change_places() {
    let (first, second) = ("  store i64 42, P %obj\n", "  store P %obj, ptr @latest\n");
    let both = format!("{second}{first}");
    assert_eq!(told("why-pointers-move", &[(first, ""), (second, &both)]), "");
    let late = format!("{first}  ret i64");
    assert_ne!(told("why-pointers-move", &[(first, ""), ("  ret i64", &late)]), "");
}

#[test]
fn a_rename_neither_loses_a_safepoint_nor_changes_the_type() {
    assert_ne!(told("hidden-roots", &[("@do_work", "@llvm.donothing")]), "");
    assert!(told("hidden-roots", &[("%next)", "%next, i1 %more)")]).starts_with("It has the type"));
}

#[test]
fn a_fix_is_offered_only_if_it_breaks_no_goal() {
    let offered = |name| {
        let Lesson { start, task, .. } = lesson(name);
        let found = crate::check(&start, &Default::default()).diagnostics;
        let fixes: Vec<_> = found.into_iter().flat_map(|found| found.fixes).collect();
        assert!(!fixes.is_empty());
        let vetted = vet_fixes(&start, &VetFixes { task, fixes });
        vetted.iter().map(|fix| apply(&start, fix)).collect::<Vec<_>>()
    };
    assert_eq!(offered("comparing-stale-pointers"), [""; 0]);
    let [fixed] = &offered("statepoint-and-relocate")[..] else { panic!() };
    assert_eq!(lesson("statepoint-and-relocate").complaints(fixed), [""; 0]);
}

#[test]
fn an_exercise_holds_each_function_to_its_solution() {
    use crate::api::page::ExerciseForm;
    use crate::lessons::make_exercise;
    let (first, Lesson { start, task, .. }) =
        (lesson("why-pointers-move"), lesson("base-and-derived"));
    let fresh = "declare ptr addrspace(1) @new()
        define i64 @fresh() gc \"statepoint-example\" {
          %p = call ptr addrspace(1) @new()
          %v = load i64, ptr addrspace(1) %p
          ret i64 %v
        }\n";
    let form = ExerciseForm {
        task: "Mend it.".into(),
        start: format!("{fresh}{start}"),
        solution: format!("{fresh}{}", task.solution),
        ..ExerciseForm::default()
    };
    let made = |form: &ExerciseForm| make_exercise(form, &first.task.settings);
    let exercise = made(&form).unwrap();
    let told =
        |text: &str| complaints(text, &exercise.rubric).into_iter().flatten().collect::<String>();
    assert_eq!(told(&form.solution), "");
    assert!(told(fresh).contains("no function `@third`"));
    let moved = fresh.replace("(1)", "(2)") + &task.solution;
    assert!(told(&moved).contains("`@fresh` should keep its pointers in address space 1"));
    let solved = made(&ExerciseForm { start: form.solution.clone(), ..form.clone() });
    assert!(solved.unwrap_err().contains("nothing to solve"));
    let wrong = made(&ExerciseForm { solution: form.start.clone(), ..form.clone() });
    assert!(wrong.unwrap_err().contains("The solution does not meet"));
}
