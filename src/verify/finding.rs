//! What a check reports, and the words that all checks share.

use super::graph::Use;
use crate::diagnostic::{Diagnostic, Edit, Role};
use crate::ir::{Function, FunctionView, InstId, Reason, Statepoint, Value};
use crate::source::Span;
use crate::syntax::value_text;

/// How many findings one check describes in one function.
pub const MAX_FINDINGS: usize = 500;

pub struct Finding {
    pub diagnostic: Diagnostic,
    pub remedy: Option<Remedy>,
}

/// What would remove a finding. `fix` turns it into edits of the text, where it can.
#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    /// Have the instruction read relocated copies.
    Relocate(InstId),
    /// Give the relocate its true base.
    Rebase(InstId),
    PromoteSlot(InstId),
    /// Make the `alloca` a root at every statepoint.
    ListSlot(InstId),
    MarkLeaf(InstId),
    UnmarkLeaf(InstId),
    NoBuiltin(InstId),
    /// Have the strategy manage this address space too.
    Manage(u32),
}

impl Remedy {
    pub fn inst(self) -> Option<InstId> {
        use Remedy::*;
        match self {
            Relocate(id) | Rebase(id) | PromoteSlot(id) | ListSlot(id) => Some(id),
            MarkLeaf(id) | UnmarkLeaf(id) | NoBuiltin(id) => Some(id),
            Manage(_) => None,
        }
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Finding {
        Finding { diagnostic, remedy: None }
    }
}

pub(super) fn add_gc_name(diagnostic: Diagnostic, function: &Function) -> Diagnostic {
    const CLAUSE: &str = "gc \"statepoint-example\"";
    let span = function.place(Span { start: function.gc_offset, end: function.gc_offset });
    diagnostic
        .fix(format!("Add `{CLAUSE}`"), vec![Edit { span, replacement: format!(" {CLAUSE}") }])
}

/// The value of the source for which an inserted copy stands; any other value is itself.
pub(super) fn written(view: FunctionView, value: Value) -> Value {
    let original = |&value: &Value| view.body.definition(value)?.original();
    std::iter::successors(Some(value), original).last().unwrap_or(value)
}

/// Names things as the user wrote them, in a body before or after the rewrite.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub FunctionView<'a>);

impl Words<'_> {
    pub fn name(self, value: Value) -> String {
        format!("`{}`", value_text(self.0, written(self.0, value)))
    }

    /// "the statepoint `%token`" or "the call to `@poll`".
    pub fn safepoint(self, id: InstId) -> String {
        let body = self.0.body;
        let call = &body[body[id]
            .origin
            .filter(|it| it.reason != Reason::Poll)
            .and_then(|it| it.cause)
            .unwrap_or(id)];
        match (Statepoint::of(self.0.module, call), call.callee()) {
            (None, Some(callee)) if call.reason() == Some(Reason::Poll) => {
                format!("the poll's call to {}", self.name(callee.value))
            }
            (None, Some(callee)) => format!("the call to {}", self.name(callee.value)),
            _ => format!("the statepoint {}", self.name(Value::Inst(id))),
        }
    }

    /// The operand or, if it was inserted, the source that its instruction belongs beside.
    pub fn place(self, at: Use) -> Span {
        let inst = &self.0.body[at.user];
        inst.operands[at.index].span.or(inst.span)
    }

    pub fn defined(self, diagnostic: Diagnostic, value: Value, what: &str) -> Diagnostic {
        let span = self.0.body.span_of(written(self.0, value));
        if span.is_empty() {
            return diagnostic;
        }
        diagnostic.label(Role::Definition, span, format!("{} {what}", self.name(value)))
    }

    pub fn collects(self, diagnostic: Diagnostic, safepoint: InstId) -> Diagnostic {
        diagnostic.label(Role::Safepoint, self.0.body[safepoint].span, "objects may move here")
    }

    pub fn used(self, diagnostic: Diagnostic, at: Use) -> Diagnostic {
        diagnostic.label(Role::Use, self.place(at), "the old address is used here")
    }
}
