//! The state as a link holds it, and back.

use js_sys::Uint8Array;

use super::cursor::Cursor;
use super::documents::route::Panel;
use super::editors::Pane;
use super::state::{OpenProblem, RunPosition, State};
use crate::api::page::{GivenMap, Scene, SceneCursor, SceneMap, SceneRun};
use crate::api::run::Setup;

/// What only a closed panel would show is left out. So are the scrolling and a real stack map,
/// which take work to find out.
pub fn scene_of(state: &State) -> Scene {
    let is_open = |panel| state.route.panel == panel;
    let cursor = |Cursor { pane, spot, local }| {
        let after = pane == Pane::After;
        SceneCursor { source: spot.source, after, inst: spot.inst, local: local.filter(|_| after) }
    };
    let problem = state.open_problem.0.map_or(u32::MAX, |index| index as u32);
    let has_run = is_open(Panel::Run) && state.run != RunPosition::default();
    Scene {
        stage: state.show.stage,
        exact: state.show.exact,
        after: state.tab == Pane::After,
        cursor: state.cursor.map(cursor),
        scroll: None,
        panel_closed: state.dock_toggled && !state.route.embed,
        problem: if is_open(Panel::Problems) { problem } else { 0 },
        explained: is_open(Panel::Problems) && state.is_explained,
        pointer: state.pointer.clone().filter(|_| is_open(Panel::Graph)),
        across: state.across.filter(|_| is_open(Panel::Graph)),
        run: has_run.then(|| run_of(&state.run)),
        map: None,
    }
}

/// `None` if there is none, or it has more than `most` bytes.
pub fn map_of(state: &State, most: usize) -> Option<SceneMap> {
    let GivenMap { content, is_of_own_rewrite, .. } = state.stack_map.given.as_ref()?;
    let bytes =
        content.as_string().map_or_else(|| Uint8Array::new(content).to_vec(), String::into_bytes);
    (bytes.len() <= most).then(|| SceneMap::new(&bytes, *is_of_own_rewrite, state.picked_record()))
}

pub fn run_of(RunPosition { setup, step }: &RunPosition) -> SceneRun {
    let Setup { function, as_written, choices } = setup.clone();
    SceneRun { function, as_written, choices, step: *step }
}

/// The cursor and the scrolling wait for the first result.
pub fn enter(state: &mut State, scene: Scene) {
    let Scene { stage, exact, after, cursor, scroll, panel_closed, .. } = scene;
    let Scene { problem, explained, pointer, across, run, map, .. } = scene;
    (state.show.stage, state.show.exact) = (stage, exact);
    state.show.focus = scroll.or(cursor.map(|it| it.source.from)).unwrap_or(0);
    state.tab = if after { Pane::After } else { Pane::Before };
    (state.wanted_cursor, state.wanted_scroll) = (cursor, scroll);
    state.dock_toggled =
        if state.route.embed { state.dock_toggled && !panel_closed } else { panel_closed };
    state.open_problem = OpenProblem((problem != u32::MAX).then_some(problem as usize));
    (state.is_explained, state.pointer, state.across) = (explained, pointer, across);
    if let Some(map) = map {
        state.give_map(Uint8Array::from(&map.bytes()[..]).buffer().into(), map.of_own_rewrite);
        state.stack_map.picked = map.record;
    }
    let run = run.unwrap_or_default();
    state.run = RunPosition { setup: run.setup(), step: run.step.min(SceneRun::END) };
}
