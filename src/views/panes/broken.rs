//! Tells a text that is half typed, whose result is not worth showing, from one that is whole.

use crate::driver::Session;
use crate::ir::FunctionId;

/// Whether the function at `focus` is ill-formed or, between functions, something there is unreadable.
pub fn at(session: &Session, focus: u32) -> bool {
    let functions = &session.module.functions;
    let written = session.outline().0.iter().copied();
    let (above, below): (Vec<FunctionId>, Vec<_>) = written
        .filter(|&id| functions[id].has_written_body())
        .partition(|&id| functions[id].span.start <= focus);
    let previous = above.last().map(|&id| (id, &functions[id]));
    // Of an unreadable function, only the header has a span.
    if let Some((id, _)) = previous.filter(|(_, it)| it.unreadable || it.span.touches(focus)) {
        return !session.is_well_formed(id);
    }
    let next = below.first().map(|&id| &functions[id]);
    let between =
        previous.map_or(0, |(_, it)| it.span.end)..=next.map_or(u32::MAX, |it| it.span.start);
    let mut errors = session.diagnostics.iter().filter(|found| found.is_error());
    !session.has_module()
        || errors.any(|error| between.contains(&error.span.start))
        || next.is_some_and(|it| it.name_span.is_empty()) && is_on_header(&session.text, focus)
}

/// The reader takes the first letters of a header for prose, and its body for a snippet.
fn is_on_header(text: &str, focus: u32) -> bool {
    let line = text[..focus as usize].rsplit('\n').next().unwrap_or_default();
    line.split_whitespace().next().is_some_and(|word| "define".starts_with(word))
}
