//! The verdict on the whole text, and the legend.

use yew::prelude::*;

use super::display::Reveal;
use super::engine::Failure;
use super::playground::{Playground, use_playground, use_selected};
use super::widgets::{Icon, count, progress_bar, use_lasting};
use crate::api::page::{Checked, Counts};
use crate::api::{self, Diagnostic, FunctionSummary, Severity};

const SLOW_MS: u32 = 150;

#[component]
pub fn Verdict() -> Html {
    let playground = use_playground();
    let (answer, is_busy) = use_selected(|state| (state.checked.clone(), state.is_busy));
    let is_hidden = use_selected(|state| state.route.display.hides_answers);
    let has_findings = |checked: &Checked| checked.counts.errors + checked.counts.warnings > 0;
    let state = match (&answer.failure, &answer.reply) {
        _ if is_busy => "busy",
        (Some(Failure::Cancelled), _) => "busy",
        (None, Some(checked)) if !has_findings(checked) => "clean",
        _ => "findings",
    };
    let verdict = answer
        .reply
        .as_ref()
        .filter(|_| state != "busy" && answer.failure.is_none())
        .and_then(|it| it.verdict);
    let is_slow = use_lasting(is_busy, SLOW_MS);
    let cancel = playground.callback(|playground, _| playground.client.cancel());
    html! {
        <div class={classes!("status", is_slow.then_some("working"))}>
            <p class="verdict" role="status" data-testid="verdict" data-state={state} data-verdict={verdict.map(api::Verdict::name)}>
                { match (&answer.failure, &answer.reply) {
                    (Some(failure), _) => failed(&playground, failure),
                    _ if is_hidden => html! { <><span class="aside">{ "The answers are hidden" }</span><Reveal /></> },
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
        Failure::Crashed(why) => ("The engine failed", format!("Your text is kept. ({why})")),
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
    let (Counts { stale_uses, errors, warnings, doubts, notes }, functions) =
        (checked.counts, &checked.functions);
    let kinds = [(stale_uses, "stale use"), (errors - stale_uses, "error"), (warnings, "warning")];
    let found = kinds.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| count(n, noun));
    let (class, icon, headline) = match checked.verdict {
        Some(api::Verdict::Wrong) => {
            let place = whereabouts(checked, errors + warnings, |it| it.severity != Severity::Note);
            let word = if functions.is_empty() { "Not read" } else { "Wrong" };
            ("error", Icon::ERROR, format!("{word}: {}{place}", Vec::from_iter(found).join(", ")))
        }
        Some(api::Verdict::Unsure) => {
            let place = whereabouts(checked, doubts, |it| it.unsure);
            ("unsure", Icon::UNSURE, format!("Unsure: {}{place}", count(doubts, "doubt")))
        }
        _ if functions.is_empty() => ("note", Icon::NOTE, "No function to check".into()),
        Some(api::Verdict::Safe) => ("clean", Icon::CLEAN, "Safe".into()),
        None => ("note", Icon::NOTE, "LLVM’s verifier finds nothing".into()),
    };
    let total = |of: fn(&FunctionSummary) -> u64| functions.iter().map(of).sum::<u64>();
    let (all, written) = (total(|it| it.statepoints), total(|it| it.written_statepoints));
    let statepoints = match (written, all.saturating_sub(written)) {
        (0, 0) => count(all, "statepoint"),
        (0, added) => count(added, "statepoint") + " added",
        (_, 0) => count(written, "statepoint") + " as written",
        (_, added) => format!("{} as written, {added} added", count(written, "statepoint")),
    };
    let mut details = vec![statepoints, count(total(|it| it.relocates), "relocate")];
    match functions.len() {
        0 => details.clear(),
        _ if errors > 0 && all == 0 => details.clear(),
        1 => {}
        several => details.insert(0, count(several, "function")),
    }
    if notes > 0 {
        details.insert(0, count(notes, "note"));
    }
    if doubts > 0 && errors + warnings > 0 {
        details.insert(0, count(doubts, "doubt"));
    }
    html! {
        <>
            <strong {class}>{ icon.html() }<span>{ headline }</span></strong>
            <span class="detail">{ for details.iter().map(|detail| format!(" · {detail}")) }</span>
        </>
    }
}

/// " in @walk", if all `total` findings that `is_meant` accepts are in that function.
fn whereabouts(checked: &Checked, total: usize, is_meant: fn(&Diagnostic) -> bool) -> String {
    let findings = checked.diagnostics.iter().filter(|found| is_meant(found));
    let functions: Vec<_> = findings.map(|found| found.function.as_deref()).collect();
    match functions.first() {
        Some(first @ Some(name))
            if functions.len() == total && functions.iter().all(|other| other == first) =>
        {
            format!(" in @{name}")
        }
        _ => String::new(),
    }
}
