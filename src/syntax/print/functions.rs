//! Functions and their blocks.

use super::writer::Writer;
use super::{Occurrence, Style};
use crate::ir::{BlockId, Body, FunctionView, InstId, Value};

/// The column of `; preds = …`.
const COMMENT_COLUMN: usize = 50;

#[derive(Clone, Copy)]
pub enum Line {
    Header,
    Label(BlockId),
    Inst(InstId),
    End,
}

/// A function as lines, of which any stretch can be written without the others.
pub struct Lines {
    pub all: Vec<Line>,
    /// Each edge as its end and its start, by its end.
    edges: Vec<(BlockId, BlockId)>,
}

impl Lines {
    pub fn of(body: &Body) -> Lines {
        let mut all = Vec::with_capacity(body.insts.len() + body.layout.len() + 2);
        all.push(Line::Header);
        for &block in &body.layout {
            all.push(Line::Label(block));
            all.extend(body[block].insts.iter().map(|&id| Line::Inst(id)));
        }
        all.extend(body.entry().map(|_| Line::End));
        // LLVM lists the predecessors of a block from the last to the first.
        let edges = |&from: &BlockId| body.successors(from).map(move |to| (to, from));
        let mut edges: Vec<_> = body.layout.iter().rev().flat_map(edges).collect();
        edges.sort_by_cached_key(|&(to, _)| u32::from(to.into_raw()));
        Lines { all, edges }
    }

    fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let first = self.edges.partition_point(|&(to, _)| to < block);
        self.edges[first..].iter().take_while(move |&&(to, _)| to == block).map(|&(_, from)| from)
    }
}

impl Writer<'_> {
    pub fn function(&mut self) {
        let lines = Lines::of(self.view().body);
        self.stretch(&lines, &lines.all);
    }

    pub fn stretch(&mut self, lines: &Lines, stretch: &[Line]) {
        let view = self.view();
        for &line in stretch {
            match line {
                Line::Header if view.body.layout.is_empty() => _ = self.header(view).push("\n"),
                Line::Header => _ = self.header(view).push(" {\n"),
                Line::Label(block) => self.label(block, lines.predecessors(block)),
                Line::Inst(id) => _ = self.instruction(id).push("\n"),
                Line::End => _ = self.push("}\n"),
            }
        }
    }

    fn header(&mut self, view: FunctionView) -> &mut Self {
        let FunctionView { function, body, .. } = view;
        let (attributes, is_defined) = (&function.attributes, !body.layout.is_empty());
        if is_defined {
            self.push("define").words(function.linkage);
        } else if function.unreadable {
            self.push("declare");
        } else {
            self.push("declare").attachments(function.metadata, " ").words(function.linkage);
        }
        self.words(function.convention).attributes(attributes.result);
        self.push(" ").ty(view.signature().result).push(" ").global(function.name).push("(");
        self.commas(body.params.iter().enumerate(), |writer, (index, (id, param))| {
            writer.ty(param.ty).attributes(attributes.param(index));
            if is_defined { writer.push(" ").occurrence(Value::Param(id), None) } else { writer }
        });
        self.close_params(view.signature().variadic, body.params.len());
        self.words(function.unnamed_addr).code_address_space(function.address_space);
        self.function_attributes(attributes.function).words(function.placement);
        if let Some((strategy, _)) = function.gc {
            self.push(" gc ").quoted(strategy);
        }
        let extras = [
            (" prefix ", function.prefix),
            (" prologue ", function.prologue),
            (" personality ", function.personality.filter(|_| !function.unreadable)),
        ];
        for (word, constant) in extras {
            if let Some(constant) = constant {
                self.push(word).typed_constant(constant);
            }
        }
        if is_defined { self.attachments(function.metadata, " ") } else { self }
    }

    fn label(&mut self, block: BlockId, predecessors: impl Iterator<Item = BlockId>) {
        let (body, value) = (self.view().body, Value::Block(block));
        let is_entry = body.entry() == Some(block);
        let is_shown = !is_entry || body[block].name.symbol().is_some();
        let start = self.push_if(!is_entry, "\n").out.len();
        if is_shown {
            let definition = |span| Occurrence { value, span, user: None };
            self.bare_name(value).mark(start, |marks, span| marks.values.push(definition(span)));
            self.push(":");
        }
        self.mark(start, |marks, span| marks.blocks.push((block, span)));
        if !is_entry && self.style == Style::Exact {
            let padding = COMMENT_COLUMN.saturating_sub(self.out.len() - start).max(1);
            self.out.extend(std::iter::repeat_n(' ', padding));
            let mut predecessors = predecessors.peekable();
            let has_any = predecessors.peek().is_some();
            self.push(if has_any { "; preds = " } else { "; No predecessors!" });
            self.commas(predecessors.map(Value::Block), Self::value);
        }
        self.push_if(is_shown, "\n");
    }
}
