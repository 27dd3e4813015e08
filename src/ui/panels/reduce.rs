//! Shrinks the module to the least that keeps one finding.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::api::Diagnostic;
use crate::api::page::{Progress, Reduce, Reduction};
use crate::ui::engine::{Failure, Version, use_job};
use crate::ui::playground::{Playground, use_playground};
use crate::ui::widgets::{ProgressBar, Switch, count, prose};

const NOTHING_FOUND: &str = "The reducer keeps one finding and drops all else, and this module has none. \
    To keep an outside condition, such as a crash of `opt`, use `statepoint reduce --while`.";

#[component]
pub fn Reducer() -> Html {
    let playground = use_playground();
    let (chosen, neutral_names) = (use_state(|| 0), use_state(|| false));
    let started = use_state(|| None::<(Version, Reduce)>);
    // An edit ends the reduction, whose result would otherwise replace the newer text.
    let running = started.as_ref().filter(|(version, _)| *version == playground.state.version);
    let answer = use_job(running.map(|(_, request)| request.clone()));
    use_effect_with(answer.clone(), {
        let (playground, started) = (playground.clone(), started.setter());
        move |answer| {
            if let Some(reduction) = answer.current() {
                apply(&playground, reduction);
            } else if let Some(Failure::Crashed(why)) = &answer.failure {
                playground.notify(format!("The engine failed: {why}"));
            }
            if !answer.is_pending {
                started.set(None);
            }
        }
    });

    let Some(checked) = playground.checked.reply.clone() else { return Html::default() };
    let index = if *chosen < checked.diagnostics.len() { *chosen } else { 0 };
    let Some(finding) = checked.diagnostics.get(index) else {
        return html! { <p class="empty">{ prose(NOTHING_FOUND) }</p> };
    };
    let option = |(at, finding): (usize, &Diagnostic)| {
        let text = format!("Line {}: {}", finding.place.line, finding.message.replace('`', ""));
        html! { <option selected={at == index}>{ text }</option> }
    };
    let onchange = move |event: Event| {
        chosen.set(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    };
    let request = Reduce { finding: finding.clone(), neutral_names: *neutral_names };
    let (version, is_running) = (playground.state.version.clone(), answer.is_pending);
    let set_started = Callback::from(move |to| started.set(to));
    let start = set_started.reform(move |_| Some((version.clone(), request.clone())));
    html! {
        <div class="reducer">
            <p class="aside">{ "Drops functions, blocks, instructions, arguments, attributes and metadata for as long as the finding stays." }</p>
            <label class="keep">
                { "Keep" }
                <select disabled={is_running} {onchange}>{ for checked.diagnostics.iter().enumerate().map(option) }</select>
            </label>
            <div class="go">
                <button id="reduce" class="button primary" disabled={is_running || playground.checked.current().is_none()} onclick={start}>
                    { "Reduce" }
                </button>
                if is_running {
                    <ProgressBar label="Lines dropped" progress={answer.progress} cancel={set_started.reform(|_| None)} />
                    <span class="aside">{ for answer.progress.map(lines_left) }</span>
                } else {
                    <Switch label="Replace names by neutral ones, for private code" checked={*neutral_names}
                        onchange={Callback::from(move |is_on| neutral_names.set(is_on))} />
                }
            </div>
        </div>
    }
}

fn lines_left(Progress { done, total }: Progress) -> String {
    count((total - done) as u64, "line") + " left"
}

fn apply(playground: &Playground, reduction: &Reduction) {
    let [before, after] = [reduction.lines_before, reduction.text.lines().count()]
        .map(|lines| count(lines as u64, "line"));
    let mut message = format!("Reduced from {before} to {after}.");
    if !reduction.kept_names.is_empty() {
        let names = reduction.kept_names.join("`, `");
        message += &format!(" Not replaced, since the finding depends on it: `{names}`.");
    }
    playground.replace_text(reduction.text.as_str(), message);
}
