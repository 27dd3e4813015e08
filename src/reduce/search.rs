//! Tries what the passes propose, and keeps the best.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Choice, Condition, Pass, Progress, names};
use crate::diagnostic::{Code, Rule};
use crate::ir::Module;
use crate::strategy::Strategies;
use crate::syntax::{self, Mode, Reading};
use crate::verify;

/// Where the printer breaks an `invoke` or a `landingpad`.
const CONTINUATION: &str = "\n          ";

pub struct Search<'a> {
    pub best: String,
    pub tests: usize,
    /// How many more bytes may be worked through.
    work: u64,
    /// What `best` reads as.
    module: Module,
    mode: Mode,
    /// The rules that `best` breaks. They may be the very thing that is to be kept.
    faults: FxHashSet<Fault>,
    /// Hashes of the candidates so far, since different passes often arrive at the same one.
    tried: FxHashSet<u64>,
    strategies: &'a Strategies,
    condition: &'a mut dyn Condition,
    progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Search<'a> {
    pub fn new(
        text: &str,
        strategies: &'a Strategies,
        work: u64,
        condition: &'a mut dyn Condition,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let reading = syntax::read(text, Mode::Lenient);
        Search {
            best: text.to_owned(),
            tests: 0,
            work,
            faults: faults(text, &reading, strategies),
            module: reading.module,
            mode: Mode::Lenient,
            tried: FxHashSet::default(),
            strategies,
            condition,
            progress,
        }
    }

    /// Goes over to the printed form, in which `opt` reads it, if the condition holds for that.
    pub fn reprint(&mut self) -> bool {
        let is_kept = self.attempt("comments", self.print(&self.module));
        if is_kept && !syntax::read(&self.best, Mode::Strict).has_errors() {
            self.mode = Mode::Strict;
        }
        is_kept
    }

    /// Whether it went on until no pass could drop anything, and not only until its work was spent.
    pub fn shrink(&mut self, passes: &[(&'static str, Pass)]) -> bool {
        // For each pass, the size of the text in which it last tried everything singly.
        let mut exhausted = vec![None; passes.len()];
        let mut parts = 1;
        while self.work > 0 {
            let (before, mut is_finest) = (size(&self.best), true);
            for (&(stage, pass), exhausted) in passes.iter().zip(&mut exhausted) {
                let start = Some(size(&self.best));
                if *exhausted == start || self.sweep(stage, pass, parts) == 1 {
                    *exhausted = start;
                } else {
                    is_finest = false;
                }
            }
            let after = size(&self.best);
            if is_finest && after == before {
                return self.work > 0;
            }
            // Runs stay as long only while they take a quarter of the lines away.
            if !is_finest && after.0 * 4 >= before.0 * 3 {
                parts *= 2;
            }
        }
        false
    }

    /// Tries to drop each of so many `parts` of what the pass offers, and gives their length.
    fn sweep(&mut self, stage: &'static str, pass: Pass, parts: usize) -> usize {
        let mut end = self.propose(pass, 0..0).1;
        let run = end.div_ceil(parts).max(1);
        // Backwards, so that uses go before definitions, and a success shifts nothing ahead.
        while end > 0 && self.work > 0 {
            self.work = self.work.saturating_sub(self.best.len() as u64);
            let start = end.saturating_sub(run);
            let (candidate, offered) = self.propose(pass, start..end);
            if size(&candidate) < size(&self.best) {
                self.attempt(stage, candidate);
            }
            end = start.min(offered);
        }
        run
    }

    /// Replaces all the names that it can, and gives the others.
    pub fn rename(&mut self) -> Vec<String> {
        let original = self.best.clone();
        let private = names::private(&original);
        let (mut replaced, mut kept) = (Vec::new(), Vec::new());
        let mut pending = vec![&private[..]];
        while let Some(group) = pending.pop() {
            let candidate = names::replace(&original, &[&replaced, group].concat());
            if self.condition.holds_renamed(&candidate) {
                self.best = candidate;
                replaced.extend(group);
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                pending.extend([second, first]);
            } else {
                kept.extend(group.iter().map(ToString::to_string));
            }
            self.count_test("names");
        }
        kept
    }

    /// The text without what is `picked`, and how much there is to pick from.
    fn propose(&self, pass: Pass, picked: Range<usize>) -> (String, usize) {
        let mut choice = Choice { picked, offered: 0 };
        let text = match pass {
            Pass::Text(change) => change(&self.best, &mut choice),
            Pass::Module(change) => {
                let mut module = self.module.clone();
                change(&mut module, &mut choice);
                if choice.picked.is_empty() { String::new() } else { self.print(&module) }
            }
        };
        (text, choice.offered)
    }

    fn attempt(&mut self, stage: &'static str, candidate: String) -> bool {
        if !self.tried.insert(FxBuildHasher.hash_one(&candidate)) {
            return false;
        }
        let reading = syntax::read(&candidate, self.mode);
        let faults = faults(&candidate, &reading, self.strategies);
        if !faults.is_subset(&self.faults) {
            return false;
        }
        let holds = self.condition.holds(&candidate);
        if holds {
            (self.best, self.module, self.faults) = (candidate, reading.module, faults);
        }
        self.count_test(stage);
        holds
    }

    fn count_test(&mut self, stage: &'static str) {
        self.tests += 1;
        let lines = self.best.lines().count();
        (self.progress)(Progress { stage, tests: self.tests, lines });
    }

    /// With the strategy comments of the best text, one instruction to a line, and no padding.
    fn print(&self, module: &Module) -> String {
        let mut bytes = Vec::new();
        syntax::print_module(module, &mut bytes).expect("writing to memory cannot fail");
        let printed = String::from_utf8_lossy(&bytes).replace(CONTINUATION, " ");
        let code = printed.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
        let code = code.map(|line| line.split_once(" ; preds = ").map_or(line, |(label, _)| label));
        let (strategies, _) = Strategies::read(&self.best, &[]);
        let comments = strategies.iter().filter_map(|&(_, span)| Some(&self.best[span?.range()]));
        comments.chain(code).flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// Every step lowers this, so the search ends. A global that is mentioned less is closer to going.
fn size(text: &str) -> (usize, usize, usize) {
    (text.lines().count(), text.matches('@').count(), text.len())
}

#[derive(PartialEq, Eq, Hash)]
enum Fault {
    /// An error in reading, with the text that it points at.
    Unreadable(Code, String),
    IllFormed(Rule),
}

fn faults(text: &str, reading: &Reading, strategies: &Strategies) -> FxHashSet<Fault> {
    let module = &reading.module;
    let in_bodies =
        module.definitions().flat_map(|id| verify::check_function(module.view(id), strategies));
    let violations = verify::check_declarations(module).into_iter().chain(in_bodies);
    let errors = reading.diagnostics.iter().filter(|found| found.is_error());
    (errors.map(|error| Fault::Unreadable(error.code, text[error.span.range()].to_owned())))
        .chain(violations.map(|violation| Fault::IllFormed(violation.diagnostic.rule)))
        .collect()
}
