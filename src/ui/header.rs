//! The bar at the top.

use yew::prelude::*;

use super::appearance::AppearanceMenu;
use super::examples::ExamplesMenu;
use super::files::OpenButton;
use super::functions::FunctionPicker;
use super::lessons::LessonsMenu;
use super::playground::use_playground;
use super::route::Route;
use super::settings::SettingsMenu;
use super::share::{ReportButton, ShareMenu};
use super::shortcuts::ShortcutsMenu;
use super::widgets::Icon;

#[component]
pub fn Header() -> Html {
    let playground = use_playground();
    let route = &playground.state.route;
    html! {
        <header class="bar">
            <h1>{ Icon::Logo.html() }<span>{ "Statepoint " }<span class="aside">{ "Playground" }</span></span></h1>
            if route.embed {
                <div class="tools"><FunctionPicker /></div>
                <div class="tools end">
                    <a class="button" target="_blank" href={Route { embed: false, ..route.clone() }.href()}>
                        { "Open the full page" }{ Icon::External.html() }
                    </a>
                </div>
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
