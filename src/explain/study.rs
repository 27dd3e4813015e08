//! All that is known of one function, and what its parts are called in one pane.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::prose::{code, say};
use super::{Families, Snapshot};
use crate::api::page::Extent;
use crate::api::page::inspect::{Prose, Target};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    ConstantKind, DenseId, FunctionView, Inst, InstId, Module, Reason, Statepoint, Value,
};
use crate::passes::polls::Placement;
use crate::passes::rewrite::{Base, Options, Safepoint, Stripped};
use crate::source::{LineIndex, Span};
use crate::strategy::Strategy;
use crate::syntax::{Excerpts, opcode_text, value_text};
use crate::verify::States;

/// Ids mean the same in all three snapshots.
pub struct Study<'a> {
    pub source: Snapshot<'a>,
    /// With its bases and before any statepoint, which is when liveness is decided.
    pub planned: Snapshot<'a>,
    /// As the After pane shows it.
    pub after: Snapshot<'a>,
    /// Whether `after` has been through every stage.
    pub is_finished: bool,
    /// Whether names are those of the After pane.
    pub in_output: bool,
    /// `None` if polls are off, or the function gets none.
    pub polls: Option<&'a Placement>,
    /// Of `planned`, as are `bases` and `diagnostics`.
    pub safepoints: &'a [Safepoint],
    pub bases: &'a FxHashMap<Value, Base>,
    pub diagnostics: &'a [Diagnostic],
    /// What the judges find in the finished function.
    pub findings: &'a [Diagnostic],
    pub stripped: &'a [Stripped],
    /// Why the rewrite adds no statepoint.
    pub left_alone: Option<String>,
    pub is_well_formed: bool,
    pub strategy: &'a Strategy,
    /// The safepoint verifier, under the chosen rules.
    pub judge: &'a dyn Fn(FunctionView<'a>) -> States<'a>,
    pub options: &'a Options,
    pub promotes_slots: bool,
    pub lines: &'a LineIndex<'a>,
    pub lazy: Lazy<'a>,
}

/// What is worked out about `after` only if an answer needs it.
#[derive(Default)]
pub struct Lazy<'a> {
    states: OnceCell<Option<States<'a>>>,
    names: OnceCell<Excerpts<'a>>,
    families: OnceCell<RefCell<Families<'a>>>,
    /// For each wrapped call, its `gc.result`.
    results: OnceCell<FxHashMap<Value, Value>>,
}

impl<'a> Study<'a> {
    pub fn module(&self) -> &'a Module {
        self.source.view.module
    }

    /// The function as it stands in the pane that was asked about.
    pub fn pane(&self) -> &Snapshot<'a> {
        if self.in_output { &self.after } else { &self.source }
    }

    /// The latest snapshot that holds `value`, or else one that knows it.
    pub fn latest(&self, value: Value) -> &Snapshot<'a> {
        let all = [&self.after, &self.planned, &self.source];
        let holder = all.into_iter().find(|snapshot| snapshot.holds(value));
        holder.unwrap_or(if self.after.knows(value) { &self.after } else { &self.planned })
    }

    pub fn inst(&self, id: InstId) -> &'a Inst {
        &self.latest(Value::Inst(id)).view.body[id]
    }

    pub fn is_gc_pointer(&self, value: Value) -> bool {
        self.strategy.is_gc_type(&self.module().types, self.latest(value).view.type_of(value))
    }

    /// `None` if the function is ill-formed.
    pub fn states(&self) -> Option<&States<'a>> {
        let judge = || (self.judge)(self.after.view);
        self.lazy.states.get_or_init(|| self.is_well_formed.then(judge)).as_ref()
    }

    /// Whether two values of `after` are one pointer, relocated or computed again.
    pub fn are_copies(&self, left: Value, right: Value) -> bool {
        let families = self.lazy.families.get_or_init(|| Families::new(self.after.view, 0).into());
        let mut families = families.borrow_mut();
        left.is_local() && right.is_local() && families.of(left) == families.of(right)
    }

    /// Whether `after` still lacks the stage that makes uses read relocated copies.
    pub fn awaits_relocations(&self) -> bool {
        !self.is_finished && !self.safepoints.is_empty()
    }

    /// The plan for a call that gets wrapped, given the call or its statepoint.
    pub fn safepoint(&self, id: InstId) -> Option<&'a Safepoint> {
        let call = self.call_behind(id);
        self.safepoints.iter().find(|safepoint| safepoint.call == call)
    }

    /// The call that an inserted statepoint or `gc.result` stands for, or else `id`.
    pub fn call_behind(&self, id: InstId) -> InstId {
        let origin = self.inst(id).origin;
        let stands_in = origin
            .filter(|origin| matches!(origin.reason, Reason::Statepoint | Reason::CallResult));
        stands_in.and_then(|origin| origin.cause).unwrap_or(id)
    }

    /// What stands in `after` where `id` stood: itself, or its statepoint.
    pub fn inst_after(&self, id: InstId) -> Option<InstId> {
        if self.after.holds(Value::Inst(id)) {
            return Some(id);
        }
        let wraps = |inst: &Inst| {
            inst.origin
                .is_some_and(|from| (from.reason, from.cause) == (Reason::Statepoint, Some(id)))
        };
        self.after.insts().find(|(_, inst)| wraps(inst)).map(|(statepoint, _)| statepoint)
    }

    /// What stands for `value` in `after`: itself, or its `gc.result`.
    pub fn value_after(&self, value: Value) -> Value {
        let results = self.lazy.results.get_or_init(|| {
            let results =
                self.after.insts().filter(|(_, inst)| inst.reason() == Some(Reason::CallResult));
            results
                .filter_map(|(id, inst)| Some((inst.origin?.subject?, Value::Inst(id))))
                .collect()
        });
        results.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `value` in the source: itself, or the call behind a `gc.result`.
    pub fn value_before(&self, value: Value) -> Value {
        let result = value.inst().filter(|&id| self.inst(id).reason() == Some(Reason::CallResult));
        result.map_or(value, |id| Value::Inst(self.call_behind(id)))
    }

    /// `value` as the reader can find it, and whether that is in the After pane.
    fn shown(&self, value: Value) -> (Value, bool) {
        let (before, after) = (self.value_before(value), self.value_after(value));
        let in_output = (self.in_output || !self.source.knows(before)) && self.after.holds(after);
        (if in_output { after } else { before }, in_output)
    }

    pub fn text(&self, value: Value) -> String {
        match self.shown(value) {
            (value, true) if value.constant().is_none() => {
                self.lazy.names.get_or_init(|| Excerpts::new(self.after.view)).name(value)
            }
            (value, _) if self.source.knows(value) => value_text(self.source.view, value),
            (value, _) => value_text(self.latest(value).view, value),
        }
    }

    pub fn span(&self, value: Value) -> Span {
        self.latest(value).view.body.span_of(value)
    }

    /// The definition of `value`.
    pub fn target(&self, value: Value) -> Target {
        let (value, in_output) = self.shown(value);
        Target {
            source: Extent::of(self.span(value), self.lines),
            in_output,
            inst: value.inst().filter(|_| in_output).map(|id| id.index() as u32),
            local: self.after.view.body.local_index(value).map(|row| row as u32),
        }
    }

    /// Its name, as a link to its definition.
    pub fn name(&self, value: Value) -> Prose {
        let name = code(self.text(value));
        if value.constant().is_some() { name } else { name.linked(self.target(value)) }
    }

    /// The name of what an inserted instruction was made for.
    pub fn subject(&self, id: InstId) -> Prose {
        let subject = self.inst(id).origin.and_then(|origin| origin.subject);
        subject.map(|subject| self.name(subject)).unwrap_or_default()
    }

    /// "line 7", as a link to the instruction. Lines are always those of the source.
    pub fn line(&self, id: InstId) -> Prose {
        let shown = self.inst_after(id).filter(|_| self.in_output).unwrap_or(id);
        let target = Target { local: None, ..self.target(Value::Inst(shown)) };
        self.line_at(self.inst(id).span).linked(target)
    }

    pub fn line_at(&self, span: Span) -> Prose {
        let target = Target { source: Extent::of(span, self.lines), ..Target::default() };
        Prose::from(format!("line {}", self.lines.line(span.start))).linked(target)
    }

    /// What a call, or the call in a statepoint, calls.
    pub fn callee_text(&self, id: InstId) -> String {
        let (module, call) = (self.module(), self.inst(self.call_behind(id)));
        let callee = Statepoint::of(module, call).map_or(call.callee(), Statepoint::target);
        match callee.map(|callee| (callee.value, module.constant(callee.value))) {
            Some((_, Some(asm))) if matches!(asm.kind, ConstantKind::InlineAsm(_)) => "asm".into(),
            Some((value, _)) => self.text(value),
            None => "?".into(),
        }
    }

    /// "the call to `@f` on line 7"
    pub fn the_call(&self, id: InstId) -> Prose {
        say!("the call to {} on {}", code(self.callee_text(id)), self.line(id))
    }

    pub fn opcode(&self, id: InstId) -> Prose {
        code(opcode_text(self.module(), &self.inst(id).op))
    }
}
