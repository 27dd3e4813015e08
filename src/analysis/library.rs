//! The C and C++ library functions that LLVM knows, and so takes for leaves.
//!
//! `library.txt` holds what `scripts/probe-library` observed: on each line a name, a prototype (the
//! result, then the parameters; see [`fits`]) and the targets that have it (see [`Target`]).

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::ir::{FloatKind, Function, FunctionView, Inst, Module, Symbol, Type, TypeId};

static FUNCTIONS: LazyLock<FxHashMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (name, rest) = line.split_once(' ')?;
        Some((name, rest.split_once(' ')?))
    };
    include_str!("library.txt").lines().filter_map(entry).collect()
});

pub fn matches(view: FunctionView, call: &Inst, callee: &Function) -> bool {
    let module = view.module;
    let name = module.symbols[callee.name].trim_matches('"').trim_start_matches("\\01");
    let Some(&(prototype, targets)) = FUNCTIONS.get(name) else { return false };
    let target = Target::of(module);
    target.letter.is_some_and(|letter| targets.contains(letter))
        && has_prototype(module, callee.ty, prototype, target.size_bits)
        && !is_switched_off(view, call, name)
}

/// Whether it has the name and the prototype of a library function, whatever its callers say.
pub fn is_library_function(module: &Module, function: &Function) -> bool {
    let known = FUNCTIONS.get(&module.symbols[function.name]);
    known.is_some_and(|(prototype, _)| {
        has_prototype(module, function.ty, prototype, Target::of(module).size_bits)
    })
}

fn is_switched_off(view: FunctionView, call: &Inst, name: &str) -> bool {
    let module = view.module;
    let call_has = |key| module.call_attributes(call).any(|set| set.has_keyword(key));
    let caller = &module.attribute_sets[view.function.attributes.function];
    let caller_has =
        |key: &str| module.symbols.get(key).is_some_and(|key| caller.string(key).is_some());
    (call_has(Symbol::NOBUILTIN) && !module.symbols.get("builtin").is_some_and(call_has))
        || caller_has("no-builtins")
        || caller_has(&format!("no-builtin-{name}"))
}

struct Target {
    /// Its column in the table. `None` for a GPU, which has no C library.
    letter: Option<char>,
    size_bits: u32,
}

impl Target {
    fn of(module: &Module) -> Target {
        let triple = module.triple.map_or("", |triple| &module.symbols[triple]);
        let has = |words: &[&str]| words.iter().any(|word| triple.contains(word));
        let letter = match () {
            () if has(&["amdgcn", "r600", "nvptx"]) => None,
            () if has(&["linux-musl", "android"]) => Some('u'),
            () if has(&["linux"]) => Some('l'),
            () if has(&["apple", "darwin"]) => Some('m'),
            () if has(&["mingw", "windows-gnu", "cygwin"]) => Some('g'),
            () if has(&["windows", "win32"]) => Some('w'),
            () if has(&["wasm"]) => Some('a'),
            () => Some('n'),
        };
        Target { letter, size_bits: module.data_layout.pointer_bits(0) }
    }
}

fn has_prototype(module: &Module, ty: TypeId, prototype: &str, size_bits: u32) -> bool {
    let Some(signature) = module.types.signature(ty) else { return false };
    let types: Vec<_> =
        [signature.result].into_iter().chain(signature.params.iter().copied()).collect();
    let (fixed, is_variadic) = (prototype.trim_end_matches('.'), prototype.ends_with('.'));
    types.len() == fixed.len()
        && (signature.variadic || !is_variadic)
        && fixed.chars().enumerate().all(|(at, letter)| match letter {
            '=' => types[at] == types[at - 1],
            _ => fits(&module.types[module.types.resolve(types[at])], letter, size_bits),
        })
}

/// Besides these letters, `=` repeats the type before it and `.` marks a variadic function.
fn fits(ty: &Type, letter: char, size_bits: u32) -> bool {
    match (letter, ty) {
        ('v', Type::Void) | ('p', Type::Ptr(_)) | ('S', Type::Struct { .. }) => true,
        ('f', Type::Float(FloatKind::Float)) | ('d', Type::Float(FloatKind::Double)) => true,
        ('F', Type::Float(_)) | ('x', Type::Int(_)) => true,
        ('b', Type::Int(8)) | ('h', Type::Int(16)) => true,
        ('i', Type::Int(32)) | ('q', Type::Int(64)) => true,
        ('l', Type::Int(bits)) => *bits >= 32,
        ('z', Type::Int(bits)) => *bits == size_bits,
        _ => false,
    }
}
