//! Marks on the text of the two panes.

use yew::prelude::*;

use super::cursor::Spot;
use super::editors::Pane;
use super::playground::{use_playground, use_selected};
use crate::api::page::{Mark, MarkKind};

/// Marks `spots` in both panes for as long as the component is mounted. `layer` names the caller.
#[hook]
pub fn use_marks(layer: &'static str, kind: MarkKind, spots: Vec<Spot>) {
    use_numbered_marks(layer, kind, spots.into_iter().map(|spot| (spot, None)).collect());
}

/// Like [`use_marks`], with the number of a step beside each line that has one.
#[hook]
pub fn use_numbered_marks(layer: &'static str, kind: MarkKind, spots: Vec<(Spot, Option<u32>)>) {
    let (editors, is_needed) = (use_playground().editors, !spots.is_empty());
    let view = use_selected(move |state| is_needed.then(|| state.view.clone()));
    use_effect_with((spots, view), move |(spots, view)| {
        let mark = |extent, step| Mark { step, ..Mark::new(extent, kind) };
        let rows = view.iter().flat_map(|view| &view.rows);
        let after = rows.filter_map(|row| {
            spots
                .iter()
                .find(|(spot, _)| row.shows(spot.source.from, spot.inst))
                .map(|it| mark(row.output, it.1))
        });
        let before = spots.iter().map(|&(spot, step)| mark(spot.source, step));
        editors.set_marks(Pane::Before, layer, before.collect());
        editors.set_marks(Pane::After, layer, after.collect());
        move || {
            editors.set_marks(Pane::Before, layer, Vec::new());
            editors.set_marks(Pane::After, layer, Vec::new());
        }
    });
}

/// Underlines the problems and marks the cursor's lines. It renders nothing itself.
#[component]
pub fn CursorAndProblemMarks() -> Html {
    let editors = use_playground().editors;
    let checked = use_selected(|state| state.checked.clone());
    use_effect_with(checked, move |checked| {
        if let Some(checked) = checked.current() {
            let marks = checked.diagnostics.iter().filter_map(Mark::underline).collect();
            editors.set_marks(Pane::Before, "problems", marks);
        }
    });
    let spot = use_selected(|state| state.cursor().map(|cursor| cursor.spot));
    use_marks("cursor", MarkKind::Cursor, Vec::from_iter(spot));
    Html::default()
}
