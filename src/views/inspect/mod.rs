//! Gathers what `explain` needs to know about the function at one place of the source.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use crate::api::page::inspect::{
    self as wire, Card, CountChanges, Draw, Graph, Inspect, Prose, Tally, Target,
};
use crate::diagnostic::Diagnostic;
use crate::driver::{Outcome, Session, Status};
use crate::explain::{self, Change, Lazy, Study};
use crate::ir::{FunctionId, Value};
use crate::passes::rewrite::{self, Base, Stage};
use crate::source::LineIndex;

/// What is kept of one text, so that moving the cursor works nothing out again.
#[derive(Default)]
pub struct Inspector {
    /// The function that was asked about last.
    last: Option<Inspected>,
    /// The stack map that was given last, with its serial number and whether it is of our rewrite.
    pub map: Option<((u32, bool), super::Given)>,
}

struct Inspected {
    stage: wire::Stage,
    planned: Outcome,
    after: Outcome,
    bases: FxHashMap<Value, Base>,
    findings: Vec<Diagnostic>,
}

impl From<wire::Stage> for Stage {
    fn from(stage: wire::Stage) -> Stage {
        match stage {
            wire::Stage::Polls => Stage::Input,
            wire::Stage::Normalise => Stage::Normalize,
            wire::Stage::Bases => Stage::Bases,
            wire::Stage::Rematerialise => Stage::Rematerialize,
            wire::Stage::Statepoints => Stage::Statepoints,
            wire::Stage::Relocations => Stage::Relocations,
        }
    }
}

pub fn count_changes(session: &Session, request: &CountChanges) -> Vec<Tally> {
    let Some(id) = function_near(session, request.at, false) else { return Vec::new() };
    let mut earlier = None;
    let tally = |&stage: &wire::Stage| {
        let now = session.outcome_until(id, stage.into());
        let changes = self::changes(session, earlier.as_ref(), &now);
        let starts = changes.iter().filter_map(|it| Some(now.after.body[it.inst()?].span.start));
        let first = starts.min().map(|start| lines_of(session, id).to_utf16(start));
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
    wire::Stage::all(&session.settings).iter().map(tally).collect()
}

/// What one stage did, given the outcome of the stage before it unless it is the first.
pub fn changes(session: &Session, earlier: Option<&Outcome>, now: &Outcome) -> Vec<Change> {
    // A refusal undoes the earlier stages, which is no change that this stage makes.
    let earlier = earlier.filter(|earlier| earlier.status == now.status);
    let earlier = earlier.map_or(session.module.view(now.id), |it| it.view(&session.module));
    explain::changes(&earlier.into(), &now.view(&session.module).into())
}

/// For the spans of one function.
fn lines_of(session: &Session, id: FunctionId) -> LineIndex<'_> {
    let mut lines = LineIndex::new(&session.text);
    lines.origin = session.module.functions[id].span.start;
    lines
}

/// The function on the line of `offset`, else the last definition above it, else the first.
pub fn function_near(session: &Session, offset: u32, or_declaration: bool) -> Option<FunctionId> {
    let lines = LineIndex::new(&session.text);
    let line = lines.line_span(lines.line(lines.to_bytes(offset)));
    let last = line.end.saturating_sub(1).max(line.start);
    session.outline().near(&session.module, last, |function| {
        let is_here = line.start < function.span.end && function.span.start <= last;
        function.has_written_body() || (or_declaration && is_here)
    })
}

impl Inspector {
    pub fn inspect(
        &mut self,
        session: &Session,
        &Inspect { target, stage }: &Inspect,
    ) -> Vec<Card> {
        // What is said of the source does not depend on the stage in the other pane.
        let stage = stage.filter(|_| target.in_output);
        let id = function_near(session, target.source.from, true);
        let answer =
            |id| self.study(session, id, target, stage, |study| explain::inspect(study, target));
        id.map(answer).unwrap_or_default()
    }

    pub fn draw(&mut self, session: &Session, request: &Draw) -> Result<Graph, Prose> {
        let id = function_near(session, request.target.source.from, false);
        let id = id.ok_or_else(explain::no_function)?;
        self.study(session, id, request.target, request.stage, |study| {
            explain::graph(study, request)
        })
    }

    fn inspected(&mut self, session: &Session, id: FunctionId, stage: wire::Stage) -> Inspected {
        if let Some(kept) = self.last.take().filter(|it| (it.after.id, it.stage) == (id, stage)) {
            return kept;
        }
        let (planned, after) =
            (session.outcome_until(id, Stage::Bases), session.outcome_until(id, stage.into()));
        let (strategy, body) = (session.strategy_of(session.module.view(id)), &planned.after.body);
        let bases = match planned.status {
            Status::IllFormed => FxHashMap::default(),
            _ => rewrite::survey_bases(&session.module, id, body.clone(), &strategy),
        };
        let findings = match stage {
            wire::Stage::Relocations => session.judged(&after),
            _ => session.judged(&session.outcome(id)),
        };
        Inspected { stage, planned, after, bases, findings }
    }

    fn study<T>(
        &mut self,
        session: &Session,
        id: FunctionId,
        target: Target,
        stage: Option<wire::Stage>,
        answer: impl FnOnce(&Study) -> T,
    ) -> T {
        let inspected = self.inspected(session, id, stage.unwrap_or(wire::Stage::Relocations));
        let Inspected { stage, planned, after, bases, findings } = &inspected;
        let (module, lines) = (&session.module, lines_of(session, id));
        let answer = answer(&Study {
            source: module.view(id).into(),
            planned: planned.view(module).into(),
            after: after.view(module).into(),
            is_finished: *stage == wire::Stage::Relocations,
            in_output: target.in_output,
            polls: after.polls.as_ref(),
            safepoints: &planned.safepoints,
            bases,
            diagnostics: &planned.diagnostics,
            findings,
            stripped: &after.stripped,
            left_alone: planned.left_alone(module, &session.strategies),
            is_well_formed: planned.status != Status::IllFormed,
            strategy: &session.strategy_of(module.view(id)),
            judge: &|view| session.states(view),
            options: &session.options(),
            promotes_slots: session.settings.mem2reg,
            lines: &lines,
            lazy: Lazy::default(),
        });
        self.last = Some(inspected);
        answer
    }
}
