//! Finds a run that shows a finding to be real.

use super::PreparedRun;
use crate::api::page::FindWitness;
use crate::api::run::{MAX_STEPS, Setup};
use crate::api::{Diagnostic, Place, Role};
use crate::driver::Session;
use crate::machine::{Choices, Ending, Machine};
use crate::source::Span;

/// The search runs unasked, so it may take only a part of the steps that a run may.
const STEPS: u64 = MAX_STEPS / 10;

pub fn find_witness(session: &Session, FindWitness(finding): &FindWitness) -> Option<Setup> {
    let setup = Setup { function: finding.function.clone(), ..Setup::default() };
    let search = |prepared: &PreparedRun| {
        let hit = |machine: &Machine, choices: &Choices| {
            prepared.hits(machine, finding).then(|| choices.clone())
        };
        prepared.search(&Choices::new()).find(hit)
    };
    Some(Setup { choices: PreparedRun::with(session, &setup, STEPS, search).ok()??, ..setup })
}

impl PreparedRun<'_> {
    /// Whether the fault is at the finding's use, or its stale address has come through there. A
    /// finding that names no use, such as a wrong base, blames its safepoint for any fault.
    fn hits(&self, machine: &Machine, finding: &Diagnostic) -> bool {
        let Some(Ending::Fault(fault)) = &machine.ending else { return false };
        let places =
            |role| finding.labels.iter().filter(move |it| it.role == role).map(|it| it.place);
        let touches = |span: Span, at: Place| span.touches(self.locator.lines.to_bytes(at.start));
        if places(Role::Use).next().is_none() {
            let passed = machine.safepoints.iter().map(|&(site, _)| site).chain([machine.site]);
            let mut spans = passed.map(|site| self.program.span(site));
            return spans.any(|span| places(Role::Safepoint).any(|at| touches(span, at)));
        }
        let mut spans = machine.trail(fault.word);
        spans.push(self.program.span(machine.site));
        let mut uses = places(Role::Use).chain([finding.place]);
        uses.any(|at| spans.iter().any(|&span| touches(span, at)))
    }
}
