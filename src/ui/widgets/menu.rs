//! A button that opens a popover. The browser closes it on Escape or a click outside.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::icon::Icon;
use crate::ui::dom::{element, listen};

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    /// Of the popover. The button's is `ID-button`.
    pub id: &'static str,
    pub label: AttrValue,
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// What is chosen in it, shown after the label.
    #[prop_or_default]
    pub value: Option<AttrValue>,
    /// Show the icon alone.
    #[prop_or_default]
    pub compact: bool,
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let MenuProps { id, label, icon, value, compact, children } = props;
    html! {
        <>
            <button id={format!("{id}-button")} class={classes!("button", compact.then_some("compact"))}
                popovertarget={*id} title={label} onkeydown={enter_menu}>
                { for icon.map(Icon::html) }
                <span class="label">{ label }</span>
                if let Some(value) = value { <code class="value">{ value }</code> }
                if !compact { <span class="chevron">{ Icon::CHEVRON.html() }</span> }
            </button>
            <div id={*id} class="popover" popover="auto" role="dialog" aria-label={label} tabindex="0" onkeydown={move_focus}>
                { children }
            </div>
        </>
    }
}

/// Whether the menu with this id is open, for one whose contents take work.
#[hook]
pub fn use_is_open(id: &'static str) -> bool {
    let is_open = use_state_eq(|| false);
    let setter = is_open.setter();
    use_effect_with((), move |()| {
        let popover = element(id).expect("the caller renders it");
        listen(&popover.clone(), &["toggle"], move |_| {
            setter.set(popover.matches(":popover-open") == Ok(true))
        })
    });
    *is_open
}

/// The down key goes from the button to the first item of its open popover.
fn enter_menu(event: KeyboardEvent) {
    let popover = event.target_unchecked_into::<Element>().next_element_sibling();
    let popover = popover.filter(|it| it.matches(":popover-open") == Ok(true));
    let item = popover.and_then(|it| it.query_selector(".item").ok()?);
    if let Some(item) = item.filter(|_| event.key() == "ArrowDown") {
        event.prevent_default();
        item.unchecked_into::<HtmlElement>().focus().ok();
    }
}

/// The up and down keys move between the items.
fn move_focus(event: KeyboardEvent) {
    let next = match event.key().as_str() {
        "ArrowDown" => Element::next_element_sibling,
        "ArrowUp" => Element::previous_element_sibling,
        _ => return,
    };
    let mut siblings = std::iter::successors(event.target_dyn_into::<Element>(), next).skip(1);
    if let Some(item) = siblings.find(|sibling| sibling.matches(".item, [type=search]") == Ok(true))
    {
        event.prevent_default();
        item.unchecked_into::<HtmlElement>().focus().ok();
    }
}

#[derive(PartialEq, Properties)]
pub struct MenuItemProps {
    /// The id of the menu, which a click closes.
    pub menu: &'static str,
    pub title: AttrValue,
    pub detail: AttrValue,
    #[prop_or_default]
    pub is_current: bool,
    /// It takes the focus when the menu opens.
    #[prop_or_default]
    pub autofocus: bool,
    /// Stands after the title.
    #[prop_or_default]
    pub mark: Html,
    pub onclick: Callback<MouseEvent>,
}

#[component]
pub fn MenuItem(props: &MenuItemProps) -> Html {
    html! {
        <button class="item" popovertarget={props.menu} popovertargetaction="hide"
            aria-current={props.is_current.then_some("true")} autofocus={props.autofocus} onclick={&props.onclick}>
            <span class="title">{ &props.title }{ props.mark.clone() }</span>{ " " }
            <span class="aside">{ &props.detail }</span>
        </button>
    }
}
