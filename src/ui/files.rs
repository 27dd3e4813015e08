//! Opening a file, by button or by drop.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::dom::{document, listen};
use super::playground::{Playground, use_playground};
use super::widgets::Icon;
use crate::api::MAX_PAGE_BYTES;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text(file: &File, done: JsValue);
}

pub fn too_large() -> String {
    format!(
        "That is more than the {} MiB that the page takes, so your text is unchanged. \
         The `statepoint` command reads larger modules.",
        MAX_PAGE_BYTES >> 20
    )
}

fn open(playground: &Playground, file: File) {
    if file.size() > f64::from(MAX_PAGE_BYTES) {
        return playground.notify(too_large());
    }
    let (playground, name) = (playground.clone(), file.name());
    let done = move |text: Option<JsString>| match text {
        Some(text) => playground.replace_text(text, format!("Opened {name}.")),
        None => playground.notify(format!("{name} could not be read.")),
    };
    read_text(&file, Closure::once_into_js(done));
}

#[component]
pub fn OpenButton() -> Html {
    let playground = use_playground();
    let input = use_node_ref();
    let onclick = Callback::from({
        let input = input.clone();
        move |_| input.cast::<HtmlInputElement>().map_or((), |input| input.click())
    });
    let onchange = playground.callback(|playground, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open(playground, file);
        }
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    });
    html! {
        <>
            <button id="open" class="button" title="Open a file" {onclick}>
                { Icon::OPEN.html() }<span class="label">{ "Open" }</span>
            </button>
            <input ref={input} type="file" hidden=true {onchange} />
        </>
    }
}

/// Takes a file that is dropped anywhere on the page.
#[component]
pub fn DropTarget() -> Html {
    let playground = use_playground();
    let is_over = use_state_eq(|| false);
    let setter = is_over.setter();
    use_effect_with((), |()| {
        listen(&document(), &["dragover", "dragleave", "drop"], move |event| {
            let data = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else {
                return;
            };
            event.prevent_default();
            setter.set(event.type_() == "dragover");
            let file = data.files().and_then(|files| files.get(0));
            if let Some(file) = file.filter(|_| event.type_() == "drop") {
                open(&playground, file);
            }
        })
    });
    html! { if *is_over { <div class="drop-target">{ "Drop a file of LLVM IR to open it" }</div> } }
}
