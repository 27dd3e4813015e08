//! Most lines of a rewritten function begin like an earlier one, so what they begin with is read once.

use std::cell::{Cell, RefCell};

use super::input::Input;
use crate::syntax::lexer::Token;

const MOST_KEPT: usize = 8;

/// What a rule gave lately. It must be one whose result depends on its text alone, and whose notes
/// count only the first time. That holds within one function that is read strictly.
pub struct Recall<T> {
    known: RefCell<Vec<Known<T>>>,
    oldest: Cell<usize>,
}

struct Known<T> {
    start: u32,
    /// The last token that the rule looked at, and did not take. It is a single mark.
    next: Token,
    end: u32,
    found: T,
}

impl<T> Default for Recall<T> {
    fn default() -> Self {
        Recall { known: RefCell::default(), oldest: Cell::default() }
    }
}

impl<T: Copy> Recall<T> {
    /// What was kept for the very text that `input` begins with.
    #[inline]
    pub fn find<'a>(&self, input: Input<'a>) -> Option<(Input<'a>, T)> {
        let (source, here) = (input.reader.source.as_bytes(), input.token.start);
        let (ahead, known) = (&source[here as usize..input.end as usize], self.known.borrow());
        let mut known = known.iter();
        let it =
            known.find(|it| ahead.starts_with(&source[it.start as usize..it.next.end as usize]))?;
        let moved = |offset: u32| offset - it.start + here;
        let token = Token { start: moved(it.next.start), end: moved(it.next.end), ..it.next };
        Some((Input { token, last_end: moved(it.end), ..input }, it.found))
    }

    /// Keeps what was read from `start` up to the opening parenthesis at `rest`.
    pub fn keep(&self, start: Input, rest: Input, found: T) {
        if start.is_lenient() || !rest.is("(") {
            return;
        }
        let new = Known { start: start.token.start, next: rest.token, end: rest.last_end, found };
        let mut known = self.known.borrow_mut();
        if known.len() < MOST_KEPT {
            return known.push(new);
        }
        known[self.oldest.replace((self.oldest.get() + 1) % MOST_KEPT)] = new;
    }
}
