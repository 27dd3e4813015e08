//! The frame around the drawing: panning, zooming, the keyboard and the tools.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::camera::Camera;
use super::drawing::Drawing;
use super::gestures::Gestures;
use super::layout::{Picture, Progress, use_picture};
use crate::api::page::inspect::{Graph, Point, Size, Target};
use crate::api::page::{decode, encode};
use crate::ui::widgets::Icon;

const ZOOM_STEP: f64 = 1.3;
const PAN_STEP: f64 = 60.0;
/// In a frame this many times wider than high, edges run across unless the user turns them.
const WIDE: f64 = 2.5;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    /// Gives a function that stops watching.
    #[wasm_bindgen(js_name = watchSize)]
    fn watch_size(element: &Element, listener: JsValue) -> js_sys::Function;
    #[wasm_bindgen(js_name = saveSvg)]
    fn save_svg(drawing: &Element, size: JsValue, name: &str);
}

#[derive(PartialEq, Properties)]
pub struct CanvasProps {
    pub graph: Rc<Graph>,
    pub follow: Callback<Target>,
}

/// What the event handlers see.
#[derive(Clone)]
struct Scene {
    picture: Picture,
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
    let turned = use_state(|| None);
    let across = turned.or(size.map(|size| size.width > WIDE * size.height));
    let (picture, progress) = use_picture(graph.clone(), across);
    // `None` until the user moves it.
    let camera = use_state_eq(|| None);
    use_effect_with((graph.function.clone(), across), {
        let camera = camera.setter();
        move |_| camera.set(None)
    });

    let current =
        picture.as_ref().and_then(|it| it.graph.nodes.iter().position(|it| it.is_current));
    let scene = picture.zip(size).map(|(picture, size)| {
        let (layout, frame, follow) = (&picture.layout, frame.clone(), follow.clone());
        let opening = Camera::opening(layout.size, size, layout.centres[current.unwrap_or(0)]);
        Scene {
            camera: camera.unwrap_or(opening),
            set_camera: camera.setter(),
            picture,
            frame,
            size,
            follow,
        }
    });
    use_gestures(frame.clone(), scene.clone());
    use_effect_with(current, {
        let scene = scene.clone().filter(|_| camera.is_some());
        move |&current| scene.zip(current).map_or((), |(scene, block)| scene.show(block))
    });

    let tool = |icon: Icon, label: &'static str, onclick: Callback<MouseEvent>| {
        html! { <button class="button" title={label} aria-label={label} {onclick}>{ icon.html() }</button> }
    };
    let turn = Callback::from(move |_| turned.set(across.map(|across| !across)));
    html! {
        <div ref={frame} class="canvas" aria-busy={(progress == Progress::Working).to_string()}>
            if let Some(scene) = scene {
                <svg role="group" aria-label={format!("Control-flow graph of @{}", scene.picture.graph.function)}
                    onclick={scene.callback(Scene::clicked)} onkeydown={scene.callback(Scene::pressed)}>
                    <g transform={scene.camera.transform(scene.size)}>
                        <Drawing picture={scene.picture.clone()} tab_stop={current.unwrap_or(0)} />
                    </g>
                </svg>
                <div class="tools" role="group" aria-label="Graph tools">
                    { tool(Icon::ZoomOut, "Zoom out", scene.callback(|scene, _| scene.zoom(1.0 / ZOOM_STEP))) }
                    { tool(Icon::ZoomIn, "Zoom in", scene.callback(|scene, _| scene.zoom(ZOOM_STEP))) }
                    { tool(Icon::Fit, "Fit the whole graph", scene.callback(|scene, _| scene.fit())) }
                    { tool(Icon::Turn, "Turn the graph", turn) }
                    { tool(Icon::Save, "Save as SVG", scene.callback(|scene, _| scene.save())) }
                </div>
            } else if progress == Progress::Failed {
                <p class="empty">{ "The graph could not be laid out." }</p>
            }
        </div>
    }
}

#[hook]
fn use_size(element: NodeRef) -> Option<Size> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(element, move |element| {
        let listener = Closure::<dyn Fn(JsValue)>::new(move |size| setter.set(Some(decode(size))));
        let stop = watch_size(&element.cast().expect("it is rendered"), listener.into_js_value());
        move || drop(stop.call0(&JsValue::NULL))
    });
    *size
}

/// These listeners are not Yew's, since a wheel must be kept from scrolling the page.
#[hook]
fn use_gestures(frame: NodeRef, scene: Option<Scene>) {
    let latest = use_mut_ref(|| None);
    latest.replace(scene);
    use_effect_with(frame, move |frame| {
        let frame: Element = frame.cast().expect("it is rendered");
        let gestures = Rc::new(RefCell::new(Gestures::default()));
        let names = ["wheel", "pointerdown", "pointermove", "pointerup", "pointercancel"];
        let listeners = names.map(|name| {
            let (latest, gestures, element) = (latest.clone(), gestures.clone(), frame.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&frame, name, options, move |event| {
                let Some(scene): Option<Scene> = latest.borrow().clone() else { return };
                let moved =
                    gestures.borrow_mut().handle(event.unchecked_ref(), &element, scene.camera);
                moved.into_iter().for_each(|camera| scene.look(camera));
            })
        });
        move || drop(listeners)
    });
}

/// The index of the block in which an event happened.
fn block_of(event: &Event) -> Option<usize> {
    let block = event.target_unchecked_into::<Element>().closest("[data-block]").ok()??;
    block.get_attribute("data-block")?.parse().ok()
}

impl Scene {
    fn callback<E>(&self, handle: impl Fn(&Scene, E) + 'static) -> Callback<E> {
        let scene = self.clone();
        Callback::from(move |event| handle(&scene, event))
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
        self.look(Camera::fitting(self.picture.layout.size, self.size));
    }

    fn show(&self, block: usize) {
        self.look(self.camera.showing(self.picture.layout.centres[block], self.size));
    }

    fn open(&self, block: usize) {
        // A block that is clicked must not jump away from under the pointer.
        self.look(self.camera);
        self.follow.emit(self.picture.graph.nodes[block].target);
    }

    fn save(&self) {
        if let Some(drawing) = self.find(".drawing") {
            save_svg(&drawing, encode(&self.picture.layout.size), &self.picture.graph.function);
        }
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
