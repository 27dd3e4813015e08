//! The page. It sees only `api` and `share`; the engine is in the worker.

mod app;
mod appearance;
mod drafts;
mod editors;
mod engine;
mod examples;
mod files;
mod functions;
mod header;
mod lessons;
mod navigation;
mod panels;
mod panes;
mod playground;
mod route;
mod settings;
mod share;
mod shortcuts;
mod stages;
mod state;
mod storage;
mod targets;
mod tidy;
mod verdict;
mod widgets;

pub fn start() {
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    yew::Renderer::<app::App>::new().render();
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the page runs in a window")
}

fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}

/// Sets a property that the style sheets read. The content security policy forbids `style="…"`.
fn set_css_property(name: &str, value: &str) {
    if let Some(body) = document().body() {
        body.style().set_property(name, value).ok();
    }
}
