//! The first reading of a log: its functions, and the verdict with which each ends.

use super::dumps::{self, Log};
use super::excerpt::{Extent, excerpt};
use super::hash;
use super::replay::{Content, Replay, Skipped};
use super::timeline::{self, Judge, Judgement, Timeline};
use crate::api::{Settings, Verdict};
use crate::driver::{Limits, Session};
use crate::ir::IndexMap;
use crate::wording::count;

/// About how many bytes of callees are read in order to judge all versions of their callers.
const CALLEE_BYTES: u64 = 32 << 20;

#[derive(Default)]
pub struct Function {
    /// `None` if a pass has deleted it.
    pub end: Option<Judgement>,
    /// Whether it has a collector or names an address space.
    pub has_gc: bool,
    /// Of its last version, and the size of all its versions.
    hash: u64,
    bytes: u64,
    ends_with_loop: bool,
}

pub struct Survey {
    /// By the index of its module, and its name with the `@`.
    pub functions: IndexMap<(usize, String), Function>,
    /// The file that each module came from.
    pub sources: Vec<Option<String>>,
    pub dumps: u64,
    pub skipped: Skipped,
    last_unseen: Option<String>,
    first_module: String,
    settings: Settings,
    limits: Limits,
}

impl Survey {
    /// Fails with a clause about the log.
    pub fn new(log: Log, settings: &Settings, limits: Limits) -> Result<Survey, String> {
        let (mut replay, mut first_module) = (Replay::new(""), String::new());
        let mut functions = IndexMap::<_, Function>::default();
        dumps::read(log, limits, &mut |dump| {
            let Some(event) = replay.sort(dump) else { return };
            let mut see = |name: &str, text: &str| {
                let function = functions.entry((event.module, name.to_owned())).or_default();
                let hash = hash(text);
                if std::mem::replace(&mut function.hash, hash) != hash {
                    function.bytes += text.len() as u64;
                    function.has_gc |= text.contains(" gc \"") || text.contains(" addrspace(");
                }
                function.ends_with_loop = false;
            };
            match &event.content {
                Content::Module(listing) => {
                    listing.definitions().for_each(|(name, text)| see(name, text));
                    if first_module.is_empty() {
                        first_module.clone_from(&listing.text);
                    }
                }
                Content::Functions(all) => all.iter().for_each(|(name, text)| see(name, text)),
                Content::Loop(name, _) => {
                    functions
                        .entry((event.module, name.clone()))
                        .and_modify(|it| it.ends_with_loop = true);
                }
            }
            replay.apply(event);
        })?;
        let Replay { modules, dumps, skipped, last_unseen, .. } = replay;
        let sources = Vec::from_iter(modules.iter().map(|module| module.listing.source.clone()));
        let settings = settings.clone();
        let mut survey = Survey {
            functions,
            sources,
            dumps,
            skipped,
            last_unseen,
            first_module,
            settings,
            limits,
        };
        survey.refusal().map_or(Ok(()), Err)?;
        for (index, module) in modules.into_iter().enumerate() {
            let whole = excerpt(
                &module,
                &Vec::from_iter(module.names()),
                Extent { callees: 0, metadata: false },
            );
            drop(module);
            let mut judged =
                timeline::judgements(&Session::new(whole.text, &survey.settings, limits).report());
            for name in whole.bodies {
                let end = Some(judged.remove(&name).unwrap_or_default());
                survey.functions.entry((index, name)).or_default().end = end;
            }
        }
        Ok(survey)
    }

    fn refusal(&self) -> Option<String> {
        let why = match self.skipped {
            Skipped { diffs: 1.., .. } => "it holds diffs, which show only parts of a module. Make it with plain `-print-changed`".into(),
            _ if self.dumps > 0 => return None,
            skipped if skipped == Skipped::default() => "it holds no dump of IR. `-print-changed` and `-print-after-all` \
                write theirs to standard error, so end the command with `2> passes.log`".into(),
            _ => format!(
                "it holds no dump of a function or a module. {} Make it with `-print-after-all -print-module-scope`",
                self.extent()
            ),
        };
        Some(why)
    }

    /// What was read and what was not, in sentences.
    pub fn extent(&self) -> String {
        let Skipped { loops, machine_code, broken, .. } = self.skipped;
        let kinds = [
            (loops, "of loops"),
            (machine_code, "of machine code"),
            (broken, "cut off or garbled"),
        ];
        let skipped = kinds
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, what)| format!("{number} {what}"));
        let skipped = Vec::from_iter(skipped).join(", ");
        let mut text = format!(
            "Read {} of {}",
            count(self.dumps, "dump"),
            count(self.functions.len(), "function")
        );
        text += &if skipped.is_empty() { ".".into() } else { format!("; skipped {skipped}.") };
        text.extend(
            self.last_unseen
                .iter()
                .map(|pass| format!(" The log ends before the result of `{pass}`.")),
        );
        if self.dumps > 0 && self.first_module.is_empty() {
            text += " No dump shows the module, so every call is taken for a safepoint; `-print-module-scope` mends that.";
        }
        text
    }

    /// The timeline of each function that ends wrong, in the order of the log.
    pub fn blame(&self, log: Log) -> Result<Vec<Timeline>, String> {
        let ends_wrong =
            |it: &Function| it.end.as_ref().is_some_and(|end| end.verdict == Some(Verdict::Wrong));
        let is_any_wrong = self.functions.values().any(ends_wrong);
        let is_suspect = |function: &Function| match &function.end {
            Some(end) if end.verdict.is_some() => {
                ends_wrong(function) || (function.has_gc && function.ends_with_loop)
            }
            Some(_) => function.has_gc,
            None => function.has_gc && is_any_wrong,
        };
        let suspects =
            Vec::from_iter((0..self.functions.len()).filter(|&it| is_suspect(&self.functions[it])));
        let mut all = Vec::from_iter(suspects.iter().zip(self.follow(log, &suspects, false)?));
        let lasting = suspects.iter().filter_map(|&it| self.functions[it].end.as_ref());
        let lasting = Vec::from_iter(lasting.flat_map(|end| &end.codes));
        // A function that was inlined and deleted counts only if its fault lives on.
        all.retain(|&(&index, ref timeline)| {
            let lives_on =
                |step: &timeline::Step| step.judgement.codes.iter().any(|it| lasting.contains(&it));
            timeline.guilt().is_some()
                && (self.functions[index].end.is_some()
                    || timeline.steps.last().is_some_and(lives_on))
        });
        Ok(all.into_iter().map(|(_, timeline)| timeline).collect())
    }

    /// The timelines of the functions with these indices.
    pub fn follow(
        &self,
        log: Log,
        chosen: &[usize],
        keeps_texts: bool,
    ) -> Result<Vec<Timeline>, String> {
        // Each change of a callee has its callers judged again, so the work grows with the square.
        let bytes: u64 = chosen.iter().map(|&index| self.functions[index].bytes).sum();
        let mut timelines = self.follow_with(
            log,
            chosen,
            (CALLEE_BYTES / bytes.max(1)).isqrt() as usize,
            keeps_texts,
        )?;
        let lacks_callees = |&at: &usize| {
            let is_wrong =
                self.functions[chosen[at]].end.as_ref().is_some_and(|end| !end.codes.is_empty());
            is_wrong && timelines[at].guilt().is_none()
        };
        let again = Vec::from_iter((0..chosen.len()).filter(lacks_callees));
        let indices = Vec::from_iter(again.iter().map(|&at| chosen[at]));
        for (at, timeline) in
            again.into_iter().zip(self.follow_with(log, &indices, usize::MAX, keeps_texts)?)
        {
            timelines[at] = timeline;
        }
        Ok(timelines)
    }

    fn follow_with(
        &self,
        log: Log,
        chosen: &[usize],
        callees: usize,
        keeps_texts: bool,
    ) -> Result<Vec<Timeline>, String> {
        let named = chosen.iter().filter_map(|&index| self.functions.get_index(index));
        let mut timelines =
            Vec::from_iter(named.map(|((module, name), _)| Timeline::new(*module, name, callees)));
        if !timelines.is_empty() {
            let judge = Judge { settings: &self.settings, limits: self.limits, keeps_texts };
            timeline::follow(log, &self.first_module, &judge, &mut timelines)?;
        }
        Ok(timelines)
    }

    /// The index of its function.
    #[cfg(feature = "worker")]
    pub fn index_of(&self, timeline: &Timeline) -> Option<usize> {
        self.functions.get_index_of(&(timeline.module, timeline.name.clone()))
    }

    /// The file of its module, if the log has several.
    pub fn source_of(&self, timeline: &Timeline) -> Option<&str> {
        self.sources[timeline.module].as_deref().filter(|_| self.sources.len() > 1)
    }
}
