//! GC pointers made from something of unknown origin that was held across a safepoint.

use rustc_hash::FxHashSet;

use super::Context;
use super::copies::Copies;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::{InstId, Op, Value};
use crate::verify::finding::{Finding, Remedy};
use crate::verify::graph::Use;
use crate::verify::origins::Source;

pub fn findings(context: &Context, copies: &Copies) -> Vec<Finding> {
    let origins = context.origins;
    let entries = context.graph.insts().filter(|&(id, inst)| {
        matches!(inst.op, Op::Cast(_))
            && origins.can_move(Value::Inst(id))
            && !origins.is_tracked(inst.operand(0))
            && !copies.contains(inst.operand(0))
    });
    let mut visited = FxHashSet::default();
    let findings = entries.filter_map(|(cast, _)| {
        let reliant = context.reliant_use(Value::Inst(cast))?;
        let (held, safepoint) = held_across(context, cast, &mut visited)?;
        Some(describe(context, cast, held, safepoint, reliant))
    });
    findings.collect()
}

/// A value from which the cast's operand is computed, and a safepoint that it crosses on the way.
fn held_across(
    context: &Context,
    cast: InstId,
    visited: &mut FxHashSet<InstId>,
) -> Option<(Value, InstId)> {
    let graph = context.graph;
    let mut pending = vec![Use { user: cast, index: 0 }];
    while let Some(at) = pending.pop() {
        let value = graph.operand(at).value;
        if !value.is_local() || context.origins.source(value) != Source::Heap {
            continue;
        }
        if let Some(safepoint) = context.epochs.crossed(value, graph.point(at)) {
            return Some((value, safepoint));
        }
        let Some(id) = value.inst().filter(|&id| visited.insert(id)) else { continue };
        let inst = &context.view.body[id];
        let inputs = graph.uses(id).map(|(at, _)| at);
        match inst.op {
            Op::Phi => pending.extend(inputs),
            Op::Select => pending.extend(inputs.skip(1)),
            Op::Binary(_) if inst.operand(1).is_local() => {}
            Op::Binary(_) | Op::Cast(_) | Op::GetElementPtr(_) | Op::Freeze => {
                pending.extend(inputs.take(1))
            }
            _ => {}
        }
    }
    None
}

fn describe(
    context: &Context,
    cast: InstId,
    held: Value,
    safepoint: InstId,
    reliant: Use,
) -> Finding {
    let Context { view, words, .. } = *context;
    let space = view.module.types.address_space(view.type_of(held));
    // Address space 0 is ordinary memory. Any other that is cast to GC pointers holds references.
    let reference_space = space.filter(|&space| space != 0);
    let crossed = format!(
        "{} becomes the GC pointer {}, but crossed {} untracked",
        words.name(held),
        words.name(Value::Inst(cast)),
        words.safepoint(safepoint)
    );
    let (severity, message, help) = match reference_space {
        Some(space) => (
            Severity::Warning,
            crossed,
            format!(
                "Cast it before the call, or have the strategy manage address space {space} too."
            ),
        ),
        None => (
            Severity::Note,
            format!(
                "{crossed}, which is safe only if it is not the address of an object that can move"
            ),
            "If it is such an address, cast it before the call.".into(),
        ),
    };
    let code = if space.is_some() { Code::PointerInOtherSpace } else { Code::PointerAsInteger };
    let diagnostic = Diagnostic::new(severity, code, view.body[cast].span, message);
    let diagnostic = words.collects(words.defined(diagnostic, held, "is defined here"), safepoint);
    Finding {
        diagnostic: words.used(diagnostic, reliant).help(help),
        remedy: reference_space.map(Remedy::Manage),
    }
}
