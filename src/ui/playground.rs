//! How a component reads the state, and all that it can do.

use std::rc::Rc;

use js_sys::JsString;
use yew::prelude::*;

use super::cursor::{Cursor, Spot};
use super::documents::display::SIZES;
use super::documents::route::{Panel, Route};
use super::dom::element;
use super::editors::{Editors, Pane, Reveal};
use super::engine::Client;
use super::navigation::Navigator;
use super::state::{Notice, State};
use super::storage;
use super::store::{Store, Watcher};
use crate::api::page::inspect::Target;
use crate::api::{Edit, FunctionSummary, MAX_PAGE_BYTES, Settings};

/// A handle that never changes, so holding it renders nothing.
#[derive(Clone)]
pub struct Playground {
    pub editors: Editors,
    pub client: Rc<Client>,
    pub navigator: Rc<Navigator>,
    store: Rc<Store>,
}

impl PartialEq for Playground {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.store, &other.store)
    }
}

#[hook]
pub fn use_playground() -> Playground {
    use_context().expect("the app provides it")
}

/// A part of the state. The component is rendered again when, and only when, that part changes.
#[hook]
pub fn use_selected<T, F>(select: F) -> T
where
    T: Clone + PartialEq + 'static,
    F: Fn(&State) -> T + 'static,
{
    let (store, redraw) = (use_playground().store, use_force_update());
    let selected = select(&store.state());
    let rendered = selected.clone();
    let watcher: Rc<Watcher> = Rc::new(move |state| {
        if select(state) != rendered {
            redraw.force_update();
        }
    });
    store.watch(&watcher);
    use_mut_ref(|| None).replace(Some(watcher));
    selected
}

impl Playground {
    pub fn new() -> Playground {
        let (editors, store) = (Editors::new(MAX_PAGE_BYTES), Rc::<Store>::default());
        store.update(|state| {
            let Route { embed, display, .. } = Route::current();
            (state.route.embed, state.route.display) = (embed, display);
            // A frame looks as its host chose.
            let stored = |key| storage::get(key).filter(|_| !embed);
            let size = stored("text-size").and_then(|size| size.parse().ok());
            state.preferred.size = size.filter(|size| SIZES.contains(size));
            state.preferred.theme = stored("theme").and_then(|name| name.parse().ok());
        });
        let navigator = Navigator::new(editors.clone(), store.clone()).into();
        Playground { client: Client::new(editors.clone()).into(), editors, navigator, store }
    }

    /// The state as it is now, for handlers and effects. Rendering uses [`use_selected`].
    pub fn state(&self) -> Rc<State> {
        self.store.state()
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        self.store.update(change);
    }

    /// An event handler that is given the playground.
    pub fn callback<E>(&self, handle: impl Fn(&Playground, E) + 'static) -> Callback<E> {
        let playground = self.clone();
        Callback::from(move |event| handle(&playground, event))
    }

    /// An event handler that only changes the state.
    pub fn updater<E>(&self, change: impl Fn(&mut State, E) + 'static) -> Callback<E> {
        self.callback(move |playground, event| playground.update(|state| change(state, event)))
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        self.update(|state| {
            change(Rc::make_mut(&mut state.version.settings));
            // The instruction that it was on may be no more.
            state.cursor.take_if(|cursor| cursor.pane == Pane::After);
        });
    }

    pub fn notify(&self, text: impl Into<String>) {
        self.update(|state| state.notice = Some(Notice::new(text)));
    }

    /// Replaces the text, says `what_happened`, and offers to undo it.
    pub fn replace_text(&self, text: impl Into<JsString>, what_happened: impl Into<String>) {
        if self.editors.replace_text(&text.into()) {
            self.offer_undo(what_happened);
        }
    }

    /// Makes `edits` if the text is still the `revision` that they were worked out for, and tells so.
    pub fn edit(&self, revision: u32, edits: &[Edit]) -> bool {
        let is_current = self.state().version.revision == revision;
        if is_current {
            self.editors.edit(edits);
        }
        is_current
    }

    /// To follow a change of the text that the user did not type.
    pub fn offer_undo(&self, what_happened: impl Into<String>) {
        let action = Some(("Undo", self.callback(|playground, ()| playground.editors.undo())));
        self.update(|state| state.notice = Some(Notice { text: what_happened.into(), action }));
    }

    pub fn open_panel(&self, panel: Panel) {
        self.update(|state| {
            (state.route.panel, state.dock_toggled) = (panel, state.route.embed);
            state.route.display.parts.iter_mut().for_each(|parts| parts.panel = true);
        });
    }

    pub fn focus_panel(&self, panel: Panel) {
        self.open_panel(panel);
        element(&panel.tab_id()).and_then(|tab| tab.focus().ok());
    }

    /// Records what the cursor is on. The editors' own cursors stay where they are.
    pub fn set_cursor(&self, cursor: Cursor) {
        let line = self.editors.line_at(cursor.spot.source.from);
        self.update(|state| (state.cursor, state.cursor_line) = (Some(cursor), line));
    }

    /// Scrolls to `function` and makes it the function in view.
    pub fn show_function(&self, function: &FunctionSummary) {
        self.editors.move_cursor(Pane::Before, function.place.start);
        self.editors.reveal(function.place.start, Reveal::Start);
    }

    /// Puts the cursor on `spot` in the Before pane and scrolls to it. The focus stays where it is.
    pub fn jump_to(&self, spot: Spot) {
        self.editors.move_cursor(Pane::Before, spot.source.from);
        self.editors.reveal(spot.source.from, Reveal::Center);
    }

    /// Makes `target` what the cursor is on, and brings it into sight.
    pub fn follow(&self, Target { source, in_output, inst, local }: Target) {
        let pane = if in_output { Pane::After } else { Pane::Before };
        self.jump_to(Spot { source, inst });
        self.set_cursor(Cursor { pane, spot: Spot { source, inst }, local });
        self.update(|state| {
            // It may be made by a later stage than the one that is shown.
            let is_shown = inst.is_none() || state.view.rows.iter().any(|row| row.inst == inst);
            (state.tab, state.show.stage) = (pane, state.show.stage.filter(|_| is_shown));
        });
    }
}
