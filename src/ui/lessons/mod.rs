//! The lessons: their menu, and the open one beside the playground.

pub mod catalogue;
mod task;

use std::rc::Rc;

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::editors::Pane;
use super::panels::Panel;
use super::playground::{Playground, Spot, use_playground};
use super::route::{Document, Route};
use super::widgets::{Choice, Icon, Menu, MenuItem};
use crate::api::page::Extent;
use catalogue::Lesson;
use task::Task;

/// Each lesson starts on the first panel, so that the last one's choice gives nothing away.
fn go_to(playground: &Playground, document: Document) -> Callback<MouseEvent> {
    playground.callback(move |playground, _| {
        let embed = playground.state.route.embed;
        playground.navigate(Route { document: document.clone(), embed, ..Route::default() });
        playground.update(|state| state.tab = Pane::Before);
    })
}

fn document_of(lesson: &Lesson) -> Document {
    Document::Lesson(lesson.name.clone())
}

#[component]
pub fn LessonsMenu() -> Html {
    let (playground, redraw) = (use_playground(), use_force_update());
    let onclick = Callback::from(move |_| {
        let redraw = redraw.clone();
        match catalogue::fetched() {
            Some(Ok(_)) => redraw.force_update(),
            _ => catalogue::fetch(move || redraw.force_update()),
        }
    });
    let item = |(index, lesson): (usize, &Rc<Lesson>)| {
        let title = format!("{}. {}", index + 1, lesson.title);
        let detail = if lesson.was_solved() { "✓ Solved" } else { "" };
        let is_current = playground.state.route.document == document_of(lesson);
        let onclick = go_to(&playground, document_of(lesson));
        html! { <MenuItem menu="lessons" {title} {detail} {is_current} {onclick} /> }
    };
    html! {
        <div class="lessons-menu" {onclick}>
            <Menu id="lessons" label="Lessons" icon={Icon::Lessons}>
                <h2>{ "Statepoints from the start" }</h2>
                { match catalogue::fetched() {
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
    let route = &playground.state.route;
    let onclick = playground.callback(|playground, event| {
        let playground = playground.clone();
        catalogue::fetch(move || {
            match catalogue::fetched().map(|all| Ok::<_, String>(all?.first().cloned())) {
                Some(Ok(Some(first))) => go_to(&playground, document_of(&first)).emit(event),
                Some(Err(why)) => playground.notify(why),
                _ => {}
            }
        });
    });
    html! {
        if !route.embed && !matches!(route.document, Document::Lesson(_)) {
            <p class="invitation">
                { "New to statepoints?" }
                <button class="button outlined" {onclick}>{ Icon::Lessons.html() }{ "Start the first lesson" }</button>
            </p>
        }
    }
}

/// The lesson that the address names, if any.
#[component]
pub fn OpenLesson() -> Html {
    let document = use_playground().state.route.document.clone();
    let all = catalogue::fetched().and_then(Result::ok).unwrap_or_default();
    let index = all.iter().position(|lesson| document_of(lesson) == document);
    html! { if let Some(index) = index { <Sheet key={index} {all} {index} /> } }
}

#[derive(PartialEq, Properties)]
struct SheetProps {
    all: Rc<[Rc<Lesson>]>,
    index: usize,
}

#[component]
fn Sheet(SheetProps { all, index }: &SheetProps) -> Html {
    let (playground, lesson) = (use_playground(), &all[*index]);
    // Only where the lesson and the code do not fit side by side.
    let is_reading = use_state_eq(|| true);
    let heading = use_node_ref();
    use_effect_with((heading.clone(), playground.state.route.embed), |(heading, embed)| {
        // A frame that took the focus would scroll the page that holds it.
        if let Some(heading) = heading.cast::<HtmlElement>().filter(|_| !embed) {
            heading.focus().ok();
        }
    });
    let follow_link = playground.callback({
        let is_reading = is_reading.setter();
        move |playground, event: MouseEvent| {
            if follow(playground, &event).is_some() {
                is_reading.set(false);
            }
        }
    });
    let step = |label: &'static str, class: &'static str, to: Option<&Rc<Lesson>>| {
        let onclick = to.map(|lesson| go_to(&playground, document_of(lesson)));
        html! {
            <button class={classes!("button", class)} aria-label={label} title={label} disabled={to.is_none()} {onclick}>
                { Icon::Chevron.html() }
            </button>
        }
    };
    let (previous, next) = (index.checked_sub(1).map(|index| &all[index]), all.get(index + 1));
    let leave = go_to(&playground, Document::Draft);
    let onward = match next {
        Some(next) => (format!("Next: {}", next.title), go_to(&playground, document_of(next))),
        None => ("Back to your own IR".into(), leave.clone()),
    };
    let choose = Callback::from({
        let is_reading = is_reading.setter();
        move |chosen| is_reading.set(chosen)
    });
    html! {
        <section class={classes!("lesson", is_reading.then_some("reading"))} aria-label="Lesson">
            <div class="lesson-bar">
                { step("Previous lesson", "previous", previous) }
                <span class="aside">{ format!("Lesson {} of {}", index + 1, all.len()) }</span>
                { step("Next lesson", "next", next) }
                <div class="tools end">
                    <Choice<bool> label="Show" options={vec![(true, "Text"), (false, "Code")]} chosen={*is_reading} onchange={&choose} />
                    <button class="button" aria-label="Close the lessons" title="Close the lessons" onclick={leave}>{ Icon::Close.html() }</button>
                </div>
            </div>
            <div class="lesson-body" onclick={follow_link}>
                <article>
                    <h2 ref={heading} tabindex="-1">{ &lesson.title }</h2>
                    <p class="summary">{ &lesson.summary }</p>
                    { rendered(&lesson.prose) }
                </article>
                <Task lesson={lesson.clone()} {onward} show_code={choose.reform(|_| false)} />
            </div>
        </section>
    }
}

fn rendered(markup: &str) -> Html {
    html! { <div class="prose">{ Html::from_html_unchecked(markup.to_owned().into()) }</div> }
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
    if let Ok(panel) = show.parse::<Panel>() {
        panel.open(playground);
    }
    let piece = link.get_attribute("data-piece").filter(|piece| !piece.is_empty());
    let found = piece.map(|piece| playground.editors.text().index_of(&piece, 0));
    if let Some(at) = found.and_then(|at| u32::try_from(at).ok()) {
        playground.jump_to(Spot { source: Extent { from: at, to: at }, inst: None });
    }
    Some(())
}
