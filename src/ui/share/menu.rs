//! The Share menu. Opening it copies the link.

use yew::prelude::*;

use super::deliver::ExportedText;
use super::embed::Embed;
use super::export::{ExportButtons, ExportKind, SavePicture};
use super::link_field::LinkField;
use super::view::{is_on_disk, view_on_screen};
use crate::api::page::{Links, PictureKind};
use crate::share::link::PORTABLE_LENGTH;
use crate::ui::documents::route::Panel;
use crate::ui::playground::{Playground, use_playground};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::state::Notice;
use crate::ui::widgets::{Icon, Menu, count, use_is_open};

const MENU: &str = "share";
const PICTURES: [(PictureKind, &str, &str); 4] = [
    (PictureKind::Panes, "The panes", "Save the panes as SVG"),
    (PictureKind::Graph, "The graph", "Save the graph as SVG"),
    (PictureKind::Run, "The step of the run", "Save the run as SVG"),
    (PictureKind::Stackmap, "The frame of the stack map", "Save the stack map as SVG"),
];

#[component]
pub fn ShareMenu() -> Html {
    let is_open = use_is_open(MENU);
    html! {
        <Menu id={MENU} label="Share" icon={Icon::LINK}>
            if is_open { <ShareOptions /> }
        </Menu>
    }
}

#[component]
fn ShareOptions() -> Html {
    let playground = use_playground();
    let view = use_memo((), |()| view_on_screen(&playground));
    let answer = use_answer(Worker::Own, Some((*view).clone()));
    let reduce = playground.callback(|playground, _| playground.focus_panel(Panel::Reduce));
    let too_long = |sentence: String| {
        html! {
            <div class="field too-long">
                <span class="remark"><span class="warning">{ Icon::WARNING.html() }</span>{ sentence }</span>
                <button class="button outlined" popovertarget={MENU} popovertargetaction="hide" onclick={&reduce}>
                    { "Reduce the module" }
                </button>
            </div>
        }
    };
    let links = answer.current().map(|links| &**links);
    let link = match (links, answer.crash()) {
        (Some(Links { playground: Some(link), .. }), _) => html! {
            <>
                <LinkField link={link.clone()} label="Link" action="Copy link" copies_at_once=true />
                if link.len() > PORTABLE_LENGTH {
                    { too_long(format!("At {}, this link is too long for an issue tracker.", count(link.len(), "character"))) }
                }
            </>
        },
        (Some(_), _) => {
            too_long("A link to this module would be too long for a browser to open.".into())
        }
        (None, Some(crash)) => html! { <p>{ crash }</p> },
        (None, _) => html! { <p class="aside making">{ "Making the link…" }</p> },
    };
    let state = playground.state();
    let has_map = state.route.panel == Panel::StackMap && state.stack_map.given.is_some();
    let reach = match is_on_disk(&view) {
        true => {
            "It leads to this file on your disk. The part from # on works in any copy of the playground."
        }
        false if view.exercise.is_some() => {
            "It holds your text, and the exercise with its solution."
        }
        false if view.scene.map.is_some() => {
            "It holds the text, the view and the stack map that you gave."
        }
        false if has_map => {
            "It holds the text and the view. Your stack map is too large for a link."
        }
        false => "It holds the text, settings and view. Nothing is uploaded.",
    };
    let row = |title: &str, detail: &str, tools: Html| {
        html! { <div class="field"><span>{ title }<small>{ detail }</small></span><div class="tools end">{ tools }</div></div> }
    };
    let (detail, address) = match links.map(|links| links.explorer.clone()) {
        Some(None) => ("The module is too long for its links", None),
        address => ("Sends the module to godbolt.org, for the real opt", address.flatten()),
    };
    let explorer = html! {
        if let Some(href) = address {
            <a class="button" {href} target="_blank" rel="noreferrer"
                aria-label="Open in Compiler Explorer" title="Open in Compiler Explorer">{ Icon::EXTERNAL.html() }</a>
        }
    };
    let make_exercise = playground.updater(|state, _| state.is_making_exercise = true);
    let folded = html! {
        <button class="button" aria-label="Copy After as it is shown" title="Copy After as it is shown" onclick={playground.callback(|it, _| copy_as_shown(it))}>
            { Icon::COPY.html() }
        </button>
    };
    html! {
        <>
            <h2>{ "Link" }</h2>
            { link }
            <p><small>{ reach }</small></p>
            <h2>{ "Export" }</h2>
            { row("Bug report", "Input, findings and opt command, in Markdown", html!(<ExportButtons kind={ExportKind::Report} />)) }
            { row("Regression test", "RUN and CHECK lines for LLVM's test suite", html!(<ExportButtons kind={ExportKind::Test} />)) }
            { row("Compiler Explorer", detail, explorer) }
            <h2>{ "Teach" }</h2>
            <details class="more">
                <summary>{ "Pictures for slides" }</summary>
                for (kind, title, label) in PICTURES {
                    { row(title, "", html!(<SavePicture {kind} {label} />)) }
                }
                { row("After as text", "Folded, as it is shown", folded) }
            </details>
            if let Some(link) = links.and_then(|links| links.playground.clone()) { <Embed {link} /> }
            <div class="field">
                <span>{ "An exercise of your own" }</span>
                <button class="button outlined" popovertarget={MENU} popovertargetaction="hide" onclick={make_exercise}>
                    { "Make an exercise" }
                </button>
            </div>
        </>
    }
}

fn copy_as_shown(playground: &Playground) {
    let text = playground.state().view.text.as_str().into();
    let copied = Notice::new("Copied After as it is shown.");
    ExportedText { text, file_name: "after.txt", copied }.copy(playground, false);
}
