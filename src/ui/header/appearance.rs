//! The theme and the size of the text, which are remembered between visits.

use strum::{EnumString, IntoStaticStr};
use yew::prelude::*;

use crate::ui::dom::{document, set_css_property};
use crate::ui::playground::use_playground;
use crate::ui::storage;
use crate::ui::widgets::{Icon, Menu, radio_group};

const SIZES: [u32; 9] = [11, 12, 13, 14, 16, 18, 20, 24, 28];
const USUAL_SIZE: u32 = 13;

#[derive(Clone, Copy, Default, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[component]
pub fn AppearanceMenu() -> Html {
    let editors = use_playground().editors;
    let theme =
        use_state(|| storage::get("theme").and_then(|name| name.parse().ok()).unwrap_or_default());
    let size = use_state(|| {
        let stored = storage::get("text-size").and_then(|size| size.parse().ok());
        stored.filter(|size| SIZES.contains(size)).unwrap_or(USUAL_SIZE)
    });
    use_effect_with(*theme, |&theme: &Theme| {
        if let Some(root) = document().document_element() {
            root.set_attribute("data-theme", theme.into()).ok();
        }
    });
    use_effect_with(*size, move |size| {
        set_css_property("--text-size", &format!("{size}px"));
        editors.remeasure();
    });

    let set_theme = Callback::from({
        let theme = theme.setter();
        move |chosen: Theme| {
            storage::set("theme", <&str>::from(chosen));
            theme.set(chosen);
        }
    });
    let resize = |label: &'static str, sign: &str, to: Option<u32>| {
        let size = size.setter();
        let onclick = to.map(|to| {
            Callback::from(move |_| {
                storage::set("text-size", to.to_string());
                size.set(to);
            })
        });
        html! { <button class="button outlined" aria-label={label} aria-disabled={to.is_none().to_string()} {onclick}>{ sign }</button> }
    };
    let options = [(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    html! {
        <Menu id="appearance" label="Appearance" icon={Icon::APPEARANCE} compact=true>
            <div class="field">
                { "Theme" }
                { radio_group("Theme", &options, *theme, set_theme) }
            </div>
            <div class="field">
                { "Text size" }
                <div class="tools">
                    { resize("Smaller text", "−", SIZES.into_iter().rfind(|other| *other < *size)) }
                    <output>{ format!("{} px", *size) }</output>
                    { resize("Larger text", "+", SIZES.into_iter().find(|other| *other > *size)) }
                </div>
            </div>
        </Menu>
    }
}
