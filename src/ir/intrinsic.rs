//! The intrinsics that the engine tells apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Statepoint,
    Relocate,
    Result,
    PointerBase,
    PointerOffset,
    Deoptimize,
    Guard,
    AtomicMemcpy,
    AtomicMemmove,
    Assume,
    InvariantStart,
    Lifetime,
    PtrMask,
    Trap,
    DoNothing,
    /// Any other name that begins with `llvm.`.
    Other,
}

const STEMS: [(&str, Intrinsic); 17] = [
    ("llvm.experimental.gc.statepoint", Intrinsic::Statepoint),
    ("llvm.experimental.gc.relocate", Intrinsic::Relocate),
    ("llvm.experimental.gc.result", Intrinsic::Result),
    ("llvm.experimental.gc.get.pointer.base", Intrinsic::PointerBase),
    ("llvm.experimental.gc.get.pointer.offset", Intrinsic::PointerOffset),
    ("llvm.experimental.deoptimize", Intrinsic::Deoptimize),
    ("llvm.experimental.guard", Intrinsic::Guard),
    ("llvm.memcpy.element.unordered.atomic", Intrinsic::AtomicMemcpy),
    ("llvm.memmove.element.unordered.atomic", Intrinsic::AtomicMemmove),
    ("llvm.assume", Intrinsic::Assume),
    ("llvm.invariant.start", Intrinsic::InvariantStart),
    ("llvm.lifetime.start", Intrinsic::Lifetime),
    ("llvm.lifetime.end", Intrinsic::Lifetime),
    ("llvm.ptrmask", Intrinsic::PtrMask),
    ("llvm.trap", Intrinsic::Trap),
    ("llvm.ubsantrap", Intrinsic::Trap),
    ("llvm.donothing", Intrinsic::DoNothing),
];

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

impl super::Module {
    /// How `ty` is spelled in the name of an overloaded intrinsic: `p1`, `v2p1`, `sl_i32i1s`.
    pub fn mangle(&self, ty: super::TypeId) -> String {
        use super::Type;
        let all = |types: &[_]| types.iter().map(|&ty| self.mangle(ty)).collect::<String>();
        match &self.types[ty] {
            Type::Void => "isVoid".into(),
            Type::Label | Type::Token => "token".into(),
            Type::Metadata => "Metadata".into(),
            Type::X86Amx => "x86amx".into(),
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(super::FloatKind::Bfloat) => "bf16".into(),
            Type::Float(super::FloatKind::PpcFp128) => "ppcf128".into(),
            Type::Float(kind) => format!("f{}", kind.bits()),
            Type::Ptr(space) => format!("p{space}"),
            Type::Vector { len, scalable, element } => {
                format!("{}v{len}{}", if *scalable { "nx" } else { "" }, self.mangle(*element))
            }
            Type::Array { len, element } => format!("a{len}{}", self.mangle(*element)),
            Type::Struct { fields, .. } => format!("sl_{}s", all(fields)),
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

    /// The name of `intrinsic` for the types on which it is overloaded.
    pub fn intrinsic_name(&self, intrinsic: Intrinsic, types: &[super::TypeId]) -> super::Symbol {
        let suffixes = types.iter().map(|&ty| format!(".{}", self.mangle(ty)));
        let name: String = std::iter::once(intrinsic.stem().to_owned()).chain(suffixes).collect();
        let is_bare =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte));
        self.symbols.intern(&if is_bare { name } else { format!("\"{name}\"") })
    }
}
