//! Sentences and numbers, as the page sets them.

use yew::prelude::*;

use crate::api::DebugLocation;
use crate::api::page::inspect::{Badge, Piece, Prose, Target};
use crate::wording;

/// A sentence from the engine, with what stands in backticks set as code.
pub fn prose(sentence: &str) -> Html {
    // A backtick in a quoted name is part of the name.
    let (mut previous, mut is_in_name) = (' ', false);
    let is_delimiter = |character: char| {
        let opens_name = matches!(std::mem::replace(&mut previous, character), '%' | '@');
        is_in_name ^= character == '"' && (is_in_name || opens_name);
        character == '`' && !is_in_name
    };
    let parts = sentence.split(is_delimiter).zip([false, true].into_iter().cycle());
    parts.map(|(text, is_code)| span(text, is_code)).collect()
}

/// A place in the front end's source, to follow what is said of the IR.
pub fn source_line(debug: &Option<DebugLocation>) -> Html {
    html! { if let Some(debug) = debug { { " " }<span class="source-line">{ prose(&debug.to_string()) }</span> } }
}

fn span(text: &str, is_code: bool) -> Html {
    if is_code { html!(<code>{ text }</code>) } else { text.into() }
}

/// Sentences whose names and lines can be clicked.
pub fn linked(prose: &Prose, follow: &Callback<Target>) -> Html {
    let piece = |Piece { text, is_code, link }: &Piece| {
        let text = span(text, *is_code);
        let Some(target) = *link else { return text };
        // Not a button, which could not break across lines as words do.
        let onclick = follow.reform(move |click: MouseEvent| {
            click.prevent_default();
            target
        });
        html!(<a class="link" href="#" {onclick}>{ text }</a>)
    };
    prose.0.iter().map(piece).collect()
}

pub fn hue_class(badge: &Badge) -> String {
    format!("hue-{}", <&str>::from(badge.hue))
}

/// With its digits in groups: "12,000 relocates".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let mut text = wording::count(number, noun);
    for at in (1..text.find(' ').unwrap_or(0)).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}
