//! Requests as Yew hooks.

use std::rc::Rc;

use yew::prelude::*;

use super::client::{Client, Failure, Update, Version};
use crate::api::page::{Progress, Request};
use crate::ui::playground::{Playground, use_playground};

pub struct Answer<T> {
    /// The latest reply. It stays while the next is worked out, so that nothing flickers.
    pub reply: Option<Rc<T>>,
    /// Work on the current text and request has not ended yet.
    pub is_pending: bool,
    pub progress: Option<Progress>,
    /// Why the current text and request got no reply.
    pub failure: Option<Failure>,
}

impl<T> Answer<T> {
    /// The reply, if it is about the current text and request. Only then are its offsets right.
    pub fn current(&self) -> Option<&Rc<T>> {
        self.reply.as_ref().filter(|_| !self.is_pending && self.failure.is_none())
    }
}

impl<T> Default for Answer<T> {
    fn default() -> Self {
        Answer { reply: None, is_pending: false, progress: None, failure: None }
    }
}

impl<T> Clone for Answer<T> {
    fn clone(&self) -> Self {
        Answer { reply: self.reply.clone(), failure: self.failure.clone(), ..*self }
    }
}

/// Replies are compared by identity, since they can be large.
impl<T> PartialEq for Answer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.reply.as_ref().map(Rc::as_ptr) == other.reply.as_ref().map(Rc::as_ptr)
            && (self.is_pending, self.progress) == (other.is_pending, other.progress)
            && self.failure == other.failure
    }
}

/// Asks the page's worker, and asks again whenever `request`, the text or the settings change.
/// `None` asks nothing. For work that takes milliseconds: all panels share this worker.
#[hook]
pub fn use_answer<R: Request>(request: Option<R>) -> Answer<R::Reply> {
    let playground = use_playground();
    use_answer_from(playground.client.clone(), playground.state.version.clone(), request)
}

/// Like [`use_answer`], but in a worker of its own, for work that may take long. To cancel it, pass
/// `None` or another request, or unmount the component.
#[hook]
pub fn use_job<R: Request>(request: Option<R>) -> Answer<R::Reply> {
    let playground = use_playground();
    let client = use_memo(request.clone(), |_| Client::new(playground.editors.clone()));
    use_answer_from(client, playground.state.version.clone(), request)
}

/// For a request that a click makes once. Gives the callback that makes it.
#[hook]
pub fn use_command<R, F>(on_reply: F) -> Callback<R>
where
    R: Request,
    F: FnOnce(&Playground, &R::Reply) + 'static,
{
    let playground = use_playground();
    let request = use_state(|| None);
    let answer = use_answer((*request).clone());
    let set_request = request.setter();
    use_effect_with(answer, move |answer| {
        if let Some(reply) = answer.current() {
            on_reply(&playground, reply);
        } else if let Some(Failure::Crashed(why)) = &answer.failure {
            playground.notify(format!("The engine failed: {why}"));
        }
        if answer.current().is_some() || answer.failure.is_some() {
            set_request.set(None);
        }
    });
    Callback::from(move |made| request.set(Some(made)))
}

#[hook]
pub fn use_answer_from<R: Request>(
    client: Rc<Client>,
    version: Version,
    request: Option<R>,
) -> Answer<R::Reply> {
    let question = request.map(|request| (version, request));
    let latest = use_mut_ref(|| (None, Answer::default()));
    let redraw = use_force_update();
    use_effect_with(question.clone(), {
        let latest = latest.clone();
        move |question| {
            if question.is_none() {
                latest.take();
            }
            let ticket = question.clone().map(|(version, request)| {
                let question = question.clone();
                client.ask(version, &request, move |update| {
                    let (answered, answer) = &mut *latest.borrow_mut();
                    *answered = question.clone();
                    *answer = updated(answer.reply.take(), update);
                    redraw.force_update();
                })
            });
            move || drop(ticket)
        }
    });
    let (answered, answer) = &*latest.borrow();
    match question {
        None => Answer::default(),
        Some(_) if question == *answered => answer.clone(),
        Some(_) => Answer { reply: answer.reply.clone(), is_pending: true, ..Answer::default() },
    }
}

fn updated<T>(reply: Option<Rc<T>>, update: Update<T>) -> Answer<T> {
    let old = Answer { reply, ..Answer::default() };
    match update {
        Update::Progress(progress) => Answer { is_pending: true, progress: Some(progress), ..old },
        Update::Finished(Ok(reply)) => Answer { reply: Some(Rc::new(reply)), ..old },
        Update::Finished(Err(failure)) => Answer { failure: Some(failure), ..old },
    }
}
