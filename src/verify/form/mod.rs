//! Well-formedness: what LLVM rejects once the grammar, the names and the operand types are right.
//!
//! What passes here is safe to hand to the rewriter, the pointer states and the machine. A rule
//! that the engine does not rely on may be missing; none is stricter than LLVM's.

mod arguments;
mod attributes;
mod blocks;
mod bundles;
mod calls;
mod declarations;
mod function_attributes;
mod intrinsics;
mod memory;
mod pads;
mod relocates;
mod statepoints;
mod violation;

use rustc_hash::FxHashMap;

pub use declarations::*;
pub use violation::{Violation, diagnostics_of};

use self::violation::{Check, require};
use crate::analysis::{Cfg, Dominators, Positions};
use crate::ir::{
    BlockId, ConstantKind, FunctionView, Inst, InstId, Module, Op, Operand, Tokens, Type, TypeId,
    Types, Value,
};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{type_text, value_text};

/// The first rule that each block and instruction breaks, in the order of the text.
pub fn check_function(view: FunctionView, strategies: &Strategies) -> Vec<Violation> {
    let cfg = Cfg::new(view.body);
    let checker = Checker {
        view,
        module: view.module,
        types: &view.module.types,
        strategies,
        strategy: strategies.of(view),
        positions: Positions::new(view.body),
        dominators: Dominators::new(&cfg),
        cfg,
        tokens: Tokens::default(),
        has_swift_errors: arguments::has_swift_errors(view),
        controls_convergence: bundles::controls_convergence(view),
        token_misuses: statepoints::token_misuses(view),
        first_pad: view.body.walk().map(|(_, id)| id).find(|&id| is_landing_pad(&view.body[id])),
    };
    let mut violations = Vec::new();
    for &block in &view.body.layout {
        violations.extend(checker.block(block).err().map(|found| *found));
        for &id in &view.body[block].insts {
            if let Err(mut found) = checker.instruction(block, id) {
                found.diagnostic.span = found.diagnostic.span.or(view.body[id].span);
                violations.push(*found.about(Value::Inst(id)));
            }
        }
    }
    violations
}

fn is_landing_pad(inst: &Inst) -> bool {
    matches!(inst.op, Op::LandingPad { .. })
}

struct Checker<'a> {
    view: FunctionView<'a>,
    module: &'a Module,
    types: &'a Types,
    strategies: &'a Strategies,
    strategy: Option<&'a Strategy>,
    cfg: Cfg,
    dominators: Dominators,
    positions: Positions,
    tokens: Tokens,
    /// For each token, its first user other than a `gc.result` or `gc.relocate` of it.
    token_misuses: FxHashMap<InstId, (InstId, Span)>,
    first_pad: Option<InstId>,
    has_swift_errors: bool,
    controls_convergence: bool,
}

impl Checker<'_> {
    fn instruction(&self, block: BlockId, id: InstId) -> Check {
        let inst = &self.view.body[id];
        self.place_in_block(block, id)?;
        match &inst.op {
            Op::Call(call) => self.call(id, call)?,
            Op::Phi => self.phi_type(inst)?,
            Op::Switch => self.cases(inst)?,
            _ => self.memory_operation(inst)?,
        }
        if self.has_swift_errors {
            self.swift_error_uses(inst)?;
        }
        self.unwinding(block, id)?;
        self.operands(block, id)
    }

    fn type_of(&self, operand: Operand) -> TypeId {
        self.view.type_of(operand.value)
    }

    fn has_type(&self, operand: Operand, ty: TypeId, llvm: &'static str) -> Check {
        require!(
            self.type_of(operand) == ty,
            operand.span,
            llvm,
            "expected {} here, but {}",
            self.type_name(ty),
            self.found(operand)
        );
        Ok(())
    }

    fn is_integer_literal(&self, operand: Operand) -> bool {
        let kind = self.module.constant(operand.value).map(|constant| &constant.kind);
        matches!(kind, Some(ConstantKind::Int(_) | ConstantKind::BigInt(_)))
    }

    /// For messages.
    fn name(&self, value: Value) -> String {
        format!("`{}`", value_text(self.view, value))
    }

    fn type_name(&self, ty: TypeId) -> String {
        type_name(self.module, ty)
    }

    /// "`%x` is `i32`", to end a message about an operand of the wrong type.
    fn found(&self, operand: Operand) -> String {
        format!("{} is {}", self.name(operand.value), self.type_name(self.type_of(operand)))
    }
}

fn type_name(module: &Module, ty: TypeId) -> String {
    format!("`{}`", type_text(module, ty))
}

fn is_integral(types: &Types, ty: TypeId) -> bool {
    types.int_width(types.scalar(ty)).is_some()
}

/// The length of a vector and whether it is scalable.
fn lanes(types: &Types, ty: TypeId) -> Option<(u32, bool)> {
    match types[ty] {
        Type::Vector { len, scalable, .. } => Some((len, scalable)),
        _ => None,
    }
}
