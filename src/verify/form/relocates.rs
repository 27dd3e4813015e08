//! The rules for `gc.result` and `gc.relocate`, in LLVM's order.

use super::violation::{Check, Violation, reject, require};
use super::{Checker, is_landing_pad};
use crate::diagnostic::Role;
use crate::ir::{Inst, Operand, Relocate, Statepoint, Symbol};
use crate::strategy::Strategy;

impl Checker<'_> {
    pub(super) fn result(&self, inst: &Inst) -> Check {
        self.uses_gc()?;
        let token = inst.operands[0];
        if self.is_undefined(token) {
            return Ok(());
        }
        let definition = self.view.body.definition(token.value);
        let Some(statepoint) = definition.and_then(|found| Statepoint::of(self.module, found))
        else {
            reject!(
                token.span,
                "gc.result operand #1 must be from a statepoint",
                "`gc.result` needs the token of a statepoint, which {} is not",
                self.name(token.value)
            );
        };
        // A statepoint without a signature is reported where it stands.
        let expected = statepoint.target_signature().map_or(inst.ty, |target| target.result);
        require!(
            inst.ty == expected,
            inst.span,
            "gc.result result type does not match wrapped callee",
            "the wrapped call returns {}, not {}",
            self.type_name(expected),
            self.type_name(inst.ty)
        );
        Ok(())
    }

    fn is_undefined(&self, token: Operand) -> bool {
        self.module.constant(token.value).is_some_and(|token| token.is_undefined())
    }

    pub(super) fn relocate(&self, inst: &Inst) -> Check {
        require!(
            self.types.address_space(inst.ty).is_some(),
            inst.span,
            "gc.relocate must return a pointer or a vector of pointers",
            "`gc.relocate` returns a pointer or a vector of pointers, not {}",
            self.type_name(inst.ty)
        );
        let token = inst.operands[Relocate::TOKEN];
        if self.is_undefined(token) {
            return Ok(());
        }
        let is_shared = |id| {
            is_landing_pad(&self.view.body[id])
                && self.cfg.unique_predecessor(self.positions[id].block).is_none()
        };
        let statepoint = self.tokens.statepoint_of(self.view, inst);
        let Some((_, statepoint)) =
            statepoint.filter(|_| !token.value.inst().is_some_and(is_shared))
        else {
            return self.foreign_token(token);
        };
        let base = self.entry_of(statepoint, inst.operands[Relocate::BASE], "base")?;
        let derived = self.entry_of(statepoint, inst.operands[Relocate::DERIVED], "derived")?;
        self.relocated_types(inst, [base, derived])
    }

    fn foreign_token(&self, token: Operand) -> Check {
        let name = self.name(token.value);
        let pad = token.value.inst().filter(|&id| is_landing_pad(&self.view.body[id]));
        match pad.map(|pad| self.cfg.unique_predecessor(self.positions[pad].block)) {
            None => reject!(
                token.span,
                "gc relocate is incorrectly tied to the statepoint",
                "`gc.relocate` needs the token of a statepoint, which {name} is not"
            ),
            Some(None) => reject!(
                token.span,
                "safepoints should have unique landingpads",
                "exactly one invoke must unwind to {name}, or it stands for no single statepoint"
            ),
            Some(Some(_)) => reject!(
                token.span,
                "gc relocate should be linked to a statepoint",
                "the invoke that unwinds to {name} is not a statepoint"
            ),
        }
    }

    /// The entry that `index` picks, placed at the index.
    fn entry_of(
        &self,
        of: Statepoint,
        index: Operand,
        role: &str,
    ) -> Result<Operand, Box<Violation>> {
        let entries = of.relocatable();
        let position = self.module.as_int(index.value).and_then(|n| usize::try_from(n).ok());
        if let Some(entry) = position.and_then(|position| entries.get(position)) {
            return Ok(Operand { value: entry.value, span: index.span });
        }
        let list = match of.inst.bundle(Symbol::GC_LIVE) {
            Some(entries) => {
                format!("`\"gc-live\"` counts from 0 and has length {}", entries.len())
            }
            None => "the statepoint has no `\"gc-live\"` bundle".to_owned(),
        };
        let llvm = format!("gc.relocate: statepoint {role} index out of bounds");
        let plain = format!("the {role} index is {}, but {list}", self.name(index.value));
        let found = Violation::new(index.span, llvm, plain);
        Err(found.label(Role::Safepoint, of.inst.span, "its statepoint"))
    }

    fn relocated_types(&self, inst: &Inst, entries: [Operand; 2]) -> Check {
        let [_, derived] = entries;
        let space = |entry| self.types.address_space(self.type_of(entry));
        if let Some(entry) = entries.into_iter().find(|&entry| space(entry).is_none()) {
            reject!(
                entry.span,
                "gc.relocate: relocated value must be a pointer",
                "this index must pick a pointer, but {}",
                self.found(entry)
            );
        }
        let mismatch =
            if self.types.is_vector(inst.ty) != self.types.is_vector(self.type_of(derived)) {
                Some("gc.relocate: vector relocates to vector and pointer to pointer")
            } else if self.types.address_space(inst.ty) != space(derived) {
                Some("gc.relocate: relocating a pointer shouldn't change its address space")
            } else {
                None
            };
        if let Some(llvm) = mismatch {
            let (result, entry) = (self.type_name(inst.ty), self.found(derived));
            reject!(derived.span, llvm, "the relocate returns {result}, but {entry}");
        }
        let strategy = self.known_strategy()?;
        let is_managed = |entry| strategy.is_gc_type(self.types, self.type_of(entry));
        if let Some(entry) = entries.into_iter().rev().find(|&entry| !is_managed(entry)) {
            reject!(
                entry.span,
                match is_managed(derived) {
                    false => "gc.relocate: must return gc pointer",
                    true => "gc.relocate: relocated value must be a gc pointer",
                },
                "only GC pointers can be relocated, but {}, which `{}` does not manage",
                self.found(entry),
                strategy.name
            );
        }
        Ok(())
    }

    fn known_strategy(&self) -> Result<&Strategy, Box<Violation>> {
        self.strategy.ok_or_else(|| {
            match (self.view.function.gc, self.strategies.unknown(self.view)) {
                (Some((name, _)), Some(diagnostic)) => {
                    let message =
                        format!("LLVM ERROR: unsupported GC: {}", &self.module.symbols[name]);
                    Violation::with(message, diagnostic).fatal()
                }
                _ => self.missing_gc("LLVM ERROR: unsupported GC: ").fatal(),
            }
        })
    }
}
