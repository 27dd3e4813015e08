//! What a call loses or promises wrongly.

use crate::analysis::{Stripping, strip_casts};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::strategy::Strategy;
use crate::verify::ReachableCode;
use crate::verify::finding::{MAX_FINDINGS, Words};
use crate::verify::invocation::Invocation;

/// Calls that pass or get a GC pointer where their callee has none, or the other way round.
pub fn mismatched_calls(graph: &ReachableCode, strategy: &Strategy) -> Vec<Diagnostic> {
    let (view, types) = (graph.view, &graph.view.module.types);
    let warnings = graph.insts().filter_map(|(_, inst)| {
        let call = Invocation::of(view.module, inst)?;
        let callee = call.callee().filter(|callee| !callee.span.is_empty())?;
        let own = types.signature(callee.ty).filter(|&own| own != call.signature)?;
        let arguments = call
            .args
            .iter()
            .zip(&own.params)
            .map(|(arg, &ty)| (Some(arg), view.type_of(arg.value), ty));
        let result = (call.result != Types::VOID).then_some((None, call.result, own.result));
        let holds = |ty| strategy.holds_gc_pointer(types, ty);
        let is_null = |arg: Option<&Operand>| arg.is_some_and(|arg| view.module.is_zero(arg.value));
        let (arg, here, _) = arguments
            .chain(result)
            .find(|&(arg, here, there)| holds(here) != holds(there) && !is_null(arg))?;
        let (name, words) = (&view.module.symbols[callee.name], Words(view));
        let [is, but] = if holds(here) { ["a", "no"] } else { ["no", "a"] };
        let message = match arg {
            Some(arg) => format!(
                "{} is {is} GC pointer, but `@{name}` takes {but} GC pointer here",
                words.name(arg.value)
            ),
            None => {
                format!("this call expects {is} GC pointer, but `@{name}` returns {but} GC pointer")
            }
        };
        let span = arg.map_or(inst.span, |arg| arg.span.or(inst.span));
        let warning = Diagnostic::warning(Code::CallTypeMismatch, span, message)
            .label(
                Role::Definition,
                view.function.refer_to(callee, callee.name_span),
                "the callee's own type",
            )
            .help("Only one side tells the collector of the pointer. Give both the same type.");
        Some(warning.help("LLVM accepts a call of any type."))
    });
    warnings.take(MAX_FINDINGS).collect()
}

/// The bundles of `call` that its statepoint does not get.
pub fn dropped_bundles(view: FunctionView, strategy: &Strategy, call: &Inst) -> Vec<Diagnostic> {
    let bundles = call.call().into_iter().flat_map(|call| call.bundle_ranges());
    let dropped = bundles.filter(|(bundle, range)| match bundle.tag {
        Symbol::DEOPT | Symbol::GC_TRANSITION => false,
        // The GC pointers in it are live, so they are listed again.
        Symbol::GC_LIVE => {
            let mut types =
                call.operands[range.clone()].iter().map(|input| view.type_of(input.value));
            types.any(|ty| !strategy.is_gc_type(&view.module.types, ty))
        }
        _ => true,
    });
    let warning = |(bundle, _): (Bundle, _)| {
        let tag = &view.module.symbols[bundle.tag];
        let message = format!("the rewrite drops the `\"{tag}\"` bundle when it wraps this call");
        Diagnostic::warning(Code::BundleDropped, bundle.span.or(call.span), message).help(
            "A statepoint keeps only `\"deopt\"` and `\"gc-transition\"`. Lower the bundle before \
             the rewrite, or mark the call `\"gc-leaf-function\"` if it never collects.",
        )
    };
    dropped.map(warning).collect()
}

/// `nonnull` arguments whose only proof lies on the far side of an `addrspacecast`.
pub fn nonnull_across_casts(view: FunctionView) -> Vec<Diagnostic> {
    let (module, words) = (view.module, Words(view));
    let mut notes = Vec::new();
    for (_, id) in view.body.walk() {
        let inst = &view.body[id];
        let Some(call) = inst.call() else { continue };
        let (callee, first) = match Statepoint::of(module, inst) {
            Some(statepoint) => (statepoint.target(), Statepoint::FIRST_ARG),
            None => (inst.callee(), 0),
        };
        let callee = callee.and_then(|callee| module.as_function(callee.value));
        for (index, arg) in inst.args().iter().enumerate().skip(first) {
            let declared = callee.map(|id| module.functions[id].attributes.param(index - first));
            let mut sets = declared.into_iter().chain([call.attributes.param(index)]);
            if !sets.any(|set| is_nonnull(view, set)) {
                continue;
            }
            let [near, far] = [Stripping::SameRepresentation, Stripping::Everything]
                .map(|how| strip_casts(view, arg.value, how));
            if near != far && is_known_nonnull(view, far) && !is_known_nonnull(view, near) {
                let message = format!(
                    "{} is passed as `nonnull`, but only {} is known to be, and an `addrspacecast` \
                     may turn it into null",
                    words.name(arg.value),
                    words.name(far)
                );
                let note = Diagnostic::note(Code::NonnullAcrossCast, arg.span, message);
                notes.push(words.defined(note, near, "may have other bits than its operand").help(
                    "Check for null after the cast, or keep `nonnull` only if the target maps no \
                     valid address to null.",
                ));
            }
        }
    }
    notes
}

fn is_nonnull(view: FunctionView, set: AttributeSetId) -> bool {
    view.module.attribute_sets[set].has_keyword(Symbol::NONNULL)
}

fn is_known_nonnull(view: FunctionView, value: Value) -> bool {
    let module = view.module;
    let promises = |set| {
        let dereferenceable = module.symbols.get("dereferenceable");
        is_nonnull(view, set)
            || dereferenceable.is_some_and(|key| module.attribute_sets[set].has_keyword(key))
    };
    match value {
        Value::Param(id) => promises(view.function.attributes.param(id.index())),
        Value::Const(id) => matches!(module.constants[id].kind, ConstantKind::Global(_)),
        Value::Inst(id) => match &view.body[id].op {
            Op::Alloca { .. } => true,
            Op::Load(_) => {
                module.attachments[view.body[id].metadata].get(Symbol::NONNULL).is_some()
            }
            Op::Call(call) => {
                promises(call.attributes.result)
                    || module
                        .callee_of(&view.body[id])
                        .is_some_and(|callee| promises(callee.attributes.result))
            }
            _ => false,
        },
        Value::Block(_) => false,
    }
}
