//! Steps through a run under the moving collector. The worker runs it afresh for each moment, so
//! the page holds one picture, however long the run is.

mod choices;
mod control;
mod machine;
mod picture;
mod steps;
mod witness;

use yew::prelude::*;

pub use witness::ShowMe;

use crate::api::page::{MarkKind, Moment, Seek, Summarize};
use crate::api::run::{EndingKind, Setup, Story};
use crate::ui::cursor::Spot;
use crate::ui::editors::Reveal;
use crate::ui::engine::Client;
use crate::ui::marks::use_marks;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::use_answer_from;
use crate::ui::state::{RunPosition, State};
use crate::ui::widgets::{Icon, Switch, count, prose};
use choices::choices;
use control::RunControl;
use picture::FittedPicture;
use steps::StepControls;

fn function_at_cursor(state: &State) -> Option<String> {
    state.cursor.and(state.function()).map(|function| function.name.clone())
}

/// What the user has chosen, unless its function is gone.
fn position(state: &State) -> RunPosition {
    if state.functions().iter().any(|it| Some(&it.name) == state.run.setup.function.as_ref()) {
        return state.run.clone();
    }
    if state.run.setup.function.is_none() {
        // A link may give a step and leave the function to the page.
        let setup = Setup { function: function_at_cursor(state), ..state.run.setup.clone() };
        return RunPosition { setup, ..state.run };
    }
    start_of(function_at_cursor(state), &state.run)
}

fn start_of(function: Option<String>, previous: &RunPosition) -> RunPosition {
    let setup = Setup { function, as_written: previous.setup.as_written, ..Setup::default() };
    RunPosition { setup, step: 0 }
}

#[component]
pub fn RunPanel() -> Html {
    let playground = use_playground();
    let (mut position, at_cursor) =
        use_selected(|state| (position(state), function_at_cursor(state)));
    // A worker of its own, so that a million steps never hold up the verdict.
    let client = use_memo((), |()| Client::new(playground.editors.clone()));
    let summary = use_answer_from(client.clone(), Some(Summarize(position.setup.clone())));
    let moment =
        use_answer_from(client, Some(Seek { setup: position.setup.clone(), step: position.step }));
    let current = moment.current().and_then(|moment| Option::as_ref(moment));
    let spot = current.map(|moment| Spot { inst: moment.inst, ..moment.step.place.into() });
    use_marks("run", MarkKind::Current, Vec::from_iter(spot));
    // Only a step scrolls the panes. Typing, which shifts the line as well, must not.
    let revealed = use_mut_ref(|| 0);
    let editors = playground.editors.clone();
    use_effect_with((spot, position.clone()), move |(spot, position)| {
        if let Some(spot) = spot.filter(|_| revealed.replace(position.step) != position.step) {
            editors.reveal(spot.source.from, Reveal::Center);
        }
    });

    let hides_answers = use_selected(|state| state.route.display.hides_answers);
    let is_drawing = use_state_eq(|| false);
    let onbusy = use_memo(is_drawing.setter(), |setter| {
        let setter = setter.clone();
        Callback::from(move |is_busy| setter.set(is_busy))
    });
    let is_busy = summary.is_pending || moment.is_pending || (*is_drawing && current.is_some());
    let shown = summary.reply.as_deref().zip(moment.reply.as_deref());
    if let Some((Ok(summary), _)) = shown {
        position.setup.function.get_or_insert_with(|| summary.story.function.clone());
        position.step = position.step.min(summary.story.step_count);
    }
    let control = RunControl { playground, position };
    let options = options(&control, at_cursor);
    let empty = |reason: &str| {
        html! { <><div class="run-bar">{ options.clone() }</div><p class="empty">{ prose(reason) }</p></> }
    };
    let (content, onkeydown) = match (summary.crash().or(moment.crash()), shown) {
        (Some(_), _) => (empty("The engine failed on this run."), None),
        (_, Some((Err(obstacle), _))) => (empty(obstacle), None),
        (_, Some((Ok(summary), Some(moment)))) => {
            let steps = StepControls { control: &control, summary, moment, hides_answers };
            let content = html! {
                <>
                    <div class="run-bar">{ steps.html() }{ options }</div>
                    { sentence(&summary.story, moment) }
                    <div class="run-body">
                        <FittedPicture picture={moment.picture.clone()} collection={moment.step.collected.then_some(moment.step.number)} onbusy={&*onbusy} />
                        <div class="run-side">
                            { outcome(&summary.story, control.position.setup.as_written) }
                            { machine::machine_state(&control.playground, moment) }
                            { choices(&control, &summary.story.choices) }
                            { legend() }
                        </div>
                    </div>
                </>
            };
            (content, Some(steps.keys()))
        }
        _ => (Html::default(), None),
    };
    html! {
        <div class="run" data-testid="run" tabindex="-1" aria-busy={is_busy.to_string()} {onkeydown}>{ content }</div>
    }
}

fn options(control: &RunControl, at_cursor: Option<String>) -> Html {
    let setup = &control.position.setup;
    let other = at_cursor.filter(|name| Some(name) != setup.function.as_ref());
    let switch_to = |name: String| {
        control.callback(move |position, _| *position = start_of(Some(name.clone()), position))
    };
    let onchange = control.callback(|position, as_written| {
        (position.setup.as_written, position.step) = (as_written, 0)
    });
    html! {
        <div class="tools end">
            if let Some(name) = other {
                <button class="button outlined other" onclick={switch_to(name.clone())}>
                    <span>{ "Run " }<code>{ format!("@{name}") }</code></span>
                </button>
            }
            <span title="Run without the rewrite, to see what it is for">
                <Switch label="As written" checked={setup.as_written} {onchange} />
            </span>
        </div>
    }
}

fn ending_style(kind: EndingKind) -> (&'static str, Icon, &'static str) {
    match kind {
        EndingKind::Finished => ("clean", Icon::CLEAN, "No fault"),
        EndingKind::Fault => ("error", Icon::ERROR, "Fault"),
        EndingKind::NotModelled | EndingKind::Undefined | EndingKind::OutOfSteps => {
            ("note", Icon::NOTE, "Undecided")
        }
    }
}

fn sentence(story: &Story, moment: &Moment) -> Html {
    let step = &moment.step;
    let is_last = step.number == story.step_count;
    let (class, icon) = match ending_style(story.outcome.kind) {
        (class, icon, _) if is_last => (class, icon),
        _ if step.collected => ("collected", Icon::LOGO),
        _ => ("plain", Icon::STEP_FORWARD),
    };
    let is_cut_short = is_last && story.outcome.kind == EndingKind::OutOfSteps;
    html! {
        <p class={classes!("run-sentence", class)} aria-live="polite">
            { icon.html() }
            <span class="words">{ prose(if is_cut_short { &story.outcome.message } else { &step.sentence }) }</span>
            <span class="place">{ format!("line {}", step.place.line) }</span>
        </p>
    }
}

fn outcome(story: &Story, as_written: bool) -> Html {
    let (class, icon, verdict) = ending_style(story.outcome.kind);
    let form = match (story.rewritten, as_written) {
        (true, _) => ", rewritten",
        (false, true) => ", as written",
        (false, false) => "",
    };
    let length = count(story.step_count, "step") + ", " + &count(story.collections, "collection");
    html! {
        <div class="run-outcome">
            <span {class}>{ icon.html() }</span>
            <p>
                <strong>{ verdict }</strong>{ " in " }<code>{ format!("@{}", story.function) }</code>{ form }
                <small>{ length }if !story.choices.is_empty() { { ", with these choices" } }</small>
            </p>
        </div>
    }
}

fn legend() -> Html {
    html! {
        <dl class="run-legend">
            <dt class="clean">{ "A+8" }</dt><dd>{ "8 bytes into object A" }</dd>
            <dt class="warning">{ "old A" }</dt><dd>{ "stale, and may yet be used" }</dd>
            <dt>{ "old A" }</dt><dd>{ "stale, but never used again" }</dd>
            <dt class="awaited">{ "%name" }</dt><dd>{ "still held by the statepoint" }</dd>
        </dl>
    }
}
