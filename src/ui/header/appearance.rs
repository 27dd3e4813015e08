//! The theme and the size of the text, which are remembered between visits.

use yew::prelude::*;

use super::remote::toggle_presenting;
use crate::ui::display::{size_field, theme_field};
use crate::ui::documents::display::Theme;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::storage;
use crate::ui::widgets::{Icon, Menu};

const MENU: &str = "appearance";

#[component]
pub fn AppearanceMenu() -> Html {
    let playground = use_playground();
    let (theme, size) = use_selected(|state| (state.theme(), state.text_size()));
    let set_theme = playground.updater(|state, theme: Theme| {
        storage::set("theme", <&str>::from(theme));
        (state.preferred.theme, state.route.display.theme) = (Some(theme), None);
    });
    let set_size = playground.updater(|state, size: u32| {
        storage::set("text-size", size.to_string());
        (state.preferred.size, state.route.display.size) = (Some(size), None);
    });
    let present = playground.callback(|playground, _| toggle_presenting(playground));
    html! {
        <Menu id={MENU} label="Appearance" icon={Icon::APPEARANCE} compact=true>
            { theme_field("Theme", theme, set_theme) }
            { size_field(size, set_size) }
            <div class="field">
                <span>{ "For a projector" }<small>{ "No toolbars; a clicker steps" }</small></span>
                <button class="button outlined" onclick={present}>{ "Present" }</button>
            </div>
        </Menu>
    }
}
