//! Turns stack slots that are only loaded and stored into SSA values, as LLVM's `mem2reg` does.

mod claims;
mod known;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::editor::Editor;
use super::ssa::{self, Scope, Variable, Variables};
use crate::analysis::{Cfg, Dominators, Positions};
use crate::ir::*;

/// Like LLVM, leaves an `optnone` function alone. Also gives the declarations that it needs.
pub fn promote_slots(
    module: &Module,
    id: FunctionId,
    body: Body,
) -> (Body, IndexMap<Symbol, Function>) {
    let attributes = &module.attribute_sets[module.functions[id].attributes.function];
    if module.symbols.get("optnone").is_some_and(|key| attributes.has_keyword(key)) {
        return (body, IndexMap::default());
    }
    let mut editor = Editor::new(module, id, body);
    let cfg = Cfg::new(&editor.body);
    let dominators = Dominators::new(&cfg);
    // Promoting a slot that holds the address of another can make that one promotable.
    while promote_once(&mut editor, &cfg, &dominators) {}
    (editor.body, editor.declared)
}

fn promote_once(editor: &mut Editor, cfg: &Cfg, dominators: &Dominators) -> bool {
    let slots = promotable(editor.view());
    if slots.is_empty() {
        return false;
    }
    let positions = Positions::new(&editor.body);
    // With a single store of what cannot be poison, LLVM does not ask whether it comes first.
    let first_value = |slot: &Slot| match slot.only_stored(&editor.body) {
        Some(value)
            if value.inst().is_none() && known::is_never_poison(editor, &positions, value) =>
        {
            value
        }
        _ => editor.module.intern_constant(slot.ty, ConstantKind::Undef),
    };
    let initial = slots.values().map(first_value).collect();
    let (declared, claims, phi_counts) = (FxHashMap::default(), Vec::new(), vec![0; slots.len()]);
    let mut promotion = Slots { editor, declared, claims, phi_counts, slots };
    promotion.remove_slots(cfg);
    let phis = ssa::construct(&mut promotion, cfg, dominators, initial);
    for &(block, variable, phi) in &phis {
        let top = promotion.editor.top_of(block);
        promotion.describe(variable, Value::Inst(phi), top);
        for edge in 0..cfg.predecessors(block).len() {
            if !cfg.is_reachable(cfg.predecessors(block)[edge]) {
                let poison = promotion.editor.poison(promotion.editor.body[phi].ty);
                promotion.editor.body[phi].operands[2 * edge] = poison.into();
            }
        }
    }
    let Slots { slots, mut claims, .. } = promotion;
    let positions = Positions::new(&editor.body);
    // LLVM first takes the simple slots, each from its last load back.
    claims.sort_by_key(|&(variable, load)| {
        let is_simple = slots[variable].is_simple();
        (!is_simple, is_simple.then_some(std::cmp::Reverse(load)))
    });
    claims::keep(
        editor,
        dominators,
        &positions,
        &Vec::from_iter(claims.into_iter().map(|it| it.1)),
    );
    simplify_phis(editor, dominators, &positions, &phis);
    editor.apply();
    true
}

struct Slot {
    ty: TypeId,
    is_promotable: bool,
    stores: Vec<InstId>,
    /// The blocks that load or store it, without repeats in a row.
    blocks: Vec<BlockId>,
}

impl Slot {
    fn only_stored(&self, body: &Body) -> Option<Value> {
        let [store] = self.stores[..] else { return None };
        Some(body[store].operand(0))
    }

    fn is_simple(&self) -> bool {
        self.stores.len() == 1 || self.blocks.len() == 1
    }
}

/// The slots of the entry block whose address goes nowhere.
fn promotable(view: FunctionView) -> IndexMap<Value, Slot> {
    let body = view.body;
    let slot = |&id: &InstId| {
        let Op::Alloca { allocated: ty, .. } = body[id].op else { return None };
        Some((
            Value::Inst(id),
            Slot { ty, is_promotable: true, stores: Vec::new(), blocks: Vec::new() },
        ))
    };
    let mut slots: IndexMap<_, _> = body[body.layout[0]].insts.iter().filter_map(slot).collect();
    for (block, id) in body.walk() {
        let inst = &body[id];
        for (at, operand) in inst.uses().iter().enumerate() {
            let source = body.definition(operand.value);
            let alias = source.and_then(|inst| alias_of(view, inst));
            let Some(slot) = slots.get_mut(&alias.unwrap_or(operand.value)) else { continue };
            let intrinsic = view.module.intrinsic_of(inst);
            slot.is_promotable &= match inst.op {
                _ if intrinsic == Some(Intrinsic::Lifetime) => true,
                _ if intrinsic == Some(Intrinsic::Assume) => {
                    source.is_some_and(|it| it.op != Op::Cast(CastOp::AddrSpaceCast))
                }
                _ if alias.is_some() || inst.flags.contains(Flags::VOLATILE) => false,
                Op::Load(_) => inst.ty == slot.ty,
                Op::Store(_) => at == 1 && view.type_of(inst.operand(0)) == slot.ty,
                Op::Call(_) => view.module.callee_name(inst) == "llvm.fake.use",
                _ => alias_of(view, inst).is_some(),
            };
            if matches!(inst.op, Op::Store(_)) {
                slot.stores.push(id);
            }
            if matches!(inst.op, Op::Load(_) | Op::Store(_)) && slot.blocks.last() != Some(&block) {
                slot.blocks.push(block);
            }
        }
    }
    slots.retain(|_, slot| slot.is_promotable);
    slots
}

/// The slot of which `inst` is a cast, as typed pointers needed for lifetime markers.
fn alias_of(view: FunctionView, inst: &Inst) -> Option<Value> {
    let is_zero = |index: &Operand| view.module.as_int(index.value) == Some(0);
    let keeps_address = match inst.op {
        Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => true,
        Op::GetElementPtr(_) => inst.operands[1..].iter().all(is_zero),
        _ => false,
    };
    let source = inst.operands.first().filter(|_| keeps_address)?.value;
    matches!(view.body.definition(source)?.op, Op::Alloca { .. }).then_some(source)
}

struct Slots<'e, 'a> {
    editor: &'e mut Editor<'a>,
    slots: IndexMap<Value, Slot>,
    /// The `!noundef` loads, as they are renamed.
    claims: Vec<(Variable, InstId)>,
    /// The `#dbg_declare` records of each slot.
    declared: FxHashMap<Variable, Vec<InstId>>,
    phi_counts: Vec<u32>,
}

impl Slots<'_, '_> {
    /// Removes the slots and all that mentions them. Renaming then finds the values of the loads.
    fn remove_slots(&mut self, cfg: &Cfg) {
        for (block, id) in self.editor.body.walk().collect::<Vec<_>>() {
            let (view, inst) = (self.editor.view(), &self.editor.body[id]);
            let slot_of = |value| {
                let alias = view.body.definition(value).and_then(|inst| alias_of(view, inst));
                self.slots.get_index_of(&alias.unwrap_or(value))
            };
            let mut values =
                inst.operands.iter().map(|operand| operand.value).chain([Value::Inst(id)]);
            let Some(variable) = values.find_map(slot_of) else { continue };
            match &inst.op {
                Op::DebugRecord(record) if &view.module.symbols[record.kind] == "dbg_declare" => {
                    self.declared.entry(variable).or_default().push(id);
                    self.editor.remove(id);
                }
                Op::Load(_) if cfg.is_reachable(block) => {}
                Op::Call(_) if view.module.intrinsic_of(inst) == Some(Intrinsic::Assume) => {
                    let is_slot =
                        Vec::from_iter(inst.operands.iter().map(|it| slot_of(it.value).is_some()));
                    ignore_bundles(self.editor, id, &is_slot);
                }
                _ => self.editor.replace_by_poison(id),
            }
        }
    }

    /// Tells the debugger that the source variables of a slot now have `value`.
    fn describe(&mut self, variable: Variable, value: Value, anchor: InstId) {
        for &declare in self.declared.get(&variable).into_iter().flatten() {
            let mut inst = self.editor.body[declare].clone();
            if let Op::DebugRecord(record) = &mut inst.op {
                let (record, module) = (Arc::make_mut(record), self.editor.module);
                record.kind = module.symbols.intern("dbg_value");
                if let Some(location) = record.arguments.last_mut() {
                    *location = without_line(module, *location).unwrap_or(*location);
                }
            }
            inst.operands[0] = value.into();
            let record = self.editor.create(inst, Reason::PromotedSlot, anchor, Some(value));
            self.editor.insert_before(anchor, record);
        }
    }
}

impl Variables for Slots<'_, '_> {
    fn body(&mut self) -> &mut Body {
        &mut self.editor.body
    }

    fn visit(&mut self, id: InstId, scope: &mut impl Scope, renaming: bool) {
        let inst = &self.editor.body[id];
        let address = match inst.op {
            Op::Load(_) => inst.operand(0),
            Op::Store(_) => inst.operand(1),
            _ => return,
        };
        let Some(variable) = self.slots.get_index_of(&address) else { return };
        if matches!(inst.op, Op::Load(_)) {
            let value = scope.read(variable);
            if renaming {
                if known::has_metadata(self.editor.module, &self.editor.body[id], "noundef") {
                    self.claims.push((variable, id));
                }
                self.editor.replace(id, value);
            }
        } else {
            let value = inst.operand(0);
            scope.write(variable, value);
            if renaming {
                self.describe(variable, value, id);
            }
        }
    }

    fn variable_read_as(&self, _: Value) -> Option<Variable> {
        None
    }

    fn create_phi(&mut self, variable: Variable, block: BlockId) -> InstId {
        let (&slot, &Slot { ty, .. }) =
            self.slots.get_index(variable).expect("a variable is a slot");
        let suffix = format!(".{}", self.phi_counts[variable]);
        self.phi_counts[variable] += 1;
        let mut phi = Inst::new(Op::Phi, ty, Operands::new());
        (phi.name, phi.span) =
            (self.editor.name_after(slot, &suffix, &suffix), self.editor.body[block].span);
        phi.origin =
            Some(Origin { reason: Reason::PromotedSlot, cause: slot.inst(), subject: None });
        self.editor.body.insts.alloc(phi)
    }
}

/// Takes the meaning from each bundle of an `llvm.assume` that names a promoted slot.
fn ignore_bundles(editor: &mut Editor, assume: InstId, is_slot: &[bool]) {
    let ignore = editor.module.symbols.intern("ignore");
    let call = editor.body[assume].call_mut().expect("it calls `llvm.assume`");
    let ranges = Vec::from_iter(call.bundle_ranges().map(|(_, range)| range));
    for (bundle, range) in call.bundles.iter_mut().zip(ranges) {
        if is_slot[range].contains(&true) {
            bundle.tag = ignore;
        }
    }
    for at in (0..is_slot.len()).filter(|&at| is_slot[at]) {
        editor.body[assume].operands[at].value =
            editor.poison(editor.type_of(editor.body[assume].operand(at)));
    }
}

/// The same scope at line 0: an assignment does not happen where its variable is declared.
fn without_line(module: &Module, location: MetadataId) -> Option<MetadataId> {
    let Metadata::Specialized { kind, fields } = module.resolve_metadata(location)?.clone() else {
        return None;
    };
    let is_scope = |name: Symbol| matches!(&module.symbols[name], "scope" | "inlinedAt");
    let mut fields: Vec<_> =
        fields.into_iter().filter(|field| field.0.is_some_and(is_scope)).collect();
    let zero = Metadata::Verbatim(module.symbols.intern("0"));
    fields.insert(0, (Some(module.symbols.intern("line")), module.metadata.intern(zero)));
    Some(module.metadata.intern(Metadata::Specialized { kind, fields: fields.into() }))
}

/// Replaces each new phi that has only one value.
fn simplify_phis(
    editor: &mut Editor,
    dominators: &Dominators,
    positions: &Positions,
    phis: &[(BlockId, Variable, InstId)],
) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(block, _, phi) in phis {
            let dominates = |id| {
                positions[id].block != block && dominators.dominates(positions[id].block, block)
            };
            if !editor.is_removed(phi)
                && let Some(value) = only_value(editor, positions, phi, dominates)
            {
                editor.replace(phi, value);
                changed = true;
            }
        }
    }
}

fn only_value(
    editor: &mut Editor,
    positions: &Positions,
    phi: InstId,
    dominates: impl Fn(InstId) -> bool,
) -> Option<Value> {
    let (mut common, mut undef, mut poison) = (None, None, None);
    for edge in (0..editor.body[phi].operands.len()).step_by(2) {
        let input = editor.resolve(editor.body[phi].operand(edge));
        match editor.module.constant(input).map(|constant| &constant.kind) {
            _ if input == Value::Inst(phi) => {}
            Some(ConstantKind::Undef) => undef = Some(input),
            Some(ConstantKind::Poison) => poison = Some(input),
            _ if *common.get_or_insert(input) != input => return None,
            _ => {}
        }
    }
    let Some(common) = common else { return undef.or(poison) };
    // `undef` may become any value but `poison`.
    let fills_gaps = common.inst().is_none_or(dominates)
        && (undef.is_none() || known::is_never_poison(editor, positions, common));
    (undef.or(poison).is_none() || fills_gaps).then_some(common)
}
