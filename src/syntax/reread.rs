//! Brings a module up to date with an edit inside one body.

use super::parse::State;
use super::parse::apart::{self, BODY_END};
use super::text::Text;
use super::{COMMENT_KEY, LONG_TEXT, Mode, Surroundings, anchor, link, not_ir, old_statepoints};
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, ConstantKind, FunctionId, Module};
use crate::source::Span;

/// Texts are compared this many bytes at a time.
const STRIDE: usize = 1024;

/// Where two texts differ, if that is within one body.
#[derive(Clone, Copy)]
pub struct Change {
    pub function: FunctionId,
    /// From its `define` to its closing brace, in the old text.
    pub old: Span,
    /// Its body in the new text.
    body: Span,
}

impl Change {
    pub fn between(
        old: &str,
        new: &str,
        module: &Module,
        surroundings: &Surroundings,
    ) -> Option<Change> {
        let strides = old.as_bytes().chunks(STRIDE).zip(new.as_bytes().chunks(STRIDE));
        let same = (strides.take_while(|(a, b)| a == b).count() * STRIDE).min(old.len());
        let same = same
            + old
                .bytes()
                .skip(same)
                .zip(new.bytes().skip(same))
                .take_while(|(a, b)| a == b)
                .count();
        let &(name, extent) =
            surroundings.bodies.iter().rfind(|(_, body)| body.start as usize <= same)?;
        let end = new.strip_suffix(&old[extent.end as usize..])?.len();
        let text = new.get(extent.start as usize..end).filter(|_| new.len() >= LONG_TEXT)?;
        let has_remark = |text: &str| text.contains(COMMENT_KEY) || text.contains(";--- ");
        let is_one_body = text.find(BODY_END).is_some_and(|at| at + BODY_END.len() == text.len());
        (is_one_body
            && !has_remark(text)
            && !has_remark(&old[extent.range()])
            && not_ir::binary(new).is_none())
        .then_some(())?;
        let function = module.function_named(name)?;
        let old = Span { start: module.functions[function].span.start, end: extent.end };
        Some(Change { function, old, body: Span::new(extent.start as usize, end) })
    }

    fn moved(self, span: Span) -> Span {
        let moved =
            |at: u32| if at >= self.old.end { at - self.old.end + self.body.end } else { at };
        Span { start: moved(span.start), end: moved(span.end) }
    }
}

/// Gives the error in the new body, if it has one. `None` if the edit matters to the rest of the
/// module, which is then of no more use: the whole text must be read again.
pub fn reread(
    text: &str,
    change: Change,
    module: &mut Module,
    surroundings: &mut Surroundings,
) -> Option<Vec<Diagnostic>> {
    let has_labels =
        module.constants.iter().any(|(_, it)| matches!(it.kind, ConstantKind::BlockAddress { .. }));
    (!has_labels && module.unknown_attributes.is_empty()).then_some(())?;
    module.functions.values_mut().for_each(|it| it.span = change.moved(it.span));
    module.variables.values_mut().for_each(|it| it.span = change.moved(it.span));
    surroundings.bodies.iter_mut().for_each(|(_, extent)| *extent = change.moved(*extent));

    let function = &mut module.functions[change.function];
    let (name, start, header) =
        (function.name, function.span.start, (function.name_span, function.gc, function.gc_offset));
    let mut params = std::mem::take(&mut function.body.params);
    params.values_mut().for_each(|param| param.span = param.span.shifted(start));
    (function.body, function.unreadable) = (Body { params, ..Body::default() }, false);
    function.span.end = change.body.end;

    let count = (module.functions.len(), module.variables.len());
    let mut state = State::default();
    state.module = std::mem::take(module);
    (state.aliases, state.groups) = (surroundings.aliases.clone(), surroundings.groups.clone());
    apart::parse_again(&Text::unchanged(text), &mut state, name, change.body)?;
    let errors = std::mem::take(&mut state.errors);
    state.mentions.block_addresses.is_empty().then_some(())?;
    old_statepoints::upgrade_functions(&mut state, &[change.function]);
    link::link(&mut state, Mode::Lenient);
    let is_plain = state.errors.is_empty()
        && state.assumptions.guesses.is_empty()
        && state.old_forms.notes().chain(state.assumptions.note(text)).next().is_none();
    *module = state.module;
    (is_plain && count == (module.functions.len(), module.variables.len())).then_some(())?;

    let function = &mut module.functions[change.function];
    anchor::anchor(function);
    (function.name_span, function.gc, function.gc_offset) = header;
    module.settle();
    Some(errors)
}
