//! Functions and their blocks.

use super::writer::Writer;
use super::{Occurrence, Style};
use crate::ir::{BlockId, FunctionView, Value};

/// The column of `; preds = …`.
const COMMENT_COLUMN: usize = 50;

impl Writer<'_> {
    /// `drain` may empty the text after each instruction.
    pub fn function<E>(
        &mut self,
        view: FunctionView,
        mut drain: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let body = view.body;
        self.header(view).push(if body.layout.is_empty() { "\n" } else { " {\n" });
        // LLVM lists the predecessors of a block from the last to the first.
        let edges = |&from: &BlockId| body.successors(from).map(move |to| (to, from));
        let mut edges: Vec<_> = body.layout.iter().rev().flat_map(edges).collect();
        edges.sort_by_cached_key(|&(to, _)| u32::from(to.into_raw()));
        for &block in &body.layout {
            let first = edges.partition_point(|&(to, _)| to < block);
            let incoming = edges[first..].iter().take_while(|&&(to, _)| to == block);
            self.label(block, incoming.map(|&(_, from)| from));
            for &id in &body[block].insts {
                self.instruction(id).push("\n");
                drain(self)?;
            }
        }
        self.push_if(!body.layout.is_empty(), "}\n");
        Ok(())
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
