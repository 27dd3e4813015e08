//! Gathers what `explain` needs to know about the function at one place of the source.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{Outcome, Session, Status};
use crate::api::page::inspect::{
    self as wire, Card, CountChanges, Draw, Graph, Inspect, Prose, Tally, Target,
};
use crate::explain::{self, Change, Lazy, Study};
use crate::ir::{FunctionId, Value};
use crate::rewrite::{self, Base, Stage};
use crate::source::LineIndex;

/// The function that was asked about last, kept so that moving the cursor rewrites nothing.
pub struct Inspected {
    stage: Stage,
    planned: Outcome,
    after: Outcome,
    bases: FxHashMap<Value, Base>,
}

impl From<wire::Stage> for Stage {
    fn from(stage: wire::Stage) -> Stage {
        match stage {
            wire::Stage::Normalise => Stage::Normalize,
            wire::Stage::Bases => Stage::Bases,
            wire::Stage::Rematerialise => Stage::Rematerialize,
            wire::Stage::Statepoints => Stage::Statepoints,
            wire::Stage::Relocations => Stage::Relocations,
        }
    }
}

pub fn inspect(session: &mut Session, &Inspect { target, stage }: &Inspect) -> Vec<Card> {
    // What is said of the source does not depend on the stage in the other pane.
    let stage = stage.filter(|_| target.in_output);
    let id = session.function_near(target.source.from, true);
    let answer = |id| session.study(id, target, stage, |study| explain::inspect(study, target));
    id.map(answer).unwrap_or_default()
}

pub fn draw(session: &mut Session, request: &Draw) -> Result<Graph, Prose> {
    let id = session.function_near(request.target.source.from, false);
    let id = id.ok_or_else(explain::no_function)?;
    session.study(id, request.target, request.stage, |study| explain::graph(study, request))
}

pub fn count_changes(session: &mut Session, request: &CountChanges) -> Vec<Tally> {
    let Some(id) = session.function_near(request.at, false) else { return Vec::new() };
    let mut earlier = None;
    let tally = |&stage: &wire::Stage| {
        let now = session.outcome_until(id, stage.into());
        let changes = session.changes(earlier.as_ref(), &now);
        let starts = changes.iter().filter_map(|it| Some(now.after.body[it.inst()?].span.start));
        let first = starts.min().map(|start| LineIndex::new(&session.text).to_utf16(start));
        let mut tally = Tally { first, ..Tally::default() };
        for change in changes {
            *match change {
                Change::Added(_) => &mut tally.added,
                Change::Removed(_) => &mut tally.removed,
                _ => &mut tally.changed,
            } += 1;
        }
        earlier = Some(now);
        tally
    };
    wire::Stage::VARIANTS.iter().map(tally).collect()
}

impl Session {
    /// What one stage did, given the outcome of the stage before it unless it is the first.
    pub(super) fn changes(&self, earlier: Option<&Outcome>, now: &Outcome) -> Vec<Change> {
        // A refusal undoes the earlier stages, which is no change that this stage makes.
        let earlier = earlier.filter(|earlier| earlier.status == now.status);
        let earlier = earlier.map_or(self.module.view(now.id), |it| it.view(&self.module));
        explain::changes(&earlier.into(), &now.view(&self.module).into())
    }

    /// The function on the line of `offset`, else the last definition above it, else the first.
    fn function_near(&self, offset: u32, or_declaration: bool) -> Option<FunctionId> {
        let lines = LineIndex::new(&self.text);
        let line = lines.line_span(lines.line(lines.to_bytes(offset)));
        let end = line.end.max(line.start + 1);
        let candidates = || {
            self.module.functions.iter().filter(|(_, function)| {
                let is_here = or_declaration && line.start < function.span.end;
                let is_declared_here = is_here && function.span.start < end;
                function.is_defined() || function.unreadable || is_declared_here
            })
        };
        let begun = candidates().filter(|(_, function)| function.span.start < end);
        let last = begun.max_by_key(|(_, function)| function.span.start);
        last.or_else(|| candidates().min_by_key(|(_, function)| function.span.start)).map(|it| it.0)
    }

    fn inspected(&mut self, id: FunctionId, stage: Stage) -> Inspected {
        if let Some(kept) =
            self.inspected.take().filter(|it| (it.after.id, it.stage) == (id, stage))
        {
            return kept;
        }
        let (planned, after) =
            (self.outcome_until(id, Stage::Bases), self.outcome_until(id, stage));
        let (strategy, body) = (self.strategy_of(self.module.view(id)), &planned.after.body);
        let bases = match planned.status {
            Status::IllFormed => FxHashMap::default(),
            _ => rewrite::survey_bases(&mut self.module, id, body.clone(), &strategy),
        };
        Inspected { stage, planned, after, bases }
    }

    fn study<T>(
        &mut self,
        id: FunctionId,
        target: Target,
        stage: Option<wire::Stage>,
        answer: impl FnOnce(&Study) -> T,
    ) -> T {
        let inspected = self.inspected(id, stage.map_or(Stage::Relocations, Stage::from));
        let Inspected { stage, planned, after, bases } = &inspected;
        let (module, lines) = (&self.module, LineIndex::new(&self.text));
        let answer = answer(&Study {
            source: module.view(id).into(),
            planned: planned.view(module).into(),
            after: after.view(module).into(),
            is_finished: *stage == Stage::Relocations,
            in_output: target.in_output,
            safepoints: &planned.safepoints,
            bases,
            diagnostics: &planned.diagnostics,
            stripped: &after.stripped,
            left_alone: planned.left_alone(module, &self.strategies),
            is_well_formed: planned.status != Status::IllFormed,
            strategy: &self.strategy_of(module.view(id)),
            judge: &|view| self.states(view),
            options: &self.options,
            promotes_slots: self.settings.mem2reg,
            lines: &lines,
            lazy: Lazy::default(),
        });
        self.inspected = Some(inspected);
        answer
    }
}
