//! Which values are one and the same pointer, relocated or computed again.

use rustc_hash::FxHashMap;

use crate::ir::{FunctionView, Inst, Tokens, Value};

pub struct Families<'a> {
    /// The rewritten function, whose arenas hold the source's values too.
    view: FunctionView<'a>,
    tokens: Tokens,
    first: u32,
    known: FxHashMap<Value, u32>,
}

impl<'a> Families<'a> {
    /// Families are numbered from `first`, to keep those of different functions apart.
    pub fn new(view: FunctionView<'a>, first: u32) -> Self {
        Families { view, tokens: Tokens::default(), first, known: FxHashMap::default() }
    }

    /// `value` is a parameter or an instruction.
    pub fn of(&mut self, value: Value) -> u32 {
        let (mut chain, mut next, mut family) = (Vec::new(), Some(value), self.first);
        while let Some((value, index)) =
            next.and_then(|value| Some((value, self.view.body.local_index(value)?)))
        {
            if let Some(&known) = self.known.get(&value) {
                family = known;
                break;
            }
            // Noted at once, since the relocates of ill-formed IR can form a cycle.
            family = self.first + index as u32;
            self.known.insert(value, family);
            chain.push(value);
            next = self.view.body.definition(value).and_then(|inst| self.copied_by(inst));
        }
        self.known.extend(chain.into_iter().map(|member| (member, family)));
        family
    }

    fn copied_by(&self, inst: &Inst) -> Option<Value> {
        inst.original().or_else(|| self.relocated_by(inst).map(|(_, derived)| derived))
    }

    /// The base and the derived pointer of a relocate.
    pub fn relocated_by(&self, inst: &Inst) -> Option<(Value, Value)> {
        self.tokens.relocation(self.view, inst).map(|pair| (pair.base.value, pair.derived.value))
    }
}
