//! Functions whose pointers the checks know nothing about, because of their strategy.

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::strategy::{Statepoints, Strategy};
use crate::verify::finding::{Finding, Remedy, Words};

/// Whether the function has a GC pointer under a strategy that uses statepoints.
pub fn tracks_pointers(view: FunctionView, strategy: &Strategy) -> bool {
    let in_slots = view.body.insts.values().filter_map(|inst| match inst.op {
        Op::Alloca { allocated, .. } => Some(allocated),
        _ => None,
    });
    let mut types = locals(view).map(|value| view.type_of(value)).chain(in_slots);
    strategy.statepoints != Statepoints::Unused
        && types.any(|ty| strategy.holds_gc_pointer(&view.module.types, ty))
}

/// For a function with a `gc` clause and no tracked pointer in sight, if it has any pointer.
pub fn nothing_checked(view: FunctionView, strategy: &Strategy) -> Option<Finding> {
    let types = &view.module.types;
    let is_own = |inst: &Inst| {
        matches!(inst.op, Op::Alloca { .. } | Op::GetElementPtr(_) | Op::LandingPad { .. })
    };
    let is_pointer = |&value: &Value| {
        types.holds_pointer(view.type_of(value), |_| true)
            && !view.body.definition(value).is_some_and(is_own)
    };
    let space = |value| types.address_space(view.type_of(value)).filter(|&space| space != 0);
    let pointer = locals(view).filter(is_pointer).min_by_key(|&value| space(value).is_none())?;
    let (gc, name) = (&strategy.name, Words(view).name(pointer));
    let (why, help, remedy) = match &strategy.address_spaces {
        Some(spaces) if strategy.statepoints != Statepoints::Unused => {
            let spaces = Vec::from_iter(spaces.iter().map(u32::to_string)).join(" or ");
            let why = format!(
                "`{gc}` tracks only pointers in address space {spaces}, and this module has none"
            );
            let help = format!(
                "If {name} points to an object that can move, put it in that address space, or define the strategy to manage its own."
            );
            (why, help, space(pointer).map(Remedy::Manage))
        }
        _ => (
            format!("`{gc}` does not use statepoints"),
            "The checks know nothing of the roots that such a strategy finds.".into(),
            None,
        ),
    };
    let message = format!("nothing was checked in `@{}`: {why}", view.name());
    let note = Diagnostic::unsure(Code::NothingChecked, view.function.gc?.1, message).help(help);
    Some(Finding { diagnostic: Words(view).defined(note, pointer, "is not tracked"), remedy })
}

fn locals(view: FunctionView) -> impl Iterator<Item = Value> {
    (0..view.body.local_count()).map(move |local| view.body.local_at(local))
}
