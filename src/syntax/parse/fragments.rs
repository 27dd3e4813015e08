//! What is made up for a function of which only a part was pasted.

use super::input::Input;
use crate::ir::{
    Block, BlockId, Body, ConstantKind, Inst, LocalName, Op, Operand, Param, TypeId, Types, Value,
};
use crate::source::Span;
use crate::syntax::assumptions::Assumption;

/// Something to stand for the value or block `name`, whose definition was left out.
pub fn supply(input: Input, name: LocalName, ty: TypeId, span: Span) -> Value {
    let state = &mut *input.state();
    let body = &mut state.locals.body;
    let (assumption, value) = match ty {
        _ if ty == Types::LABEL => {
            let block = body.blocks.alloc(Block { name, span, insts: Vec::new() });
            body.layout.push(block);
            end_block(body, block, None, span);
            (Assumption::Block, Value::Block(block))
        }
        // No function may take a token.
        _ if ty == Types::TOKEN => {
            (Assumption::Token, state.module.intern_constant(ty, ConstantKind::Poison))
        }
        _ => (Assumption::Argument, Value::Param(body.params.alloc(Param { ty, name, span }))),
    };
    state.assumptions.record(assumption, span);
    value
}

/// Ends `block` with a branch to `next` or, without one, with `unreachable`.
pub fn end_block(body: &mut Body, block: BlockId, next: Option<BlockId>, span: Span) {
    let op = if next.is_some() { Op::Br } else { Op::Unreachable };
    let targets = next.map(|next| Operand::from(Value::Block(next)));
    let end = body.insts.alloc(Inst { span, ..Inst::new(op, Types::VOID, targets) });
    body[block].insts.push(end);
}
