//! One rewritten function, printed, with the source of each of its lines.

use super::stage::Changes;
use crate::api::page::Show;
use crate::driver::{Outcome, Session};
use crate::ir::{BlockId, Body, DenseId, FunctionId, FunctionView, InstId, Reason};
use crate::source::Span;
use crate::syntax::{Printed, Style, print_function};
use crate::views::inspect::changes;

pub struct Excerpt {
    pub outcome: Outcome,
    /// Those of the stage that is shown, if one is.
    pub changes: Option<Changes>,
    pub printed: Printed,
    /// The text in the exact style, unless `printed` has it.
    exact: Option<String>,
    /// Those that are shown. Never empty.
    pub lines: Vec<Line>,
}

/// An instruction, a label, the header or the closing brace.
pub struct Line {
    /// In `printed`.
    pub output: Span,
    /// In `exact`.
    unfolded: Span,
    /// In the whole text.
    pub source: Span,
    /// It stands where its source does: it was neither inserted nor moved.
    pub level: bool,
    pub inst: Option<InstId>,
}

impl Excerpt {
    pub fn new(session: &Session, id: FunctionId, show: &Show) -> Excerpt {
        let style = if show.exact { Style::Exact } else { Style::Folded };
        let outcome = match show.stage {
            Some(stage) => session.outcome_until(id, stage.into()),
            None => session.outcome(id),
        };
        let changes = show.stage.map(|stage| {
            let earlier =
                stage.previous(&session.settings).map(|it| session.outcome_until(id, it.into()));
            Changes::new(changes(session, earlier.as_ref(), &outcome))
        });
        let view = outcome.view(&session.module);
        let written = &session.module.functions[id].body;
        let printed = print_function(view, style);
        let exact = (style != Style::Exact).then(|| print_function(view, Style::Exact));
        let mut lines = lines_of(view, &printed, written);
        if let Some(exact) = &exact {
            for (line, twin) in lines.iter_mut().zip(lines_of(view, exact, written)) {
                line.unfolded = twin.output;
            }
        }
        Excerpt { outcome, changes, printed, exact: exact.map(|exact| exact.text), lines }
    }

    /// The part of `printed` that `lines` take up, from the start of a line.
    pub fn shown(&self) -> Span {
        let (first, last) = (self.lines[0].output, self.lines[self.lines.len() - 1].output);
        let before = self.printed.text[..first.start as usize].trim_end_matches(' ');
        Span { start: before.len() as u32, end: last.end }
    }

    pub fn unfolded(&self, line: &Line) -> Option<&str> {
        let exact = &self.exact.as_ref()?[line.unfolded.range()];
        (exact != &self.printed.text[line.output.range()]).then_some(exact)
    }
}

fn lines_of(view: FunctionView, printed: &Printed, written: &Body) -> Vec<Line> {
    let line = |output: Span, source: Span, level: bool, inst| {
        let rest = printed.text[output.end as usize..].find('\n').unwrap_or(0);
        let output = Span { end: output.end + rest as u32, ..output };
        Line { output, unfolded: output, source, level: level && !source.is_empty(), inst }
    };
    let (whole, name) =
        (view.function.span.counting_from(view.function.span.start), view.function.name_span);
    // Loose instructions are wrapped in a function whose header and brace were never written.
    let (header, brace) = match name.is_empty() {
        true => (Span { end: whole.start, ..whole }, Span { start: whole.end, ..whole }),
        false => {
            (Span { end: name.end, ..whole }, Span { start: whole.end.saturating_sub(1), ..whole })
        }
    };
    let end = printed.text.trim_end().len();
    let mut lines = vec![
        line(Span::default(), header, true, None),
        line(Span::new(end - 1, end), brace, true, None),
    ];
    for &(id, output) in printed.blocks.iter().filter(|(_, label)| !label.is_empty()) {
        let is_labelled = id.index() < written.blocks.len()
            && written[id].span.start != first_span(written, id).start;
        // A new block has the source of the one that it leads to, so its jump stands for it.
        let jump = view.body.terminator(id).filter(|_| id.index() >= written.blocks.len());
        let source = view.body[id].span.or(first_span(view.body, id));
        lines.push(line(output, source, is_labelled, jump));
    }
    for &(id, output) in &printed.insts {
        let inst = &view.body[id];
        let takes_place =
            matches!(inst.reason(), None | Some(Reason::Statepoint | Reason::Simplified));
        let replaced = inst.origin.and_then(|origin| origin.cause).map(|cause| &view.body[cause]);
        let is_in_poll = replaced.is_some_and(|it| it.reason() == Some(Reason::Poll));
        lines.push(line(output, inst.span, takes_place && !is_in_poll, Some(id)));
    }
    lines.sort_by_cached_key(|line| line.output.start);

    // What was moved down, such as a compare sunk to its branch, is out of the source's order.
    let mut reached = None;
    for line in &mut lines {
        line.level &= Some(line.source.start) > reached;
        reached = if line.level { Some(line.source.start) } else { reached };
        let near = reached.unwrap_or(whole.start);
        line.source = view.function.place(line.source.or(Span { start: near, end: near }));
    }
    lines
}

fn first_span(body: &Body, block: BlockId) -> Span {
    body[block].insts.first().map(|&first| body[first].span).unwrap_or_default()
}
