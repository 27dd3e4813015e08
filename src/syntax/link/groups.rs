//! Replaces each `#0` by the attributes of that group. As in LLVM, an undefined group is empty.

use rustc_hash::FxHashMap;

use crate::ir::{Attribute, AttributeSetId};
use crate::syntax::attribute_sets::{canonical, is_group};
use crate::syntax::parse::State;

pub fn expand(state: &mut State) {
    let State { module, groups, .. } = state;
    let symbols = &module.symbols;
    let members = |attribute: &Attribute| match is_group(symbols, *attribute) {
        true => groups.get(&attribute.key()).cloned().unwrap_or_default(),
        false => vec![*attribute],
    };
    let unexpanded: Vec<(AttributeSetId, Vec<Attribute>)> = (module.attribute_sets.iter())
        .filter(|(_, set)| set.iter().any(|attribute| is_group(symbols, attribute)))
        .map(|(id, set)| (id, set.0.iter().flat_map(members).collect()))
        .collect();
    if unexpanded.is_empty() {
        return;
    }
    let expanded: FxHashMap<_, _> =
        unexpanded.into_iter().map(|(id, all)| (id, canonical(module, all))).collect();
    let expand = |set: &mut AttributeSetId| *set = expanded.get(set).copied().unwrap_or(*set);
    for variable in module.variables.values_mut() {
        expand(&mut variable.attributes);
    }
    for function in module.functions.values_mut() {
        expand(&mut function.attributes.function);
        for call in function.body.insts.values_mut().filter_map(|inst| inst.call_mut()) {
            expand(&mut call.attributes.function);
        }
    }
}
