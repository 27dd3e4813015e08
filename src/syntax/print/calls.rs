//! `call`, `invoke` and `callbr`.

use super::instructions::HANGING_INDENT;
use super::writer::Writer;
use crate::ir::{Call, CallKind, Inst, InstId, Tail, Types};

impl Writer<'_> {
    pub fn call(&mut self, id: InstId, call: &Call) -> &mut Self {
        let (view, types) = (self.view(), &self.module.types);
        let inst = &view.body[id];
        let callee = inst.operands.len() - 1;
        if let Some(tail) = call.tail {
            self.keyword(tail).push(" ");
        }
        self.keyword(call.kind).flags(inst.flags);
        self.words(call.convention).attributes(call.attributes.result);
        if call.kind != CallKind::CallBr {
            let space = types.address_space(view.type_of(inst.operand(callee)));
            self.code_address_space(space.unwrap_or(0));
        }
        let signature = types.signature(call.function_type).expect("a call has a function type");
        self.push(" ").ty(if signature.variadic { call.function_type } else { signature.result });
        self.push(" ").operand(id, callee).push("(");
        self.commas(0..inst.args().len(), |writer, index| {
            let ty = view.type_of(inst.operand(index));
            let wraps_local =
                ty != Types::METADATA && signature.params.get(index) == Some(&Types::METADATA);
            writer.push_if(wraps_local, "metadata ").ty(ty);
            writer.attributes(call.attributes.param(index)).push(" ").operand(id, index)
        });
        let forwards = call.tail == Some(Tail::MustTail) && view.signature().variadic;
        self.close_params(forwards, inst.args().len())
            .function_attributes(call.attributes.function);
        self.bundles(id, call, [" [ ", " ]"], Self::typed_operand).targets(id, call)
    }

    pub fn bundles(
        &mut self,
        id: InstId,
        call: &Call,
        [open, close]: [&str; 2],
        operand: fn(&mut Self, InstId, usize) -> &mut Self,
    ) -> &mut Self {
        if call.bundles.is_empty() {
            return self;
        }
        self.push(open).commas(call.bundle_ranges(), |writer, (bundle, inputs)| {
            writer.quoted(bundle.tag).push("(");
            writer.commas(inputs, |writer, index| operand(writer, id, index)).push(")")
        });
        self.push(close)
    }

    pub fn targets(&mut self, id: InstId, call: &Call) -> &mut Self {
        if call.kind == CallKind::Call {
            return self;
        }
        let first =
            call.bundle_ranges().last().map_or(call.arg_count as usize, |(_, inputs)| inputs.end);
        let others = first + 1..self.view().body[id].operands.len() - 1;
        self.wrap(HANGING_INDENT).push("to ").typed_operand(id, first);
        match call.kind {
            CallKind::Invoke => self.push(" unwind ").typed_operands(id, others),
            _ => self.push(" [").typed_operands(id, others).push("]"),
        }
    }

    /// `; (%base, %derived)`, if `inst` is a relocate of something.
    pub fn relocate_comment(&mut self, inst: &Inst) -> &mut Self {
        let Some(pair) = self.scope().tokens.relocation(self.view(), inst) else { return self };
        self.push(" ; (").value(pair.base.value).push(", ").value(pair.derived.value).push(")")
    }
}
