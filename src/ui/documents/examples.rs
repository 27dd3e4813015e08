//! The examples, each a file in www/examples.

use crate::api::Settings;

pub struct Example {
    /// Its file's name, which also stands in its address.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
    /// Those that it opens with.
    pub settings: fn() -> Settings,
}

macro_rules! examples {
    ($($name:literal $title:literal $summary:literal $(with $switch:ident)?)*) => {
        &[$(Example {
            name: $name,
            title: $title,
            summary: $summary,
            text: include_str!(concat!("../../../www/examples/", $name, ".ll")),
            settings: || Settings { $($switch: true,)? ..Settings::default() },
        }),*]
    };
}

pub const GROUPS: [(&str, &[Example]); 2] = [
    (
        "What the rewrite does",
        examples! {
            "first-relocate" "First relocate" "A call becomes a statepoint"
            "derived-pointer" "Derived pointer" "An interior pointer follows its base"
            "base-phi" "Base phi" "The base depends on the path taken"
            "loop" "Loop" "A relocated pointer comes round again"
            "invoke" "Invoke" "Both edges need their own relocates"
            "deopt" "Deopt state" "Values kept for the interpreter"
            "polls" "Polls" "A loop without calls lets the collector run" with polls
            "custom-strategy" "Custom strategy" "Your own GC and address spaces"
        },
    ),
    (
        "What goes wrong",
        examples! {
            "stale-use" "Stale use" "The old pointer is read after a statepoint"
            "poisoned-phi" "Poisoned phi" "Relocated on one edge, not on the other"
            "hidden-root" "Hidden root" "A stack slot that the collector never sees"
            "runtime" "Missing barrier" "A program, checked against its runtime"
        },
    ),
];

pub fn first() -> &'static Example {
    &GROUPS[0].1[0]
}

pub fn find(name: &str) -> Result<&'static Example, String> {
    let mut all = GROUPS.iter().flat_map(|(_, examples)| *examples);
    all.find(|it| it.name == name).ok_or_else(|| format!("There is no example called `{name}`."))
}
