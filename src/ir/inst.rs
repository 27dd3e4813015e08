//! Instructions.

use std::ops::Range;
use std::sync::Arc;

use la_arena::Idx;
use smallvec::SmallVec;
use strum::{EnumString, IntoStaticStr};

use super::*;
use crate::source::Span;

pub type InstId = Idx<Inst>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Param(ParamId),
    Inst(InstId),
    Const(ConstId),
    Block(BlockId),
}

impl Value {
    pub fn inst(self) -> Option<InstId> {
        match self {
            Value::Inst(inst) => Some(inst),
            _ => None,
        }
    }

    pub fn constant(self) -> Option<ConstId> {
        match self {
            Value::Const(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn block(self) -> Option<BlockId> {
        match self {
            Value::Block(block) => Some(block),
            _ => None,
        }
    }

    /// A parameter or the result of an instruction.
    pub fn is_local(self) -> bool {
        matches!(self, Value::Param(_) | Value::Inst(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub value: Value,
    /// The value as written, without its type.
    pub span: Span,
}

impl From<Value> for Operand {
    fn from(value: Value) -> Operand {
        Operand { value, span: Span::default() }
    }
}

pub type Operands = SmallVec<[Operand; 4]>;

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    /// The type of the result, `void` if there is none.
    pub ty: TypeId,
    pub operands: Operands,
    pub name: LocalName,
    pub metadata: AttachmentsId,
    /// All of it, from its name on. For an inserted instruction, the source that it belongs beside.
    pub span: Span,
    /// For a call, the offset after the closing parenthesis of the arguments, where a fix can add to it.
    pub args_end: u32,
    /// `None` for what the user wrote.
    pub origin: Option<Origin>,
}

/// Why an instruction was inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub reason: Reason,
    /// The instruction that made it necessary, such as the call that became a statepoint.
    pub cause: Option<InstId>,
    /// The value that it stands for or, for [`Reason::Base`], whose base it is.
    pub subject: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Statepoint,
    /// The `gc.result` that stands for the call's value.
    CallResult,
    Relocate,
    /// A derived pointer computed again from its base.
    Rematerialized,
    /// A twin of a merge, which merges the bases of its inputs.
    Base,
    /// A phi where different copies of one value meet.
    Join,
    /// Part of a block that gives an invoke a successor of its own.
    SplitEdge,
    /// Broadcasts the scalar pointer of a vector `getelementptr`.
    Splat,
    /// Computes a pointer's distance from its base.
    Offset,
    /// Replaces code that cannot run, or a branch that can go one way only.
    Simplified,
    /// A phi that replaces a stack slot.
    PromotedSlot,
    /// Part of a safepoint poll. Its cause is the instruction that the poll stands before.
    Poll,
}

/// What an instruction does. The comments list its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Op {
    /// Nothing, or the value.
    Ret,
    /// The target; or the condition, the target if true, the target if false.
    Br,
    /// The value, the default target, then pairs of constant and target.
    Switch,
    /// The address, then the possible targets.
    IndirectBr,
    /// The exception.
    Resume,
    /// Nothing.
    Unreachable,
    /// The pad, then the unwind target unless it unwinds to the caller.
    CleanupRet,
    /// The pad, the target.
    CatchRet,
    /// The parent pad, the handlers, then the unwind target if `unwinds_to_block`.
    CatchSwitch { unwinds_to_block: bool },
    /// The value.
    FNeg,
    /// Left, right.
    Binary(BinaryOp),
    /// The value.
    Cast(CastOp),
    /// Left, right.
    ICmp(Predicate),
    /// Left, right.
    FCmp(Predicate),
    /// The condition, the value if true, the value if false.
    Select,
    /// The value.
    Freeze,
    /// Pairs of value and predecessor.
    Phi,
    /// The vector, the index.
    ExtractElement,
    /// The vector, the element, the index.
    InsertElement,
    /// Two vectors, the constant mask.
    ShuffleVector,
    /// The aggregate.
    ExtractValue(Arc<Vec<u32>>),
    /// The aggregate, the member.
    InsertValue(Arc<Vec<u32>>),
    /// Nothing, or the count.
    Alloca { allocated: TypeId, align: Option<Align> },
    /// The address.
    Load(Access),
    /// The value, the address.
    Store(Access),
    /// Nothing.
    Fence(Access),
    /// The address, the expected value, the new value.
    CmpXchg(Access, Ordering),
    /// The address, the value.
    AtomicRmw(RmwOp, Access),
    /// The pointer, then the indices. Holds the source element type.
    GetElementPtr(TypeId),
    /// The arguments, the inputs of each bundle, the targets, and last the callee.
    Call(Arc<Call>),
    /// The argument list.
    VaArg,
    /// The clauses: a filter has an array type, a catch any other.
    LandingPad { cleanup: bool },
    /// The `catchswitch`, then the arguments.
    CatchPad,
    /// The parent pad, then the arguments.
    CleanupPad,
    /// The values that the record mentions. They are not uses: they keep nothing alive.
    DebugRecord(Arc<DebugRecord>),
}

macro_rules! keywords {
    ($($name:ident: $case:literal { $($variant:ident)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
        #[strum(serialize_all = $case)]
        #[allow(clippy::enum_variant_names, reason = "they spell LLVM's keywords")]
        pub enum $name { $($variant),* }
    )*};
}

keywords! {
    BinaryOp: "lowercase" {
        Add Sub Mul UDiv SDiv URem SRem Shl LShr AShr And Or Xor FAdd FSub FMul FDiv FRem
    }
    CastOp: "lowercase" {
        Trunc ZExt SExt FpTrunc FpExt FpToUi FpToSi UiToFp SiToFp
        PtrToInt PtrToAddr IntToPtr Bitcast AddrSpaceCast
    }
    Predicate: "lowercase" {
        Eq Ne Ugt Uge Ult Ule Sgt Sge Slt Sle False Oeq Ogt Oge Olt Ole One Ord Ueq Une Uno True
    }
    Ordering: "snake_case" { Unordered Monotonic Acquire Release AcqRel SeqCst }
    RmwOp: "snake_case" {
        Xchg Add Sub And Nand Or Xor Max Min Umax Umin Fadd Fsub Fmax Fmin Fmaximum Fminimum
        UincWrap UdecWrap UsubCond UsubSat
    }
    Tail: "lowercase" { Tail MustTail NoTail }
    CallKind: "lowercase" { Call Invoke CallBr }
}

bitflags::bitflags! {
    /// The words that may follow an opcode, in the order in which they are printed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const INBOUNDS = 1;
        const NUSW = 1 << 1;
        const NUW = 1 << 2;
        const NSW = 1 << 3;
        const EXACT = 1 << 4;
        const DISJOINT = 1 << 5;
        const NNEG = 1 << 6;
        const SAMESIGN = 1 << 7;
        const FAST = 1 << 8;
        const REASSOC = 1 << 9;
        const NNAN = 1 << 10;
        const NINF = 1 << 11;
        const NSZ = 1 << 12;
        const ARCP = 1 << 13;
        const CONTRACT = 1 << 14;
        const AFN = 1 << 15;
        const WEAK = 1 << 16;
        const VOLATILE = 1 << 17;
        const INALLOCA = 1 << 18;
        const SWIFTERROR = 1 << 19;
    }
}

/// An alignment in bytes, held as its logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Align(u8);

impl Align {
    pub fn new(bytes: u64) -> Option<Align> {
        bytes.is_power_of_two().then(|| Align(bytes.trailing_zeros() as u8))
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }
}

/// How memory is accessed. It is atomic if it has an ordering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Option<Align>,
    pub ordering: Option<Ordering>,
    pub sync_scope: Option<Symbol>,
}

/// `#dbg_value(…)`, with `kind` being `dbg_value`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugRecord {
    pub kind: Symbol,
    pub arguments: Box<[MetadataId]>,
}

/// All of a `call`, `invoke` or `callbr` but its operands. Calls that are alike may share one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub kind: CallKind,
    /// Always a function type.
    pub function_type: TypeId,
    pub arg_count: u32,
    pub bundles: Vec<Bundle>,
    pub tail: Option<Tail>,
    /// `None` for the default, `ccc`.
    pub convention: Option<Symbol>,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    pub tag: Symbol,
    pub len: u32,
    /// From the tag to the closing parenthesis.
    pub span: Span,
}

impl Call {
    pub fn plain(function_type: TypeId, arg_count: usize) -> Call {
        Call {
            kind: CallKind::Call,
            function_type,
            arg_count: arg_count as u32,
            bundles: Vec::new(),
            tail: None,
            convention: None,
            attributes: Attributes::default(),
        }
    }

    /// Each bundle with the positions of its inputs among the operands.
    pub fn bundle_ranges(&self) -> impl Iterator<Item = (Bundle, Range<usize>)> {
        self.bundles.iter().scan(self.arg_count as usize, |next, &bundle| {
            let start = std::mem::replace(next, *next + bundle.len as usize);
            Some((bundle, start..*next))
        })
    }

    pub fn bundle_range(&self, tag: Symbol) -> Option<Range<usize>> {
        self.bundle_ranges().find(|(bundle, _)| bundle.tag == tag).map(|(_, range)| range)
    }
}

impl Inst {
    pub fn new(op: Op, ty: TypeId, operands: impl IntoIterator<Item: Into<Operand>>) -> Inst {
        Inst {
            op,
            flags: Flags::empty(),
            ty,
            operands: operands.into_iter().map(Into::into).collect(),
            name: LocalName::Anonymous,
            metadata: Attachments::EMPTY,
            span: Span::default(),
            args_end: 0,
            origin: None,
        }
    }

    pub fn operand(&self, index: usize) -> Value {
        self.operands[index].value
    }

    /// The operands that are read when it runs.
    pub fn uses(&self) -> &[Operand] {
        if self.is_debug_record() { &[] } else { &self.operands }
    }

    pub fn is_phi(&self) -> bool {
        matches!(self.op, Op::Phi)
    }

    pub fn is_debug_record(&self) -> bool {
        matches!(self.op, Op::DebugRecord(_))
    }

    pub fn is_invoke(&self) -> bool {
        self.call().is_some_and(|call| call.kind == CallKind::Invoke)
    }

    /// Whether it must open a block that is reached by unwinding.
    pub fn is_pad(&self) -> bool {
        use Op::*;
        matches!(self.op, LandingPad { .. } | CatchPad | CleanupPad | CatchSwitch { .. })
    }

    pub fn is_terminator(&self) -> bool {
        use Op::*;
        match &self.op {
            Ret | Br | Switch | IndirectBr | Resume | Unreachable => true,
            CleanupRet | CatchRet | CatchSwitch { .. } => true,
            Call(call) => call.kind != CallKind::Call,
            _ => false,
        }
    }

    /// One block for each edge; for an invoke, the normal one and then the unwind one.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> {
        let operands = match &self.op {
            _ if !self.is_terminator() => &[][..],
            Op::Call(call) => &self.operands[call.arg_count as usize..],
            _ => &self.operands[..],
        };
        operands.iter().filter_map(|operand| operand.value.block())
    }

    /// A phi's inputs, each with its predecessor.
    pub fn incoming(&self) -> impl Iterator<Item = (Operand, BlockId)> {
        self.operands.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].value.block()?)))
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.op {
            Op::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn call_mut(&mut self) -> Option<&mut Call> {
        match &mut self.op {
            Op::Call(call) => Some(Arc::make_mut(call)),
            _ => None,
        }
    }

    pub fn callee(&self) -> Option<Operand> {
        self.call().and(self.operands.last().copied())
    }

    /// A call's arguments; nothing for any other instruction.
    pub fn args(&self) -> &[Operand] {
        &self.operands[..self.call().map_or(0, |call| call.arg_count as usize)]
    }

    pub fn bundle(&self, tag: Symbol) -> Option<&[Operand]> {
        Some(&self.operands[self.call()?.bundle_range(tag)?])
    }

    /// The value for which an inserted copy stands.
    pub fn original(&self) -> Option<Value> {
        use Reason::*;
        let Origin { reason, subject, .. } = self.origin?;
        subject.filter(|_| matches!(reason, Relocate | Join | Rematerialized | CallResult))
    }

    pub fn reason(&self) -> Option<Reason> {
        self.origin.map(|origin| origin.reason)
    }
}
