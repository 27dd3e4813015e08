//! What every component can see and do.

use std::rc::Rc;

use js_sys::JsString;
use yew::prelude::*;

use super::editors::{Editors, Pane, Reveal};
use super::engine::{Answer, Client};
use super::navigation::Navigator;
use super::route::Route;
use super::state::{Notice, State};
use crate::api::page::{Checked, Extent, Mark, MarkKind, Row, View};
use crate::api::{FunctionSummary, Place, Settings};

/// A place that both panes can show.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub source: Extent,
    /// An instruction of the rewritten body, to tell apart those that have one source.
    pub inst: Option<u32>,
}

impl From<Place> for Spot {
    fn from(place: Place) -> Spot {
        Spot { source: Extent { from: place.start, to: place.end }, inst: None }
    }
}

/// What the cursor is on.
#[derive(Clone, Copy, PartialEq)]
pub struct Cursor {
    pub pane: Pane,
    /// In the Before pane the cursor's own offset, in the After pane the source of its row.
    pub spot: Spot,
    /// The value named there, by its row in the tables of its function's body.
    pub local: Option<u32>,
}

impl Cursor {
    pub fn new(view: &View, pane: Pane, at: u32) -> Cursor {
        let row = view.rows.iter().find(|row| at <= row.output.to).filter(|_| pane == Pane::After);
        let spot = match row {
            Some(row) => Spot { source: row.source, inst: row.inst },
            None => Spot { source: Extent { from: at, to: at }, inst: None },
        };
        let annotations = if pane == Pane::Before { &view.before } else { &view.after };
        let named = annotations.occurrences.iter().find(|named| named.extent.touches(at));
        Cursor { pane, spot, local: named.map(|named| named.local) }
    }
}

#[derive(Clone)]
pub struct Playground {
    pub state: UseReducerHandle<State>,
    pub editors: Editors,
    pub client: Rc<Client>,
    pub navigator: Rc<Navigator>,
    pub checked: Answer<Checked>,
    /// What the panes show.
    pub view: Rc<View>,
    /// `view` is of an older text, and a newer one is being worked out or cannot be had.
    pub view_is_stale: bool,
    /// Something that the verdict or the panes wait for is still being worked out.
    pub is_busy: bool,
}

impl PartialEq for Playground {
    fn eq(&self, other: &Self) -> bool {
        (&self.state, &self.checked) == (&other.state, &other.checked)
            && Rc::ptr_eq(&self.view, &other.view)
            && (self.view_is_stale, self.is_busy) == (other.view_is_stale, other.is_busy)
    }
}

#[hook]
pub fn use_playground() -> Playground {
    use_context().expect("the app provides it")
}

impl Playground {
    pub fn update(&self, change: impl FnOnce(&mut State) + 'static) {
        self.state.dispatch(Box::new(change));
    }

    /// An event handler that is given the playground.
    pub fn callback<E>(&self, handle: impl Fn(&Playground, E) + 'static) -> Callback<E> {
        let playground = self.clone();
        Callback::from(move |event| handle(&playground, event))
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings) + 'static) {
        self.update(|state| {
            change(Rc::make_mut(&mut state.version.settings));
            // The instruction that it was on may be no more.
            state.cursor.take_if(|cursor| cursor.pane == Pane::After);
        });
    }

    /// Goes to another address, as a link does. Back returns to this one, with its text.
    pub fn navigate(&self, route: Route) {
        self.navigator.push(route);
    }

    pub fn notify(&self, text: impl Into<String>) {
        let notice = Notice { text: text.into(), action: None };
        self.update(|state| state.notice = Some(notice));
    }

    /// Replaces the text, says `what_happened`, and offers to undo it.
    pub fn replace_text(&self, text: impl Into<JsString>, what_happened: impl Into<String>) {
        if self.editors.replace_text(&text.into()) {
            self.offer_undo(what_happened);
        }
    }

    /// To follow a change of the text that the user did not type.
    pub fn offer_undo(&self, what_happened: impl Into<String>) {
        let editors = self.editors.clone();
        let undo = Callback::from(move |()| editors.undo());
        let notice = Notice { text: what_happened.into(), action: Some(("Undo", undo)) };
        self.update(|state| state.notice = Some(notice));
    }

    pub fn cursor(&self) -> Option<Cursor> {
        // While typing, the view that names the value under the cursor comes later than the cursor.
        self.state.cursor.map(|cursor| match cursor.pane {
            Pane::Before => Cursor::new(&self.view, Pane::Before, cursor.spot.source.from),
            Pane::After => cursor,
        })
    }

    /// The function in view: the last that begins on or before the cursor's line, else the first.
    pub fn function(&self) -> Option<&FunctionSummary> {
        let functions = &self.checked.reply.as_ref()?.functions;
        let at = self.state.cursor.map_or(self.state.opening, |cursor| cursor.spot.source.from);
        let line = self.editors.line_at(at);
        functions.iter().rfind(|function| function.place.line <= line).or(functions.first())
    }

    /// Scrolls to `function` and makes it the function in view.
    pub fn show_function(&self, function: &FunctionSummary) {
        self.editors.move_cursor(function.place.start);
        self.editors.reveal(function.place.start, Reveal::Start);
    }

    /// Puts the cursor on `spot` in the Before pane and scrolls to it. The focus stays where it is.
    pub fn jump_to(&self, spot: Spot) {
        self.editors.move_cursor(spot.source.from);
        self.reveal(spot);
    }

    /// Scrolls both panes to `spot`, unless it is in sight. The cursor stays where it is.
    pub fn reveal(&self, spot: Spot) {
        self.editors.reveal(spot.source.from, Reveal::Center);
    }

    /// The rows of the After pane that show `spot`.
    fn rows_of(&self, spot: Spot) -> impl Iterator<Item = &Row> {
        self.view.rows.iter().filter(move |row| {
            let is_meant = if spot.inst.is_some() { row.inst == spot.inst } else { row.level };
            is_meant && row.source.touches(spot.source.from)
        })
    }
}

/// Marks `spots` in both panes for as long as the component is mounted. `layer` names the caller.
#[hook]
pub fn use_marks(layer: &'static str, spots: Vec<(Spot, MarkKind)>) {
    let playground = use_playground();
    use_effect_with((spots, Rc::as_ptr(&playground.view)), move |(spots, _)| {
        let before = spots.iter().map(|&(spot, kind)| Mark::new(spot.source, kind));
        let after = spots.iter().flat_map(|&(spot, kind)| {
            playground.rows_of(spot).map(move |row| Mark::new(row.output, kind))
        });
        playground.editors.set_marks(Pane::Before, layer, before.collect());
        playground.editors.set_marks(Pane::After, layer, after.collect());
        move || {
            for pane in [Pane::Before, Pane::After] {
                playground.editors.set_marks(pane, layer, Vec::new());
            }
        }
    });
}
