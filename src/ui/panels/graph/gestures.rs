//! Turns a mouse, fingers and a wheel into moves of the camera.

use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent, WheelEvent};

use super::camera::Camera;
use crate::api::page::Point;

/// A press that strays no further than this is a click.
const SLOP: f64 = 5.0;

/// The pointers that are down, each with where it was last seen.
#[derive(Default)]
pub struct Gestures {
    down: Vec<(i32, Point)>,
    is_dragging: bool,
}

/// From the middle of `frame`.
fn position(event: &MouseEvent, frame: &Element) -> Point {
    let bounds = frame.get_bounding_client_rect();
    Point {
        x: f64::from(event.client_x()) - bounds.left() - bounds.width() / 2.0,
        y: f64::from(event.client_y()) - bounds.top() - bounds.height() / 2.0,
    }
}

fn distance(from: Point, to: Point) -> f64 {
    (from.x - to.x).hypot(from.y - to.y)
}

impl Gestures {
    /// Gives the camera after `event`, if that moves it.
    pub fn handle(
        &mut self,
        event: &MouseEvent,
        frame: &Element,
        camera: Camera,
    ) -> Option<Camera> {
        let at = position(event, frame);
        if let Some(wheel) = event.dyn_ref::<WheelEvent>() {
            wheel.prevent_default();
            // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
            let rate = if wheel.ctrl_key() { 0.01 } else { 0.002 };
            return Some(camera.zoomed((-wheel.delta_y() * rate).exp().clamp(0.5, 2.0), at));
        }
        let id = event.unchecked_ref::<PointerEvent>().pointer_id();
        match event.type_().as_str() {
            "pointermove" if event.buttons() == 1 => return self.drag(id, at, frame, camera),
            "pointerdown" => self.down.push((id, at)),
            _ => self.down.retain(|&(other, _)| other != id),
        }
        self.is_dragging &= !self.down.is_empty();
        None
    }

    fn drag(&mut self, id: i32, to: Point, frame: &Element, camera: Camera) -> Option<Camera> {
        let other = self.down.iter().find(|&&(other, _)| other != id).map(|&(_, at)| at);
        let (_, last) = self.down.iter_mut().find(|(known, _)| *known == id)?;
        self.is_dragging |= distance(*last, to) > SLOP;
        self.is_dragging.then_some(())?;
        // This also keeps the block under the pointer from being clicked.
        frame.set_pointer_capture(id).ok();
        let from = std::mem::replace(last, to);
        let Some(other) = other else {
            return Some(camera.panned(Point { x: to.x - from.x, y: to.y - from.y }));
        };
        Some(camera.zoomed(distance(to, other) / distance(from, other).max(1.0), other))
    }
}
