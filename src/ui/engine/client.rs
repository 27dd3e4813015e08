//! Hands requests to a worker in order, and replaces the worker if it traps or is outrun.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::answer::{Failure, Update};
use super::worker::{WebWorker, needs_engine};
use crate::api::Settings;
use crate::api::page::{FromWorker, Input, Request, ToWorker, decode, encode};
use crate::ui::editors::Editors;

/// How long work on an old text may hold up the new one.
const GRACE_MS: u32 = 150;
/// Copying a text longer than this would be felt between keystrokes, so it waits for a pause.
const LONG_TEXT: u32 = 4_000_000;
const PAUSE_MS: u32 = 150;
/// A panel asks just before the page does. It waits this long, so that the first result can go ahead.
const GIVE_WAY_MS: u32 = 10;
/// The worker is handed its next request early, so that it need not wait for the page to paint.
const IN_FLIGHT: usize = 2;

/// Names one state of the text and the settings.
#[derive(Clone, Default, PartialEq)]
pub struct Version {
    pub revision: u32,
    pub settings: Rc<Settings>,
}

type Listener = dyn Fn(Update<JsValue>);

/// Dropping it withdraws the request.
pub struct PendingRequest {
    _listener: Rc<Listener>,
}

struct Job {
    version: Version,
    kind: &'static str,
    request: JsValue,
    listener: Weak<Listener>,
}

impl Job {
    fn is_wanted(&self) -> bool {
        self.listener.strong_count() > 0
    }

    fn finish(self, result: Result<JsValue, Failure>) {
        if let Some(listener) = self.listener.upgrade() {
            listener(Update::Finished(result));
        }
    }
}

#[derive(Default)]
struct Queue {
    worker: Option<WebWorker>,
    /// What the worker has been given.
    loaded: Option<Version>,
    /// Sent to the worker, which is at work on the first.
    sent: VecDeque<Job>,
    waiting: VecDeque<Job>,
    grace: Option<Timeout>,
    pause: Option<Timeout>,
}

pub struct Client {
    editors: Editors,
    queue: RefCell<Queue>,
}

impl Client {
    /// The worker starts with the first request.
    pub fn new(editors: Editors) -> Client {
        Client { editors, queue: RefCell::default() }
    }

    pub fn ask<R: Request>(
        self: &Rc<Self>,
        version: Version,
        request: &R,
        listener: impl Fn(Update<R::Reply>) + 'static,
    ) -> PendingRequest {
        let listener: Rc<Listener> = Rc::new(move |update| match update {
            Update::Progress(progress) => listener(Update::Progress(progress)),
            Update::Finished(result) => listener(Update::Finished(result.map(decode))),
        });
        let mut queue = self.queue.borrow_mut();
        if queue.loaded.as_ref() != Some(&version) {
            if !queue.sent.is_empty() && queue.grace.is_none() {
                queue.grace = Some(self.after(GRACE_MS, |queue| drop(queue.stop())));
            }
            if self.editors.length() > LONG_TEXT {
                queue.pause = Some(self.after(PAUSE_MS, |queue| queue.pause = None));
            }
        }
        if queue.worker.is_none() && queue.pause.is_none() && needs_engine(R::KIND) {
            queue.pause = Some(self.after(GIVE_WAY_MS, |queue| queue.pause = None));
        }
        let request = encode(request);
        let job = Job { version, kind: R::KIND, request, listener: Rc::downgrade(&listener) };
        queue.waiting.push_back(job);
        drop(queue);
        self.run_next();
        PendingRequest { _listener: listener }
    }

    /// Ends the work in hand, and all that waits.
    pub fn cancel(&self) {
        let mut queue = self.queue.take();
        for job in queue.stop().into_iter().chain(queue.waiting) {
            job.finish(Err(Failure::Cancelled));
        }
    }

    fn after(self: &Rc<Self>, milliseconds: u32, change: fn(&mut Queue)) -> Timeout {
        let client = Rc::downgrade(self);
        Timeout::new(milliseconds, move || {
            if let Some(client) = client.upgrade() {
                change(&mut client.queue.borrow_mut());
                client.run_next();
            }
        })
    }

    fn run_next(self: &Rc<Self>) {
        let queue = &mut *self.queue.borrow_mut();
        queue.waiting.retain(Job::is_wanted);
        while let Some(job) = queue.take_ready() {
            self.send(queue, job);
        }
    }

    fn send(self: &Rc<Self>, queue: &mut Queue, job: Job) {
        let is_new = queue.loaded.replace(job.version.clone()).as_ref() != Some(&job.version);
        let settings = || Settings::clone(&job.version.settings);
        let input = is_new.then(|| Input { text: self.editors.text(), settings: settings() });
        let client = Rc::downgrade(self);
        let receive = move |message| client.upgrade().map_or((), |client| client.receive(message));
        let worker = queue.worker.get_or_insert_with(|| WebWorker::start(job.kind, receive));
        worker.send(&ToWorker { input, kind: job.kind.into(), request: job.request.clone() });
        queue.sent.push_back(job);
    }

    /// Listeners may ask again, so none is called while the queue is borrowed.
    fn receive(self: &Rc<Self>, message: FromWorker) {
        let mut queue = self.queue.borrow_mut();
        let (job, result) = match message {
            FromWorker::Reply(reply) => (queue.sent.pop_front(), Ok(reply)),
            FromWorker::Panic(message) => (queue.stop(), Err(Failure::Crashed(message))),
            FromWorker::Progress(progress) => {
                let listener = queue.sent.front().and_then(|job| job.listener.upgrade());
                drop(queue);
                return listener.map_or((), |listener| listener(Update::Progress(progress)));
            }
        };
        if queue.sent.is_empty() {
            queue.grace = None;
        }
        drop(queue);
        self.run_next();
        if let Some(job) = job {
            job.finish(result);
        }
    }
}

impl Queue {
    /// The next job, if it can be sent now. Only an idle worker changes its text or its build.
    fn take_ready(&mut self) -> Option<Job> {
        let front = self.waiting.front().filter(|_| self.pause.is_none())?;
        // The first result does not wait behind a job for which the full engine must be fetched.
        let is_at_hand = self.worker.as_ref().is_some_and(|it| !it.is_outgrown(front.kind));
        let first_result = self.waiting.iter().position(|job| !needs_engine(job.kind));
        let next = first_result.filter(|_| !is_at_hand).unwrap_or(0);
        let job = &self.waiting[next];
        let is_outgrown = self.worker.as_ref().is_some_and(|worker| worker.is_outgrown(job.kind));
        let can_follow = !is_outgrown && self.loaded.as_ref() == Some(&job.version);
        if self.sent.len() >= if can_follow { IN_FLIGHT } else { 1 } {
            return None;
        }
        let job = self.waiting.remove(next);
        if is_outgrown {
            self.stop();
        }
        job
    }

    /// Ends the worker, and gives the job that it was on. Those that it had not begun wait again.
    fn stop(&mut self) -> Option<Job> {
        (self.worker, self.loaded, self.grace) = (None, None, None);
        let running = self.sent.pop_front();
        while let Some(job) = self.sent.pop_back() {
            self.waiting.push_front(job);
        }
        running
    }
}
