//! Follows functions through a log, and judges each of their versions once.

use rustc_hash::FxHashMap;

use super::dumps::{self, Log};
use super::excerpt::{Extent, excerpt, plain_line};
use super::replay::{Cause, Content, Module, Replay};
use super::{hash, loops};
use crate::api::{Diagnostic, Report, Settings, Severity, Verdict};
use crate::diagnostic::Code;
use crate::driver::{Limits, Session};
use crate::ir::IndexSet;

#[derive(Clone, Default, PartialEq)]
pub struct Judgement {
    /// `None` if the function could not be read.
    pub verdict: Option<Verdict>,
    /// Of its errors and warnings.
    pub codes: Vec<Code>,
}

/// Of each function in `report`, by its name with the `@`.
pub fn judgements(report: &Report) -> FxHashMap<String, Judgement> {
    let mut codes = FxHashMap::<_, IndexSet<Code>>::default();
    for found in report.diagnostics.iter().filter(|found| found.severity != Severity::Note) {
        codes.entry(found.function.as_ref()).or_default().extend(found.code.parse::<Code>());
    }
    let judged = report.functions.iter().map(|function| {
        let codes = Vec::from_iter(codes.remove(&Some(&function.name)).unwrap_or_default());
        let is_unread = codes
            .iter()
            .any(|code| matches!(code, Code::Syntax | Code::UndefinedName | Code::LimitExceeded))
            || (codes.is_empty() && function.verdict == Some(Verdict::Wrong));
        let judgement = Judgement { verdict: function.verdict.or(Some(Verdict::Unsure)), codes };
        (format!("@{}", function.name), if is_unread { Judgement::default() } else { judgement })
    });
    judged.collect()
}

fn report_on(session: &Session, name: &str) -> Option<Report> {
    let id = session.module.function_named(session.module.symbols.get(&name[1..])?)?;
    Some(session.report_on(id))
}

/// A version of a function.
pub struct Step {
    pub cause: Cause,
    /// Of its dump in the log.
    pub line: u64,
    pub judgement: Judgement,
    /// A module of the function and what it needs.
    pub text: String,
    /// Loop passes that have changed it since the step before, in ways that their dumps do not show.
    pub loop_passes: Vec<String>,
}

pub struct Timeline {
    /// With its `@`.
    pub name: String,
    pub steps: Vec<Step>,
    pub(super) module: usize,
    pub(super) callees: usize,
    /// Hashes of the function alone, of the module that was judged last, and of a loop that did not fit.
    body: u64,
    context: (u64, bool),
    misfit: u64,
    loop_passes: IndexSet<String>,
    judged: FxHashMap<u64, Judgement>,
    bodies: Vec<String>,
    /// The latest wrong version from a dump of the module, which has all its source lines.
    with_source_lines: String,
}

pub struct Guilt {
    /// The index of the first step that has the fault.
    pub step: usize,
    /// The step and the code that show it best.
    shown: usize,
    pub code: Code,
}

pub struct Judge<'a> {
    pub settings: &'a Settings,
    pub limits: Limits,
    /// Otherwise only the texts on either side of a new finding are kept.
    pub keeps_texts: bool,
}

impl Timeline {
    pub(super) fn new(module: usize, name: &str, callees: usize) -> Timeline {
        let (steps, body, context, misfit, loop_passes, judged, bodies, with_source_lines) =
            Default::default();
        Timeline {
            name: name.into(),
            steps,
            module,
            callees,
            body,
            context,
            misfit,
            loop_passes,
            judged,
            bodies,
            with_source_lines,
        }
    }

    fn readable(&self) -> impl DoubleEndedIterator<Item = (usize, &Vec<Code>)> {
        let steps =
            self.steps.iter().enumerate().filter(|(_, step)| step.judgement.verdict.is_some());
        steps.map(|(index, step)| (index, &step.judgement.codes))
    }

    /// Traces the faults that the function ends with back to where the first began. A finding that
    /// comes just as another goes is the same fault in a new form.
    pub fn guilt(&self) -> Option<Guilt> {
        let mut steps = self.readable().rev();
        let (mut step, mut later) = steps.next()?;
        let (mut traced, mut lasting) = (later.clone(), None);
        for (index, codes) in steps {
            let kept = Vec::from_iter(traced.iter().copied().filter(|code| codes.contains(code)));
            let gone = Vec::from_iter(codes.iter().copied().filter(|code| !later.contains(code)));
            if kept.is_empty() {
                lasting = lasting.or(Some((step, *traced.first()?)));
                if gone.is_empty() {
                    break;
                }
            }
            (step, later, traced) = (index, codes, if kept.is_empty() { gone } else { kept });
        }
        let first = (step, *traced.first()?);
        let is_input = matches!(self.steps[step].cause, Cause::Input { .. });
        let (shown, code) = lasting.filter(|_| is_input).unwrap_or(first);
        Some(Guilt { step, shown, code })
    }

    /// The finding that `guilt` is about, and the module in which it is placed.
    pub fn finding(
        &self,
        guilt: &Guilt,
        settings: &Settings,
        limits: Limits,
    ) -> Option<(&str, Diagnostic)> {
        let text = &self.steps[guilt.shown].text;
        let findings = |text: &str| {
            let report = report_on(&Session::new(text, settings, limits), &self.name);
            let is_meant =
                |it: &Diagnostic| it.code == guilt.code.name() && it.severity != Severity::Note;
            Vec::from_iter(report.into_iter().flat_map(|it| it.diagnostics).filter(is_meant))
        };
        let mut own = findings(text);
        // With one finding of its kind in each, they are the same.
        if let [only @ Diagnostic { debug: None, .. }] = &mut own[..]
            && let [later] = &findings(&self.with_source_lines)[..]
        {
            only.debug.clone_from(&later.debug);
        }
        Some((text, own.into_iter().next()?))
    }

    /// Judges the function as `module` now has it. A `guess` that is no valid IR is refused.
    fn observe(
        &mut self,
        judge: &Judge,
        module: &Module,
        cause: Cause,
        line: u64,
        is_guess: bool,
    ) -> bool {
        let Some(body) = module.body(&self.name) else { return false };
        let extent = Extent { callees: self.callees, metadata: false };
        let plain = excerpt(module, &[&self.name], extent);
        let context = (hash(&plain.text), module.newer.contains_key(&self.name));
        if context == self.context {
            return true;
        }
        let judgement = self.judged.entry(context.0).or_insert_with(|| {
            let report =
                report_on(&Session::new(&plain.text, judge.settings, judge.limits), &self.name);
            report.and_then(|report| judgements(&report).remove(&self.name)).unwrap_or_default()
        });
        let judgement = judgement.clone();
        if is_guess && (judgement.verdict.is_none() || judgement.codes.contains(&Code::IllFormed)) {
            return false;
        }
        let text = match module.listing.get("!0") {
            Some(_) => excerpt(module, &[&self.name], Extent { metadata: true, ..extent }).text,
            None => plain.text,
        };
        if !context.1 && !judgement.codes.is_empty() && text.contains(" !dbg ") {
            self.with_source_lines.clone_from(&text);
        }
        let body = hash(&body.lines().map(plain_line).collect::<String>());
        match self.steps.last_mut().filter(|last| body == self.body && last.judgement == judgement)
        {
            // A dump of the module has the true attributes and metadata.
            Some(last) if !context.1 => last.text = text,
            Some(_) => {}
            None => {
                let loop_passes = Vec::from_iter(self.loop_passes.drain(..));
                self.steps.push(Step { cause, line, judgement, text, loop_passes });
                if !judge.keeps_texts {
                    self.drop_old_text();
                }
            }
        }
        (self.body, self.context, self.bodies) = (body, context, plain.bodies);
        true
    }

    fn drop_old_text(&mut self) {
        let adds = |old: &Step, new: &Step| {
            new.judgement.codes.iter().any(|it| !old.judgement.codes.contains(it))
        };
        if let [.., earlier, middle, last] = &mut self.steps[..]
            && !adds(earlier, middle)
            && !adds(middle, last)
        {
            middle.text = String::new();
        }
    }

    fn observe_loop(
        &mut self,
        judge: &Judge,
        module: &mut Module,
        cause: Cause,
        line: u64,
        blocks: &str,
    ) {
        let Some(old) = module.body(&self.name) else { return };
        let new = loops::fitted(old, blocks);
        let fingerprint = hash(&new);
        if new == old || fingerprint == self.misfit {
            return;
        }
        let replaced = module.newer.insert(self.name.clone(), new);
        if !self.observe(judge, module, cause.clone(), line, true) {
            match replaced {
                Some(old) => module.newer.insert(self.name.clone(), old),
                None => module.newer.swap_remove(&self.name),
            };
            self.misfit = fingerprint;
            if let Cause::Pass(pass) = cause {
                self.loop_passes.insert(pass);
            }
        }
    }
}

/// Fills in `timelines`, which are new. `ahead` is the log's first dump of a module.
pub(super) fn follow(
    log: Log,
    ahead: &str,
    judge: &Judge,
    timelines: &mut [Timeline],
) -> Result<(), String> {
    let mut replay = Replay::new(ahead);
    // For each function, the timelines whose verdicts depend on its body.
    let mut users = FxHashMap::<String, IndexSet<usize>>::default();
    for (index, timeline) in timelines.iter().enumerate() {
        users.entry(timeline.name.clone()).or_default().insert(index);
    }
    dumps::read(log, judge.limits, &mut |dump| {
        let Some(event) = replay.sort(dump) else { return };
        let (at, line, module) = (event.module, event.line, &mut replay.modules[event.module]);
        let cause = |name: &str| module.cause(name, &event.banner);
        let users_of = |name: &str| users.get(name).into_iter().flatten().copied();
        let mut affected: Vec<(usize, Cause)> = match &event.content {
            Content::Module(_) => timelines.iter().map(|it| cause(&it.name)).enumerate().collect(),
            Content::Functions(functions) => {
                let changed =
                    functions.iter().filter(|(name, text)| module.newer.get(name) != Some(text));
                let affected =
                    changed.flat_map(|(name, _)| users_of(name).map(move |user| (user, name)));
                // The first sight of a callee is no change.
                let cause = |(user, name): (usize, &String)| match cause(name) {
                    Cause::Input { .. } if timelines[user].name != *name => None,
                    cause => Some((user, cause)),
                };
                affected.filter_map(cause).collect()
            }
            Content::Loop(name, blocks) => {
                let own = users_of(name)
                    .find(|&it| (timelines[it].module, &timelines[it].name) == (at, name));
                if let Some((own, cause)) = own.map(|own| (own, cause(name))) {
                    timelines[own].observe_loop(judge, module, cause, line, blocks);
                }
                Vec::new()
            }
        };
        replay.apply(event);
        affected.retain(|(index, _)| timelines[*index].module == at);
        for (index, cause) in affected {
            let timeline = &mut timelines[index];
            timeline.observe(judge, &replay.modules[at], cause, line, false);
            for name in timeline.bodies.drain(..) {
                users.entry(name).or_default().insert(index);
            }
        }
    })
}
