//! Neutral names, for code that may not be shown. Whatever is not LLVM's own word is private.

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Token, tokens};
use crate::ir::{IndexSet, Intrinsic};
use crate::program::may_describe_runtime;
use crate::strategy::Strategies;
use crate::syntax::unescape;

const LLVM_STRINGS: &[&str] = &[
    "",
    "cfguardtarget",
    "clang.arc.attachedcall",
    "convergencectrl",
    "deopt",
    "deopt-lowering",
    "funclet",
    "gc-leaf-function",
    "gc-live",
    "gc-transition",
    "kcfi",
    "live-in",
    "preallocated",
    "ptrauth",
    "statepoint-id",
    "statepoint-num-patch-bytes",
];

/// In the order of the text, each once.
pub fn private(text: &str) -> Vec<Token<'_>> {
    let standard = Strategies::default();
    let is_private = |&Token { kind, text }: &Token| match kind {
        Kind::Name('#' | '^') => false,
        Kind::Name(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => false,
        // An intrinsic's suffix spells out the name of a struct.
        Kind::Name('@') => {
            Intrinsic::from_name(text).is_none() || text.contains(".s_") || text.contains('"')
        }
        Kind::Name('!') => !["llvm.", "DI", "dbg"].iter().any(|start| text.starts_with(start)),
        Kind::String => {
            !LLVM_STRINGS.contains(&text)
                && !may_describe_runtime(&format!("\"{text}\""))
                && standard.get(text).is_none()
        }
        Kind::Name(_) | Kind::Bytes | Kind::Comment => true,
    };
    let all: IndexSet<_> = tokens(text).map(|(token, _)| token).filter(is_private).collect();
    all.into_iter().collect()
}

pub fn replace(text: &str, private: &[Token]) -> String {
    let taken: IndexSet<_> = tokens(text).map(|(token, _)| token.text).collect();
    let mut counts = FxHashMap::default();
    let mut fresh = |stem: &'static str| loop {
        let count = counts.entry(stem).or_insert(0);
        *count += 1;
        let name = format!("{stem}{count}");
        if !taken.contains(name.as_str()) {
            break name;
        }
    };
    let neutral = |token: &Token| match token.kind {
        Kind::Name('@') => fresh("f"),
        Kind::Name('%') => fresh("v"),
        Kind::Name(_) | Kind::String => fresh("name"),
        Kind::Bytes => "x".repeat(unescape(token.text).len()),
        Kind::Comment => String::new(),
    };
    let replacements: FxHashMap<_, _> = private.iter().zip(private.iter().map(neutral)).collect();
    let (mut result, mut copied) = (String::new(), 0);
    for (token, place) in tokens(text) {
        if let Some(replacement) = replacements.get(&token) {
            result.extend([&text[copied..place.start], replacement]);
            copied = place.end;
        }
    }
    result + &text[copied..]
}
