//! The operand bundles that LLVM gives a meaning, and the control of convergence.

use smallvec::SmallVec;

use super::Checker;
use super::violation::{Check, Violation, reject, require};
use crate::ir::{Call, FunctionView, Inst, Op, Operand, Symbol, Types};

const ATTACHED_CALL: &str = "clang.arc.attachedcall";
const CONVERGENCE: &str = "llvm.experimental.convergence.";

/// Whether the function has convergence tokens, and may have calls that need one.
pub fn controls_convergence(view: FunctionView) -> bool {
    let makes_token = |(_, inst)| view.module.callee_name(inst).starts_with(CONVERGENCE);
    view.module.symbols.get("convergent").is_some() && view.body.in_order().any(makes_token)
}

/// LLVM's complaint about a second bundle with this tag.
fn repeated(tag: &str) -> Option<String> {
    let name = match tag {
        "convergencectrl" => {
            return Some("The 'convergencectrl' bundle can occur at most once on a call".into());
        }
        "deopt" | "gc-transition" | "gc-live" | "funclet" | "ptrauth" | "kcfi" | "preallocated" => {
            tag
        }
        "cfguardtarget" => "CFGuardTarget",
        ATTACHED_CALL => "\"clang.arc.attachedcall\"",
        _ => return None,
    };
    Some(format!("Multiple {name} operand bundles"))
}

impl Checker<'_> {
    pub(super) fn bundles(&self, inst: &Inst, call: &Call) -> Check {
        let mut seen = SmallVec::<[Symbol; 4]>::new();
        for (bundle, range) in call.bundle_ranges() {
            let tag = &self.module.symbols[bundle.tag];
            if !seen.contains(&bundle.tag) {
                seen.push(bundle.tag);
            } else if let Some(llvm) = repeated(tag) {
                reject!(
                    bundle.span,
                    llvm,
                    "a call has at most one `\"{tag}\"` bundle; merge the two"
                );
            }
            if let Some((llvm, need)) = self.bundle_misfit(inst, tag, &inst.operands[range]) {
                let plain = format!("a `\"{tag}\"` bundle {need}");
                return Err(Violation::new(bundle.span, llvm, plain));
            }
        }
        require!(
            !self.controls_convergence
                || !self.module.call_has(inst, "convergent")
                || self.module.has_bundle(inst, "convergencectrl")
                || self.module.callee_name(inst).starts_with(CONVERGENCE),
            inst.span,
            "Cannot mix controlled and uncontrolled convergence in the same function.",
            "this function has convergence tokens, so a `convergent` call needs a \
             `\"convergencectrl\"` bundle"
        );
        Ok(())
    }

    /// LLVM's complaint, and what the bundle needs.
    fn bundle_misfit(
        &self,
        inst: &Inst,
        tag: &str,
        inputs: &[Operand],
    ) -> Option<(String, &'static str)> {
        let source = |input: &Operand| self.view.body.definition(input.value);
        let comes_from = |input, name| {
            source(input).is_some_and(|call| self.module.callee_name(call).starts_with(name))
        };
        let is_key = |&input| self.is_integer_literal(input) && self.type_of(input) == Types::I32;
        let is_direct = || self.module.callee_of(inst).is_some();
        let (llvm, need) = match (tag, inputs) {
            ("funclet" | "cfguardtarget" | "kcfi" | "preallocated", [] | [_, _, ..]) => {
                return Some((
                    format!("Expected exactly one {tag} bundle operand"),
                    "has one input",
                ));
            }
            ("funclet", [pad])
                if !source(pad)
                    .is_some_and(|pad| matches!(pad.op, Op::CatchPad | Op::CleanupPad)) =>
            {
                (
                    "Funclet bundle operands should correspond to a FuncletPadInst",
                    "names a `catchpad` or a `cleanuppad`",
                )
            }
            ("kcfi", [key]) if !is_key(key) => {
                ("Kcfi bundle operand must be an i32 constant", "holds an `i32` literal")
            }
            ("preallocated", [token]) if !comes_from(token, "llvm.call.preallocated.setup") => (
                "\"preallocated\" argument must be a token from llvm.call.preallocated.setup",
                "holds the token of `llvm.call.preallocated.setup`",
            ),
            ("ptrauth", [] | [_] | [_, _, _, ..]) => {
                ("Expected exactly two ptrauth bundle operands", "has two inputs")
            }
            ("ptrauth", [key, _]) if !is_key(key) => (
                "Ptrauth bundle key operand must be an i32 constant",
                "begins with an `i32` literal",
            ),
            ("ptrauth", &[_, salt]) if self.type_of(salt) != Types::I64 => {
                ("Ptrauth bundle discriminator operand must be an i64", "ends with an `i64`")
            }
            ("ptrauth", _) if is_direct() => {
                ("Direct call cannot have a ptrauth bundle", "is for indirect calls")
            }
            ("convergencectrl", _) if !matches!(inputs, &[token] if self.type_of(token) == Types::TOKEN) => {
                ("The 'convergencectrl' bundle requires exactly one token use.", "holds one token")
            }
            ("convergencectrl", [token]) if !comes_from(token, CONVERGENCE) => (
                "Convergence control tokens can only be produced by calls to the convergence \
                 control intrinsics.",
                "holds the token of a convergence intrinsic",
            ),
            (ATTACHED_CALL, _) => self.attached_call_misfit(inst, inputs)?,
            _ => return None,
        };
        Some((llvm.to_owned(), need))
    }

    fn attached_call_misfit(
        &self,
        inst: &Inst,
        inputs: &[Operand],
    ) -> Option<(&'static str, &'static str)> {
        let module = self.module;
        let never_returns = || inst.ty == Types::VOID && module.call_has(inst, "noreturn");
        if !self.types.is_pointer(inst.ty) && !never_returns() {
            let llvm = "a call with operand bundle \"clang.arc.attachedcall\" must call a function \
                        returning a pointer or a non-returning function that has a void return type";
            return Some((llvm, "is for calls that return a pointer"));
        }
        let only = inputs.first().filter(|_| inputs.len() == 1);
        let llvm = match only.and_then(|input| module.as_function(input.value)) {
            None => {
                "operand bundle \"clang.arc.attachedcall\" requires one function as an argument"
            }
            Some(id) if module.symbols[module.functions[id].name].ends_with("ReturnValue") => {
                return None;
            }
            Some(_) => "invalid function argument",
        };
        Some((llvm, "names the runtime function that takes over the result"))
    }
}
