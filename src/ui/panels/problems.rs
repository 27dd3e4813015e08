//! The list of findings.

use yew::prelude::*;

use super::explanation::Explanation;
use super::run::ShowMe;
use crate::api::page::{Checked, MarkKind};
use crate::api::{Diagnostic, Fix, Label, Place, Severity};
use crate::ui::editors::Pane;
use crate::ui::engine::Answer;
use crate::ui::lessons::{AllowedFixes, Invitation};
use crate::ui::marks::use_marks;
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::widgets::{Icon, prose};

/// Those that are not listed count too.
pub fn total(answer: &Answer<Checked>) -> usize {
    let counts = answer.reply.as_ref().map(|checked| checked.counts).unwrap_or_default();
    counts.errors + counts.warnings + counts.notes
}

#[component]
pub fn ProblemsPanel() -> Html {
    let playground = use_playground();
    // The finding that the user opened last, and the edition of the text that it was in.
    let chosen = use_state(|| None);
    let (answer, edition) = use_selected(|state| (state.checked.clone(), state.edition));
    let open = chosen.filter(|&(of, _)| of == edition).map_or(0, |(_, index)| index);
    let is_explained = use_state(|| false);
    let diagnostics = answer.reply.as_ref().map_or(&[][..], |checked| &checked.diagnostics);

    let marked = answer.current().and_then(|checked| checked.diagnostics.get(open));
    let labels = marked.iter().flat_map(|diagnostic| &diagnostic.labels);
    use_marks("labels", MarkKind::Related, labels.map(|label| label.place.into()).collect());

    let item = |(index, diagnostic): (usize, &Diagnostic)| {
        let (chosen, place, is_open) = (chosen.clone(), diagnostic.place, open == index);
        let onclick = playground.callback(move |playground, _| {
            chosen.set(Some((edition, index)));
            go_to(playground, place);
        });
        let (class, icon) = match diagnostic.severity {
            Severity::Error => ("error", Icon::ERROR),
            Severity::Warning => ("warning", Icon::WARNING),
            Severity::Note => ("note", Icon::NOTE),
        };
        html! {
            <li class={classes!("problem", is_open.then_some("open"))}>
                <button class="summary" aria-expanded={is_open.to_string()} {onclick}>
                    <span {class} role="img" aria-label={class}>{ icon.html() }</span>
                    <span class="message">{ prose(&diagnostic.message) }</span>
                    <span class="code">{ &diagnostic.code }</span>
                    <span class="place">{ format!("{}:{}", place.line, place.column) }</span>
                </button>
                if is_open { { details(&playground, diagnostic, answer.current().is_some(), is_explained.clone()) } }
            </li>
        }
    };
    let unlisted = total(&answer) - diagnostics.len();
    html! {
        <div class="problems" data-testid="problems">
            <ul>{ for diagnostics.iter().enumerate().map(item) }</ul>
            if unlisted > 0 {
                <p class="aside">{ prose(&format!("{unlisted} more are not listed. `statepoint check` prints them all.")) }</p>
            }
            if diagnostics.is_empty() && answer.reply.is_some() {
                <p class="empty">{ "Nothing to report. Put the cursor on a value to follow it through the rewrite." }</p>
                <Invitation />
            }
        </div>
    }
}

fn go_to(playground: &Playground, place: Place) {
    playground.update(|state| state.tab = Pane::Before);
    playground.jump_to(place.into());
}

fn details(
    playground: &Playground,
    diagnostic: &Diagnostic,
    is_current: bool,
    is_explained: UseStateHandle<bool>,
) -> Html {
    let label = |label: &Label| {
        let place = label.place;
        let onclick = playground.callback(move |playground, _| go_to(playground, place));
        html! {
            <li>
                <button {onclick}>
                    <span class="place">{ format!("line {}", place.line) }</span>
                    <span>{ prose(&label.message) }</span>
                </button>
            </li>
        }
    };
    let fix = |fix: &Fix| {
        let Fix { title, edits } = fix.clone();
        let revision = playground.state().version.revision;
        let onclick = playground.callback(move |playground, event: MouseEvent| {
            // The second click of a double click falls on the fix of the next problem.
            if event.detail() > 1 || !playground.edit(revision, &edits) {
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
    labels.sort_by_cached_key(|label| label.place.start);
    let is_shown = *is_explained;
    html! {
        <div class="details">
            if !labels.is_empty() {
                <ol class="labels">{ for labels.into_iter().map(label) }</ol>
            }
            <div class="advice">
                for help in &diagnostic.help { <p>{ prose(help) }</p> }
                <div class="actions">
                    <AllowedFixes fixes={diagnostic.fixes.clone()} buttons={Vec::from_iter(diagnostic.fixes.iter().map(fix))} />
                    <ShowMe finding={diagnostic.clone()} />
                    <button class="button outlined" aria-expanded={is_shown.to_string()} onclick={move |_| is_explained.set(!is_shown)}>
                        { "Explain" }
                    </button>
                </div>
            </div>
            if is_shown { <Explanation code={diagnostic.code.clone()} /> }
        </div>
    }
}
