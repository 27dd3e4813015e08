//! The user's own GC strategies. They live in comments of the text, which this form edits.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::api::Edit;
use crate::api::page::{EditStrategy, StatepointUse, StrategyForm};
use crate::ui::engine::use_command;
use crate::ui::playground::{Playground, use_playground};
use crate::ui::widgets::{Icon, prose};

/// In the order of the variants.
const USES: [(StatepointUse, &str); 3] = [
    (StatepointUse::Rewritten, "By the rewrite"),
    (StatepointUse::Manual, "By hand"),
    (StatepointUse::Unused, "Not used"),
];

#[component]
pub fn Strategies() -> Html {
    let playground = use_playground();
    let blank = || StrategyForm { address_spaces: "1".into(), ..StrategyForm::default() };
    let (new, complaint) = (use_state(blank), use_state(|| None));
    let edit = use_command({
        let (new, complaint) = (new.setter(), complaint.setter());
        move |playground: &Playground, reply: &Result<Edit, String>| {
            complaint.set(reply.clone().err());
            if let Ok(edit) = reply {
                playground.editors.edit(std::slice::from_ref(edit));
                new.set(blank());
            }
        }
    });
    let row = |form: &StrategyForm| {
        let name = form.name.clone();
        html! {
            <div class="strategy" role="group" aria-label={name.clone()}>
                <code>{ &form.name }</code>
                <Fields form={form.clone()} onchange={edit.reform(EditStrategy::Define)} />
                <button class="button" aria-label="Remove" title="Remove" onclick={edit.reform(move |_| EditStrategy::Remove(name.clone()))}>
                    { Icon::Close.html() }
                </button>
            </div>
        }
    };
    let defined = playground.checked.reply.iter().flat_map(|checked| &checked.strategies);
    let (form, set_new) = ((*new).clone(), Callback::from(move |form| new.set(form)));
    let rename = changing(&form, &set_new, |form, event| form.name = text_of(event).trim().into());
    let onsubmit = edit.reform({
        let form = form.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            EditStrategy::Define(form.clone())
        }
    });
    html! {
        <>
            <h2>{ "GC strategies" }</h2>
            <p><small>{ prose("LLVM's five are built in. Yours stand in `; gc-strategy:` comments, so they travel with the text.") }</small></p>
            <div class="strategy" aria-hidden="true">
                <small>{ "Name" }</small><small>{ "Addr. spaces" }</small><small>{ "Statepoints" }</small>
            </div>
            { defined.map(row).collect::<Html>() }
            <form class="strategy" aria-label="New strategy" {onsubmit}>
                <input type="text" aria-label="Name" placeholder="my-gc" autocapitalize="off" value={form.name.clone()} onchange={rename} />
                <Fields {form} onchange={set_new} />
                <button class="button outlined">{ "Add" }</button>
            </form>
            if let Some(complaint) = &*complaint {
                <p class="error" role="alert">{ "Not changed: " }{ prose(complaint) }</p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FieldsProps {
    form: StrategyForm,
    onchange: Callback<StrategyForm>,
}

#[component]
fn Fields(FieldsProps { form, onchange }: &FieldsProps) -> Html {
    let set_spaces = changing(form, onchange, |form, event| form.address_spaces = text_of(event));
    let set_use = changing(form, onchange, |form, event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        form.statepoints = USES[index as usize].0;
    });
    let select = use_node_ref();
    // An option's `selected` attribute counts only until the user has chosen.
    use_effect_with((select.clone(), form.statepoints), |(select, chosen)| {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(*chosen as i32);
        }
    });
    html! {
        <>
            <input type="text" aria-label="Managed address spaces" placeholder="unknown" value={form.address_spaces.clone()} onchange={set_spaces} />
            <select ref={select} aria-label="Statepoints" onchange={set_use}>
                for (_, name) in USES { <option>{ name }</option> }
            </select>
        </>
    }
}

fn text_of(event: Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

fn changing(
    form: &StrategyForm,
    onchange: &Callback<StrategyForm>,
    change: fn(&mut StrategyForm, Event),
) -> Callback<Event> {
    let form = form.clone();
    onchange.reform(move |event| {
        let mut form = form.clone();
        change(&mut form, event);
        form
    })
}
