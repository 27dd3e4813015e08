//! Requests to the engine, as hooks. Each is made again whenever the text or the settings change.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::engine::{Answer, Client};
use super::playground::{Playground, use_playground, use_selected};
use crate::api::page::Request;

#[derive(Clone, Copy)]
pub enum Worker {
    /// The one that gives the verdict, for work that takes milliseconds.
    Shared,
    /// One for this request alone, which ends with it, for work that may take long.
    Own,
}

/// `None` asks nothing, and withdraws what was asked.
#[hook]
pub fn use_answer<R: Request>(worker: Worker, request: Option<R>) -> Answer<R::Reply> {
    let playground = use_playground();
    let own = use_memo(request.clone(), |_| Client::new(playground.editors.clone()));
    use_answer_from(if let Worker::Own = worker { own } else { playground.client }, request)
}

/// For a request that a click makes once. The callback makes it, or with `None` cancels it.
#[hook]
pub fn use_command<R, F>(worker: Worker, on_reply: F) -> (Callback<Option<R>>, Answer<R::Reply>)
where
    R: Request,
    F: FnOnce(&Playground, &R::Reply) + 'static,
{
    let playground = use_playground();
    let request = use_state(|| None::<(u32, R)>);
    // It was made for the text of that click, and not for one that has taken its place since.
    let asked_in = request.as_ref().map(|&(edition, _)| edition);
    let is_wanted = use_selected(move |state| asked_in == Some(state.edition));
    let answer = use_answer(worker, (*request).clone().filter(|_| is_wanted).map(|(_, it)| it));
    let setter = request.setter();
    let ask = playground.callback(move |playground, request: Option<R>| {
        setter.set(request.map(|request| (playground.state().edition, request)));
    });
    use_effect_with(answer.clone(), move |answer| {
        if let Some(reply) = answer.current() {
            on_reply(&playground, reply);
        } else if let Some(crash) = answer.crash() {
            playground.notify(crash);
        }
        if answer.current().is_some() || answer.failure.is_some() {
            request.set(None);
        }
    });
    (ask, answer)
}

#[hook]
pub fn use_answer_from<R: Request>(client: Rc<Client>, request: Option<R>) -> Answer<R::Reply> {
    // A component that asks nothing is not rendered for an edit.
    let is_asked = request.is_some();
    let question = use_selected(move |state| is_asked.then(|| state.version.clone())).zip(request);
    // A reply outlives an edit, so that nothing flickers, but never its text.
    let edition = use_selected(move |state| is_asked.then_some(state.edition));
    let latest = use_memo(edition, |_| RefCell::new((None, Answer::default())));
    let redraw = use_force_update();
    use_effect_with(question.clone(), {
        let latest = latest.clone();
        move |question| {
            let pending = question.clone().map(|(version, request)| {
                let question = question.clone();
                client.ask(version, &request, move |update| {
                    let (answered, answer) = &mut *latest.borrow_mut();
                    *answered = question.clone();
                    answer.apply(update);
                    redraw.force_update();
                })
            });
            move || drop(pending)
        }
    });
    let (answered, answer) = &*latest.borrow();
    match question {
        None => Answer::default(),
        Some(_) if question == *answered => answer.clone(),
        Some(_) => Answer { reply: answer.reply.clone(), is_pending: true, ..Answer::default() },
    }
}
