//! Resolves what may be defined later in the text than it is used.

mod globals;
mod groups;
mod intrinsics;

use super::parse::{State, suggest};
use super::spelling::{closest, excerpt};
use super::{MAX_ERRORS, Mode};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

pub fn link(state: &mut State, mode: Mode) {
    groups::expand(state);
    intrinsics::declare_and_rename(state);
    globals::resolve(state, mode);
    let State { module, mentions, errors, comdats, .. } = state;
    let symbols = &module.symbols;
    for (name, &span) in &mentions.types {
        if !module.types.definitions.contains_key(name) {
            let known = module.types.definitions.keys().map(|&name| &symbols[name]);
            report_undefined(errors, '%', &symbols[*name], span, known);
        }
    }
    for (name, &span) in mentions.comdats.iter().filter(|(name, _)| !comdats.contains(name)) {
        report_undefined(
            errors,
            '$',
            &symbols[*name],
            span,
            comdats.iter().map(|&name| &symbols[name]),
        );
    }
    for (number, &span) in &mentions.metadata {
        if !module.metadata_nodes.contains_key(number) {
            report_undefined(errors, '!', &number.to_string(), span, []);
        }
    }
}

fn report_undefined<'a>(
    errors: &mut Vec<Diagnostic>,
    sigil: char,
    name: &str,
    span: Span,
    known: impl IntoIterator<Item = &'a str>,
) {
    if errors.len() < MAX_ERRORS {
        let message = format!("`{sigil}{}` is not defined", excerpt(name));
        let error = Diagnostic::error(Code::UndefinedName, span, message);
        errors.push(match closest(name, known) {
            Some(meant) => suggest(error, span, &format!("{sigil}{meant}")),
            None => error,
        });
    }
}
