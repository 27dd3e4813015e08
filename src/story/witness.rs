//! Finds a run that shows a finding to be real.

use super::PreparedRun;
use crate::api::page::FindWitness;
use crate::api::run::MAX_STEPS;
use crate::api::run::Setup;
use crate::api::{Diagnostic, Role};
use crate::driver::Session;
use crate::machine::{Choices, Ending, Machine};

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
        if !finding.labels.iter().any(|label| label.role == Role::Use) {
            let mut passed = machine.safepoints.iter().map(|&(site, _)| site).chain([machine.site]);
            return passed.any(|site| {
                let span = self.program.span(site);
                let mut blamed = finding.labels.iter().filter(|it| it.role == Role::Safepoint);
                blamed.any(|label| span.touches(self.locator.lines.to_bytes(label.place.start)))
            });
        }
        let mut spans = machine.trail(fault.word);
        spans.push(self.program.span(machine.site));
        let uses = finding.labels.iter().filter(|label| label.role == Role::Use);
        let mut places = uses.map(|label| label.place).chain([finding.place]);
        places.any(|place| {
            spans.iter().any(|span| span.touches(self.locator.lines.to_bytes(place.start)))
        })
    }
}
