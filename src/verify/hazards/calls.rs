//! Calls that collect without being statepoints, and what a call loses or promises wrongly.

use rustc_hash::FxHashMap;

use super::leaves::FalseLeaf;
use super::{Compilation, Context};
use crate::analysis::{CallClass, Leaf, Stripping, classify_call, strip_casts};
use crate::diagnostic::{Code, Diagnostic, Role, Severity};
use crate::ir::{
    AttributeSetId, Bundle, ConstantKind, DenseId, FunctionView, IndexMap, Inst, InstId, Op,
    Statepoint, Symbol, Value,
};
use crate::strategy::Strategy;
use crate::verify::finding::{Finding, MAX_FINDINGS, Remedy, Words};
use crate::verify::{States, Use};

const NO_BUILTIN: &str = "Put `nobuiltin` on the call, or give the function another name.";

/// False leaves and, in a function that has statepoints of its own, calls left plain among them.
pub(super) fn unreported_safepoints(
    context: &Context,
    compilation: &Compilation,
    false_leaves: &IndexMap<InstId, FalseLeaf>,
) -> Vec<Finding> {
    let has_statepoints = context.states.epochs.has_safepoints();
    let calls = context.graph.insts().map(|(id, _)| id);
    let calls: Vec<_> = calls
        .filter(|id| {
            false_leaves.contains_key(id)
                || (has_statepoints && compilation.safepoints.contains(id))
        })
        .collect();
    let held = if calls.is_empty() { FxHashMap::default() } else { held_across(context) };
    let findings = calls.into_iter().filter_map(|call| {
        let held =
            held.get(&call).and_then(|&value| Some((value, use_after(context, value, call)?)));
        let mut finding = match false_leaves.get(&call) {
            Some(&leaf) => false_leaf(context, call, leaf, held.map(|(value, _)| value)),
            None => unwrapped(context, compilation, call, held?.0),
        };
        if let Some((value, at)) = held {
            let words = context.words;
            let diagnostic = words.defined(finding.diagnostic, value, "is defined here");
            finding.diagnostic = words.used(words.collects(diagnostic, call), at);
        }
        Some(finding)
    });
    findings.take(MAX_FINDINGS).collect()
}

/// For each safepoint, one GC pointer that is defined before it and used after it.
fn held_across(context: &Context) -> FxHashMap<InstId, Value> {
    let Context { graph, epochs, view, .. } = context;
    let mut held = FxHashMap::default();
    let locals = (0..view.body.local_count()).map(|local| view.body.local_at(local));
    for value in locals.filter(|&value| context.origins.can_move(value)) {
        let uses = context.users(value).iter().filter(|&&at| !context.states.is_null_test(at));
        let ends = uses.map(|&at| epochs.at(graph.point(at)));
        for (_, start) in
            epochs.between(graph, epochs.of(value), ends).filter(|(_, start)| start.join.is_none())
        {
            held.entry(start.safepoint).or_insert(value);
        }
    }
    held
}

fn use_after(context: &Context, value: Value, call: InstId) -> Option<Use> {
    let Context { graph, epochs, .. } = context;
    let after = epochs.of(Value::Inst(call));
    context.users(value).iter().copied().find(|&at| {
        let mut passed = epochs.between(graph, epochs.of(value), [epochs.at(graph.point(at))]);
        !context.states.is_null_test(at) && passed.any(|(epoch, _)| epoch == after)
    })
}

fn unwrapped(context: &Context, compilation: &Compilation, call: InstId, held: Value) -> Finding {
    let words = context.words;
    let message = format!(
        "{} is neither a statepoint nor a leaf, and {} is live across it",
        words.safepoint(call),
        words.name(held)
    );
    let (module, inst) = (context.view.module, &context.view.body[call]);
    let mut places = module
        .callee_of(inst)
        .map(|callee| callee.span)
        .into_iter()
        .chain([context.view.function.place(inst.span)]);
    let (severity, message) = match places.any(|place| module.unknown_attributes.contains(&place)) {
        true => (Severity::Note, message + ", unless its missing attribute group makes it a leaf"),
        false => (Severity::Warning, message),
    };
    let diagnostic = Diagnostic::new(severity, Code::UnwrappedCall, inst.span, message)
    .help(
        "Other calls here are statepoints. Wrap this one too, by hand or by running the rewrite, \
         or mark it `\"gc-leaf-function\"` if it never collects.",
    )
    .help("LLVM's safepoint verifier takes only statepoints for safepoints, so it accepts this.");
    let may_be_leaf = compilation.collecting.reached_by(module, inst).is_none();
    Finding { diagnostic, remedy: may_be_leaf.then_some(Remedy::MarkLeaf(call)) }
}

fn false_leaf(context: &Context, call: InstId, leaf: FalseLeaf, held: Option<Value>) -> Finding {
    let (words, inner) = (context.words, context.view.module.view(leaf.safepoint.function));
    let (why, remedy, help) = match leaf.why {
        Leaf::Library => {
            ("is a leaf because of its C library name", Remedy::NoBuiltin(call), NO_BUILTIN)
        }
        _ => (
            "is marked as a leaf",
            Remedy::UnmarkLeaf(call),
            "Remove `\"gc-leaf-function\"`, or make sure that nothing the callee calls can collect.",
        ),
    };
    let (severity, consequence) = match held {
        Some(held) => (Severity::Warning, format!(", and {} is not relocated", words.name(held))),
        None => (Severity::Note, String::new()),
    };
    let message = format!(
        "{} {why}, but it reaches {} in `@{}`{consequence}",
        words.safepoint(call),
        Words(inner).safepoint(leaf.safepoint.call),
        inner.name()
    );
    let inside =
        context.view.function.refer_to(inner.function, inner.body[leaf.safepoint.call].span);
    let diagnostic = Diagnostic::new(
        severity,
        Code::LeafReachesSafepoint,
        context.view.body[call].span,
        message,
    )
    .label(Role::Other, inside, "the safepoint inside")
    .help(help)
    .help("LLVM trusts a leaf; neither the rewrite nor its safepoint verifier looks inside.");
    Finding { diagnostic, remedy: Some(remedy) }
}

/// A function that returns GC pointers probably allocates, whatever the C library's does.
pub(super) fn library_allocators(states: &States) -> Vec<Finding> {
    let view = states.graph.view;
    let calls = states.graph.insts().filter(|&(id, inst)| {
        inst.call().is_some()
            && view.module.types.address_space(inst.ty).is_some_and(|space| space != 0)
            && states.origins.is_tracked(Value::Inst(id))
            && view.module.callee_of(inst).is_some_and(|callee| !callee.is_defined())
            && classify_call(view, inst) == Some(CallClass::Leaf(Leaf::Library))
    });
    let note = |(id, inst): (InstId, &Inst)| {
        let message = format!(
            "{} returns a GC pointer, but is a leaf because of its C library name, which is safe only if it never collects",
            Words(view).safepoint(id)
        );
        let diagnostic =
            Diagnostic::note(Code::LeafReachesSafepoint, inst.span, message).help(NO_BUILTIN);
        Finding { diagnostic, remedy: Some(Remedy::NoBuiltin(id)) }
    };
    calls.map(note).take(MAX_FINDINGS).collect()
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
