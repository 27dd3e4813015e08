//! Opening a file, by button or by drop, and a paste that is no module.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FileList, HtmlInputElement};
use yew::prelude::*;

use super::dom::{document, listen};
use super::panels::open_map;
use super::playground::{Playground, use_playground};
use super::timeline::open_log;
use super::widgets::Icon;
use crate::api::MAX_PAGE_BYTES;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = readFiles)]
    fn read_files(files: Vec<File>, done: JsValue);
    fn sniff(file: &File, done: JsValue);
    #[wasm_bindgen(js_name = watchPastes)]
    fn watch_pastes(open: JsValue);
}

pub fn too_large() -> String {
    format!(
        "That is more than the {} MiB that the page takes, so your text is unchanged. \
         The `statepoint` command reads larger modules.",
        MAX_PAGE_BYTES >> 20
    )
}

fn open(playground: &Playground, files: &FileList) {
    let all = Vec::from_iter((0..files.length()).filter_map(|index| files.get(index)));
    let (playground, Some(first)) = (playground.clone(), all.first().cloned()) else { return };
    let done = move |content: String| match (content.as_str(), &all[..]) {
        ("log", [log]) => open_log(&playground, log.clone().into(), log.name()),
        ("map", [map]) => open_map(&playground, map, map.name()),
        _ => open_modules(&playground, all),
    };
    sniff(&first, Closure::once_into_js(done));
}

/// Several files are the modules of one program.
fn open_modules(playground: &Playground, all: Vec<File>) {
    if all.iter().map(|file| file.size()).sum::<f64>() > f64::from(MAX_PAGE_BYTES) {
        return playground.notify(too_large());
    }
    let (playground, name) =
        (playground.clone(), Vec::from_iter(all.iter().map(File::name)).join(", "));
    let done = move |text: Option<JsString>| match text {
        Some(text) => playground.replace_text(text, format!("Opened {name}.")),
        None => playground.notify(format!("{name} could not be read.")),
    };
    read_files(all, Closure::once_into_js(done));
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
        if let Some(files) = input.files() {
            open(playground, &files);
        }
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    });
    html! {
        <>
            <button id="open" class="button" title="Open a file, or several as one program" {onclick}>
                { Icon::OPEN.html() }<span class="label">{ "Open" }</span>
            </button>
            <input ref={input} type="file" multiple=true hidden=true {onchange} />
        </>
    }
}

/// Takes a file that is dropped anywhere on the page.
#[component]
pub fn DropTarget() -> Html {
    let playground = use_playground();
    let is_over = use_state_eq(|| false);
    let setter = is_over.setter();
    use_effect_with(playground.clone(), |playground| {
        let playground = playground.clone();
        let open = move |content: String, pasted: Blob| match content.as_str() {
            "log" => open_log(&playground, pasted, "Pasted log".into()),
            _ => open_map(&playground, &pasted, "What you pasted".into()),
        };
        watch_pastes(Closure::<dyn Fn(String, Blob)>::new(open).into_js_value());
    });
    use_effect_with((), |()| {
        listen(&document(), &["dragover", "dragleave", "drop"], move |event| {
            let data = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else {
                return;
            };
            // A panel may have taken it. The editor also prevents the default, but leaves files to us.
            let panel = event
                .target_dyn_into::<web_sys::Element>()
                .and_then(|it| it.closest(".panel").ok()?);
            let is_taken = event.default_prevented() && panel.is_some();
            event.prevent_default();
            setter.set(event.type_() == "dragover");
            if let Some(files) = data.files().filter(|_| event.type_() == "drop" && !is_taken) {
                open(&playground, &files);
            }
        })
    });
    html! { if *is_over { <div class="drop-target">{ "Drop a file of LLVM IR, all the modules of a program, a log of passes, or a stack map" }</div> } }
}
