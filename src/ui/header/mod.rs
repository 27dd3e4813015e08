//! The bar at the top.

mod appearance;
mod examples;
mod functions;
mod remote;
mod shortcuts;

use appearance::AppearanceMenu;
use examples::ExamplesMenu;
use functions::FunctionPicker;
use remote::Remote;
use shortcuts::ShortcutsMenu;
use yew::prelude::*;

use super::files::OpenButton;
use super::lessons::LessonsMenu;
use super::playground::use_selected;
use super::settings::SettingsMenu;
use super::share::{FullPageLink, ReportButton, ShareMenu};
use super::widgets::Icon;

#[component]
pub fn Header() -> Html {
    let (embed, is_presenting) =
        use_selected(|state| (state.route.embed, state.route.display.is_presenting));
    if is_presenting {
        return html! { <Remote><FunctionPicker /><ShortcutsMenu />if !embed { <ShareMenu /> }</Remote> };
    }
    html! {
        <header class="bar">
            <h1>{ Icon::LOGO.html() }<span>{ "Statepoint " }<span class="aside">{ "Playground" }</span></span></h1>
            if embed {
                <div class="tools"><FunctionPicker /></div>
                <div class="tools end"><FullPageLink /></div>
            } else {
                <div class="tools">
                    <ExamplesMenu />
                    <LessonsMenu />
                    <OpenButton />
                    <FunctionPicker />
                </div>
                <div class="tools end">
                    <SettingsMenu />
                    <AppearanceMenu />
                    <ShortcutsMenu />
                    <ReportButton />
                    <ShareMenu />
                </div>
            }
        </header>
    }
}
