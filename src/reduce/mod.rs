//! Shrinks a module for as long as a condition holds.
//!
//! A pass walks over the things that it could drop, and asks a [`Choice`] about each. The search
//! offers each pass all of them, then each pass halves, then quarters and so on. So no pass tries
//! them one by one while another could still halve the text. A candidate is tested only if it is
//! smaller than the best so far and breaks no rule of the IR that the input kept.

mod blocks;
mod bundles;
mod details;
mod edit;
mod entities;
mod instructions;
mod names;
mod program;
mod search;
mod signatures;
mod tokens;

use std::ops::Range;

use crate::ir::Module;
use crate::strategy::Strategies;
use crate::syntax::sections;
use search::Search;

/// The candidates together may be this many times as long as the input, and [`LEAST_WORK`] bytes.
/// A text of which nothing can go would otherwise cost the square of its length.
const WORK_PER_BYTE: u64 = 300;
const LEAST_WORK: u64 = 32 << 20;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub neutral_names: bool,
    /// Go on past the limit on work.
    pub exhaustive: bool,
}

/// What must stay true of the text.
pub trait Condition {
    fn holds(&mut self, text: &str) -> bool;

    /// The same, for a text in which only names have changed.
    fn holds_renamed(&mut self, text: &str) -> bool {
        self.holds(text)
    }
}

/// Where the search stands after a test.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Progress {
    /// What it is trying to drop, as a plural noun.
    pub stage: &'static str,
    pub tests: usize,
    /// Of the smallest text so far that meets the condition.
    pub lines: usize,
}

#[derive(Debug)]
pub struct Reduced {
    pub text: String,
    pub tests: usize,
    /// The names and strings that were to be replaced, but on which the condition depends.
    pub kept_names: Vec<String>,
    /// The limit on work ended the search, so a smaller text may exist.
    pub is_cut_short: bool,
}

/// Picks a run of the things that a pass offers.
struct Choice {
    picked: Range<usize>,
    offered: usize,
}

impl Choice {
    fn picks(&mut self) -> bool {
        self.offered += 1;
        self.picked.contains(&(self.offered - 1))
    }

    fn reset<T: Default + PartialEq>(&mut self, detail: &mut T) {
        if *detail != T::default() && self.picks() {
            *detail = T::default();
        }
    }
}

#[derive(Clone, Copy)]
enum Pass {
    Text(fn(&str, &mut Choice) -> String),
    Module(fn(&mut Module, &mut Choice)),
}

/// Those that drop most come first.
const PASSES: &[(&str, Pass)] = &[
    ("functions", Pass::Module(signatures::drop_bodies)),
    ("metadata", Pass::Module(details::drop_metadata)),
    ("globals", Pass::Text(entities::drop_unused)),
    ("blocks", Pass::Module(blocks::bypass)),
    ("blocks", Pass::Module(blocks::merge)),
    ("instructions", Pass::Module(instructions::replace_by_zero)),
    ("bundles", Pass::Module(bundles::drop_inputs)),
    ("instructions", Pass::Module(instructions::replace_by_parameter)),
    ("instructions", Pass::Module(instructions::replace_by_operand)),
    ("branches", Pass::Module(blocks::fold_branches)),
    ("blocks", Pass::Module(blocks::skip_empty)),
    ("arguments", Pass::Module(signatures::drop_parameters)),
    ("results", Pass::Module(signatures::drop_results)),
    ("functions", Pass::Module(signatures::share_declarations)),
    ("bundles", Pass::Module(bundles::drop_empty)),
    ("constants", Pass::Module(details::zero_constants)),
    ("attributes", Pass::Module(details::drop_attributes)),
    ("labels", Pass::Module(blocks::drop_entry_labels)),
];

/// For a text that cannot be read, or whose condition is lost in printing, as old syntax is.
const PASSES_AS_WRITTEN: &[(&str, Pass)] =
    &[("globals", Pass::Text(entities::drop_unused)), ("lines", Pass::Text(entities::drop_lines))];

/// `text` must meet `condition`; `strategies` are those by which it is well-formed.
pub fn reduce(
    text: &str,
    strategies: &Strategies,
    options: Options,
    condition: &mut dyn Condition,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    if !sections(text).is_empty() {
        return program::reduce(text, strategies, options, condition, progress);
    }
    let work = (text.len() as u64 * WORK_PER_BYTE).max(LEAST_WORK);
    let work = if options.exhaustive { u64::MAX } else { work };
    let mut search = Search::new(text, strategies, work, condition, progress);
    let passes = if search.reprint() { PASSES } else { PASSES_AS_WRITTEN };
    let is_cut_short = !search.shrink(passes);
    let kept_names = if options.neutral_names { search.rename() } else { Vec::new() };
    Reduced { text: search.best, tests: search.tests, kept_names, is_cut_short }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Unchanged(String);

    impl Condition for Unchanged {
        fn holds(&mut self, text: &str) -> bool {
            text == self.0
        }
    }

    #[test]
    fn the_search_ends_when_its_work_is_spent() {
        let text: String = (0..100).map(|n| format!("@g{n} = external global i8\n")).collect();
        let search = |work| {
            let (strategies, mut condition) = (Strategies::default(), Unchanged(text.clone()));
            let progress = &mut |_| {};
            let mut search = Search::new(&text, &strategies, work, &mut condition, progress);
            (search.shrink(PASSES_AS_WRITTEN), search.tests)
        };
        assert!(matches!(search(u64::MAX), (true, 100..)));
        assert!(matches!(search(20 * text.len() as u64), (false, 1..=20)));
    }
}
