//! Passes that drop instructions. They differ in what is used in place of a result.

use super::Choice;
use super::edit::{Edit, each_function};
use crate::ir::{Inst, InstId, Intrinsic, Module, Types, Value};

pub fn replace_by_zero(module: &mut Module, choice: &mut Choice) {
    each_instruction(module, |edit, id| choice.picks().then(|| edit.remove(id)));
}

/// The parameter takes the instruction's name, so a finding that names it stays the same.
pub fn replace_by_parameter(module: &mut Module, choice: &mut Choice) {
    each_instruction(module, |edit, id| {
        let can_be_passed = ![Types::VOID, Types::TOKEN].contains(&edit.body[id].ty);
        (can_be_passed && choice.picks()).then(|| {
            let parameter = edit.parameter_like(id);
            edit.replace(id, parameter);
            // A parameter would not survive the statepoint whose result it stands for.
            let is_result = edit.module.intrinsic_of(&edit.body[id]) == Some(Intrinsic::Result);
            let token = edit.body[id].args().first().and_then(|token| token.value.inst());
            if let Some(statepoint) = token.filter(|&token| is_result && can_go(&edit.body[token]))
            {
                edit.remove(statepoint);
            }
        })
    });
}

/// Shortens chains: a phi becomes one of its inputs, a `getelementptr` its pointer.
pub fn replace_by_operand(module: &mut Module, choice: &mut Choice) {
    each_instruction(module, |edit, id| {
        let (view, inst) = (edit.view(), &edit.body[id]);
        let fits = |&value: &Value| value.is_local() && view.type_of(value) == inst.ty;
        let operands = inst.operands.iter().map(|operand| operand.value);
        let picked = operands.filter(fits).filter(|_| choice.picks()).last()?;
        edit.replace(id, picked);
        Some(())
    });
}

fn can_go(inst: &Inst) -> bool {
    !inst.is_terminator() && !inst.is_pad()
}

/// `change` gives `None` for an instruction that it leaves.
fn each_instruction(module: &mut Module, mut change: impl FnMut(&mut Edit, InstId) -> Option<()>) {
    each_function(module, |edit| {
        let ids = edit.body.walk().map(|(_, id)| id).filter(|&id| can_go(&edit.body[id]));
        ids.collect::<Vec<_>>().into_iter().filter_map(|id| change(edit, id)).count() > 0
    });
}
