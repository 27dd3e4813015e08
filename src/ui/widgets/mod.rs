//! Small parts that several components use.

mod controls;
mod icon;
mod menu;
mod splitter;

pub use controls::{Choice, NoticeBar, ProgressBar, Switch};
pub use icon::Icon;
pub use menu::{Menu, MenuItem};
pub use splitter::{Axis, Splitter};
use yew::prelude::*;

/// A sentence from the engine, with what stands in backticks set as code.
pub fn prose(sentence: &str) -> Html {
    let parts = sentence.split('`').enumerate();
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
