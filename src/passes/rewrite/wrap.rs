//! Builds the `gc.statepoint` call that stands for one call.

use super::declarations::{self, Declarations};
use super::offsets::Builder;
use super::plan::Plan;
use crate::analysis::signature_misfit;
use crate::ir::*;
use crate::passes::editor::Editor;

const ID: &str = "statepoint-id";
pub const PATCH_BYTES: &str = "statepoint-num-patch-bytes";
const TRANSITION_FLAG: i128 = 1;
const LIVE_IN_FLAG: i128 = 2;

/// What the statepoint calls.
struct Target {
    callee: Operand,
    function_type: TypeId,
    args: Vec<Operand>,
    keeps_arg_attributes: bool,
}

/// The statepoint, after any instructions that it needs. None is placed yet.
pub fn statepoint(
    editor: &mut Editor,
    declarations: &mut Declarations,
    plan: &Plan,
    id: InstId,
    live: impl Iterator<Item = Value>,
) -> Vec<InstId> {
    let original = editor.body[id].clone();
    let call = original.call().expect("only calls are wrapped");
    let intrinsic = editor.module.intrinsic_of(&original);
    let mut builder = Builder { editor, cause: id, insts: Vec::new() };
    let target = target(&mut builder, plan, &original, intrinsic);
    let mut insts = builder.insts;

    let pointer = editor.type_of(target.callee.value);
    let declared = declarations.statepoint(editor, pointer);
    let module = editor.module;
    let statepoint_id = directive::<u64>(module, call, ID).unwrap_or(Statepoint::DEFAULT_ID);
    let patch_bytes = directive::<u32>(module, call, PATCH_BYTES).unwrap_or(0);
    let flags = flags(module, &original);
    let int = |ty, value: i128| Operand::from(module.intern_int(ty, value));
    let mut operands = Operands::from_iter([
        int(Types::I64, statepoint_id.into()),
        int(Types::I32, patch_bytes.into()),
        target.callee,
        int(Types::I32, target.args.len() as i128),
        int(Types::I32, flags),
    ]);
    operands.extend(target.args.iter().copied().chain([int(Types::I32, 0); 2]));

    let mut wrapped = Call {
        kind: call.kind,
        tail: call.tail,
        convention: call.convention,
        attributes: attributes(editor, id, &target, declared.call.function_type),
        ..Call::plain(declared.call.function_type, operands.len())
    };
    for tag in [Symbol::DEOPT, Symbol::GC_TRANSITION] {
        if let Some((bundle, range)) = call.bundle_ranges().find(|(bundle, _)| bundle.tag == tag) {
            wrapped.bundles.push(bundle);
            operands.extend_from_slice(&original.operands[range]);
        }
    }
    let before = operands.len();
    operands.extend(live.map(Operand::from));
    if operands.len() > before {
        let len = (operands.len() - before) as u32;
        wrapped.bundles.push(Bundle { tag: Symbol::GC_LIVE, len, span: Default::default() });
    }
    operands.extend(
        original.successors().map(Value::Block).chain([declared.address]).map(Operand::from),
    );

    let is_deoptimize = intrinsic == Some(Intrinsic::Deoptimize);
    let inst = Inst {
        operands,
        name: editor.named(if is_deoptimize { "safepoint_token" } else { "statepoint_token" }),
        metadata: editor.location_of(id),
        ..Inst::new(Op::Call(wrapped.into()), Types::TOKEN, Operands::new())
    };
    insts.push(editor.create(inst, Reason::Statepoint, id, None));
    insts
}

fn target(builder: &mut Builder, plan: &Plan, inst: &Inst, intrinsic: Option<Intrinsic>) -> Target {
    let callee = inst.callee().expect("only calls are wrapped");
    let (name, args) = match intrinsic {
        Some(Intrinsic::Deoptimize) => ("__llvm_deoptimize".to_owned(), inst.args().to_vec()),
        Some(copy) => {
            // The runtime may move both objects half-way, so it needs bases and offsets.
            let mut args = Vec::new();
            for pointer in [inst.operand(0), inst.operand(1)] {
                let base = match pointer {
                    Value::Const(_) => builder.editor.zero(builder.editor.type_of(pointer)),
                    _ => plan.bases.get(&pointer).copied().unwrap_or(pointer),
                };
                args.extend([base, builder.offset(pointer, base, "")].map(Operand::from));
            }
            args.push(inst.operands[2]);
            let routine = if copy == Intrinsic::AtomicMemcpy { "memcpy" } else { "memmove" };
            let size = builder.editor.module.as_int(inst.operand(3)).unwrap_or_default();
            (format!("__llvm_{routine}_element_unordered_atomic_safepoint_{size}"), args)
        }
        None => {
            let function_type = inst.call().expect("it has a callee").function_type;
            return Target {
                callee,
                function_type,
                args: inst.args().to_vec(),
                keeps_arg_attributes: true,
            };
        }
    };
    let params: Vec<_> = args.iter().map(|arg| builder.editor.type_of(arg.value)).collect();
    let (value, function_type) = declarations::runtime(builder.editor, &name, &params, false);
    let keeps_arg_attributes = intrinsic == Some(Intrinsic::Deoptimize);
    Target { callee: Operand { value, ..callee }, function_type, args, keeps_arg_attributes }
}

/// The number in a string attribute of the call itself, if it is a plain decimal that fits.
pub fn directive<T: std::str::FromStr>(module: &Module, call: &Call, key: &str) -> Option<T> {
    let value =
        module.attribute_sets[call.attributes.function].string(module.symbols.get(key)?)??;
    Some(&module.symbols[value]).filter(|text| !text.starts_with('+'))?.parse().ok()
}

fn flags(module: &Module, inst: &Inst) -> i128 {
    let lowering = module.symbols.get("deopt-lowering");
    let lowering =
        lowering.and_then(|key| module.call_attributes(inst).find_map(|set| set.string(key)));
    let is_live_in = lowering.flatten().is_some_and(|value| &module.symbols[value] == "live-in");
    TRANSITION_FLAG * i128::from(inst.bundle(Symbol::GC_TRANSITION).is_some())
        + LIVE_IN_FLAG * i128::from(is_live_in)
}

/// `ty` is the type of the intrinsic.
fn attributes(editor: &mut Editor, id: InstId, target: &Target, ty: TypeId) -> Attributes {
    let module = editor.module;
    let mut original = editor.body[id].call().expect("only calls are wrapped").attributes.clone();
    adopt_swift_error(editor, id, &mut original);
    let function = carry_over(editor, id, original.function, Some(ty));
    let mut attributes = Attributes { function, ..Default::default() };
    let element_type = Attribute::Typed(Symbol::ELEMENTTYPE, target.function_type);
    attributes.set_param(Statepoint::TARGET, module.intern_attributes([element_type]));
    for (index, &set) in original.params.iter().enumerate().filter(|_| target.keeps_arg_attributes)
    {
        attributes.set_param(Statepoint::FIRST_ARG + index, carry_over(editor, id, set, None));
    }
    attributes
}

/// A call may leave `swifterror` to its callee's declaration, but a statepoint may not.
fn adopt_swift_error(editor: &mut Editor, id: InstId, own: &mut Attributes) {
    const KEY: &str = "swifterror";
    let module = editor.module;
    let Some(callee) = module.callee_of(&editor.body[id]) else { return };
    let index = callee.attributes.params.iter().position(|&set| module.set_has(set, KEY));
    let Some(index) = index.filter(|&index| !module.set_has(own.param(index), KEY)) else { return };
    let flag = Attribute::Flag(module.symbols.intern(KEY));
    let all = module.attribute_sets[own.param(index)].iter().chain([flag]);
    own.set_param(index, module.intern_attributes(all));
    editor.opt_fails(
        editor.body[id].operands[index].span.or(editor.body[id].span),
        "writes invalid IR here: it passes this to the statepoint without `swifterror`",
        "This rewrite takes it from the declaration. For `opt`, write `swifterror` on the call too.",
    );
}

/// Those of `set` that hold for the statepoint too. Function attributes come with its type.
fn carry_over(
    editor: &mut Editor,
    id: InstId,
    set: AttributeSetId,
    of_function: Option<TypeId>,
) -> AttributeSetId {
    if set == AttributeSet::EMPTY {
        return set;
    }
    let (module, set) = (editor.module, &editor.module.attribute_sets[set]);
    let (mut kept, mut invalid) = (Vec::new(), Vec::new());
    for attribute in set.iter() {
        let key = &module.symbols[attribute.key()];
        // What speaks of the callee's signature stays only if it happens to suit the statepoint's.
        let misfit = of_function.and_then(|ty| signature_misfit(module, set, attribute, ty));
        match (attribute, key) {
            (Attribute::String(..), ID | PATCH_BYTES) => {}
            (Attribute::String(..), _) if misfit.is_some() => invalid.push(format!("\"{key}\"")),
            (Attribute::String(..), _) => kept.push(attribute),
            _ if of_function.is_some() && super::strip::is_claim_about_memory(key) => {}
            (_, "returned" | "speculatable" | "jumptable") => invalid.push(key.to_owned()),
            _ if misfit.is_some() => invalid.push(key.to_owned()),
            _ => kept.push(attribute),
        }
    }
    for key in invalid {
        editor.opt_fails(
            editor.body[id].span,
            &format!(
                "writes invalid IR here: it copies `{key}` to the statepoint, where it cannot hold"
            ),
            &format!("This rewrite drops it. For `opt`, keep `{key}` on the declaration only."),
        );
    }
    module.intern_attributes(kept)
}
