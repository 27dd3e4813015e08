//! The form in which a start, a solution and a task become a link.

use yew::prelude::*;

use crate::api::page::{ExerciseForm, MakeExercise};
use crate::ui::documents::route::Route;
use crate::ui::playground::use_playground;
use crate::ui::requests::{Worker, use_answer};
use crate::ui::share::LinkField;
use crate::ui::storage;
use crate::ui::widgets::{Icon, Switch, input_value, prose, use_element};

/// The form is kept there, so that closing it loses nothing.
const KEY: &str = "exercise";

type Field = fn(&mut ExerciseForm) -> &mut String;

#[component]
pub fn ExerciseMaker() -> Html {
    let playground = use_playground();
    let form = use_state(|| {
        let stored = storage::get(KEY).and_then(|json| serde_json::from_str(&json).ok());
        stored.unwrap_or_else(|| ExerciseForm {
            start: playground.editors.text().into(),
            ..Default::default()
        })
    });
    let setter = form.setter();
    let save = Callback::from(move |form: ExerciseForm| {
        storage::set(KEY, serde_json::to_string(&form).expect("it is plain data"));
        setter.set(form);
    });
    let set = |field: Field| {
        let form = ExerciseForm::clone(&form);
        save.reform(move |text: String| {
            let mut form = form.clone();
            *field(&mut form) = text;
            form
        })
    };
    let code = |label: &'static str, id: &'static str, value: &String, field: Field| {
        let editors = playground.editors.clone();
        html! {
            <>
                <div class="field">
                    <label for={id}>{ label }</label>
                    <button class="button outlined" onclick={set(field).reform(move |_| editors.text().into())}>
                        { format!("Take the {} from the editor", label.to_lowercase()) }
                    </button>
                </div>
                <textarea {id} class="code" rows="6" wrap="off" spellcheck="false" value={value.clone()} oninput={set(field).reform(input_value::<InputEvent>)} />
            </>
        }
    };
    let request = MakeExercise { base: Route::default().href(), form: ExerciseForm::clone(&form) };
    let count = save.reform({
        let form = request.form.clone();
        move |counts_relocates| ExerciseForm { counts_relocates, ..form.clone() }
    });
    let answer = use_answer(Worker::Shared, Some(request));
    let heading = use_element((), |heading| drop(heading.focus()));
    let close = playground.updater(|state, _| state.is_making_exercise = false);
    html! {
        <section class="lesson reading maker" aria-label="Make an exercise" aria-busy={answer.is_pending.to_string()}>
            <div class="lesson-bar">
                <div class="tools end">
                    <button class="button" aria-label="Close the exercise" title="Close" onclick={close}>{ Icon::CLOSE.html() }</button>
                </div>
            </div>
            <div class="lesson-body">
                <h2 ref={heading} tabindex="-1">{ "Make an exercise" }</h2>
                <p class="summary">{ "An answer passes if it is safe, and does what your solution does." }</p>
                <label for="exercise-title">{ "Title" }</label>
                <input id="exercise-title" type="text" value={form.title.clone()} oninput={set(|it| &mut it.title).reform(input_value::<InputEvent>)} />
                <label for="exercise-task">{ "Task" }</label>
                <textarea id="exercise-task" rows="3" value={form.task.clone()} oninput={set(|it| &mut it.task).reform(input_value::<InputEvent>)} />
                { code("Start", "exercise-start", &form.start, |it| &mut it.start) }
                { code("Solution", "exercise-solution", &form.solution, |it| &mut it.solution) }
                <Switch label="Allow no more relocates than the solution has" checked={form.counts_relocates} onchange={count} />
                { match answer.reply.as_deref() {
                    Some(Ok(link)) => html! { <LinkField link={link.clone()} label="Link to the exercise" action="Copy link" /> },
                    Some(Err(why)) => html! { <p class="warning" role="status">{ prose(why) }</p> },
                    None => answer.crash().into_iter().collect(),
                } }
                <p class="aside">{ "The link holds the solution, and anyone who has the link can read it." }</p>
            </div>
        </section>
    }
}
