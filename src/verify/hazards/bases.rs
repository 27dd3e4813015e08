//! Bases that are not what the collector takes them for.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::interior::{Finder, Interior, link, object_of};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::source::Span;
use crate::verify::finding::{Finding, MAX_FINDINGS, Remedy, Words, written};
use crate::verify::pairs::{Pair, Proof, Prover, Relation, Roots};
use crate::verify::{States, members};

const UNCHECKED: &str = "LLVM's safepoint verifier does not check bases.";
/// How many values are looked at for one `gc.get.pointer.*` call.
const MAX_ORIGINS: usize = 256;

/// Relocates of the source whose base is an interior pointer, or another object.
pub fn in_written_relocates(states: &States) -> Vec<Finding> {
    let (graph, words) = (&states.graph, Words(states.graph.view));
    let mut finder = Finder::new(states);
    let mut objects = Prover::new(graph, SameObject { states, roots: Roots::default() });
    let relocations = || graph.insts().filter_map(|(id, inst)| Some((id, graph.relocation(inst)?)));
    let own_bases = LazyCell::new(|| {
        let pairs = relocations().map(|(_, it)| (it.base.value, it.derived.value));
        FxHashSet::from_iter(
            pairs.filter(|(base, derived)| base == derived).map(|(base, _)| object_of(graph, base)),
        )
    });
    let findings = relocations().filter_map(|(id, Relocation { base, derived, statepoint })| {
        let (base, derived, inst) = (base.value, derived.value, &graph.view.body[id]);
        let (is_shown, message) = match finder.interior(base) {
            Some(interior) => {
                let (base, object) = (words.name(base), words.name(interior.refined(states).base));
                (true, format!("{base} is given as a base, but it points into the middle of {object}"))
            }
            None if base == derived => return None,
            None => match objects.prove((base, derived)) {
                Proof::Holds => return None,
                Proof::Fails(roots) => unrelated(states, (base, derived), roots, &own_bases),
                Proof::Unknown => (false, format!("{} has too many origins for its base to be checked", words.name(derived))),
            },
        };
        let span = inst.operands[Relocate::BASE].span.or(inst.span);
        let diagnostic = Diagnostic::suspicion(is_shown, Code::WrongBase, span, message);
        let diagnostic = words.collects(words.defined(diagnostic, derived, "is defined here"), statepoint);
        let help = "The collector moves the derived pointer by as much as it moves the base, so the \
                    base must be the start of the same object.";
        Some(Finding { diagnostic: diagnostic.help(help).help(UNCHECKED), remedy: is_shown.then_some(Remedy::Rebase(id)) })
    });
    findings.take(MAX_FINDINGS).collect()
}

/// Two opaque pointers may well point into one object. Tells whether more than that speaks against it.
fn unrelated(
    states: &States,
    (base, derived): Pair,
    (root, object): Pair,
    own_bases: &FxHashSet<Value>,
) -> (bool, String) {
    let words = Words(states.graph.view);
    let (name, base) = (words.name(derived), words.name(base));
    // What a snippet uses without defining it is made an argument, but may derive from anything.
    let FunctionView { function, body, .. } = states.graph.view;
    let is_written = |value| matches!(value, Value::Param(id) if body.params[id].span.start < function.gc_offset);
    let are_arguments = is_written(root) && is_written(object);
    let objection = if !states.origins.can_move(root) {
        "which never moves"
    } else if Finder::new(states).interior(derived).is_some() {
        return (
            true,
            format!("{name} points into {}, but is relocated against {base}", words.name(object)),
        );
    } else if own_bases.contains(&object) && (object.inst().is_some() || is_written(object)) {
        "but elsewhere as an object of its own"
    } else if are_arguments && own_bases.contains(&root) {
        "another argument that is its own base"
    } else {
        return (
            false,
            format!("{name} is relocated against {base}, but nothing shows that it points into it"),
        );
    };
    (true, format!("{name} is relocated against {base}, {objection}"))
}

struct SameObject<'s, 'a> {
    states: &'s States<'a>,
    roots: Roots,
}

impl Relation for SameObject<'_, '_> {
    fn root(&mut self, value: Value) -> Value {
        self.roots.find(value, |value| Some(link(&self.states.graph, value)?.0))
    }

    /// Lanes of vectors and members of aggregates are not followed, so they get the benefit of
    /// the doubt. So do two loads from one address.
    fn holds(&self, (base, derived): Pair) -> bool {
        let (view, origins) = (self.states.graph.view, &self.states.origins);
        let is_unknown = |value| {
            use Op::*;
            let Some(inst) = view.body.definition(value) else {
                return view.module.is_undefined(value);
            };
            matches!(inst.op, ExtractElement | InsertElement | ShuffleVector | ExtractValue(_))
                || view.module.intrinsic_of(inst) == Some(Intrinsic::PointerBase)
        };
        let address = |value| {
            let load = view.body.definition(value).filter(|inst| matches!(inst.op, Op::Load(_)));
            load.map(|load| load.operand(0))
        };
        !origins.can_move(derived)
            || address(base).is_some_and(|from| Some(from) == address(derived))
            || is_unknown(base)
            || is_unknown(derived)
            || (base.is_local() && !origins.is_tracked(base))
    }
}

/// Interior pointers that the rewrite took for bases. `states` are those of the rewritten body.
pub fn in_inserted_relocates(states: &States) -> Vec<Diagnostic> {
    let (graph, view) = (&states.graph, states.graph.view);
    let mut finder = Finder::new(states);
    let inserted = graph.insts().filter(|(_, inst)| inst.reason() == Some(Reason::Relocate));
    let found = inserted.filter_map(|(_, inst)| {
        let relocation = graph.relocation(inst)?;
        Some((relocation, finder.interior(relocation.base.value)?))
    });
    let found: Vec<_> = found.take(MAX_FINDINGS).collect();
    let deopt = if found.is_empty() { FxHashMap::default() } else { deopt_operands(view) };
    let mut reported = IndexSet::default();
    let warnings = found.into_iter().filter_map(|(relocation, interior)| {
        let in_deopt = [relocation.base.value, interior.pointer].into_iter().find_map(|value| {
            let value = written(view, value);
            Some((value, *deopt.get(&value).filter(|_| !hides_base(view, value))?))
        });
        let pointer = in_deopt.map_or(interior.pointer, |(value, _)| value);
        let interior = Interior { pointer, ..interior }.refined(states);
        let span = in_deopt.map(|(_, span)| span);
        let is_new = reported.insert(pointer);
        is_new.then(|| taken_for_base(view, interior, span, relocation.statepoint))
    });
    warnings.collect()
}

/// LLVM takes a shuffle that repeats lane 0 of its *second* operand for a broadcast of the first,
/// and so leaves the second out of the base. `states` are those of the rewritten body.
pub fn in_inserted_shuffles(states: &States) -> Vec<Diagnostic> {
    let view = states.graph.view;
    let shuffles = states.graph.insts().filter(|(_, inst)| inst.op == Op::ShuffleVector);
    let twins = shuffles.filter(|(_, inst)| inst.reason() == Some(Reason::Base));
    let warnings = twins.filter_map(|(_, twin)| {
        let subject = twin.origin?.subject?;
        let shuffle = view.body.definition(subject)?;
        let is_lost = view.module.is_undefined(twin.operand(1))
            && states.origins.can_move(shuffle.operand(1));
        (is_lost && members::shuffle_reads(view, shuffle, 1)).then(|| {
            let [name, second] = [subject, shuffle.operand(1)].map(|value| Words(view).name(value));
            let message =
                format!("{name} comes from {second}, but the rewrite gives it the base `poison`");
            let help = "Swap the two operands, so that the mask repeats lane 0 of the first.";
            Diagnostic::warning(Code::WrongBase, shuffle.span, message).help(help).help(UNCHECKED)
        })
    });
    warnings.collect()
}

/// Whether the rewrite takes the value for a base wherever it stands.
fn hides_base(view: FunctionView, value: Value) -> bool {
    let op = view.body.definition(value).map(|inst| &inst.op);
    matches!(op, Some(Op::Call(_) | Op::ExtractValue(_) | Op::Cast(CastOp::IntToPtr)))
}

/// Where each value of the source last stands in the deopt state of a wrapped call.
fn deopt_operands(view: FunctionView) -> FxHashMap<Value, Span> {
    let wrapped = view.body.in_order().filter(|(_, inst)| inst.origin.is_some());
    let operands = wrapped.filter_map(|(_, inst)| inst.bundle(Symbol::DEOPT)).flatten();
    operands.map(|operand| (written(view, operand.value), operand.span)).collect()
}

fn taken_for_base(
    view: FunctionView,
    interior: Interior,
    deopt: Option<Span>,
    safepoint: InstId,
) -> Diagnostic {
    let words = Words(view);
    let (name, base) = (words.name(interior.pointer), words.name(interior.base));
    let message =
        format!("{name} points into the middle of {base}, but the rewrite takes it for a base");
    let defined = view.body.span_of(written(view, interior.pointer));
    let help = match deopt {
        Some(_) => format!(
            "The rewrite takes every deopt operand for a base, at all statepoints. Pass {base} and \
             the offset instead."
        ),
        None => format!(
            "The rewrite looks for bases only through `getelementptr`, casts and merges. Keep {base} \
             across the call and derive {name} afterwards, or rewrite the function only once."
        ),
    };
    let warning = Diagnostic::warning(Code::InteriorBase, deopt.unwrap_or(defined), message);
    let warning = words.defined(warning, interior.base, "is the true base");
    let label = "the collector is told that it is an object";
    warning.label(Role::Safepoint, view.body[safepoint].span, label).help(help).help(UNCHECKED)
}

/// `gc.get.pointer.base` and `.offset` calls that the rewrite answers wrongly.
pub fn in_pointer_queries(states: &States) -> Vec<Diagnostic> {
    let (graph, view) = (&states.graph, states.graph.view);
    let words = Words(view);
    let warnings = graph.insts().filter_map(|(_, inst)| {
        let wrong = match view.module.intrinsic_of(inst)? {
            Intrinsic::PointerBase => "null",
            Intrinsic::PointerOffset => "the whole address",
            _ => return None,
        };
        let origins = visible_origins(states, inst.operand(0));
        let mut constants = origins.iter().filter_map(|origin| origin.constant());
        if let Some(global) = constants.find_map(|constant| global_in(view.module, constant)) {
            let global = words.name(Value::Const(global));
            let message = format!("the rewrite answers {wrong} here, but the true base is {global} itself");
            let help = "The rewrite gives every constant the base null, since constants never move. \
                        Load the pointer from memory, or name the global directly.";
            return Some(Diagnostic::warning(Code::BaseOfGlobal, inst.span, message).help(help));
        }
        let mut finder = Finder::new(states);
        let mut opaque = origins.iter().filter(|&&origin| hides_base(view, origin));
        let Interior { pointer, base } = opaque.find_map(|&origin| finder.interior(origin))?;
        let (name, true_base) = (words.name(pointer), words.name(base));
        let message = format!("the rewrite answers as if {name} were the base, but it points into {true_base}");
        let warning = Diagnostic::warning(Code::InteriorBase, inst.span, message);
        Some(words.defined(warning, base, "is the true base"))
    });
    warnings.take(MAX_FINDINGS).collect()
}

/// `value` and what it comes from through offsets, casts and merges.
fn visible_origins(states: &States, value: Value) -> IndexSet<Value> {
    let mut found = IndexSet::from_iter([value]);
    for next in 0..MAX_ORIGINS {
        let Some(&value) = found.get_index(next) else { break };
        if let Some(id) = value.inst().filter(|&id| states.derives(id)) {
            found.extend(states.inputs(id).map(|input| input.value).take(MAX_ORIGINS));
        }
    }
    found
}

fn global_in(module: &Module, constant: ConstId) -> Option<ConstId> {
    let inner = |&id: &ConstId| match &module.constants[id].kind {
        ConstantKind::Expr(expr) => expr.operands.first().copied(),
        _ => None,
    };
    let mut chain = std::iter::successors(Some(constant), inner);
    chain.find(|&id| matches!(module.constants[id].kind, ConstantKind::Global(_)))
}
