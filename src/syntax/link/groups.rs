//! Replaces each `#0` by the attributes of that group. As in LLVM, an undefined group is empty.

use rustc_hash::FxHashMap;

use crate::ir::{Attribute, AttributeSet, AttributeSetId, Inst, Module};
use crate::source::Span;
use crate::syntax::assumptions::{Assumption, Assumptions};
use crate::syntax::attribute_sets::{canonical, is_group};
use crate::syntax::parse::State;
use crate::syntax::{Guess, Mode};

pub fn expand(state: &mut State, mode: Mode) {
    let State { module, groups, mentions, assumptions, .. } = state;
    if mentions.groups.is_empty() {
        return;
    }
    let undefined = mentions.groups.iter().filter(|(name, _)| !groups.contains_key(name));
    for (_, &span) in undefined.filter(|_| mode == Mode::Lenient) {
        assumptions.record(Assumption::Group, span);
    }
    // Where several pieces of IR define a group, the next definition counts, or else the last.
    let mut ends: Vec<Span> =
        groups.values().filter(|all| all.len() > 1).flatten().map(|(span, _)| *span).collect();
    ends.sort();
    let mut expanded = FxHashMap::default();
    let lacks_any = mentions.groups.keys().any(|name| !groups.contains_key(name));
    let mut expand = |module: &mut Module, set: &mut AttributeSetId, place: Span| {
        let is_unknown = |attribute: Attribute| {
            is_group(&module.symbols, attribute) && !groups.contains_key(&attribute.key())
        };
        if lacks_any && module.attribute_sets[*set].iter().any(is_unknown) {
            module.unknown_attributes.insert(place);
        }
        let members = |attribute: Attribute| match groups.get(&attribute.key()) {
            _ if !is_group(&module.symbols, attribute) => vec![attribute],
            Some(all) => {
                all[all.partition_point(|(span, _)| *span < place).min(all.len() - 1)].1.clone()
            }
            None => Vec::new(),
        };
        let key = (*set, ends.partition_point(|&end| end < place));
        let all = || module.attribute_sets[key.0].iter().flat_map(members).collect();
        *set = *expanded.entry(key).or_insert_with(|| canonical(module, all()));
    };
    let (mut variables, mut functions) =
        (std::mem::take(&mut module.variables), std::mem::take(&mut *module.functions));
    for variable in variables.values_mut() {
        expand(module, &mut variable.attributes, variable.span);
    }
    for function in functions.values_mut() {
        expand(module, &mut function.attributes.function, function.span);
        let has_attributes = |inst: &&mut Inst| {
            inst.call().is_some_and(|call| call.attributes.function != AttributeSet::EMPTY)
        };
        for inst in function.body.insts.values_mut().filter(has_attributes) {
            let place = inst.span;
            let Some(call) = inst.call_mut() else { continue };
            expand(module, &mut call.attributes.function, place);
        }
    }
    (module.variables, *module.functions) = (variables, functions);
    if lacks_any && mode == Mode::Lenient {
        guess_missing(module, assumptions);
    }
}

/// A missing group may have made a leaf of a function or a call. An intrinsic's are known.
fn guess_missing(module: &Module, assumptions: &mut Assumptions) {
    let lacks = |span| module.unknown_attributes.contains(&span);
    for function in module.functions.values().filter(|function| function.is_defined()) {
        if lacks(function.span) && !function.name_span.is_empty() {
            assumptions.guess(Guess::MissingAttributes, function.name_span);
        }
        for inst in function.body.insts.values() {
            let callee = module.callee_of(inst);
            let is_known = callee.is_some_and(|it| module.symbols[it.name].starts_with("llvm."));
            if !is_known && (lacks(inst.span) || callee.is_some_and(|it| lacks(it.span))) {
                assumptions.guess(Guess::MissingAttributes, inst.span);
            }
        }
    }
}
