//! The FileCheck lines for one function.
//!
//! What the user wrote is matched in order. Phis, relocates and other inserted instructions come in
//! no fixed order, so a run of them is matched by `CHECK-DAG`, and only those that their operands
//! tell apart get a line: a vaguer one could take the match of another.

use rustc_hash::FxHashMap;

use super::forecast::VerifierAnswer;
use super::patterns::{Patterns, literal};
use crate::ir::{FunctionView, Inst, InstId, Reason, Relocate, Statepoint, Symbol, Value};
use crate::verify::States;

pub struct Check {
    /// Such as `-DAG`.
    suffix: &'static str,
    pattern: String,
}

impl Check {
    pub fn line(&self, prefix: &str) -> String {
        let directive = format!("{prefix}{}:", self.suffix);
        format!("; {directive:<13} {}\n", self.pattern)
    }
}

fn check(suffix: &'static str, pattern: impl Into<String>) -> Check {
    Check { suffix, pattern: pattern.into() }
}

pub fn label(view: FunctionView) -> Check {
    check("-LABEL", format!("define {{{{.*}}}}@{}(", literal(view.name())))
}

/// For the output of the rewrite, which turns `source` into `after`.
pub fn rewrite(source: FunctionView, after: FunctionView) -> Vec<Check> {
    let (mut checks, body) = (vec![label(after)], after.body);
    let is_telling =
        |inst: &Inst| inst.origin.is_some() || Statepoint::of(after.module, inst).is_some();
    if !body.walk().any(|(_, id)| is_telling(&body[id])) {
        checks.push(check("-NOT", "@llvm.experimental.gc.statepoint"));
        checks.push(check("", "{{^[}]}}"));
        return checks;
    }
    let mut patterns = Patterns::new(source, after);
    for &block in &body.layout {
        checks.extend(patterns.label(block).map(|label| check("", label)));
        let insts: Vec<_> =
            body[block].insts.iter().copied().filter(|&id| !body[id].is_debug_record()).collect();
        let is_alike = |&a: &InstId, &b: &InstId| is_unordered(&body[a]) && is_unordered(&body[b]);
        for run in insts.chunk_by(is_alike) {
            match run {
                &[id] if !is_unordered(&body[id]) => {
                    checks.extend(in_order(&mut patterns, after, id))
                }
                _ => checks.extend(in_any_order(&mut patterns, after, run)),
            }
        }
    }
    checks
}

fn is_unordered(inst: &Inst) -> bool {
    let replaces = |reason| {
        matches!(reason, Reason::Statepoint | Reason::Simplified | Reason::SplitEdge | Reason::Poll)
    };
    inst.is_phi() || inst.reason().is_some_and(|reason| !replaces(reason))
}

fn in_order(patterns: &mut Patterns, view: FunctionView, id: InstId) -> Vec<Check> {
    let operation = patterns.operation(id);
    let line = format!("  {}{operation}", patterns.capture(id));
    let is_new_statepoint = view.body[id].reason() == Some(Reason::Statepoint);
    match view.body[id].bundle(Symbol::GC_LIVE) {
        _ if !is_new_statepoint => vec![check("", line)],
        Some(live) => {
            let list = patterns.any_order(id, live.len());
            vec![check("", format!("{line}{{{{.*}}}}\"gc-live\"({list}) ]"))]
        }
        None => vec![check("", line), check("-NOT", "  \"gc-live\"")],
    }
}

fn in_any_order(patterns: &mut Patterns, view: FunctionView, run: &[InstId]) -> Vec<Check> {
    let values = |inst: &Inst| inst.operands.iter().map(|it| it.value).collect::<Vec<_>>();
    let (mut twins, mut phis_reading) =
        (FxHashMap::default(), FxHashMap::<Value, Vec<InstId>>::default());
    for (&id, inst) in run.iter().map(|id| (id, &view.body[*id])) {
        *twins.entry((&inst.op, values(inst))).or_insert(0) += 1;
        for (input, _) in inst.incoming().filter(|_| inst.is_phi()) {
            phis_reading.entry(input.value).or_default().push(id);
        }
    }
    let line = |&id: &InstId| {
        let inst = &view.body[id];
        let operation = if inst.is_phi() {
            patterns.phi(id, |input| phis_reading[&input].iter().all(|&reader| reader == id))?
        } else if Relocate::of(view.module, inst).is_some() {
            patterns.relocate(id)?
        } else {
            let is_distinct = twins[&(&inst.op, values(inst))] == 1 && patterns.knows_operands(id);
            is_distinct.then(|| patterns.operation(id))?
        };
        Some(check("-DAG", format!("  {}{operation}", patterns.capture(id))))
    };
    run.iter().filter_map(line).collect()
}

/// For what LLVM's safepoint verifier prints about `source`, or about its rewritten copy.
pub fn verifier(source: FunctionView, states: &States) -> Vec<Check> {
    let view = states.graph.view;
    // The verifier prints a name without its quotes and escapes, and a number not at all.
    let name = match view.name().trim_matches('"') {
        plain if plain.contains('\\') || plain.ends_with(' ') || plain.parse::<u32>().is_ok() => {
            String::new()
        }
        plain => format!(" {}{{{{$}}}}", literal(plain)),
    };
    let mut checks = vec![check("", format!("Verifying gc pointers in function:{name}"))];
    let patterns = Patterns::new(source, view);
    for illegal in &states.illegal_uses {
        let user = illegal.at.user;
        checks.push(check("", "Illegal use of unrelocated value found!"));
        checks.push(check("", format!("Def: {}", patterns.definition(illegal.definition))));
        checks.push(check(
            "",
            format!("Use: {}{}", patterns.assignment(user), patterns.operation(user)),
        ));
    }
    if VerifierAnswer::of(states) == VerifierAnswer::Silent {
        checks.push(check("-NEXT", "No illegal uses found"));
    }
    checks
}
