//! How the panel's parts change the run that is shown.

use yew::Callback;

use crate::ui::playground::Playground;
use crate::ui::state::RunPosition;

/// After a change the panel stays with its function.
#[derive(Clone, PartialEq)]
pub struct RunControl {
    pub playground: Playground,
    /// What is shown, with its function named and its step within the run.
    pub position: RunPosition,
}

impl RunControl {
    pub fn callback<E>(&self, change: impl Fn(&mut RunPosition, E) + 'static) -> Callback<E> {
        let position = self.position.clone();
        self.playground.updater(move |state, event| {
            state.run = position.clone();
            change(&mut state.run, event);
        })
    }
}
