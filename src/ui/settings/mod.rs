//! All that changes a result, other than the text.

mod strategies;

use yew::prelude::*;

use super::playground::{use_playground, use_selected};
use super::widgets::{Icon, Menu, Switch, input_value, radio_group};
use crate::api::{Rules, Settings};

#[component]
pub fn SettingsMenu() -> Html {
    let playground = use_playground();
    let settings = use_selected(|state| state.version.settings.clone());
    let switch = |label: &'static str,
                  detail: &'static str,
                  field: fn(&mut Settings) -> &mut bool| {
        let onchange = playground.callback(move |playground, on| {
            playground.change_settings(move |settings| *field(settings) = on);
        });
        html! { <Switch {label} {detail} checked={*field(&mut Settings::clone(&settings))} {onchange} /> }
    };
    let set_threshold = playground.callback(|playground, event: InputEvent| {
        if let Ok(threshold) = input_value(event).parse() {
            playground.change_settings(move |settings| settings.remat_threshold = threshold);
        }
    });
    let reset = playground.callback(|playground, _| {
        playground.change_settings(|settings| *settings = Settings::default())
    });
    let is_changed = *settings != Settings::default();
    html! {
        <Menu id="settings" label="Settings" icon={Icon::SETTINGS} value={is_changed.then_some(AttrValue::Static("changed"))}>
            <h2>{ "Verifier" }</h2>
            <div class="field">
                <span>
                    { "Rules" }
                    <small>{ match settings.rules {
                        Rules::Precise => "Finds what LLVM misses, without its false alarms",
                        Rules::Llvm => "The very verdicts of LLVM's safepoint verifier",
                    } }</small>
                </span>
                <RulesSwitch label="Verifier rules" />
            </div>
            { switch("Require polls", "Warn of a cycle without a safepoint", |settings| &mut settings.require_polls) }
            <h2>{ "Rewrite" }</h2>
            { switch("Judge as written", "This is final IR: run none of the passes below", |settings| &mut settings.as_written) }
            { switch("Promote stack slots first", "`mem2reg`", |settings| &mut settings.mem2reg) }
            { switch("Place polls", "`place-safepoints`", |settings| &mut settings.polls) }
            <label class="field">
                <span>{ "Rematerialise below a cost of" }<small><code>{ "-spp-rematerialization-threshold" }</code></small></span>
                <input type="number" min="0" value={settings.remat_threshold.to_string()} oninput={set_threshold} />
            </label>
            { switch("Rematerialise at uses", "`-rs4gc-remat-derived-at-uses`", |settings| &mut settings.remat_at_uses) }
            { switch("Wrap calls that have no deopt state", "`-rs4gc-allow-statepoint-with-no-deopt-info`", |settings| &mut settings.allow_no_deopt) }
            if is_changed {
                <div class="field"><button class="button outlined" onclick={reset}>{ "Back to the defaults" }</button></div>
            }
            <strategies::Strategies />
        </Menu>
    }
}

#[derive(PartialEq, Properties)]
pub struct RulesSwitchProps {
    pub label: &'static str,
}

#[component]
pub fn RulesSwitch(&RulesSwitchProps { label }: &RulesSwitchProps) -> Html {
    let playground = use_playground();
    let chosen = use_selected(|state| state.version.settings.rules);
    let onchange =
        playground.callback(|playground, rules| playground.change_settings(|it| it.rules = rules));
    radio_group(label, &[(Rules::Precise, "Precise"), (Rules::Llvm, "LLVM")], chosen, onchange)
}
