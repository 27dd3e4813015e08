//! The Share menu. Opening it copies the link.

use js_sys::JsString;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::deliver::copy;
use super::export::{ExportButtons, ExportKind, current_view, is_on_disk};
use crate::api::page::Links;
use crate::share::link::PORTABLE_LENGTH;
use crate::ui::documents::route::Panel;
use crate::ui::playground::use_playground;
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{Icon, Menu, count, use_is_open};

const MENU: &str = "share";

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
    let view = use_memo((), |()| current_view(&playground.state()));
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
                <LinkField link={link.clone()} />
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
    let reach = match is_on_disk(&view) {
        true => {
            "It leads to this file on your disk. The part from # on works in any copy of the playground."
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
    html! {
        <>
            <h2>{ "Link" }</h2>
            { link }
            <p><small>{ reach }</small></p>
            <h2>{ "Export" }</h2>
            { row("Bug report", "Input, findings and opt command, in Markdown", html!(<ExportButtons kind={ExportKind::Report} />)) }
            { row("Regression test", "RUN and CHECK lines for LLVM's test suite", html!(<ExportButtons kind={ExportKind::Test} />)) }
            { row("Compiler Explorer", detail, explorer) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct LinkFieldProps {
    link: AttrValue,
}

#[component]
fn LinkField(LinkFieldProps { link }: &LinkFieldProps) -> Html {
    let is_copied = use_state(|| None);
    let (text, setter) = (JsString::from(link.as_str()), is_copied.setter());
    let on_copied = Callback::from(move |is_done| setter.set(Some(is_done)));
    let copy_link = Callback::from(move |()| copy(&text, on_copied.clone()));
    let onclick = copy_link.reform(|_| ());
    use_effect_with((), move |()| copy_link.emit(()));
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <div class="field link">
                <input type="text" readonly=true aria-label="Link" value={link} {onfocus} />
                <button class="button primary" {onclick}>{ "Copy link" }</button>
            </div>
            <p class="remark" role="status">
                if *is_copied == Some(true) {
                    <span class="clean">{ Icon::CLEAN.html() }</span>{ "Copied to the clipboard." }
                } else if *is_copied == Some(false) {
                    <span class="note">{ Icon::NOTE.html() }</span>{ "Not copied yet. Use the button, or select the link." }
                }
            </p>
        </>
    }
}
