//! Which function stands at an offset of the text.

use crate::ir::{Function, FunctionId, Module};

/// The functions that were written, in the order of the text.
pub struct Outline(pub Vec<FunctionId>);

impl Outline {
    pub fn new(module: &Module) -> Outline {
        let written =
            module.functions.iter().filter(|(_, it)| !it.span.is_empty() || it.is_defined());
        let mut ids: Vec<_> = written.map(|(id, _)| id).collect();
        ids.sort_by_cached_key(|&id| module.functions[id].span.start);
        Outline(ids)
    }

    /// Of the `wanted` functions, the last that has begun at `offset`, or else the first.
    pub fn near(
        &self,
        module: &Module,
        offset: u32,
        wanted: impl Fn(&Function) -> bool,
    ) -> Option<FunctionId> {
        let begun = self.0.partition_point(|&id| module.functions[id].span.start <= offset);
        let (above, below) = self.0.split_at(begun);
        above.iter().rev().chain(below).copied().find(|&id| wanted(&module.functions[id]))
    }

    /// The function whose text holds `offset`.
    pub fn at<'m>(&self, module: &'m Module, offset: u32) -> Option<&'m Function> {
        let function = &module.functions[self.near(module, offset, |_| true)?];
        function.span.touches(offset).then_some(function)
    }
}
