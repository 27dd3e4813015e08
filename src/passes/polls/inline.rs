//! Copies the poll function's body in front of instructions, as LLVM's inliner does.

use rustc_hash::FxHashMap;

use super::Site;
use super::template::Template;
use crate::analysis::{Position, Positions};
use crate::ir::*;
use crate::passes::editor::Editor;

/// No two sites may share a block. With `location`, the copies lose their own debug information,
/// and get that of their site or else this one.
pub fn all(
    editor: &mut Editor,
    template: &Template,
    sites: &[Site],
    location: Option<AttachmentsId>,
) {
    let (positions, written) = (Positions::new(&editor.body), editor.body.insts.len());
    let (mut behind, mut exits, mut slots) = (FxHashMap::default(), FxHashMap::default(), vec![]);
    for &site in sites {
        let own = Some(editor.location_of(site.cause)).filter(|&it| it != Attachments::EMPTY);
        let location = location.map(|fallback| own.unwrap_or(fallback));
        let mut copy = Copy { editor, template, site, location, copies: FxHashMap::default() };
        let at = positions[site.before];
        slots.extend(template.slots.iter().map(|&slot| copy.inst(slot)));
        let blocks = copy.insert(at);
        exits.extend(blocks.last().map(|&exit| (Value::Block(at.block), Value::Block(exit))));
        behind.insert(at.block, blocks);
    }
    let body = &mut editor.body;
    let phis = body.insts.values_mut().take(written).filter(|inst| inst.is_phi());
    for input in phis.flat_map(|phi| &mut phi.operands) {
        input.value = exits.get(&input.value).copied().unwrap_or(input.value);
    }
    let entry = body.layout[0];
    body[entry].insts.splice(0..0, slots);
    super::lay_out(body, behind);
}

struct Copy<'e, 'a> {
    editor: &'e mut Editor<'a>,
    template: &'e Template,
    site: Site,
    location: Option<AttachmentsId>,
    /// For each value of the template.
    copies: FxHashMap<Value, Value>,
}

impl Copy<'_, '_> {
    /// Gives the new blocks. The last holds what followed the site.
    fn insert(&mut self, at: Position) -> Vec<BlockId> {
        let (source, returns) = (&self.template.body, self.template.returns());
        let mut rest = self.editor.body[at.block].insts.split_off(at.index as usize);
        // Debug records belong to the instruction after them.
        let body = &self.editor.body;
        let records = body[at.block].insts.iter().rev();
        let records = records.take_while(|&&id| body[id].is_debug_record()).count();
        rest.splice(0..0, self.editor.body[at.block].insts.split_off(at.index as usize - records));

        let entry = source.layout[0];
        let sole_return = returns.first().copied().filter(|_| returns.len() == 1);
        let mut blocks = Vec::new();
        self.copies.insert(Value::Block(entry), Value::Block(at.block));
        for &block in source.layout[1..].iter().filter(|&&block| Some(block) != sole_return) {
            blocks.push(self.block(self.suffixed(source[block].name)));
            self.copies.insert(Value::Block(block), Value::Block(blocks[blocks.len() - 1]));
        }
        let mut exit = at.block;
        if sole_return != Some(entry) {
            exit = self.block(self.editor.named("gc.safepoint_poll.exit"));
            blocks.push(exit);
            self.copies.extend(sole_return.map(|it| (Value::Block(it), Value::Block(exit))));
        }

        let mut made = Vec::new();
        for (block, id) in source.walk() {
            let is_return = source[id].op == Op::Ret;
            if (is_return && sole_return.is_some())
                || (source[id].is_debug_record() && self.location.is_some())
            {
                continue;
            }
            let copy = self.inst(id);
            if is_return {
                let jump = &mut self.editor.body[copy];
                (jump.op, jump.operands) = (Op::Br, [Value::Block(exit).into()][..].into());
            } else {
                made.push(copy);
            }
            let home = self.copies[&Value::Block(block)].block().expect("a block's copy is one");
            self.editor.body[home].insts.push(copy);
        }
        made.into_iter().for_each(|copy| self.rewire(copy));
        self.editor.body[exit].insts.extend(rest);
        blocks
    }

    fn block(&mut self, name: LocalName) -> BlockId {
        let span = self.editor.body[self.site.cause].span;
        self.editor.body.blocks.alloc(Block { name, span, insts: Vec::new() })
    }

    fn suffixed(&self, name: LocalName) -> LocalName {
        let suffixed = |name| LocalName::Named(self.editor.module.symbols.suffixed(name, ".i"));
        name.symbol().map_or(LocalName::Anonymous, suffixed)
    }

    /// A copy that still has the template's operands, and no span in the poll function.
    fn inst(&mut self, id: InstId) -> InstId {
        let mut inst = self.template.body[id].clone();
        inst.name = self.suffixed(inst.name);
        inst.operands.iter_mut().for_each(|operand| *operand = operand.value.into());
        let span = self.editor.body[self.site.cause].span;
        if inst.call().is_some_and(|call| !call.bundles.is_empty()) {
            let bundles = inst.call_mut().into_iter().flat_map(|call| &mut call.bundles);
            bundles.for_each(|bundle| bundle.span = span);
        }
        if let Some(location) = self.location {
            let attachments = &self.editor.module.attachments;
            let others = attachments[inst.metadata].0.iter().filter(|it| it.0 != Symbol::DBG);
            let all = attachments[location].0.iter().chain(others).copied().collect();
            inst.metadata = attachments.intern(Attachments(all));
        }
        let copy = self.editor.create(inst, Reason::Poll, self.site.cause, None);
        self.copies.insert(Value::Inst(id), Value::Inst(copy));
        copy
    }

    /// A poll is given no arguments, so a parameter becomes poison.
    fn rewire(&mut self, copy: InstId) {
        for index in 0..self.editor.body[copy].operands.len() {
            let value = self.editor.body[copy].operand(index);
            let unknown = || match value {
                Value::Const(_) => value,
                _ => self.editor.poison(self.editor.module.type_of(&self.template.body, value)),
            };
            let value = self.copies.get(&value).copied().unwrap_or_else(unknown);
            self.editor.body[copy].operands[index].value = value;
        }
    }
}
