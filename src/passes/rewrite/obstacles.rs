//! Calls that have no statepoint form, and others on which `opt` crashes or writes invalid IR.

use super::{Options, Safepoint, wrap};
use crate::analysis::{CallClass, Cfg, Leaf, classify_call};
use crate::diagnostic::{Code, Diagnostic, Edit, Role};
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::source::Span;

const LEAF_HELP: &str = "If the call cannot collect, mark it `\"gc-leaf-function\"`.";

const INVALID: &str = "writes invalid IR here, and aborts";

pub fn check_calls(editor: &mut Editor, calls: &[InstId], options: &Options) {
    let refusals = shared_token_pads(editor.view(), calls);
    editor.diagnostics.extend(refusals.into_iter().flatten());
    for &call in calls {
        let refusals = [no_statepoint_form(editor.view(), call), funclet(editor.view(), call)];
        editor.diagnostics.extend(refusals.into_iter().flatten().flatten());
        check_atomic_copy(editor, call);
    }
    let insts = editor.body.walk().map(|(_, id)| &editor.body[id]);
    let admitted = insts.filter(|inst| options.admits(inst));
    let warnings: Vec<_> = admitted.filter_map(|inst| left_plain(editor.view(), inst)).collect();
    editor.diagnostics.extend(warnings);
}

/// The warning for a call that `opt` tries to wrap, although it cannot and need not.
fn left_plain(view: FunctionView, inst: &Inst) -> Option<Diagnostic> {
    let (call, class) = (inst.call()?, classify_call(view, inst)?);
    let how = match class {
        CallClass::Leaf(Leaf::InlineAsm) if call.kind == CallKind::CallBr => "crashes on `callbr`",
        CallClass::Leaf(Leaf::InlineAsm) => {
            "writes invalid IR here: it wraps inline assembly in a statepoint"
        }
        CallClass::MustTail => "writes invalid IR here: a statepoint cannot be `musttail`",
        _ => return None,
    };
    let why = match class {
        CallClass::MustTail => "the caller's frame is gone when it runs",
        _ => "assembly cannot be a safepoint",
    };
    let help = format!(
        "This rewrite leaves the call alone, since {why}. \
         Mark it `\"gc-leaf-function\"` and `opt` does the same."
    );
    let warning = Diagnostic::warning(Code::OptFails, inst.span, format!("`opt` 22 {how}"));
    let span = view.function.place(Span { start: inst.args_end, end: inst.args_end });
    let title = match class {
        CallClass::MustTail => {
            "Mark the call as a leaf, which is safe since this frame is gone by then"
        }
        _ => crate::diagnostic::MARK_AS_LEAF,
    };
    let edit = Edit { span, replacement: " \"gc-leaf-function\"".into() };
    Some(warning.help(help).fix(title, vec![edit]))
}

#[track_caller]
fn cannot(span: Span, message: impl Into<String>, way_out: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::CannotRewrite, span, message).help(way_out)
}

/// The error, and a warning that `opt` does no better.
fn refusal(error: Diagnostic, code: Code, opt: &str) -> [Diagnostic; 2] {
    let warning = Diagnostic::warning(code, error.span, format!("`opt` 22 {opt}"));
    let warning = Diagnostic { rule: error.rule, ..warning };
    [error, warning.help("What mends the error here mends that too.")]
}

fn no_statepoint_form(view: FunctionView, id: InstId) -> Option<[Diagnostic; 2]> {
    let (module, inst) = (view.module, &view.body[id]);
    let call = inst.call()?;
    let signature = module.types.signature(call.function_type)?;
    let is_variadic = signature.variadic && module.intrinsic_of(inst).is_none();
    let has = |keyword| call.attributes.params.iter().any(|&set| module.set_has(set, keyword));
    let is_special =
        |arg: &Operand| [Types::TOKEN, Types::METADATA].contains(&view.type_of(arg.value));
    let wrapper = format!("Call it through a function with fixed parameters. {LEAF_HELP}");
    let (message, way_out) = if is_variadic && signature.result != Types::VOID {
        ("a statepoint cannot wrap a variadic function that returns a value", wrapper.as_str())
    } else if is_variadic && has("sret") {
        ("a statepoint cannot pass an `sret` argument to a variadic function", wrapper.as_str())
    } else if has("inalloca") {
        ("a statepoint cannot pass an `inalloca` argument", LEAF_HELP)
    } else if module.set_has(call.attributes.function, "convergent")
        && module.has_bundle(inst, "convergencectrl")
    {
        (
            "a statepoint drops the `\"convergencectrl\"` bundle that this `convergent` call needs",
            LEAF_HELP,
        )
    } else if module.intrinsic_of(inst) == Some(Intrinsic::Deoptimize)
        && inst.args().iter().any(is_special)
    {
        (
            "the runtime's `__llvm_deoptimize` cannot take a token or metadata",
            "Pass ordinary values only.",
        )
    } else if wrap::directive::<u32>(module, call, wrap::PATCH_BYTES)
        .is_some_and(|bytes| bytes >= 1 << 31)
    {
        (
            "a statepoint cannot reserve 2^31 bytes or more for patching",
            "Lower `\"statepoint-num-patch-bytes\"`.",
        )
    } else {
        return None;
    };
    Some(refusal(cannot(inst.span, message, way_out), Code::OptFails, INVALID))
}

fn funclet(view: FunctionView, id: InstId) -> Option<[Diagnostic; 2]> {
    let body = view.body;
    let pad = &body[body.first_non_phi(body[id].successors().nth(1)?)?];
    (!matches!(pad.op, Op::LandingPad { .. })).then(|| {
        let message = "a statepoint can unwind only to a `landingpad`, not to a funclet";
        let way_out =
            format!("Use a personality that unwinds with `landingpad token`. {LEAF_HELP}");
        let error = cannot(body[id].span, message, way_out);
        refusal(
            error.label(Role::Other, pad.span, "it unwinds to this"),
            Code::OptFails,
            "crashes here",
        )
    })
}

/// Each invoke gets a pad of its own, and no phi can merge their tokens again.
fn shared_token_pads(view: FunctionView, calls: &[InstId]) -> Vec<[Diagnostic; 2]> {
    let body = view.body;
    let pad_of =
        |call: &Inst| body.first_non_phi(call.successors().nth(1).filter(|_| call.is_invoke())?);
    let is_token_pad = |&pad: &InstId| {
        matches!(body[pad].op, Op::LandingPad { .. }) && body[pad].ty == Types::TOKEN
    };
    let pads = calls.iter().filter_map(|&call| pad_of(&body[call])).filter(is_token_pad);
    let mut invokes: IndexMap<_, u32> = pads.map(|pad| (pad, 0)).collect();
    for last in
        body.layout.iter().filter(|_| !calls.is_empty()).filter_map(|&block| body.terminator(block))
    {
        if let Some(count) = pad_of(&body[last]).and_then(|pad| invokes.get_mut(&pad)) {
            *count += 1;
        }
    }
    invokes.retain(|_, count| *count > 1);
    if invokes.is_empty() {
        return Vec::new();
    }
    let refuse = |used: &Operand| {
        let pad = used.value.inst()?;
        let count = invokes.swap_remove(&pad)?;
        let message =
            format!("{count} invokes share this `landingpad token`, so its value cannot be used");
        let way_out = "The rewrite gives each invoke a pad of its own, and tokens cannot be merged. \
                       Give each invoke its own pad and its own copy of the use or, if that is a \
                       `resume`, call the runtime to throw again and end with `unreachable`.";
        let error =
            cannot(body[pad].span, message, way_out).label(Role::Use, used.span, "it is used here");
        Some(refusal(error, Code::OptFails, INVALID))
    };
    body.in_order().flat_map(|(_, inst)| inst.uses()).filter_map(refuse).collect()
}

/// The rewrite needs the intrinsic `name` with the type `ty`, but that name means something else.
pub fn name_taken(editor: &mut Editor, name: Symbol, ty: TypeId) {
    let (module, view) = (editor.module, editor.view());
    let result = module.types.signature(ty).map(|signature| signature.result);
    let call =
        view.body.in_order().find(|(_, inst)| inst.call().is_some() && Some(inst.ty) == result);
    let message = format!(
        "this needs `@{}` with the type `{}`, but the module has that name for another type",
        &module.symbols[name],
        crate::syntax::type_text(module, ty)
    );
    let way_out = "A packed and a plain struct with the same fields are spelled alike in the name. \
                   Make one of them a named type, or remove the other declaration.";
    let error =
        cannot(call.map_or(view.function.name_span, |(_, call)| call.span), message, way_out);
    editor.diagnostics.extend(refusal(
        error,
        Code::OptFails,
        "can write invalid IR here, and abort",
    ));
}

fn check_atomic_copy(editor: &mut Editor, id: InstId) {
    let inst = &editor.body[id];
    if !matches!(
        editor.module.intrinsic_of(inst),
        Some(Intrinsic::AtomicMemcpy | Intrinsic::AtomicMemmove)
    ) {
        return;
    }
    let (pointers, size) = ([inst.operands[0], inst.operands[1]], inst.operands[3]);
    if !matches!(editor.module.as_int(size.value), Some(1 | 2 | 4 | 8 | 16)) {
        let error = cannot(
            size.span.or(inst.span),
            "only the element sizes 1, 2, 4, 8 and 16 have a copy routine that can collect",
            format!("Copy smaller elements. {LEAF_HELP}"),
        );
        editor.diagnostics.extend(refusal(
            error,
            Code::OptMiscompiles,
            "silently calls the routine for another size",
        ));
    }
    for pointer in pointers.into_iter().filter(|pointer| pointer.value.is_local()) {
        if editor.module.types.address_space(editor.type_of(pointer.value)) == Some(0) {
            editor.opt_fails(
                pointer.span,
                &format!(
                    "crashes when it seeks the base of the unmanaged pointer `{}`",
                    editor.text(pointer.value)
                ),
                &format!("This rewrite passes it as its own base, with offset 0. {LEAF_HELP}"),
            );
        }
    }
}

pub fn check_live_values(editor: &mut Editor, safepoints: &[Safepoint]) {
    let mut warned = IndexSet::default();
    for safepoint in safepoints {
        let Some(first) = safepoint.relocated().next() else { continue };
        let (body, call) = (&editor.body, &editor.body[safepoint.call]);
        let pad = call.successors().nth(1).and_then(|unwind| body.first_non_phi(unwind));
        if let Some(pad) = pad.filter(|&pad| body[pad].ty != Types::TOKEN) {
            let message = format!(
                "this `landingpad` must have type `token`, because `{}` is relocated after it",
                editor.text(first.value)
            );
            let way_out = "Write `landingpad token`, and fetch the exception from the runtime. In place of \
                           `resume`, which `llc` cannot compile for a token, call the runtime to throw it \
                           again, and end with `unreachable`.";
            let error = cannot(body[pad].span, message, way_out);
            let error = error.label(Role::Safepoint, call.span, "this invoke unwinds to it");
            editor.diagnostics.extend(refusal(error, Code::OptFails, INVALID));
        }
        for live in safepoint.relocated() {
            let ty = &editor.module.types[editor.type_of(live.value)];
            if matches!(ty, Type::Vector { scalable: true, .. }) && warned.insert(live.value) {
                let name = editor.text(live.value);
                let how = format!(
                    "writes invalid IR here: it relocates the scalable vector `{name}` as a fixed one"
                );
                let way_around = "Use a fixed-width vector, or do not keep it across a call.";
                editor.opt_fails(editor.body.span_of(live.value), &how, way_around);
            }
        }
    }
}

/// LLVM acts as if a leaf invoke defined its result on every entry to the normal block, so a phi
/// there misses it, and a back edge brings the old address back.
pub fn check_leaf_invokes(
    editor: &mut Editor,
    cfg: &Cfg,
    relocated: &[Value],
    phis: &[(BlockId, usize, InstId)],
) {
    for (variable, &value) in relocated.iter().enumerate() {
        let body = &editor.body;
        let Some(normal) = body.definition(value).and_then(|inst| inst.successors().next()) else {
            continue;
        };
        let reads_it = |&phi: &InstId| body[phi].incoming().any(|(input, _)| input.value == value);
        if cfg.unique_predecessor(normal).is_none()
            && (body.phis(normal).iter().any(reads_it)
                || phis.iter().any(|phi| (phi.0, phi.1) == (normal, variable)))
        {
            let message = format!(
                "`opt` 22 silently miscompiles `{}`, the result of a leaf invoke that leads straight into a loop",
                editor.text(value)
            );
            let warning = Diagnostic::warning(Code::OptMiscompiles, body.span_of(value), message);
            editor.diagnostics.push(warning.help(
                "This rewrite carries it round the loop. For `opt`, give the invoke a normal block of its own.",
            ));
        }
    }
}
