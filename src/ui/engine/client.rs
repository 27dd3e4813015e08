//! Hands requests to a worker in order, and replaces the worker if it traps or is outrun.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::thread::Thread;
use crate::api::Settings;
use crate::api::page::{FromWorker, Input, Progress, Request, ToWorker, decode, encode};
use crate::ui::editors::Editors;

/// How long work on an old text may hold up the new one.
const GRACE_MS: u32 = 150;
/// Copying a text longer than this would be felt between keystrokes, so it waits for a pause.
const LONG_TEXT: u32 = 200_000;
const PAUSE_MS: u32 = 150;
/// The worker is handed its next request early, so that it need not wait for the page to paint.
const IN_FLIGHT: usize = 2;

/// Names one state of the text and the settings.
#[derive(Clone, Default, PartialEq)]
pub struct Version {
    pub revision: u32,
    pub settings: Rc<Settings>,
}

#[derive(Clone, PartialEq)]
pub enum Failure {
    Cancelled,
    Crashed(String),
}

pub enum Update<T> {
    Progress(Progress),
    Finished(Result<T, Failure>),
}

type Listener = dyn Fn(Update<JsValue>);

/// The asker's interest in a request. Dropping it withdraws the request.
pub struct Ticket {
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
struct Work {
    thread: Option<Thread>,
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
    work: RefCell<Work>,
}

impl Client {
    /// The worker starts with the first request.
    pub fn new(editors: Editors) -> Client {
        Client { editors, work: RefCell::default() }
    }

    pub fn ask<R: Request>(
        self: &Rc<Self>,
        version: Version,
        request: &R,
        listener: impl Fn(Update<R::Reply>) + 'static,
    ) -> Ticket {
        let listener: Rc<Listener> = Rc::new(move |update| match update {
            Update::Progress(progress) => listener(Update::Progress(progress)),
            Update::Finished(result) => listener(Update::Finished(result.map(decode))),
        });
        let mut work = self.work.borrow_mut();
        if work.loaded.as_ref() != Some(&version) {
            if !work.sent.is_empty() && work.grace.is_none() {
                work.grace = Some(self.after(GRACE_MS, |work| drop(work.stop())));
            }
            if self.editors.length() > LONG_TEXT {
                work.pause = Some(self.after(PAUSE_MS, |work| work.pause = None));
            }
        }
        let request = encode(request);
        let job = Job { version, kind: R::KIND, request, listener: Rc::downgrade(&listener) };
        work.waiting.push_back(job);
        drop(work);
        self.run_next();
        Ticket { _listener: listener }
    }

    /// Ends the work in hand, and all that waits.
    pub fn cancel(&self) {
        let mut work = self.work.take();
        for job in work.stop().into_iter().chain(work.waiting) {
            job.finish(Err(Failure::Cancelled));
        }
    }

    fn after(self: &Rc<Self>, milliseconds: u32, change: fn(&mut Work)) -> Timeout {
        let client = Rc::downgrade(self);
        Timeout::new(milliseconds, move || {
            if let Some(client) = client.upgrade() {
                change(&mut client.work.borrow_mut());
                client.run_next();
            }
        })
    }

    fn run_next(self: &Rc<Self>) {
        let work = &mut *self.work.borrow_mut();
        work.waiting.retain(Job::is_wanted);
        while let Some(job) = work.take_ready() {
            self.send(work, job);
        }
    }

    fn send(self: &Rc<Self>, work: &mut Work, job: Job) {
        let is_new = work.loaded.replace(job.version.clone()).as_ref() != Some(&job.version);
        let settings = || Settings::clone(&job.version.settings);
        let input = is_new.then(|| Input { text: self.editors.text(), settings: settings() });
        let client = Rc::downgrade(self);
        let receive = move |message| client.upgrade().map_or((), |client| client.receive(message));
        let thread = work.thread.get_or_insert_with(|| Thread::start(job.kind, receive));
        thread.send(&ToWorker { input, kind: job.kind.into(), request: job.request.clone() });
        work.sent.push_back(job);
    }

    /// Listeners may ask again, so none is called while the work is borrowed.
    fn receive(self: &Rc<Self>, message: FromWorker) {
        let mut work = self.work.borrow_mut();
        let (job, result) = match message {
            FromWorker::Reply(reply) => (work.sent.pop_front(), Ok(reply)),
            FromWorker::Panic(message) => (work.stop(), Err(Failure::Crashed(message))),
            FromWorker::Progress(progress) => {
                let listener = work.sent.front().and_then(|job| job.listener.upgrade());
                drop(work);
                return listener.map_or((), |listener| listener(Update::Progress(progress)));
            }
        };
        if work.sent.is_empty() {
            work.grace = None;
        }
        drop(work);
        self.run_next();
        if let Some(job) = job {
            job.finish(result);
        }
    }
}

impl Work {
    /// The next job, if it can be sent now. Only an idle worker changes its text or its build.
    fn take_ready(&mut self) -> Option<Job> {
        let job = self.waiting.front().filter(|_| self.pause.is_none())?;
        let is_outgrown = self.thread.as_ref().is_some_and(|thread| thread.is_outgrown(job.kind));
        let can_follow = !is_outgrown && self.loaded.as_ref() == Some(&job.version);
        if self.sent.len() >= if can_follow { IN_FLIGHT } else { 1 } {
            return None;
        }
        if is_outgrown {
            self.stop();
        }
        self.waiting.pop_front()
    }

    /// Ends the worker, and gives the job that it was on. Those that it had not begun wait again.
    fn stop(&mut self) -> Option<Job> {
        (self.thread, self.loaded, self.grace) = (None, None, None);
        let running = self.sent.pop_front();
        while let Some(job) = self.sent.pop_back() {
            self.waiting.push_front(job);
        }
        running
    }
}
