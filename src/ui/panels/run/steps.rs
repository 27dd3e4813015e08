//! The buttons, keys and slider that move through a run.

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::control::RunControl;
use crate::api::page::{Moment, Summary};
use crate::api::run::EndingKind;
use crate::ui::widgets::Icon;

pub struct StepControls<'a> {
    pub control: &'a RunControl,
    pub summary: &'a Summary,
    pub moment: &'a Moment,
    pub hides_answers: bool,
}

struct StepButton {
    label: &'static str,
    icon: Icon,
    /// As `aria-keyshortcuts` spells it.
    keys: &'static str,
    /// `None` if there is nowhere to go.
    to: Option<u64>,
}

impl StepControls<'_> {
    fn buttons(&self) -> [StepButton; 6] {
        let (story, now) = (&self.summary.story, self.control.position.step);
        let last = if story.outcome.kind == EndingKind::Fault && !self.hides_answers {
            "To the fault"
        } else {
            "To the end"
        };
        let (previous, next) = (self.moment.previous_safepoint, self.moment.next_safepoint);
        let within = |to: &u64| *to != now && *to <= story.step_count;
        [
            ("To the start", Icon::TO_START, "Home", Some(0)),
            ("Previous safepoint", Icon::SAFEPOINT_BACK, "Shift+ArrowLeft", previous),
            ("Step back", Icon::STEP_BACK, "ArrowLeft", now.checked_sub(1)),
            ("Step forward", Icon::STEP_FORWARD, "ArrowRight", Some(now + 1)),
            ("Next safepoint", Icon::SAFEPOINT_FORWARD, "Shift+ArrowRight", next),
            (last, Icon::TO_END, "End", Some(story.step_count)),
        ]
        .map(|(label, icon, keys, to)| StepButton {
            label,
            icon,
            keys,
            to: to.filter(within),
        })
    }

    pub fn keys(&self) -> Callback<KeyboardEvent> {
        let buttons = self.buttons();
        let go_to = self.control.callback(|position, step| position.step = step);
        Callback::from(move |event: KeyboardEvent| {
            let is_typing = event.target_unchecked_into::<Element>().matches("select, [type=text]");
            if is_typing == Ok(true) || event.alt_key() || event.ctrl_key() || event.meta_key() {
                return;
            }
            let keys =
                if event.shift_key() { format!("Shift+{}", event.key()) } else { event.key() };
            let Some(found) = buttons.iter().find(|found| found.keys == keys) else { return };
            event.prevent_default();
            if let Some(to) = found.to {
                go_to.emit(to);
            }
        })
    }

    pub fn html(&self) -> Html {
        let (now, total) = (self.control.position.step, self.summary.story.step_count);
        let button = |(index, StepButton { label, icon, keys, to }): (usize, StepButton)| {
            let onclick = to.map(|to| self.control.callback(move |position, _| position.step = to));
            let title =
                format!("{label} ({})", keys.replace("ArrowLeft", "←").replace("ArrowRight", "→"));
            let is_forward = index >= 3;
            let id = [(2, "step-back"), (3, "step-forward")].into_iter().find(|it| it.0 == index);
            html! {
                <button id={id.map(|it| it.1)} class={classes!("button", (index == 3).then_some("primary"))} {title} {onclick}
                    aria-label={label} aria-keyshortcuts={keys} aria-disabled={to.is_none().to_string()}>
                    { icon.html() }
                    if is_forward { <span class="label">{ label }</span> }
                </button>
            }
        };
        let oninput = self.control.callback(|position, event: InputEvent| {
            position.step =
                event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u64;
        });
        let tick = |step: u64, class: &'static str| {
            let x = format!("{:.2}%", step as f64 * 100.0 / total.max(1) as f64);
            html! { <line {class} x1={x.clone()} x2={x} y1="0" y2="5" /> }
        };
        html! {
            <>
                <div class="tools">{ for self.buttons().into_iter().enumerate().map(button) }</div>
                <div class="run-slider">
                    <input id="run-slider" type="range" aria-label="Step" min="0" max={total.to_string()} value={now.to_string()} {oninput} />
                    <svg aria-hidden="true">
                        for &step in &self.summary.safepoints { { tick(step, "safepoint") } }
                        if self.summary.story.outcome.kind == EndingKind::Fault { { tick(total, "fault") } }
                    </svg>
                </div>
                <span class="run-count" data-testid="run-count">{ format!("{now} / {total}") }</span>
            </>
        }
    }
}
