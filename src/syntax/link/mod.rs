//! Resolves what may be defined later in the text than it is used. Lenient reading makes up for
//! what is never defined, where strict reading reports it.

mod debug_calls;
mod globals;
mod groups;
mod intrinsics;
mod lifetimes;
mod metadata;
mod types;

use super::Mode;
use super::assumptions::Assumption;
use super::parse::{State, suggest};
use super::spelling::{closest, excerpt};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Symbol;
use crate::source::Span;

pub fn link(state: &mut State, mode: Mode) {
    groups::expand(state, mode);
    intrinsics::declare_and_rename(state);
    globals::resolve(state, mode);
    types::resolve(state, mode);
    if state.has_debug_calls {
        debug_calls::upgrade(&mut state.module);
    }
    metadata::resolve(state, mode);
    if mode == Mode::Lenient {
        lifetimes::upgrade(state);
    }
    comdats(state, mode);
}

fn comdats(state: &mut State, mode: Mode) {
    for (name, span) in std::mem::take(&mut state.mentions.comdats) {
        if !state.comdats.contains_key(&name) {
            let known = |state: &State| state.comdats.keys().copied().collect();
            let text = state.module.symbols[name].to_owned();
            missing(state, mode, Assumption::Comdat, ('$', &text), span, known);
            let line = state.module.symbols.intern(&format!("${text} = comdat any"));
            state.module.preamble.push(line);
        }
    }
}

/// Reports or notes a name that is never defined. `known` gives those of its kind that are.
fn missing(
    state: &mut State,
    mode: Mode,
    assumption: Assumption,
    (sigil, name): (char, &str),
    span: Span,
    known: impl FnOnce(&State) -> Vec<Symbol>,
) {
    /// Looking for a likely name takes a pass over all names, so it is done only so often.
    const SEARCHES: usize = 8;
    state.missing_names += 1;
    let known = if state.missing_names <= SEARCHES { known(state) } else { Vec::new() };
    let meant = closest(name, known.iter().map(|&other| &state.module.symbols[other]));
    let (name, meant) =
        (format!("{sigil}{}", excerpt(name)), meant.map(|meant| format!("{sigil}{meant}")));
    if mode == Mode::Lenient {
        state.assumptions.record(assumption, span);
        let hint = meant.map(|meant| format!("by `{name}`, did you mean `{meant}`?"));
        state.assumptions.hints.extend(hint);
    } else if state.missing_names <= SEARCHES {
        let error =
            Diagnostic::error(Code::UndefinedName, span, format!("`{name}` is not defined"));
        state.errors.push(match meant {
            Some(meant) => suggest(error, span, &meant),
            None => error,
        });
    }
}
