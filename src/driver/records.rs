//! The stack map records that the module's functions will have.

use std::convert::Infallible;

use super::{Outcome, Session, Status};
use crate::stackmap::{self, Arch, Joined, Map, Predicted};
use crate::syntax::{printed_names, value_text};

impl Session {
    /// `None` if `llc` is given no such function. Values are named as the rewritten module prints them.
    pub fn predict(&self, outcome: &Outcome) -> Option<Predicted> {
        if matches!(outcome.status, Status::IllFormed | Status::Refused(_))
            || !outcome.after.is_defined()
        {
            return None;
        }
        let view = outcome.view(&self.module);
        let strategy = self.strategy_of(view);
        Some(match self.settings.as_written {
            true => stackmap::predict(view, &strategy, &|value| value_text(view, value)),
            false => stackmap::predict(view, &strategy, &printed_names(view)),
        })
    }

    /// For each function that has a record. `visit` is shown every outcome.
    pub fn predictions(&self, mut visit: impl FnMut(&Outcome)) -> Vec<Predicted> {
        let mut all = Vec::new();
        let Ok(()) = self.walk(
            |outcome| self.predict(outcome),
            |outcome, predicted| {
                visit(&outcome);
                all.extend(predicted.filter(|it| !it.sites.is_empty()));
                Ok::<(), Infallible>(())
            },
        );
        all
    }

    pub fn join(&self, map: Map, predictions: Vec<Predicted>) -> Joined {
        let arch = self.module.triple.and_then(|triple| Arch::named(&self.module.symbols[triple]));
        Joined::new(map, predictions, arch)
    }
}
