//! Holds the state, and tells those who watch it of each change.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::state::State;

pub type Watcher = dyn Fn(&State);

#[derive(Default)]
pub struct Store {
    state: RefCell<Rc<State>>,
    watchers: RefCell<Vec<Weak<Watcher>>>,
}

impl Store {
    pub fn state(&self) -> Rc<State> {
        self.state.borrow().clone()
    }

    /// `change` must not call the editors, whose events come back here.
    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(Rc::make_mut(&mut self.state.borrow_mut()));
        let state = self.state();
        self.watchers.borrow_mut().retain(|it| it.upgrade().map(|watch| watch(&state)).is_some());
    }

    /// Calls `watcher` after each update, until it is dropped.
    pub fn watch(&self, watcher: &Rc<Watcher>) {
        self.watchers.borrow_mut().push(Rc::downgrade(watcher));
    }
}
