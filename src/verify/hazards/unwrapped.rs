//! Calls that may collect, but are no statepoints, and the GC pointers that are live across them.

use rustc_hash::FxHashMap;

use crate::analysis::Leaf;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::strategy::{Statepoints, Strategy};
use crate::verify::callees::Site;
use crate::verify::finding::{Finding, MAX_FINDINGS, Remedy, Words, add_gc_name};
use crate::verify::graph::is_metadata_argument;
use crate::verify::invocation::Invocation;
use crate::verify::safepoints::{Pause, allocates};
use crate::verify::{Callees, Epochs, Safepoints, States, Use};

const NO_BUILTIN: &str = "Put `nobuiltin` on the call, or give the function another name.";

pub fn unreported_safepoints(
    states: &States,
    strategy: &Strategy,
    safepoints: &Safepoints,
    callees: &Callees,
) -> Vec<Finding> {
    let (view, words) = (states.graph.view, Words(states.graph.view));
    let has_statepoints = states.epochs.has_safepoints();
    let is_unreported = |call: InstId| match safepoints.calls[&call] {
        Pause::Statepoint => false,
        Pause::Wrapped => has_statepoints && view.body[call].origin.is_none(),
        _ => true,
    };
    let mut calls =
        Vec::from_iter(safepoints.calls.keys().copied().filter(|&call| is_unreported(call)));
    if calls.is_empty() {
        return Vec::new();
    }
    let held = held_across(states, safepoints, is_unreported);
    calls.sort_by_cached_key(|&call| {
        2 * u32::from(!held.contains_key(&call)) + u32::from(!safepoints.is_sure(call))
    });
    // A missing `gc` clause is one mistake, however many calls there are.
    let mut is_first = true;
    let findings = calls.into_iter().filter_map(|id| {
        let held = held.get(&id).copied();
        let live = held.map(|at| states.graph.operand(at).value);
        let call = Unreported { view, callees, id, is_sure: safepoints.is_sure(id), live };
        let mut finding = match &safepoints.calls[&id] {
            Pause::FalseLeaf(why, site) => call.false_leaf(*why, site)?,
            Pause::Allocator(why) => call.allocator(*why)?,
            _ if view.function.gc.is_none() => {
                call.without_gc().filter(|_| std::mem::take(&mut is_first))?
            }
            _ => call.unwrapped(strategy, has_statepoints)?,
        };
        if let Some((value, at)) = live.zip(held) {
            let diagnostic = words.defined(finding.diagnostic, value, "is defined here");
            finding.diagnostic = words.used(words.collects(diagnostic, id), at);
        }
        Some(finding)
    });
    findings.take(MAX_FINDINGS).collect()
}

/// For calls that `is_wanted` accepts, a later use of a GC pointer from before.
fn held_across(
    states: &States,
    safepoints: &Safepoints,
    is_wanted: impl Fn(InstId) -> bool,
) -> FxHashMap<InstId, Use> {
    let (graph, view) = (&states.graph, states.graph.view);
    let epochs = Epochs::new(graph, |id, _| {
        safepoints.epochs.is_safepoint(id) && is_wanted(safepoints.call_of(id))
    });
    let uses = graph.insts().flat_map(|(id, _)| graph.uses(id)).filter(|&(at, value)| {
        states.origins.can_move(value)
            && !states.is_null_test(at)
            && !is_metadata_argument(view, &view.body[at.user], at.index)
    });
    let crossings = uses.flat_map(|(at, value)| {
        let passed = epochs.between(graph, epochs.of(value), [epochs.at(graph.point(at))]);
        passed.map(move |(_, start)| (start, at))
    });
    // Every crossing leads to a finding, so to stop early loses only further ones.
    let (mut held, mut first) = (FxHashMap::default(), None);
    for (start, at) in crossings.take(100_000 + 20 * view.body.insts.len()) {
        let call = safepoints.call_of(start.safepoint);
        first.get_or_insert((call, at));
        if start.join.is_none() {
            held.entry(call).or_insert(at);
        }
    }
    held.extend(first.filter(|_| held.is_empty()));
    held
}

struct Unreported<'u, 'a, 'c> {
    view: FunctionView<'a>,
    callees: &'u Callees<'c>,
    id: InstId,
    /// Whether the module shows that it may collect.
    is_sure: bool,
    /// A GC pointer that is live across it.
    live: Option<Value>,
}

impl Unreported<'_, '_, '_> {
    fn inst(&self) -> &Inst {
        &self.view.body[self.id]
    }

    /// The call and the live pointer, in words.
    fn names(&self) -> (String, Option<String>) {
        (Words(self.view).safepoint(self.id), self.live.map(|live| Words(self.view).name(live)))
    }

    fn without_gc(&self) -> Option<Finding> {
        let (function, (call, live)) = (self.view.function, self.names());
        let message =
            format!("`@{}` names no GC, so {} is not relocated at {call}", self.view.name(), live?);
        let mut diagnostic =
            Diagnostic::suspicion(self.is_sure, Code::NotRewritten, function.name_span, message);
        diagnostic.help.extend((!self.is_sure).then(|| {
            "This is safe if the call never collects, or the pointer is no GC pointer.".into()
        }));
        Some(add_gc_name(diagnostic, function).into())
    }

    fn unwrapped(&self, strategy: &Strategy, has_statepoints: bool) -> Option<Finding> {
        let (module, inst, (call, live)) = (self.view.module, self.inst(), self.names());
        let callee = inst.callee().and_then(|callee| module.as_function(callee.value));
        let mut places = callee
            .map(|id| module.functions[id].span)
            .into_iter()
            .chain([self.view.function.place(inst.span)]);
        let may_be_marked = places.any(|place| module.unknown_attributes.contains(&place));
        let unless =
            if may_be_marked { ", unless its missing attribute group makes it a leaf" } else { "" };
        let message = format!(
            "{call} is neither a statepoint nor a leaf, and {} is live across it{unless}",
            live?
        );
        let cause = match strategy.statepoints {
            _ if has_statepoints => {
                "Other calls here are statepoints. Wrap this one too, by hand or by running the rewrite"
            }
            _ if self.callees.as_written => {
                "The function is judged as it is written. Run the rewrite first"
            }
            Statepoints::Rewritten => {
                "With these settings, the rewrite wraps only calls that have a `\"deopt\"` bundle. Give it one"
            }
            _ => "The strategy does not opt in to the rewrite. Wrap the call by hand",
        };
        let call = Invocation::of(module, inst)?;
        let may_be_leaf = !call.function.is_some_and(|callee| self.callees.is_suspect(callee))
            && self.callees.reach_of(self.view, &call).any().is_none()
            && !allocates(module, strategy, &call, Leaf::MarkedCall);
        let diagnostic = Diagnostic::suspicion(
            self.is_sure && !may_be_marked,
            Code::UnwrappedCall,
            inst.span,
            message,
        )
        .help(match may_be_leaf {
            true => format!("{cause}, or mark it `\"gc-leaf-function\"` if it never collects."),
            false => format!(
                "{cause}. Its callee may collect, so to mark it as a leaf would hide the bug."
            ),
        })
        .help(
            "LLVM's safepoint verifier takes only statepoints for safepoints, so it accepts this.",
        );
        Some(Finding { diagnostic, remedy: may_be_leaf.then_some(Remedy::MarkLeaf(self.id)) })
    }

    fn false_leaf(&self, why: Leaf, site: &Site) -> Option<Finding> {
        let (code, span, (call, live)) =
            (Code::LeafReachesSafepoint, self.inst().span, self.names());
        let inner = self.view.module.view(site.function);
        let (reason, remedy, help) = self.why_leaf(why);
        let doubt = if site.is_sure { "" } else { ", so it may collect" };
        let callee = Invocation::of(self.view.module, self.inst())?.function;
        let message = format!("{call} {reason}, but it {}{doubt}", site.words_for(callee));
        let diagnostic = match live {
            Some(live) => Diagnostic::suspicion(
                site.is_sure,
                code,
                span,
                format!("{message}, and {live} is not relocated"),
            ),
            // A runtime that walks the stack finds no record for this frame.
            None if site.is_sure && self.callees.runtime.is_some() => {
                Diagnostic::warning(code, span, message)
            }
            None if site.is_sure => Diagnostic::note(code, span, message),
            None => return None,
        };
        let diagnostic = diagnostic
            .label(Role::Other, self.view.function.refer_to(inner.function, site.span), site.label)
            .help(help)
            .help(
                "LLVM trusts a leaf; neither the rewrite nor its safepoint verifier looks inside.",
            );
        Some(Finding { diagnostic, remedy: Some(remedy) })
    }

    /// A function that returns new GC pointers probably allocates, whatever it is called.
    fn allocator(&self, why: Leaf) -> Option<Finding> {
        let ((call, live), (reason, remedy, help)) = (self.names(), self.why_leaf(why));
        let message = format!(
            "{call} returns a GC pointer, but {reason}, which is safe only if it never collects"
        );
        let (code, span) = (Code::LeafReachesSafepoint, self.inst().span);
        let diagnostic = match live {
            Some(_) => Diagnostic::unsure(code, span, message),
            None if why == Leaf::Library => Diagnostic::note(code, span, message),
            None => return None,
        };
        Some(Finding { diagnostic: diagnostic.help(help), remedy: Some(remedy) })
    }

    fn why_leaf(&self, why: Leaf) -> (&'static str, Remedy, &'static str) {
        let unmark = "Remove `\"gc-leaf-function\"`, or make sure that nothing the callee calls can collect.";
        match why {
            Leaf::Library => {
                ("is a leaf because of its C library name", Remedy::NoBuiltin(self.id), NO_BUILTIN)
            }
            _ => ("is marked as a leaf", Remedy::UnmarkLeaf(self.id), unmark),
        }
    }
}
