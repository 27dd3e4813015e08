//! The intrinsics that the engine tells apart, and what each reads, writes and returns.

use super::{ConstantKind, FloatKind, Module, Symbol, Type, TypeId, Value};

/// The memory that an intrinsic reads or writes. A number is the position of a pointer argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Nothing,
    /// As many bytes as the third argument says. A write stores the bytes that were read or, if
    /// none were, the second argument.
    Bytes(usize),
    /// The lanes that a mask picks, behind a pointer or a vector of them. A write stores lanes of
    /// the first argument.
    Lanes(usize),
    /// All of the stack slot that the last argument names. Its content becomes undefined.
    Slot,
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// Nothing, or a handle whose bits mean nothing.
    NoValue,
    /// Its first argument.
    First,
    /// What depends on its arguments alone.
    Computed,
    /// The lanes that it read, and for the others those of its last argument.
    Loaded,
    Unknown,
}

/// Each row is `Name: "stems after llvm." => reads, writes, returns;`. The first match counts.
macro_rules! intrinsics {
    ($($(#[$doc:meta])* $name:ident: $($stem:literal)* => $reads:expr, $writes:expr, $returns:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Intrinsic { $($(#[$doc])* $name,)* }

        const STEMS: &[(&str, Intrinsic)] = &[$($((concat!("llvm.", $stem), Intrinsic::$name),)*)*];

        impl Intrinsic {
            /// What it reads, what it writes, and what it returns.
            pub fn effects(self) -> (Region, Region, Returns) {
                use {Region::*, Returns::*};
                match self { $(Intrinsic::$name => ($reads, $writes, $returns),)* }
            }
        }
    };
}

intrinsics! {
    Statepoint: "experimental.gc.statepoint" => Anything, Anything, Unknown;
    Relocate: "experimental.gc.relocate" => Nothing, Nothing, Unknown;
    Result: "experimental.gc.result" => Nothing, Nothing, Unknown;
    PointerBase: "experimental.gc.get.pointer.base" => Nothing, Nothing, Computed;
    PointerOffset: "experimental.gc.get.pointer.offset" => Nothing, Nothing, Computed;
    Deoptimize: "experimental.deoptimize" => Anything, Anything, Unknown;
    Guard: "experimental.guard" => Anything, Anything, NoValue;
    GcRoot: "gcroot" => Anything, Anything, NoValue;
    Trap: "trap" "ubsantrap" => Nothing, Nothing, NoValue;

    AtomicMemcpy: "memcpy.element.unordered.atomic" => Bytes(1), Bytes(0), NoValue;
    AtomicMemmove: "memmove.element.unordered.atomic" => Bytes(1), Bytes(0), NoValue;
    /// With the inline form.
    Copy: "memcpy" "memmove" => Bytes(1), Bytes(0), NoValue;
    /// With the inline and atomic forms.
    Fill: "memset" => Nothing, Bytes(0), NoValue;
    MaskedLoad: "masked.load" "masked.expandload" => Lanes(0), Nothing, Loaded;
    MaskedStore: "masked.store" "masked.compressstore" => Nothing, Lanes(1), NoValue;
    Gather: "masked.gather" => Lanes(0), Nothing, Loaded;
    Scatter: "masked.scatter" => Nothing, Lanes(1), NoValue;
    Lifetime: "lifetime.start" "lifetime.end" => Nothing, Slot, NoValue;

    Assume: "assume" => Nothing, Nothing, NoValue;
    DoNothing: "donothing" => Nothing, Nothing, NoValue;
    InvariantStart: "invariant.start" => Nothing, Nothing, NoValue;
    Debug: "dbg" => Nothing, Nothing, NoValue;
    /// Only advises the optimiser or the code generator.
    Hint: "invariant.end" "fake.use" "prefetch" "sideeffect" "var.annotation"
        "experimental.noalias" "experimental.stackmap" => Nothing, Nothing, NoValue;

    Launder: "launder.invariant.group" => Nothing, Nothing, First;
    Strip: "strip.invariant.group" => Nothing, Nothing, First;
    Expect: "expect" => Nothing, Nothing, First;
    Identity: "ssa.copy" "threadlocal.address" => Nothing, Nothing, First;

    PtrMask: "ptrmask" => Nothing, Nothing, Computed;
    SMax: "smax" => Nothing, Nothing, Computed;
    SMin: "smin" => Nothing, Nothing, Computed;
    UMax: "umax" => Nothing, Nothing, Computed;
    UMin: "umin" => Nothing, Nothing, Computed;
    Abs: "abs" => Nothing, Nothing, Computed;
    CountOnes: "ctpop" => Nothing, Nothing, Computed;
    LeadingZeros: "ctlz" => Nothing, Nothing, Computed;
    TrailingZeros: "cttz" => Nothing, Nothing, Computed;
    FAbs: "fabs" => Nothing, Nothing, Computed;
    Sqrt: "sqrt" => Nothing, Nothing, Computed;
    Floor: "floor" => Nothing, Nothing, Computed;
    Ceil: "ceil" => Nothing, Nothing, Computed;
    Trunc: "trunc" => Nothing, Nothing, Computed;
    SAdd: "sadd.with.overflow" => Nothing, Nothing, Computed;
    UAdd: "uadd.with.overflow" => Nothing, Nothing, Computed;
    SSub: "ssub.with.overflow" => Nothing, Nothing, Computed;
    USub: "usub.with.overflow" => Nothing, Nothing, Computed;
    SMul: "smul.with.overflow" => Nothing, Nothing, Computed;
    UMul: "umul.with.overflow" => Nothing, Nothing, Computed;
    SaturatingAdd: "sadd.sat" "uadd.sat" => Nothing, Nothing, Computed;

    /// Any other name that begins with `llvm.`.
    Other: => Anything, Anything, Unknown;
}

impl Intrinsic {
    pub fn from_name(name: &str) -> Option<Intrinsic> {
        let name = name.trim_matches('"');
        let has_stem = |stem| {
            name.strip_prefix(stem)
                .is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('.'))
        };
        let known = || STEMS.iter().find(|(stem, _)| has_stem(*stem)).map(|&(_, kind)| kind);
        name.starts_with("llvm.").then(|| known().unwrap_or(Intrinsic::Other))
    }

    /// Its name without the type suffixes.
    pub fn stem(self) -> &'static str {
        STEMS.iter().find(|&&(_, kind)| kind == self).map_or("llvm", |(stem, _)| stem)
    }
}

impl Module {
    /// The intrinsic that `callee` names, even before the module declares it.
    pub fn intrinsic_named(&self, callee: Value) -> Option<Intrinsic> {
        let ConstantKind::Global(name) = self.constant(callee)?.kind else { return None };
        Intrinsic::from_name(&self.symbols[name])
    }

    /// How `ty` is spelled in the name of an overloaded intrinsic: `p1`, `v2p1`, `sl_i32i1s`.
    pub fn mangle(&self, ty: TypeId) -> String {
        let all = |types: &[_]| types.iter().map(|&ty| self.mangle(ty)).collect::<String>();
        match &self.types[ty] {
            Type::Void => "isVoid".into(),
            Type::Label | Type::Token => "token".into(),
            Type::Metadata => "Metadata".into(),
            Type::X86Amx => "x86amx".into(),
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(FloatKind::Bfloat) => "bf16".into(),
            Type::Float(FloatKind::PpcFp128) => "ppcf128".into(),
            Type::Float(kind) => format!("f{}", kind.bits()),
            Type::Ptr(space) => format!("p{space}"),
            Type::Vector { len, scalable, element } => {
                format!("{}v{len}{}", if *scalable { "nx" } else { "" }, self.mangle(*element))
            }
            Type::Array { len, element } => format!("a{len}{}", self.mangle(*element)),
            Type::Struct { fields, .. } => format!("sl_{}s", all(fields)),
            Type::Named(_) if self.is_numbered(ty) => "s_s".into(),
            Type::Named(name) => format!("s_{}s", self.symbols[*name].trim_matches('"')),
            Type::Function(signature) => {
                let rest = if signature.variadic { "vararg" } else { "" };
                format!("f_{}{}{rest}f", self.mangle(signature.result), all(&signature.params))
            }
            Type::Target { name, types, integers } => {
                let types = types.iter().map(|&ty| format!("_{}", self.mangle(ty)));
                let parts: String = types.chain(integers.iter().map(|n| format!("_{n}"))).collect();
                format!("t{}{parts}t", &self.symbols[*name])
            }
        }
    }

    /// Whether `ty` is a struct such as `%0`, which has no name to LLVM.
    pub fn is_numbered(&self, ty: TypeId) -> bool {
        let Type::Named(name) = self.types[ty] else { return false };
        self.symbols[name].starts_with(|first: char| first.is_ascii_digit())
    }

    fn mentions_numbered(&self, ty: TypeId) -> bool {
        let any = |types: &[_]| types.iter().any(|&ty| self.mentions_numbered(ty));
        match &self.types[ty] {
            Type::Array { element, .. } => self.mentions_numbered(*element),
            Type::Struct { fields: parts, .. } | Type::Target { types: parts, .. } => any(parts),
            _ => self.is_numbered(ty),
        }
    }

    /// The name of `intrinsic` with the function type `ty`, which is overloaded on `types`.
    ///
    /// Numbered structs are all spelled alike, so they add the first number that no declaration
    /// of another type has taken.
    pub fn intrinsic_name(&self, intrinsic: Intrinsic, ty: TypeId, types: &[TypeId]) -> Symbol {
        let suffixes = types.iter().map(|&ty| format!(".{}", self.mangle(ty)));
        let name: String = std::iter::once(intrinsic.stem().to_owned()).chain(suffixes).collect();
        let is_bare =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte));
        let name = self.symbols.intern(&if is_bare { name } else { format!("\"{name}\"") });
        if !types.iter().any(|&ty| self.mentions_numbered(ty)) {
            return name;
        }
        let mut numbered = (0..u32::MAX).map(|n| self.symbols.suffixed(name, &format!(".{n}")));
        numbered.find(|&name| !self.is_taken(name, ty)).unwrap_or(name)
    }

    /// Whether `name` stands for something other than a function of the type `ty`.
    pub fn is_taken(&self, name: Symbol, ty: TypeId) -> bool {
        match self.function_named(name) {
            Some(id) => self.functions[id].ty != ty,
            None => self.globals.contains_key(&name),
        }
    }
}
