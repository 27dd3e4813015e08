//! What the page's two panes draw: the rewritten functions near one place of the source, which
//! of their rows stand level with it, and the annotations on both.

mod broken;
mod excerpt;
mod function;
mod marks;
mod polls;
mod stage;
mod stale;
#[cfg(test)]
mod tests;
mod window;

use crate::api::page::{Annotations, Extent, Row, Show, View};
use crate::driver::{Session, Status};
use crate::explain::Families;
use crate::ir::{DenseId, FunctionId};
use crate::source::{LineIndex, Span};
use excerpt::Excerpt;
use function::PaneFunction;
use window::Window;

pub fn view(session: &Session, show: &Show) -> View {
    let source = LineIndex::new(&session.text);
    let focus = source.to_bytes(show.focus);
    let window = Window::around(session, focus, show);
    View { broken: broken::at(session, focus), ..draw(session, source, window, show) }
}

/// One function, however long it is, and nothing around it.
pub fn function_view(session: &Session, id: FunctionId, show: &Show) -> View {
    let (excerpts, covers) =
        (vec![Excerpt::new(session, id, show)], session.module.functions[id].span);
    draw(session, LineIndex::new(&session.text), Window { excerpts, covers }, show)
}

fn draw(session: &Session, source: LineIndex, window: Window, show: &Show) -> View {
    let Window { excerpts, covers } = window;
    let mut text = String::new();
    let mut starts = Vec::new();
    for excerpt in &excerpts {
        text.push_str(if text.is_empty() { "" } else { "\n\n" });
        starts.push(text.len() as u32);
        text.push_str(&excerpt.printed.text[excerpt.shown().range()]);
    }

    let output = LineIndex::new(&text);
    let (mut before, mut after) = (Annotations::default(), Annotations::default());
    let (mut rows, mut first_family) = (Vec::new(), 0);
    for (excerpt, start) in excerpts.iter().zip(starts) {
        let cut = excerpt.shown().start;
        let moved =
            |span: Span| Span { start: span.start - cut + start, end: span.end - cut + start };
        for line in &excerpt.lines {
            rows.push(Row {
                output: Extent::of(moved(line.output), &output),
                source: Extent::of(line.source, &source),
                level: line.level,
                inst: line.inst.map(|id| id.index() as u32),
                exact: excerpt.unfolded(line).map(str::to_owned),
            });
        }
        let rewritten = excerpt.outcome.view(&session.module);
        let mut families = Families::new(rewritten, first_family);
        first_family += rewritten.body.local_count() as u32;
        let in_source = |span| Extent::of(span, &source);
        let in_output = |span| Extent::of(moved(span), &output);
        let left = PaneFunction::of_source(session, excerpt, covers, &in_source);
        let right = PaneFunction::of_output(session, excerpt, &in_output);
        before.marks.extend(marks::safepoints(&left, &excerpt.outcome.safepoints));
        if let Some(placement) = &excerpt.outcome.polls {
            let is_wanted = |id| excerpt.changes.as_ref().is_none_or(|changes| changes.adds(id));
            before.marks.extend(polls::in_source(&left, placement));
            after.marks.extend(polls::in_output(&right, placement, is_wanted));
        }
        if let Some(changes) = &excerpt.changes {
            before.marks.extend(changes.in_source(&left));
            after.marks.extend(changes.in_output(&right));
            after.marks.extend(marks::rewritten(&right, &families, |id| changes.adds(id)));
        } else {
            after.marks.extend(marks::rewritten(&right, &families, |_| true));
            after.marks.extend(marks::left_alone(session, &excerpt.outcome, &right));
        }
        for (annotations, function) in [(&mut before, left), (&mut after, right)] {
            annotations.occurrences.extend(function.occurrences(&mut families));
            if excerpt.outcome.status != Status::IllFormed {
                annotations.marks.extend(stale::marks(session, &function, &source));
            }
        }
    }
    for annotations in [&mut before, &mut after] {
        annotations.marks.sort_by_cached_key(|mark| mark.kind as u32);
    }
    let (covers, length) =
        (Extent::of(covers, &source), source.to_utf16(session.text.len() as u32));
    let left_alone = excerpts.iter().filter_map(|Excerpt { outcome, .. }| {
        let reason = outcome.left_alone_because(&session.module, &session.strategies)?;
        Some((session.module.view(outcome.id).name().to_owned(), reason))
    });
    // Before its last stage, the rewrite may just not have come to the calls yet.
    let left_alone = left_alone.filter(|_| show.stage.is_none()).collect();
    View { text, covers, length, broken: false, left_alone, rows, before, after }
}
