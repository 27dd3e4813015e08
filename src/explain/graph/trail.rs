//! Follows one pointer through the graph.

use super::MAX_NAME;
use crate::api::page::inspect::{Badge, Hue, Prose, Target};
use crate::explain::Study;
use crate::explain::focus::Focus;
use crate::explain::prose::{badge, say, shortened};
use crate::explain::states::{newest_copy, state_badge};
use crate::ir::{BlockId, IndexSet, InstId, Intrinsic, Reason, Value};
use crate::verify::{IllegalUse, Point, State, States, Trace};

/// The menu of pointers is no longer than this. Any other is chosen with the cursor.
const MAX_CHOICES: usize = 200;

pub struct Trail<'s, 'a> {
    study: &'s Study<'a>,
    states: &'s States<'a>,
    pub pointer: Value,
    /// An illegal use that the pointer has a part in, and how it comes about.
    fault: Option<(IllegalUse, Trace)>,
    /// The pointer and, if it is misused, where its address starts, merges and ends.
    involved: IndexSet<Value>,
    /// The blocks from the definition through the safepoint to that use.
    pub path: Vec<BlockId>,
}

impl<'s, 'a> Trail<'s, 'a> {
    /// Follows the pointer under the cursor, else the one called `kept`, else the most telling.
    pub fn choose(study: &'s Study<'a>, focus: Focus, kept: Option<&str>) -> Option<Self> {
        let states = study.states()?;
        let named = focus.pointer.filter(|_| focus.is_named).map(|named| study.value_after(named));
        let misused = states.illegal_uses.iter().map(|found| found.definition);
        let live = study.safepoints.iter().flat_map(|safepoint| safepoint.relocated());
        let live = live.map(|live| study.value_after(live.value));
        let is_followable =
            |&value: &Value| study.after.holds(value) && states.origins.can_move(value);
        let pointer = (named.filter(is_followable))
            .or_else(|| {
                let kept = kept?;
                pointers(study, states).find(|&value| study.text(value) == kept)
            })
            .or_else(|| misused.chain(live).chain(pointers(study, states)).find(is_followable))?;

        let under_cursor = states.illegal_uses.iter().filter(|it| Some(it.at.user) == focus.inst);
        let fault = under_cursor.chain(&states.illegal_uses).find_map(|&found| {
            let trace = states.trace(found.definition, states.graph.point(found.at))?;
            let mut made = trace.derivations.iter().map(|at| Value::Inst(at.user));
            (trace.root == pointer || made.any(|value| value == pointer)).then_some((found, trace))
        });
        let path = fault.as_ref().map(|(_, trace)| states.path(trace)).unwrap_or_default();
        let traced = fault.iter().flat_map(|(found, trace)| {
            let merges = trace.derivations.iter().filter(|at| study.inst(at.user).is_phi());
            merges.map(|at| Value::Inst(at.user)).chain([trace.root, found.definition])
        });
        let involved = traced.chain([pointer]).collect();
        Some(Trail { study, states, pointer, fault, involved, path })
    }

    /// The pointers that are no copies of others, and the one that is followed.
    pub fn choices(&self) -> Vec<(String, Target)> {
        let is_copy = |value: Value| {
            let reason = value.inst().and_then(|id| self.study.inst(id).reason());
            matches!(reason, Some(Reason::Relocate | Reason::Rematerialized | Reason::Join))
        };
        let originals = pointers(self.study, self.states).filter(|&value| !is_copy(value));
        let mut all: Vec<_> = originals.take(MAX_CHOICES).collect();
        all.extend(Some(self.pointer).filter(|pointer| !all.contains(pointer)));
        all.into_iter().map(|value| (self.study.text(value), self.study.target(value))).collect()
    }

    pub fn caption(&self) -> Prose {
        let study = self.study;
        match &self.fault {
            Some(_) if study.awaits_relocations() => say!(
                "At this stage {} is still used under its old name, along the thick path. The last \
                 stage mends that.",
                study.name(self.pointer)
            ),
            Some((found, trace)) => say!(
                "The thick path leads from the definition of {}, through {}, to the illegal use of \
                 {} on {}.",
                study.name(trace.root),
                study.the_call(trace.safepoint),
                study.name(found.definition),
                study.line(found.at.user)
            ),
            None => say!(
                "Each edge shows the state of {} there. After a safepoint (◆) that name is \
                 unrelocated, and only a new copy may be used.",
                study.name(self.pointer)
            ),
        }
    }

    pub fn blames(&self, safepoint: InstId) -> bool {
        self.fault.as_ref().is_some_and(|(_, trace)| trace.safepoint == safepoint)
    }

    fn name(&self, value: Value) -> String {
        shortened(&self.study.text(value), MAX_NAME)
    }

    pub fn on_entry(&self) -> Option<Badge> {
        let argument = *self.involved.iter().find(|value| value.inst().is_none())?;
        Some(badge(format!("{} is an argument", self.name(argument)), Hue::Relocated))
    }

    /// What the instruction does to the pointer.
    pub fn at(&self, id: InstId) -> Option<Badge> {
        if let Some((found, _)) = self.fault.as_ref().filter(|(found, _)| found.at.user == id) {
            return Some(badge(
                format!("✕ illegal use of {}", self.name(found.definition)),
                Hue::Error,
            ));
        }
        let value = *self.involved.get(&Value::Inst(id))?;
        let state = self.states.of_definition(value)?;
        let Badge { text, hue } = state_badge(state);
        let what = if state == State::Relocated { "defined" } else { &text };
        Some(badge(format!("{} is {what}", self.name(value)), hue))
    }

    /// If the instruction gives the pointer a new name.
    pub fn renamed_at(&self, id: InstId) -> Option<Badge> {
        let copy = Value::Inst(id);
        let is_fresh = self.states.of_definition(copy) == Some(State::Relocated);
        (is_fresh && self.involved.iter().any(|&value| self.study.are_copies(copy, value)))
            .then(|| self.now(copy))
    }

    fn now(&self, copy: Value) -> Badge {
        badge(format!("now {}", self.name(copy)), Hue::Relocated)
    }

    /// The pointer's state. On the way into a phi that it passes through, that of the phi's input.
    pub fn on_edge(&self, from: BlockId, to: BlockId) -> Vec<Badge> {
        let (body, point) = (self.study.after.view.body, Point::EndOf(from));
        let mut phis = self.involved.iter().filter_map(|value| value.inst());
        let phi = phis.find(|&id| body[id].is_phi() && self.study.after.block_of(id) == Some(to));
        let input = phi.and_then(|phi| body[phi].incoming().find(|&(_, block)| block == from));
        let is_defined = |&value: &Value| {
            // An invoke has no result when it throws.
            let thrown = value.inst().and_then(|id| body[id].successors().nth(1)) == Some(to);
            self.states.graph.dominates(value, point) && !thrown
        };
        let root = self.fault.as_ref().map(|(_, trace)| trace.root);
        let value = input.map(|(input, _)| input.value);
        let value = value.or_else(|| [self.pointer].into_iter().chain(root).find(is_defined));
        let Some((value, state)) = value.and_then(|it| Some((it, self.states.at(it, point)?)))
        else {
            return Vec::new();
        };
        let Badge { text, hue } = state_badge(state);
        let is_original = value.inst().is_none_or(|id| {
            self.study.module().intrinsic_of(&body[id]) != Some(Intrinsic::Relocate)
        });
        // To the verifier a pointer that never went stale is "relocated" too.
        let text = if state == State::Relocated && is_original { "fresh".into() } else { text };
        let mut notes = vec![badge(format!("{} {text}", self.name(value)), hue)];
        if state != State::Relocated
            && let Some(copy) = newest_copy(self.study, self.states, value, point)
        {
            notes.push(self.now(copy));
        }
        notes
    }
}

/// The values of the After pane that a safepoint can leave stale.
fn pointers(study: &Study, states: &States) -> impl Iterator<Item = Value> {
    let body = study.after.view.body;
    let params = body.params.iter().map(|(id, _)| Value::Param(id));
    let all = params.chain(body.walk().map(|(_, id)| Value::Inst(id)));
    all.filter(|&value| states.origins.can_move(value))
}
