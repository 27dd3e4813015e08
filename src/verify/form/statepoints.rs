//! The rules for `gc.statepoint`, in LLVM's order.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Checker;
use super::violation::{Check, Violation, reject, require};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{
    AttributeSet, CallKind, DenseId, FunctionView, Inst, InstId, Intrinsic, Locations,
    MemoryEffects, Operand, Signature, Statepoint, Symbol, Types, Value,
};
use crate::source::Span;
use crate::verify::finding::add_gc_name;

/// For each token, its first user other than a `gc.result` or `gc.relocate` of it.
pub fn token_misuses(view: FunctionView) -> FxHashMap<InstId, (InstId, Span)> {
    let mut misuses = FxHashMap::default();
    let mut is_token = FixedBitSet::with_capacity(view.body.insts.len());
    is_token.extend(
        view.body
            .insts
            .values()
            .enumerate()
            .filter_map(|(index, inst)| (inst.ty == Types::TOKEN).then_some(index)),
    );
    if is_token.is_clear() {
        return misuses;
    }
    for (_, user) in view.body.walk() {
        let inst = &view.body[user];
        for (index, operand) in inst.uses().iter().enumerate() {
            let Some(token) = operand.value.inst() else { continue };
            if is_token[token.index()] && !(index == 0 && is_projection(view, inst)) {
                misuses.entry(token).or_insert((user, operand.span));
            }
        }
    }
    misuses
}

fn is_projection(view: FunctionView, inst: &Inst) -> bool {
    let intrinsic = view.module.intrinsic_of(inst);
    matches!(intrinsic, Some(Intrinsic::Relocate | Intrinsic::Result)) && !inst.is_terminator()
}

impl Checker<'_> {
    pub(super) fn statepoint(&self, id: InstId) -> Check {
        let inst = &self.view.body[id];
        let statepoint = Statepoint::of(self.module, inst).expect("it calls the intrinsic");
        self.uses_gc()?;
        require!(
            !self.restricts_memory(inst),
            inst.span,
            "gc.statepoint must read and write all memory to preserve reordering restrictions \
             required by safepoint semantics",
            "a statepoint may move any object, so no attribute may limit the memory that it touches"
        );
        require!(
            statepoint.int(Statepoint::PATCH_BYTES) >= Some(0),
            inst.operands[Statepoint::PATCH_BYTES].span,
            "gc.statepoint number of patchable bytes must be positive",
            "the number of patch bytes cannot be negative"
        );
        let signature = self.target_signature(statepoint)?;
        let count = self.arg_count(statepoint, signature)?;
        require!(
            matches!(statepoint.int(Statepoint::FLAGS), Some(0..=3)),
            inst.operands[Statepoint::FLAGS].span,
            "unknown flag used in gc.statepoint flags argument",
            "the flags are 0 to 3: 1 marks a GC transition, 2 live-in deopt state"
        );
        self.wrapped_args(inst, signature)?;
        self.trailing_zeros(inst, Statepoint::FIRST_ARG + count)?;
        self.token_users(id)
    }

    pub(super) fn uses_gc(&self) -> Check {
        match self.view.function.gc {
            Some(_) => Ok(()),
            None => Err(self.missing_gc("Enclosing function does not use GC.")),
        }
    }

    pub(super) fn missing_gc(&self, llvm: &'static str) -> Box<Violation> {
        let function = self.view.function;
        let plain = format!("`@{}` holds statepoints, so it must name a GC", self.view.name());
        let diagnostic = add_gc_name(
            Diagnostic::error(Code::BadStatepoint, function.name_span, plain),
            function,
        );
        Violation::with(llvm, diagnostic)
    }

    /// Only the call's own attributes count, since an intrinsic's declaration has fixed ones.
    fn restricts_memory(&self, inst: &Inst) -> bool {
        let set = inst.call().map_or(AttributeSet::EMPTY, |call| call.attributes.function);
        let MemoryEffects { reads, writes } = self.module.attribute_sets[set].memory_effects();
        writes.is_empty() || Locations::ARGUMENTS.contains(reads | writes)
    }

    fn target_signature<'s>(
        &self,
        statepoint: Statepoint<'s>,
    ) -> Result<&'s Signature, Box<Violation>> {
        if let Some(signature) = statepoint.target_signature() {
            return Ok(signature);
        }
        let span = statepoint.inst.operands[Statepoint::TARGET].span;
        let set = statepoint.inst.call().map(|call| call.attributes.param(Statepoint::TARGET));
        match set.and_then(|set| self.module.attribute_sets[set].type_of(Symbol::ELEMENTTYPE)) {
            None => reject!(
                span,
                "gc.statepoint callee argument must have elementtype attribute",
                "the callee needs its function type, as in `ptr elementtype(void ()) @poll`"
            ),
            Some(ty) => reject!(
                span,
                "gc.statepoint callee elementtype must be function type",
                "`elementtype` must give the callee's function type, not {}",
                self.type_name(ty)
            ),
        }
    }

    fn arg_count(
        &self,
        statepoint: Statepoint,
        target: &Signature,
    ) -> Result<usize, Box<Violation>> {
        let operands = &statepoint.inst.operands;
        let span = operands[Statepoint::ARG_COUNT].span;
        let Some(Ok(count)) = statepoint.int(Statepoint::ARG_COUNT).map(usize::try_from) else {
            reject!(
                span,
                "gc.statepoint number of arguments to underlying call must be positive",
                "the number of call arguments cannot be negative"
            );
        };
        let fixed = target.params.len();
        if target.variadic {
            require!(
                count >= fixed,
                span,
                "gc.statepoint mismatch in number of vararg call args",
                "the argument count is {count}, but the callee takes at least {fixed}"
            );
            require!(
                target.result == Types::VOID,
                operands[Statepoint::TARGET].span,
                "gc.statepoint doesn't support wrapping non-void vararg functions yet",
                "a statepoint cannot wrap a variadic function that returns a value"
            );
        } else {
            require!(
                count == fixed,
                span,
                "gc.statepoint mismatch in number of call args",
                "the argument count is {count}, but the callee takes {fixed}"
            );
        }
        Ok(count)
    }

    fn wrapped_args(&self, inst: &Inst, target: &Signature) -> Check {
        const MISMATCH: &str = "gc.statepoint call argument does not match wrapped function type";
        for (index, &ty) in (Statepoint::FIRST_ARG..).zip(&target.params) {
            let Some(&arg) = inst.args().get(index) else {
                reject!(
                    inst.span,
                    MISMATCH,
                    "an argument of type {} is missing",
                    self.type_name(ty)
                );
            };
            self.has_type(arg, ty, MISMATCH)?;
            let set = inst.call().map_or(AttributeSet::EMPTY, |call| call.attributes.param(index));
            require!(
                !(target.variadic && self.module.set_has(set, "sret")),
                arg.span,
                "Attribute 'sret' cannot be used for vararg call arguments!",
                "a statepoint cannot pass `sret` to a variadic function"
            );
        }
        Ok(())
    }

    fn trailing_zeros(&self, inst: &Inst, first: usize) -> Check {
        let rest = inst.args().get(first..).unwrap_or_default();
        let rules = [
            (
                "gc.statepoint number of transition arguments must be constant integer",
                "gc.statepoint w/inline transition bundle is deprecated",
                "gc-transition",
            ),
            (
                "gc.statepoint number of deoptimization arguments must be constant integer",
                "gc.statepoint w/inline deopt operands is deprecated",
                "deopt",
            ),
        ];
        for (index, (not_literal, not_zero, tag)) in rules.into_iter().enumerate() {
            let count = rest.get(index).copied();
            let Some(count) = count.filter(|&count| self.is_integer_literal(count)) else {
                reject!(
                    count.or(inst.args().last().copied()).map_or(inst.span, |at| at.span),
                    not_literal,
                    "the call arguments of a statepoint must be followed by `i32 0, i32 0`"
                );
            };
            require!(
                self.module.as_int(count.value) == Some(0),
                count.span,
                not_zero,
                "this count must be 0; its operands now go in a `\"{tag}\"` bundle"
            );
        }
        if let Some(Operand { span, .. }) = rest.get(2) {
            reject!(
                *span,
                "gc.statepoint too many arguments",
                "nothing follows the two zeros; live pointers now go in a `\"gc-live\"` bundle"
            );
        }
        Ok(())
    }

    fn token_users(&self, id: InstId) -> Check {
        let Some(&(user, span)) = self.token_misuses.get(&id) else { return Ok(()) };
        let inst = &self.view.body[user];
        let llvm = match self.module.intrinsic_of(inst) {
            _ if inst.call().is_none_or(|call| call.kind != CallKind::Call) => {
                "illegal use of statepoint token"
            }
            Some(Intrinsic::Result | Intrinsic::Relocate) if inst.operand(0) == Value::Inst(id) => {
                return Ok(());
            }
            Some(Intrinsic::Result) => "gc.result connected to wrong gc.statepoint",
            Some(Intrinsic::Relocate) => "gc.relocate connected to wrong gc.statepoint",
            _ => "gc.result or gc.relocate are the only value uses of a gc.statepoint",
        };
        reject!(
            span,
            llvm,
            "the token {} can only be the first argument of `gc.result` or `gc.relocate`",
            self.name(Value::Inst(id))
        )
    }
}
