//! All that the page shows, as plain data. The text itself stays in the editor.

use std::rc::Rc;

use by_address::ByAddress;
use wasm_bindgen::JsValue;
use yew::Callback;

use super::cursor::{Cursor, Spot};
use super::documents::display::{Display, PRESENTING_SIZE, Theme, USUAL_SIZE};
use super::documents::route::Route;
use super::editors::Pane;
use super::engine::{Answer, Version};
use crate::api::FunctionSummary;
use crate::api::page::inspect::Target;
use crate::api::page::{Checked, GivenMap, LogView, ReadLog, SceneCursor, Show, View};
use crate::api::run::Setup;
use crate::share::workspace::SaveStatus;

#[derive(Clone, Default)]
pub struct State {
    // The open document.
    pub route: Route,
    pub version: Version,
    /// Counts the times that the whole text was replaced.
    pub edition: u32,
    /// `Refused` if any document of this tab is, else that of the open one.
    pub save_status: SaveStatus,
    /// The log that the text was taken from, or that is being read.
    pub log: Option<OpenLog>,

    // The user's place in it.
    /// Read it through [`State::cursor`].
    pub cursor: Option<Cursor>,
    pub cursor_line: u32,
    /// The line that the text was scrolled to when it was opened. `None` until its first result.
    pub opening_line: Option<u32>,
    /// The function that a link asks to be scrolled to.
    pub wanted_function: Option<String>,
    /// Where a link asks for the cursor, and the offset that it asks to be scrolled to.
    pub wanted_cursor: Option<SceneCursor>,
    pub wanted_scroll: Option<u32>,
    pub run: RunPosition,
    pub open_problem: OpenProblem,
    pub stack_map: StackMap,
    pub is_explained: bool,
    /// The one that the graph follows. It stays chosen while the cursor is on something else.
    pub pointer: Option<String>,

    // The layout.
    /// What the After pane is asked to show.
    pub show: Show,
    /// The pane in sight where there is room for one only.
    pub tab: Pane,
    /// The panels start open, but closed when embedded; the user has changed that.
    pub dock_toggled: bool,
    /// Whether the graph's edges run to the right, once the user has turned it.
    pub across: Option<bool>,
    /// The theme and the size that are remembered between visits.
    pub preferred: Display,
    pub is_making_exercise: bool,
    pub notice: Option<Notice>,

    // The engine's results, which only [`State::receive`] sets.
    pub checked: Answer<Checked>,
    /// What the panes show.
    pub view: ByAddress<Rc<View>>,
    /// The focus was last set by an edit, so `view` shows the same place as it was before.
    is_typing: bool,
    /// `view` is of an older text, and a newer one is being worked out or cannot be had.
    pub view_is_stale: bool,
    /// Something that the verdict or the panes wait for is still being worked out.
    pub is_busy: bool,
}

#[derive(Clone, PartialEq)]
pub struct OpenLog {
    pub name: String,
    /// What the user has chosen.
    pub request: ReadLog,
    /// What is shown.
    pub view: Option<ByAddress<Rc<LogView>>>,
}

/// A message that stays until it is dismissed or the text changes.
#[derive(Clone, PartialEq)]
pub struct Notice {
    /// IR stands in backticks.
    pub text: String,
    /// A button's label, and what it does.
    pub action: Option<(&'static str, Callback<()>)>,
}

impl Notice {
    pub fn new(text: impl Into<String>) -> Notice {
        Notice { text: text.into(), action: None }
    }
}

/// Which run the Run panel shows, and how far it has come.
#[derive(Clone, Default, PartialEq)]
pub struct RunPosition {
    /// Until it names a function, the panel follows the cursor.
    pub setup: Setup,
    /// Any number past the end stands for the end.
    pub step: u64,
}

/// The real map that the Stack map panel shows.
#[derive(Clone, Default)]
pub struct StackMap {
    pub given: Option<GivenMap>,
    pub given_at: Version,
    /// A record of it, and the offset of the cursor at which it was picked from the list.
    pub picked: Option<(usize, u32)>,
    /// How many were given so far.
    pub count: u32,
    /// The version whose rewrite was downloaded from the panel, to be compiled.
    pub downloaded: Option<Version>,
}

impl State {
    pub fn give_map(&mut self, content: JsValue, is_of_own_rewrite: bool) {
        let map = &mut self.stack_map;
        map.count += 1;
        map.given = Some(GivenMap { serial: map.count, content, is_of_own_rewrite });
        (map.given_at, map.picked) = (self.version.clone(), None);
    }

    /// A record that was picked from the list gives way to the cursor.
    pub fn picked_record(&self) -> Option<(usize, u32)> {
        self.stack_map.picked.filter(|&(_, at)| at == self.target().source.from)
    }
}

/// The finding whose details show, by its index. At first that is the gravest.
#[derive(Clone, Copy, PartialEq)]
pub struct OpenProblem(pub Option<usize>);

impl Default for OpenProblem {
    fn default() -> OpenProblem {
        OpenProblem(Some(0))
    }
}

impl State {
    /// Follows each change of the text, once the cursor has been set.
    pub fn edited(&mut self) {
        self.version.revision += 1;
        self.show.focus = self.cursor.map_or(0, |cursor| cursor.spot.source.from);
        (self.notice, self.is_typing) = (None, true);
    }

    /// Follows a scroll to source that the view does not cover.
    pub fn scrolled(&mut self, to: u32) {
        (self.show.focus, self.is_typing) = (to, false);
    }

    /// Follows a change that left nothing of the old text.
    pub fn replaced(&mut self) {
        (self.cursor, self.opening_line, self.wanted_function) = (None, None, None);
        (self.run, self.open_problem, self.view) = Default::default();
        self.stack_map.given = None;
        (self.wanted_cursor, self.wanted_scroll) = (None, None);
        self.log = None;
        self.edition += 1;
        self.edited();
    }

    /// The last good view stays while what is being typed is broken.
    pub fn receive(&mut self, shown: Answer<View>, checked: Answer<Checked>) {
        let view = shown.current().cloned().map(ByAddress);
        let is_worth_keeping = self.is_typing && !self.view.rows.is_empty();
        if let Some(view) = view.clone().filter(|it| !(it.broken && is_worth_keeping)) {
            self.view = view;
        }
        self.view_is_stale = view.as_ref() != Some(&self.view);
        self.is_busy = self.edition == 0 || shown.is_pending || checked.is_pending;
        self.checked = match checked.failure.clone().or(shown.failure) {
            // Findings about an older text would mislead.
            failure @ Some(_) => Answer { failure, ..Answer::default() },
            None => checked,
        };
    }

    pub fn theme(&self) -> Theme {
        self.route.display.theme.or(self.preferred.theme).unwrap_or_default()
    }

    pub fn text_size(&self) -> u32 {
        let display = self.route.display;
        let presenting = display.is_presenting.then_some(PRESENTING_SIZE);
        display.size.or(presenting).or(self.preferred.size).unwrap_or(USUAL_SIZE)
    }

    /// By how much pictures grow with the text.
    pub fn scale(&self) -> f64 {
        f64::from(self.text_size()) / f64::from(USUAL_SIZE)
    }

    pub fn cursor(&self) -> Option<Cursor> {
        // While typing, the view that names the value under the cursor comes later than the cursor.
        self.cursor.map(|cursor| match cursor.pane {
            Pane::Before => Cursor::new(&self.view, Pane::Before, cursor.spot.source.from),
            _ => cursor,
        })
    }

    pub fn log_view(&self) -> Option<ByAddress<Rc<LogView>>> {
        self.log.as_ref()?.view.clone()
    }

    pub fn functions(&self) -> &[FunctionSummary] {
        self.checked.reply.as_ref().map_or(&[], |checked| &checked.functions)
    }

    /// The function in view: the last that begins on or before the cursor's line, else the first.
    pub fn function(&self) -> Option<&FunctionSummary> {
        let line = self.cursor.and(Some(self.cursor_line)).or(self.opening_line).unwrap_or(1);
        self.functions().iter().rfind(|it| it.place.line <= line).or(self.functions().first())
    }

    /// What to explain: what the cursor is on or, until it has been placed, the function in view.
    pub fn target(&self) -> Target {
        let Some(Cursor { pane, spot, local }) = self.cursor() else {
            let header = self.function().map(|function| Spot::from(function.place).source);
            return Target { source: header.unwrap_or_default(), ..Target::default() };
        };
        Target { source: spot.source, in_output: pane == Pane::After, inst: spot.inst, local }
    }
}
