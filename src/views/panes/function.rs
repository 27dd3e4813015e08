//! A function as it stands in one pane, so that both panes are annotated by the same code.

use super::excerpt::Excerpt;
use crate::api::page::{self, Extent, Mark, MarkKind};
use crate::driver::Session;
use crate::explain::Families;
use crate::ir::{FunctionView, InstId, Operand, Value};
use crate::source::Span;
use crate::syntax::{Excerpts, Occurrence, value_text};

pub struct PaneFunction<'a> {
    pub view: FunctionView<'a>,
    /// Only for the output. Each list holds only what is in the window.
    pub header: Option<Span>,
    pub insts: Vec<(InstId, Span)>,
    pub values: Vec<Occurrence>,
    /// What a value is called in this pane.
    pub name: Box<dyn Fn(Value) -> String + 'a>,
    extent: &'a dyn Fn(Span) -> Extent,
}

fn holds(window: Span, span: Span) -> bool {
    !span.is_empty() && window.start <= span.start && span.end <= window.end
}

impl<'a> PaneFunction<'a> {
    pub fn of_source(
        session: &'a Session,
        excerpt: &'a Excerpt,
        window: Span,
        extent: &'a dyn Fn(Span) -> Extent,
    ) -> Self {
        let view = session.module.view(excerpt.outcome.id);
        let definition = |value| {
            let span = leading_name(&session.text, view.function.place(view.body.span_of(value)));
            Occurrence { value, span, user: None }
        };
        let insts = view.body.walk().map(|(_, id)| (id, view.function.place(view.body[id].span)));
        let insts: Vec<_> = insts.filter(|&(_, span)| holds(window, span)).collect();
        let mut values: Vec<_> =
            view.body.params.iter().map(|(id, _)| definition(Value::Param(id))).collect();
        for &(id, _) in &insts {
            values.push(definition(Value::Inst(id)));
            for (index, &Operand { value, span }) in view.body[id].operands.iter().enumerate() {
                let span = view.function.place(span);
                values.push(Occurrence { value, span, user: Some((id, index)) });
            }
        }
        values.retain(|named| holds(window, named.span));
        let rewritten = excerpt.outcome.view(&session.module);
        let name = Box::new(move |value| value_text(rewritten, value));
        PaneFunction { view, header: None, insts, values, name, extent }
    }

    pub fn of_output(
        session: &'a Session,
        excerpt: &'a Excerpt,
        extent: &'a dyn Fn(Span) -> Extent,
    ) -> Self {
        let (view, printed, window) =
            (excerpt.outcome.view(&session.module), &excerpt.printed, excerpt.shown());
        let names = Excerpts::new(view);
        PaneFunction {
            view,
            header: (window.start == 0).then(|| excerpt.lines[0].output),
            insts: printed.insts.iter().copied().filter(|&(_, span)| holds(window, span)).collect(),
            values: printed.values.iter().copied().filter(|it| holds(window, it.span)).collect(),
            name: Box::new(move |value| names.name(value)),
            extent,
        }
    }

    pub fn mark(&self, span: Span, kind: MarkKind, label: Option<String>) -> Mark {
        Mark { label, ..Mark::new((self.extent)(span), kind) }
    }

    pub fn occurrences(&self, families: &mut Families) -> impl Iterator<Item = page::Occurrence> {
        self.values.iter().filter_map(|named| {
            Some(page::Occurrence {
                local: self.view.body.local_index(named.value)? as u32,
                extent: (self.extent)(named.span),
                family: families.of(named.value),
                defines: named.user.is_none(),
            })
        })
    }
}

/// The `%name` with which a parameter or an instruction begins. Empty if it has none.
fn leading_name(text: &str, span: Span) -> Span {
    let written = &text[span.range()];
    let length = match written.strip_prefix("%\"") {
        Some(quoted) => quoted.find('"').map_or(0, |end| end + 3),
        None if written.starts_with('%') => {
            written.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(written.len())
        }
        None => 0,
    };
    Span { end: span.start + length as u32, ..span }
}
