//! Keeps what the passes write valid: checks each function, and mends the addresses of deleted blocks.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Outcome, Session, Status};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::*;
use crate::passes::rewrite::{Options, Stage};
use crate::syntax::ModulePrinter;
use crate::verify;

impl Session {
    /// What all the passes make of a function, fit to be printed.
    pub(super) fn output(&self, id: FunctionId, options: &Options) -> Outcome {
        let mut outcome = self.checked_outcome(id, options);
        let substitutes = self.dead_addresses();
        if !substitutes.is_empty() {
            let insts = outcome.after.body.insts.values_mut();
            for operand in insts.flat_map(|inst| &mut inst.operands) {
                let new = operand.value.constant().and_then(|old| substitutes.get(&old));
                operand.value = new.map_or(operand.value, |&new| Value::Const(new));
            }
        }
        outcome
    }

    /// A printer for the functions that [`Session::walk`] gives.
    pub fn printer<W: io::Write>(&self, out: W) -> io::Result<ModulePrinter<W>> {
        ModulePrinter::head_with(&self.module, self.dead_addresses().clone(), out)
    }

    /// A function that would come out ill-formed is left as it was written.
    fn checked_outcome(&self, id: FunctionId, options: &Options) -> Outcome {
        let outcome = self.run_passes(id, &self.passes, options);
        let is_changed = match outcome.status {
            Status::Rewritten => true,
            Status::NotAsked => self.passes.iter().any(|pass| !pass.is_rewrite()),
            Status::IllFormed | Status::Refused(_) => false,
        };
        let is_due = is_changed
            && options.until == Stage::Relocations
            && outcome.after.is_defined()
            && (cfg!(debug_assertions) || !is_ordinary(&self.module, &outcome));
        let view = outcome.view(&self.module);
        let violations = is_due.then(|| verify::check_function(view, &self.strategies));
        let Some(first) = violations.into_iter().flatten().next() else { return outcome };

        let span = first.diagnostic.span.or(view.function.name_span);
        let message = format!("rewriting this would give invalid IR: {}", first.diagnostic.message);
        let error = Diagnostic::error(Code::CannotRewrite, span, message)
            .help(format!("LLVM's verifier would say: {}", first.message));
        let message = "`opt` 22 takes the same steps, so it is likely to abort here";
        let mut diagnostics = outcome.diagnostics;
        diagnostics.retain(|found| found.severity != Severity::Note);
        diagnostics.extend([error, Diagnostic::warning(Code::OptFails, span, message)]);
        let written = Outcome::unchanged(id, self.module.functions[id].clone());
        Outcome { status: Status::Refused(None), diagnostics, ..written }
    }

    /// What takes the place of each constant that holds the address of a deleted block.
    pub(super) fn dead_addresses(&self) -> &FxHashMap<ConstId, ConstId> {
        self.facts.dead_addresses.get_or_init(|| {
            let (module, options) = (&self.module, self.options());
            let kept_blocks = |id| -> FxHashSet<_> {
                let body = self.checked_outcome(id, &options).after.body;
                body.layout.iter().map(|&block| body[block].name).collect()
            };
            let (mut kept, mut substitutes) = (FxHashMap::default(), FxHashMap::default());
            // A constant comes after its parts. The list grows meanwhile.
            for id in Vec::from_iter(module.constants.iter().map(|(id, _)| id)) {
                let Constant { ty, kind } = &module.constants[id];
                let kind = match *kind {
                    ConstantKind::BlockAddress { function, block } => {
                        let owner = module.function_named(function);
                        let is_deleted = owner.is_some_and(|id| {
                            module.functions[id].is_defined()
                                && !kept
                                    .entry(id)
                                    .or_insert_with(|| kept_blocks(id))
                                    .contains(&block)
                        });
                        is_deleted.then(|| address_of_no_block(module))
                    }
                    _ if substitutes.is_empty() => None,
                    _ => with_parts_replaced(kind, &substitutes),
                };
                let new = kind.map(|kind| module.constants.intern(Constant { ty: *ty, kind }));
                substitutes.extend(new.map(|new| (id, new)));
            }
            substitutes
        })
    }
}

/// `inttoptr (i32 1 to ptr)`, as in LLVM.
fn address_of_no_block(module: &Module) -> ConstantKind {
    let one = module.constants.intern(Constant::int(Types::I32, 32, 1));
    let (op, flags) = (Op::Cast(CastOp::IntToPtr), Flags::empty());
    ConstantKind::Expr(ConstantExpr { op, flags, operands: [one].into(), in_range: None }.into())
}

fn with_parts_replaced(
    old: &ConstantKind,
    substitutes: &FxHashMap<ConstId, ConstId>,
) -> Option<ConstantKind> {
    let mut new = old.clone();
    let parts = match &mut new {
        ConstantKind::Aggregate(parts) | ConstantKind::Wrapped { operands: parts, .. } => parts,
        ConstantKind::Expr(expression) => &mut expression.operands[..],
        ConstantKind::Splat(lane) => std::slice::from_mut(lane),
        _ => return None,
    };
    parts.iter_mut().for_each(|part| *part = *substitutes.get(part).unwrap_or(part));
    (new != *old).then_some(new)
}

/// Whether the function has only scalars, plain calls and plain control flow. The rules that an
/// output can break all concern something else, so only debug builds spend time on checking it.
fn is_ordinary(module: &Module, outcome: &Outcome) -> bool {
    let is_plain = |inst: &Inst| {
        let is_scalar = matches!(
            module.types[inst.ty],
            Type::Void | Type::Int(_) | Type::Ptr(_) | Type::Float(_)
        );
        match &inst.op {
            Op::LandingPad { .. } => inst.ty == Types::TOKEN,
            Op::Alloca { .. } => inst.ty == Types::PTR && inst.flags.is_empty(),
            Op::Call(call) => {
                is_scalar
                    && call.attributes == Attributes::default()
                    && call.tail != Some(Tail::MustTail)
                    && call.bundles.iter().all(|bundle| bundle.tag == Symbol::DEOPT)
                    && module.intrinsic_of(inst).is_none()
            }
            _ => is_scalar,
        }
    };
    // The arena keeps the calls that were wrapped, and what follows them is many times as large.
    let insts = outcome.after.body.insts.values();
    outcome.after.attributes.params.is_empty()
        && outcome.diagnostics.iter().all(|found| found.severity == Severity::Note)
        && insts.take_while(|inst| inst.reason() != Some(Reason::Statepoint)).all(is_plain)
}
