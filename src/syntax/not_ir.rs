//! Says what a text is that holds no IR, and how to get IR from it.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// What gives a language away at the start of a line, its name, and the way from it to IR.
const LANGUAGES: [(&[&str], &str, &str); 7] = [
    (
        &["func.func ", "llvm.func ", "module {", "module attributes"],
        "MLIR",
        "lower it with `mlir-translate --mlir-to-llvmir`, and give the result",
    ),
    (
        &["bb.0", "tracksRegLiveness:", "# Machine code for"],
        "machine IR",
        "statepoints are placed earlier; give the IR that `llc` was given",
    ),
    (
        &[".text", ".globl", ".section", ".file", ".cfi_", ".p2align"],
        "assembly",
        "give the IR that it was compiled from; most compilers have `-emit-llvm` or the like",
    ),
    (
        &["fn ", "pub fn ", "use std::", "#[derive", "impl "],
        "Rust source",
        "compile it with `rustc --emit=llvm-ir`, and give the `.ll` file",
    ),
    (
        &["public class ", "import java", "package ", "func ", "def "],
        "the source of a program",
        "have its compiler write LLVM IR, and give the `.ll` file",
    ),
    (
        &[
            "#include",
            "#define",
            "#pragma",
            "typedef ",
            "struct ",
            "static ",
            "extern ",
            "int ",
            "void ",
            "char ",
            "long ",
            "unsigned ",
            "class ",
            "template",
            "return ",
        ],
        "C or C++ source",
        "compile it with `clang -S -emit-llvm`, and give the `.ll` file",
    ),
    (
        &["<!DOCTYPE", "<!doctype", "<html"],
        "a web page",
        "save the raw file, or copy the IR out of the page",
    ),
];

const EXAMPLE: &str = "paste a function such as `define void @f() gc \"statepoint-example\" { … }`, or just its instructions";

/// For a file that is not text at all. Bytes that were not UTF-8 have become U+FFFD by now.
pub fn binary(source: &str) -> Option<Diagnostic> {
    let head = &source[..source.floor_char_boundary(256)];
    let is_control = |character: &char| {
        character.is_ascii_control() && !"\t\n\r\u{c}\u{1b}".contains(*character)
    };
    let is_binary = head.chars().filter(is_control).count() > 4
        || head.starts_with("BC") && !head.is_char_boundary(3);
    let (what, help) = match head.trim_start_matches('\u{fffd}') {
        _ if !is_binary => return None,
        rest if rest.starts_with("BC") || rest.starts_with("\u{17}\u{b}") => {
            ("LLVM bitcode", "turn it into text with `llvm-dis`, and give the `.ll` file")
        }
        _ if head.bytes().skip(1).step_by(2).all(|byte| byte == 0)
            || head.bytes().step_by(2).all(|byte| byte == 0) =>
        {
            ("UTF-16 without a byte-order mark", "save it as UTF-8")
        }
        _ => ("a binary file", "give a `.ll` file, such as `clang -S -emit-llvm` writes"),
    };
    Some(error(Span::default(), format!("this is {what}, not LLVM IR in text"), help))
}

/// For a text in another language, if it is one that is known.
pub fn language(source: &str) -> Option<Diagnostic> {
    LANGUAGES.iter().find_map(|(openings, name, help)| {
        let is_telling = |line: &&str| openings.iter().any(|opening| line.starts_with(opening));
        let line = source.lines().map(str::trim).find(is_telling)?;
        Some(error(span_of(source, line), format!("this looks like {name}, not LLVM IR"), help))
    })
}

pub fn nothing(source: &str) -> Diagnostic {
    match source.lines().map(str::trim).find(|line| !line.trim_matches('\u{feff}').is_empty()) {
        None => error(Span::default(), "the input is empty".into(), EXAMPLE),
        Some(line) => {
            error(span_of(source, line), "there is no LLVM IR in this text".into(), EXAMPLE)
        }
    }
}

/// `part` is a slice of `source`.
pub fn span_of(source: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - source.as_ptr().addr();
    Span::new(start, start + part.len())
}

fn error(span: Span, message: String, help: &str) -> Diagnostic {
    Diagnostic::error(Code::NotIr, span, message).help(help)
}
