//! The panels under the panes. Only the open one is rendered, so only it asks the engine anything.

mod explanation;
mod graph;
mod inspector;
mod problems;
mod reduce;
pub mod run;

use strum::{EnumString, IntoStaticStr, VariantArray};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::playground::{Playground, use_playground};
use super::settings::RulesSwitch;
use super::widgets::Icon;

/// In the order of the tabs. The name in lower case stands in the address.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    #[default]
    Problems,
    Inspector,
    Graph,
    Run,
    Reduce,
}

impl Panel {
    fn html(self) -> Html {
        match self {
            Panel::Problems => html! { <problems::Problems /> },
            Panel::Inspector => html! { <inspector::Inspector /> },
            Panel::Graph => html! { <graph::GraphPanel /> },
            Panel::Run => html! { <run::Run /> },
            Panel::Reduce => html! { <reduce::Reducer /> },
        }
    }

    /// In percent of the page, until the user drags the splitter.
    pub fn height(self) -> u32 {
        match self {
            Panel::Problems | Panel::Reduce => 28,
            Panel::Inspector => 40,
            Panel::Graph | Panel::Run => 50,
        }
    }

    fn tab_id(self) -> String {
        format!("tab-{}", <&str>::from(self))
    }

    pub fn open(self, playground: &Playground) {
        playground.update(move |state| {
            (state.route.panel, state.dock_toggled) = (self, state.route.embed)
        });
    }

    pub fn open_and_focus(self, playground: &Playground) {
        self.open(playground);
        if let Some(tab) = super::document().get_element_by_id(&self.tab_id()) {
            tab.unchecked_into::<HtmlElement>().focus().ok();
        }
    }
}

#[component]
pub fn Dock() -> Html {
    let playground = use_playground();
    let current = playground.state.route.panel;
    let is_open = playground.state.dock_toggled == playground.state.route.embed;
    let counts =
        playground.checked.reply.as_ref().map(|checked| checked.counts).unwrap_or_default();
    let problems = counts.errors + counts.warnings + counts.notes;
    let tab = |&panel: &Panel| {
        let onclick = playground.callback(move |playground, _| panel.open(playground));
        let is_current = panel == current;
        html! {
            <button id={panel.tab_id()} class="tab" role="tab" aria-selected={is_current.to_string()}
                tabindex={if is_current { "0" } else { "-1" }} {onclick}>
                { format!("{panel:?}") }
                if panel == Panel::Problems && problems > 0 {
                    <span class="badge">{ problems }</span>
                }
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
        all[(current as usize + step) % all.len()].open_and_focus(playground);
    });
    let toggle =
        playground.callback(|playground, _| playground.update(|state| state.dock_toggled ^= true));
    html! {
        <section class={classes!("dock", (!is_open).then_some("closed"))} aria-label="Panels">
            <div class="pane-bar">
                <div class="tabs" role="tablist" aria-label="Panels" {onkeydown}>
                    { for Panel::VARIANTS.iter().map(tab) }
                </div>
                <div class="tools end">
                    <div class="field rules"><span class="aside">{ "Rules" }</span><RulesSwitch label="Rules" /></div>
                    <button class="button toggle" aria-label="Show the panel" title="Show or hide the panel"
                        aria-expanded={is_open.to_string()} onclick={toggle}>
                        { Icon::Chevron.html() }
                    </button>
                </div>
            </div>
            if is_open {
                <div class="panel" role="tabpanel" tabindex="0" aria-labelledby={current.tab_id()}>
                    { current.html() }
                </div>
            }
        </section>
    }
}
