//! Valid IR that `llc` 22 cannot compile.

use std::cell::LazyCell;

use crate::analysis::Cfg;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{FunctionView, Inst, Op, Statepoint, Symbol, Types};

/// The architectures for which `llc` writes an object file with a statepoint, as triples spell them.
const WORKING: [&str; 13] = [
    "x86_64",
    "x86_64h",
    "amd64",
    "aarch64",
    "aarch64_be",
    "aarch64_32",
    "arm64",
    "arm64e",
    "arm64ec",
    "arm64_32",
    "riscv64",
    "riscv64be",
    "loongarch64",
];
/// Of those, the ones that can lower a GC transition.
const WITH_TRANSITIONS: [&str; 3] = ["x86_64", "x86_64h", "amd64"];
const GC_TRANSITION_FLAG: i128 = 1;

/// The first call of the function that its module's target cannot lower.
pub fn unsupported_target(view: FunctionView) -> Option<Diagnostic> {
    let module = view.module;
    let triple = &module.symbols[module.triple?];
    let architecture = triple.split('-').next().filter(|it| !it.is_empty())?;
    let works = WORKING.contains(&architecture) && !triple.ends_with("ilp32");
    if works && WITH_TRANSITIONS.contains(&architecture) {
        return None;
    }
    let is_unsupported = |inst: &Inst| match Statepoint::of(module, inst) {
        Some(statepoint) => {
            !works
                || statepoint
                    .int(Statepoint::FLAGS)
                    .is_some_and(|flags| flags & GC_TRANSITION_FLAG != 0)
        }
        // `llc` makes a statepoint of such a call.
        None => {
            !works && inst.bundle(Symbol::DEOPT).is_some() && module.intrinsic_of(inst).is_none()
        }
    };
    let call = reachable(view, is_unsupported).next()?;
    let (what, help) = match works {
        true => (
            "a GC transition",
            "Only x86-64 has them. Drop the `\"gc-transition\"` bundle and the statepoint's flag 1, and \
             make the transition in a function that is called instead.",
        ),
        false => (
            "a statepoint",
            "It writes object files with statepoints for x86-64, AArch64, 64-bit RISC-V and 64-bit \
             LoongArch. Elsewhere, keep the roots in a shadow stack, as `gc \"shadow-stack\"` does.",
        ),
    };
    let message = format!("`llc` 22 cannot compile {what} for the target `{triple}`");
    Some(Diagnostic::warning(Code::UnsupportedTarget, call.span, message).help(help))
}

pub fn resumed_tokens(view: FunctionView) -> Vec<Diagnostic> {
    let is_resumed =
        |inst: &Inst| inst.op == Op::Resume && view.type_of(inst.operand(0)) == Types::TOKEN;
    let warning = |resume: &Inst| {
        Diagnostic::warning(
            Code::LlcFails,
            resume.span,
            "`llc` 22 crashes on a `resume` of a `token`",
        )
        .help(
            "A token does not hold the exception. Have the runtime throw it again: \
             `call void @rethrow()`, and then `unreachable`.",
        )
    };
    reachable(view, is_resumed).map(warning).collect()
}

/// Code generation drops the others before it looks at them.
fn reachable<'a>(
    view: FunctionView<'a>,
    is_wanted: impl Fn(&Inst) -> bool,
) -> impl Iterator<Item = &'a Inst> {
    let cfg = LazyCell::new(move || Cfg::new(view.body));
    let insts = view.body.walk().map(move |(block, id)| (block, &view.body[id]));
    insts
        .filter(move |&(block, inst)| is_wanted(inst) && cfg.is_reachable(block))
        .map(|(_, inst)| inst)
}
