//! Collects edits to one function's text.

use rustc_hash::FxHashSet;

use super::WrittenFunction;
use crate::diagnostic::{Edit, Fix};
use crate::ir::{BlockId, FunctionView, IndexMap, IndexSet, Inst, InstId, Symbol, TypeId, Value};
use crate::source::Span;
use crate::syntax::{type_text, value_text};

pub struct Patch<'s, 'a> {
    written: WrittenFunction<'s, 'a>,
    view: FunctionView<'a>,
    edits: Vec<Edit>,
    /// The entries to add to each statepoint's `"gc-live"`, with their types.
    listed: IndexMap<InstId, IndexSet<String>>,
    /// By the block of an invoke, the name and the instructions of a new block on its normal edge.
    edges: IndexMap<BlockId, (String, Vec<String>)>,
    /// The function's local names, once a new one is needed.
    names: FxHashSet<String>,
    /// The last number that made a name unique.
    counter: u32,
}

impl<'s, 'a> Patch<'s, 'a> {
    pub fn new(written: WrittenFunction<'s, 'a>) -> Self {
        let view = written.states.graph.view;
        Patch {
            written,
            view,
            edits: Vec::new(),
            listed: IndexMap::default(),
            edges: IndexMap::default(),
            names: FxHashSet::default(),
            counter: 0,
        }
    }

    pub fn insert(&mut self, offset: u32, replacement: String) {
        let span = self.view.function.place(Span { start: offset, end: offset });
        self.edits.push(Edit { span, replacement });
    }

    /// `None` for what was never written.
    pub fn replace(&mut self, span: Span, replacement: String) -> Option<()> {
        self.replace_in_text(self.view.function.place(span), replacement)
    }

    /// `span` counts from the start of the whole text.
    pub fn replace_in_text(&mut self, span: Span, replacement: String) -> Option<()> {
        (!span.is_empty()).then(|| self.edits.push(Edit { span, replacement }))
    }

    /// What ends a line and opens the next one like that of `inst`, in a diff or a quotation too.
    fn line_break(&self, inst: &Inst) -> String {
        let before = &self.written.text[..self.view.function.place(inst.span).start as usize];
        let earlier = before
            .trim_end_matches(|c: char| (c.is_whitespace() && c != '\n') || c == '+' || c == '>');
        let margin = if earlier.is_empty() || earlier.ends_with('\n') {
            &before[earlier.len()..]
        } else {
            "  "
        };
        // Not far, since a whole module may stand on one line.
        let near = &before.as_bytes()[before.len().saturating_sub(4096)..];
        let is_crlf = memchr::memrchr(b'\n', near).is_some_and(|at| near[..at].ends_with(b"\r"));
        format!("{}{margin}", if is_crlf { "\r\n" } else { "\n" })
    }

    pub fn insert_before(&mut self, anchor: InstId, instruction: String) -> Option<()> {
        let (body, at) = (self.view.body, self.written.states.graph.positions[anchor]);
        let previous =
            (at.index as usize).checked_sub(1).map(|index| body[body[at.block].insts[index]].span);
        // What completes a snippet has no place of its own.
        let anchor =
            Some(&body[anchor]).filter(|own| !own.span.is_empty() && previous != Some(own.span))?;
        self.insert(anchor.span.start, instruction + &self.line_break(anchor));
        Some(())
    }

    /// Puts a block between the invoke that ends `from` and where it returns to, unless one is there.
    pub fn split_normal_edge(&mut self, from: BlockId) -> Option<()> {
        if self.edges.contains_key(&from) {
            return Some(());
        }
        let body = self.view.body;
        let invoke = &body[body.terminator(from)?];
        let to = invoke.successors().next()?;
        let name = self.name_after(Value::Block(from), ".returned");
        let phis = body.phis(to).iter().flat_map(|&phi| &body[phi].operands);
        let exits = invoke.operands.iter().filter(|it| it.value == Value::Block(to));
        for label in phis.filter(|it| it.value == Value::Block(from)).chain(exits) {
            self.replace(label.span, name.clone())?;
        }
        self.edges.insert(from, (name, Vec::new()));
        Some(())
    }

    pub fn insert_on_split_edge(&mut self, from: BlockId, instruction: String) -> Option<()> {
        self.edges.get_mut(&from).map(|(_, instructions)| instructions.push(instruction))
    }

    /// Directly after the invoke, and any comment on its line.
    fn write_edge(&mut self, from: BlockId, name: &str, instructions: &[String]) -> Option<()> {
        let invoke = &self.view.body[self.view.body.terminator(from)?];
        let rest = &self.written.text[self.view.function.place(invoke.span).end as usize..];
        let comment = rest.lines().next().filter(|rest| rest.trim_start().starts_with(';'));
        let to = value_text(self.view, Value::Block(invoke.successors().next()?));
        let indented = self.line_break(invoke);
        let flush = indented.strip_suffix("  ").unwrap_or(&indented);
        let (label, lines) = (&name[1..], instructions.join(&indented));
        let block = format!("{flush}{label}:{indented}{lines}{indented}br label {to}");
        self.insert(invoke.span.end + comment.map_or(0, str::len) as u32, block);
        Some(())
    }

    /// With its line, unless a comment stays there.
    pub fn delete(&mut self, id: InstId) -> Option<()> {
        let inst = &self.view.body[id];
        let line_break = self.line_break(inst);
        let is_alone = self.written.text[self.view.function.place(inst.span).end as usize..]
            .starts_with(&line_break);
        let end = inst.span.end + if is_alone { line_break.len() as u32 } else { 0 };
        self.replace(Span { end, ..inst.span }, String::new())
    }

    /// Adds a phi to `block`. Edges that `inputs` leaves out are dead.
    pub fn phi(
        &mut self,
        (name, ty): (&str, TypeId),
        block: BlockId,
        inputs: &IndexMap<BlockId, String>,
    ) -> Option<()> {
        let pair = |from: &BlockId| {
            let input = inputs.get(from).map_or("poison", String::as_str);
            let written = value_text(self.view, Value::Block(*from));
            format!("[ {input}, {} ]", self.edges.get(from).map_or(&written, |(name, _)| name))
        };
        let pairs: Vec<_> = self.written.whole.cfg.predecessors(block).iter().map(pair).collect();
        let phi = format!("{name} = phi {} {}", type_text(self.view.module, ty), pairs.join(", "));
        self.insert_before(self.view.body[block].insts[0], phi)
    }

    /// An unused name such as `%p.suffix`.
    pub fn name_after(&mut self, value: Value, suffix: &str) -> String {
        let (body, symbols) = (self.view.body, &self.view.module.symbols);
        if self.names.is_empty() {
            let locals = (0..body.local_count()).map(|local| body.name_of(body.local_at(local)));
            let names = locals.chain(body.blocks.values().map(|block| block.name));
            self.names =
                names.filter_map(|name| Some(symbols[name.symbol()?].to_owned())).collect();
        }
        let own = body.name_of(value).symbol().map(|name| &symbols[name]);
        let own = own.filter(|name| !name.starts_with('"'));
        let stem = format!("{}{suffix}", own.unwrap_or("value"));
        let mut name = stem.clone();
        while !self.names.insert(name.clone()) {
            self.counter += 1;
            name = format!("{stem}{}", self.counter);
        }
        format!("%{name}")
    }

    /// The index of `name` in the statepoint's `"gc-live"`, where it is added if need be.
    pub fn list(&mut self, statepoint: InstId, ty: TypeId, name: &str) -> Option<usize> {
        let inst = &self.view.body[statepoint];
        self.gc_live_end(inst)?;
        let entries = inst.bundle(Symbol::GC_LIVE).unwrap_or_default();
        let known = entries.iter().position(|entry| value_text(self.view, entry.value) == name);
        Some(known.unwrap_or_else(|| {
            let entry = format!("{} {name}", type_text(self.view.module, ty));
            entries.len() + self.listed.entry(statepoint).or_default().insert_full(entry).0
        }))
    }

    pub fn lists_any(&self) -> bool {
        !self.listed.is_empty()
    }

    /// Where new entries go, and what must stand before and after them there.
    fn gc_live_end(&self, statepoint: &Inst) -> Option<(u32, &'static str, &'static str)> {
        let (call, text) =
            (statepoint.call()?, &self.written.text[self.view.function.span.start as usize..]);
        // In an old layout, the bundles were made from trailing operands.
        if call.bundles.iter().any(|bundle| bundle.span.start < statepoint.args_end) {
            return None;
        }
        let live = call.bundles.iter().find(|bundle| bundle.tag == Symbol::GC_LIVE);
        Some(match (live, call.bundles.last()) {
            (Some(live), _) => (live.span.end - 1, if live.len == 0 { "" } else { ", " }, ""),
            (None, Some(last)) => (last.span.end, ", \"gc-live\"(", ")"),
            (None, None) => {
                let rest = text.get(statepoint.args_end as usize..statepoint.span.end as usize)?;
                (statepoint.args_end + attributes_len(rest) as u32, " [ \"gc-live\"(", ") ]")
            }
        })
    }

    /// `None` if there is nothing to change.
    pub fn finish(mut self, title: String) -> Option<Fix> {
        for (statepoint, entries) in std::mem::take(&mut self.listed) {
            let (offset, open, close) = self.gc_live_end(&self.view.body[statepoint])?;
            self.insert(offset, format!("{open}{}{close}", Vec::from_iter(entries).join(", ")));
        }
        for (from, (name, instructions)) in std::mem::take(&mut self.edges) {
            self.write_edge(from, &name, &instructions)?;
        }
        self.edits.sort_by_cached_key(|edit| edit.span);
        self.edits.dedup();
        // Edits that touch become one, so that their order is never left to an editor.
        self.edits.dedup_by(|next, last| {
            let touches = last.span.end == next.span.start;
            if touches {
                last.span.end = next.span.end;
                last.replacement += &next.replacement;
            }
            touches
        });
        (!self.edits.is_empty()).then_some(Fix { title, edits: self.edits })
    }
}

/// The length of the function attributes with which the rest of a call begins.
fn attributes_len(rest: &str) -> usize {
    let (mut depth, mut in_string, mut end) = (0, false, 0);
    for (at, character) in rest.char_indices() {
        let is_outside = depth == 0 && !in_string;
        let is_target = rest[at..].split_whitespace().take(2).eq(["to", "label"]);
        match character {
            ',' | ';' | '\n' if is_outside => break,
            _ if is_outside && is_target => break,
            '"' => in_string = !in_string,
            '(' if !in_string => depth += 1,
            ')' if !in_string => depth -= 1,
            _ => {}
        }
        if !character.is_whitespace() {
            end = at + character.len_utf8();
        }
    }
    end
}
