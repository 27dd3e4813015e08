//! Does without the metadata that a snippet leaves out, and without all that depends on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::missing;
use crate::ir::*;
use crate::syntax::Mode;
use crate::syntax::assumptions::Assumption;
use crate::syntax::parse::State;

/// Attachments whose node is always `!{}`.
const MARKERS: [&str; 5] =
    ["is_base_value", "invariant.load", "invariant.group", "nonnull", "noundef"];

pub fn resolve(state: &mut State, mode: Mode) {
    let mut undefined = std::mem::take(&mut state.mentions.metadata);
    undefined.retain(|number, _| !state.module.metadata_nodes.contains_key(number));
    for (number, &span) in &undefined {
        let name = number.to_string();
        missing(state, mode, Assumption::Metadata, ('!', &name), span, |_| Vec::new());
    }
    if !undefined.is_empty() {
        let module = &mut state.module;
        let references =
            undefined.keys().map(|&number| module.metadata.intern(Metadata::Ref(number)));
        let undefined = references.collect();
        let broken = dependents(module, undefined);
        remove(module, &broken);
    }
}

/// `pending`, and all metadata that leads to any of it.
fn dependents(module: &Module, mut pending: Vec<MetadataId>) -> FxHashSet<MetadataId> {
    let mut users: FxHashMap<MetadataId, Vec<MetadataId>> = FxHashMap::default();
    for (id, metadata) in module.metadata.iter() {
        let mut note = |part| users.entry(part).or_default().push(id);
        match metadata {
            Metadata::Ref(n) if let Some(node) = module.metadata_nodes.get(n) => note(node.content),
            Metadata::Tuple(members) => members.iter().copied().for_each(note),
            Metadata::Specialized { fields, .. } => fields.iter().for_each(|&(_, it)| note(it)),
            _ => {}
        }
    }
    let mut found = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(users.remove(&id).unwrap_or_default());
        }
    }
    found
}

fn remove(module: &mut Module, broken: &FxHashSet<MetadataId>) {
    let empty = module.metadata.intern(Metadata::Tuple([].into()));
    module.metadata_nodes.retain(|_, node| !broken.contains(&node.content));
    for nodes in module.named_metadata.values_mut() {
        nodes.retain(|node| !broken.contains(node));
    }
    // An argument cannot be left out, so its node is defined as empty.
    let arguments = module.constants.iter().filter_map(|(_, constant)| match constant.kind {
        ConstantKind::Metadata(node) if broken.contains(&node) => Some(node),
        _ => None,
    });
    for node in arguments.collect::<IndexSet<_>>() {
        if let Metadata::Ref(number) = module.metadata[node] {
            module.metadata_nodes.insert(number, MetadataNode { distinct: false, content: empty });
        }
    }
    let Module { attachments, symbols, functions, variables, .. } = module;
    let repair = |id: &mut AttachmentsId| {
        let kept =
            attachments[*id].0.iter().filter_map(|&(kind, node)| match broken.contains(&node) {
                true => MARKERS.contains(&&symbols[kind]).then_some((kind, empty)),
                false => Some((kind, node)),
            });
        *id = attachments.intern(Attachments(kept.collect()));
    };
    variables.values_mut().for_each(|variable| repair(&mut variable.metadata));
    for function in functions.values_mut() {
        repair(&mut function.metadata);
        let body = &mut function.body;
        body.insts.values_mut().for_each(|inst| repair(&mut inst.metadata));
        for block in body.blocks.values_mut() {
            block.insts.retain(|&id| match &body.insts[id].op {
                Op::DebugRecord(record) => {
                    !record.arguments.iter().any(|node| broken.contains(node))
                }
                _ => true,
            });
        }
    }
}
