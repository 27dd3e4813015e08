//! Draws the frames, and the two spaces of the heap beside them.

use super::geometry::{CHARACTER, ENTRY, Geometry, HEADING, Side};
use crate::api::page::{Card, Entry, Field, HeapObject, Picture, Remains, Shown, Standing};
use crate::draw::palette::Colour;
use crate::draw::svg::{self, Element, MONO, SANS, columns, element, group, path};
use crate::wording::count;

/// Between cards, and around text.
const PAD: f64 = 8.0;

pub struct Spaces<'a> {
    pub picture: &'a Picture,
    pub geometry: Geometry,
    /// The objects that this step collected travel to their new places.
    pub moves: bool,
}

/// Each is a class of arrows, and has a head in its colour.
#[derive(Clone, Copy, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Tone {
    Fresh,
    Stale,
    Harmless,
    Faulty,
}

impl Tone {
    fn of(entry: &Entry) -> Tone {
        match entry.standing {
            Standing::Faulty => Tone::Faulty,
            _ if !entry.value.stale => Tone::Fresh,
            Standing::Spent => Tone::Harmless,
            Standing::InUse | Standing::Awaited => Tone::Stale,
        }
    }

    fn colour(self) -> Colour {
        [Colour::Relocated, Colour::Unrelocated, Colour::Muted, Colour::Error][self as usize]
    }

    fn tip(self) -> Element {
        let marker = element("marker").set("id", format!("tip-{self}")).set("viewBox", "0 0 6 6");
        let marker = marker.set("refX", 5.5).set("refY", 3).set("orient", "auto");
        let marker = marker.set("markerUnits", "userSpaceOnUse").set("markerWidth", 6);
        marker.set("markerHeight", 6).child(path("M0 0 6 3 0 6z").fill(self.colour()))
    }

    fn arrow(self, data: &str, width: f64) -> Element {
        let arrow = path(data).class("arrow").outline(self.colour(), width);
        arrow.set("stroke-linejoin", "round").set("marker-end", format!("url(#tip-{self})"))
    }
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Element {
    svg::rect(x, y, width, height).set("rx", 4)
}

/// Centred on `y`.
fn text(x: f64, y: f64, words: &str) -> Element {
    svg::text(x, y + 4.0, words)
}

fn remark(x: f64, y: f64, words: &str) -> Element {
    text(x, y, words).class("remark").font(SANS, 11.0).fill(Colour::Muted)
}

/// Eases an attribute of its parent from one value to another.
fn animation(attribute: &str, from: String, to: String) -> Element {
    let animation = match attribute {
        "transform" => element("animateTransform").set("type", "translate"),
        _ => element("animate"),
    };
    let animation = animation.set("attributeName", attribute).set("values", format!("{from};{to}"));
    let animation = animation.set("dur", format!("{}ms", crate::api::page::MOVE_MS));
    animation.set("calcMode", "spline").set("keyTimes", "0;1").set("keySplines", "0.4 0 0.6 1")
}

/// `words` with their middle left out if they are wider than `room`. Names differ at either end.
fn fitted(words: &str, room: f64) -> String {
    let (characters, most) = (Vec::from_iter(words.chars()), ((room / CHARACTER) as usize).max(3));
    if characters.len() <= most {
        return words.to_owned();
    }
    let (start, end) = (&characters[..most / 2], &characters[characters.len() - (most - 1) / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}

fn wording(value: &Shown) -> String {
    if value.stale { format!("old {}", value.text) } else { value.text.clone() }
}

fn described(entry: &Entry) -> String {
    let remark = match entry.standing {
        Standing::Faulty => ", which is at fault",
        Standing::Spent => ", never used again",
        Standing::Awaited => ", held by the statepoint",
        Standing::InUse if entry.value.stale => ", which is stale and may yet be used",
        Standing::InUse => "",
    };
    format!("{} is {}{remark}.", entry.name, wording(&entry.value))
}

fn card_height(card: &Card) -> f64 {
    ENTRY * (1 + card.entries.len() + usize::from(card.hidden_entries > 0)) as f64 + 4.0
}

impl Spaces<'_> {
    /// Each card with its top.
    fn cards(&self) -> impl Iterator<Item = (&Card, f64)> {
        let next_top = |top: &mut f64, card| {
            Some((card, std::mem::replace(top, *top + card_height(card) + PAD)))
        };
        self.picture.cards.iter().scan(PAD, next_top)
    }

    /// Each entry with its middle.
    fn entries(&self) -> impl Iterator<Item = (&Entry, f64)> {
        self.cards().flat_map(|(card, top)| {
            let middle = move |index| top + 2.0 + ENTRY * (f64::from(index) + 1.5);
            card.entries.iter().zip((0..).map(middle))
        })
    }

    /// The height of what the step was about.
    pub fn focus(&self) -> f64 {
        let rank = |(entry, _): &(&Entry, f64)| (entry.standing == Standing::Faulty, entry.touched);
        self.entries().filter(|(entry, _)| entry.touched).max_by_key(rank).map_or(0.0, |(_, y)| y)
    }

    pub fn least_height(&self) -> f64 {
        let Spaces { picture, geometry, .. } = *self;
        let objects = picture.objects.len() + usize::from(picture.hidden_objects > 0);
        let rows = objects.max(picture.remains.len());
        let bottom = self.cards().last().map_or(0.0, |(card, top)| top + card_height(card) + PAD);
        bottom.max(geometry.row(rows.max(3)) + PAD)
    }

    /// For a screen reader.
    pub fn description(&self) -> String {
        let entries: Vec<_> = self.entries().map(|(entry, _)| described(entry)).collect();
        let heap = count(self.picture.objects.len() + self.picture.hidden_objects, "object");
        format!("The heap holds {heap}. {}", entries.join(" "))
    }

    pub fn draw(&self, height: f64) -> Element {
        let Spaces { picture, geometry, .. } = *self;
        let objects = || picture.objects.iter().enumerate();
        let (x, y) = geometry.head_at(geometry.in_use, picture.objects.len());
        let more = format!("{} more", picture.hidden_objects);
        let more = remark(x + geometry.in_use * 20.0, y, &more).anchor("middle");
        let tips = <Tone as strum::VariantArray>::VARIANTS.iter().map(|tone| tone.tip());
        group()
            .font(MONO, 11.5)
            .fill(Colour::Text)
            .child(element("defs").children(tips))
            .children([geometry.in_use, -geometry.in_use].map(|side| self.space(side, height)))
            .children(picture.remains.iter().enumerate().map(|(row, it)| self.remains(row, it)))
            .children(self.cards().map(|(card, top)| self.card(card, top)))
            .children(self.entries().map(|(entry, y)| self.entry(entry, y)))
            .children(objects().map(|(row, object)| self.object(row, object)))
            .child(
                group()
                    .class("links")
                    .children(objects().flat_map(|(row, it)| self.links(row, it))),
            )
            .children((picture.hidden_objects > 0).then_some(more))
    }

    fn space(&self, side: Side, height: f64) -> Element {
        let geometry = self.geometry;
        let (title, remark) = match (side == geometry.in_use, self.picture.epoch) {
            (true, 0) => ("Heap", "in use"),
            (false, 0) => ("Spare space", "objects will move here"),
            (true, _) => ("New space", "in use"),
            (false, _) => ("Old space", "abandoned"),
        };
        let inner = geometry.out(side, geometry.shore() - PAD);
        let outer = geometry.out(side, geometry.width / 2.0 - 4.0);
        let (width, anchor) = ((outer - inner).abs(), if side < 0.0 { "end" } else { "start" });
        let ground = rect(inner.min(outer), PAD, width, height - 2.0 * PAD);
        let ground = match side == geometry.in_use {
            true => ground.tint(Colour::Relocated, 0.06),
            false => ground.outline(Colour::LineStrong, 1.0).dashed("2 4"),
        };
        let remark = element("tspan")
            .fill(Colour::Muted)
            .set("font-weight", 400)
            .words(&format!(" · {remark}"));
        let title = svg::text(geometry.out(side, geometry.shore()), HEADING - 4.0, title);
        let title = title.font(SANS, 12.0).set("font-weight", 600).anchor(anchor);
        group().child(ground).child(title.children((width > 250.0).then_some(remark)))
    }

    fn card(&self, card: &Card, top: f64) -> Element {
        let (left, width, height) =
            (self.geometry.card_left(), self.geometry.card, card_height(card));
        let room = width - 2.0 * PAD - columns(&card.note) * (CHARACTER - 1.0);
        let (first, last) = (top + ENTRY / 2.0 + 1.0, top + height - ENTRY / 2.0 - 2.0);
        let more = remark(left + PAD, last, &format!("{} more", card.hidden_entries));
        group()
            .child(rect(left, top, width, height).fill(Colour::Raised).stroke(Colour::LineStrong))
            .child(text(left + PAD, first, &fitted(&card.title, room)).bold())
            .child(remark(left + width - PAD, first, &card.note).anchor("end"))
            .children((card.hidden_entries > 0).then_some(more))
    }

    /// How many of an object's fields have a cell of their own. The rest share one.
    fn own_cells(&self, object: &HeapObject) -> usize {
        let (fields, cells) = (object.fields.len(), self.geometry.cells);
        let all_fit = object.hidden_fields == 0 && fields <= cells;
        if all_fit { fields } else { fields.min(cells - 1).max(1) }
    }

    /// The cell at which a pointer that is not stale points, unless it points at the start.
    fn cell_of(&self, value: &Shown) -> Option<usize> {
        let object = &self.picture.objects[value.row?];
        let own = self.own_cells(object);
        let field = object.fields[..own].iter().position(|field| field.offset == value.offset);
        (value.offset != 0).then(|| field.unwrap_or(own.min(self.geometry.cells - 1)))
    }

    fn entry(&self, entry: &Entry, y: f64) -> Element {
        let (geometry, tone, left) = (self.geometry, Tone::of(entry), self.geometry.card_left());
        let words = fitted(&wording(&entry.value), geometry.card / 2.0);
        let room = geometry.card - 2.5 * PAD - columns(&words) * CHARACTER;
        let band = rect(left + 2.0, y - ENTRY / 2.0 + 1.0, geometry.card - 4.0, ENTRY - 2.0);
        let name = text(left + PAD, y, &fitted(&entry.name, room));
        let (band, name) = match entry.standing {
            Standing::Faulty => (
                band.tint(Colour::Error, 0.1).stroke(Colour::Error),
                name.fill(Colour::Error).bold(),
            ),
            Standing::Awaited => (
                band.tint(Colour::Accent, 0.1),
                name.fill(Colour::Accent).set("font-style", "italic"),
            ),
            standing => (
                band.tint(Colour::Text, if entry.touched { 0.06 } else { 0.0 }),
                name.when(standing == Standing::Spent, |it| it.fill(Colour::Muted)),
            ),
        };
        let (is_spent, arrow) = (entry.standing == Standing::Spent, self.pointer(entry, y));
        let value = text(left + geometry.card - PAD, y, &words).anchor("end");
        let value = match arrow {
            Some(_) => value.fill(tone.colour()).when(!is_spent, Element::bold),
            None => value.when(is_spent, |it| it.fill(Colour::Muted)),
        };
        let title = element("title").words(&described(entry));
        group().class(format!("entry {tone}")).children([title, band, name, value]).children(arrow)
    }

    /// The arrow from an entry to its object. In a crowd, only those that matter are drawn.
    fn pointer(&self, entry: &Entry, y: f64) -> Option<Element> {
        let (geometry, tone, is_stale) = (self.geometry, Tone::of(entry), entry.value.stale);
        let is_spent = entry.standing == Standing::Spent;
        let row = entry.value.row.filter(|_| !(is_spent && is_stale && geometry.is_crowded))?;
        let (arrow, before) = if is_stale {
            (geometry.arrow(y, -geometry.in_use, row, None), None)
        } else {
            let (cell, from) = (self.cell_of(&entry.value), self.picture.objects[row].moved_from);
            let before = from.map(|from| geometry.arrow(y, -geometry.in_use, from, cell));
            (geometry.arrow(y, geometry.in_use, row, cell), before.filter(|_| self.moves))
        };
        let line = tone.arrow(&arrow.path(), if entry.touched && !is_spent { 2.0 } else { 1.2 });
        let line = line.children(before.map(|it| animation("d", it.path(), arrow.path())));
        let dot = element("circle").number("cx", arrow.start.0).number("cy", y).set("r", 2.5);
        let slide = |from: f64| animation("cx", from.to_string(), arrow.start.0.to_string());
        let dot = dot.fill(tone.colour()).children(before.map(|it| slide(it.start.0)));
        let parts = [line.when(is_stale, |it| it.dashed("4 3")), dot];
        Some(group().class("pointer").when(is_spent, |it| it.set("opacity", 0.6)).children(parts))
    }

    /// Its box and its letter.
    fn head(&self, name: &str) -> (Element, Element) {
        let Geometry { head, strip, .. } = self.geometry;
        (rect(-head / 2.0, -strip / 2.0, head, strip), text(0.0, 0.0, name).anchor("middle").bold())
    }

    fn remains(&self, row: usize, remains: &Remains) -> Element {
        let side = -self.geometry.in_use;
        let (x, y) = self.geometry.head_at(side, row);
        let fate = match (remains.freed, remains.older) {
            (true, _) => "freed",
            (false, true) => "long gone",
            (false, false) => "moved",
        };
        let (head, letter) = self.head(&remains.name);
        let letter = letter.when(remains.freed, |it| it.set("text-decoration", "line-through"));
        let fate = remark(side * (self.geometry.head / 2.0 + PAD), 0.0, fate);
        group()
            .class("remains")
            .moved(x, y)
            .child(head.fill(Colour::Surface).stroke(Colour::Muted).dashed("3 2"))
            .child(letter.fill(Colour::Muted))
            .child(fate.when(side < 0.0, |it| it.anchor("end")))
    }

    fn object(&self, row: usize, object: &HeapObject) -> Element {
        let geometry = self.geometry;
        let (x, y) = geometry.head_at(geometry.in_use, row);
        let from = object.moved_from.filter(|_| self.moves);
        let from = from.map(|from| geometry.head_at(-geometry.in_use, from));
        let cell = |index: usize, offset: String, value: String| {
            let (middle, half) =
                (geometry.in_use * geometry.cell_offset(index), geometry.cell / 2.0);
            let room = geometry.cell - PAD - columns(&offset) * (CHARACTER - 1.0);
            let edge = if object.touched { Colour::Relocated } else { Colour::LineStrong };
            let frame =
                rect(1.0 - half, -geometry.strip / 2.0, geometry.cell - 2.0, geometry.strip);
            // A strip turns round on its way, since it always points outward.
            let turn = |_| animation("transform", format!("{} 0", -middle), format!("{middle} 0"));
            group()
                .moved(middle, 0.0)
                .child(frame.fill(Colour::Raised).stroke(edge))
                .child(text(5.0 - half, 0.0, &offset).fill(Colour::Muted).set("font-size", 10))
                .child(text(half - 5.0, 0.0, &fitted(&value, room)).anchor("end"))
                .children(from.map(turn))
        };
        let field = |(index, field): (usize, &Field)| {
            let value = field.value.as_ref().map(wording).unwrap_or_default();
            cell(index, format!("{:+}", field.offset), value)
        };
        let own = self.own_cells(object);
        let rest = object.fields.len() - own + object.hidden_fields;
        let more = rest > 0 && own < geometry.cells;
        let (head, letter) = self.head(&object.name);
        group()
            .class(if object.moved_from.is_some() { "object" } else { "object unmoved" })
            .on_page("data-object", &object.name)
            .moved(x, y)
            .children(object.fields[..own].iter().enumerate().map(field))
            .children(more.then(|| cell(own, format!("{rest} more"), String::new())))
            .children([head.fill(Colour::Relocated), letter.fill(Colour::Surface)])
            .children(
                from.map(|(x0, y0)| {
                    animation("transform", format!("{x0} {y0}"), format!("{x} {y}"))
                }),
            )
    }

    fn links(&self, row: usize, object: &HeapObject) -> Vec<Element> {
        let cells = |it: &HeapObject| (it.fields.len() + it.hidden_fields).min(self.geometry.cells);
        let longest = self.picture.objects.iter().map(cells).max().unwrap_or(0);
        let link = |(cell, field): (usize, &Field)| {
            let value = field.value.as_ref().filter(|value| !value.stale)?;
            let path = self.geometry.link((row, cell), (value.row?, self.cell_of(value)), longest);
            Some(Tone::Fresh.arrow(&path, 1.2))
        };
        object.fields[..self.own_cells(object)].iter().enumerate().filter_map(link).collect()
    }
}
