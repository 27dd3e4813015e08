//! SVG as a tree, and the one place that writes it. Users' text can only become text.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use super::palette::{Colour, Medium};
use crate::api::page::Size;

pub const MONO: &str =
    "'JetBrains Mono', 'SF Mono', 'Cascadia Mono', Menlo, 'DejaVu Sans Mono', Consolas, monospace";
pub const SANS: &str = "Inter, system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
/// The width of a monospaced character, in units of the font's size.
pub const ADVANCE: f64 = 0.6;

enum Attribute {
    Plain(String),
    Paint(Colour),
    /// For the page's style sheets and event handlers. A file leaves it out.
    OnPage(String),
}

enum Content {
    Element(Element),
    Text(String),
}

pub struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, Attribute)>,
    content: Vec<Content>,
}

pub fn element(name: &'static str) -> Element {
    Element { name, attributes: Vec::new(), content: Vec::new() }
}

pub fn group() -> Element {
    element("g")
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Element {
    element("rect").at(x, y).number("width", width).number("height", height)
}

/// `y` is the baseline.
pub fn text(x: f64, y: f64, words: &str) -> Element {
    element("text").at(x, y).words(words)
}

pub fn path(data: &str) -> Element {
    element("path").set("d", data)
}

/// How many characters wide `words` are.
pub fn columns(words: &str) -> f64 {
    words.width() as f64
}

/// A whole file: `drawing` on the colour of the page.
pub fn document(title: &str, Size { width, height }: Size, drawing: Element) -> Element {
    let (width, height) = (width.ceil(), height.ceil());
    let root = element("svg").set("xmlns", "http://www.w3.org/2000/svg");
    let root = root.number("width", width).number("height", height);
    let ground = rect(0.0, 0.0, width, height).fill(Colour::Surface);
    let parts = [element("title").words(title), ground, drawing];
    root.set("viewBox", format!("0 0 {width} {height}")).set("role", "img").children(parts)
}

impl Element {
    /// A later value replaces an earlier one.
    fn with(mut self, name: &'static str, value: Attribute) -> Element {
        self.attributes.retain(|(other, _)| *other != name);
        self.attributes.push((name, value));
        self
    }

    pub fn set(self, name: &'static str, value: impl Display) -> Element {
        self.with(name, Attribute::Plain(value.to_string()))
    }

    pub fn on_page(self, name: &'static str, value: impl Display) -> Element {
        self.with(name, Attribute::OnPage(value.to_string()))
    }

    pub fn class(self, names: impl Display) -> Element {
        self.on_page("class", names)
    }

    pub fn number(self, name: &'static str, value: f64) -> Element {
        self.set(name, (value * 10.0).round() / 10.0)
    }

    pub fn at(self, x: f64, y: f64) -> Element {
        self.number("x", x).number("y", y)
    }

    pub fn moved(self, x: f64, y: f64) -> Element {
        self.set("transform", format!("translate({x:.1} {y:.1})"))
    }

    pub fn fill(self, colour: Colour) -> Element {
        self.with("fill", Attribute::Paint(colour))
    }

    pub fn tint(self, colour: Colour, opacity: f64) -> Element {
        self.fill(colour).set("fill-opacity", opacity)
    }

    pub fn stroke(self, colour: Colour) -> Element {
        self.with("stroke", Attribute::Paint(colour))
    }

    pub fn outline(self, colour: Colour, width: f64) -> Element {
        self.set("fill", "none").stroke(colour).set("stroke-width", width)
    }

    pub fn dashed(self, pattern: &str) -> Element {
        self.set("stroke-dasharray", pattern)
    }

    pub fn font(self, family: &str, size: f64) -> Element {
        self.set("font-family", family).set("font-size", size)
    }

    pub fn bold(self) -> Element {
        self.set("font-weight", 700)
    }

    pub fn anchor(self, side: &str) -> Element {
        self.set("text-anchor", side)
    }

    pub fn when(self, condition: bool, change: impl FnOnce(Element) -> Element) -> Element {
        if condition { change(self) } else { self }
    }

    pub fn words(mut self, words: &str) -> Element {
        self.content.push(Content::Text(words.into()));
        self
    }

    pub fn child(self, child: Element) -> Element {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.content.extend(children.into_iter().map(Content::Element));
        self
    }

    pub fn markup(&self, medium: Medium) -> String {
        let mut out = String::new();
        self.write(medium, &mut out);
        out
    }

    fn write(&self, medium: Medium, out: &mut String) {
        out.extend(["<", self.name]);
        for (name, value) in &self.attributes {
            let value = match value {
                Attribute::OnPage(_) if medium != Medium::Page => continue,
                Attribute::Plain(value) | Attribute::OnPage(value) => escaped(value),
                Attribute::Paint(colour) => colour.value(medium),
            };
            write!(out, " {name}=\"{}\"", value.replace('"', "&quot;")).ok();
        }
        if self.content.is_empty() {
            return out.push_str("/>");
        }
        out.push('>');
        for part in &self.content {
            match part {
                Content::Element(child) => child.write(medium, out),
                Content::Text(words) => out.push_str(&escaped(words)),
            }
        }
        out.extend(["</", self.name, ">"]);
    }
}

/// XML has no way to write most control characters.
fn escaped(words: &str) -> String {
    let is_unwritable = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::partial_escape(words.replace(is_unwritable, "\u{fffd}")).into_owned()
}
