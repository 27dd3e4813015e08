//! The panels under the panes. Only the open one is rendered, so only it asks the engine anything.

mod explanation;
mod graph;
mod inspector;
mod problems;
mod reduce;
mod run;
mod stackmap;

use strum::VariantArray;
use yew::prelude::*;

pub use problems::step_to_problem;
pub use stackmap::open_map;

use super::display::veil;
use super::documents::route::Panel;
use super::notices::NoticeBar;
use super::playground::{use_playground, use_selected};
use super::settings::RulesSwitch;
use super::widgets::{Axis, Icon, Splitter};

/// With its height in percent of the page, until the user drags the splitter.
fn contents(panel: Panel) -> (Html, u32) {
    match panel {
        Panel::Problems => (html!(<problems::ProblemsPanel />), 28),
        Panel::Inspector => (html!(<inspector::InspectorPanel />), 40),
        Panel::Graph => (html!(<graph::GraphPanel />), 50),
        Panel::Run => (html!(<run::RunPanel />), 50),
        Panel::Reduce => (html!(<reduce::ReducePanel />), 28),
        Panel::StackMap => (html!(<stackmap::StackMapPanel />), 45),
    }
}

#[component]
pub fn Dock() -> Html {
    let playground = use_playground();
    let current = use_selected(|state| state.route.panel);
    let is_open = use_selected(|state| {
        state.route.parts().map_or(state.dock_toggled == state.route.embed, |parts| parts.panel)
    });
    // The graph and a run hide their own answers. The other panels are nothing else.
    let is_hidden = use_selected(|state| state.route.display.hides_answers)
        && !matches!(current, Panel::Graph | Panel::Run);
    let (contents, height) = contents(current);
    let tab = |&panel: &Panel| {
        let onclick = playground.callback(move |playground, _| playground.open_panel(panel));
        let is_current = panel == current;
        html! {
            <button id={panel.tab_id()} class="tab" role="tab" aria-label={(panel == Panel::StackMap).then(|| panel.title())} aria-selected={is_current.to_string()}
                tabindex={if is_current { "0" } else { "-1" }} {onclick}>
                if panel == Panel::StackMap {
                    <span class="in-full">{ panel.title() }</span><span class="in-short" aria-hidden="true">{ "Map" }</span>
                } else {
                    { panel.title() }
                }
                if panel == Panel::Problems { <problems::ProblemCount /> }
            </button>
        }
    };
    let onkeydown = playground.callback(move |playground, event: KeyboardEvent| {
        let all = Panel::VARIANTS;
        let step = match event.key().as_str() {
            "ArrowRight" => 1,
            "ArrowLeft" => all.len() - 1,
            _ => return,
        };
        playground.focus_panel(all[(current as usize + step) % all.len()]);
    });
    let toggle = playground.updater(|state, _| state.dock_toggled ^= true);
    html! {
        <>
            <Splitter axis={Axis::Rows} property="--dock" label="Height of the panels" initial={height} />
            <section class={classes!("dock", (!is_open).then_some("closed"))} aria-label="Panels">
                <div class="pane-bar">
                    <div class="tabs" role="tablist" aria-label="Panels" {onkeydown}>
                        { for Panel::VARIANTS.iter().map(tab) }
                    </div>
                    <div class="tools end">
                        <div class="field rules"><span class="aside">{ "Rules" }</span><RulesSwitch label="Rules" /></div>
                        <button class="button toggle" aria-label="Show the panel" title="Show or hide the panel"
                            aria-expanded={is_open.to_string()} onclick={toggle}>
                            { Icon::CHEVRON.html() }
                        </button>
                    </div>
                </div>
                if is_open {
                    <div class="panel" role="tabpanel" tabindex="0" aria-labelledby={current.tab_id()}>
                        { if is_hidden { veil() } else { contents } }
                    </div>
                }
                <NoticeBar />
            </section>
        </>
    }
}
