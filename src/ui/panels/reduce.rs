//! Shrinks the module to the least that keeps one finding.

use yew::prelude::*;

use crate::api::Diagnostic;
use crate::api::page::{Progress, Reduce, Reduction};
use crate::ui::playground::{Playground, use_selected};
use crate::ui::requests::{Worker, use_command};
use crate::ui::widgets::{Select, Switch, count, progress_bar, prose};

const NOTHING_FOUND: &str = "The reducer keeps one finding and drops all else, and this module has none. \
    To keep an outside condition, such as a crash of `opt`, use `statepoint reduce --while`.";

#[component]
pub fn ReducePanel() -> Html {
    let (checked, version) = use_selected(|state| (state.checked.clone(), state.version.clone()));
    let (chosen, neutral_names) = (use_state(|| 0), use_state(|| false));
    let (ask, answer) = use_command(Worker::Own, apply);
    // An edit ends the reduction, whose result would otherwise replace the newer text.
    let cancel = ask.clone();
    use_effect_with(version, move |_| cancel.emit(None));

    let is_current = checked.current().is_some();
    let Some(checked) = checked.reply else { return Html::default() };
    let index = if *chosen < checked.diagnostics.len() { *chosen } else { 0 };
    let Some(finding) = checked.diagnostics.get(index) else {
        return html! { <p class="empty">{ prose(NOTHING_FOUND) }</p> };
    };
    let option = |finding: &Diagnostic| {
        let text = format!("Line {}: {}", finding.place.line, finding.message.replace('`', ""));
        html! { <option>{ text }</option> }
    };
    let request = Reduce { finding: finding.clone(), neutral_names: *neutral_names };
    let (start, is_running) = (ask.reform(move |_| Some(request.clone())), answer.is_pending);
    html! {
        <div class="reducer">
            <p class="aside">{ "Drops functions, blocks, instructions, arguments, attributes and metadata for as long as the finding stays." }</p>
            <label class="keep">
                { "Keep" }
                <Select disabled={is_running} chosen={index} onchange={move |at| chosen.set(at)}>
                    { for checked.diagnostics.iter().map(option) }
                </Select>
            </label>
            <div class="go">
                <button id="reduce" class="button primary" disabled={is_running || !is_current} onclick={start}>
                    { "Reduce" }
                </button>
                if is_running {
                    { progress_bar("Lines dropped", answer.progress, ask.reform(|_| None)) }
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
    count(total - done, "line") + " left"
}

fn apply(playground: &Playground, reply: &Result<Reduction, String>) {
    let reduction = match reply {
        Ok(reduction) => reduction,
        Err(why) => return playground.notify(why),
    };
    let [before, after] =
        [reduction.lines_before, reduction.text.lines().count()].map(|lines| count(lines, "line"));
    let mut message = format!("Reduced from {before} to {after}.");
    if reduction.is_cut_short {
        message += " It stopped at its limit; `statepoint reduce --exhaustive` may drop more.";
    }
    if !reduction.kept_names.is_empty() {
        let names = reduction.kept_names.join("`, `");
        message += &format!(" Not replaced, since the finding depends on it: `{names}`.");
    }
    playground.replace_text(reduction.text.as_str(), message);
}
