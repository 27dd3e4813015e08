//! The picture as SVG.

use yew::prelude::*;

use super::geometry::{CHARACTER, ENTRY, Geometry, HEADING, Side, between};
use crate::api::page::{Card, Entry, Field, HeapObject, Picture, Remains, Shown, Standing};
use crate::ui::widgets::count;

/// Between cards, and around text.
const PAD: f64 = 8.0;
/// Each is a class of arrows, and has a head in its colour.
const TONES: [&str; 4] = ["fresh", "stale", "harmless", "faulty"];

pub struct HeapDrawing<'a> {
    pub picture: &'a Picture,
    pub geometry: Geometry,
    /// How far the objects that this step buttons have come, from 0 to 1.
    pub progress: f64,
}

fn number(value: f64) -> String {
    format!("{value:.1}")
}

fn rect(class: &'static str, x: f64, y: f64, width: f64, height: f64) -> Html {
    html! { <rect {class} x={number(x)} y={number(y)} width={number(width)} height={number(height)} rx="4" /> }
}

/// Centred on `y`.
fn text(class: &'static str, x: f64, y: f64, words: &str) -> Html {
    html! { <text {class} x={number(x)} y={number(y + 4.0)}>{ words }</text> }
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

fn tone(entry: &Entry) -> &'static str {
    match entry.standing {
        Standing::Faulty => "faulty",
        _ if !entry.value.stale => "fresh",
        Standing::Spent => "harmless",
        Standing::InUse | Standing::Awaited => "stale",
    }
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

impl HeapDrawing<'_> {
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

    pub fn html(&self) -> Html {
        let HeapDrawing { picture, geometry, .. } = *self;
        let objects = picture.objects.len() + usize::from(picture.hidden_objects > 0);
        let rows = objects.max(picture.remains.len());
        let bottom = self.cards().last().map_or(0.0, |(card, top)| top + card_height(card) + PAD);
        let height = bottom.max(geometry.row(rows.max(3)) + PAD);
        let entries: Vec<_> = self.entries().map(|(entry, _)| described(entry)).collect();
        let heap = count(picture.objects.len() + picture.hidden_objects, "object");
        let more = geometry.head_at(geometry.in_use, picture.objects.len());
        html! {
            <svg class={classes!("run-picture", (self.progress < 1.0).then_some("moving"))}
                width={number(geometry.width)} height={number(height)}
                role="img" aria-label={format!("The heap holds {heap}. {}", entries.join(" "))}>
                <defs>
                    for tone in TONES {
                        <marker id={format!("tip-{tone}")} class={tone} viewBox="0 0 6 6" refX="5.5" refY="3" orient="auto"
                            markerUnits="userSpaceOnUse" markerWidth="6" markerHeight="6">
                            <path d="M0 0 6 3 0 6z" />
                        </marker>
                    }
                </defs>
                { self.space(geometry.in_use, height) }
                { self.space(-geometry.in_use, height) }
                <g>{ for picture.remains.iter().enumerate().map(|(row, remains)| self.remains(row, remains)) }</g>
                <g>{ for self.cards().map(|(card, top)| self.card(card, top)) }</g>
                <g>{ for self.entries().map(|(entry, y)| self.entry(entry, y)) }</g>
                <g>{ for picture.objects.iter().enumerate().map(|(row, object)| self.object(row, object)) }</g>
                <g class="links">{ for picture.objects.iter().enumerate().flat_map(|(row, object)| self.links(row, object)) }</g>
                if picture.hidden_objects > 0 {
                    { text("remark middle", more.0 + geometry.in_use * 20.0, more.1, &format!("{} more", picture.hidden_objects)) }
                }
            </svg>
        }
    }

    fn space(&self, side: Side, height: f64) -> Html {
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
        html! {
            <g class={classes!("space", (side == geometry.in_use).then_some("in-use"))}>
                { rect("ground", inner.min(outer), PAD, width, height - 2.0 * PAD) }
                <text class={anchor} x={number(geometry.out(side, geometry.shore()))} y={number(HEADING - 4.0)}>
                    { title }
                    if width > 220.0 { <tspan class="remark">{ format!(" · {remark}") }</tspan> }
                </text>
            </g>
        }
    }

    fn card(&self, card: &Card, top: f64) -> Html {
        let (left, width, height) =
            (self.geometry.card_left(), self.geometry.card, card_height(card));
        let room = width - 2.0 * PAD - card.note.len() as f64 * (CHARACTER - 1.0);
        html! {
            <g>
                { rect("card", left, top, width, height) }
                { text("title", left + PAD, top + ENTRY / 2.0 + 1.0, &fitted(&card.title, room)) }
                { text("remark end", left + width - PAD, top + ENTRY / 2.0 + 1.0, &card.note) }
                if card.hidden_entries > 0 {
                    { text("remark", left + PAD, top + height - ENTRY / 2.0 - 2.0, &format!("{} more", card.hidden_entries)) }
                }
            </g>
        }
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

    fn entry(&self, entry: &Entry, y: f64) -> Html {
        let (geometry, tone, words) = (self.geometry, tone(entry), wording(&entry.value));
        let left = geometry.card_left();
        let words = fitted(&words, geometry.card / 2.0);
        let room = geometry.card - 2.5 * PAD - words.chars().count() as f64 * CHARACTER;
        let name = fitted(&entry.name, room);
        // In a crowd, only the arrows that matter are drawn.
        let is_clutter =
            entry.standing == Standing::Spent && entry.value.stale && geometry.is_crowded;
        let arrow = entry.value.row.filter(|_| !is_clutter).map(|row| {
            if entry.value.stale {
                return geometry.arrow(y, -geometry.in_use, row, None);
            }
            let cell = self.cell_of(&entry.value);
            let arrow = geometry.arrow(y, geometry.in_use, row, cell);
            let before = self.picture.objects[row]
                .moved_from
                .map(|from| geometry.arrow(y, -geometry.in_use, from, cell));
            before.map_or(arrow, |before| before.toward(arrow, self.progress))
        });
        let class = classes!(
            "entry",
            tone,
            entry.touched.then_some("touched"),
            (entry.standing == Standing::Spent).then_some("spent"),
            (entry.standing == Standing::Awaited).then_some("awaited"),
            entry.value.stale.then_some("old"),
            arrow.is_some().then_some("pointer"),
        );
        html! {
            <g {class}>
                <title>{ described(entry) }</title>
                { rect("band", left + 2.0, y - ENTRY / 2.0 + 1.0, geometry.card - 4.0, ENTRY - 2.0) }
                { text("name", left + PAD, y, &name) }
                { text("value end", left + geometry.card - PAD, y, &words) }
                if let Some(arrow) = arrow {
                    <path class="arrow" d={arrow.path()} marker-end={format!("url(#tip-{tone})")} />
                    <circle cx={number(arrow.start.0)} cy={number(y)} r="2.5" />
                }
            </g>
        }
    }

    fn head(&self, name: &str) -> Html {
        let Geometry { head, strip, .. } = self.geometry;
        html! { <>{ rect("head", -head / 2.0, -strip / 2.0, head, strip) }{ text("letter middle", 0.0, 0.0, name) }</> }
    }

    fn remains(&self, row: usize, remains: &Remains) -> Html {
        let side = -self.geometry.in_use;
        let (x, y) = self.geometry.head_at(side, row);
        let fate = match (remains.freed, remains.older) {
            (true, _) => "freed",
            (false, true) => "long gone",
            (false, false) => "moved",
        };
        let class = if side < 0.0 { "remark end" } else { "remark" };
        html! {
            <g class={classes!("remains", remains.freed.then_some("freed"))} transform={format!("translate({x:.1} {y:.1})")}>
                { self.head(&remains.name) }
                { text(class, side * (self.geometry.head / 2.0 + PAD), 0.0, fate) }
            </g>
        }
    }

    fn object(&self, row: usize, object: &HeapObject) -> Html {
        let geometry = self.geometry;
        let home = geometry.head_at(geometry.in_use, row);
        let from = object.moved_from.map(|from| geometry.head_at(-geometry.in_use, from));
        let (x, y) = from.map_or(home, |from| between(from, home, self.progress));
        // A strip turns round on its way, since it always points outward.
        let side = geometry.in_use * from.map_or(1.0, |_| 2.0 * self.progress - 1.0);
        let cell = |index: usize, offset: String, value: String| {
            let left = side * geometry.cell_offset(index) - geometry.cell / 2.0;
            let room = geometry.cell - PAD - offset.len() as f64 * (CHARACTER - 1.0);
            html! {
                <>
                    { rect("cell", left + 1.0, -geometry.strip / 2.0, geometry.cell - 2.0, geometry.strip) }
                    { text("offset", left + 5.0, 0.0, &offset) }
                    { text("value end", left + geometry.cell - 5.0, 0.0, &fitted(&value, room)) }
                </>
            }
        };
        let field = |(index, field): (usize, &Field)| {
            let value = field.value.as_ref().map(wording).unwrap_or_default();
            cell(index, format!("{:+}", field.offset), value)
        };
        let own = self.own_cells(object);
        let rest = object.fields.len() - own + object.hidden_fields;
        let opacity = if from.is_none() && self.progress < 1.0 { 0.0 } else { 1.0 };
        html! {
            <g class={classes!("object", object.touched.then_some("touched"))} data-object={object.name.clone()}
                transform={format!("translate({x:.1} {y:.1})")} opacity={number(opacity)}>
                { for object.fields[..own].iter().enumerate().map(field) }
                if rest > 0 && own < geometry.cells { { cell(own, format!("{rest} more"), String::new()) } }
                { self.head(&object.name) }
            </g>
        }
    }

    fn links(&self, row: usize, object: &HeapObject) -> Vec<Html> {
        let cells = |it: &HeapObject| (it.fields.len() + it.hidden_fields).min(self.geometry.cells);
        let longest = self.picture.objects.iter().map(cells).max().unwrap_or(0);
        let link = |(cell, field): (usize, &Field)| {
            let value = field.value.as_ref().filter(|value| !value.stale)?;
            let path = self.geometry.link((row, cell), (value.row?, self.cell_of(value)), longest);
            Some(html! { <path class="arrow" d={path} marker-end="url(#tip-fresh)" /> })
        };
        object.fields[..self.own_cells(object)].iter().enumerate().filter_map(link).collect()
    }
}
