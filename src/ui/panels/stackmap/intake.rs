//! How to make a real map, and the ways to hand it in.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DataTransfer, FileList, HtmlInputElement};
use yew::prelude::*;

use crate::api::MAX_PAGE_BYTES;
use crate::api::page::{Export, Exported};
use crate::ui::documents::route::Panel;
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::requests::{Worker, use_command};
use crate::ui::share::download_text;
use crate::ui::widgets::{Switch, prose};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = readBytes)]
    fn read_bytes(file: &Blob, done: JsValue);
}

#[wasm_bindgen]
extern "C" {
    type PasteEvent;
    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    fn clipboard(event: &PasteEvent) -> Option<DataTransfer>;
}

fn give(playground: &Playground, content: JsValue) {
    playground.update(|state| {
        state.give_map(content, state.stack_map.downloaded.as_ref() == Some(&state.version));
    });
}

/// Whether there was a file.
fn open(playground: &Playground, files: Option<FileList>) -> bool {
    let Some(file) = files.and_then(|files| files.get(0)) else { return false };
    open_map(playground, &file, file.name());
    true
}

pub fn open_map(playground: &Playground, file: &Blob, name: String) {
    let playground = playground.clone();
    if file.size() > f64::from(MAX_PAGE_BYTES) {
        let limit = MAX_PAGE_BYTES >> 20;
        return playground.notify(format!(
            "{name} has more than the page's {limit} MiB. `statepoint stackmap` reads it."
        ));
    }
    playground.open_panel(Panel::StackMap);
    let done = move |bytes: JsValue| match bytes.is_null() {
        true => playground.notify(format!("{name} could not be read.")),
        false => give(&playground, bytes),
    };
    read_bytes(file, Closure::once_into_js(done));
}

/// An event whose default is prevented is one that the page's own drop target leaves alone.
fn take(playground: &Playground, event: &Event, data: Option<DataTransfer>) {
    let Some(data) = data else { return };
    event.prevent_default();
    if !open(playground, data.files()) {
        give(playground, data.get_data("text/plain").unwrap_or_default().into());
    }
}

pub fn dropped(playground: &Playground, event: DragEvent) {
    take(playground, &event, event.data_transfer());
}

pub fn pasted(playground: &Playground, event: Event) {
    take(playground, &event, event.unchecked_ref::<PasteEvent>().clipboard());
}

#[derive(PartialEq, Properties)]
pub struct IntakeProps {
    pub command: String,
    pub summary: Option<String>,
    pub error: Option<String>,
    pub asks_origin: bool,
}

#[component]
pub fn Intake(IntakeProps { command, summary, error, asks_origin }: &IntakeProps) -> Html {
    let playground = use_playground();
    let (is_own, is_outdated) = use_selected(|state| {
        let map = &state.stack_map;
        (
            map.given.as_ref().map(|it| it.is_of_own_rewrite),
            map.given.is_some() && map.given_at != state.version,
        )
    });
    let (export, _) =
        use_command(Worker::Own, |playground: &Playground, reply: &Result<Exported, String>| {
            match reply {
                Ok(Exported { text, .. }) => {
                    download_text("rewritten.ll", text);
                    playground
                        .update(|state| state.stack_map.downloaded = Some(state.version.clone()));
                }
                Err(why) => playground.notify(why),
            }
        });
    // Some keyboards insert text without a paste event.
    let inserted = playground.callback(|playground, event: Event| {
        let field: HtmlInputElement = event.target_unchecked_into();
        give(playground, JsString::from(field.value()).into());
    });
    let chosen = playground.callback(|playground, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open(playground, input.files());
        input.set_value("");
    });
    let set_origin = playground.updater(|state, is_own| {
        state.stack_map.given.iter_mut().for_each(|map| map.is_of_own_rewrite = is_own);
    });
    html! {
        <section class="intake">
            <h3>{ "A real map" }</h3>
            if let Some(error) = error { <p class="error" role="alert">{ prose(error) }</p> }
            if is_outdated { <p class="warning" role="status">{ "The text or the settings have changed since you gave this map, so the names may be wrong. Compile it again." }</p> }
            if let Some(summary) = summary {
                <p role="status">
                    { summary }
                    <button class="button outlined" onclick={playground.updater(|state, _| state.stack_map.given = None)}>{ "Remove" }</button>
                </p>
                if *asks_origin {
                    <Switch label="Compiled from the After pane" detail="`opt` may put the pairs in another order."
                        checked={is_own == Some(true)} onchange={set_origin} />
                }
            }
            <p>
                <button class="button outlined" onclick={export.reform(|_| Some(Export::Rewritten(None)))}>{ "Download rewritten.ll" }</button>
                { "and run:" }
            </p>
            <pre>{ command }</pre>
            <textarea aria-label="Paste a stack map" rows="2" spellcheck="false" oninput={inserted.reform(Event::from)}
                placeholder="Paste the output or the assembly, or drop the object file" />
            <input type="file" aria-label="Open an object file" onchange={chosen} />
        </section>
    }
}
