//! The line that puts what is on the screen into another page.

use yew::prelude::*;

use super::link_field::LinkField;
use crate::ui::display::display_fields;
use crate::ui::documents::display::{Display, USUAL_SIZE};
use crate::ui::documents::route::{Panel, Route};
use crate::ui::playground::use_playground;

#[derive(PartialEq, Properties)]
pub struct EmbedProps {
    pub link: AttrValue,
}

#[component]
pub fn Embed(EmbedProps { link }: &EmbedProps) -> Html {
    let route = use_playground().state().route.clone();
    let display = use_state(|| Display { is_presenting: false, size: None, ..route.display });
    let page = Route { embed: true, display: *display, panel: Panel::default(), ..route }.base();
    let address = [&page, &link[link.find('#').unwrap_or(0)..]].concat().replace('&', "&amp;");
    let line = format!(
        r#"<iframe src="{address}" title="Statepoint Playground" width="720" height="420" allow="clipboard-write"></iframe>"#
    );
    let setter = display.setter();
    html! {
        <details class="more">
            <summary>{ "Embed in a page or a slide" }</summary>
            { display_fields("Theme of the embed", *display, USUAL_SIZE, Callback::from(move |it| setter.set(it))) }
            <LinkField link={line} label="HTML to embed" action="Copy iframe" />
        </details>
    }
}
