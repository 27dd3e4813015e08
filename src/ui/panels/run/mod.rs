//! Steps through a run under the moving collector. The worker runs it afresh for each moment, so
//! the page holds one picture, however long the run is.

mod choices;
mod drawing;
mod geometry;
mod stage;
mod transport;
mod witness;

use yew::prelude::*;

pub use witness::ShowMe;

use crate::api::page::{MarkKind, Scene, Seek, Summarize};
use crate::api::run::{EndingKind, Setup, Story};
use crate::ui::engine::{Client, Failure, use_answer_from};
use crate::ui::playground::{Playground, Spot, use_marks, use_playground};
use crate::ui::widgets::{Icon, Switch, count, prose};
use choices::Choices;
use stage::Stage;
use transport::Transport;

/// Which run is shown, and how far it has come.
#[derive(Clone, Default, PartialEq)]
pub struct Position {
    /// Until it names a function, the panel follows the cursor.
    setup: Setup,
    /// Any number past the end stands for the end.
    step: u64,
}

/// Changes the run that is shown. From then on the panel stays with its function.
#[derive(Clone, PartialEq)]
struct Control {
    playground: Playground,
    position: Position,
}

impl Control {
    fn change(&self, change: impl FnOnce(&mut Position)) {
        let mut position = self.position.clone();
        change(&mut position);
        self.playground.update(|state| state.run = position);
    }

    fn callback<E>(&self, change: impl Fn(&mut Position, E) + 'static) -> Callback<E> {
        let control = self.clone();
        Callback::from(move |event| control.change(|position| change(position, event)))
    }
}

fn function_at_cursor(playground: &Playground) -> Option<String> {
    playground.cursor().and(playground.function()).map(|function| function.name.clone())
}

/// What the user has chosen, unless its function is gone.
fn position(playground: &Playground) -> Position {
    let chosen = &playground.state.run;
    let mut functions = playground.checked.reply.iter().flat_map(|checked| &checked.functions);
    if functions.any(|function| Some(&function.name) == chosen.setup.function.as_ref()) {
        return chosen.clone();
    }
    start_of(function_at_cursor(playground), chosen)
}

fn start_of(function: Option<String>, previous: &Position) -> Position {
    let setup = Setup { function, as_written: previous.setup.as_written, ..Setup::default() };
    Position { setup, step: 0 }
}

#[component]
pub fn Run() -> Html {
    let playground = use_playground();
    let mut position = position(&playground);
    // A worker of its own, so that a million steps never hold up the verdict.
    let client = use_memo((), |()| Client::new(playground.editors.clone()));
    let version = playground.state.version.clone();
    let summary =
        use_answer_from(client.clone(), version.clone(), Some(Summarize(position.setup.clone())));
    let scene = use_answer_from(
        client,
        version,
        Some(Seek { setup: position.setup.clone(), step: position.step }),
    );
    let current = scene.current().and_then(|scene| Option::as_ref(scene));
    let spot = current.map(|scene| Spot { inst: scene.inst, ..scene.step.place.into() });
    use_marks("run", spot.map(|spot| (spot, MarkKind::Current)).into_iter().collect());
    // Only a step scrolls the panes. Typing, which shifts the line as well, must not.
    let revealed = use_mut_ref(Position::default);
    use_effect_with((spot, position.clone()), {
        let playground = playground.clone();
        move |(spot, position)| {
            if let Some(spot) =
                spot.filter(|_| revealed.replace(position.clone()).step != position.step)
            {
                playground.reveal(spot);
            }
        }
    });

    let is_busy = summary.is_pending || scene.is_pending;
    let shown = summary.reply.as_deref().zip(scene.reply.as_deref());
    if let Some((Ok(summary), _)) = shown {
        position.setup.function.get_or_insert_with(|| summary.story.function.clone());
        position.step = position.step.min(summary.story.step_count);
    }
    let control = Control { playground, position };
    let (content, onkeydown) = match (summary.failure.as_ref().or(scene.failure.as_ref()), shown) {
        (Some(Failure::Crashed(_)), _) => (empty("The engine failed on this run.", &control), None),
        (_, Some((Err(obstacle), _))) => (empty(obstacle, &control), None),
        (_, Some((Ok(summary), Some(scene)))) => {
            let transport = Transport { control: &control, summary, scene };
            let content = html! {
                <>
                    <div class="run-bar">{ transport.html() }{ options(&control) }</div>
                    { sentence(&summary.story, scene) }
                    <div class="run-body">
                        <Stage picture={scene.picture.clone()} step={scene.step.number} collected={scene.step.collected} />
                        <div class="run-side">
                            { outcome(&summary.story, control.position.setup.as_written) }
                            <Choices control={control.clone()} choices={summary.story.choices.clone()} />
                            { legend() }
                        </div>
                    </div>
                </>
            };
            (content, Some(transport.keys()))
        }
        _ => (Html::default(), None),
    };
    html! {
        <div class="run" data-testid="run" tabindex="-1" aria-busy={is_busy.to_string()} {onkeydown}>{ content }</div>
    }
}

fn empty(reason: &str, control: &Control) -> Html {
    html! { <><div class="run-bar">{ options(control) }</div><p class="empty">{ prose(reason) }</p></> }
}

fn options(control: &Control) -> Html {
    let setup = &control.position.setup;
    let other = function_at_cursor(&control.playground)
        .filter(|name| Some(name) != setup.function.as_ref());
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

fn look(kind: EndingKind) -> (&'static str, Icon, &'static str) {
    match kind {
        EndingKind::Finished => ("clean", Icon::Clean, "No fault"),
        EndingKind::Fault => ("error", Icon::Error, "Fault"),
        EndingKind::NotModelled | EndingKind::Undefined | EndingKind::OutOfSteps => {
            ("note", Icon::Note, "Undecided")
        }
    }
}

fn sentence(story: &Story, scene: &Scene) -> Html {
    let step = &scene.step;
    let (class, icon) = match step.number == story.step_count {
        true => {
            let (class, icon, _) = look(story.outcome.kind);
            (class, icon)
        }
        false if step.collected => ("collected", Icon::Logo),
        false => ("plain", Icon::StepForward),
    };
    let is_cut_short =
        step.number == story.step_count && story.outcome.kind == EndingKind::OutOfSteps;
    html! {
        <p class={classes!("run-sentence", class)} aria-live="polite">
            { icon.html() }
            <span class="words">{ prose(if is_cut_short { &story.outcome.message } else { &step.sentence }) }</span>
            <span class="place">{ format!("line {}", step.place.line) }</span>
        </p>
    }
}

fn outcome(story: &Story, as_written: bool) -> Html {
    let (class, icon, verdict) = look(story.outcome.kind);
    let form = match (story.rewritten, as_written) {
        (true, _) => ", rewritten",
        (false, true) => ", as written",
        (false, false) => "",
    };
    let length = format!(
        "{}, {}{}",
        count(story.step_count, "step"),
        count(story.collections.into(), "collection"),
        if story.choices.is_empty() { "" } else { ", with these choices" }
    );
    html! {
        <div class="run-outcome">
            <span {class}>{ icon.html() }</span>
            <p>
                <strong>{ verdict }</strong>{ " in " }<code>{ format!("@{}", story.function) }</code>{ form }
                <small>{ length }</small>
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
