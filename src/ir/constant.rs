//! Constants, and whatever else an operand can be that is not local to a function.

use la_arena::Idx;

use super::intern::fixed_id;
use super::{Flags, LocalName, MetadataId, Op, Symbol, TypeId, Types};

pub type ConstId = Idx<Constant>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
}

/// Each value has one form: a zero integer is `Int(0)`, and a vector of nulls is `Zero`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// Sign-extended from the type's width, so `true` is -1.
    Int(i128),
    /// An integer that does not fit `Int`, as written.
    BigInt(Symbol),
    /// As written: `1.5`, `0x3FF8000000000000`, `0xK…`.
    Float(Symbol),
    /// `null`, `none` or `zeroinitializer`, whichever suits the type.
    Zero,
    Undef,
    Poison,
    /// The members of a struct, array or vector.
    Aggregate(Box<[ConstId]>),
    /// `splat (i32 1)`
    Splat(ConstId),
    /// `c"text"`
    Bytes(Symbol),
    /// A function, variable, alias or ifunc.
    Global(Symbol),
    Expr(Box<ConstantExpr>),
    BlockAddress {
        function: Symbol,
        block: LocalName,
    },
    /// `dso_local_equivalent @f`, `no_cfi @f`, `ptrauth (…)`
    Wrapped {
        keyword: Symbol,
        operands: Box<[ConstId]>,
    },
    /// All that follows `asm` in a callee.
    InlineAsm(Symbol),
    /// An argument of type `metadata`.
    Metadata(MetadataId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantExpr {
    pub op: Op,
    pub flags: Flags,
    pub operands: Box<[ConstId]>,
    /// The bounds in `getelementptr inrange(…)`, as written.
    pub in_range: Option<Symbol>,
}

impl Constant {
    /// The integer of type `ty`, `bits` wide, whose low bits are those of `value`.
    pub fn int(ty: TypeId, bits: u32, value: i128) -> Constant {
        let unused = 128u32.saturating_sub(bits).min(127);
        Constant { ty, kind: ConstantKind::Int(value << unused >> unused) }
    }

    /// Every module begins with these, so they need no lookup.
    pub(super) fn first() -> impl Iterator<Item = Constant> {
        (0..=u8::MAX).map(|value| Constant::int(Types::I32, 32, value.into()))
    }

    pub fn small_i32(value: u8) -> ConstId {
        fixed_id(value.into())
    }

    pub fn as_int(&self) -> Option<i128> {
        match self.kind {
            ConstantKind::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.kind, ConstantKind::Zero | ConstantKind::Int(0))
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.kind, ConstantKind::Undef | ConstantKind::Poison)
    }
}
