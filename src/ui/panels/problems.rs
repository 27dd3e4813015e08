//! The list of findings.

use web_sys::Element;
use yew::prelude::*;

use super::explanation::Explanation;
use super::run::ShowMe;
use crate::api::page::{Checked, Counts, MarkKind};
use crate::api::{Diagnostic, Fix, Label, Place, Verdict};
use crate::ui::documents::route::Panel;
use crate::ui::editors::Pane;
use crate::ui::engine::Answer;
use crate::ui::lessons::{AllowedFixes, Invitation};
use crate::ui::marks::use_numbered_marks;
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::widgets::{Icon, count, finding_icon, prose, source_line, use_element};

fn counts(answer: &Answer<Checked>) -> Counts {
    answer.reply.as_ref().map(|checked| checked.counts).unwrap_or_default()
}

/// For the panel's tab. As in the verdict, a note is no problem, unless it makes a function unsure.
#[component]
pub fn ProblemCount() -> Html {
    let Counts { errors, warnings, doubts, notes, .. } =
        use_selected(|state| counts(&state.checked));
    html! {
        if errors + warnings + doubts > 0 {
            <span class="badge">{ errors + warnings + doubts }</span>
        } else if notes > 0 {
            <span class="note" role="img" aria-label="Notes only" title={count(notes, "note")}>{ Icon::NOTE.html() }</span>
        }
    }
}

/// Opens the finding after the cursor, or the one before it, and goes round at either end.
pub fn step_to_problem(playground: &Playground, forward: bool) -> Option<()> {
    let state = playground.state();
    let diagnostics = &state.checked.current()?.diagnostics;
    // Findings in one place go by their index.
    let here = state.cursor().map(|cursor| {
        let at = cursor.spot.source.from;
        let is_here = |&open: &usize| diagnostics.get(open).is_some_and(|it| it.place.start == at);
        (at, state.open_problem.0.filter(is_here))
    });
    let all = diagnostics.iter().enumerate().map(|(index, it)| (it.place.start, Some(index)));
    let (_, index) = match forward {
        true => all.min_by_key(|&it| (Some(it) <= here, it))?,
        false => all.max_by_key(|&it| (Some(it) < here, it))?,
    };
    playground.open_panel(Panel::Problems);
    playground.update(|state| state.open_problem.0 = index);
    go_to(playground, diagnostics[index?].place);
    Some(())
}

/// A click leads to the finding. Once there, it closes and opens the details.
fn choose(playground: &Playground, index: usize, place: Place) {
    playground.update(|state| {
        let is_there = state.cursor.is_some_and(|cursor| cursor.spot.source.from == place.start);
        let closes = is_there && state.open_problem.0 == Some(index);
        state.open_problem.0 = (!closes).then_some(index);
    });
    go_to(playground, place);
}

#[component]
pub fn ProblemsPanel() -> Html {
    let playground = use_playground();
    let (answer, open) = use_selected(|state| (state.checked.clone(), state.open_problem.0));
    let list = use_element(open, |list| {
        let item = list.query_selector(".open").ok().flatten();
        item.zip(list.parent_element()).inspect(|(item, panel)| bring_into_sight(item, panel));
    });
    let is_explained = use_selected(|state| state.is_explained);
    let diagnostics = answer.reply.as_ref().map_or(&[][..], |checked| &checked.diagnostics);

    let marked = answer.current().and_then(|checked| checked.diagnostics.get(open?));
    let labels = marked.iter().flat_map(|diagnostic| &diagnostic.labels);
    use_numbered_marks(
        "labels",
        MarkKind::Related,
        labels.map(|it| (it.place.into(), it.step)).collect(),
    );

    let item = |(index, diagnostic): (usize, &Diagnostic)| {
        let (place, is_open) = (diagnostic.place, open == Some(index));
        let onclick = playground.callback(move |playground, _| choose(playground, index, place));
        html! {
            <li class={classes!("problem", is_open.then_some("open"))}>
                <button class="summary" aria-expanded={is_open.to_string()} {onclick}>
                    { finding_icon(diagnostic) }
                    <span class="message">{ prose(&diagnostic.message) }{ source_line(&diagnostic.debug) }</span>
                    <span class="code">{ &diagnostic.code }</span>
                    <span class="place">{ format!("{}:{}", place.line, place.column) }</span>
                </button>
                if is_open { { details(&playground, diagnostic, answer.current().is_some(), is_explained) } }
            </li>
        }
    };
    let Counts { errors, warnings, doubts, notes, .. } = counts(&answer);
    let unlisted = errors + warnings + doubts + notes - diagnostics.len();
    html! {
        <div ref={list} class="problems" data-testid="problems">
            <ul>{ for diagnostics.iter().enumerate().map(item) }</ul>
            if unlisted > 0 {
                <p class="aside">{ prose(&format!("{unlisted} more are not listed. `statepoint check` prints them all.")) }</p>
            }
            if diagnostics.is_empty() && answer.reply.is_some() {
                <p class="empty">{ "Nothing to report. Put the cursor on a value to follow it through the rewrite." }</p>
                <Invitation />
            }
            { answer.reply.as_deref().map(assumptions) }
        </div>
    }
}

/// What "safe" takes on trust, wherever that word is used.
fn assumptions(checked: &Checked) -> Html {
    html! {
        if checked.functions.iter().any(|it| it.verdict == Some(Verdict::Safe)) {
            <details class="assumptions">
                <summary>{ "What “safe” assumes" }</summary>
                <ul>{ for checked.assumptions.iter().map(|it| html! { <li>{ it }</li> }) }</ul>
            </details>
        }
    }
}

/// Scrolls no further than it must, and never the page that holds an embedded playground.
fn bring_into_sight(item: &Element, panel: &Element) {
    let [inner, outer] = [item, panel].map(Element::get_bounding_client_rect);
    let down = (inner.bottom() - outer.bottom()).max(0.0).min(inner.top() - outer.top());
    panel.set_scroll_top(panel.scroll_top() + down as i32);
}

fn go_to(playground: &Playground, place: Place) {
    playground.update(|state| state.tab = Pane::Before);
    playground.jump_to(place.into());
}

fn details(
    playground: &Playground,
    diagnostic: &Diagnostic,
    is_current: bool,
    is_shown: bool,
) -> Html {
    let label = |label: &Label| {
        let place = label.place;
        let onclick = playground.callback(move |playground, _| go_to(playground, place));
        html! {
            <li>
                <button {onclick}>
                    if let Some(step) = label.step { <span class="step">{ step }</span> }
                    <span class="place">{ format!("line {}", place.line) }</span>
                    <span>{ prose(&label.message) }{ source_line(&label.debug) }</span>
                </button>
            </li>
        }
    };
    let fix = |fix: &Fix| {
        let Fix { title, edits } = fix.clone();
        let (revision, at) = (playground.state().version.revision, diagnostic.place.start);
        let onclick = playground.callback(move |playground, event: MouseEvent| {
            // The second click of a double click falls on the fix of the next problem.
            if event.detail() > 1 {
                return;
            }
            // An edit makes the cursor's function the one in view, and that must be the mended one.
            playground.editors.move_cursor(Pane::Before, at);
            if !playground.edit(revision, &edits) {
                return;
            }
            // The button is about to go. A tap must not bring up a phone's keyboard.
            if event.detail() == 0 {
                playground.editors.focus(Pane::Before);
            }
            playground.offer_undo(format!("Applied: {title}."));
        });
        // The edits of an older text would land in the wrong places.
        html! { <button class="button outlined fix" disabled={!is_current} {onclick}>{ Icon::FIX.html() }<span>{ prose(&fix.title) }</span></button> }
    };
    let mut labels: Vec<_> = diagnostic.labels.iter().collect();
    labels.sort_by_cached_key(|label| label.step.unwrap_or(label.place.start));
    let example = diagnostic.example.clone().map(|module| {
        playground.callback(move |playground, _| {
            playground.replace_text(&*module, "The example has replaced your text.")
        })
    });
    html! {
        <div class="details">
            if !labels.is_empty() {
                <ol class="labels">{ for labels.into_iter().map(label) }</ol>
            }
            <div class="advice">
                <div class="actions">
                    <AllowedFixes fixes={diagnostic.fixes.clone()} buttons={Vec::from_iter(diagnostic.fixes.iter().map(fix))} />
                    <ShowMe finding={diagnostic.clone()} />
                    if let Some(onclick) = example { <button class="button outlined" {onclick}>{ "Open an example" }</button> }
                    <button class="button outlined" aria-expanded={is_shown.to_string()} onclick={playground.updater(|state, _| state.is_explained ^= true)}>
                        { "Explain" }
                    </button>
                </div>
                for help in &diagnostic.help { <p>{ prose(help) }</p> }
            </div>
            if is_shown { <Explanation code={diagnostic.code.clone()} /> }
        </div>
    }
}
