//! Steps the After pane through the rewrite.

use yew::prelude::*;

use super::dom::{document, focus_soon};
use super::editors::{Pane, Reveal};
use super::playground::{Playground, use_playground, use_selected};
use super::requests::{Worker, use_answer};
use super::widgets::{Icon, count, prose};
use crate::api::page::inspect::{CountChanges, Stage, Tally};

fn purpose(stage: Stage) -> &'static str {
    match stage {
        Stage::Polls => {
            "A copy of `@gc.safepoint_poll` goes near the entry, and into each loop that is not \
             counted and holds no call. There a waiting collector can stop this thread."
        }
        Stage::Normalise => {
            "Dead code goes, compares move down to their branches, and each `invoke` gets blocks \
             of its own to hold its relocates."
        }
        Stage::Bases => {
            "Each pointer that is live across a call needs its base, the object that it points \
             into. Where a merge hides the base, a twin merges the bases."
        }
        Stage::Rematerialise => {
            "A derived pointer that is cheap to compute is computed again after the call, which \
             saves relocating it."
        }
        Stage::Statepoints => {
            "Each call that may collect becomes a statepoint, with a relocate for each live \
             pointer. Later uses still read the old names, so they are stale."
        }
        Stage::Relocations => {
            "Each use now reads the newest copy of its pointer, with a phi where copies meet. \
             Attributes that moving objects would break are removed."
        }
    }
}

fn show(playground: &Playground, stage: Option<Stage>) {
    let has_focus = || matches!(document().query_selector(".stage-bar :focus"), Ok(Some(_)));
    if stage.is_none() && has_focus() {
        focus_soon("#stages");
    }
    playground.update(move |state| (state.show.stage, state.tab) = (stage, Pane::After));
}

/// Goes to the next stage or the one before. Past either end stands the finished result.
pub fn step(playground: &Playground, forward: bool) {
    let settings = playground.state().version.settings.clone();
    let stages = Stage::all(&settings);
    let next = match (playground.state().show.stage, forward) {
        (None, true) => stages.first().copied(),
        (None, false) => stages.last().copied(),
        (Some(stage), true) => stages.iter().copied().skip_while(|&it| it != stage).nth(1),
        (Some(stage), false) => stage.previous(&settings),
    };
    show(playground, next);
}

#[component]
pub fn StagesButton() -> Html {
    let playground = use_playground();
    let is_on = use_selected(|state| state.show.stage.is_some());
    let onclick =
        playground.callback(
            move |playground, _| {
                if is_on { show(playground, None) } else { step(playground, true) }
            },
        );
    html! {
        <button id="stages" class="button" title="Step through the rewrite" aria-pressed={is_on.to_string()} {onclick}>
            { Icon::STAGES.html() }<span>{ "Stages" }</span>
        </button>
    }
}

/// It stands under both panes, so that their lines stay level and where they are.
#[component]
pub fn StageBar() -> Html {
    let playground = use_playground();
    let current = use_selected(|state| state.show.stage);
    let stages = use_selected(|state| Stage::all(&state.version.settings));
    let position = stages.iter().position(|&stage| Some(stage) == current);
    // The settings can take away the stage that is shown.
    use_effect_with(current.is_some() && position.is_none(), {
        let playground = playground.clone();
        move |&is_gone| {
            if is_gone {
                show(&playground, stages.first().copied());
            }
        }
    });
    let function = use_selected(move |state| current.and_then(|_| state.function().cloned()));
    let request = function.as_ref().map(|function| CountChanges { at: function.place.start });
    let tallies = use_answer(Worker::Shared, request).reply.unwrap_or_default();
    // One who holds a clicker cannot scroll.
    let is_presenting = use_selected(|state| state.route.display.is_presenting);
    let first = position.and_then(|index| tallies.get(index)?.first).filter(|_| is_presenting);
    let editors = playground.editors.clone();
    use_effect_with((current, first.is_some()), move |_| {
        first.into_iter().for_each(|offset| editors.reveal(offset, Reveal::Start));
    });
    let Some(current) = current else { return Html::default() };

    let option = |(index, &stage): (usize, &Stage)| {
        let onchange = playground.callback(move |playground, _| show(playground, Some(stage)));
        let is_idle = tallies.get(index) == Some(&Tally::default());
        html! {
            <label class={classes!(is_idle.then_some("idle"))}>
                <input type="radio" name="stage" checked={stage == current} {onchange} />
                <span class="number" aria-hidden="true">{ index + 1 }</span>
                <span class="name">{ format!("{stage:?}") }</span>
            </label>
        }
    };
    let effect = function.zip(position.and_then(|index| tallies.get(index))).map(|(function, &tally)| {
        let reveal = tally.first.map(|offset| {
            playground.callback(move |playground, click: MouseEvent| {
                click.prevent_default();
                playground.editors.reveal(offset, Reveal::Center);
            })
        });
        html! {
            <strong>
                <code>{ "@" }{ &function.name }</code>{ ": " }
                if let Some(onclick) = reveal {
                    <a class="link" href="#" title="Scroll to the first change" {onclick}>{ summary(tally) }</a>
                } else {
                    { summary(tally) }
                }
            </strong>
        }
    });
    let is_last = stages.last() == Some(&current);
    html! {
        <section class="stage-bar" aria-label="Stages" data-testid="stages">
            <div class="choice" role="radiogroup" aria-label="Stage">
                { for stages.iter().enumerate().map(option) }
            </div>
            <button class="button outlined" onclick={playground.callback(|playground, _| step(playground, true))}>
                { if is_last { "Done" } else { "Next" } }
            </button>
            <p aria-live="polite">{ prose(purpose(current)) }{ " " }{ effect }</p>
        </section>
    }
}

fn summary(Tally { added, changed, removed, .. }: Tally) -> String {
    let parts = [(added, "added"), (changed, "changed"), (removed, "removed")];
    let parts = parts.into_iter().filter(|&(lines, _)| lines > 0);
    let parts: Vec<_> =
        parts.map(|(lines, verb)| format!("{} {verb}", count(lines, "line"))).collect();
    if parts.is_empty() { "nothing to do.".into() } else { parts.join(", ") + "." }
}
