//! What was taken for granted in order to read a snippet, and the one note that says so.

use crate::ir::IndexMap;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    Argument,
    Block,
    Token,
}

#[derive(Default)]
pub struct Assumptions(IndexMap<Assumption, Vec<Span>>);

impl Assumptions {
    pub fn record(&mut self, assumption: Assumption, span: Span) {
        self.0.entry(assumption).or_default().push(span);
    }
}
