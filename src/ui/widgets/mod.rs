//! Small parts that several components use.

mod controls;
mod delay;
mod icon;
mod menu;
mod splitter;

pub use controls::{Choice, NoticeBar, ProgressBar, Switch};
pub use delay::use_lasting;
pub use icon::Icon;
pub use menu::{Menu, MenuItem};
pub use splitter::{Axis, Splitter};
use yew::prelude::*;

/// A sentence from the engine, with what stands in backticks set as code.
pub fn prose(sentence: &str) -> Html {
    // A backtick in a quoted name is part of the name.
    let (mut previous, mut is_in_name) = (' ', false);
    let is_delimiter = |character: char| {
        let opens_name = matches!(std::mem::replace(&mut previous, character), '%' | '@');
        is_in_name ^= character == '"' && (is_in_name || opens_name);
        character == '`' && !is_in_name
    };
    let parts = sentence.split(is_delimiter).enumerate();
    parts
        .map(
            |(index, part)| if index % 2 == 1 { html!(<code>{ part }</code>) } else { part.into() },
        )
        .collect()
}

/// "1 relocate", "12,000 relocates".
pub fn count(number: u64, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}
