//! What the program does not decide itself, for the user to change.

use yew::prelude::*;

use super::control::RunControl;
use crate::api::run::Choice;
use crate::ui::widgets::{Select, input_value};

pub fn choices(control: &RunControl, choices: &[Choice]) -> Html {
    let given = &control.position.setup.choices;
    let row = |choice: &Choice| {
        let Choice { name, default, options, .. } = choice.clone();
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
        let place = match choice.step {
            0 => "argument".into(),
            _ => format!("line {}", choice.place.line),
        };
        html! {
            <label key={choice.name.clone()} class={classes!("field", is_now.then_some("now"), (choice.value != choice.default).then_some("changed"))}>
                <code title={choice.name.clone()}>{ &choice.name }</code>
                <small>{ place }</small>
                if choice.options.is_empty() {
                    <input type="text" inputmode="numeric" value={answer.clone()} aria-invalid={(*answer != choice.value).to_string()}
                        onchange={choose.reform(input_value::<Event>)} />
                } else {
                    <Select chosen={choice.options.iter().position(|it| it == answer)} onchange={choose.reform(move |index: usize| options[index].clone())}>
                        for option in &choice.options { <option value={option.clone()}>{ label(choice, option) }</option> }
                    </Select>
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

fn label<'a>(choice: &Choice, option: &'a str) -> &'a str {
    match option {
        "true" if choice.unwind => "throws",
        "false" if choice.unwind => "returns",
        "new" => "new object",
        "same" => "last object",
        _ => option,
    }
}
