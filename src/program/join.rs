//! Lays several modules side by side in one.

use rustc_hash::FxHashMap;

use super::import::Importer;
use super::linkage;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::source::Span;
use crate::syntax::{Reading, Section, type_text};

/// Each reading is of its own section, and has its places there. The result has them in `text`.
pub fn join(text: &str, parts: Vec<(Section, Reading)>) -> Reading {
    let mut joined = Reading::default();
    let mut type_bodies = FxHashMap::default();
    for (Section { name, span }, Reading { module, diagnostics, guesses, strategies, .. }) in parts
    {
        let shift = |place: Span| place.shifted(span.start);
        joined.diagnostics.extend(diagnostics.into_iter().map(|found| found.shifted(span.start)));
        joined.guesses.extend(guesses.into_iter().map(|(guess, at)| (guess, shift(at))));
        joined.strategies.extend(strategies.into_iter().map(|(at, text)| (shift(at), text)));
        joined
            .module
            .unknown_attributes
            .extend(module.unknown_attributes.iter().copied().map(shift));
        joined.diagnostics.extend(adopt_target(&mut joined.module, &module, text, span));
        let are_types_apart = differ_in_types(&module, &mut type_bodies);
        add(&mut joined.module, module, Section { name, span }, are_types_apart);
    }
    joined.diagnostics.extend(linkage::link(&mut joined.module));
    joined.module.settle();
    joined
}

/// The first module that names a target, or a layout, decides it.
fn adopt_target(into: &mut Module, from: &Module, text: &str, span: Span) -> Option<Diagnostic> {
    let has_layout = |module: &Module| !module.data_layout.text.is_empty();
    if !has_layout(into) && (has_layout(from) || (into.triple.is_none() && from.triple.is_some())) {
        into.data_layout = from.data_layout.clone();
    }
    let own = &from.symbols[from.triple?];
    let first = &into.symbols[*into.triple.get_or_insert_with(|| into.symbols.intern(own))];
    (own.split('-').next() != first.split('-').next()).then(|| {
        let at = text[span.range()]
            .find(own)
            .map_or(Span::default(), |at| Span::new(at, at + own.len()));
        let message = format!("this module is for `{own}`, and an earlier one for `{first}`");
        Diagnostic::error(Code::LinkClash, at.shifted(span.start), message)
            .help("All modules of a program must be for one kind of processor.")
    })
}

/// Whether it gives a named type another body than an earlier module did.
fn differ_in_types(module: &Module, bodies: &mut FxHashMap<String, Option<String>>) -> bool {
    let own = module.types.definitions.iter().map(|(&name, body)| {
        (module.symbols[name].to_owned(), body.map(|body| type_text(module, body)))
    });
    let own = Vec::from_iter(own);
    let differs =
        own.iter().any(|(name, body)| bodies.get(name).is_some_and(|known| known != body));
    bodies.extend(own.into_iter().filter(|_| !differs));
    differs
}

fn add(
    into: &mut Module,
    mut from: Module,
    Section { name, span }: Section,
    are_types_apart: bool,
) {
    let functions = std::mem::take(&mut *from.functions);
    let mut importer = Importer::new(&from, into, span.start);
    let mut names = IndexMap::default();
    let variable_names = from.variables.values().map(|variable| variable.name);
    for old in variable_names.chain(functions.values().map(|function| function.name)) {
        let plain = importer.symbol(old);
        let is_taken = into.globals.contains_key(&plain);
        let own = if is_taken { into.symbols.namesake(plain) } else { plain };
        importer.global_names.insert(old, own);
        names.insert(plain, own);
    }
    for &old in from.types.definitions.keys().filter(|_| are_types_apart) {
        importer.type_names.insert(old, into.symbols.namesake(importer.symbol(old)));
    }

    let types = from.types.definitions.iter();
    let types = Vec::from_iter(
        types.map(|(&name, body)| (importer.type_name(name), body.map(|it| importer.ty(it)))),
    );
    let nodes = Vec::from_iter(from.metadata_nodes.iter().map(|(&number, &node)| {
        (
            importer.node_number(number),
            MetadataNode { content: importer.metadata(node.content), ..node },
        )
    }));
    let variables = Vec::from_iter(from.variables.values().map(|it| importer.variable(it)));
    let functions = Vec::from_iter(functions.into_iter().map(|(_, it)| importer.function(it)));

    into.types.definitions.extend(types);
    into.metadata_nodes.extend(nodes);
    for variable in variables {
        into.globals.insert(variable.name, Global::Variable(into.variables.alloc(variable)));
    }
    let first = into.functions.len();
    functions.into_iter().for_each(|function| _ = into.add_function(function));
    let functions = first..into.functions.len();
    into.units.push(Unit { name: name.into(), span, functions, names });
    into.settle();
}
