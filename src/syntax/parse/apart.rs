//! Reads the bodies of a long module apart from the rest of it: all at once on several cores, or
//! one again after an edit. Wherever that could give another result, the caller reads it as a whole.

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::bodies::body;
use super::input::Done;
use super::locals::define;
use super::problem;
use super::state::{Mentions, Reader, State};
use super::types::WrittenType;
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, DenseId, Function, IndexMap, Module, ParamId, Symbol, Value};
use crate::parallel;
use crate::source::Span;
use crate::syntax::text::Text;
use crate::syntax::{Mode, read_whole};

/// A body ends at the first line that begins with a brace.
pub const BODY_END: &str = "\n}";
/// Names that are new to the module are found under a lock, until it settles after so many bodies.
const MOST_AT_ONCE: usize = 128;

pub type Aliases = FxHashMap<Symbol, WrittenType>;

pub(super) fn skip_body(reader: &mut Reader, name: Symbol) -> Done {
    let start = reader.last_end as usize;
    let len = memmem::find(&reader.source.as_bytes()[start..], BODY_END.as_bytes());
    let extent = Span::new(
        start,
        start + len.ok_or_else(|| reader.input().expected("`}`"))? + BODY_END.len(),
    );
    reader.state.bodies.get_or_insert_default().push((name, extent));
    reader.seek(extent.end);
    Ok(())
}

/// `None` unless `opt` would read the text or, when reading leniently, all of it but one typo.
pub fn parse(text: &Text, mode: Mode) -> Option<State> {
    let mut state = super::parse_from(
        text,
        Mode::Strict,
        State { bodies: Some(Vec::new()), ..State::default() },
    );
    let extents = state.bodies.clone().filter(|_| state.errors.is_empty())?;
    let (mut rest, mut failed) = (&extents[..], None);
    while !rest.is_empty() {
        let now;
        (now, rest) =
            rest.split_at((extents.len() - rest.len()).clamp(2, MOST_AT_ONCE).min(rest.len()));
        let (module, aliases) = (&state.module, &state.aliases);
        let read = parallel::map(now.to_vec(), |(name, extent)| {
            read_strictly(text, module, aliases, name, extent)
        });
        for (&(name, extent), read) in now.iter().zip(read) {
            match read {
                Some((body, found)) => adopt(&mut state, name, body, found),
                None if mode == Mode::Strict || failed.replace((name, extent)).is_some() => {
                    return None;
                }
                None => {}
            }
        }
        state.module.settle();
    }
    state.mentions.sort();
    failed.map_or(Some(()), |(name, extent)| note_typo(text, &mut state, name, extent))?;
    Some(state)
}

/// Reads the body at `extent` into the function `name` of `state`, whose places are in the whole text.
#[cfg(feature = "worker")]
pub fn parse_again(text: &Text, state: &mut State, name: Symbol, extent: Span) -> Option<()> {
    match read_strictly(text, &state.module, &state.aliases, name, extent) {
        Some((body, found)) => adopt(state, name, body, found),
        None => note_typo(text, state, name, extent)?,
    }
    Some(())
}

/// What the reader of one body has met, for the linking that follows.
struct Found {
    mentions: Mentions,
    function_pointees: FxHashMap<u32, crate::ir::TypeId>,
    has_debug_calls: bool,
    is_oddly_numbered: bool,
}

fn read_strictly(
    text: &Text,
    module: &Module,
    aliases: &Aliases,
    name: Symbol,
    extent: Span,
) -> Option<(Body, Found)> {
    let state = State { aliases: aliases.clone(), ..State::default() };
    let mut reader = Reader { shared: Some(module), ..Reader::new(text, Mode::Strict, state) };
    let mut function = module.functions[module.function_named(name)?].clone();
    read_body(&mut reader, &mut function, extent)
        .ok()
        .filter(|()| reader.last_end == extent.end)?;
    let State { mentions, function_pointees, has_debug_calls, oddly_numbered, .. } = reader.state;
    Some((
        function.body,
        Found {
            mentions,
            function_pointees,
            has_debug_calls,
            is_oddly_numbered: !oddly_numbered.is_empty(),
        },
    ))
}

fn read_body(reader: &mut Reader, function: &mut Function, extent: Span) -> Done {
    let lines = memchr::memchr_iter(b'\n', &reader.source.as_bytes()[extent.range()]).count();
    reader.state.locals.reserve(lines);
    let signature = reader.input().module().types.signature(function.ty);
    reader.state.locals.result = signature.expect("a function has a function type").result.into();
    for (index, param) in function.body.params.values().enumerate() {
        reader.state.locals.body.params.alloc(param.clone());
        define(reader, param.name, Value::Param(ParamId::from_index(index)), param.ty, param.span)?;
    }
    reader.seek(extent.start);
    body(reader, function)
}

fn adopt(state: &mut State, name: Symbol, body: Body, found: Found) {
    let id = state.module.function_named(name).expect("its header was read");
    state.module.functions[id].body = body;
    state.mentions.extend(found.mentions);
    state.function_pointees.extend(found.function_pointees);
    state.has_debug_calls |= found.has_debug_calls;
    state.oddly_numbered.extend(found.is_oddly_numbered.then_some(name));
}

/// Marks the function as unreadable, unless what is amiss is something that a paste may have.
fn note_typo(text: &Text, state: &mut State, name: Symbol, extent: Span) -> Option<()> {
    let id = state.module.function_named(name)?;
    let mut function = state.module.functions[id].clone();
    let own = State {
        module: std::mem::take(&mut state.module),
        aliases: state.aliases.clone(),
        ..State::default()
    };
    let mut reader = Reader::new(text, Mode::Lenient, own);
    let failure = read_body(&mut reader, &mut function, extent).err();
    let error: Option<Diagnostic> =
        failure.map(|failure| problem::explain(reader.input(), failure));
    state.module = reader.state.module;

    let (error, start) = (error?, function.span.start);
    let alone = read_whole(&text.content[start as usize..extent.end as usize], Mode::Lenient);
    alone.diagnostics.iter().find(|it| it.is_error() && it.span.shifted(start) == error.span)?;
    state.errors.push(error);
    let function = &mut state.module.functions[id];
    function.unreadable = true;
    function.span.end =
        start + text.content[start as usize..extent.start as usize - 1].trim_end().len() as u32;
    Some(())
}

impl Mentions {
    fn extend(&mut self, other: Mentions) {
        fn earliest<K: std::hash::Hash + Eq>(
            into: &mut IndexMap<K, Span>,
            more: IndexMap<K, Span>,
        ) {
            for (key, span) in more {
                into.entry(key).and_modify(|known| *known = span.min(*known)).or_insert(span);
            }
        }
        earliest(&mut self.globals, other.globals);
        earliest(&mut self.block_addresses, other.block_addresses);
        earliest(&mut self.types, other.types);
        earliest(&mut self.metadata, other.metadata);
        earliest(&mut self.groups, other.groups);
    }

    /// Into the order of the text.
    fn sort(&mut self) {
        fn by_place<K>(all: &mut IndexMap<K, Span>) {
            all.sort_by_cached_key(|_, span| span.start);
        }
        by_place(&mut self.globals);
        by_place(&mut self.block_addresses);
        by_place(&mut self.types);
        by_place(&mut self.metadata);
        by_place(&mut self.groups);
    }
}
