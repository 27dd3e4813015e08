//! Types.

use std::ops::Index;

use la_arena::Idx;
use rustc_hash::FxHashSet;
use strum::{EnumString, IntoStaticStr};

use super::{IndexMap, Interner, Symbol, fixed_id};

pub type TypeId = Idx<Type>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FloatKind {
    Half,
    Bfloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::Bfloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::X86Fp80 => 80,
            FloatKind::Fp128 | FloatKind::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub params: Box<[TypeId]>,
    pub variadic: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Int(u32),
    Float(FloatKind),
    /// A pointer into the given address space.
    Ptr(u32),
    Vector {
        len: u32,
        scalable: bool,
        element: TypeId,
    },
    Array {
        len: u64,
        element: TypeId,
    },
    Struct {
        packed: bool,
        fields: Box<[TypeId]>,
    },
    /// A struct known by name; see [`Types::resolve`].
    Named(Symbol),
    Function(Signature),
    Target {
        name: Symbol,
        types: Box<[TypeId]>,
        integers: Box<[u32]>,
    },
}

#[derive(Clone, Debug)]
pub struct Types {
    pub(super) interner: Interner<Type>,
    /// The bodies of named structs, in source order. `None` is `opaque`.
    pub definitions: IndexMap<Symbol, Option<TypeId>>,
}

impl Default for Types {
    fn default() -> Self {
        use Type::*;
        let first = [Void, Label, Metadata, Token, Int(1), Int(8), Int(32), Int(64), Ptr(0)];
        Types { interner: Interner::with(first), definitions: IndexMap::default() }
    }
}

impl Types {
    pub const VOID: TypeId = fixed_id(0);
    pub const LABEL: TypeId = fixed_id(1);
    pub const METADATA: TypeId = fixed_id(2);
    pub const TOKEN: TypeId = fixed_id(3);
    pub const I1: TypeId = fixed_id(4);
    pub const I8: TypeId = fixed_id(5);
    pub const I32: TypeId = fixed_id(6);
    pub const I64: TypeId = fixed_id(7);
    pub const PTR: TypeId = fixed_id(8);

    pub fn intern(&self, ty: Type) -> TypeId {
        self.interner.intern(ty)
    }

    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        self.interner.iter()
    }

    pub fn function(&self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        self.intern(Type::Function(Signature { result, params: params.into(), variadic }))
    }

    /// The body of a named struct that has one; any other type is itself.
    pub fn resolve(&self, ty: TypeId) -> TypeId {
        match &self[ty] {
            Type::Named(name) => self.definitions.get(name).copied().flatten().unwrap_or(ty),
            _ => ty,
        }
    }

    pub fn signature(&self, ty: TypeId) -> Option<&Signature> {
        match &self[ty] {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The element of a vector; any other type is itself.
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// `scalar`, in a vector as long as `shape` if that is one.
    pub fn shaped_like(&self, shape: TypeId, scalar: TypeId) -> TypeId {
        match self[shape] {
            Type::Vector { len, scalable, .. } => {
                self.intern(Type::Vector { len, scalable, element: scalar })
            }
            _ => scalar,
        }
    }

    pub fn is_vector(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Vector { .. })
    }

    pub fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Ptr(_))
    }

    pub fn int_width(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The address space of a pointer or of a vector of pointers.
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar(ty)] {
            Type::Ptr(space) => Some(space),
            _ => None,
        }
    }

    /// The type of a struct's field or of an array's element, if `index` is in range.
    pub fn member(&self, aggregate: TypeId, index: u64) -> Option<TypeId> {
        match &self[self.resolve(aggregate)] {
            Type::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            Type::Array { len, element } => (index < *len).then_some(*element),
            _ => None,
        }
    }

    /// Whether `ty` is or holds, at any depth, a pointer into a space that `wanted` accepts.
    pub fn holds_pointer(&self, ty: TypeId, wanted: impl Fn(u32) -> bool) -> bool {
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        let mut next = Some(ty);
        while let Some(ty) = next {
            match &self[self.resolve(ty)] {
                Type::Ptr(space) if wanted(*space) => return true,
                Type::Vector { element, .. } | Type::Array { element, .. } if seen.insert(ty) => {
                    pending.push(*element);
                }
                Type::Struct { fields, .. } if seen.insert(ty) => pending.extend(fields),
                _ => {}
            }
            next = pending.pop();
        }
        false
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.interner[id]
    }
}
