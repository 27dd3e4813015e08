//! What a call calls and with what, whether or not a statepoint wraps it.

use crate::ir::*;
use crate::program::{Routine, Runtime};

/// How many aliases of aliases are looked through. They may form a cycle.
const MAX_ALIASES: usize = 16;

/// The function that `value` names, through aliases and from one module of a program to another.
pub fn function_behind(module: &Module, mut value: Value) -> Option<FunctionId> {
    for _ in 0..MAX_ALIASES {
        let alias = match module.linked_global(value)?.1 {
            Global::Function(id) => return Some(id),
            Global::Variable(id) => &module.variables[id],
        };
        value = Value::Const(alias.value.filter(|_| alias.kind == VariableKind::Alias)?);
    }
    None
}

pub struct Invocation<'a> {
    module: &'a Module,
    pub inst: &'a Inst,
    /// Among the operands of `inst`, as is `first_arg`.
    pub callee_position: usize,
    pub first_arg: usize,
    pub args: &'a [Operand],
    /// As the call has it, which may differ from the callee's own.
    pub signature: &'a Signature,
    pub result: TypeId,
    /// See [`function_behind`].
    pub function: Option<FunctionId>,
}

impl<'a> Invocation<'a> {
    /// `None` if `inst` is no call.
    pub fn of(module: &'a Module, inst: &'a Inst) -> Option<Self> {
        let call = inst.call()?;
        let (callee_position, first_arg, args, signature) = match Statepoint::of(module, inst) {
            Some(it) => {
                (Statepoint::TARGET, Statepoint::FIRST_ARG, it.call_args()?, it.target_signature()?)
            }
            None => (
                inst.operands.len() - 1,
                0,
                inst.args(),
                module.types.signature(call.function_type)?,
            ),
        };
        let function = function_behind(module, inst.operand(callee_position));
        Some(Invocation {
            module,
            inst,
            callee_position,
            first_arg,
            args,
            signature,
            result: signature.result,
            function,
        })
    }

    pub fn callee(&self) -> Option<&'a Function> {
        self.function.map(|id| &self.module.functions[id])
    }

    pub fn is(&self, intrinsic: Intrinsic) -> bool {
        self.callee().is_some_and(|callee| callee.intrinsic == Some(intrinsic))
    }

    pub fn routine<'r>(&self, runtime: Option<&'r Runtime>) -> Option<&'r Routine> {
        runtime?.routine(self.function?)
    }

    /// The argument at `index`, if it is a constant.
    pub fn number(&self, index: usize) -> Option<i64> {
        self.module.as_int(self.args.get(index)?.value)?.try_into().ok()
    }

    pub fn is_asm(&self) -> bool {
        let callee = self.module.constant(self.inst.operand(self.callee_position));
        callee.is_some_and(|callee| matches!(callee.kind, ConstantKind::InlineAsm(_)))
    }

    /// The callee, if the body that the module has for it is sure to be what runs.
    pub fn known_body(&self) -> Option<FunctionId> {
        let callee = self.callee().filter(|callee| callee.is_defined())?;
        let may_be_replaced = callee.has_linkage(self.module, &["weak", "linkonce"]);
        self.function.filter(|_| {
            !may_be_replaced && self.module.types.signature(callee.ty) == Some(self.signature)
        })
    }

    /// Those of the call, of the function that it names, and of the one that this stands for.
    fn attributes(
        &self,
        pick: impl Fn(&Attributes, usize) -> AttributeSetId,
    ) -> impl Iterator<Item = &'a AttributeSet> {
        let own = self.inst.call().map(|call| pick(&call.attributes, self.first_arg));
        let named = self.module.as_function(self.inst.operand(self.callee_position));
        let callees = named.into_iter().chain(self.function.filter(|&id| Some(id) != named));
        let module = self.module;
        let declared = callees.map(move |id| pick(&module.functions[id].attributes, 0));
        let sets = &self.module.attribute_sets;
        own.into_iter().chain(declared).map(move |set| &sets[set])
    }

    pub fn has(&self, keyword: Symbol) -> bool {
        self.attributes(|all, _| all.function).any(|set| set.has_keyword(keyword))
    }

    pub fn is_marked_as_leaf(&self) -> bool {
        self.attributes(|all, _| all.function)
            .any(|set| set.string(Symbol::GC_LEAF_FUNCTION).is_some())
    }

    pub fn result_has(&self, keyword: Symbol) -> bool {
        self.attributes(|all, _| all.result).any(|set| set.has_keyword(keyword))
    }

    pub fn argument_has(&self, index: usize, keywords: &[&str]) -> bool {
        let mut all = self
            .attributes(move |all, first| all.param(first + index))
            .flat_map(AttributeSet::iter);
        all.any(|attribute| {
            !attribute.is_string() && keywords.contains(&&self.module.symbols[attribute.key()])
        })
    }

    /// What an `sret` or `byval` argument points at.
    pub fn argument_type(&self, index: usize) -> Option<TypeId> {
        let mut sets = self.attributes(move |all, first| all.param(first + index));
        sets.find_map(|set| set.type_of(Symbol::SRET).or(set.type_of(Symbol::BYVAL)))
    }
}
