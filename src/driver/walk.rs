//! Takes all functions through the passes, a few at a time, within the module's relocate budget.

use super::{Outcome, Session, Status};
use crate::ir::{FunctionId, IndexMap};
use crate::parallel;
use crate::passes::rewrite::{Options, Stage};

/// Functions with this many instructions in all are worked on together. Their results are held
/// together too, and a rewrite can be quadratic in size.
const BATCH: usize = if cfg!(feature = "cli") { 4_000 } else { 1 };

impl Session {
    /// What `work` gives for each of `ids`, in order. The command line uses all cores.
    pub fn map_functions<T: Send>(
        &self,
        ids: &[FunctionId],
        work: impl Fn(FunctionId) -> T + Sync,
    ) -> Vec<T> {
        parallel::map(ids.to_vec(), &work)
    }

    /// Hands `visit` the outcome of each function in the module's order, with what `judge` makes
    /// of it, and last the declarations that the passes need. No outcome is kept.
    pub fn walk<T: Send, E>(
        &self,
        judge: impl Fn(&Outcome) -> T + Sync,
        visit: impl FnMut(Outcome, T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.walk_until(Stage::Relocations, judge, visit)
    }

    pub(super) fn walk_until<T: Send, E>(
        &self,
        until: Stage,
        judge: impl Fn(&Outcome) -> T + Sync,
        mut visit: impl FnMut(Outcome, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |id, max_relocates| {
            let outcome = self.output(id, &Options { max_relocates, until, ..self.options() });
            let is_counted = outcome.status == Status::Rewritten;
            let relocates = if is_counted { outcome.counts(&self.module).relocates } else { 0 };
            (judge(&outcome), outcome, relocates)
        };
        // Worked out before the threads start, which would all wait for it.
        self.dead_addresses();
        let limit = |budget: u64| budget.min(self.limits.relocates_in_function);
        let (mut budget, mut declared) = (self.limits.relocates_in_module, IndexMap::default());
        let (mut batches, mut assumed) = (self.batches().into_iter(), limit(budget));
        let start = |batch: Option<Vec<_>>, assumed| {
            Some(self.map_functions(&batch?, |id| work(id, assumed)))
        };
        let mut ready = start(batches.next(), assumed);
        while let Some(results) = ready {
            let (batch, next_assumed) = (batches.next(), limit(budget));
            let is_last = batch.is_none();
            let visit_all = || {
                results.into_iter().try_for_each(|mut done| {
                    // The functions before it may have used up what it counted on.
                    let is_refused = matches!(done.1.status, Status::Refused(_));
                    if limit(budget) < assumed && (is_refused || done.2 > budget) {
                        done = work(done.1.id, limit(budget));
                    }
                    let (judged, mut outcome, relocates) = done;
                    budget = budget.saturating_sub(relocates);
                    for (name, function) in std::mem::take(&mut outcome.declared) {
                        declared.entry(name).or_insert(function);
                    }
                    visit(outcome, judged)
                })
            };
            let visited;
            (ready, visited) = if is_last {
                (None, visit_all())
            } else {
                parallel::beside(|| start(batch, next_assumed), visit_all)
            };
            visited?;
            assumed = next_assumed;
        }
        declared.into_iter().try_for_each(|(name, function)| {
            let id = self.module.function_named(name).expect("the pass made it known");
            let outcome = Outcome::unchanged(id, function);
            let judged = judge(&outcome);
            visit(outcome, judged)
        })
    }

    fn batches(&self) -> Vec<Vec<FunctionId>> {
        let (mut batches, mut size) = (Vec::<Vec<_>>::new(), 0);
        for (id, function) in self.module.functions.iter() {
            size += function.body.insts.len();
            match batches.last_mut().filter(|_| size <= BATCH) {
                Some(batch) => batch.push(id),
                None => {
                    batches.push(vec![id]);
                    size = function.body.insts.len();
                }
            }
        }
        batches
    }
}

/// `statepoint opt` runs any list of passes, and its verifiers between them.
#[cfg(feature = "cli")]
impl Session {
    pub fn set_passes(&mut self, passes: Vec<super::Pass>) {
        (self.passes, self.facts) = (passes, Default::default());
    }

    /// Goes on with a module of these functions, which `walk` has given.
    pub fn replace_functions(&mut self, functions: Vec<crate::ir::Function>) {
        self.violations = vec![Vec::new().into(); functions.len()];
        self.module.functions = Default::default();
        functions.into_iter().for_each(|function| _ = self.module.add_function(function));
        self.set_passes(Vec::new());
    }
}
