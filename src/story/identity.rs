//! What stays the same about a fault while the code around it goes.

use std::mem::{Discriminant, discriminant};

use super::PreparedRun;
use crate::api::run::Setup;
use crate::driver::Session;
use crate::machine::{Ending, FaultKind};

#[derive(PartialEq)]
pub struct FaultIdentity {
    /// `None` for a collection that never comes.
    pub kind: Option<Discriminant<FaultKind>>,
    function: String,
    /// The name of the value at fault, unless it is a number.
    subject: Option<String>,
}

/// With the number of steps that lead to it.
pub fn fault_of(session: &Session, setup: &Setup, max_steps: u64) -> Option<(FaultIdentity, u64)> {
    let identify = |prepared: &PreparedRun| {
        let mut machine = prepared.start(&setup.choices);
        let fault = match machine.finish().clone() {
            Ending::Fault(fault) => Some(fault),
            Ending::Starved(_) => None,
            _ => return None,
        };
        let view = machine.program.view(machine.site);
        let name = fault.as_ref().and_then(|fault| view.body.name_of(fault.operand.value).symbol());
        let identity = FaultIdentity {
            kind: fault.map(|fault| discriminant(&fault.kind)),
            function: view.name().to_owned(),
            subject: name.map(|name| view.module.symbols[name].to_owned()),
        };
        Some((identity, machine.steps))
    };
    PreparedRun::with(session, setup, max_steps, identify).ok()?
}
