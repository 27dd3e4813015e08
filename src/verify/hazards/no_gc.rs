//! Functions that look as if they were meant to name a GC.

use crate::analysis::{CallClass, classify_call};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Symbol;
use crate::verify::finding::{Words, add_gc_name};
use crate::verify::{Epochs, States};

/// A note if the function names no GC, and keeps a would-be GC pointer across a call.
pub fn forgotten_gc(states: &States) -> Option<Diagnostic> {
    let (graph, view) = (&states.graph, states.graph.view);
    let attributes = &view.module.attribute_sets[view.function.attributes.function];
    if view.function.gc.is_some() || attributes.string(Symbol::GC_LEAF_FUNCTION).is_some() {
        return None;
    }
    let uses = graph.insts().flat_map(|(id, _)| graph.uses(id));
    let mut uses = uses.filter(|&(_, value)| states.origins.can_move(value)).peekable();
    uses.peek()?;
    let epochs =
        Epochs::new(graph, |_, inst| classify_call(view, inst) == Some(CallClass::Safepoint));
    let (value, call) =
        uses.find_map(|(at, value)| Some((value, epochs.crossed(value, graph.point(at))?)))?;
    let words = Words(view);
    let (function, name, place) = (view.name(), words.name(value), words.safepoint(call));
    let message = format!("`@{function}` names no GC, so {name} is not relocated at {place}");
    let note = Diagnostic::note(Code::NotRewritten, view.function.name_span, message);
    let note = words.collects(words.defined(note, value, "is defined here"), call);
    Some(add_gc_name(note, view.function))
}
