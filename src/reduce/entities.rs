//! Passes over the text itself.

use rustc_hash::FxHashMap;

use super::Choice;
use super::tokens::{Kind, Token, tokens};

/// Drops functions, globals, types, metadata nodes, strategies and other top-level lines, unless
/// something that stays mentions them.
pub fn drop_unused(text: &str, choice: &mut Choice) -> String {
    let entities = split(text);
    let definitions: FxHashMap<_, _> = (entities.iter().enumerate())
        .filter_map(|(index, entity)| Some((defined_name(entity)?, index)))
        .collect();
    let mut stays: Vec<_> = entities.iter().map(|_| !choice.picks()).collect();
    let mut pending: Vec<_> = (0..entities.len()).filter(|&index| stays[index]).collect();
    while let Some(index) = pending.pop() {
        let mentioned = tokens(entities[index]).filter_map(|(token, _)| definitions.get(&token));
        pending.extend(mentioned.filter(|&&other| !std::mem::replace(&mut stays[other], true)));
    }
    entities.into_iter().zip(stays).filter_map(|(entity, stays)| stays.then_some(entity)).collect()
}

pub fn drop_lines(text: &str, choice: &mut Choice) -> String {
    text.split_inclusive('\n').filter(|_| !choice.picks()).collect()
}

/// Each function with its body, and each other line.
fn split(text: &str) -> Vec<&str> {
    let (mut entities, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        let is_open = text[start..].starts_with("define ") && !line.starts_with('}');
        if !is_open || end == text.len() {
            entities.push(&text[start..end]);
            start = end;
        }
    }
    entities
}

fn defined_name(entity: &str) -> Option<Token<'_>> {
    let mut tokens = tokens(entity).map(|(token, _)| token);
    if entity.starts_with("define ") || entity.starts_with("declare ") {
        return tokens.find(|token| token.kind == Kind::Name('@'));
    }
    tokens.next().filter(|token| matches!(token.kind, Kind::Name(_)) || entity.starts_with(';'))
}
