//! The lessons, fetched on first use, and which of them the learner has solved.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::api::MAX_PAGE_BYTES;
use crate::api::Rubric;
use crate::api::page::Exercise;
use crate::share::link;
use crate::ui::storage;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = fetchLessons)]
    fn fetch_lessons(done: JsValue);
}

/// As scripts/lessons.js writes it.
#[derive(Default, PartialEq, Deserialize)]
pub struct Lesson {
    /// What stands in its address.
    pub name: String,
    pub title: String,
    pub summary: String,
    pub start: String,
    pub rubric: Rubric,
    // HTML, from the site's own Markdown.
    pub prose: String,
    pub task: String,
    pub hint: String,
    pub explanation: String,
    /// One that came in a link has no HTML, but these plain words.
    #[serde(skip)]
    pub exercise: Option<Exercise>,
}

type Catalogue = Result<Rc<[Rc<Lesson>]>, String>;

thread_local! {
    static FETCHED: RefCell<Option<Catalogue>> = const { RefCell::new(None) };
    static LAST_LINKED: RefCell<Option<Rc<Lesson>>> = const { RefCell::new(None) };
}

/// `None` until [`fetch`] has ended. The error is a sentence for the user.
pub fn fetched() -> Option<Catalogue> {
    FETCHED.with_borrow(Clone::clone)
}

pub fn fetch(then: impl FnOnce() + 'static) {
    fetch_lessons(Closure::once_into_js(move |data: JsValue, failure: Option<String>| {
        let decode = || serde_wasm_bindgen::from_value(data).map_err(|error| error.to_string());
        let lessons: Result<Vec<Lesson>, _> = failure.map_or_else(decode, Err);
        let catalogue = lessons.map(|all| all.into_iter().map(Rc::new).collect());
        let explain = |why| format!("The lessons could not be loaded. ({why})");
        FETCHED.set(Some(catalogue.map_err(explain)));
        then();
    }));
}

pub fn is_link(name: &str) -> bool {
    name.starts_with('#')
}

fn linked(fragment: &str) -> Option<Rc<Lesson>> {
    let known = LAST_LINKED.with_borrow(Clone::clone).filter(|it| it.name == fragment);
    known.or_else(|| {
        let exercise = link::decode(fragment, MAX_PAGE_BYTES as usize).ok()?.0.exercise?;
        let Exercise { title, start, rubric, .. } = exercise.clone();
        let (name, exercise) = (fragment.to_owned(), Some(exercise));
        let lesson = Rc::new(Lesson { name, title, start, rubric, exercise, ..Lesson::default() });
        LAST_LINKED.set(Some(lesson.clone()));
        Some(lesson)
    })
}

pub fn find(name: &str) -> Result<Rc<Lesson>, String> {
    if is_link(name) {
        return linked(name).ok_or("This link holds no exercise.".into());
    }
    let all = fetched().transpose()?.unwrap_or_default();
    let lesson = all.iter().find(|lesson| lesson.name == name).cloned();
    lesson.ok_or_else(|| format!("There is no lesson called `{name}`."))
}

impl Lesson {
    fn solved_key(&self) -> String {
        format!("lesson.{}.solved", self.name)
    }

    pub fn was_solved(&self) -> bool {
        storage::get(&self.solved_key()).is_some()
    }

    pub fn mark_solved(&self) {
        storage::set(&self.solved_key(), "yes");
    }
}
