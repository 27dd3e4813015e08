//! The user's own GC strategies. They live in comments of the text, which this form edits.

use yew::prelude::*;

use crate::api::Edit;
use crate::api::page::{EditStrategy, StatepointUse, StrategyForm};
use crate::ui::playground::{Playground, use_selected};
use crate::ui::requests::{Worker, use_command};
use crate::ui::widgets::{Icon, Select, input_value, prose};

/// In the order of the variants.
const USES: [(StatepointUse, &str); 3] = [
    (StatepointUse::Rewritten, "By the rewrite"),
    (StatepointUse::Manual, "By hand"),
    (StatepointUse::Unused, "Not used"),
];

#[component]
pub fn Strategies() -> Html {
    let defined = use_selected(|state| Some(state.checked.reply.as_ref()?.strategies.clone()));
    let blank = || StrategyForm { address_spaces: "1".into(), ..StrategyForm::default() };
    let (new, complaint) = (use_state(blank), use_state(|| None));
    let (ask, _) = use_command(Worker::Shared, {
        let (new, complaint) = (new.setter(), complaint.setter());
        move |playground: &Playground, reply: &Result<Edit, String>| {
            complaint.set(reply.clone().err());
            if let Ok(edit) = reply {
                playground.editors.edit(std::slice::from_ref(edit));
                new.set(blank());
            }
        }
    });
    let edit = ask.reform(Some);
    let row = |form: &StrategyForm| {
        let name = form.name.clone();
        html! {
            <div class="strategy" role="group" aria-label={name.clone()}>
                <code>{ &form.name }</code>
                { fields(form, &edit.reform(EditStrategy::Define)) }
                <button class="button" aria-label="Remove" title="Remove" onclick={edit.reform(move |_| EditStrategy::Remove(name.clone()))}>
                    { Icon::CLOSE.html() }
                </button>
            </div>
        }
    };
    let (form, set_new) = ((*new).clone(), Callback::from(move |form| new.set(form)));
    let rename = changing(&form, &set_new, |form, event: Event| {
        form.name = input_value(event).trim().into()
    });
    let onsubmit = edit.reform({
        let form = form.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            EditStrategy::Add(form.clone())
        }
    });
    html! {
        <>
            <h2>{ "GC strategies" }</h2>
            <p><small>{ prose("LLVM's five are built in. Yours stand in `; gc-strategy:` comments, so they travel with the text.") }</small></p>
            <div class="strategy" aria-hidden="true">
                <small>{ "Name" }</small><small>{ "Addr. spaces" }</small><small>{ "Statepoints" }</small>
            </div>
            { defined.iter().flatten().map(row).collect::<Html>() }
            <form class="strategy" aria-label="New strategy" {onsubmit}>
                <input type="text" aria-label="Name" placeholder="my-gc" autocapitalize="off" value={form.name.clone()} onchange={rename} />
                { fields(&form, &set_new) }
                <button class="button outlined">{ "Add" }</button>
            </form>
            if let Some(complaint) = &*complaint {
                <p class="error" role="alert">{ "Not changed: " }{ prose(complaint) }</p>
            }
        </>
    }
}

fn fields(form: &StrategyForm, onchange: &Callback<StrategyForm>) -> Html {
    let set_spaces =
        changing(form, onchange, |form, event: Event| form.address_spaces = input_value(event));
    let set_use = changing(form, onchange, |form, index: usize| form.statepoints = USES[index].0);
    html! {
        <>
            <input type="text" aria-label="Managed address spaces" placeholder="unknown" value={form.address_spaces.clone()} onchange={set_spaces} />
            <Select label="Statepoints" chosen={form.statepoints as usize} onchange={set_use}>
                for (_, name) in USES { <option>{ name }</option> }
            </Select>
        </>
    }
}

fn changing<E: 'static>(
    form: &StrategyForm,
    onchange: &Callback<StrategyForm>,
    change: fn(&mut StrategyForm, E),
) -> Callback<E> {
    let form = form.clone();
    onchange.reform(move |event| {
        let mut form = form.clone();
        change(&mut form, event);
        form
    })
}
