//! Passes over operand bundles.

use rustc_hash::FxHashMap;

use super::Choice;
use super::edit::{Edit, each_function};
use crate::ir::{InstId, Module, Relocate, Symbol, Types};

/// These take any number of inputs. LLVM may count those of any other bundle, so that goes whole.
const LISTS: [Symbol; 3] = [Symbol::DEOPT, Symbol::GC_LIVE, Symbol::GC_TRANSITION];

/// An entry of `"gc-live"` takes its relocates with it, and the others are renumbered.
pub fn drop_inputs(module: &mut Module, choice: &mut Choice) {
    each_function(module, |edit| {
        let (mut dropped_roots, mut changed) = (FxHashMap::default(), false);
        for (_, id) in edit.body.walk().collect::<Vec<_>>() {
            let Some(call) = edit.body[id].call() else { continue };
            let bundles: Vec<_> = call.bundle_ranges().enumerate().collect();
            for (position, (bundle, inputs)) in bundles.into_iter().rev() {
                if !LISTS.contains(&bundle.tag) {
                    if choice.picks() {
                        let inst = &mut edit.body[id];
                        inst.operands.drain(inputs);
                        inst.call_mut().expect("it has bundles").bundles.remove(position);
                        changed = true;
                    }
                    continue;
                }
                let dropped: Vec<_> = (0..inputs.len()).filter(|_| choice.picks()).collect();
                let inst = &mut edit.body[id];
                for index in dropped.iter().rev() {
                    inst.operands.remove(inputs.start + index);
                    inst.call_mut().expect("it has bundles").bundles[position].len -= 1;
                    changed = true;
                }
                if bundle.tag == Symbol::GC_LIVE {
                    dropped_roots.insert(id, dropped);
                }
            }
        }
        for (relocate, statepoint) in edit.projections() {
            if let Some(dropped) = dropped_roots.get(&statepoint) {
                renumber(edit, relocate, dropped);
            }
        }
        changed
    });
}

fn renumber(edit: &mut Edit, id: InstId, dropped: &[usize]) {
    for position in [Relocate::BASE, Relocate::DERIVED] {
        let relocate = Relocate::of(edit.module, &edit.body[id]);
        let Some(index) = relocate.and_then(|relocate| relocate.index(position)) else { continue };
        match dropped.binary_search(&index) {
            Ok(_) => edit.remove(id),
            Err(before) => {
                let index = edit.module.intern_int(Types::I32, (index - before) as i128);
                edit.body[id].operands[position].value = index;
            }
        }
    }
}

pub fn drop_empty(module: &mut Module, choice: &mut Choice) {
    let insts = module.functions.values_mut().flat_map(|function| function.body.insts.values_mut());
    for call in insts.filter_map(|inst| inst.call_mut()) {
        call.bundles.retain(|bundle| bundle.len > 0 || !choice.picks());
    }
}
