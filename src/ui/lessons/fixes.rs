//! Keeps Problems from offering a fix that the open lesson forbids, or any that would do one's homework.

use yew::prelude::*;

use crate::api::Fix;
use crate::api::page::VetFixes;
use crate::ui::documents::lessons;
use crate::ui::documents::route::Document;
use crate::ui::playground::use_selected;
use crate::ui::requests::{Worker, use_answer};

#[derive(PartialEq, Properties)]
pub struct AllowedFixesProps {
    pub fixes: Vec<Fix>,
    /// One for each fix.
    pub buttons: Vec<Html>,
}

#[component]
pub fn AllowedFixes(AllowedFixesProps { fixes, buttons }: &AllowedFixesProps) -> Html {
    let lesson = use_selected(|state| match &state.route.document {
        Document::Lesson(name) => lessons::find(name).ok(),
        _ => None,
    });
    let question = lesson.as_ref().filter(|it| it.exercise.is_none() && !fixes.is_empty());
    let question = question.map(|it| VetFixes { task: it.rubric.clone(), fixes: fixes.clone() });
    let answer = use_answer(Worker::Shared, question);
    let is_allowed = |fix| lesson.is_none() || answer.current().is_some_and(|it| it.contains(fix));
    let allowed = fixes.iter().zip(buttons).filter(|(fix, _)| is_allowed(*fix));
    allowed.map(|(_, button)| button.clone()).collect()
}
