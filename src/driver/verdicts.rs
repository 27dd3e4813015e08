//! From the findings to a verdict on each function, and on the module.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Session;
use crate::api::{Diagnostic, Report, Rules, Severity, Verdict};
use crate::diagnostic::{self, Code};
use crate::source::Span;
use crate::syntax::Guess;

// What "safe" takes on trust, since the module cannot show it.
const SPACES: &str = "Only GC pointers point to objects that move. Under LLVM's strategies, those are in address space 1.";
const ALIGNMENT: &str = "Objects move by multiples of 8 bytes.";
const WITHOUT_RUNTIME: [&str; 3] = [
    "The collector updates GC pointers in the heap, in globals, and behind pointers from outside.",
    "It finds the object of an interior pointer that is stored or passed.",
    "A declared leaf does not collect, and no declared function keeps or returns an address except as a GC pointer.",
];
const WITH_RUNTIME: [&str; 3] = [
    "The runtime does what its description says, and keeps or returns no address except as a GC pointer.",
    "A global that another function registers as a root is registered in time.",
    "A reference that is stored through a pointer from the heap, or from outside, lands where the collector looks.",
];

impl Session {
    /// For each function of a snippet, one note on each kind of guess that could hide a fault.
    pub(super) fn doubts(&self) -> Vec<diagnostic::Diagnostic> {
        let mut seen = FxHashSet::default();
        let function = |span: Span| self.outline().at(&self.module, span.start).map(|it| it.name);
        let guesses = self.guesses.iter().filter(|_| self.settings.rules == Rules::Precise);
        let note = |&(guess, span): &(Guess, Span)| {
            diagnostic::Diagnostic::unsure(Code::SnippetCompleted, span, guess.describe())
                .help("What is not shown could hold a bug. Paste the whole module for a verdict.")
        };
        guesses.filter(|&&(guess, span)| seen.insert((guess, function(span)))).map(note).collect()
    }

    /// Goes by the diagnostics that the report has now.
    pub fn give_verdicts(&self, report: &mut Report) {
        let is_precise = self.settings.rules == Rules::Precise;
        let best = is_precise.then_some(Verdict::Safe);
        let weight = |found: &Diagnostic| match found.severity {
            Severity::Note => (found.unsure && is_precise).then_some(Verdict::Unsure),
            _ => Some(Verdict::Wrong),
        };
        let mut verdicts: FxHashMap<_, _> = report
            .functions
            .iter()
            .map(|it| ((it.module.clone(), it.name.clone()), best))
            .collect();
        // Where such a function ends is not known, so its error names none.
        for (id, _) in self.module.functions.iter().filter(|(_, it)| it.unreadable) {
            let unit = self.module.unit_name(self.module.unit_of(id));
            verdicts.insert((unit, self.module.view(id).name().into()), Some(Verdict::Wrong));
        }
        // What is amiss outside all functions, such as a declaration, may matter to any of them.
        let mut floor = best;
        for found in &report.diagnostics {
            match found
                .function
                .clone()
                .and_then(|name| verdicts.get_mut(&(found.module.clone(), name)))
            {
                Some(verdict) => *verdict = weight(found).max(*verdict),
                None if is_precise && weight(found).is_some() => floor = Some(Verdict::Unsure),
                None => {}
            }
        }
        report
            .functions
            .iter_mut()
            .for_each(|it| it.verdict = verdicts[&(it.module.clone(), it.name.clone())].max(floor));
        report.verdict = report.diagnostics.iter().map(weight).fold(best, Option::max);
        let trusted = if self.runtime.is_some() { WITH_RUNTIME } else { WITHOUT_RUNTIME };
        report.assumptions = [SPACES]
            .iter()
            .chain(&trusted)
            .chain(&[ALIGNMENT])
            .filter(|_| is_precise)
            .map(|&it| it.into())
            .collect();
    }
}
