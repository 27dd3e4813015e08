//! Which part of the drawing is in sight.

use crate::api::page::{Point, Size};

const LEAST_SCALE: f64 = 0.02;
const MOST_SCALE: f64 = 4.0;
/// Text is still legible at this scale.
const LEGIBLE_SCALE: f64 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// The point of the drawing that is in the middle of the frame.
    centre: Point,
    scale: f64,
}

impl Camera {
    /// Shows all of the drawing, but at a scale of no more than `most`.
    pub fn fitting(drawing: Size, frame: Size, most: f64) -> Camera {
        let scale = (frame.width / drawing.width).min(frame.height / drawing.height);
        let centre = Point { x: drawing.width / 2.0, y: drawing.height / 2.0 };
        Camera { centre, scale: scale.clamp(LEAST_SCALE, most) }
    }

    /// Shows all of the drawing if it can then be read, and otherwise the part around `subject`.
    pub fn opening(drawing: Size, frame: Size, subject: Point, most: f64) -> Camera {
        let scale = Camera::fitting(drawing, frame, most).scale.max(LEGIBLE_SCALE);
        let within = |at: f64, length: f64, frame: f64| {
            let half = (frame / scale).min(length) / 2.0;
            at.min(length - half).max(half)
        };
        let x = within(subject.x, drawing.width, frame.width);
        Camera { centre: Point { x, y: within(subject.y, drawing.height, frame.height) }, scale }
    }

    /// Moves the drawing by pixels of the frame.
    pub fn panned(self, by: Point) -> Camera {
        let Camera { centre, scale } = self;
        Camera { centre: Point { x: centre.x - by.x / scale, y: centre.y - by.y / scale }, scale }
    }

    /// What is at `pivot`, in pixels from the middle of the frame, stays there.
    pub fn zoomed(self, factor: f64, pivot: Point) -> Camera {
        let scale = (self.scale * factor).clamp(LEAST_SCALE, MOST_SCALE);
        Camera { scale, ..self.panned(Point { x: -pivot.x, y: -pivot.y }) }.panned(pivot)
    }

    /// Moves `point` to the middle, unless it is well in sight.
    pub fn showing(self, point: Point, frame: Size) -> Camera {
        let is_near =
            |from: f64, to: f64, length: f64| (from - to).abs() * self.scale < 0.45 * length;
        let is_in_sight = is_near(point.x, self.centre.x, frame.width)
            && is_near(point.y, self.centre.y, frame.height);
        if is_in_sight { self } else { Camera { centre: point, ..self } }
    }

    pub fn transform(self, frame: Size) -> String {
        let Camera { centre, scale } = self;
        let (x, y) = (frame.width / 2.0 - centre.x * scale, frame.height / 2.0 - centre.y * scale);
        format!("translate({x:.0} {y:.0}) scale({scale:.3})")
    }
}
