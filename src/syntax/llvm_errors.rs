//! Recognises what `opt` and `llc` print when they fail. The table is `llvm_errors.txt`.

use super::not_ir::span_of;
use crate::diagnostic::{Code, Diagnostic, Role};

const TABLE: &str = include_str!("llvm_errors.txt");
const MAX_TRIED: usize = 100;
const MAX_QUOTED: usize = 6;
const PASTE_NEXT: &str = "Next, paste the module that the tool was given. If other passes ran first, run it again with \
    `-print-changed 2> passes.log`, and drop that log on the page or give it to `statepoint blame`.";

/// One entry of the table: lines of `key: value`, then an example.
#[derive(Clone, Copy)]
struct Entry(&'static str);

impl Entry {
    fn values(self, key: &'static str) -> impl Iterator<Item = &'static str> {
        self.0.lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
    }

    /// The first line of `source` that has one of its signs, other than in a comment or a string.
    fn find(self, source: &str) -> Option<&str> {
        let hits = self.values("sign").filter_map(|sign| {
            memchr::memmem::find_iter(source.as_bytes(), sign).take(MAX_TRIED).find_map(|at| {
                let start = source[..at].rfind('\n').map_or(0, |end| end + 1);
                let is_quoted = ["; ", " c\"", "Program arguments:"]
                    .iter()
                    .any(|it| source[start..at].contains(it));
                source[start..].lines().next().filter(|_| !is_quoted).map(str::trim)
            })
        });
        hits.min_by_key(|line| line.as_ptr())
    }
}

fn entries() -> impl Iterator<Item = Entry> {
    TABLE.split("\n---\n").skip(1).map(Entry)
}

pub fn llvm_error_example(entry: u8) -> Option<&'static str> {
    Some(entries().nth(entry.into())?.0.split_once("example:\n")?.1)
}

pub struct Failure {
    pub diagnostic: Diagnostic,
    /// The text with spaces for the tool's output, unless it holds a function.
    pub rest: Option<String>,
    /// The entry says no more than that the tool crashed.
    pub is_vague: bool,
}

pub fn recognise(source: &str) -> Option<Failure> {
    let found = Vec::from_iter(
        entries().zip(0..).filter_map(|(entry, number)| Some((entry, number, entry.find(source)?))),
    );
    let &(entry, number, line) = found.first()?;
    let span = span_of(source, line);
    let mut diagnostic =
        Diagnostic::error(Code::LlvmError, span, String::from_iter(entry.values("means")));
    diagnostic.help.extend(entry.values("cause").chain([PASTE_NEXT]).map(String::from));
    diagnostic.example = Some(number);

    let has_function =
        source.lines().any(|line| line.contains("define ") && line.trim_end().ends_with('{'));
    let (mut rest, lines) = (String::new(), Vec::from_iter(source.split_inclusive('\n')));
    // Output has no empty lines. People introduce their own code with a colon or a fence.
    let ends = |line: &str| {
        line.trim().is_empty()
            || line.contains("```")
            || (line.trim_end().ends_with(':') && !line.contains("Stack dump:"))
    };
    for paragraph in lines.split_inclusive(|line| ends(line)) {
        let whole = span_of(source, paragraph[0]).start as usize
            ..span_of(source, paragraph[paragraph.len() - 1]).end as usize;
        let text = &source[whole.clone()];
        if whole.contains(&(span.start as usize)) {
            for (role, what, quoted) in
                paragraph.iter().filter_map(|line| quotation(line)).take(MAX_QUOTED)
            {
                diagnostic = diagnostic.label(role, span_of(source, quoted), what);
            }
        }
        if !has_function {
            match found.iter().any(|(entry, ..)| entry.find(text).is_some()) {
                true => {
                    rest.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }))
                }
                false => rest += text,
            }
        }
    }
    let is_vague = entry.values("vague").next().is_some();
    Some(Failure { diagnostic, rest: (!has_function).then_some(rest), is_vague })
}

fn quotation(line: &str) -> Option<(Role, &'static str, &str)> {
    let after = |mark| line.split_once(mark).map(|(_, code)| code.trim());
    let is_instruction =
        line.starts_with("  ") && line.contains(['%', '@']) && !line.contains("0x");
    (after("Def: ").map(|code| (Role::Definition, "the pointer, from before a statepoint", code)))
        .or(after("Use: ").map(|code| (Role::Use, "its use after that statepoint", code)))
        .or(is_instruction.then(|| (Role::Other, "LLVM quotes this instruction", line.trim())))
}
