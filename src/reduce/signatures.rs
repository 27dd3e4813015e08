//! Passes over functions as their callers see them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Choice;
use super::edit::zero;
use crate::ir::*;

/// Turns definitions into declarations, which go once nothing mentions them.
pub fn drop_bodies(module: &mut Module, choice: &mut Choice) {
    let pinned = must_be_defined(module);
    for function in module.functions.values_mut() {
        if function.is_defined() && !pinned.contains(&function.name) && choice.picks() {
            function.body.layout.clear();
            (function.linkage, function.placement, function.gc) = (None, None, None);
            (function.prefix, function.prologue, function.personality) = (None, None, None);
            function.metadata = Attachments::EMPTY;
        }
    }
}

/// The targets of aliases, and the functions whose blocks have their address taken.
fn must_be_defined(module: &Module) -> FxHashSet<Symbol> {
    let is_alias =
        |variable: &&Variable| matches!(variable.kind, VariableKind::Alias | VariableKind::IFunc);
    let targets = module.variables.values().filter(is_alias).filter_map(|alias| alias.value);
    let aliased = targets.filter_map(|target| module.as_function(Value::Const(target)));
    let addressed = module.constants.iter().filter_map(|(_, constant)| match constant.kind {
        ConstantKind::BlockAddress { function, .. } => Some(function),
        _ => None,
    });
    aliased.map(|id| module.functions[id].name).chain(addressed).collect()
}

/// The function uses zero in a parameter's place, and its callers no longer pass it.
pub fn drop_parameters(module: &mut Module, choice: &mut Choice) {
    let mut changes = Changes::default();
    for id in own_functions(module) {
        let params = &module.functions[id].body.params;
        let kept: Vec<_> = params.values().map(|_| !choice.picks()).collect();
        if !kept.contains(&false) {
            continue;
        }
        let mut body = std::mem::take(&mut module.functions[id].body);
        let old = std::mem::take(&mut body.params);
        let successor = |(param, &is_kept): (&Param, _)| match is_kept {
            true => Value::Param(body.params.alloc(param.clone())),
            false => zero(module, param.ty),
        };
        let successors: Vec<_> = old.values().zip(&kept).map(successor).collect();
        for operand in body.insts.values_mut().flat_map(|inst| &mut inst.operands) {
            if let Value::Param(param) = operand.value {
                operand.value = successors[param.index()];
            }
        }
        module.functions[id].body = body;
        changes.retype(module, id, kept, module.view(id).signature().result);
    }
    changes.update_calls(module);
}

/// Makes functions return `void` where no caller uses the result.
pub fn drop_results(module: &mut Module, choice: &mut Choice) {
    let mut needed = FxHashSet::default();
    for body in module.functions.values().map(|function| &function.body) {
        let operands = body.insts.values().flat_map(|inst| &inst.operands);
        let callees = operands.filter_map(|used| body.definition(used.value)?.callee());
        needed.extend(callees.filter_map(|callee| module.as_function(callee.value)));
    }
    let mut changes = Changes::default();
    for id in own_functions(module) {
        let Signature { result, ref params, .. } = *module.view(id).signature();
        if result != Types::VOID && !needed.contains(&id) && choice.picks() {
            let kept = vec![true; params.len()];
            let insts = module.functions[id].body.insts.values_mut();
            insts.filter(|inst| inst.op == Op::Ret).for_each(|inst| inst.operands.clear());
            changes.retype(module, id, kept, Types::VOID);
        }
    }
    changes.update_calls(module);
}

/// Uses the first declaration of a type in place of the others.
pub fn share_declarations(module: &mut Module, choice: &mut Choice) {
    let (mut firsts, mut replacements) = (FxHashMap::default(), FxHashMap::default());
    for id in own_functions(module) {
        let function = &module.functions[id];
        if !function.is_defined() {
            let first = *firsts.entry((function.ty, function.attributes.clone())).or_insert(id);
            if first != id && choice.picks() {
                replacements.insert(module.intern_function(id), module.intern_function(first));
            }
        }
    }
    let insts = module.functions.values_mut().flat_map(|function| function.body.insts.values_mut());
    for operand in insts.flat_map(|inst| &mut inst.operands) {
        operand.value = replacements.get(&operand.value).copied().unwrap_or(operand.value);
    }
}

/// All but those whose signatures are not ours to change: intrinsics, and allocators, for which an
/// attribute of their own or of a call counts their parameters.
fn own_functions(module: &Module) -> Vec<FunctionId> {
    let allocsize = module.symbols.get("allocsize");
    let counts = |all: &Attributes| {
        allocsize.is_some_and(|key| module.attribute_sets[all.function].has_keyword(key))
    };
    let insts = module.functions.values().flat_map(|function| function.body.insts.values());
    let allocations = insts.filter(|inst| inst.call().is_some_and(|call| counts(&call.attributes)));
    let allocators: FxHashSet<_> = allocations.filter_map(|inst| callee(module, inst)).collect();
    let own = module.functions.iter().filter(|(id, function)| {
        function.intrinsic.is_none() && !counts(&function.attributes) && !allocators.contains(id)
    });
    own.map(|(id, _)| id).collect()
}

/// Of a call, or of the call in a statepoint.
fn callee(module: &Module, inst: &Inst) -> Option<FunctionId> {
    let callee = Statepoint::of(module, inst).map_or(inst.callee(), Statepoint::target);
    module.as_function(callee?.value)
}

/// New types of functions. They are gathered so that one walk over the module mends all calls.
#[derive(Default)]
pub struct Changes(FxHashMap<FunctionId, Change>);

impl Changes {
    /// Brings a function's type in line with its parameters, which are those of the old ones that
    /// are `kept`, and then any new ones. Callers will pass zero for those.
    pub fn retype(&mut self, module: &mut Module, id: FunctionId, kept: Vec<bool>, result: TypeId) {
        let variadic = module.view(id).signature().variadic;
        let function = &mut module.functions[id];
        let params: Vec<_> = function.body.params.values().map(|param| param.ty).collect();
        let ty = module.types.function(result, &params, variadic);
        let old_ty = std::mem::replace(&mut function.ty, ty);
        let new = &params[kept.iter().filter(|&&is_kept| is_kept).count()..];
        let added = new.iter().map(|&ty| zero(module, ty).into()).collect();
        let change = Change { old_ty, ty, result, kept, added };
        change.attributes(&mut module.functions[id].attributes, 0);
        self.0.insert(id, change);
    }

    pub fn update_calls(self, module: &mut Module) {
        for caller in module.definitions().collect::<Vec<_>>() {
            let mut insts = std::mem::take(&mut module.functions[caller].body.insts);
            for inst in insts.values_mut() {
                if let Some(change) = callee(module, inst).and_then(|id| self.0.get(&id)) {
                    change.call(module, inst);
                }
            }
            module.functions[caller].body.insts = insts;
        }
    }
}

struct Change {
    old_ty: TypeId,
    ty: TypeId,
    result: TypeId,
    kept: Vec<bool>,
    added: Vec<Operand>,
}

impl Change {
    /// Leaves calls that did not match the old type either.
    fn call(&self, module: &Module, inst: &mut Inst) {
        let fits = |it: &Statepoint| it.target_signature() == module.types.signature(self.old_ty);
        let wrapped = Statepoint::of(module, inst).filter(fits);
        let wrapped = wrapped.and_then(|statepoint| Some(statepoint.call_args()?.len()));
        if let Some(count) = wrapped.filter(|&count| count >= self.kept.len()) {
            let before = inst.args().len();
            let call = self.arguments(inst, Statepoint::FIRST_ARG);
            let element = Attribute::Typed(Symbol::ELEMENTTYPE, self.ty);
            call.attributes.set_param(Statepoint::TARGET, module.intern_attributes([element]));
            let count = (count + inst.args().len() - before) as i128;
            inst.operands[Statepoint::ARG_COUNT].value = module.intern_int(Types::I32, count);
        } else if inst.call().is_some_and(|call| call.function_type == self.old_ty)
            && inst.args().len() >= self.kept.len()
        {
            self.arguments(inst, 0).function_type = self.ty;
            inst.ty = self.result;
            if self.result == Types::VOID {
                inst.name = LocalName::Anonymous;
            }
        }
    }

    fn arguments<'i>(&self, inst: &'i mut Inst, first: usize) -> &'i mut Call {
        let old: Vec<_> = inst.operands.drain(first..first + self.kept.len()).collect();
        let new = self.select(old, self.added.iter().copied());
        let count = inst.call().map_or(0, |call| call.arg_count as usize) + new.len();
        inst.operands.insert_many(first, new);
        let call = inst.call_mut().expect("it has a callee");
        call.arg_count = (count - self.kept.len()) as u32;
        self.attributes(&mut call.attributes, first);
        call
    }

    fn attributes(&self, attributes: &mut Attributes, first: usize) {
        if self.result == Types::VOID {
            attributes.result = AttributeSet::EMPTY;
        }
        let (sets, end) = (&mut attributes.params, first + self.kept.len());
        sets.resize(sets.len().max(end), AttributeSet::EMPTY);
        let added = self.added.iter().map(|_| AttributeSet::EMPTY);
        let new = self.select(sets[first..end].to_vec(), added);
        sets.splice(first..end, new);
    }

    fn select<T>(&self, old: Vec<T>, added: impl Iterator<Item = T>) -> Vec<T> {
        let kept = old.into_iter().zip(&self.kept).filter(|(_, is_kept)| **is_kept);
        kept.map(|(item, _)| item).chain(added).collect()
    }
}
