//! What the values of a running function are called.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::ir::{FunctionId, FunctionView, LocalName, Value};
use crate::syntax::{Excerpts, value_text};

#[derive(Default)]
pub struct Names<'a>(RefCell<FxHashMap<FunctionId, Excerpts<'a>>>);

impl<'a> Names<'a> {
    /// The user's own values as they were written, and inserted ones as they are printed. Printing
    /// renumbers, so the nameless copy of `%3` is called `%3'`, and never by another value's number.
    pub fn of(&self, view: FunctionView<'a>, value: Value) -> String {
        let subject = view.body.definition(value).and_then(|inst| inst.origin?.subject);
        match (view.body.name_of(value), subject) {
            (LocalName::Numbered(_), _) => value_text(view, value),
            (LocalName::Anonymous, Some(subject @ (Value::Param(_) | Value::Inst(_))))
                if view.body.name_of(subject) != LocalName::Anonymous =>
            {
                value_text(view, subject) + "'"
            }
            _ => {
                let mut known = self.0.borrow_mut();
                known.entry(view.id).or_insert_with(|| Excerpts::new(view)).name(value)
            }
        }
    }
}
