//! Instructions other than calls.

use super::Style;
use super::writer::Writer;
use crate::ir::{Access, Align, Flags, FunctionView, Inst, InstId, Op, Type, Types, Value};
use crate::syntax::flags;

/// Where the later lines of an `invoke` or a `landingpad` begin.
pub const HANGING_INDENT: &str = "          ";

impl Writer<'_> {
    /// With its indent, and without a line break after it.
    pub fn instruction(&mut self, id: InstId) -> &mut Self {
        let inst = &self.view().body[id];
        let start = self.push(if inst.is_debug_record() { "    " } else { "  " }).out.len();
        if inst.ty != Types::VOID {
            self.occurrence(Value::Inst(id), None).push(" = ");
        }
        match &inst.op {
            Op::Call(call) => self.folded_or_exact_call(id, call),
            Op::DebugRecord(record) => {
                self.push("#").symbol(record.kind).push("(");
                self.metadata_list(&record.arguments, Some(id)).push(")")
            }
            op => self.opcode(op, inst.flags).all_operands(id, inst),
        };
        self.attachments(inst.metadata, ", ")
            .mark(start, |marks, span| marks.insts.push((id, span)));
        if self.style == Style::Exact { self.relocate_comment(inst) } else { self }
    }

    pub fn flags(&mut self, all: Flags) -> &mut Self {
        flags::words(all).fold(self, |writer, word| writer.push(" ").push(word))
    }

    /// The opcode, with the words that qualify it.
    pub fn opcode(&mut self, op: &Op, flags: Flags) -> &mut Self {
        self.push(match op {
            Op::Binary(op) => op.into(),
            Op::Cast(op) => op.into(),
            Op::Call(call) => call.kind.into(),
            Op::Load(Access { ordering: Some(_), .. }) => "load atomic",
            Op::Store(Access { ordering: Some(_), .. }) => "store atomic",
            Op::VaArg => "va_arg",
            Op::DebugRecord(_) => "",
            other => other.into(),
        });
        self.flags(flags);
        match op {
            Op::ICmp(predicate) | Op::FCmp(predicate) => self.push(" ").keyword(predicate),
            Op::AtomicRmw(op, _) => self.push(" ").keyword(op),
            _ => self,
        }
    }

    /// All that follows the opcode.
    fn all_operands(&mut self, id: InstId, inst: &Inst) -> &mut Self {
        let count = inst.operands.len();
        self.push_if(!matches!(inst.op, Op::Unreachable | Op::Fence(_)), " ");
        match &inst.op {
            Op::Ret if count == 0 => self.push("void"),
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                self.typed_operand(id, 0).push(", ").operand(id, 1)
            }
            Op::Cast(_) => self.typed_operand(id, 0).push(" to ").ty(inst.ty),
            Op::VaArg => self.typed_operand(id, 0).push(", ").ty(inst.ty),
            Op::GetElementPtr(source) => self.ty(*source).push(", ").typed_operands(id, 0..count),
            Op::Phi => self.ty(inst.ty).push(" ").commas((0..count).step_by(2), |writer, index| {
                writer.push("[ ").operand(id, index).push(", ").operand(id, index + 1).push(" ]")
            }),
            Op::ExtractValue(path) | Op::InsertValue(path) => self
                .typed_operands(id, 0..count)
                .push(", ")
                .commas(path.iter().copied(), Self::number),
            Op::Switch => {
                self.typed_operands(id, 0..2).push(" [");
                for case in (2..count).step_by(2) {
                    self.wrap("    ").typed_operands(id, case..case + 2);
                }
                self.wrap("  ").push("]")
            }
            Op::IndirectBr => {
                self.typed_operand(id, 0).push(", [").typed_operands(id, 1..count).push("]")
            }
            Op::Alloca { allocated, align } => {
                self.ty(*allocated).push_if(count > 0, ", ");
                self.typed_operands(id, 0..count).align(inst, *align);
                match self.module.types[inst.ty] {
                    Type::Ptr(space @ 1..) => self.push(",").address_space(space),
                    _ => self,
                }
            }
            Op::Load(access) => {
                self.ty(inst.ty).push(", ").typed_operand(id, 0);
                self.atomicity(access).align(inst, access.align)
            }
            Op::Store(access) | Op::Fence(access) | Op::AtomicRmw(_, access) => {
                self.typed_operands(id, 0..count).atomicity(access).align(inst, access.align)
            }
            Op::CmpXchg(access, on_failure) => {
                self.typed_operands(id, 0..count).atomicity(access);
                self.push(" ").keyword(on_failure).align(inst, access.align)
            }
            Op::LandingPad { cleanup } => self.landing_pad(id, inst, *cleanup),
            Op::CatchPad | Op::CleanupPad => self.within_pad(id, count),
            Op::CatchSwitch { unwinds_to_block } => {
                let end = count - usize::from(*unwinds_to_block);
                self.within_pad(id, end).unwind_target(id, end..count)
            }
            Op::CatchRet => self.push("from ").operand(id, 0).push(" to ").typed_operand(id, 1),
            Op::CleanupRet => self.push("from ").operand(id, 0).unwind_target(id, 1..count),
            _ => self.typed_operands(id, 0..count),
        }
    }

    /// The parent pad, and the other operands up to `end`.
    fn within_pad(&mut self, id: InstId, end: usize) -> &mut Self {
        self.push("within ").operand(id, 0).push(" [").typed_operands(id, 1..end).push("]")
    }

    fn unwind_target(&mut self, id: InstId, target: std::ops::Range<usize>) -> &mut Self {
        self.push(" unwind ").push_if(target.is_empty(), "to caller").typed_operands(id, target)
    }

    fn landing_pad(&mut self, id: InstId, inst: &Inst, cleanup: bool) -> &mut Self {
        self.ty(inst.ty);
        if cleanup {
            self.wrap(HANGING_INDENT).push("cleanup");
        }
        for (index, clause) in inst.operands.iter().enumerate() {
            let is_filter =
                matches!(self.module.types[self.view().type_of(clause.value)], Type::Array { .. });
            let word = if is_filter { "filter " } else { "catch " };
            self.wrap(HANGING_INDENT).push(word).typed_operand(id, index);
        }
        self
    }

    fn atomicity(&mut self, access: &Access) -> &mut Self {
        if let Some(scope) = access.sync_scope {
            self.push(" syncscope(").quoted(scope).push(")");
        }
        let Some(ordering) = access.ordering else { return self };
        self.push(" ").keyword(ordering)
    }

    /// In a whole module, as `opt` does, also the alignment that goes without saying.
    fn align(&mut self, inst: &Inst, written: Option<Align>) -> &mut Self {
        let implied = || self.spelling.and_then(|_| implied_alignment(self.view(), inst));
        let Some(align) = written.or_else(implied) else { return self };
        self.push(", align ").number(align.bytes())
    }
}

/// `None` where it depends on what is not modelled: a target's own layout, or what it prefers.
fn implied_alignment(view: FunctionView, inst: &Inst) -> Option<Align> {
    let (layout, types) = (&view.module.data_layout, &view.module.types);
    let size = |ty| {
        let is_known = view.module.triple.is_none() || !layout.text.is_empty();
        layout.scalar_bits(types, types.scalar(ty)).filter(|_| is_known)?;
        layout.size_of(types, ty)
    };
    Align::new(match inst.op {
        Op::Load(_) => size(inst.ty)?.align,
        Op::Store(_) => size(view.type_of(inst.operand(0)))?.align,
        Op::CmpXchg(..) | Op::AtomicRmw(..) => size(view.type_of(inst.operand(1)))?.stored,
        Op::Alloca { allocated, .. } if layout.text.is_empty() => match types[allocated] {
            Type::Int(33..) => size(allocated).map(|_| 8)?,
            _ => size(allocated)?.align,
        },
        _ => return None,
    })
}
