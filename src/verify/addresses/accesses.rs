//! Which regions of memory each instruction reads and writes.

use rustc_hash::FxHashMap;

use super::bytes::Bytes;
use super::targets::Targets;
use super::{Subject, refills};
use crate::analysis::Table;
use crate::ir::*;

pub struct Accesses {
    /// By instruction: each region once, and whether it is written.
    pub regions: Table<(Value, bool)>,
    /// What the loop behind a branch is sure to overwrite before anything reads it.
    pub refills: FxHashMap<InstId, Vec<(Value, Bytes)>>,
}

pub fn accesses(subject: Subject, targets: &Targets) -> Accesses {
    let (graph, view) = (subject.graph, subject.graph.view);
    let mut all: IndexMap<(InstId, Value), bool> = IndexMap::default();
    // Memory outside the stack matters only if this function both writes it and reads it.
    let mut outside: IndexMap<Value, [bool; 2]> = IndexMap::default();
    for (id, inst) in graph.insts() {
        let mut touch = |pointer: Value, writes: bool, follows_outside: bool| {
            let other = targets.outside(pointer).filter(|_| follows_outside);
            for target in targets.of(pointer).targets.into_iter().chain(other) {
                *all.entry((id, target.region)).or_default() |= writes;
            }
            if let Some(target) = other {
                let is_typed = variable(view.module, target.region)
                    .is_some_and(|it| subject.holds_gc_pointer(it.value_type));
                outside.entry(target.region).or_insert([false, is_typed])[usize::from(writes)] =
                    true;
            }
        };
        match inst.op {
            Op::Load(_) => touch(inst.operand(0), false, true),
            Op::Store(_) => touch(inst.operand(1), true, true),
            Op::AtomicRmw(..) | Op::CmpXchg(..) => {
                [false, true].into_iter().for_each(|writes| touch(inst.operand(0), writes, true))
            }
            Op::Alloca { .. } => touch(Value::Inst(id), true, false),
            Op::Call(_) => {
                let effects = view.module.intrinsic_of(inst).map(Intrinsic::effects);
                for (index, operand) in inst.operands.iter().enumerate() {
                    let is_at = |region| matches!(region, Region::Bytes(at) | Region::Lanes(at) if at == index);
                    match effects {
                        Some((reads, ..)) if is_at(reads) => touch(operand.value, false, true),
                        Some((_, writes, _)) if is_at(writes) => touch(operand.value, true, true),
                        None | Some((_, Region::Slot | Region::Anything, _)) => {
                            touch(operand.value, true, false)
                        }
                        Some(_) => {}
                    }
                }
            }
            Op::Ret => {
                let params = targets.regions.keys().take_while(|region| region.inst().is_none());
                params.for_each(|&region| touch(region, false, false));
            }
            _ => {}
        }
    }
    all.retain(|(_, region), _| {
        outside.get(region).is_none_or(|uses| *uses == [true; 2])
            || targets.regions.contains_key(region)
    });
    // Each time that its pointer is defined anew, the region is another.
    let anchors = outside.iter().filter(|(_, uses)| **uses == [true; 2]).map(|(&region, _)| region);
    all.extend(anchors.filter_map(|region| Some(((region.inst()?, region), true))));
    let refills = refills::find(graph, targets, &all);
    for (&branch, cleared) in &refills {
        all.extend(cleared.iter().map(|&(region, _)| ((branch, region), true)));
    }
    let pairs = all.into_iter().map(|((id, region), writes)| (id.index() as u32, (region, writes)));
    Accesses { regions: Table::new(view.body.insts.len(), &Vec::from_iter(pairs)), refills }
}

/// The global variable that `value` names.
pub fn variable(module: &Module, value: Value) -> Option<&Variable> {
    let ConstantKind::Global(name) = module.constant(value)?.kind else { return None };
    let &Global::Variable(id) = module.globals.get(&name)? else { return None };
    Some(&module.variables[id])
}
