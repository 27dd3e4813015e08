//! The stack map record of the statepoint at the cursor, beside a picture of its frame.

mod intake;

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::api::page::inspect::Target;
use crate::api::page::{MarkKind, RecordField, ShowRecord};
use crate::ui::cursor::Spot;
use crate::ui::marks::use_marks;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{Select, prose};
pub use intake::open_map;

#[component]
pub fn StackMapPanel() -> Html {
    let playground = use_playground();
    let (target, map) = use_selected(|state| (state.target(), state.stack_map.given.clone()));
    let record = use_selected(|state| state.picked_record().map(|(record, _)| record));
    let answer = use_answer(Worker::Shared, Some(ShowRecord { target, map, record }));
    let (is_current, view) = (answer.current().is_some(), answer.reply.clone().unwrap_or_default());
    let links = view.fields.iter().filter_map(|field| field.link).filter(|_| is_current);
    use_marks(
        "record",
        MarkKind::Related,
        links.map(|it| Spot { source: it.source, inst: it.inst }).collect(),
    );

    let follow = playground.callback(move |playground, target: Option<Target>| {
        if let Some(target) = target.filter(|_| is_current) {
            playground.follow(target);
        }
    });
    let choose = playground.callback({
        let (view, follow) = (view.clone(), follow.clone());
        move |playground, index: usize| {
            let picked = view.choices[index].record.map(|record| (record, target.source.from));
            playground.update(|state| state.stack_map.picked = picked);
            follow.emit(view.choices[index].target);
        }
    });
    let on_picture = follow.reform({
        let view = view.clone();
        move |click: MouseEvent| {
            let cell = click.target()?.unchecked_into::<Element>().closest("[data-row]").ok()??;
            view.fields.get(cell.get_attribute("data-row")?.parse::<usize>().ok()?)?.link
        }
    });
    let row = |(number, RecordField { role, place, name, remark, link }): (u32, &RecordField)| {
        let link = *link;
        let onclick = follow.reform(move |click: MouseEvent| {
            click.prevent_default();
            link
        });
        html! {
            <tr data-role={role.clone()}>
                <td>{ number }</td>
                <td>{ role }</td>
                <td><code>{ place }</code></td>
                <td>
                    if let Some(name) = name {
                        if link.is_some() { <a class="link" href="#" {onclick}><code>{ name }</code></a> } else { <code>{ name }</code> }
                        { " " }
                    }
                    <span class="aside">{ remark }</span>
                </td>
            </tr>
        }
    };
    html! {
        <div class="stack-map" data-testid="stackmap" aria-busy={answer.is_pending.to_string()}
            ondrop={playground.callback(intake::dropped)} onpaste={playground.callback(intake::pasted)}>
            <section class="record">
                <div class="record-bar">
                    if !view.choices.is_empty() {
                        <Select label="Record" chosen={view.chosen} onchange={choose}>
                            for choice in &view.choices { <option>{ &choice.label }</option> }
                        </Select>
                    }
                    <p class="aside">{ prose(&answer.crash().unwrap_or_else(|| view.title.clone())) }</p>
                </div>
                for note in &view.notes { <p class="record-note">{ prose(note) }</p> }
                if !view.fields.is_empty() {
                    <table>
                        <thead><tr>for heading in ["#", "Role", "Where", "What"] { <th>{ heading }</th> }</tr></thead>
                        <tbody>{ for (1..).zip(&view.fields).map(row) }</tbody>
                    </table>
                }
            </section>
            <div class="frame" onclick={on_picture}>{ Html::from_html_unchecked(view.picture.clone().into()) }</div>
            <intake::Intake command={view.command.clone()} summary={view.summary.clone()}
                error={view.error.clone()} asks_origin={view.asks_origin} />
        </div>
    }
}
