//! A divider that the pointer or the arrow keys move.

use web_sys::Element;
use yew::prelude::*;

use crate::ui::dom::set_css_property;

const KEY_STEP: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    /// Sizes what is left of it.
    Columns,
    /// Sizes what is below it.
    Rows,
}

#[derive(PartialEq, Properties)]
pub struct SplitterProps {
    pub axis: Axis,
    /// The CSS property that is given the size, in percent of the splitter's parent.
    pub property: &'static str,
    pub label: &'static str,
    pub initial: u32,
}

#[component]
pub fn Splitter(&SplitterProps { axis, property, label, initial }: &SplitterProps) -> Html {
    let chosen = use_state_eq(|| None);
    let (is_moved, now) = (chosen.is_some(), chosen.unwrap_or(initial));
    use_effect_with(now, move |percent| set_css_property(property, &format!("{percent}%")));
    let (least, most) = if axis == Axis::Columns { (25, 75) } else { (10, 85) };
    let reset = chosen.setter();
    let resize = Callback::from(move |to: u32| chosen.set(Some(to.clamp(least, most))));

    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = resize.filter_reform(move |event: PointerEvent| {
        let splitter: Element = event.target_unchecked_into();
        splitter.has_pointer_capture(event.pointer_id()).then_some(())?;
        let whole = splitter.parent_element()?.get_bounding_client_rect();
        let share = match axis {
            Axis::Columns => (f64::from(event.client_x()) - whole.left()) / whole.width(),
            Axis::Rows => (whole.bottom() - f64::from(event.client_y())) / whole.height(),
        };
        Some((share * 100.0).round() as u32)
    });
    let onkeydown = resize.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" | "ArrowUp" => Some(now + KEY_STEP),
        "ArrowLeft" | "ArrowDown" => Some(now - KEY_STEP),
        _ => None,
    });
    html! {
        <div class={classes!("splitter", is_moved.then_some("moved"))} role="separator" tabindex="0" aria-label={label}
            aria-orientation={if axis == Axis::Columns { "vertical" } else { "horizontal" }}
            aria-valuenow={now.to_string()} aria-valuemin={least.to_string()} aria-valuemax={most.to_string()}
            {onpointerdown} onpointermove={move |event| { onpointermove.emit(event); }}
            onkeydown={move |event| { onkeydown.emit(event); }} ondblclick={move |_| reset.set(None)} />
    }
}
