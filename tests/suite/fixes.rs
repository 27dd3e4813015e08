//! The fixes of stale uses among invokes.

use statepoint_playground::api::{Report, Settings, Severity};

use crate::support::try_fixes;

const POINTER: &str = "ptr addrspace(1)";
const INVOKE: &str = "invoke token (i64, i32, ptr, i32, i32, ...) \
    @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, \
    i32 0, i32 0, i32 0, i32 0)";

fn check(source: &str) -> Report {
    statepoint_playground::check(source, &Settings::default())
}

/// A tangle of invokes, each with a landing pad of its own, in which `%p` is never relocated.
fn tangle(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let last = rng.usize(2..=5);
    // Each block's name, its last instruction, and where it goes other than by unwinding.
    let mut blocks = Vec::new();
    for n in 0..=last {
        let [a, b] = [(); 2].map(|()| format!("b{}", rng.usize(1..=last)));
        if rng.bool() {
            let invoke = format!("%t{n} = {INVOKE} to label %{a} unwind label %pad{n}");
            let pad = format!("%caught{n} = landingpad token cleanup\n  br label %{b}");
            blocks.extend([(format!("b{n}"), invoke, vec![a]), (format!("pad{n}"), pad, vec![b])]);
        } else {
            blocks.push((format!("b{n}"), format!("br i1 %c, label %{a}, label %{b}"), vec![a, b]));
        }
    }
    let mut body = String::new();
    for (name, end, _) in &blocks {
        let edges = blocks.iter().flat_map(|(from, _, all)| all.iter().map(move |to| (from, to)));
        let inputs =
            edges.filter(|&(_, to)| to == name).map(|(from, _)| format!("[ %p, %{from} ]"));
        let inputs = inputs.collect::<Vec<_>>().join(", ");
        body += &match rng.usize(..3) {
            1 if !inputs.is_empty() => format!(
                "{name}:\n  %m{name} = phi {POINTER} {inputs}\n  store i8 0, {POINTER} %m{name}\n"
            ),
            2 if !inputs.is_empty() => format!("{name}:\n  store i8 0, {POINTER} %p\n"),
            _ => format!("{name}:\n"),
        };
        body += &format!("  {end}\n");
    }
    format!(
        "define void @f({POINTER} %p, i1 %c) gc \"coreclr\" personality ptr @work {{\n{body}}}\n\
         declare void @work()\n"
    )
}

#[test]
fn where_no_landing_pad_is_shared_every_stale_use_has_a_fix_that_works() {
    let mut fixed = 0;
    for seed in 0..100 {
        let source = tangle(seed);
        let report = check(&source);
        for found in report.diagnostics.iter().filter(|found| found.severity == Severity::Error) {
            assert_eq!(found.fixes.len(), 1, "{source}{found:?}");
            fixed += 1;
        }
        try_fixes(&report, &source, check).unwrap_or_else(|problem| panic!("{source}{problem}"));
    }
    assert!(fixed > 50, "only {fixed} stale uses were tried");
}

#[test]
fn a_stale_use_without_a_fix_says_why() {
    let report = check(include_str!("../files/states/no-fix-after-an-invoke.ll"));
    assert_eq!(report.diagnostics.len(), 2);
    for (found, why) in report.diagnostics.iter().zip(["pad of its own", "`landingpad token`"]) {
        assert!(found.fixes.is_empty() && found.help.last().unwrap().contains(why), "{found:?}");
    }
}
