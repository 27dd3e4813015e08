//! Keys that work anywhere on the page, and the list of them.

use strum::VariantArray;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::remote::toggle_presenting;
use crate::ui::documents::route::Panel;
use crate::ui::dom::{document, element, listen};
use crate::ui::editors::Pane;
use crate::ui::panels::step_to_problem;
use crate::ui::playground::{Playground, use_playground};
use crate::ui::stages;
use crate::ui::widgets::{Icon, Menu};

struct Shortcut {
    /// As the list shows it, and as `name_of` spells it.
    keys: &'static str,
    does: &'static str,
    /// `None` if the editor or a panel handles it.
    run: Option<fn(&Playground)>,
}

const fn global(keys: &'static str, does: &'static str, run: fn(&Playground)) -> Shortcut {
    Shortcut { keys, does, run: Some(run) }
}

const fn local(keys: &'static str, does: &'static str) -> Shortcut {
    Shortcut { keys, does, run: None }
}

const SHORTCUTS: &[Shortcut] = &[
    global("Alt B", "Go to the Before pane", |playground| focus(playground, Pane::Before)),
    global("Alt A", "Go to the After pane", |playground| focus(playground, Pane::After)),
    local("Alt 1…9", "Open a panel"),
    global("F8", "Next problem", |playground| go_to_problem(playground, true)),
    global("Shift F8", "Previous problem", |playground| go_to_problem(playground, false)),
    global("Alt X", "Exact or folded text", |playground| {
        playground.update(|state| state.show.exact ^= true)
    }),
    global("Alt N", "Next stage of the rewrite", |playground| stages::step(playground, true)),
    global("Alt Shift N", "Previous stage", |playground| stages::step(playground, false)),
    global("Alt P", "Pick a function", |_| click("functions-button")),
    global("Alt S", "Settings", |_| click("settings-button")),
    global("Ctrl O", "Open a file", |_| click("open")),
    local("↑ ↓ Enter", "Graph: choose a block, go to its text"),
    local("Shift Arrows", "Graph: pan"),
    local("+ - 0", "Graph: zoom in, zoom out, fit"),
    local("Ctrl F", "Find in a pane"),
    local("Ctrl /", "Comment out lines"),
    local("Ctrl Z", "Undo, also a fix, Tidy or an opened file"),
    local("← →", "In Run: step back or forward"),
    local("Shift ← →", "In Run: previous or next safepoint"),
    local("Home End", "In Run: the start, or the fault"),
    global("Alt Shift P", "Present", toggle_presenting),
    local("PageUp PageDown", "Presenting: step back or forward"),
    global("Alt R", "Hide or reveal the answers", |playground| {
        playground.update(|state| state.route.display.hides_answers ^= true)
    }),
    global("Alt K", "This list", |_| click("shortcuts-button")),
];

fn click(id: &str) {
    element(id).inspect(|button| button.click());
}

fn focus(playground: &Playground, pane: Pane) {
    playground.update(move |state| state.tab = pane);
    // Not before the pane is in sight.
    let editors = playground.editors.clone();
    gloo_timers::callback::Timeout::new(0, move || editors.focus(pane)).forget();
}

fn go_to_problem(playground: &Playground, forward: bool) {
    if step_to_problem(playground, forward).is_some() {
        focus(playground, Pane::Before);
    }
}

/// A key counts as what it types, on any layout, so no shortcut takes a character that IR is
/// written with. Only a key that types something else, as with Option on a Mac or in Cyrillic,
/// counts as its position.
fn name_of(event: &KeyboardEvent) -> String {
    let key = match event.key() {
        typed if typed.is_ascii() && typed != "Dead" => typed.to_ascii_uppercase(),
        _ => event.code().trim_start_matches("Key").trim_start_matches("Digit").to_owned(),
    };
    let held = [
        (event.ctrl_key() || event.meta_key(), "Ctrl "),
        (event.alt_key(), "Alt "),
        // Some layouts need Shift for a digit.
        (event.shift_key() && key.parse::<u8>().is_err(), "Shift "),
    ];
    let modifiers = held.iter().filter(|(is_held, _)| *is_held).map(|(_, name)| *name);
    modifiers.collect::<String>() + &key
}

fn pressed(playground: &Playground, event: &Event) {
    let Some(keys) = event.dyn_ref().map(name_of) else { return };
    let panel = (1..).zip(Panel::VARIANTS).find(|(n, _)| keys == format!("Alt {n}"));
    match (SHORTCUTS.iter().find(|shortcut| shortcut.keys == keys), panel) {
        (Some(Shortcut { run: Some(run), .. }), _) => run(playground),
        (_, Some((_, &panel))) => playground.focus_panel(panel),
        _ => return,
    }
    event.prevent_default();
}

#[component]
pub fn ShortcutsMenu() -> Html {
    let playground = use_playground();
    use_effect_with((), |()| {
        listen(&document(), &["keydown"], move |event| pressed(&playground, event))
    });
    html! {
        <Menu id="shortcuts" label="Keyboard shortcuts" icon={Icon::KEYBOARD} compact=true>
            <h2>{ "Keyboard shortcuts" }</h2>
            <dl>
                for shortcut in SHORTCUTS {
                    <div class="field">
                        <dt>{ shortcut.does }</dt>
                        <dd>for key in shortcut.keys.split(' ') { <kbd>{ key }</kbd> }</dd>
                    </div>
                }
            </dl>
            <p class="aside">{ "On a Mac, Ctrl is ⌘ and Alt is ⌥." }</p>
        </Menu>
    }
}
