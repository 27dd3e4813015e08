//! What the program does not decide itself, for the user to change.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Control;
use crate::api::run::Choice;

#[derive(PartialEq, Properties)]
pub struct ChoicesProps {
    pub control: Control,
    pub choices: Vec<Choice>,
}

#[component]
pub fn Choices(ChoicesProps { control, choices }: &ChoicesProps) -> Html {
    let given = &control.position.setup.choices;
    let row = |choice: &Choice| {
        let Choice { name, default, .. } = choice.clone();
        let choose = control.callback(move |position, answer: String| {
            match answer.trim() {
                answer if answer.is_empty() || answer == default => {
                    position.setup.choices.remove(&name)
                }
                answer => position.setup.choices.insert(name.clone(), answer.to_owned()),
            };
        });
        let answer = given.get(&choice.name).unwrap_or(&choice.value);
        let is_now = choice.step == control.position.step;
        let place = if choice.step == 0 {
            "argument".into()
        } else {
            format!("line {}", choice.place.line)
        };
        html! {
            <label key={choice.name.clone()} class={classes!("field", is_now.then_some("now"), (choice.value != choice.default).then_some("changed"))}>
                <code title={choice.name.clone()}>{ &choice.name }</code>
                <small>{ place }</small>
                if choice.options.is_empty() {
                    <input type="text" inputmode="numeric" value={answer.clone()} aria-invalid={(*answer != choice.value).to_string()}
                        onchange={choose.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value())} />
                } else {
                    <Select options={choice.options.clone()} value={answer.clone()} {choose}
                        is_unwind={choice.name.starts_with("unwind#")} />
                }
            </label>
        }
    };
    let reset = control.callback(|position, _| position.setup.choices.clear());
    html! {
        <div class="run-choices" role="group" aria-label="Choices">
            <div class="field">
                <strong>{ "Choices" }</strong>
                if !given.is_empty() { <button class="button outlined" onclick={reset}>{ "Reset" }</button> }
            </div>
            if choices.is_empty() { <p class="aside">{ "This run takes nothing from outside." }</p> }
            <div>{ for choices.iter().map(row) }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    options: Vec<String>,
    value: String,
    is_unwind: bool,
    choose: Callback<String>,
}

#[component]
fn Select(SelectProps { options, value, is_unwind, choose }: &SelectProps) -> Html {
    let select = use_node_ref();
    // Once the user has picked an option, the `selected` attribute no longer has a say.
    use_effect_with((select.clone(), value.clone()), |(select, value)| {
        select.cast::<HtmlSelectElement>().inspect(|select| select.set_value(value));
    });
    let words = |option: &str| match option {
        "true" if *is_unwind => "throws".to_owned(),
        "false" if *is_unwind => "returns".to_owned(),
        "new" => "new object".to_owned(),
        "same" => "last object".to_owned(),
        _ => option.to_owned(),
    };
    html! {
        <select ref={select} onchange={choose.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value())}>
            for option in options { <option value={option.clone()}>{ words(option) }</option> }
        </select>
    }
}
