//! What has come of a request so far.

use std::rc::Rc;

use crate::api::page::Progress;

#[derive(Clone, PartialEq)]
pub enum Failure {
    Cancelled,
    Crashed(String),
}

pub enum Update<T> {
    Progress(Progress),
    Finished(Result<T, Failure>),
}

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

    /// A sentence for the user, if the engine crashed.
    pub fn crash(&self) -> Option<String> {
        let Some(Failure::Crashed(why)) = &self.failure else { return None };
        Some(format!("The engine failed: {why}"))
    }

    pub fn apply(&mut self, update: Update<T>) {
        *self = Answer { reply: self.reply.take(), ..Answer::default() };
        match update {
            Update::Progress(progress) => (self.is_pending, self.progress) = (true, Some(progress)),
            Update::Finished(Ok(reply)) => self.reply = Some(Rc::new(reply)),
            Update::Finished(Err(failure)) => self.failure = Some(failure),
        }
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
