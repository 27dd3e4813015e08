//! Removes the attributes and metadata that stop being true once any call may move or free objects.

use super::Stripped;
use crate::ir::*;
use crate::passes::editor::Editor;

const POINTER_CLAIMS: [&str; 7] = [
    "dereferenceable",
    "dereferenceable_or_null",
    "noalias",
    "nofree",
    "readnone",
    "readonly",
    "writeonly",
];

const LASTING_METADATA: [&str; 9] = [
    "tbaa",
    "range",
    "alias.scope",
    "nontemporal",
    "nonnull",
    "align",
    "type",
    "dbg",
    "DIAssignID",
];

/// A function attribute that a collection breaks. The last six are old spellings of `memory`.
pub fn is_claim_about_memory(keyword: &str) -> bool {
    matches!(
        keyword,
        "memory"
            | "nofree"
            | "nosync"
            | "readnone"
            | "readonly"
            | "writeonly"
            | "argmemonly"
            | "inaccessiblememonly"
            | "inaccessiblemem_or_argmemonly"
    )
}

/// The attributes that the function `id` is left with.
pub fn strip_prototype(module: &Module, id: FunctionId, log: &mut Vec<Stripped>) -> Attributes {
    let view = module.view(id);
    let mut attributes = view.function.attributes.clone();
    if view.function.intrinsic.is_none() {
        let Signature { result, params, .. } = view.signature().clone();
        let mut note = |name| log.push(Stripped { inst: None, name, is_metadata: false });
        strip_pointers(module, &mut attributes, result, &params, &mut note);
        attributes.function =
            without(module, attributes.function, is_claim_about_memory, &mut note);
    }
    attributes
}

pub fn strip_body(module: &Module, id: FunctionId, body: Body, log: &mut Vec<Stripped>) -> Body {
    let mut editor = Editor::new(module, id, body);
    let has_work = |inst: &Inst| {
        let has_attributes = |call: &Call| call.attributes != Attributes::default();
        inst.reason() != Some(Reason::Relocate)
            && (inst.metadata != Attachments::EMPTY
                || inst.call().is_some_and(has_attributes)
                || editor.module.intrinsic_of(inst) == Some(Intrinsic::InvariantStart))
    };
    let body = &editor.body;
    for id in body.walk().map(|(_, id)| id).filter(|&id| has_work(&body[id])).collect::<Vec<_>>() {
        if editor.module.intrinsic_of(&editor.body[id]) == Some(Intrinsic::InvariantStart) {
            editor.replace_by_poison(id);
            continue;
        }
        strip_metadata(&mut editor, id, &mut |name| {
            log.push(Stripped { inst: Some(id), name, is_metadata: true })
        });
        let inst = &editor.body[id];
        let Some(call) = inst.call() else { continue };
        let args = inst.args().iter().take(call.attributes.params.len());
        let params: Vec<_> = args.map(|arg| editor.type_of(arg.value)).collect();
        let mut attributes = call.attributes.clone();
        let mut note = |name| log.push(Stripped { inst: Some(id), name, is_metadata: false });
        strip_pointers(editor.module, &mut attributes, inst.ty, &params, &mut note);
        if attributes != call.attributes
            && let Some(call) = editor.body[id].call_mut()
        {
            call.attributes = attributes;
        }
    }
    editor.apply();
    editor.body
}

fn strip_pointers(
    module: &Module,
    attributes: &mut Attributes,
    result: TypeId,
    params: &[TypeId],
    note: &mut dyn FnMut(Symbol),
) {
    let sets = attributes.params.iter_mut().zip(params).chain([(&mut attributes.result, &result)]);
    for (set, &ty) in sets {
        if module.types.is_pointer(ty) {
            *set = without(module, *set, |keyword| POINTER_CLAIMS.contains(&keyword), note);
        }
    }
}

fn without(
    module: &Module,
    set: AttributeSetId,
    is_stale: impl Fn(&str) -> bool,
    note: &mut dyn FnMut(Symbol),
) -> AttributeSetId {
    let is_stale = |found: &Attribute| !found.is_string() && is_stale(&module.symbols[found.key()]);
    if !module.attribute_sets[set].0.iter().any(is_stale) {
        return set;
    }
    let (stale, kept): (Vec<_>, Vec<_>) = module.attribute_sets[set].iter().partition(is_stale);
    stale.into_iter().for_each(|attribute| note(attribute.key()));
    module.intern_attributes(kept)
}

fn strip_metadata(editor: &mut Editor, id: InstId, note: &mut dyn FnMut(Symbol)) {
    let all = editor.body[id].metadata;
    if matches!(editor.body[id].op, Op::Load(_) | Op::Store(_)) {
        editor.body[id].metadata = editor.keep_metadata(all, &LASTING_METADATA);
        let kinds = editor.module.attachments[all].0.iter().map(|&(kind, _)| kind);
        kinds
            .filter(|&kind| !LASTING_METADATA.contains(&&editor.module.symbols[kind]))
            .for_each(&mut *note);
    }
    let module = editor.module;
    if let Some(tbaa) = module.symbols.get("tbaa")
        && let Some(tag) = module.attachments[all].get(tbaa)
        && let Some(mutable) = without_constant_flag(module, tag)
    {
        let mutable = module.metadata.intern(mutable);
        editor.attach(id, tbaa, mutable);
        note(tbaa);
    }
}

/// A `!tbaa` tag without its claim that the memory never changes, if it makes that claim.
fn without_constant_flag(module: &Module, tag: MetadataId) -> Option<Metadata> {
    let parts_of = |node| match module.resolve_metadata(node)? {
        Metadata::Tuple(parts) => Some(parts),
        _ => None,
    };
    let parts = parts_of(tag)?;
    let starts_with_node = |node| {
        parts_of(node)
            .is_some_and(|parts| parts.first().is_some_and(|&first| parts_of(first).is_some()))
    };
    let flag_at = match starts_with_node(tag) {
        false => 2,
        true if starts_with_node(*parts.get(1)?) => 4,
        true => 3,
    };
    let Metadata::Constant(flag) = module.metadata[*parts.get(flag_at)?] else { return None };
    (!module.constants[flag].is_zero()).then(|| Metadata::Tuple(parts[..flag_at].into()))
}
