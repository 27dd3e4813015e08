//! What `opt` prints for its `-spp-print-…` flags.

use std::io::{self, Write};

use crate::driver::{Outcome, Session};
use crate::ir::{FunctionView, IndexMap, IndexSet, Module, Value};
use crate::passes::rewrite::{Safepoint, Stage};
use crate::syntax::Excerpts;

#[derive(Clone, Copy, Default)]
pub struct Trace {
    pub live_sets: bool,
    pub live_set_sizes: bool,
    pub bases: bool,
}

pub fn print(session: &Session, trace: Trace, log: &mut impl Write) -> io::Result<()> {
    let is_asked = trace.live_sets || trace.live_set_sizes || trace.bases;
    session.module.definitions().filter(|_| is_asked).try_for_each(|id| {
        function(&session.module, &session.outcome_until(id, Stage::Bases), trace, log)
    })
}

fn function(
    module: &Module,
    stopped: &Outcome,
    trace: Trace,
    log: &mut impl Write,
) -> io::Result<()> {
    let view = stopped.view(module);
    let excerpts = Excerpts::new(view);
    for Safepoint { call, live_without_bases: live, .. } in &stopped.safepoints {
        if trace.live_sets {
            writeln!(log, "Live Variables:")?;
            for &value in live {
                writeln!(log, " {} {}", bare_name(view, value), excerpts.definition(value))?;
            }
        }
        if let Some(callee) = view.body[*call].callee().filter(|_| trace.live_set_sizes) {
            writeln!(log, "Safepoint For: {}", bare_name(view, callee.value))?;
            writeln!(log, "Number live values: {}", live.len())?;
        }
    }
    if !trace.bases || stopped.safepoints.is_empty() {
        return Ok(());
    }
    let all = stopped.safepoints.iter().flat_map(|safepoint| &safepoint.live);
    let bases: IndexMap<_, _> = all.map(|live| (live.value, live.base)).collect();
    let mut listed = IndexSet::default();
    for safepoint in &stopped.safepoints {
        let deopt = view.body[safepoint.call].bundle(crate::ir::Symbol::DEOPT).unwrap_or_default();
        listed.extend(
            deopt.iter().map(|input| input.value).filter(|value| bases.contains_key(value)),
        );
        listed.extend(&safepoint.live_without_bases);
    }
    for heading in ["Base Pairs (w/o Relocation):", "Base Pairs: (w/Relocation)"] {
        writeln!(log, "{heading}")?;
        for value in &listed {
            writeln!(
                log,
                " derived {} base {}",
                excerpts.name(*value),
                excerpts.name(bases[value])
            )?;
        }
        listed.extend(bases.keys());
    }
    Ok(())
}

/// Without sigil or quotes, and empty for a value that has only a number.
fn bare_name<'a>(view: FunctionView<'a>, value: Value) -> &'a str {
    let global = view.module.as_function(value).map(|id| view.module.functions[id].name);
    view.body
        .name_of(value)
        .symbol()
        .or(global)
        .map_or("", |name| view.module.symbols[name].trim_matches('"'))
}
