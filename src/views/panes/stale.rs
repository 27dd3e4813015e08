//! Marks on unrelocated and poisoned pointers, where they are defined and where they are used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::function::PaneFunction;
use crate::api::page::{Mark, MarkKind};
use crate::driver::Session;
use crate::ir::{Statepoint, Value};
use crate::source::LineIndex;
use crate::verify::{State, Use};

/// The function's function must be well-formed. `source` gives the line numbers that labels name.
pub fn marks(session: &Session, function: &PaneFunction, source: &LineIndex) -> Vec<Mark> {
    let view = function.view;
    if view.body.in_order().all(|(_, inst)| Statepoint::of(view.module, inst).is_none()) {
        return Vec::new();
    }
    let states = session.states(view);
    let illegal: FxHashMap<_, _> =
        states.illegal_uses.iter().map(|found| (found.at, found)).collect();
    let mut used_stale: FxHashSet<_> = illegal.values().map(|found| found.definition).collect();

    let mut marks = Vec::new();
    for named in function.values.iter().filter(|named| named.value.is_local()) {
        let Some(at) = named.user.map(|(user, index)| Use { user, index }) else { continue };
        let found = illegal.get(&at);
        let state = found.map(|found| found.state).or_else(|| states.of_use(at));
        let Some((kind, word, meaning)) = state.and_then(describe) else { continue };
        used_stale.insert(named.value);
        let name = (function.name)(named.value);
        marks.push(match found {
            Some(found) => {
                let spans = [view.body.span_of(found.definition), view.body[found.safepoint].span];
                let [defined, safepoint] = spans.map(|span| source.line(view.function.place(span).start));
                let since = if found.state == State::Poisoned { "by" } else { "since" };
                let hint = format!(
                    "`{name}` is defined on line {defined}, and left {word} by the statepoint on line {safepoint}."
                );
                function.mark(named.span, kind, Some(format!("{word} {since} line {safepoint}"))).hint(hint)
            }
            None => {
                // An instruction that is stale itself says so, and one label to a line is enough.
                let says_so =
                    states.of_definition(Value::Inst(at.user)).and_then(describe).is_some();
                let hint = format!("`{name}` {meaning} This use alone is legal.");
                let label = (!says_so).then(|| format!("{name} {word}"));
function.mark(named.span, kind, label).hint(hint)
            }
        });
    }
    for named in function.values.iter().filter(|it| it.user.is_none() && it.value.is_local()) {
        let name = || (function.name)(named.value);
        if let Some((kind, word, meaning)) = states.of_definition(named.value).and_then(describe) {
            let mark = function.mark(named.span, kind, Some(word.into()));
            marks.push(mark.hint(format!("`{}` {meaning}", name())));
        } else if used_stale.contains(&named.value) {
            let hint = format!("`{}` is good here, but is used again after a statepoint.", name());
            let label = Some("unrelocated later".into());
            marks.push(function.mark(named.span, MarkKind::Unrelocated, label).hint(hint));
        }
    }
    marks
}

/// A stale state's mark, its name, and what it says of a value.
fn describe(state: State) -> Option<(MarkKind, &'static str, &'static str)> {
    match state {
        State::Relocated => None,
        State::Unrelocated => Some((
            MarkKind::Unrelocated,
            "unrelocated",
            "holds an address from before a statepoint, so its object may have moved.",
        )),
        State::Poisoned => Some((
            MarkKind::Poisoned,
            "poisoned",
            "is relocated on some paths and unrelocated on others.",
        )),
    }
}
