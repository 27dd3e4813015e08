//! From a place in the IR to the front end's file, line and variable.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Session;
use crate::api::DebugLocation;
use crate::ir::{
    FunctionId, FunctionView, InstId, Metadata, MetadataId, Module, Op, Symbol, Tokens, Value,
};
use crate::source::Span;
use crate::syntax::unescape;

/// Metadata may form a ring, so no chain is followed further than this.
const MAX_CHAIN: usize = 64;

#[derive(Clone, Copy)]
struct Node<'a>(&'a Module, MetadataId);

impl<'a> Node<'a> {
    fn field(self, name: &str) -> Option<Node<'a>> {
        let Metadata::Specialized { fields, .. } = self.0.resolve_metadata(self.1)? else {
            return None;
        };
        let name = self.0.symbols.get(name)?;
        fields.iter().find(|(key, _)| *key == Some(name)).map(|&(_, value)| Node(self.0, value))
    }

    fn text(self, field: &str) -> Option<String> {
        let Metadata::Verbatim(text) = self.0.metadata[self.field(field)?.1] else { return None };
        Some(String::from_utf8_lossy(&unescape(self.0.symbols[text].trim_matches('"'))).into())
    }

    fn number(self, field: &str) -> u32 {
        self.text(field).and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    /// Itself, and all that `field` leads to.
    fn chain(self, field: &'static str) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), move |node| node.field(field)).take(MAX_CHAIN)
    }

    /// Line 0 stands for code that belongs to no line.
    fn frame(self) -> Option<DebugLocation> {
        let file = self.chain("scope").find_map(|scope| scope.field("file"))?.text("filename")?;
        let (line, column) = (self.number("line"), self.number("column"));
        (line > 0).then(|| DebugLocation {
            file,
            line,
            column,
            variable: None,
            inlined_at: Vec::new(),
        })
    }

    fn location(self) -> Option<DebugLocation> {
        let mut frames = self.chain("inlinedAt").filter_map(Node::frame);
        frames.next().map(|first| DebugLocation { inlined_at: frames.collect(), ..first })
    }
}

struct Index {
    /// In the order of the text.
    insts: Vec<InstId>,
    /// The variable that each value is, or is the slot of.
    variables: FxHashMap<Value, MetadataId>,
    tokens: Tokens,
}

impl Index {
    fn new(FunctionView { module, body, .. }: FunctionView) -> Index {
        let mut variables = FxHashMap::default();
        for (_, inst) in body.in_order() {
            if let (Op::DebugRecord(record), [operand, ..]) = (&inst.op, &inst.operands[..])
                && let [value, variable, ..] = *record.arguments
                && matches!(module.metadata[value], Metadata::Operand(_))
            {
                variables.entry(operand.value).or_insert(variable);
            }
        }
        let mut insts =
            Vec::from_iter(body.walk().map(|(_, id)| id).filter(|&id| !body[id].span.is_empty()));
        insts.sort_by_cached_key(|&id| body[id].span.start);
        Index { insts, variables, tokens: Tokens::default() }
    }

    /// A relocate is the same variable as its pointer, and so is what is loaded from a variable's slot.
    fn variable(&self, view: FunctionView, value: Value) -> Option<MetadataId> {
        let origin = |&value: &Value| {
            let inst = view.body.definition(value)?;
            let slot = inst.operands.first().map(|it| it.value).filter(|&pointer| {
                matches!(inst.op, Op::Load(_))
                    && view
                        .body
                        .definition(pointer)
                        .is_some_and(|it| matches!(it.op, Op::Alloca { .. }))
            });
            slot.or_else(|| Some(self.tokens.relocation(view, inst)?.derived.value))
        };
        std::iter::successors(Some(value), origin)
            .take(MAX_CHAIN)
            .find_map(|it| self.variables.get(&it).copied())
    }
}

#[derive(Default)]
pub struct DebugInfo(RefCell<FxHashMap<FunctionId, Index>>);

impl DebugInfo {
    /// `span` is that of an instruction, an operand or a parameter, in the whole text.
    pub fn at(&self, session: &Session, span: Span) -> Option<DebugLocation> {
        let module = &session.module;
        module.symbols.get("DILocation")?;
        let view = module.view(session.outline().near(module, span.start, |_| true)?);
        view.function.span.touches(span.start).then_some(())?;
        let (body, span) = (view.body, span.counting_from(view.function.span.start));
        let mut indices = self.0.borrow_mut();
        let index = indices.entry(view.id).or_insert_with(|| Index::new(view));
        let begun =
            &index.insts[..index.insts.partition_point(|&id| body[id].span.start <= span.start)];
        let variable = |value| index.variable(view, value).map(|node| Node(module, node));
        let (location, variable) = match begun.last() {
            Some(&id) => {
                let inst = Some(&body[id]).filter(|inst| inst.span.touches(span.start))?;
                let operand = inst
                    .operands
                    .iter()
                    .find(|it| it.span.start == span.start && !it.span.is_empty());
                let variable = variable(operand.map_or(Value::Inst(id), |operand| operand.value));
                let own = module.attachments[inst.metadata]
                    .get(Symbol::DBG)
                    .map(|node| Node(module, node));
                // A slot or a phi has no line, but its variable has.
                (
                    own.and_then(Node::location)
                        .or_else(|| variable.filter(|_| operand.is_none())?.frame())?,
                    variable,
                )
            }
            None => {
                let (param, _) = body.params.iter().find(|(_, param)| param.span == span)?;
                let variable = variable(Value::Param(param))?;
                (variable.frame()?, Some(variable))
            }
        };
        Some(DebugLocation { variable: variable.and_then(|it| it.text("name")), ..location })
    }
}
