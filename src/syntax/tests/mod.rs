mod errors;
mod limits;
mod old_syntax;
mod printing;
mod snippets;

use super::*;
use crate::diagnostic::{Code, Severity};

/// Every construct of the language, as the printer writes it. `opt` accepts it.
const LANGUAGE: &str = include_str!("language.ll");

fn printed(module: &Module) -> String {
    let mut text = Vec::new();
    print_module(module, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn read_well(source: &str, mode: Mode) -> Reading {
    let reading = read(source, mode);
    assert!(!reading.has_errors(), "{source}\n{:#?}", reading.diagnostics);
    reading
}

/// The module that `source` is read as. Strict reading must take it, and print it the same.
#[track_caller]
fn completed(source: &str) -> String {
    let text = printed(&read_well(source, Mode::Lenient).module);
    assert_eq!(printed(&read_well(&text, Mode::Strict).module), text);
    text
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// The message of the one error in `source`, and the text that it points at.
#[track_caller]
fn only_error(source: &str, mode: Mode) -> (String, &str) {
    let mut errors = read(source, mode).diagnostics;
    errors.retain(Diagnostic::is_error);
    assert_eq!(errors.len(), 1, "{source}\n{errors:#?}");
    (errors[0].message.clone(), &source[errors[0].span.range()])
}

fn messages(source: &str, code: Code) -> Vec<String> {
    let found = read(source, Mode::Lenient).diagnostics.into_iter();
    found.filter(|found| found.code == code).map(|found| found.message).collect()
}

fn in_function(body: &str) -> String {
    format!("define void @f(ptr addrspace(1) %object, i32 %n) gc \"coreclr\" {{\n{body}\n}}\n")
}

fn first_definition(module: &Module) -> crate::ir::FunctionView<'_> {
    module.view(module.definitions().next().unwrap())
}
