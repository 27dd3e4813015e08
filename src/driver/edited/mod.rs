//! A text that is being edited. An edit inside a function redoes that function, and its callers
//! only if they can tell the difference.

use rustc_hash::FxHashMap;

use super::report::{Findings, Judged};
use super::{Limits, Session};
use crate::analysis::{POLL_FUNCTION, poll_function};
use crate::api::Settings;
use crate::diagnostic::Severity;
use crate::ir::{ConstantKind, DenseId, FunctionId, Global, IndexSet, Module, Value};
use crate::program::Runtime;
use crate::source::Span;
use crate::strategy::Strategies;
use crate::syntax::{self, Change};
use crate::verify::{CalleeFacts, Interface};

pub struct EditedText {
    pub session: Session,
    /// As they were given. Those of the session are the ones in effect.
    settings: Settings,
    /// What was found in each function, while that still holds wherever the function stands.
    kept: FxHashMap<FunctionId, Judged>,
    /// The functions with a body that each function names.
    named: FxHashMap<FunctionId, IndexSet<FunctionId>>,
}

impl EditedText {
    pub fn new(text: String, settings: Settings) -> EditedText {
        let session = Session::new(text, &settings, Limits::PAGE);
        EditedText { session, settings, kept: Default::default(), named: Default::default() }
    }

    pub fn edit(mut self, text: String, settings: Settings) -> EditedText {
        let text = if settings == self.settings { self.follow(text).err() } else { Some(text) };
        let Some(text) = text else { return self };
        // Wasm memory never shrinks, so the old session goes before the new one is read.
        drop(self);
        EditedText::new(text, settings)
    }

    /// Calls `progress` before each function that it must judge.
    pub fn findings(&mut self, mut progress: impl FnMut(FunctionId)) -> Findings {
        let ids = Vec::from_iter(self.session.module.functions.iter().map(|(id, _)| id));
        let due = Vec::from_iter(ids.iter().copied().filter(|id| !self.kept.contains_key(id)));
        let is_partial = !self.kept.is_empty() && self.session.runtime.is_none();
        if is_partial {
            self.session.facts.callees = CalleeFacts::within(self.with_callees(due));
        }
        let EditedText { session, kept, .. } = self;
        let all = Vec::from_iter(ids.into_iter().map(|id| {
            let judged = kept.get(&id).cloned().unwrap_or_else(|| {
                progress(id);
                let judged = session.verdict_on(&session.outcome(id));
                kept.extend(is_self_contained(session, id, &judged).then(|| (id, judged.clone())));
                judged
            });
            (id, judged)
        }));
        if is_partial {
            session.facts.callees = CalleeFacts::default();
        }
        session.gather(all)
    }

    /// Gives the text back if it must be read afresh.
    fn follow(&mut self, text: String) -> Result<(), String> {
        let session = &self.session;
        if text == session.text {
            return Ok(());
        }
        let surroundings =
            session.surroundings.as_ref().filter(|_| text.len() <= session.limits.input_bytes);
        let change =
            surroundings.and_then(|it| Change::between(&session.text, &text, &session.module, it));
        let is_all_that_is_amiss = |change: &Change| {
            let is_typo = session.module.functions[change.function].unreadable;
            let mut found = session.diagnostics.iter();
            found.all(|it| is_typo && it.is_error() && change.old.touches(it.span.start))
        };
        let is_plain = session.runtime.is_none() && session.guesses.is_empty();
        let Some(change) = change.filter(is_all_that_is_amiss).filter(|_| is_plain) else {
            return Err(text);
        };

        let (id, shared) = (change.function, session.shared_facts());
        let callers = self.callers(id);
        let interface = (!callers.is_empty()).then(|| self.interface(id)).flatten();
        let Session { module, surroundings: Some(surroundings), .. } = &mut self.session else {
            return Err(text);
        };
        let Some(errors) = syntax::reread(&text, change, module, surroundings) else {
            return Err(text);
        };
        if !matches!(Runtime::read(module, &text), (None, mistakes) if mistakes.is_empty()) {
            return Err(text);
        }
        let session = &mut self.session;
        session.strategies = Strategies::read(&text, &session.given_strategies()).0;
        (session.text, session.diagnostics, session.facts) =
            (text.into(), errors, Default::default());
        session.violations[id.index()] = Default::default();
        self.named.remove(&id);
        self.kept.remove(&id);

        // The poll function is copied into the others.
        let is_copied = self.settings.polls && session.module.view(id).name() == POLL_FUNCTION;
        if is_copied || session.shared_facts() != shared {
            self.kept.clear();
        } else if !callers.is_empty() && (interface.is_none() || interface != self.interface(id)) {
            self.kept.retain(|id, _| !callers.contains(id));
        }
        Ok(())
    }

    fn named_by(&mut self, id: FunctionId) -> &IndexSet<FunctionId> {
        self.named.entry(id).or_insert_with(|| named_functions(&self.session.module, id))
    }

    /// `functions`, and all that they call, however indirectly.
    fn with_callees(&mut self, functions: Vec<FunctionId>) -> IndexSet<FunctionId> {
        let polls = self
            .session
            .module
            .definitions()
            .next()
            .and_then(|any| poll_function(&self.session.module, any));
        let mut all = IndexSet::from_iter(functions.into_iter().chain(polls));
        for next in 0.. {
            let Some(&id) = all.get_index(next) else { break };
            all.extend(self.named_by(id));
        }
        all
    }

    /// All that call `function`, however indirectly.
    fn callers(&mut self, function: FunctionId) -> IndexSet<FunctionId> {
        let mut users: FxHashMap<FunctionId, Vec<FunctionId>> = FxHashMap::default();
        let ids = Vec::from_iter(self.session.module.definitions());
        for &id in &ids {
            self.named_by(id).iter().for_each(|&callee| users.entry(callee).or_default().push(id));
        }
        if let Some(poll) =
            poll_function(&self.session.module, function).filter(|_| self.settings.polls)
        {
            users.insert(poll, ids);
        }
        let mut all = IndexSet::from_iter(users.remove(&function).unwrap_or_default());
        for next in 0.. {
            let Some(id) = all.get_index(next) else { break };
            all.extend(users.remove(id).unwrap_or_default());
        }
        all
    }

    fn interface(&mut self, function: FunctionId) -> Option<Interface> {
        // A summary is made only of a function that another in the scope calls.
        let caller = self
            .named
            .iter()
            .filter(|(_, named)| named.contains(&function))
            .map(|(&id, _)| id)
            .min();
        let scope = self.with_callees(Vec::from_iter([function].into_iter().chain(caller)));
        self.session.facts.callees = CalleeFacts::within(scope);
        let is_defined = self.session.module.functions[function].is_defined();
        let interface =
            self.session.with_callees(|callees| callees.interface(function)).filter(|_| is_defined);
        self.session.facts.callees = CalleeFacts::default();
        interface
    }
}

/// Fixes are placed in the whole text, a label may lie in another function, and the advice on a
/// problem may depend on any.
fn is_self_contained(session: &Session, id: FunctionId, judged: &Judged) -> bool {
    let Span { start, end } = session.module.functions[id].span;
    judged.diagnostics.iter().all(|found| {
        let is_remark = found.severity == Severity::Note && !found.is_unsure;
        is_remark
            && found.fixes.is_empty()
            && found.labels.iter().all(|label| label.span.end <= end - start)
    })
}

/// The functions with a body that the operands of `user` name, through aliases too.
fn named_functions(module: &Module, user: FunctionId) -> IndexSet<FunctionId> {
    let operands = module.functions[user].body.insts.values().flat_map(|inst| inst.uses());
    let mut constants =
        IndexSet::from_iter(operands.filter_map(|operand| operand.value.constant()));
    constants.retain(|&id| matches!(module.constants[id].kind, ConstantKind::Global(_)));
    let mut named = IndexSet::default();
    for next in 0.. {
        let Some(&constant) = constants.get_index(next) else { break };
        match module.linked_global(Value::Const(constant)) {
            Some((_, Global::Function(id))) => {
                named.extend(module.functions[id].has_written_body().then_some(id))
            }
            Some((_, Global::Variable(id))) => constants.extend(module.variables[id].value),
            None => {}
        }
    }
    named
}

#[cfg(all(test, feature = "cli"))]
mod tests;
