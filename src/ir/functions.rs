//! The functions of a module: those that were read, and the declarations that passes add.

use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::sync::OnceLock;

use la_arena::Arena;

use super::{DenseId, Function, FunctionId, Interner, Symbol};

/// It dereferences to those that were read. An added one is reached only by its name or its id.
#[derive(Clone, Debug, Default)]
pub struct Functions {
    read: Arena<Function>,
    added: Interner<ByName>,
    /// The names of the first few of those. Every relocate asks for one, and these need no lock.
    early: [OnceLock<Symbol>; 8],
}

#[derive(Clone, Debug)]
struct ByName(Function);

impl Functions {
    /// Makes a declaration known to calls of it. The pass that needs it must also report it.
    pub fn declare(&self, function: &Function) {
        let id = self.added.intern_with(function.name, |_| ByName(function.clone()));
        self.early.get(id.index()).inspect(|name| _ = name.set(function.name));
    }

    pub(super) fn added_named(&self, name: Symbol) -> Option<FunctionId> {
        let early = self.early.iter().position(|early| early.get() == Some(&name));
        let index = early.or_else(|| Some(self.added.get(name)?.index()))?;
        Some(FunctionId::from_index(self.read.len() + index))
    }
}

impl Index<FunctionId> for Functions {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        let added = id.index().checked_sub(self.read.len());
        added.map_or_else(|| &self.read[id], |index| &self.added[DenseId::from_index(index)].0)
    }
}

impl IndexMut<FunctionId> for Functions {
    fn index_mut(&mut self, id: FunctionId) -> &mut Function {
        &mut self.read[id]
    }
}

impl Deref for Functions {
    type Target = Arena<Function>;

    fn deref(&self) -> &Arena<Function> {
        &self.read
    }
}

impl DerefMut for Functions {
    fn deref_mut(&mut self) -> &mut Arena<Function> {
        &mut self.read
    }
}

impl PartialEq<Symbol> for ByName {
    fn eq(&self, name: &Symbol) -> bool {
        self.0.name == *name
    }
}
