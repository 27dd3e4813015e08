//! References that are stored in a field which the collector does not scan.

use super::references::{References, Store};
use super::survey::{Survey, seen_from};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::Value;
use crate::program::Layout;
use crate::verify::finding::Words;
use crate::verify::offsets;

pub fn unscanned(references: References, survey: &Survey) -> Vec<Diagnostic> {
    let view = references.graph.view;
    let in_store = |store: Store| {
        let members =
            offsets::pointer_offsets(view, references.strategy, view.type_of(store.value.value));
        let sources =
            references.sources(store.pointer).into_iter().filter(|(object, _)| object.is_local());
        let mut fields = sources
            .flat_map(|(object, at)| members.iter().map(move |&member| (object, at, member)));
        fields.find_map(|(object, at, member)| {
            check(references, survey, store, object, at.and_then(|at| at.checked_add(member)))
        })
    };
    references
        .stores()
        .filter(|store| references.is_gc_pointer(store.pointer))
        .filter_map(in_store)
        .collect()
}

fn check(
    references: References,
    survey: &Survey,
    store: Store,
    object: Value,
    offset: Option<i64>,
) -> Option<Diagnostic> {
    let (view, words) = (references.graph.view, Words(references.graph.view));
    let (allocations, is_open) = survey.allocations(references, object);
    let (place, layout) = allocations.iter().find(|(_, layout)| !layout.may_scan(offset))?;
    let is_always = !is_open && allocations.iter().all(|(_, layout)| !layout.may_scan(offset));
    let field = offset.map_or("a field".into(), |offset| format!("offset {offset}"));
    let (value, object, span) =
        (words.name(store.value.value), words.name(object), view.body[store.id].span);
    let diagnostic = if references.can_move(store.value.value) {
        let unless = if is_always { "" } else { " in some of the objects that can come here" };
        let message = format!(
            "{value} is stored at {field} of {object}, which the collector does not scan{unless}"
        );
        Diagnostic::suspicion(is_always, Code::UnscannedField, span, message)
    } else {
        // A null says what the field is for, and another function may put a reference there.
        let later = survey
            .later_stores
            .get(&offset?)
            .filter(|_| is_always && view.module.is_zero(store.value.value))?;
        let message = format!(
            "{field} of {object} is set up as a reference, but the collector does not scan it"
        );
        Diagnostic::warning(Code::UnscannedField, span, message).label(
            Role::Other,
            seen_from(view, *later),
            "a reference is stored at that offset here",
        )
    };
    Some(diagnostic.label(Role::Definition, seen_from(view, *place), describe(layout)).help(
        "The collector neither updates that field, nor keeps its object alive. Allocate the object with \
         room for this reference.",
    ))
}

fn describe(layout: &Layout) -> String {
    let ranges = layout.scanned.iter().flatten().filter(|range| !range.is_empty());
    let ranges = Vec::from_iter(ranges.map(|range| match (range.start, range.end) {
        (i64::MIN, end) => format!("below offset {end}"),
        (start, i64::MAX) => format!("from offset {start} on"),
        (start, end) => format!("in bytes {start} to {}", end - 1),
    }));
    match ranges.is_empty() {
        true => "this object has no references".into(),
        false => format!("this object has references only {}", ranges.join(" and ")),
    }
}
