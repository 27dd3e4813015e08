//! The verdict on the whole text, and the legend.

use yew::prelude::*;

use super::engine::Failure;
use super::playground::{Playground, use_playground, use_selected};
use super::widgets::{Icon, count, progress_bar, use_lasting};
use crate::api::Severity;
use crate::api::page::{Checked, Counts};

const SLOW_MS: u32 = 150;

#[component]
pub fn Verdict() -> Html {
    let playground = use_playground();
    let (answer, is_busy) = use_selected(|state| (state.checked.clone(), state.is_busy));
    let has_findings = |checked: &Checked| checked.counts.errors + checked.counts.warnings > 0;
    let state = match (&answer.failure, &answer.reply) {
        _ if is_busy => "busy",
        (Some(Failure::Cancelled), _) => "busy",
        (None, Some(checked)) if !has_findings(checked) => "clean",
        _ => "findings",
    };
    let is_slow = use_lasting(is_busy, SLOW_MS);
    let cancel = playground.callback(|playground, _| playground.client.cancel());
    html! {
        <div class={classes!("status", is_slow.then_some("working"))}>
            <p class="verdict" role="status" data-testid="verdict" data-state={state}>
                { match (&answer.failure, &answer.reply) {
                    (Some(failure), _) => failed(&playground, failure),
                    (None, Some(checked)) => summary(checked),
                    (None, None) => html! { "Checking…" },
                } }
            </p>
            if is_slow {
                { progress_bar("Checking", answer.progress, cancel) }
            }
            <ul class="legend" aria-label="Legend">
                for (name, meaning) in LEGEND {
                    <li class={format!("key-{name}")} title={meaning}>{ name }</li>
                }
            </ul>
        </div>
    }
}

const LEGEND: [(&str, &str); 4] = [
    ("statepoint", "A call at which the collector may move objects"),
    ("relocated", "The pointer's new address after a statepoint; safe to use"),
    ("unrelocated", "An address from before a statepoint; the object may have moved"),
    ("poisoned", "Relocated on some paths and unrelocated on others"),
];

fn failed(playground: &Playground, failure: &Failure) -> Html {
    let (headline, detail) = match failure {
        Failure::Cancelled => ("Cancelled", "This text has not been checked.".into()),
        Failure::Crashed(why) => ("The engine failed", format!("Your text is safe. ({why})")),
    };
    let onclick = playground.updater(|state, _| state.version.revision += 1);
    html! {
        <>
            <strong class="warning">{ Icon::WARNING.html() }{ headline }</strong>{ " " }
            <span class="detail" title={detail.clone()}>{ detail }</span>{ " " }
            <button class="button outlined" {onclick}>{ "Check again" }</button>
        </>
    }
}

fn summary(checked: &Checked) -> Html {
    let Counts { stale_uses, errors, warnings, notes, .. } = checked.counts;
    let kinds = [(stale_uses, "stale use"), (errors - stale_uses, "error"), (warnings, "warning")];
    let found = kinds.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| count(n, noun));
    let found = found.collect::<Vec<_>>().join(", ");
    let (class, icon, headline) = match (errors, warnings) {
        (0, 0) => ("clean", Icon::CLEAN, "No problems found".into()),
        (0, _) => ("warning", Icon::WARNING, found + &whereabouts(checked)),
        _ => ("error", Icon::ERROR, found + &whereabouts(checked)),
    };
    let functions = &checked.functions;
    let mut details = vec![
        count(functions.iter().map(|it| it.statepoints).sum::<u64>(), "statepoint"),
        count(functions.iter().map(|it| it.relocates).sum::<u64>(), "relocate"),
    ];
    match functions.len() {
        0 => details.clear(),
        _ if errors > 0 && functions.iter().all(|it| it.statepoints == 0) => details.clear(),
        1 => {}
        several => details.insert(0, count(several, "function")),
    }
    if notes > 0 {
        details.insert(0, count(notes, "note"));
    }
    html! {
        <>
            <strong {class}>{ icon.html() }<span>{ headline }</span></strong>
            <span class="detail">{ for details.iter().map(|detail| format!(" · {detail}")) }</span>
        </>
    }
}

/// " in @walk", if all the findings are in that function.
fn whereabouts(checked: &Checked) -> String {
    let findings = checked.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    let functions: Vec<_> = findings.map(|found| found.function.as_deref()).collect();
    let are_all_listed = functions.len() == checked.counts.errors + checked.counts.warnings;
    match functions.first() {
        Some(first @ Some(name))
            if are_all_listed && functions.iter().all(|other| other == first) =>
        {
            format!(" in @{name}")
        }
        _ => String::new(),
    }
}
