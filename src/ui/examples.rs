//! The examples, each a file in www/examples.

use yew::prelude::*;

use super::playground::use_playground;
use super::route::{Document, Route};
use super::widgets::{Icon, Menu, MenuItem};

pub struct Example {
    /// Its file's name, which also stands in its address.
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal $title:literal $summary:literal)*) => {
        &[$(Example {
            name: $name,
            title: $title,
            summary: $summary,
            text: include_str!(concat!("../../www/examples/", $name, ".ll")),
        }),*]
    };
}

const GROUPS: [(&str, &[Example]); 2] = [
    (
        "What the rewrite does",
        examples! {
            "first-relocate" "First relocate" "A call becomes a statepoint"
            "derived-pointer" "Derived pointer" "An interior pointer follows its base"
            "base-phi" "Base phi" "The base depends on the path taken"
            "loop" "Loop" "A relocated pointer comes round again"
            "invoke" "Invoke" "Both edges need their own relocates"
            "deopt" "Deopt state" "Values kept for the interpreter"
            "custom-strategy" "Custom strategy" "Your own GC and address spaces"
        },
    ),
    (
        "What goes wrong",
        examples! {
            "stale-use" "Stale use" "The old pointer is read after a statepoint"
            "poisoned-phi" "Poisoned phi" "Relocated on one edge, not on the other"
            "hidden-root" "Hidden root" "A stack slot that the collector never sees"
        },
    ),
];

pub fn first() -> &'static Example {
    &GROUPS[0].1[0]
}

pub fn named(name: &str) -> Option<&'static Example> {
    GROUPS.iter().flat_map(|(_, examples)| *examples).find(|example| example.name == name)
}

#[component]
pub fn ExamplesMenu() -> Html {
    let playground = use_playground();
    let item = |example: &'static Example| {
        let document = Document::Example(example.name.into());
        let is_current = playground.state.route.document == document;
        let onclick = playground.callback(move |playground, _| {
            playground
                .navigate(Route { document: document.clone(), ..playground.state.route.clone() });
        });
        html! { <MenuItem menu="examples" title={example.title} detail={example.summary} {is_current} {onclick} /> }
    };
    html! {
        <Menu id="examples" label="Examples" icon={Icon::Examples}>
            for (heading, examples) in GROUPS {
                <h2>{ heading }</h2>
                { for examples.iter().map(item) }
            }
        </Menu>
    }
}
