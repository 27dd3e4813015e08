//! The compact form of statepoints, results and relocates.

use super::Style;
use super::writer::Writer;
use crate::ir::{Call, CallKind, InstId, Intrinsic, Statepoint};

impl Writer<'_> {
    pub fn folded_or_exact_call(&mut self, id: InstId, call: &Call) -> &mut Self {
        if self.style == Style::Exact {
            return self.call(id, call);
        }
        let inst = &self.view().body[id];
        if let Some(statepoint) = Statepoint::of(self.module, inst).filter(is_regular) {
            return self.folded_statepoint(id, call, statepoint);
        }
        let name = match self.module.intrinsic_of(inst) {
            Some(Intrinsic::Relocate) if call.kind == CallKind::Call => "gc.relocate",
            Some(Intrinsic::Result) if call.kind == CallKind::Call => "gc.result",
            _ => return self.call(id, call),
        };
        self.push(name).untyped_operands(id, 0..inst.args().len())
    }

    fn folded_statepoint(&mut self, id: InstId, call: &Call, statepoint: Statepoint) -> &mut Self {
        self.push_if(call.kind == CallKind::Invoke, "invoke ").push("statepoint ");
        let args = Statepoint::FIRST_ARG..call.arg_count as usize - 2;
        self.operand(id, Statepoint::TARGET).untyped_operands(id, args);
        let settings = [
            (" id=", Statepoint::ID, Statepoint::DEFAULT_ID.into()),
            (" patch-bytes=", Statepoint::PATCH_BYTES, 0),
            (" flags=", Statepoint::FLAGS, 0),
        ];
        for (name, position, usual) in settings {
            if statepoint.int(position).is_none_or(|found| found != usual && found != 0) {
                self.push(name).operand(id, position);
            }
        }
        self.bundles(id, call, [" [", "]"], Self::operand).targets(id, call)
    }

    fn untyped_operands(&mut self, id: InstId, indices: std::ops::Range<usize>) -> &mut Self {
        self.push("(").commas(indices, |writer, index| writer.operand(id, index)).push(")")
    }
}

/// Whether folding would hide nothing but boilerplate.
fn is_regular(statepoint: &Statepoint) -> bool {
    statepoint.call_args().map(|args| Statepoint::FIRST_ARG + args.len()).is_some_and(|end| {
        statepoint.inst.args().len() == end + 2
            && [end, end + 1].map(|at| statepoint.int(at)) == [Some(0); 2]
    })
}
