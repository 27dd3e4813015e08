//! Judges the pointers of one function, and places the findings in the source.

use super::{Outcome, Session, Status};
use crate::api;
use crate::diagnostic::{Code, Diagnostic};
use crate::strategy::Strategy;
use crate::syntax::value_text;
use crate::verify::{self, Rules, State};

pub fn function(session: &Session, outcome: &Outcome) -> Vec<Diagnostic> {
    if outcome.status == Status::IllFormed {
        return Vec::new();
    }
    let view = outcome.view(&session.module);
    let rules =
        if session.settings.rules == api::Rules::Llvm { Rules::Llvm } else { Rules::Precise };
    let standard = Strategy::standard("");
    let states =
        verify::pointer_states(view, rules, session.strategies.of(view).unwrap_or(&standard));
    let describe = |illegal: &verify::IllegalUse| {
        let code =
            if illegal.state == State::Poisoned { Code::PoisonedUse } else { Code::UnrelocatedUse };
        let message =
            format!("`{}` is used after a safepoint", value_text(view, illegal.definition));
        Diagnostic::error(code, view.body[illegal.at.user].span, message)
    };
    states.illegal_uses.iter().map(describe).collect()
}
