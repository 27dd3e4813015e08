//! Messages for a terminal, with excerpts of the source. They go to standard error.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};

use super::files;
use super::sources::Sources;
use crate::api::{Diagnostic, Label, Place, Severity};
use crate::driver::remarks::fold_remarks;
use crate::source::Span;

/// Marks that lie further apart than this many bytes get an excerpt each, so that the cost of a
/// message does not grow with the text.
const MAX_EXCERPT: u32 = 4096;
/// How many bytes of a long line such an excerpt has on either side of a mark's start.
const REACH: u32 = 240;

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
    let _ = writeln!(files::styled_stderr(), "{}", Renderer::styled().render(&report));
}

pub fn diagnostics(path: &str, text: &str, diagnostics: &[Diagnostic]) -> io::Result<()> {
    if diagnostics.is_empty() {
        Ok(())
    } else {
        in_sources(&Sources::single(path, text), diagnostics)
    }
}

pub fn in_sources(sources: &Sources, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut out = files::styled_stderr();
    let (others, remarks) = fold_remarks(diagnostics.iter().cloned());
    others.iter().try_for_each(|found| writeln!(out, "{}\n", render(sources, found)))?;
    remarks.iter().try_for_each(|Diagnostic { code, message, place, .. }| {
        let (path, _) = sources.file_at(sources.lines.to_bytes(place.start));
        let title = Level::NOTE.primary_title(format!("{path}:{}: {message}", place.line)).id(code);
        writeln!(
            out,
            "{}",
            Renderer::styled().render(&[annotate_snippets::Group::with_title(title)])
        )
    })
}

fn render<'a>(sources: &Sources, diagnostic: &'a Diagnostic) -> String {
    let Sources { text, lines, .. } = sources;
    // Only a place's first line is marked: a marked function would drown the message.
    let span = |place: Place| {
        let start = lines.to_bytes(place.start);
        let line = lines.line_span(lines.line(start));
        let line_end = line.start + text[line.range()].trim_end().len() as u32;
        Span { start, end: lines.to_bytes(place.end).min(line_end).max(start) }
    };
    let primary = span(diagnostic.place);
    let mut marks: Vec<_> =
        diagnostic.labels.iter().map(|label| (span(label.place), Some(label))).collect();
    if marks.iter().all(|&(span, _)| span != primary) {
        marks.push((primary, None));
    }
    let annotation = |&(span, label): &(Span, Option<&'a Label>), excerpt: Span| {
        let kind = if span == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let shown = Span { end: span.end.min(excerpt.end), ..span };
        kind.span(shown.counting_from(excerpt.start).range())
            .label(label.map(|it| printable(&it.with_source())))
    };
    let mut excerpts = excerpts(sources, marks.iter().map(|(span, _)| span.start).collect());
    excerpts.sort_by_key(|excerpt| !excerpt.touches(primary.start));
    let snippets = excerpts.iter().map(|&excerpt| {
        let shown = marks.iter().filter(|(span, _)| excerpt.touches(span.start));
        Snippet::<Annotation>::source(lines.with_newlines(excerpt))
            .line_start(sources.line(excerpt.start) as usize)
            .annotations(shown.map(|mark| annotation(mark, excerpt)))
    });

    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note if diagnostic.unsure => Level::NOTE.with_name("unsure"),
        Severity::Note => Level::NOTE,
    };
    let fixes = diagnostic
        .fixes
        .iter()
        .map(|fix| Level::HELP.with_name("fix").message(printable(&fix.title)));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
    let source = diagnostic
        .debug
        .iter()
        .map(|it| Level::NOTE.with_name("source").message(printable(&it.to_string())));
    let example =
        diagnostic.example.iter().map(|it| Level::HELP.with_name("example").message(it.trim_end()));
    let title = level.primary_title(&diagnostic.message).id(&diagnostic.code);
    // A snippet works out the place that it names from its text, which takes the start of the line.
    let group = if excerpts.iter().all(|excerpt| lines.line_column(excerpt.start).column == 1) {
        title.elements(
            snippets.zip(&excerpts).map(|(snippet, it)| snippet.path(sources.file_at(it.start).0)),
        )
    } else {
        let Place { line, column, .. } = diagnostic.place;
        let origin = Origin::path(sources.file_at(primary.start).0)
            .line(line as usize)
            .char_column(column as usize);
        title.element(origin).elements(snippets)
    };
    Renderer::styled().render(&[group.elements(source.chain(help).chain(fixes).chain(example))])
}

/// The parts of the text that show the marks at `starts`, in order. They do not touch.
fn excerpts(sources: &Sources, mut starts: Vec<u32>) -> Vec<Span> {
    starts.sort_unstable();
    let by_file = starts.chunk_by(|&a, &b| sources.file_at(a).1 == sources.file_at(b).1);
    by_file.flat_map(|starts| excerpts_of_file(sources, starts)).collect()
}

fn excerpts_of_file(Sources { text, lines, .. }: &Sources, starts: &[u32]) -> Vec<Span> {
    let line = |offset| lines.line_span(lines.line(offset));
    let whole = Span { end: line(starts[starts.len() - 1]).end, ..line(starts[0]) };
    if whole.end - whole.start <= MAX_EXCERPT {
        return vec![whole];
    }
    let mut excerpts: Vec<Span> = Vec::new();
    for &start in starts {
        let from = start.saturating_sub(REACH).max(line(start).start);
        let to = (start + REACH).min(line(start).end);
        let [from, to] = [from, to].map(|offset| text.floor_char_boundary(offset as usize) as u32);
        match excerpts.last_mut() {
            Some(last) if from <= last.end => last.end = to,
            _ => excerpts.push(Span { start: from, end: to }),
        }
    }
    excerpts
}

/// Help may quote the user's text, which must not be able to send commands to the terminal.
pub fn printable(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() && !matches!(character, '\n' | '\t'),
        "\u{fffd}",
    )
}
