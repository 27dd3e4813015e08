//! What is on the screen, as a link or a picture holds it.

use crate::api::page::{DrawFile, Look, PictureKind, Scene, SceneCursor, Share};
use crate::ui::cursor::Spot;
use crate::ui::documents::display::Parts;
use crate::ui::documents::display::Theme;
use crate::ui::documents::lessons;
use crate::ui::documents::route::{Document, Panel, Route};
use crate::ui::dom::prefers;
use crate::ui::playground::Playground;
use crate::ui::scene::{map_of, run_of, scene_of};
use crate::ui::state::State;

/// In lines. A text whose subject begins within them opens at its top.
pub const SHORT_PREAMBLE: u32 = 20;
/// A larger stack map would make a link too long to open.
const MAX_MAP_BYTES: usize = 256 << 10;

/// The current view, as a link to this copy of the page holds it.
pub fn current_view(state: &State) -> Share {
    let mut scene = scene_of(state);
    // To name a function is to put the cursor there, and a run follows the cursor.
    let is_free_run = state.route.panel == Panel::Run && state.cursor.is_none();
    let function = state.function().filter(|_| state.functions().len() > 1 && !is_free_run);
    let header = function.map(|it| Spot::at(it.place.start).source);
    scene.cursor.take_if(|cursor| {
        Some(*cursor) == header.map(|source| SceneCursor { source, ..Default::default() })
    });
    let panel = Some(state.route.panel).filter(|&panel| panel != Panel::default());
    let exercise = match &state.route.document {
        Document::Lesson(name) => lessons::find(name).ok().and_then(|it| it.exercise.clone()),
        _ => None,
    };
    Share {
        base: Route { embed: false, ..state.route.clone() }.base(),
        function: function.map(|function| function.name.clone()),
        panel: panel.map(|panel| <&str>::from(panel).to_owned()),
        scene,
        exercise,
    }
}

/// With where the text is scrolled to, which only the editors know, and a real stack map.
pub fn view_on_screen(playground: &Playground) -> Share {
    let state = playground.state();
    let opening = state.opening_line.filter(|&line| line > SHORT_PREAMBLE);
    let line = state.cursor.and(Some(state.cursor_line)).or(opening).unwrap_or(1);
    let mut view = current_view(&state);
    view.scene.scroll = playground.editors.scrolled_from(line);
    if state.route.panel == Panel::StackMap {
        view.scene.map = map_of(&state, MAX_MAP_BYTES);
    }
    view
}

pub fn is_on_disk(view: &Share) -> bool {
    view.base.starts_with("file:")
}

/// `across` is how the graph runs on the screen, where that is known.
pub fn picture_of(state: &State, kind: PictureKind, across: Option<bool>) -> DrawFile {
    let (display, scene) = (state.route.display, scene_of(state));
    let is_run = kind == PictureKind::Run;
    let run = if is_run { Some(run_of(&state.run)) } else { scene.run.clone() };
    let function = state.function().filter(|_| !is_run || state.cursor.is_some());
    let parts = state.route.parts().filter(|it| it.before || it.after).unwrap_or(Parts::ALL);
    let look = Look {
        is_dark: match state.theme() {
            Theme::System => prefers("color-scheme: dark"),
            theme => theme == Theme::Dark,
        },
        hides_answers: display.hides_answers,
        short_types: display.short_types,
        before: parts.before,
        after: parts.after,
    };
    let map = (kind == PictureKind::Stackmap).then(|| map_of(state, usize::MAX)).flatten();
    let scene = Scene {
        run,
        map,
        across: across.or(state.across),
        pointer: state.pointer.clone(),
        ..scene
    };
    DrawFile { kind, function: function.map(|it| it.name.clone()), scene, look }
}
