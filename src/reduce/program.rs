//! Shrinks a program, one module after another.

use super::search::Search;
use super::{Condition, Options, Progress, Reduced};
use crate::program::may_describe_runtime;
use crate::strategy::Strategies;
use crate::syntax::{section_header, sections};

/// The condition on the whole text, as one on a part of it.
struct InPlace<'a> {
    before: &'a str,
    after: &'a str,
    whole: &'a mut dyn Condition,
}

impl Condition for InPlace<'_> {
    fn holds(&mut self, text: &str) -> bool {
        self.whole.holds(&[self.before, text, self.after].concat())
    }
}

pub fn reduce(
    text: &str,
    strategies: &Strategies,
    options: Options,
    condition: &mut dyn Condition,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    let parts = sections(text).into_iter().map(|it| {
        let header = if it.name.is_empty() { String::new() } else { section_header(it.name) };
        (header, text[it.span.range()].to_owned())
    });
    let mut parts = Vec::from_iter(parts);
    let join = |parts: &[(String, String)]| {
        String::from_iter(parts.iter().flat_map(|(header, text)| [&**header, text]))
    };
    let (mut tests, mut is_cut_short) = (0, false);
    // What one module stops using, another can drop in the next round.
    for _ in 0..2 {
        for index in (0..parts.len()).rev() {
            let (header, own) = &parts[index];
            // With another runtime, the same fault could have another cause.
            if may_describe_runtime(own) || own.is_empty() {
                continue;
            }
            let (before, after) = (join(&parts[..index]), join(&parts[index + 1..]));
            if condition.holds(&[&*before, &after].concat()) {
                parts.remove(index);
                continue;
            }
            let others = before.lines().count() + 1 + after.lines().count();
            let mut in_place =
                InPlace { before: &(before + header), after: &after, whole: condition };
            let options = Options { neutral_names: false, ..options };
            let reduced = super::reduce(own, strategies, options, &mut in_place, &mut |now| {
                progress(Progress { tests: tests + now.tests, lines: others + now.lines, ..now })
            });
            (tests, is_cut_short) = (tests + reduced.tests, is_cut_short || reduced.is_cut_short);
            parts[index].1 = reduced.text;
        }
    }
    let mut whole = Search::new(&join(&parts), strategies, 0, condition, progress);
    let kept_names = if options.neutral_names { whole.rename() } else { Vec::new() };
    Reduced { text: whole.best, tests: tests + whole.tests, kept_names, is_cut_short }
}
