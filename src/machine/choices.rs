//! All that the program does not decide itself: arguments, results of declared functions, memory
//! that was never written, `undef` conditions, and whether a call unwinds.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::*;
use crate::ir::{FloatKind, Type, TypeId};
use crate::source::Span;

/// Later choices can be made all the same, but are not listed.
const MAX_LISTED: usize = 200;

/// Answers by the name of the question: `%n`, `@next#2`, `load#1`, `unwind#1`.
pub type Choices = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    Flag,
    /// Whether a call throws.
    Unwind,
    Integer,
    Float,
    Pointer,
    /// The result of a call that never gives an object twice.
    Allocation,
}

impl ChoiceKind {
    /// All its answers, unless it is a number.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            ChoiceKind::Flag | ChoiceKind::Unwind => &["true", "false"],
            ChoiceKind::Pointer => &["new", "null", "same"],
            ChoiceKind::Allocation => &["new", "null"],
            ChoiceKind::Integer | ChoiceKind::Float => &[],
        }
    }

    pub fn is_yes_or_no(self) -> bool {
        matches!(self, ChoiceKind::Flag | ChoiceKind::Unwind)
    }

    pub fn accepts(self, answer: &str) -> bool {
        match self {
            ChoiceKind::Integer => answer.parse::<i128>().is_ok(),
            ChoiceKind::Float => answer.parse::<f64>().is_ok(),
            _ => self.options().contains(&answer),
        }
    }
}

/// A question that a run met.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub kind: ChoiceKind,
    pub answer: String,
    pub default: String,
    pub span: Span,
    /// 0 for an argument.
    pub step: u64,
}

pub(super) struct Chooser<'a> {
    given: &'a Choices,
    pub met: Vec<Choice>,
    asked: FxHashMap<String, u32>,
    visits: FxHashMap<Span, u32>,
}

impl<'a> Chooser<'a> {
    pub fn new(given: &'a Choices) -> Self {
        Chooser { given, met: Vec::new(), asked: Default::default(), visits: Default::default() }
    }

    /// 2, 1, 0 and round again at each place, so that a loop ends whichever answer it waits for.
    fn countdown(&mut self, span: Span) -> u32 {
        let visits = self.visits.entry(span).or_default();
        *visits += 1;
        2 - (*visits - 1) % 3
    }
}

impl Machine<'_> {
    pub fn choices(&self) -> &[Choice] {
        &self.chooser.met
    }

    fn ask(&mut self, topic: &str, span: Span, kind: ChoiceKind, default: String) -> String {
        let span = self.code().view.function.place(span);
        let (chooser, step) = (&mut self.chooser, self.steps);
        let count = chooser.asked.entry(topic.to_owned()).or_default();
        *count += 1;
        let is_argument = step == 0 && *count == 1;
        let name = if is_argument { topic.to_owned() } else { format!("{topic}#{count}") };
        let given = chooser.given.get(&name).filter(|answer| kind.accepts(answer));
        let answer = given.unwrap_or(&default).clone();
        if chooser.met.len() < MAX_LISTED || given.is_some() {
            chooser.met.push(Choice { name, kind, answer: answer.clone(), default, span, step });
        }
        answer
    }

    pub(super) fn choose_flag(&mut self, topic: &str, span: Span, default: bool) -> bool {
        self.ask(topic, span, ChoiceKind::Flag, default.to_string()) == "true"
    }

    pub(super) fn choose_to_unwind(&mut self, span: Span, default: bool) -> bool {
        self.ask("unwind", span, ChoiceKind::Unwind, default.to_string()) == "true"
    }

    /// A value of type `ty` that comes from outside the program.
    pub(super) fn make_up(&mut self, topic: &str, span: Span, ty: TypeId) -> Flow<Datum> {
        self.parts(ty)?.iter().map(|part| self.make_up_word(topic, span, part.zero)).collect()
    }

    pub(super) fn make_up_word(&mut self, topic: &str, span: Span, like: Word) -> Flow<Word> {
        let count = self.chooser.countdown(self.code().view.function.place(span));
        let is_awaited = self.code().awaited_zeros.contains(&span);
        let word = match self.module.types[like.ty] {
            Type::Int(1) => {
                let default = count > 0 && !(self.steps == 0 && is_awaited);
                like.with(self.choose_flag(topic, span, default).into())
            }
            Type::Int(_) => {
                let answer = self.ask(topic, span, ChoiceKind::Integer, count.to_string());
                like.with(answer.parse::<i128>().expect("it was accepted") as u128)
            }
            Type::Float(FloatKind::Float | FloatKind::Double) => {
                let answer = self.ask(topic, span, ChoiceKind::Float, count.to_string());
                like.with_float(answer.parse().expect("it was accepted"))
            }
            Type::Ptr(_) => {
                // A list must end somewhere, but only a loop that looks for the end can bear a null.
                let ends_list = count == 0 && is_awaited;
                let default = if ends_list { "null" } else { "new" };
                match &*self.ask(topic, span, ChoiceKind::Pointer, default.into()) {
                    "null" => like.with(0),
                    answer => self.outside_pointer(like, answer == "same"),
                }
            }
            _ => return not_modelled("a floating-point type other than `float` and `double`"),
        };
        // The arguments are the run's input, and a pointer's bits are nobody's.
        Ok(Word { is_made_up: self.steps > 0 && !self.module.types.is_pointer(like.ty), ..word })
    }

    /// What a function with a `noalias` result gives.
    pub(super) fn make_up_allocation(
        &mut self,
        topic: &str,
        span: Span,
        like: Word,
        may_fail: bool,
    ) -> Word {
        let fails =
            may_fail && self.ask(topic, span, ChoiceKind::Allocation, "new".into()) == "null";
        if fails { like.with(0) } else { self.outside_pointer(like, false) }
    }

    /// A pointer to a new object or, if `reuse`, to the newest one that there is.
    fn outside_pointer(&mut self, like: Word, reuse: bool) -> Word {
        let kind = if self.is_managed(like) { ObjectId::Heap } else { ObjectId::Foreign };
        let newest = self.memory.all(kind).next_back().filter(|_| reuse);
        like.pointing_at(newest.unwrap_or_else(|| self.memory.allocate(kind)), self.epoch())
    }
}
