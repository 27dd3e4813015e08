//! Leads from a finding to a run that ends in it.

use yew::prelude::*;

use crate::api::page::{FindWitness, SceneRun};
use crate::api::{Diagnostic, Role, Severity};
use crate::ui::documents::route::Panel;
use crate::ui::dom::focus_soon;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::state::RunPosition;
use crate::ui::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct ShowMeProps {
    pub finding: Diagnostic,
}

#[component]
pub fn ShowMe(ShowMeProps { finding }: &ShowMeProps) -> Html {
    let playground = use_playground();
    let blames_safepoint = finding.labels.iter().any(|label| label.role == Role::Safepoint);
    let is_current = use_selected(|state| state.checked.current().is_some());
    let witness = use_answer(
        Worker::Shared,
        (blames_safepoint && is_current).then(|| FindWitness(finding.clone())),
    );
    match witness.current().map(|setup| Option::clone(setup)) {
        None => Html::default(),
        Some(None) if finding.severity == Severity::Note => Html::default(),
        Some(None) => html! {
            <span class="aside no-witness">{ "A short search found no run that fails here." }</span>
        },
        Some(Some(setup)) => {
            let onclick = playground.callback(move |playground, _| {
                let position = RunPosition { setup: setup.clone(), step: SceneRun::END };
                playground.update(|state| state.run = position);
                playground.open_panel(Panel::Run);
                // Not its tab, on which the arrow keys would leave the panel.
                focus_soon(".run");
            });
            html! {
                <button class="button outlined fix" title="Run it under a moving collector, up to this fault" {onclick}>
                    { Icon::STEP_FORWARD.html() }{ "Show me" }
                </button>
            }
        }
    }
}
