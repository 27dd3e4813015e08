//! The page. The engine is in the worker; docs/development.md says how the parts fit.

mod app;
mod cursor;
mod display;
mod documents;
mod dom;
mod editors;
mod engine;
mod files;
mod header;
mod lessons;
mod marks;
mod navigation;
mod notices;
mod panels;
mod panes;
mod playground;
mod requests;
mod scene;
mod settings;
mod share;
mod stages;
mod state;
mod storage;
mod store;
mod tidy;
mod timeline;
mod verdict;
mod widgets;

pub fn start() {
    if let Some(loading) = dom::element("loading") {
        loading.remove();
    }
    yew::Renderer::<app::App>::new().render();
}
