//! A log of LLVM's passes, as a row of the passes that changed one function.
//!
//! The log stays a file. The editor holds the function at the chosen pass, as an ordinary text.

use std::rc::Rc;

use js_sys::{Function, JsString};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlElement};
use yew::prelude::*;

use super::editors::{Pane, Reveal};
use super::engine::{Answer, Client, Version};
use super::playground::{Playground, use_playground, use_selected};
use super::state::{Notice, OpenLog};
use super::widgets::{Icon, Select, progress_bar, prose, use_element, verdict_icon};
use crate::api::MAX_PAGE_BYTES;
use crate::api::page::{LogStep, LogView, ReadLog, encode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text(file: &Blob, done: JsValue);
    #[wasm_bindgen(js_name = showListing)]
    fn show_listing(parent: &Element, text: &str, marks: JsValue) -> Function;
}

pub fn open_log(playground: &Playground, file: Blob, name: String) {
    let request = ReadLog { file, function: None, step: None, definitions: String::new() };
    playground.update(|state| state.log = Some(OpenLog { name, request, view: None }));
}

fn refuse(playground: &Playground, OpenLog { name, request, .. }: OpenLog, why: &str) {
    let fits = request.file.size() <= f64::from(MAX_PAGE_BYTES);
    let as_text = playground.callback(move |playground, ()| {
        let playground = playground.clone();
        let done = move |text: Option<JsString>| {
            text.map_or((), |it| playground.replace_text(it, "Opened as text."))
        };
        read_text(&request.file, Closure::once_into_js(done));
    });
    let notice = Notice {
        text: format!("{name} cannot be shown: {why}."),
        action: fits.then_some(("Open it as text", as_text)),
    };
    playground.update(|state| (state.log, state.notice) = (None, Some(notice)));
}

fn show(playground: &Playground, log: OpenLog, view: Rc<LogView>) {
    // A change of the settings brings the same step again, and must not undo an edit.
    if log.view.as_ref().is_none_or(|old| (old.step, &old.texts) != (view.step, &view.texts)) {
        playground.navigator.show_passing(&view.texts[1]);
        playground.editors.set_marks(Pane::Before, "pass", view.marks[1].clone());
        if let Some(first) = view.marks[1].first() {
            playground.editors.reveal(first.extent.from, Reveal::Opening);
            playground.update(|state| state.opening_line = Some(1));
        }
    }
    playground.update(|state| state.log = Some(OpenLog { view: Some(view.into()), ..log }));
}

#[component]
pub fn Timeline() -> Html {
    let log = use_selected(|state| state.log.clone());
    html! { if let Some(log) = log { <Passes {log} /> } }
}

#[derive(PartialEq, Properties)]
struct PassesProps {
    log: OpenLog,
}

/// Asks a worker that keeps what it has read of the log. The text in the editor is no part of the question.
#[hook]
fn use_reading(request: ReadLog) -> Answer<Result<LogView, String>> {
    let (playground, settings) =
        (use_playground(), use_selected(|state| state.version.settings.clone()));
    let client = use_memo(request.file.clone(), |_| Client::new(playground.editors.clone()));
    let answer = use_state(Answer::default);
    let setter = answer.setter();
    use_effect_with((request, settings), move |(request, settings)| {
        setter.set(Answer { is_pending: true, ..Answer::default() });
        let pending = client.ask(
            Version { revision: 0, settings: settings.clone() },
            request,
            move |update| {
                let mut answer = Answer::default();
                answer.apply(update);
                let (reply, crash) = (answer.reply.take().and_then(Rc::into_inner), answer.crash());
                setter.set(answer);
                match (playground.state().log.clone(), reply.or(crash.map(Err))) {
                    (Some(log), Some(Ok(view))) => show(&playground, log, view.into()),
                    (Some(log), Some(Err(why))) => refuse(&playground, log, &why),
                    _ => {}
                }
            },
        );
        move || drop(pending)
    });
    (*answer).clone()
}

#[component]
fn Passes(PassesProps { log }: &PassesProps) -> Html {
    let (playground, answer) = (use_playground(), use_reading(log.request.clone()));
    let editors = playground.editors.clone();
    use_effect_with((), |()| move || editors.set_marks(Pane::Before, "pass", Vec::new()));
    let asker = |change: fn(&mut ReadLog, usize)| {
        playground.updater(move |state, index| {
            state.log.iter_mut().for_each(|log| change(&mut log.request, index))
        })
    };
    let choose_step = asker(|request, step| request.step = Some(step));
    let choose_function =
        asker(|request, function| (request.function, request.step) = (Some(function), None));
    let close = playground.updater(|state, _| state.log = None);

    let has_new_strategies = use_selected(|state| {
        let defined = state.checked.current().is_some_and(|checked| !checked.strategies.is_empty());
        defined && state.route.document == Default::default()
    });
    let define = playground.callback(|playground, _| {
        let text = String::from(playground.editors.text());
        playground.update(|state| {
            state
                .log
                .iter_mut()
                .for_each(|log| (log.request.definitions, log.request.step) = (text.clone(), None))
        });
    });

    let chosen = log.request.step.or(log.view.as_ref().map(|view| view.step));
    let row = use_element((chosen, log.view.clone()), |row| {
        let label = row
            .query_selector("label:has(:checked)")
            .ok()
            .flatten()
            .map(JsCast::unchecked_into::<HtmlElement>);
        label.inspect(|it| {
            row.set_scroll_left(it.offset_left() - (row.client_width() - it.offset_width()) / 2)
        });
    });
    let guilty = log.view.as_ref().and_then(|view| view.guilty);
    let step = |(index, LogStep { title, verdict, line }): (usize, &LogStep)| {
        html! {
            <label class={classes!((guilty == Some(index)).then_some("guilty"))} title={format!("Line {line} of the log")}
                data-verdict={verdict.map(|it| it.name())}>
                <input type="radio" name="pass" checked={chosen == Some(index)} onchange={choose_step.reform(move |_| index)} />
                { verdict.map(verdict_icon) }{ title }
            </label>
        }
    };
    html! {
        <section class="timeline" aria-label="Timeline" aria-busy={answer.is_pending.to_string()} data-testid="timeline">
            <header>
                <h2 title={log.name.clone()}>{ &log.name }</h2>
                if let Some(view) = &log.view {
                    <Select label="Function of the log" chosen={log.request.function.unwrap_or(view.function)} onchange={choose_function}>
                        for entry in &view.functions { <option>{ entry }</option> }
                    </Select>
                }
                <p class="about" aria-live="polite">
                    if let Some(view) = &log.view {
                        { prose(&view.conclusion) }{ " " }<span class="aside">{ prose(&view.extent) }</span>
                    } else {
                        { "Reading the log…" }
                    }
                </p>
                if has_new_strategies && log.view.is_some() {
                    <button class="button outlined" onclick={define}>{ "Use these strategies for the log" }</button>
                }
                if answer.progress.is_some() { { progress_bar("Reading the log", answer.progress, close.clone()) } }
                <button class="button" aria-label="Close the log" title="Close the log" onclick={close}>{ Icon::CLOSE.html() }</button>
            </header>
            if let Some(view) = &log.view {
                <div ref={row} class="passes" role="radiogroup" aria-label="Passes that changed the function">
                    { for view.steps.iter().enumerate().map(step) }
                </div>
            }
        </section>
    }
}

/// The function before the chosen pass.
#[component]
pub fn EarlierText() -> Html {
    let (view, host) = (use_selected(|state| state.log_view()), use_node_ref());
    let is_first = view.as_ref().is_some_and(|view| view.step == 0);
    use_effect_with((view, host.clone()), |(view, host)| {
        let shown = view.as_ref().filter(|view| view.step > 0).zip(host.cast::<Element>());
        let remove =
            shown.map(|(view, host)| show_listing(&host, &view.texts[0], encode(&view.marks[0])));
        move || drop(remove.map(|remove| remove.call0(&JsValue::NULL)))
    });
    html! {
        <>
            <div ref={host} class="editor" data-testid="earlier" />
            if is_first { <p class="empty">{ "The log shows nothing earlier." }</p> }
        </>
    }
}
