//! Looks for choices that lead to a fault.
//!
//! It starts from the defaults and changes one more choice at a time, going on first from the runs
//! that reached new code. Finding nothing proves nothing.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Choice, ChoiceKind, Choices, Code, Ending, Machine, Options, Program, Site};
use crate::ir::{IndexSet, Op};

const MAX_RUNS: usize = 2_000;
/// Of the step limit, the share that one run after the first may take.
const SHARE_OF_STEPS: u64 = 50;
const MAX_INTEGERS: usize = 24;

pub struct Search<'a> {
    program: &'a Program<'a>,
    entry: &'a Code<'a>,
    max_steps: u64,
    steps: u64,
    pub runs: usize,
    /// The choices of the runs that could not be followed to their end.
    pub undecided: Vec<Rc<Choices>>,
    integers: Vec<String>,
    reached: FxHashSet<(Site, Site)>,
    /// Changes to runs that reached new code, and to the others.
    queues: [VecDeque<Candidate>; 2],
}

/// The choices of an earlier run, and an answer to change.
struct Candidate {
    earlier: Rc<Choices>,
    change: Option<(String, String)>,
    /// The choices before this one have been varied by other candidates.
    first_open: usize,
}

impl<'a> Search<'a> {
    /// All runs together take about twice `max_steps` at most. They keep the choices `given`.
    pub fn new(
        program: &'a Program<'a>,
        entry: &'a Code<'a>,
        given: &Choices,
        max_steps: u64,
    ) -> Self {
        let first = Candidate { earlier: Rc::new(given.clone()), change: None, first_open: 0 };
        Search {
            program,
            entry,
            max_steps,
            steps: 0,
            runs: 0,
            undecided: Vec::new(),
            integers: telling_integers(program),
            reached: FxHashSet::default(),
            queues: [[first].into(), VecDeque::new()],
        }
    }

    /// The first answer that `inspect` gives to a run that has ended in a fault, and its choices.
    pub fn find<T>(
        &mut self,
        mut inspect: impl FnMut(&Machine, &Choices) -> Option<T>,
    ) -> Option<T> {
        while self.runs < MAX_RUNS && self.steps < self.max_steps.saturating_mul(2) {
            let candidate = self.queues.iter_mut().find_map(VecDeque::pop_front)?;
            let mut choices = (*candidate.earlier).clone();
            choices.extend(candidate.change);
            let choices = Rc::new(choices);
            let share = if self.runs == 0 { 1 } else { SHARE_OF_STEPS };
            let options = Options { max_steps: self.max_steps.div_ceil(share), collects: true };
            let mut machine = Machine::new(self.program, self.entry, &choices, options);
            let (known, mut previous) = (self.reached.len(), machine.site);
            while let Some(step) = machine.step() {
                if self.program.inst(previous).is_terminator() {
                    self.reached.insert((previous, step.site));
                }
                previous = step.site;
            }
            let is_undecided = match machine.ending {
                Some(Ending::NotModelled(_)) => true,
                // Otherwise these two show only that a choice was one that no caller makes.
                Some(Ending::OutOfSteps) => {
                    let is_changed = |choice: &Choice| {
                        choice.kind == ChoiceKind::Pointer && choice.answer != choice.default
                    };
                    self.runs == 0 || !machine.choices().iter().any(is_changed)
                }
                Some(Ending::Undefined(_)) => self.runs == 0,
                _ => false,
            };
            self.undecided.extend(is_undecided.then(|| choices.clone()));
            self.runs += 1;
            self.steps += machine.effort();
            let was_new = self.reached.len() > known;
            self.vary(&choices, machine.choices(), candidate.first_open, was_new);
            if matches!(machine.ending, Some(Ending::Fault(_)))
                && let Some(answer) = inspect(&machine, &choices)
            {
                return Some(answer);
            }
        }
        None
    }

    fn vary(&mut self, earlier: &Rc<Choices>, met: &[Choice], first_open: usize, was_new: bool) {
        let queue = &mut self.queues[usize::from(!was_new)];
        // New code may depend on an earlier choice as well.
        let first_open = if was_new { 0 } else { first_open };
        let mut open: Vec<_> = met.iter().enumerate().skip(first_open).collect();
        open.retain(|(_, choice)| !earlier.contains_key(&choice.name));
        // Flags steer branches most directly, and have the fewest answers.
        open.sort_by_key(|(_, choice)| !choice.kind.is_yes_or_no());
        for (index, choice) in open {
            let answers = match choice.kind.options() {
                [] => self.integers.iter().map(String::as_str).collect(),
                options => options.to_vec(),
            };
            for answer in answers.into_iter().filter(|&answer| answer != choice.answer) {
                let change = Some((choice.name.clone(), answer.to_owned()));
                let candidate =
                    Candidate { earlier: earlier.clone(), change, first_open: index + 1 };
                if was_new && choice.kind.is_yes_or_no() {
                    queue.push_front(candidate);
                } else if queue.len() < MAX_RUNS {
                    queue.push_back(candidate);
                }
            }
        }
    }
}

/// Small numbers, and those at and around what the program compares with.
fn telling_integers(program: &Program) -> Vec<String> {
    let insts = program.codes().flat_map(|code| code.view.body.in_order());
    let tests = insts.filter(|(_, inst)| matches!(inst.op, Op::ICmp(_) | Op::Switch));
    let operands = tests.flat_map(|(_, inst)| &inst.operands);
    let literals = operands.filter_map(|found| program.module.as_int(found.value));
    let around = literals.flat_map(|value| [value, value.wrapping_add(1), value.wrapping_sub(1)]);
    let distinct: IndexSet<_> = [0, 1, 3, -1].into_iter().chain(around).collect();
    distinct.iter().take(MAX_INTEGERS).map(i128::to_string).collect()
}
