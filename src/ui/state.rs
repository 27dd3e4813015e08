//! All that the user has chosen. The text itself stays in the editor.

use std::rc::Rc;

use yew::prelude::*;

use super::editors::Pane;
use super::engine::Version;
use super::panels::run;
use super::playground::Cursor;
use super::route::Route;
use crate::api::page::Show;

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub version: Version,
    /// Counts the times that the whole text was replaced.
    pub edition: u32,
    pub route: Route,
    /// What the After pane is asked to show.
    pub show: Show,
    /// Components read it through `Playground::cursor`.
    pub cursor: Option<Cursor>,
    /// The offset that the text was scrolled to when it was opened.
    pub opening: u32,
    /// The function that a link asks to be scrolled to.
    pub wanted_function: Option<String>,
    /// The pane in sight where there is room for one only.
    pub tab: Pane,
    /// The panels start open, but closed when embedded; the user has changed that.
    pub dock_toggled: bool,
    pub notice: Option<Notice>,
    pub run: run::Position,
}

/// A message that stays until it is dismissed or the text changes.
#[derive(Clone, PartialEq)]
pub struct Notice {
    /// IR stands in backticks.
    pub text: String,
    /// A button's label, and what it does.
    pub action: Option<(&'static str, Callback<()>)>,
}

impl State {
    pub fn edited(&mut self, cursor: Option<Cursor>) {
        self.version.revision += 1;
        self.route.document = self.route.document.edited();
        self.show.focus = cursor.map_or(0, |cursor| cursor.spot.source.from);
        (self.cursor, self.notice) = (cursor, None);
    }

    pub fn replaced(&mut self) {
        self.edited(None);
        self.edition += 1;
        self.run = run::Position::default();
        (self.opening, self.wanted_function) = (0, None);
    }
}

impl Reducible for State {
    type Action = Box<dyn FnOnce(&mut State)>;

    fn reduce(mut self: Rc<Self>, change: Self::Action) -> Rc<Self> {
        change(Rc::make_mut(&mut self));
        self
    }
}
