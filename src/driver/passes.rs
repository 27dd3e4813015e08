//! The list of passes, and how one function goes through them.

use std::borrow::Cow;

use super::{Outcome, Session, Status};
use crate::analysis::poll_function;
use crate::api::Settings;
use crate::ir::{Body, FunctionId, FunctionView, Statepoint};
use crate::passes::polls;
use crate::passes::rewrite::{self, Options, Stage};
use crate::{passes, verify};

#[derive(Clone, Copy)]
pub struct Pass {
    /// What `opt` calls it.
    pub name: &'static str,
    pub(super) is_asked: fn(&Settings) -> bool,
    /// Takes a well-formed function, which may be a declaration, one pass further.
    run: fn(&Session, &mut Outcome, &Options),
}

/// In the order in which they run, unless `statepoint opt` is given another.
pub const PASSES: [Pass; 3] = [
    Pass { name: "mem2reg", is_asked: |settings| settings.mem2reg, run: promote_slots },
    Pass { name: POLLS, is_asked: |settings| settings.polls, run: place_polls },
    Pass { name: REWRITE, is_asked: |_| true, run: rewrite_and_strip },
];

const POLLS: &str = "place-safepoints";
const REWRITE: &str = "rewrite-statepoints-for-gc";

impl Pass {
    pub fn is_rewrite(&self) -> bool {
        self.name == REWRITE
    }
}

impl Session {
    pub fn outcome(&self, id: FunctionId) -> Outcome {
        self.outcome_until(id, Stage::Relocations)
    }

    /// With the rewrite stopped after `until`.
    pub fn outcome_until(&self, id: FunctionId, until: Stage) -> Outcome {
        self.output(id, &Options { until, ..self.options() })
    }

    pub(super) fn run_passes(&self, id: FunctionId, passes: &[Pass], options: &Options) -> Outcome {
        let view = self.module.view(id);
        let mut outcome = Outcome::unchanged(id, view.function.clone());
        outcome.diagnostics = verify::diagnostics_of(self.violations(id).iter().cloned());
        if !view.function.span.is_empty() && view.function.is_defined() {
            outcome.diagnostics.extend(self.strategies.unknown(view));
        }
        match self.is_well_formed(id) {
            true => passes.iter().for_each(|pass| (pass.run)(self, &mut outcome, options)),
            false => outcome.status = Status::IllFormed,
        }
        outcome
    }

    /// A function's body as the rewrite gets it, unless that is ill-formed.
    fn prepared_body(&self, id: FunctionId) -> Option<Cow<'_, Body>> {
        let earlier = self.passes.split(Pass::is_rewrite).next().unwrap_or_default();
        self.body_after(id, earlier)
    }

    /// The same for the judges. Where the runtime relies on polls, it has those, asked for or not.
    pub(super) fn judged_body(&self, id: FunctionId) -> Option<Cow<'_, Body>> {
        let will_be_polled = self.runtime.as_ref().is_some_and(|runtime| runtime.relies_on_polls)
            && !self.settings.as_written
            && poll_function(&self.module, id).is_some()
            && !self.module.functions[id]
                .body
                .insts
                .values()
                .any(|it| Statepoint::of(&self.module, it).is_some());
        match will_be_polled {
            true => self.body_after(id, &PASSES[usize::from(!self.settings.mem2reg)..2]),
            false => self.prepared_body(id),
        }
    }

    fn body_after(&self, id: FunctionId, earlier: &[Pass]) -> Option<Cow<'_, Body>> {
        self.is_well_formed(id).then(|| match earlier {
            [] => Cow::Borrowed(&self.module.functions[id].body),
            _ => Cow::Owned(self.run_passes(id, earlier, &self.options()).after.body),
        })
    }

    /// What `ask` says of that body; `None` if the rewrite passes it by.
    fn before_rewrite<T>(&self, id: FunctionId, ask: fn(FunctionView, &Options) -> T) -> Option<T> {
        self.strategies.rewriting(self.module.view(id))?;
        let body = self.prepared_body(id)?;
        Some(ask(self.module.view_with(id, &body), &self.options()))
    }

    pub(super) fn strips(&self, function: FunctionId) -> bool {
        let units = || {
            let mut changed = vec![false; self.module.units.len() + 1];
            for id in self.module.definitions() {
                let is_changed = &mut changed[self.module.unit_of(id)];
                *is_changed =
                    *is_changed || self.before_rewrite(id, rewrite::would_change) == Some(true);
            }
            changed
        };
        self.facts.strips.get_or_init(units)[self.module.unit_of(function)]
    }

    /// Where types are spelled alike, the first to need a name gets it, in the module's order.
    fn name_results(&self) {
        self.facts.results_named.get_or_init(|| {
            if rewrite::has_lookalike_types(&self.module) {
                for id in self.module.definitions() {
                    self.before_rewrite(id, rewrite::declare_results);
                }
            }
        });
    }
}

fn promote_slots(session: &Session, outcome: &mut Outcome, _: &Options) {
    if outcome.after.is_defined() {
        let body = std::mem::take(&mut outcome.after.body);
        let (body, declared) = passes::promote_slots(&session.module, outcome.id, body);
        outcome.after.body = body;
        outcome.declared.extend(declared);
    }
}

fn place_polls(session: &Session, outcome: &mut Outcome, options: &Options) {
    let (module, id) = (&session.module, outcome.id);
    // `opt` takes one function at a time through its passes, so only one above has had them.
    let earlier = match session.passes.iter().position(|pass| pass.name == POLLS) {
        Some(own) => &session.passes[..own],
        None => &[],
    };
    let poll = poll_function(module, id).map(|poll| {
        let mut poll = session.run_passes(poll, if poll < id { earlier } else { &[] }, options);
        if poll.status == Status::IllFormed {
            poll.after.body.layout.clear();
        }
        poll
    });
    let poll = poll.as_ref().map(|poll| poll.view(module));
    let polled = polls::place_polls(module, id, &mut outcome.after, poll, &session.poll_options);
    outcome.polls = polled.placement;
    outcome.declared.extend(polled.declared);
    outcome.diagnostics.extend(polled.diagnostics);
}

/// A function that is refused stays as it was written.
fn rewrite_and_strip(session: &Session, outcome: &mut Outcome, options: &Options) {
    let (module, id) = (&session.module, outcome.id);
    let mut body = std::mem::take(&mut outcome.after.body);
    if let Some(strategy) = session.strategies.rewriting(module.view(id)) {
        session.name_results();
        match rewrite::rewrite_function(module, id, body, strategy, options) {
            Ok(rewritten) => {
                (body, outcome.safepoints) = (rewritten.body, rewritten.safepoints);
                outcome.declared.extend(rewritten.declared);
                outcome.diagnostics.extend(rewritten.diagnostics);
                outcome.status = Status::Rewritten;
            }
            Err(refusal) => {
                (body, outcome.polls) = (module.functions[id].body.clone(), None);
                outcome.diagnostics.extend(refusal.diagnostics);
                outcome.status = Status::Refused(refusal.counts);
            }
        }
    }
    if options.until == Stage::Relocations && session.strips(id) {
        outcome.after.attributes = rewrite::strip_prototype(module, id, &mut outcome.stripped);
        body = rewrite::strip_body(module, id, body, &mut outcome.stripped);
    }
    outcome.after.body = body;
}
