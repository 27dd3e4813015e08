//! Before and After.

use yew::prelude::*;

use super::editors::{Pane, Reveal};
use super::playground::{Playground, Spot, use_marks, use_playground};
use super::share::{DraftsMenu, PaneExports};
use super::stages::StagesButton;
use super::tidy::TidyButton;
use super::widgets::{Axis, Splitter, Switch, prose, use_lasting};
use crate::api::page::{Mark, MarkKind};
use crate::api::{Diagnostic, Severity};

/// In lines.
const SHORT_PREAMBLE: u32 = 20;
const DIM_AFTER_MS: u32 = 150;

#[component]
pub fn Panes() -> Html {
    let playground = use_playground();
    use_underlined_problems(playground.clone());
    use_opening_place(playground.clone());
    let editors = playground.editors.clone();
    use_effect_with(playground.state.tab, move |&tab| editors.catch_up(tab));
    use_marks(
        "cursor",
        playground.cursor().map(|at| (at.spot, MarkKind::Cursor)).into_iter().collect(),
    );

    let tab = |pane: Pane, label: &str| {
        let onclick = playground
            .callback(move |playground, _| playground.update(move |state| state.tab = pane));
        html! { <button class="tab" aria-pressed={(playground.state.tab == pane).to_string()} {onclick}>{ label }</button> }
    };
    let heading = |title: &str| {
        html! {
            <>
                <h2>{ title }</h2>
                <div class="pane-tabs" role="group" aria-label="Pane">
                    { tab(Pane::Before, "Before") }{ tab(Pane::After, "After") }
                </div>
            </>
        }
    };
    let class = |pane| classes!("pane", (playground.state.tab == pane).then_some("in-front"));
    let set_exact = playground
        .callback(|playground, exact| playground.update(move |state| state.show.exact = exact));
    let is_dimmed = use_lasting(playground.view_is_stale, DIM_AFTER_MS);
    let is_outdated = playground.view_is_stale && !playground.is_busy;
    html! {
        <div class="panes">
            <section class={class(Pane::Before)} aria-label="Before">
                <div class="pane-bar">
                    { heading("Before") }
                    <span class="aside">{ "your IR" }</span>
                    <div class="tools end">
                        <TidyButton />
                        if !playground.state.route.embed { <DraftsMenu /> }
                        <PaneExports pane={Pane::Before} />
                    </div>
                </div>
                <Editor pane={Pane::Before} />
            </section>
            <Splitter axis={Axis::Columns} property="--before" label="Width of the Before pane" initial={50} />
            <section class={classes!(class(Pane::After), is_dimmed.then_some("stale"))} aria-label="After">
                <div class="pane-bar">
                    { heading("After") }
                    if is_outdated && !playground.view.rows.is_empty() {
                        <span class="badge">{ "Last good result" }</span>
                    } else if let Some(why) = playground.function().and_then(|function| function.left_alone.as_ref()) {
                        <span class="aside" title={why.clone()}>{ prose(&briefly(why)) }</span>
                    } else {
                        <span class="aside">{ "rewrite-statepoints-for-gc" }</span>
                    }
                    <div class="tools end">
                        <StagesButton />
                        <Switch id="exact" label="Exact text" checked={playground.state.show.exact} onchange={set_exact} />
                        <PaneExports pane={Pane::After} />
                    </div>
                </div>
                <Editor pane={Pane::After} />
                if playground.view.rows.is_empty() && !playground.is_busy {
                    <p class="empty">{ "The rewritten functions appear here." }</p>
                }
            </section>
        </div>
    }
}

/// The bar has room for the reason, but not for the sentence that leads up to it.
fn briefly(why: &str) -> String {
    format!("Left alone: {}", why.split_once("`: ").map_or(why, |(_, reason)| reason))
}

#[derive(PartialEq, Properties)]
struct EditorProps {
    pane: Pane,
}

/// An element in which Yew renders nothing, for CodeMirror to fill.
#[component]
fn Editor(&EditorProps { pane }: &EditorProps) -> Html {
    let editors = use_playground().editors;
    let host = use_node_ref();
    use_effect_with(host.clone(), move |host| {
        editors.mount(pane, &host.cast().expect("it is rendered below"));
    });
    let id = if pane == Pane::Before { "source" } else { "output" };
    html! { <div ref={host} class="editor" data-testid={id} /> }
}

#[hook]
fn use_underlined_problems(playground: Playground) {
    use_effect_with(playground.checked.clone(), move |checked| {
        if let Some(checked) = checked.current() {
            let marks = checked.diagnostics.iter().filter_map(underline).collect();
            playground.editors.set_marks(Pane::Before, "problems", marks);
        }
    });
}

fn underline(diagnostic: &Diagnostic) -> Option<Mark> {
    let kind = match diagnostic.severity {
        Severity::Error => MarkKind::Error,
        Severity::Warning => MarkKind::Warning,
        Severity::Note => return None,
    };
    Some(Mark::new(Spot::from(diagnostic.place).source, kind).hint(&diagnostic.message))
}

/// A pasted file may open with pages of comments, so scroll to what there is to see in it.
#[hook]
fn use_opening_place(playground: Playground) {
    let opened = use_mut_ref(|| 0);
    use_effect_with(playground.checked.clone(), move |checked| {
        let Some(checked) = checked.current() else { return };
        let edition = playground.state.edition;
        if opened.replace(edition) == edition || playground.state.cursor.is_some() {
            return;
        }
        let wanted = playground.state.wanted_function.as_ref();
        if let Some(function) = checked.functions.iter().find(|it| Some(&it.name) == wanted) {
            return playground.show_function(function);
        }
        let finding = checked.diagnostics.first().filter(|first| first.severity != Severity::Note);
        let mut marks = playground.view.before.marks.iter().filter(|_| !playground.view_is_stale);
        let mut functions = checked.functions.iter().skip_while(|it| it.statepoints == 0);
        let (function, next) = (functions.next(), functions.next());
        // The panes may be showing a later function by now.
        let safepoint = marks
            .find(|mark| matches!(mark.kind, MarkKind::Safepoint | MarkKind::Statepoint))
            .filter(|mark| next.is_none_or(|next| mark.extent.from < next.place.start));
        let start = (finding.map(|found| found.place.start))
            .or(safepoint.map(|mark| mark.extent.from))
            .or(function.or(checked.functions.first()).map(|function| function.place.start))
            .unwrap_or(0);
        // A short text reads from its top, where a comment may say what it is about.
        let is_short = finding.is_none() && playground.editors.line_at(start) <= SHORT_PREAMBLE;
        playground.editors.reveal(if is_short { 0 } else { start }, Reveal::Opening);
        playground.update(move |state| state.opening = start);
    });
}
