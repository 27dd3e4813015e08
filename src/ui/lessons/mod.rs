//! The lessons: their menu, and the open one beside the playground.

mod fixes;
mod maker;
mod task;

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::cursor::Spot;
use super::documents::lessons::{self, Lesson};
use super::documents::route::{Document, Route};
use super::editors::Pane;
use super::playground::{Playground, use_playground, use_selected};
use super::widgets::{Icon, Menu, MenuItem, radio_group, use_element};
pub use fixes::AllowedFixes;
use maker::ExerciseMaker;
use task::{Task, rendered};

/// Each lesson starts on the first panel, so that the last one's choice gives nothing away.
fn go_to(playground: &Playground, document: Document) -> Callback<MouseEvent> {
    playground.callback(move |playground, _| {
        let Route { embed, display, .. } = playground.state().route;
        let document = document.clone();
        playground.navigator.push(Route { document, embed, display, ..Route::default() });
        playground.update(|state| state.tab = Pane::Before);
    })
}

fn document_of(lesson: &Lesson) -> Document {
    Document::Lesson(lesson.name.clone())
}

#[component]
pub fn LessonsMenu() -> Html {
    let (playground, redraw) = (use_playground(), use_force_update());
    let current = use_selected(|state| state.route.document.clone());
    let onclick = Callback::from(move |_| {
        let redraw = redraw.clone();
        match lessons::fetched() {
            Some(Ok(_)) => redraw.force_update(),
            _ => lessons::fetch(move || redraw.force_update()),
        }
    });
    let item = |(index, lesson): (usize, &Rc<Lesson>)| {
        let title = format!("{}. {}", index + 1, lesson.title);
        let detail = if lesson.was_solved() { "✓ Solved" } else { "" };
        let is_current = current == document_of(lesson);
        let onclick = go_to(&playground, document_of(lesson));
        html! { <MenuItem menu="lessons" {title} {detail} {is_current} {onclick} /> }
    };
    html! {
        <div class="lessons-menu" {onclick}>
            <Menu id="lessons" label="Lessons" icon={Icon::LESSONS}>
                <h2>{ "Statepoints from the start" }</h2>
                { match lessons::fetched() {
                    None => html! { <p class="aside">{ "Loading…" }</p> },
                    Some(Err(why)) => html! { <p role="alert">{ why }</p> },
                    Some(Ok(all)) => all.iter().enumerate().map(item).collect(),
                } }
            </Menu>
        </div>
    }
}

/// A way in for a newcomer.
#[component]
pub fn Invitation() -> Html {
    let playground = use_playground();
    let is_offered = use_selected(|state| {
        !state.route.embed && !matches!(state.route.document, Document::Lesson(_))
    });
    let onclick = playground.callback(|playground, event| {
        let playground = playground.clone();
        lessons::fetch(move || {
            match lessons::fetched().map(|all| Ok::<_, String>(all?.first().cloned())) {
                Some(Ok(Some(first))) => go_to(&playground, document_of(&first)).emit(event),
                Some(Err(why)) => playground.notify(why),
                _ => {}
            }
        });
    });
    html! {
        if is_offered {
            <p class="invitation">
                { "New to statepoints?" }
                <button class="button outlined" {onclick}>{ Icon::LESSONS.html() }{ "Start the first lesson" }</button>
            </p>
        }
    }
}

/// The lesson that the address names, if any.
#[component]
pub fn OpenLesson() -> Html {
    let (document, is_making) =
        use_selected(|state| (state.route.document.clone(), state.is_making_exercise));
    if is_making {
        return html! { <ExerciseMaker /> };
    }
    let all = match &document {
        Document::Lesson(name) if lessons::is_link(name) => {
            lessons::find(name).into_iter().collect()
        }
        _ => lessons::fetched().and_then(Result::ok).unwrap_or_default(),
    };
    let index = all.iter().position(|it| document_of(it) == document);
    html! { if let Some(index) = index { <LessonPage key={all[index].name.clone()} all={all.clone()} {index} /> } }
}

#[derive(PartialEq, Properties)]
struct LessonPageProps {
    all: Rc<[Rc<Lesson>]>,
    index: usize,
}

#[component]
fn LessonPage(LessonPageProps { all, index }: &LessonPageProps) -> Html {
    let (playground, lesson) = (use_playground(), &all[*index]);
    // Only where the lesson and the code do not fit side by side.
    let is_reading = use_state_eq(|| true);
    let embed = use_selected(|state| state.route.embed);
    let heading = use_element(embed, move |heading| {
        // A frame that took the focus would scroll the page that holds it.
        if !embed {
            heading.focus().ok();
        }
    });
    let setter = is_reading.setter();
    let set_reading = Callback::from(move |is_reading| setter.set(is_reading));
    let show_code = set_reading.reform(|_| false);
    let follow_link = playground.callback({
        let show_code = show_code.clone();
        move |playground, event: MouseEvent| {
            if follow(playground, &event).is_some() {
                show_code.emit(event);
            }
        }
    });
    let step = |label: &'static str, class: &'static str, to: Option<&Rc<Lesson>>| {
        let onclick = to.map(|lesson| go_to(&playground, document_of(lesson)));
        html! {
            <button class={classes!("button", class)} aria-label={label} title={label} disabled={to.is_none()} {onclick}>
                { Icon::CHEVRON.html() }
            </button>
        }
    };
    let (previous, next) = (index.checked_sub(1).map(|index| &all[index]), all.get(index + 1));
    let leave = go_to(&playground, Document::Draft);
    let onward = match next {
        Some(next) => (format!("Next: {}", next.title), go_to(&playground, document_of(next))),
        None => ("Back to your own IR".into(), leave.clone()),
    };
    html! {
        <section class={classes!("lesson", is_reading.then_some("reading"))} aria-label="Lesson">
            <div class="lesson-bar">
                if lesson.exercise.is_none() {
                    { step("Previous lesson", "previous", previous) }
                    <span class="aside">{ format!("Lesson {} of {}", index + 1, all.len()) }</span>
                    { step("Next lesson", "next", next) }
                }
                <div class="tools end">
                    { radio_group("Show", &[(true, "Text"), (false, "Code")], *is_reading, set_reading) }
                    <button class="button" aria-label="Close the lessons" title="Close the lessons" onclick={leave}>{ Icon::CLOSE.html() }</button>
                </div>
            </div>
            <div class="lesson-body" onclick={follow_link}>
                <article>
                    <h2 ref={heading} tabindex="-1">{ &lesson.title }</h2>
                    <p class="summary">{ &lesson.summary }</p>
                    { rendered(&lesson.prose) }
                </article>
                <Task lesson={lesson.clone()} {onward} {show_code} />
            </div>
        </section>
    }
}

/// Shows what a link in the prose points at. `None` if the click was on nothing of the kind.
fn follow(playground: &Playground, event: &MouseEvent) -> Option<()> {
    let link = event.target_dyn_into::<Element>()?.closest("[data-show]").ok()??;
    if event.ctrl_key() || event.meta_key() || event.shift_key() {
        return None;
    }
    event.prevent_default();
    let show = link.get_attribute("data-show")?;
    let tab = if show == "after" { Pane::After } else { Pane::Before };
    playground.update(move |state| state.tab = tab);
    if tab == Pane::After {
        playground.editors.focus(tab);
    }
    if let Ok(panel) = show.parse() {
        playground.open_panel(panel);
    }
    let piece = link.get_attribute("data-piece").filter(|piece| !piece.is_empty());
    let found = piece.map(|piece| playground.editors.text().index_of(&piece, 0));
    if let Some(at) = found.and_then(|at| u32::try_from(at).ok()) {
        playground.jump_to(Spot::at(at));
    }
    Some(())
}
