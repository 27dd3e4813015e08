//! Interior pointers that are stored, passed or returned, where the runtime forbids that.

use super::references::References;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::verify::finding::Words;
use crate::verify::hazards::interior::Finder;
use crate::verify::invocation::Invocation;
use crate::verify::{Safepoints, States};

pub fn interior_pointers(
    references: References,
    states: &States,
    safepoints: &Safepoints,
) -> Vec<Diagnostic> {
    let (view, runtime) = (references.graph.view, references.runtime);
    let is_slot = |pointer| {
        view.body
            .definition(references.object(pointer))
            .is_some_and(|it| matches!(it.op, Op::Alloca { .. }))
    };
    let stores =
        references.stores().filter(|store| !runtime.may_store_interior && !is_slot(store.pointer));
    let mut escapes = Vec::from_iter(stores.map(|store| (store.value, store.id, "stored")));
    for (id, inst) in references.graph.insts().filter(|_| !runtime.may_pass_interior) {
        // No collection sees what a leaf is given, and the rewrite gives an intrinsic the bases too.
        let call = Invocation::of(view.module, inst).filter(|call| {
            safepoints.calls.contains_key(&id)
                && call.callee().is_none_or(|it| it.intrinsic.is_none())
        });
        let barrier = call.as_ref().and_then(|call| call.routine(Some(runtime))?.barrier);
        let args = call.iter().flat_map(|call| call.args).enumerate();
        let args = args.filter(|(index, _)| barrier.is_none_or(|it| it.argument != *index));
        escapes.extend(args.map(|(_, &arg)| (arg, id, "passed")));
        escapes.extend(
            inst.operands
                .first()
                .filter(|_| inst.op == Op::Ret)
                .map(|&value| (value, id, "returned")),
        );
    }
    let (mut finder, words) = (Finder::new(states), Words(view));
    let warning = |(operand, user, how): (Operand, InstId, &str)| {
        let found = finder
            .interior(operand.value)
            .filter(|it| references.can_move(it.pointer))?
            .refined(states);
        let (name, base) = (words.name(operand.value), words.name(found.base));
        let message = format!(
            "{name} points inside {base} and is {how}, but the collector knows only the starts of objects"
        );
        let warning = Diagnostic::warning(
            Code::InteriorEscape,
            operand.span.or(view.body[user].span),
            message,
        );
        Some(words.defined(warning, found.pointer, "is made here").help(format!(
            "Hand on {base} and an offset. If the collector can find an object from a pointer into it, say so with \
             `\"gc-interior\"` in the description."
        )))
    };
    escapes.into_iter().filter_map(warning).collect()
}
