//! Applies the theme, the size of the text and the choices for an audience, and offers them.

use yew::prelude::*;

use super::documents::display::{Display, Parts, SIZES, Theme};
use super::dom::{document, set_css_property};
use super::playground::{use_playground, use_selected};
use super::widgets::{Select, Switch, radio_group};

const LAYOUTS: [(&str, &str); 8] = [
    ("", "As usual"),
    ("before,after", "Before and After"),
    ("before", "Before alone"),
    ("after", "After alone"),
    ("panel", "The panel alone"),
    ("before,panel", "Before and the panel"),
    ("after,panel", "After and the panel"),
    ("before,after,panel", "Both panes and the panel"),
];

/// Gives the classes of the root, which www/styles/present.css reads.
#[hook]
pub fn use_display() -> Classes {
    let editors = use_playground().editors;
    let (display, parts, theme, size) = use_selected(|state| {
        (state.route.display, state.route.parts(), state.theme(), state.text_size())
    });
    use_effect_with(theme, |&theme: &Theme| {
        if let Some(root) = document().document_element() {
            root.set_attribute("data-theme", theme.into()).ok();
        }
    });
    use_effect_with((size, display.short_types), move |&(size, short_types)| {
        set_css_property("--text-size", &format!("{size}px"));
        editors.shorten_types(short_types);
        editors.remeasure();
    });
    let Parts { before, after, panel } = parts.unwrap_or(Parts::ALL);
    let all = [
        (display.is_presenting, "present"),
        (display.hides_answers, "asking"),
        (parts.is_some(), "chosen"),
        (!before, "no-before"),
        (!after, "no-after"),
        (!panel, "no-panel"),
        (panel && before != after, "beside"),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// `group` names the buttons, so it must be unique on the page.
pub fn theme_field(group: &'static str, theme: Theme, onchange: Callback<Theme>) -> Html {
    let options = [(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    html! { <div class="field">{ "Theme" }{ radio_group(group, &options, theme, onchange) }</div> }
}

pub fn size_field(size: u32, onchange: Callback<u32>) -> Html {
    let resize = |label: &'static str, sign: &str, to: Option<u32>| {
        let onclick = to.map(|to| onchange.reform(move |_| to));
        html! { <button class="button outlined" aria-label={label} aria-disabled={to.is_none().to_string()} {onclick}>{ sign }</button> }
    };
    html! {
        <div class="field">
            { "Text size" }
            <div class="tools">
                { resize("Smaller text", "−", SIZES.into_iter().rfind(|&other| other < size)) }
                <output>{ format!("{size} px") }</output>
                { resize("Larger text", "+", SIZES.into_iter().find(|&other| other > size)) }
            </div>
        </div>
    }
}

/// The choices that the presenting view and an embed share. `size` stands until one is chosen.
pub fn display_fields(
    group: &'static str,
    display: Display,
    size: u32,
    onchange: Callback<Display>,
) -> Html {
    let chosen = LAYOUTS.iter().position(|(names, _)| Parts::parse(names) == display.parts);
    let show = move |index: usize| Display { parts: Parts::parse(LAYOUTS[index].0), ..display };
    html! {
        <>
            <label class="field">
                { "Show" }
                <Select {chosen} onchange={onchange.reform(show)}>
                    for (_, label) in LAYOUTS { <option>{ label }</option> }
                </Select>
            </label>
            <Switch label="Hide the answers" detail="The annotations and the verdict" checked={display.hides_answers}
                onchange={onchange.reform(move |hides_answers| Display { hides_answers, ..display })} />
            <Switch label="Short types" detail="`ptr¹` for `ptr addrspace(1)`" checked={display.short_types}
                onchange={onchange.reform(move |short_types| Display { short_types, ..display })} />
            { theme_field(group, display.theme.unwrap_or_default(),
                onchange.reform(move |theme| Display { theme: Some(theme), ..display })) }
            { size_field(display.size.unwrap_or(size),
                onchange.reform(move |size| Display { size: Some(size), ..display })) }
        </>
    }
}

/// Stands where an answer is hidden.
#[component]
pub fn Reveal() -> Html {
    let onclick = use_playground().updater(|state, _| state.route.display.hides_answers = false);
    html! { <button class="button outlined reveal" {onclick}>{ "Reveal" }</button> }
}

pub fn veil() -> Html {
    html! { <p class="empty veil">{ "Hidden until the answers are revealed." }</p> }
}
