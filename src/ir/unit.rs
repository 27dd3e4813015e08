//! The modules of a program, once they lie side by side in one [`Module`].
//!
//! LLVM compiles each by itself, so each keeps its own declarations, with their own attributes. A
//! name that several of them have is one symbol in each, spelled alike, and linked to the same thing.

use std::ops::Range;

use super::{ConstantKind, DenseId, FunctionId, Global, IndexMap, Module, Symbol, Value};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Unit {
    /// Empty for code that stands before the first `;--- NAME.ll`.
    pub name: String,
    /// Its text, without that line.
    pub span: Span,
    pub functions: Range<usize>,
    /// Its own symbol for each of its globals.
    pub names: IndexMap<Symbol, Symbol>,
}

impl Module {
    /// The position among `units` of the one that has `function`. 0 if the text is one module.
    pub fn unit_of(&self, function: FunctionId) -> usize {
        self.units.partition_point(|unit| unit.functions.end <= function.index())
    }

    /// Likewise for a place in the text.
    pub fn unit_at(&self, offset: u32) -> usize {
        self.units.partition_point(|unit| unit.span.start <= offset).saturating_sub(1)
    }

    pub fn unit_name(&self, unit: usize) -> Option<String> {
        self.units.get(unit).map(|unit| unit.name.clone())
    }

    /// The function that `name` means in the module of `user`.
    pub fn function_beside(&self, user: FunctionId, name: &str) -> Option<FunctionId> {
        let name = self.symbols.get(name)?;
        let unit = self.units.get(self.unit_of(user));
        self.function_named(*unit.map_or(Some(&name), |unit| unit.names.get(&name))?)
    }

    /// The global that a linker would take for `name`.
    pub fn linked(&self, name: Symbol) -> Symbol {
        *self.links.get(&name).unwrap_or(&name)
    }

    /// The global that `value` names, once it is linked.
    pub fn linked_global(&self, value: Value) -> Option<(Symbol, Global)> {
        let ConstantKind::Global(name) = self.constant(value)?.kind else { return None };
        let name = self.linked(name);
        let added = || self.function_named(name).map(Global::Function);
        Some((name, self.globals.get(&name).copied().or_else(added)?))
    }

    pub fn linked_function(&self, id: FunctionId) -> FunctionId {
        let linked = self.links.get(&self.functions[id].name);
        linked.and_then(|&name| self.function_named(name)).unwrap_or(id)
    }
}
