//! The menu of examples.

use yew::prelude::*;

use crate::ui::documents::examples::{Example, GROUPS};
use crate::ui::documents::route::{Document, Route};
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::widgets::{Icon, Menu, MenuItem};

#[component]
pub fn ExamplesMenu() -> Html {
    let playground = use_playground();
    let current = use_selected(|state| state.route.document.clone());
    let item = |example: &'static Example| {
        let document = Document::Example(example.name.into());
        let is_current = current == document;
        let onclick = playground.callback(move |playground, _| {
            playground
                .navigator
                .push(Route { document: document.clone(), ..playground.state().route.clone() });
        });
        html! { <MenuItem menu="examples" title={example.title} detail={example.summary} {is_current} {onclick} /> }
    };
    html! {
        <Menu id="examples" label="Examples" icon={Icon::EXAMPLES}>
            for (heading, examples) in GROUPS {
                <h2>{ heading }</h2>
                { for examples.iter().map(item) }
            }
        </Menu>
    }
}
