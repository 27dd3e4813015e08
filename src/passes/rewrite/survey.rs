//! The base of every pointer, live or not, for those who explain the rewrite.

use rustc_hash::FxHashMap;

use super::bases::Bases;
use super::dead_code;
use crate::ir::{Body, DenseId, FunctionId, InstId, Module, Reason, Value};
use crate::passes::editor::Editor;
use crate::strategy::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Value(Value),
    /// No value holds it: this merge would need a twin.
    TwinOf(InstId),
}

/// For each GC pointer that an instruction of `body` can compute.
///
/// Which merges need a twin depends on the order in which bases are sought. So this goes on from
/// the twins that the rewrite has put into `body`, and never decides those merges afresh.
pub fn survey_bases(
    module: &Module,
    id: FunctionId,
    body: Body,
    strategy: &Strategy,
) -> FxHashMap<Value, Base> {
    let known = body.insts.len();
    let mut editor = Editor::new(module, id, body);
    dead_code::remove(&mut editor);
    let is_pointer =
        |&value: &Value| strategy.is_gc_type(&editor.module.types, editor.type_of(value));
    let pointers: Vec<_> =
        editor.body.walk().map(|(_, id)| Value::Inst(id)).filter(is_pointer).collect();
    let mut bases = Bases::new(strategy);
    for (_, id) in editor.body.walk() {
        if let Some(origin) = editor.body[id].origin.filter(|it| it.reason == Reason::Base)
            && let Some(merge) = origin.cause.filter(|&it| origin.subject == Some(Value::Inst(it)))
        {
            bases.adopt(merge, id);
        }
    }
    let survey = |pointer| {
        let base = bases.find(&mut editor, pointer);
        let twin = base.inst().filter(|id| id.index() >= known);
        let merge = twin.and_then(|twin| editor.body[twin].origin?.cause);
        (pointer, merge.map_or(Base::Value(base), Base::TwinOf))
    };
    pointers.into_iter().map(survey).collect()
}
