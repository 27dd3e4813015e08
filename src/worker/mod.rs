//! The engine inside a Web Worker. It keeps the session of the current text and answers requests.

mod check;
mod edits;
mod log;
mod opening;
mod share;
mod stackmap;

use js_sys::Date;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::api::Rubric;
use crate::api::page::{self, FromWorker, Progress, Request, ToWorker, decode, encode};
use crate::driver::EditedText;
use crate::views::inspect::{self, Inspector};
use crate::{draw, lessons, story, views};

pub use opening::opening_messages;

const PROGRESS_INTERVAL_MS: f64 = 100.0;

/// One line for each kind of request.
fn answer(
    text: &mut EditedText,
    inspector: &mut Inspector,
    kind: &str,
    request: JsValue,
) -> JsValue {
    let session = &text.session;
    match kind {
        Rubric::KIND => reply(request, |task| lessons::complaints(&session.text, task)),
        page::VetFixes::KIND => reply(request, |asked| lessons::vet_fixes(&session.text, asked)),
        page::ExplainCode::KIND => reply(request, check::explain),
        page::inspect::Inspect::KIND => reply(request, |asked| inspector.inspect(session, asked)),
        page::inspect::Draw::KIND => reply(request, |asked| inspector.draw(session, asked)),
        page::inspect::CountChanges::KIND => {
            reply(request, |asked| inspect::count_changes(session, asked))
        }
        page::Tidy::KIND => reply(request, |_: &page::Tidy| edits::tidy(session)),
        page::EditStrategy::KIND => reply(request, |edit| edits::edit_strategy(session, edit)),
        page::Summarize::KIND => reply(request, |summarize| story::summarize(session, summarize)),
        page::Seek::KIND => reply(request, |seek| story::seek(session, seek)),
        page::FindWitness::KIND => reply(request, |find| story::find_witness(session, find)),
        page::ShowRecord::KIND => {
            reply(request, |asked| stackmap::show_record(session, inspector, asked))
        }
        page::Share::KIND => reply(request, |view| share::links(session, view)),
        page::MakeExercise::KIND => reply(request, |asked| share::exercise_link(session, asked)),
        page::DrawGraph::KIND => reply(request, draw::graph_on_page),
        page::DrawHeap::KIND => reply(request, draw::heap_on_page),
        page::Export::KIND => reply(request, |export| share::export(session, export)),
        page::Reduce::KIND => reply(request, |reduce| share::reduce(session, reduce, progress())),
        page::ReadLog::KIND => {
            reply(request, |asked| log::read(&session.settings, asked, progress()))
        }
        _ => answer_first(text, inspector, kind, request),
    }
}

/// The requests that `FIRST_RESULT` lists.
fn answer_first(text: &mut EditedText, _: &mut Inspector, kind: &str, request: JsValue) -> JsValue {
    match kind {
        page::Check::KIND => reply(request, |_: &page::Check| check::check(text, progress())),
        page::Show::KIND => reply(request, |show| views::view(&text.session, show)),
        _ => panic!("the worker knows no request `{kind}`"),
    }
}

fn reply<R: Request>(request: JsValue, work: impl FnOnce(&R) -> R::Reply) -> JsValue {
    encode(&work(&decode(request)))
}

/// Passes progress on to the page, no more often than it can be read.
fn progress() -> impl FnMut(Progress) {
    let mut last = Date::now();
    move |progress| {
        if Date::now() - last >= PROGRESS_INTERVAL_MS {
            last = Date::now();
            post(&FromWorker::Progress(progress));
        }
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &FromWorker) {
    scope().post_message(&encode(message)).expect("wire types can be cloned");
}

pub fn serve() {
    listen(answer);
}

/// The linker drops all that the first result does not need, which keeps the first download small.
pub fn serve_first_result() {
    listen(answer_first);
}

fn listen(answer: fn(&mut EditedText, &mut Inspector, &str, JsValue) -> JsValue) {
    std::panic::set_hook(Box::new(|panic| post(&FromWorker::Panic(panic.to_string()))));
    let mut open: Option<(EditedText, Inspector)> = None;
    let handler = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let ToWorker { input, kind, request } = decode(event.data());
        if let Some(input) = input {
            let (text, settings) = (String::from(input.text), input.settings);
            let edited = match open.take().map(|(earlier, _)| earlier) {
                Some(earlier) => earlier.edit(text, settings),
                None => EditedText::new(text, settings),
            };
            open = Some((edited, Inspector::default()));
        }
        let (text, inspector) = open.as_mut().expect("the first request brings a text");
        post(&FromWorker::Reply(answer(text, inspector, &kind, request)));
    });
    scope().set_onmessage(Some(handler.into_js_value().unchecked_ref()));
}
