//! Turns stack slots that are only loaded and stored into SSA values, as LLVM's `mem2reg` does.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::editor::Editor;
use super::ssa::{self, Scope, Variable, Variables};
use crate::analysis::{Cfg, Dominators, Positions};
use crate::ir::*;

/// Like LLVM, leaves an `optnone` function alone.
pub fn promote_slots(module: &Module, id: FunctionId, body: Body) -> Body {
    let attributes = &module.attribute_sets[module.functions[id].attributes.function];
    if module.symbols.get("optnone").is_some_and(|key| attributes.has_keyword(key)) {
        return body;
    }
    let mut editor = Editor::new(module, id, body);
    let cfg = Cfg::new(&editor.body);
    let dominators = Dominators::new(&cfg);
    // Promoting a slot that holds the address of another can make that one promotable.
    while promote_once(&mut editor, &cfg, &dominators) {}
    editor.body
}

fn promote_once(editor: &mut Editor, cfg: &Cfg, dominators: &Dominators) -> bool {
    let slots = promotable(editor.view());
    if slots.is_empty() {
        return false;
    }
    let undef = |&ty| editor.module.intern_constant(ty, ConstantKind::Undef);
    let initial = slots.values().map(undef).collect();
    let mut promotion =
        Slots { editor, declared: FxHashMap::default(), phi_counts: vec![0; slots.len()], slots };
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
    simplify_phis(editor, dominators, &phis);
    editor.apply();
    true
}

/// The slots of the entry block whose address goes nowhere, each with the type that it holds.
fn promotable(view: FunctionView) -> IndexMap<Value, TypeId> {
    let body = view.body;
    let slot = |&id: &InstId| match body[id].op {
        Op::Alloca { allocated, .. } => Some((Value::Inst(id), (allocated, true))),
        _ => None,
    };
    let mut slots: IndexMap<_, _> = body[body.layout[0]].insts.iter().filter_map(slot).collect();
    for (_, id) in body.walk() {
        let inst = &body[id];
        for (at, operand) in inst.uses().iter().enumerate() {
            let alias = body.definition(operand.value).and_then(|inst| alias_of(view, inst));
            let Some((held, is_promotable)) = slots.get_mut(&alias.unwrap_or(operand.value)) else {
                continue;
            };
            *is_promotable &= match inst.op {
                _ if view.module.intrinsic_of(inst) == Some(Intrinsic::Lifetime) => true,
                _ if alias.is_some() || inst.flags.contains(Flags::VOLATILE) => false,
                Op::Load(_) => inst.ty == *held,
                Op::Store(_) => at == 1 && view.type_of(inst.operand(0)) == *held,
                _ => alias_of(view, inst).is_some(),
            };
        }
    }
    slots
        .into_iter()
        .filter(|(_, (_, is_promotable))| *is_promotable)
        .map(|(slot, (ty, _))| (slot, ty))
        .collect()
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
    slots: IndexMap<Value, TypeId>,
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
        let (&slot, &ty) = self.slots.get_index(variable).expect("a variable is a slot");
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
    phis: &[(BlockId, Variable, InstId)],
) {
    let positions = Positions::new(&editor.body);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(block, _, phi) in phis {
            let dominates = |id| {
                positions[id].block != block && dominators.dominates(positions[id].block, block)
            };
            if !editor.is_removed(phi)
                && let Some(value) = only_value(editor, phi, dominates)
            {
                editor.replace(phi, value);
                changed = true;
            }
        }
    }
}

fn only_value(
    editor: &mut Editor,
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
    let fills_gaps = common.inst().is_none_or(dominates)
        && (undef.is_none() || is_never_poison(editor.view(), common));
    (undef.or(poison).is_none() || fills_gaps).then_some(common)
}

/// `undef` may become any value but `poison`.
fn is_never_poison(view: FunctionView, value: Value) -> bool {
    let module = view.module;
    let noundef = module.symbols.get("noundef");
    let has_noundef = |set| noundef.is_some_and(|key| module.attribute_sets[set].has_keyword(key));
    match value {
        Value::Param(id) => has_noundef(view.function.attributes.param(id.index())),
        Value::Inst(id) => match &view.body[id].op {
            Op::Call(call) => {
                let declared =
                    module.callee_of(&view.body[id]).map(|callee| callee.attributes.result);
                has_noundef(call.attributes.result) || declared.is_some_and(has_noundef)
            }
            Op::Load(_) => noundef
                .is_some_and(|key| module.attachments[view.body[id].metadata].get(key).is_some()),
            op => matches!(op, Op::Freeze | Op::Alloca { .. }),
        },
        _ => true,
    }
}
