//! Messages for a terminal, with excerpts of the source. They go to standard error.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::api::{Diagnostic, Place, Severity};
use crate::source::{LineIndex, Span};

/// An error that has no place in any text.
pub fn error(message: &str) {
    say(Level::ERROR, message);
}

pub fn note(message: &str) {
    say(Level::NOTE, message);
}

fn say(level: Level, message: &str) {
    let report = [annotate_snippets::Group::with_title(level.primary_title(message))];
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&report));
}

pub fn diagnostics(path: &str, text: &str, diagnostics: &[Diagnostic]) -> io::Result<()> {
    if diagnostics.is_empty() {
        return Ok(());
    }
    let (lines, mut out) = (LineIndex::new(text), anstream::stderr().lock());
    diagnostics
        .iter()
        .try_for_each(|found| writeln!(out, "{}\n", render(path, text, &lines, found)))
}

fn render(path: &str, text: &str, lines: &LineIndex, diagnostic: &Diagnostic) -> String {
    // Only a place's first line is marked: a marked function would drown the message.
    let span = |place: Place| {
        let start = lines.to_bytes(place.start);
        let line = lines.line_span(lines.line(start));
        let line_end = line.start + text[line.range()].trim_end().len() as u32;
        Span { start, end: lines.to_bytes(place.end).min(line_end).max(start) }
    };
    let primary = span(diagnostic.place);
    let mut marks: Vec<_> =
        diagnostic.labels.iter().map(|label| (span(label.place), Some(&label.message))).collect();
    if marks.iter().all(|&(span, _)| span != primary) {
        marks.push((primary, None));
    }
    let marked_lines = || marks.iter().map(|(span, _)| lines.line(span.start));
    let (first, last) = (marked_lines().min().unwrap_or(1), marked_lines().max().unwrap_or(1));
    let offset = lines.line_span(first).start as usize;
    let annotations = marks.iter().map(|&(span, label)| {
        let kind = if span == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(span.start as usize - offset..span.end as usize - offset).label(label)
    });
    let excerpt = &text[offset..lines.line_span(last).end as usize];
    let snippet =
        Snippet::source(excerpt).line_start(first as usize).path(path).annotations(annotations);

    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let fixes = diagnostic
        .fixes
        .iter()
        .map(|fix| Level::HELP.with_name("fix").message(printable(&fix.title)));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
    let title = level.primary_title(&diagnostic.message).id(&diagnostic.code);
    Renderer::styled().render(&[title.element(snippet).elements(help.chain(fixes))])
}

/// Help may quote the user's text, which must not be able to send commands to the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}
