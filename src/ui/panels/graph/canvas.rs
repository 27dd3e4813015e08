//! The frame around the drawing: panning, zooming, the keyboard and the tools.

use std::cell::RefCell;
use std::rc::Rc;

use by_address::ByAddress;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::camera::Camera;
use super::drawing::{Blocks, DrawnGraph, use_drawing};
use super::gestures::Gestures;
use crate::api::page::inspect::{Graph, Target};
use crate::api::page::{PictureKind, Point, Size};
use crate::ui::dom::listen;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::share::SavePicture;
use crate::ui::widgets::{Icon, use_size};

const ZOOM_STEP: f64 = 1.3;
const PAN_STEP: f64 = 60.0;
/// In a frame this many times wider than high, edges run across unless the user turns them.
const WIDE: f64 = 2.5;
/// Before an audience, a small graph may be this much larger than the text.
const FILLING: f64 = 1.4;

#[derive(PartialEq, Properties)]
pub struct CanvasProps {
    pub graph: Rc<Graph>,
    pub follow: Callback<Target>,
}

/// The graph as it is seen through the frame, for the event handlers.
#[derive(Clone)]
struct Viewport {
    drawn: DrawnGraph,
    /// The largest scale at which the whole graph is shown.
    most: f64,
    frame: NodeRef,
    size: Size,
    camera: Camera,
    set_camera: UseStateSetter<Option<Camera>>,
    follow: Callback<Target>,
}

#[component]
pub fn Canvas(CanvasProps { graph, follow }: &CanvasProps) -> Html {
    let frame = use_node_ref();
    let size = use_size(frame.clone());
    let playground = use_playground();
    let (turned, most) = use_selected(|state| {
        (
            state.across,
            state.scale() * if state.route.display.is_presenting { FILLING } else { 1.0 },
        )
    });
    let across = turned.or(size.map(|size| size.width > WIDE * size.height));
    let (drawn, is_busy) = use_drawing(graph.clone(), across);
    // `None` until the user moves it.
    let camera = use_state_eq(|| None);
    use_effect_with((graph.function.clone(), across, most), {
        let camera = camera.setter();
        move |_| camera.set(None)
    });

    let current = drawn.as_ref().and_then(|it| it.graph.nodes.iter().position(|it| it.is_current));
    let viewport = drawn.zip(size).map(|(drawn, size)| {
        let (layout, frame, follow) = (&drawn.drawing, frame.clone(), follow.clone());
        let opening =
            Camera::opening(layout.size, size, layout.centres[current.unwrap_or(0)], most);
        let (camera, set_camera) = (camera.unwrap_or(opening), camera.setter());
        Viewport { drawn, most, frame, size, camera, set_camera, follow }
    });
    use_gestures(frame.clone(), viewport.clone());
    use_effect_with(current, {
        let viewport = viewport.clone().filter(|_| camera.is_some());
        move |&current| viewport.zip(current).map_or((), |(viewport, block)| viewport.show(block))
    });

    let tool = |icon: Icon, label: &'static str, onclick: Callback<MouseEvent>| {
        html! { <button class="button" title={label} aria-label={label} {onclick}>{ icon.html() }</button> }
    };
    let turn = playground.updater(move |state, _| state.across = across.map(|across| !across));
    html! {
        <div ref={frame} class="canvas" aria-busy={is_busy.to_string()}>
            if let Some(viewport) = viewport {
                <svg role="group" aria-label={format!("Control-flow graph of @{}", viewport.drawn.graph.function)}
                    onclick={viewport.callback(Viewport::clicked)} onkeydown={viewport.callback(Viewport::pressed)}>
                    <g transform={viewport.camera.transform(viewport.size)}>
                        <Blocks drawing={ByAddress(viewport.drawn.drawing.clone())} {current} />
                    </g>
                </svg>
                <div class="tools" role="group" aria-label="Graph tools">
                    { tool(Icon::ZOOM_OUT, "Zoom out", viewport.callback(|viewport, _| viewport.zoom(1.0 / ZOOM_STEP))) }
                    { tool(Icon::ZOOM_IN, "Zoom in", viewport.callback(|viewport, _| viewport.zoom(ZOOM_STEP))) }
                    { tool(Icon::FIT, "Fit the whole graph", viewport.callback(|viewport, _| viewport.fit())) }
                    { tool(Icon::TURN, "Turn the graph", turn) }
                    <SavePicture kind={PictureKind::Graph} label="Save as SVG" {across} />
                </div>
            } else if !is_busy {
                <p class="empty">{ "The graph could not be laid out." }</p>
            }
        </div>
    }
}

/// These listeners are not Yew's, since a wheel must be kept from scrolling the page.
#[hook]
fn use_gestures(frame: NodeRef, viewport: Option<Viewport>) {
    let latest = use_mut_ref(|| None);
    latest.replace(viewport);
    use_effect_with(frame, move |frame| {
        let frame: Element = frame.cast().expect("it is rendered");
        let gestures = RefCell::new(Gestures::default());
        let events = ["wheel", "pointerdown", "pointermove", "pointerup", "pointercancel"];
        listen(&frame.clone(), &events, move |event| {
            let Some(viewport): Option<Viewport> = latest.borrow().clone() else { return };
            let moved =
                gestures.borrow_mut().handle(event.unchecked_ref(), &frame, viewport.camera);
            moved.into_iter().for_each(|camera| viewport.look(camera));
        })
    });
}

/// The index of the block in which an event happened.
fn block_of(event: &Event) -> Option<usize> {
    let block = event.target_unchecked_into::<Element>().closest("[data-block]").ok()??;
    block.get_attribute("data-block")?.parse().ok()
}

impl Viewport {
    fn callback<E>(&self, handle: impl Fn(&Viewport, E) + 'static) -> Callback<E> {
        let viewport = self.clone();
        Callback::from(move |event| handle(&viewport, event))
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.frame.cast::<Element>()?.query_selector(selector).ok()?
    }

    fn look(&self, camera: Camera) {
        self.set_camera.set(Some(camera));
    }

    fn zoom(&self, factor: f64) {
        self.look(self.camera.zoomed(factor, Point::default()));
    }

    fn fit(&self) {
        self.look(Camera::fitting(self.drawn.drawing.size, self.size, self.most));
    }

    fn show(&self, block: usize) {
        self.look(self.camera.showing(self.drawn.drawing.centres[block], self.size));
    }

    fn open(&self, block: usize) {
        // A block that is clicked must not jump away from under the pointer.
        self.look(self.camera);
        self.follow.emit(self.drawn.graph.nodes[block].target);
    }

    fn clicked(&self, event: MouseEvent) {
        block_of(&event).into_iter().for_each(|block| self.open(block));
    }

    fn pressed(&self, event: KeyboardEvent) {
        let is_browsers = event.ctrl_key() || event.meta_key() || event.alt_key();
        let Some(block) = block_of(&event).filter(|_| !is_browsers) else { return };
        let pan = |x, y| self.look(self.camera.panned(Point { x, y }));
        match (event.key().as_str(), event.shift_key()) {
            ("Enter" | " ", _) => self.open(block),
            ("+" | "=", _) => self.zoom(ZOOM_STEP),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP),
            ("0", _) => self.fit(),
            ("ArrowDown" | "ArrowRight", false) => self.focus(block + 1),
            ("ArrowUp" | "ArrowLeft", false) => self.focus(block.saturating_sub(1)),
            ("ArrowDown", true) => pan(0.0, -PAN_STEP),
            ("ArrowUp", true) => pan(0.0, PAN_STEP),
            ("ArrowRight", true) => pan(-PAN_STEP, 0.0),
            ("ArrowLeft", true) => pan(PAN_STEP, 0.0),
            _ => return,
        }
        event.prevent_default();
    }

    fn focus(&self, block: usize) {
        if let Some(element) = self.find(&format!("[data-block='{block}']")) {
            // An SVG element has the same `focus` as an HTML one.
            element.unchecked_into::<HtmlElement>().focus().ok();
            self.show(block);
        }
    }
}
