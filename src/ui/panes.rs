//! Before and After.

use yew::prelude::*;

use super::cursor::{Cursor, Spot};
use super::dom::focus_soon;
use super::editors::{Pane, Reveal};
use super::marks::CursorAndProblemMarks;
use super::playground::{Playground, use_playground, use_selected};
use super::share::{DraftsMenu, ExportButtons, ExportKind, SHORT_PREAMBLE};
use super::stages::{StageBar, StagesButton};
use super::tidy::TidyButton;
use super::timeline::EarlierText;
use super::widgets::{Axis, Splitter, Switch, prose, use_element};
use crate::api::Severity;
use crate::api::page::{MarkKind, SceneCursor};

#[derive(PartialEq, Properties)]
pub struct PanesProps {
    /// The After pane has shown an older text for long enough to say so.
    pub is_dimmed: bool,
}

#[component]
pub fn Panes(&PanesProps { is_dimmed }: &PanesProps) -> Html {
    let playground = use_playground();
    let (front, embed, exact) =
        use_selected(|state| (state.tab, state.route.embed, state.show.exact));
    let is_empty = use_selected(|state| !state.is_busy && state.view.rows.is_empty());
    let parts = use_selected(|state| state.route.parts());
    let alone = parts.filter(|it| it.before != it.after);
    let front = alone.map_or(front, |it| if it.after { Pane::After } else { Pane::Before });
    let editors = playground.editors.clone();
    use_effect_with(front, move |&front| editors.catch_up(front));
    let is_hidden = use_selected(|state| state.route.display.hides_answers);
    use_effect_with((playground.clone(), is_hidden), |(playground, _)| show_question(playground));
    let opens = use_selected(|state| {
        (state.opening_line.is_none() && state.checked.current().is_some()).then_some(state.edition)
    });
    use_effect_with((playground.clone(), opens), |(playground, opens)| {
        if let Some(line) = opens.and_then(|_| scroll_to_opening(playground)) {
            playground.update(|state| state.opening_line = Some(line));
            playground
                .state()
                .wanted_scroll
                .inspect(|&to| playground.editors.reveal(to, Reveal::Middle));
        }
    });

    // For a log, the editor has the text after a pass, and the other pane the text before it.
    let titles = use_selected(|state| state.log_view().map(|view| view.titles.clone()));
    let [first, second] =
        if titles.is_some() { [Pane::After, Pane::Before] } else { [Pane::Before, Pane::After] };
    let tab = |pane: Pane, label: &str| {
        let onclick = playground.callback(move |playground, _| {
            playground.update(|state| state.tab = pane);
            // Each pane has its own pair of tabs, and this one is about to be hidden.
            focus_soon(".in-front .tab[aria-pressed=true]");
        });
        html! { <button class="tab" aria-pressed={(front == pane).to_string()} {onclick}>{ label }</button> }
    };
    let heading = |title: &str| {
        html! {
            <>
                <h2>{ title }</h2>
                <div class="pane-tabs" role="group" aria-label="Pane">
                    { tab(first, "Before") }{ tab(second, "After") }
                </div>
            </>
        }
    };
    let class = |pane| classes!("pane", (front == pane).then_some("in-front"));
    let set_exact = use_memo((), |()| playground.updater(|state, exact| state.show.exact = exact));
    html! {
        <div class="pane-area">
            <div class={classes!("panes", titles.is_some().then_some("of-log"))}>
                <CursorAndProblemMarks />
                if let Some([title, _]) = &titles {
                    <section class={class(Pane::After)} aria-label="Before">
                        <div class="pane-bar">{ heading(title) }</div>
                        <EarlierText />
                    </section>
                }
                <section class={class(Pane::Before)} aria-label={if titles.is_some() { "After" } else { "Before" }}>
                    <div class="pane-bar">
                        { heading(titles.as_ref().map_or("Before", |[_, title]| title)) }
                        if titles.is_none() { <span class="aside">{ "your IR" }</span> }
                        <div class="tools end">
                            <TidyButton />
                            if !embed { <DraftsMenu /> }
                            <ExportButtons kind={ExportKind::Source} />
                        </div>
                    </div>
                    <Editor pane={Pane::Before} />
                </section>
                <Splitter axis={Axis::Columns} property="--before" label="Width of the Before pane" initial={50} />
                <section class={classes!(class(Pane::After), is_dimmed.then_some("stale"))} aria-label="After">
                    <div class="pane-bar">
                        { heading("After") }
                        <AboutResult />
                        <div class="tools end">
                            <StagesButton />
                            <Switch id="exact" label="Exact text" checked={exact} onchange={&*set_exact} />
                            <ExportButtons kind={ExportKind::Rewritten} />
                        </div>
                    </div>
                    <Editor pane={Pane::After} />
                    if is_empty {
                        <p class="empty">{ "The rewritten functions appear here." }</p>
                    }
                </section>
            </div>
            <StageBar />
        </div>
    }
}

/// What the After pane shows, in a few words.
#[component]
fn AboutResult() -> Html {
    let outdated = use_selected(|state| {
        let is_held = !state.is_busy && state.view_is_stale && !state.view.rows.is_empty();
        is_held.then_some(if state.view.broken { "Earlier result" } else { "Last good result" })
    });
    let left_alone = use_selected(|state| {
        let function = state.function()?;
        let (_, reason) = state.view.left_alone.iter().find(|(name, _)| *name == function.name)?;
        Some((format!("Left alone: {reason}"), function.left_alone.clone()))
    });
    html! {
        if let Some(label) = outdated {
            <span class="badge">{ label }</span>
        } else if let Some((reason, title)) = left_alone {
            <span class="aside" {title}>{ prose(&reason) }</span>
        } else {
            <span class="aside">{ "rewrite-statepoints-for-gc" }</span>
        }
    }
}

#[derive(PartialEq, Properties)]
struct EditorProps {
    pane: Pane,
}

/// An element in which Yew renders nothing, for CodeMirror to fill.
#[component]
fn Editor(&EditorProps { pane }: &EditorProps) -> Html {
    let editors = use_playground().editors;
    let host = use_element((), move |host| editors.mount(pane, &host));
    let id = if pane == Pane::Before { "source" } else { "output" };
    html! { <div ref={host} class="editor" data-testid={id} /> }
}

/// After comes and goes with the answers, which moves the line that was asked about.
fn show_question(playground: &Playground) {
    let state = playground.state();
    let starts = state.view.before.marks.iter().map(|mark| mark.extent.from);
    let opening =
        starts.filter(|&at| Some(playground.editors.line_at(at)) == state.opening_line).min();
    if let Some(at) = state.cursor.map(|cursor| cursor.spot.source.from).or(opening) {
        playground.editors.reveal(at, Reveal::Middle);
    }
}

fn restore(playground: &Playground, SceneCursor { source, after, inst, local }: SceneCursor) {
    let (editors, view) = (&playground.editors, playground.state().view.clone());
    editors.move_cursor(Pane::Before, source.from);
    editors.reveal(source.from, Reveal::Opening);
    if !after || source.from > source.to || source.to > editors.length() {
        return;
    }
    if let Some(row) = view.rows.iter().find(|row| row.shows(source.from, inst)) {
        let mut names =
            view.after.occurrences.iter().filter(|it| row.output.touches(it.extent.from));
        let named = names.find(|it| Some(it.local) == local);
        editors.move_cursor(Pane::After, named.map_or(row.output, |it| it.extent).from);
    }
    playground.set_cursor(Cursor { pane: Pane::After, spot: Spot { source, inst }, local });
}

/// A pasted file may open with pages of comments, so scroll to what there is to see in it. Gives
/// the line that decides the function in view.
fn scroll_to_opening(playground: &Playground) -> Option<u32> {
    let state = playground.state();
    let checked = state.checked.current()?;
    if state.cursor.is_some() {
        return Some(1);
    }
    if let Some(cursor) = state.wanted_cursor {
        restore(playground, cursor);
        return Some(1);
    }
    let wanted = state.wanted_function.as_ref();
    if let Some(function) = checked.functions.iter().find(|it| Some(&it.name) == wanted) {
        playground.show_function(function);
        return Some(1);
    }
    let finding = checked
        .diagnostics
        .first()
        .filter(|first| first.severity != Severity::Note || first.unsure);
    let mut marks = state.view.before.marks.iter().filter(|_| !state.view_is_stale);
    let mut functions = checked.functions.iter().skip_while(|it| it.statepoints == 0);
    let (function, next) = (functions.next(), functions.next());
    // The panes may be showing a later function by now.
    let safepoint = marks
        .find(|mark| {
            matches!(mark.kind, MarkKind::Poll | MarkKind::Safepoint | MarkKind::Statepoint)
        })
        .filter(|mark| next.is_none_or(|next| mark.extent.from < next.place.start));
    let start = (finding.map(|found| found.place.start))
        .or(safepoint.map(|mark| mark.extent.from))
        .or(function.or(checked.functions.first()).map(|function| function.place.start))
        .unwrap_or(0);
    let line = playground.editors.line_at(start);
    // A short text reads from its top, where a comment may say what it is about. An audience is told.
    let is_short = finding.is_none() && state.route.parts().is_none() && line <= SHORT_PREAMBLE;
    playground.editors.reveal(if is_short { 0 } else { start }, Reveal::Opening);
    Some(line)
}
